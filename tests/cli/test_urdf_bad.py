"""Robot files that must be refused: with their name, the line and the cause, and in little memory.
The cli fixture checks that a command that fails leaves its file untouched."""

import resource
from pathlib import Path

import pytest

from support import meshes
from support.robots import joint, limb, limit, link, shape, urdf

A, B = link("a"), link("b")
BASE = link("base")

# By name: the content, the line and the cause.
BAD_ROBOTS = {
    "no-links": (urdf(), 1, "no links"),
    "not-urdf": ("<svg/>", 1, "starts with <svg>"),
    "cut": (urdf(A, B)[:-12], 3, "cut off"),
    "dtd": ('<!DOCTYPE robot [<!ENTITY a "b">]>' + urdf(A), 1, "DTD"),
    "nameless": (urdf("<link/>"), 2, "no “name”"),
    "link-twice": (urdf(A, A), 3, "already a part named “a”"),
    "joint-twice": (urdf(BASE, limb("j", "fixed"), A, joint("j", "fixed", "base", "a")), 5,
                    "already a joint named “j”"),
    "no-parent": (urdf(BASE, limb("j", "fixed", parent="bass")), 3, "Did you mean “base”?"),
    "no-child": (urdf(A, '<joint name="j" type="fixed"><parent link="a"/></joint>'), 3, "“child”"),
    "two-parents": (urdf(BASE, A, limb("j", "fixed"), joint("k", "fixed", "a", "j")), 5,
                    "already the child"),
    "cycle": (urdf(A, B, joint("j", "fixed", "a", "b"), joint("k", "fixed", "b", "a")), 5, "cycle"),
    "type": (urdf(BASE, limb("j", "ball")), 3, "must be one of"),
    "axis": (urdf(BASE, limb("j", "planar", '<axis xyz="0 0 0"/>')), 3, "is zero"),
    "comma": (urdf(BASE, limb("j", "fixed", '\n<origin xyz="0,5 0 0"/>')), 4, "like 1.5"),
    "nan": (urdf(BASE, limb("j", "revolute", limit("nan", 1))), 3, "finite"),
    "mass": (urdf(link("a", '<inertial><mass value="-1"/></inertial>')), 2, "negative"),
    "no-size": (urdf(link("a", shape("<box/>"))), 2, "no “size”"),
    "mimic": (urdf(BASE, limb("j", "continuous", '<mimic joint="j"/>')), 1, "“j” leads in a cycle"),
    "macro": (urdf(A, '<xacro:include filename="b"/>'), 3, "No such file"),
    "declared": (urdf("<xacro:arm/>", attributes=' xmlns:xacro="urn:x"'), 2, "no macro “arm”"),
    "formula": (urdf(BASE, limb("j", "revolute", limit("${-pj}", 1))), 3, "“pj”"),
}


def sphere(number):
    return shape(f'<sphere radius="{number + 1}"/>')


def instance(number):
    return shape('<mesh filename="heap.stl"/>', f'<origin xyz="{number} 0 0"/>')


def chain(length, kind):
    return urdf(link("0"), *(limb(str(i + 1), kind, parent=str(i)) for i in range(length)))


def assembly_of_spheres(count):
    parts = (f'<part name="{i}"><sphere radius="{i + 1}"/></part>' for i in range(count))
    return f'<assembly version="1">{"".join(parts)}</assembly>'


# By file name: what makes the content, and the limit.
MULTIPLIERS = {
    "spheres.urdf": (lambda: urdf(link("a", *map(sphere, range(8000)))), 4000000),
    "instances.urdf": (lambda: urdf(link("a", *map(instance, range(1500)))), 4000000),
    "links.urdf": (lambda: urdf(*(link(i, instance(i)) for i in range(5000))), 4000000),
    "spheres.xml": (lambda: assembly_of_spheres(9000), 4000000),
    "shapes.urdf": (lambda: urdf(link("a", sphere(1) * 20000)), 10000),
    "chain.urdf": (lambda: chain(50000, "fixed"), 10000),
    "floating.urdf": (lambda: chain(2000, "floating"), 10000),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


@pytest.mark.parametrize("name", BAD_ROBOTS)
def test_bad_robot(cli, name):
    content, line, cause = BAD_ROBOTS[name]
    message = cli.refusal("convert", cli.write("bad.urdf", content), "out.xml")

    assert f"bad.urdf:{line}: " in message and cause in message
    assert not (cli.folder / "out.xml").exists()


@pytest.mark.parametrize("name", MULTIPLIERS)
def test_a_file_that_multiplies(cli, name):
    if b"__asan_init" in Path(cli.program).read_bytes():
        pytest.skip("the sanitizer cannot run with a cap on memory")

    make, most = MULTIPLIERS[name]
    cli.write("heap.stl", meshes.binary_stl(faces=meshes.FACES * 1000))
    message = cli.run("tree", cli.write(name, make()), code=2, preexec_fn=cap_memory).stderr

    assert f"{name}:" in message and f"limit of {most}." in message


def test_parts_that_are_alike_share_their_triangles(cli):
    cli.write("heap.stl", meshes.binary_stl(faces=meshes.FACES * 1000))
    cli.write("herd.urdf", urdf(*(link(i, instance(0)) for i in range(500))))

    assert len(cli.json("pose", "herd.urdf")["frames"]) == 500


def test_a_long_chain_is_read(cli):
    assert len(cli.json("pose", cli.write("a.urdf", chain(2000, "continuous")))["joints"]) == 2000


@pytest.mark.parametrize("words", [["rename", "base", "foot"], ["pose", "j=5", "--save"],
                                   ["remove", "j", "--dry-run"]], ids=str)
def test_a_urdf_is_not_edited(cli, words):
    cli.write("robot.urdf", urdf(BASE, limb("j", "continuous")))

    assert "mortise-cli convert" in cli.refusal(words[0], "robot.urdf", *words[1:])


def test_convert_spares_its_input(cli):
    cli.write("robot.xml", urdf(BASE))

    assert "being read" in cli.refusal("convert", "robot.xml", "./robot.xml")
    assert "does not tell the format" in cli.refusal("convert", "robot.xml", "out.txt")
