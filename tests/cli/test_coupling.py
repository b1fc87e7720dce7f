"""Joints that follow others."""

import pytest
from pytest import approx

from support.cli import Robot
from support.robots import check_frames, joints

GEARS = """<assembly version="1">
<part name="base" role="fixed"/><part name="A"/><part name="B"/><part name="C"/><part name="D"/>
<joint name="a" type="revolute" parent="base" child="A"/>
<joint name="b" type="prismatic" parent="base" child="B"/>
<joint name="c" type="revolute" parent="base" child="C" at="50 0 0" limits="-90 90"/>
<joint name="d" parent="C" child="D" at="10 0 0"/>
<pose><set joint="a" value="10"/><set joint="b" value="4"/></pose>
</assembly>"""


@pytest.fixture
def gears(cli):
    """c = 2a - 0.5b + 5, which is 23."""
    robot = Robot(cli, cli.write("gears.xml", GEARS))
    robot("couple", "c", "--to", "a", "--ratio", 2, "--to", "b", "--ratio", -0.5, "--offset", 5)
    return robot


def follower_at(robot, *settings):
    robot("pose", *settings, "--save")
    return approx(joints(robot)["c"]["value"])


def test_a_sum(gears):
    assert follower_at(gears, "a=-20", "b=30") == -50
    assert joints(gears)["c"]["coupling"] == {"leaders": approx({"a": 2, "b": -0.5}),
                                              "offset": approx(5)}
    assert "2 × a − 0.5 × b + 5°" in gears.cli.run("tree", gears.path).stdout


def test_a_follower_is_not_set(gears):
    assert list(gears("pose")["joints"]) == ["a", "b"]
    assert "follows 2 × a" in gears.refusal("pose", "c=1")


def test_limits_only_warn(gears):
    assert "past the limits of the joint “c”" in gears.cli.run("pose", gears.path, "a=80").stderr
    assert follower_at(gears, "a=80") == 163


def test_a_freed_joint_stays(gears):
    gears("couple", "c", "--free")

    assert gears("pose", "a=0")["joints"] == approx({"a": 0, "b": 4, "c": 23})


@pytest.mark.parametrize("words, cause", [
    ("a --to c --ratio 1", "cycle"),
    ("a --to a --ratio 1", "cycle"),
    ("a --to d --ratio 1", "“d” is fixed"),
    ("d --to a --ratio 1", "“d” is fixed"),
    ("c --to a --ratio 1 --to a --ratio 2", "twice"),
    ("c --to a --to b --ratio 1", "for each leader"),
    ("c --to a --ratio 1 --free", "or --free"),
    ("c", "for each leader"),
    ("c --to a --ratio nan", "finite"),
    ("c --to a --ratio 1e300", "limit"),
    ("c --to e --ratio 1", "no joint “e”"),
    ("a --free", "follows no other"),
])
def test_refusals(gears, words, cause):
    assert cause in gears.refusal("couple", *words.split())


@pytest.mark.parametrize("edit, setting, value", [
    ("joint a --flip", "a=-11", 25),
    ("joint c --flip", "a=11", -25),
    ("joint a --zero-here", "a=1", 25),
    ("joint c --zero-here", "a=11", 2),
    ("joint a --name z", "z=11", 25),
    ("joint a --joint continuous", "a=11", 25),
    ("joint c --joint continuous", "a=11", 25),
    ("joint a --joint prismatic", "a=11", 23),
    ("joint c --joint prismatic", "a=11", 0),
    ("joint a --joint fixed", "b=6", 22),
    ("detach A", "b=6", 22),
    ("remove A", "b=6", 22),
    ("attach A --to B --joint revolute --name a", "a=11", 23),
])
def test_an_edit_moves_nothing_and_keeps_the_effect(gears, edit, setting, value):
    before = gears.frames()
    gears(*edit.split())

    check_frames(before, gears.frames())
    assert follower_at(gears, setting) == value


def test_the_last_leader_leaves_a_free_joint(gears):
    gears("remove", "A")
    gears("detach", "B")

    assert gears("pose")["joints"] == approx({"c": 23})
