"""Real robots go from URDF to assembly to URDF with nothing lost."""

import re
from math import cos, sin
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import check_random_poses, export, inertial, named
from support.paths import CORPUS
from support.robots import check_frames, convert, numbers

EXAMPLES = CORPUS / "robots" / "example-robot-data" / "robots"
PR2 = EXAMPLES / "pr2_description" / "urdf" / "pr2.urdf"
ROBOTS = [EXAMPLES / "panda_description" / "urdf" / "panda.urdf",
          CORPUS / "robots" / "so101" / "so101_new_calib.urdf",
          CORPUS / "robots" / "sr1" / "SR1.urdf"]

pytestmark = pytest.mark.skipif(not PR2.is_file(), reason="the corpus of real robots is absent")


def place(element):
    """The position, and two rows of the rotation."""
    origin = element.find("origin")
    xyz, rpy = (numbers(origin, name) if origin is not None and origin.get(name) else [0, 0, 0]
                for name in ("xyz", "rpy"))
    (sr, sp, sy), (cr, cp, cy) = map(sin, rpy), map(cos, rpy)

    return [*xyz, cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, -sp, cp * sr, cp * cr]


def kept(element, *understood):
    return [ElementTree.canonicalize(ElementTree.tostring(child), strip_text=True)
            for child in element if child.tag not in understood]


def check_numbers(old, new):
    for name in old.attrib if old is not None else []:
        if name in ("joint", "link"):
            assert new.get(name) == old.get(name)
        elif name in ("effort", "velocity") and float(old.get(name)) == 0:
            assert float(new.get(name)) > 0, "zero stands for unknown"
        else:
            assert numbers(new, name) == approx(numbers(old, name), abs=1e-8), name


def check_joint(old, new):
    understood = ["origin", "parent", "child", "axis", "limit", "mimic"]

    assert new.get("type") == old.get("type")
    assert place(new) == approx(place(old), abs=1e-9)
    assert kept(new, *understood) == kept(old, *understood)
    for tag in understood[1:3] if old.get("type") == "fixed" else understood[1:]:
        check_numbers(old.find(tag), new.find(tag))


def check_material(old, new):
    """Colours have 8 bits a channel."""
    if old.get("name"):
        assert new.get("name") == old.get("name")
    if old.find("color") is not None:
        assert numbers(new.find("color"), "rgba") == approx(numbers(old.find("color"), "rgba"),
                                                            abs=0.003)


def check_shapes(old, new):
    """A mesh of several colours becomes several in a row."""
    rest = iter(new)

    for shape in old:
        form = shape.find("geometry")[0]
        twin = next(other for other in rest if place(other) == approx(place(shape), abs=1e-9)
                    and other.find("geometry")[0].tag == form.tag
                    and other.get("name") == shape.get("name"))

        if form.tag != "mesh":
            check_numbers(form, twin.find("geometry")[0])
        if form.get("filename", ".stl").endswith(".stl") and shape.find("material") is not None:
            check_material(shape.find("material"), twin.find("material"))


def changed_inertias(source, path):
    new = named(path, "link")

    return {name for name, old in named(source, "link").items() if old.find("inertial") is not None
            and inertial(old)[0] > 0 and inertial(new[name]) != approx(inertial(old), rel=1e-6)}


def check_nothing_lost(source, path):
    links, joints = named(path, "link"), named(path, "joint")
    old, new = (ElementTree.parse(file).getroot() for file in (source, path))

    assert new.get("name") == old.get("name")
    assert kept(new, "link", "joint", "mujoco") == kept(old, "link", "joint", "mujoco")
    assert (links.keys(), joints.keys()) == (named(source, "link").keys(),
                                             named(source, "joint").keys())

    for name, joint in named(source, "joint").items():
        check_joint(joint, joints[name])
    for name, link in named(source, "link").items():
        understood = "visual", "collision", "inertial"

        assert kept(links[name], *understood) == kept(link, *understood)
        for tag in understood[:2]:
            check_shapes(link.findall(tag), links[name].findall(tag))
        if link.find("inertial") is not None and inertial(link)[0] > 0:
            assert place(links[name].find("inertial")) == approx(place(link.find("inertial")))


@pytest.mark.parametrize("source", ROBOTS, ids=lambda path: path.stem)
def test_round_trip(cli, source):
    robot = convert(cli, source)
    path, _ = export(robot, "urdf")

    check_nothing_lost(source, path)
    assert changed_inertias(source, path) == set()
    check_frames(Robot(cli, path).frames(), robot.frames())
    check_random_poses(robot, path, 1)


def test_pr2_is_refused_until_repaired(cli):
    robot = convert(cli, PR2)
    culprits = set(re.findall("“(.*?)”", robot.refusal("convert", "out/robot.urdf")))
    path, answer = export(robot, "urdf", "--repair-inertia")

    assert len(culprits) == 2
    assert changed_inertias(PR2, path) == set(answer["repaired"]) == culprits
    check_nothing_lost(PR2, path)
