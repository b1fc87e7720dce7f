"""Writes small URDFs, and looks into the assemblies that come of them."""

from math import asin, dist, hypot
from xml.etree import ElementTree

from pytest import approx

from support.cli import Robot, check_schema

FAR = 1e5


def urdf(*elements, attributes=""):
    """Each element starts a line of its own, from line 2."""
    return "\n".join([f'<robot name="test"{attributes}>', *elements, "</robot>"])


def link(name, *elements):
    return f'<link name="{name}">{"".join(elements)}</link>'


def shape(geometry, *elements, use="collision"):
    return f'<{use}><geometry>{geometry}</geometry>{"".join(elements)}</{use}>'


def joint(name, kind, parent, child, *elements):
    return (f'<joint name="{name}" type="{kind}"><parent link="{parent}"/>'
            f'<child link="{child}"/>{"".join(elements)}</joint>')


def limb(name, kind, *elements, parent="base"):
    """A link and the joint that it hangs on, both with this name."""
    return link(name) + joint(name, kind, parent, name, *elements)


def limit(lower, upper):
    return f'<limit lower="{lower}" upper="{upper}" effort="1" velocity="1"/>'


def convert(cli, source):
    """Imports a robot. The assembly must be valid, and save again to the same bytes."""
    cli.json("convert", source, "imported.xml")
    cli.json("convert", "imported.xml", "again.xml")
    path = cli.folder / "imported.xml"

    check_schema(path)
    assert path.read_text() == (cli.folder / "again.xml").read_text()
    return Robot(cli, path)


def saved(robot):
    return ElementTree.parse(robot.path).getroot()


def numbers(element, name):
    return [float(word) for word in element.get(name).split()]


def joints(robot):
    """What `tree` says of each joint, by name."""
    return {part["joint"]["name"]: part["joint"]
            for part in robot("tree")["parts"] if "joint" in part}


def corners(robot, part):
    """The lowest and the highest corner of a part that is an upright box, as six numbers: they
    are its nearest points to two probes far out on the diagonal."""
    probes = "".join(f'<part name="probe {at}" at="{at} {at} {at}"><box size="1 1 1"/></part>'
                     for at in (-FAR, FAR))
    path = robot.path.with_name("probed.xml")
    path.write_text(robot.path.read_text().replace("</assembly>", probes + "</assembly>"))

    return approx([number for at in (-FAR, FAR) for number in
                   robot.cli.json("clearance", path, part, f"probe {at}")["points"][0]], abs=1e-3)


def check_frames(got, wanted):
    """To 0.001 mm and 1e-6 rad."""
    for name, frame in wanted.items():
        turn = [number / hypot(*frame[3:]) for number in frame[3:]]
        chord = min(dist(got[name][3:], [sign * number for number in turn]) for sign in (1, -1))

        assert dist(got[name][:3], frame[:3]) <= 1e-3, name
        assert 4 * asin(chord / 2) <= 1e-6, name
