"""Small robots whose workspaces are known."""

from support.cli import Robot


def part(name, *shapes, **attributes):
    more = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f'<part name="{name}"{more}>{"".join(shapes)}</part>'


def box(size, at="0 0 0"):
    return f'<box size="{size}" at="{at}"/>'


def link(name, parent, kind, *shapes, **attributes):
    """A part and the joint that it hangs on, both with this name."""
    more = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return (part(name, *shapes)
            + f'<joint name="{name}" type="{kind}" parent="{parent}" child="{name}"{more}/>')


def assembly(cli, *elements, attributes=""):
    return Robot(cli, cli.write("arm.xml", f'<assembly version="1" {attributes}>'
                                f'{part("base", role="fixed")}{"".join(elements)}</assembly>'))


def two_links(parent="base", axis="0 0 1"):
    """300 and 200 mm, along x."""
    return (link("shoulder", parent, "continuous", axis=axis)
            + link("elbow", "shoulder", "continuous", at="300 0 0", axis=axis)
            + link("tip", "elbow", "fixed", at="200 0 0"))


def gantry(strokes, *shapes, prefix="", at="0 0 0"):
    """Its last part, z, carries the shapes."""
    return (link(prefix + "x", "base", "prismatic", axis="1 0 0", limits=f"0 {strokes[0]}", at=at)
            + link(prefix + "y", prefix + "x", "prismatic", axis="0 1 0", limits=f"0 {strokes[1]}")
            + link(prefix + "z", prefix + "y", "prismatic", *shapes, limits=f"0 {strokes[2]}"))


def obstacle(name, size, at):
    return part(name, box(size), at=at, role="environment")
