"""USD, as OpenUSD's own library reads it. build-aux/try-consumers gives these tests that."""

import re
import subprocess
from math import radians

from pytest import approx

from support.exports import BASE, assembly, hinge, peer
from support.listings import check_listing, each_robot, open_robot, read_listing
from support.paths import TESTS

CUBE = '<box size="10 10 10"/>'


def list_stage(path):
    listing = read_listing(subprocess.check_output(
        [peer("usd"), "python", TESTS / "export" / "usd_probe.py", path], encoding="utf-8"))

    assert listing.errors == []
    return listing


def number(text, name):
    return float(re.search(f" {name} = (.*)", text)[1])


@each_robot
def test_frames_axes_limits_and_masses(cli, name):
    robot = open_robot(cli, name)
    answer = robot("convert", "robot.usda")

    assert answer["read_back"]["position"] < 1e-3 and answer["read_back"]["mass"] < 1e-6

    listing = list_stage(cli.folder / "robot.usda")
    roots = {joint.parent for joint in listing.joints.values()
             if listing.links[joint.child].mass > 0} & {
        part["name"] for part in robot("tree")["parts"] if "joint" not in part}

    assert listing.counts.get("Articulation", 0) == len(roots)
    check_listing(robot, listing)


def test_drives_and_couplings_are_in_degrees(cli):
    robot = assembly(cli, BASE, *(f'<part name="{name}">{CUBE}</part>' for name in "ab"),
                     hinge("a", 'kp="90" kv="9" effort="4"'),
                     hinge("b", 'at="50 0 0"', kind="prismatic"),
                     '<coupling joint="b" offset="3"><leader joint="a" ratio="-0.5"/></coupling>')
    robot("pose", "a=30", "--save")
    robot("convert", "a.usda")
    text = (cli.folder / "a.usda").read_text()

    assert [number(text, f"drive:angular:physics:{name}") for name in (
        "stiffness", "damping", "maxForce", "targetPosition")] == approx(
            [radians(90), radians(9), 4, 30])
    assert -0.012 + 30 * number(text, "physxMimicJoint:rotX:gearing") + number(
        text, "physxMimicJoint:rotX:offset") == approx(0)


def test_any_name_and_every_shape(cli):
    shapes = {"a b": CUBE, "a_b": '<sphere radius="5"/>', "1st": '<capsule radius="3" length="9"/>',
              "Joints": '<cylinder radius="3" length="9"/>', "腕": '<ellipsoid size="3 4 5"/>',
              "&quot;\\": '<hull points="0 0 0 9 0 0 0 9 0 0 0 9"/>'}
    robot = assembly(cli, BASE, *(f'<part name="{name}">{shape}</part>'
                                  + hinge(name, f'at="{50 * i} 0 0" axis="1 2 -3"')
                                  for i, (name, shape) in enumerate(shapes.items())))
    robot("sensor", "a b", "--type", "camera", "--name", "visuals")

    assert robot("convert", "a.usda")["read_back"]["position"] < 1e-6
    assert 'def Xform "a_b" (' in (cli.folder / "a.usda").read_text()

    listing = list_stage(cli.folder / "a.usda")

    assert sum(count for kind, count in listing.counts.items() if kind.endswith("Shape")) == 7
    check_listing(robot, listing)
