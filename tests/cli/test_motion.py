"""Limits by contact, and swept volumes."""

from math import acos, asin, atan2, degrees, hypot, pi

import pytest
from pytest import approx

from support.arms import assembly, box, link, obstacle, part
from support.machining import rod, tube
from support.robots import joints

BLADE = box("1000 0.05 10", "500 0 0")


def test_a_thin_blade_stops_at_a_thin_wire(cli):
    robot = assembly(cli, link("arm", "base", "revolute", BLADE, limits="-170 170"),
                     obstacle("wire", "0.05 0.05 99", "600 700 0"))
    found = robot("limits", "arm", "--save")

    assert found["upper"] == approx(degrees(atan2(700, 600)), abs=0.01)
    assert (found["lower"], found["blocked_by"]) == (-170, {"lower": None, "upper": "wire"})
    assert joints(robot)["arm"]["limits"] == approx([-170, found["upper"]])


def test_a_link_lies_on_its_parent_and_is_stopped_by_it(cli):
    robot = assembly(
        cli, part("plate", box("400 400 10", "0 0 -10"), box("20 20 10", "0 100 0"), role="fixed"),
        link("arm", "plate", "continuous", box("150 20 10", "75 0 0")),
        obstacle("mud", "9 9 9", "70 0 0"))
    found = robot("limits", "arm", "--save")
    upper = degrees(atan2(90, 10) - asin(10 / hypot(90, 10)))

    assert (found["lower"], found["upper"]) == approx((-180 - upper, upper), abs=0.01)
    assert found["blocked_by"] == {"lower": "plate", "upper": "plate"}
    assert found["skipped"] == [["arm", "mud"]]
    assert joints(robot)["arm"]["type"] == "revolute"


def test_a_shaft_turns_and_slides_in_its_bore(cli):
    cli.write("bush.stl", tube(10.1, 30, 20))
    cli.write("pin.stl", rod(10, 20))
    robot = assembly(cli, part("bush", '<mesh file="bush.stl" unit="mm"/>', role="fixed"),
                     link("lift", "bush", "prismatic"),
                     link("pin", "lift", "continuous", '<mesh file="pin.stl" unit="mm"/>'),
                     obstacle("lid", "10 10 10", "0 0 80"), attributes='floor="-30"')
    turning, sliding = robot("limits", "pin"), robot("limits", "lift")

    assert (turning["lower"], turning["upper"]) == (-180, 180)
    assert (sliding["lower"], sliding["upper"]) == approx((-30, 55), abs=0.01)
    assert sliding["blocked_by"] == {"lower": "floor", "upper": "lid"}


@pytest.mark.parametrize("ratio", [10, 180, 9000])
def test_a_follower_meets_something_first(cli, ratio):
    robot = assembly(cli, link("knob", "base", "revolute"),
                     link("arm", "base", "continuous", box("100 0.05 10", "50 0 0")),
                     obstacle("wall", "900 10 99", "0 55 0"))
    robot("couple", "arm", "--to", "knob", "--ratio", ratio)
    found = robot("limits", "knob")
    upper = (90 - degrees(acos(0.5))) / ratio

    assert found["upper"] == approx(upper, abs=0.0002 + 0.1 / ratio)
    assert found["blocked_by"] == {"lower": "wall", "upper": "wall"}
    assert "cannot be set" in robot.refusal("limits", "arm")


def test_a_joint_that_meets_nothing_says_what_ended_the_search(cli):
    robot = assembly(cli, link("arm", "base", "revolute", BLADE, limits="-20 30"),
                     link("wheel", "base", "continuous", BLADE, at="0 0 50"))

    assert cli.run("limits", robot.path, "arm").stdout.count("its present limit") == 2
    assert cli.run("limits", robot.path, "wheel").stdout.count("with nothing in the way") == 2


def sweep(robot, table, *options):
    robot.cli.write("motion.csv", table)
    return robot("swept", "--poses", "motion.csv", *options)["volume"]


def test_a_box_along_a_line(cli):
    robot = assembly(cli, link("x", "base", "prismatic", box("30 21 43"), axis="1 0 0"),
                     obstacle("stays", "99 99 99", "0 0 0"))
    volume = sweep(robot, "x\n-70\n100\n", "-o", "swept.obj")
    mesh = cli.json("info", "swept.obj")

    assert volume == approx(200 * 21 * 43, rel=0.005)
    assert mesh["closed"] and mesh["volume"] == approx(volume, rel=0.01)
    assert mesh["min"] + mesh["max"] == approx([-85, -10.5, -21.5, 115, 10.5, 21.5], abs=0.5)


@pytest.mark.parametrize("width, table, share", [(30, "arm\n0\n3600010", 1),
                                                 (0.01, "time;arm\n0;0\n0,5;45\n9;90", 0.25)])
def test_a_box_round_an_axis(cli, width, table, share):
    robot = assembly(cli, link("arm", "base", "continuous", box(f"40 {width} 25", "120 0 0")))

    assert sweep(robot, table, "--cell", 4) == approx(
        share * pi * (140 ** 2 + width ** 2 / 4 - 100 ** 2) * 25, rel=0.01)


@pytest.mark.parametrize("x, z", [(10, 3), (0.5, 10)])
def test_a_part_much_thinner_than_a_cell_round_a_tilted_axis(cli, x, z):
    robot = assembly(cli, link("arm", "base", "continuous", box(f"{x} 10 {z}", "2000 0 0"),
                               rotate="30 40 0"))
    found = robot("swept", "--poses", cli.write("turn.csv", "arm\n0\n360"), "--cell", 100)

    assert found["volume"] == approx(pi * (2 * 2000 * x + 5 ** 2) * z, rel=0.01)
    assert 0 < found["uncertainty"] < 0.01 * found["volume"]


@pytest.mark.parametrize("name", ["swept.glb", "swept.wrl"])
def test_meshes_in_metres(cli, name):
    robot = assembly(cli, link("z", "base", "prismatic", box("100 100 100")))
    sweep(robot, "z\n0\n100", "--cell", 5, "-o", name)

    assert cli.json("info", name)["volume"] == approx(0.002, rel=0.02)


def test_a_long_motion_of_no_solid_is_refused(cli):
    robot = assembly(cli, link("a", "base", "continuous"))

    assert "nothing is swept" in robot.refusal("swept", "--poses", cli.write("a.csv", "a\n0\n1e8"))


@pytest.mark.parametrize("table, words", [
    ("z\n5\n5", "nothing is swept"), ("z\n", "no pose"),
    ("time,z\n1,0\n0,5", "Row 3: the time goes back"), ("time,z\n0,0\nsoon,5", "not a time")])
def test_bad_motions(cli, table, words):
    robot = assembly(cli, link("z", "base", "prismatic", box("9 9 9")))

    assert words in robot.refusal("swept", "--poses", cli.write("motion.csv", table))
