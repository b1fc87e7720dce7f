"""Guided moves, and assembly paths."""

import math

import pytest
from pytest import approx

from support.arms import assembly, box, link, obstacle, part
from support.machining import rod, tube


def mesh(name, **attributes):
    return part(name, f'<mesh file="{name}.stl" unit="mm"/>', **attributes)


def move(robot, name, by):
    found = robot("move", name, "--by", by)
    return found["moved"], found["blocked_by"]


def test_a_part_stops_at_a_wall_and_slides_along_it_and_the_floor(cli):
    robot = assembly(cli, part("block", box("20 20 20"), at="0 0 50"),
                     obstacle("wall", "0.1 9000 9000", "100 0 0"), attributes='floor="0"')

    assert move(robot, "block", "0,7,0") == ([0, 7, 0], [])
    assert move(robot, "block", "5000,300,-200") == (approx([89.95, 300, -40], abs=0.001),
                                                     ["wall", "floor"])
    assert robot("clearance", "block", "wall")["state"] == "touching"
    assert move(robot, "block", "-50,-20,-1")[0] == approx([-50, -20, 0], abs=0.001)


@pytest.mark.parametrize("diameter, drop", [(10, 60), (10.05, 60), (10.2, 10)])
def test_a_pin_goes_down_its_bore_unless_it_is_too_thick(cli, diameter, drop):
    cli.write("bush.stl", tube(10.05, 30, 20))
    cli.write("pin.stl", rod(diameter, 40))
    robot = assembly(cli, mesh("bush"), mesh("pin", at="0 0 30"))

    assert move(robot, "pin", "0,0,-60")[0] == approx([0, 0, -drop], abs=0.001)


def test_a_pin_that_is_pushed_askew_follows_its_bore(cli):
    cli.write("bush.stl", tube(10.05, 30, 20))
    cli.write("pin.stl", rod(10, 40))
    robot = assembly(cli, mesh("bush"), mesh("pin", at="0 0 15"))
    (x, y, z), _ = move(robot, "pin", "3,1,-25")

    assert (math.hypot(x, y), z) == approx((0.025, -25), abs=0.002)


def test_faces_of_one_size_press_and_part(cli):
    robot = assembly(cli, part("a", box("20 20 20")), part("b", box("20 20 20"), at="20 0 0"))

    assert move(robot, "a", "5,0,0") == ([0, 0, 0], ["b"])
    assert move(robot, "a", "5,3,0")[0] == approx([0, 3, 0])
    assert move(robot, "a", "-5,0,0") == ([-5, 0, 0], [])


def test_an_overlap_can_be_left_but_not_deepened(cli):
    robot = assembly(cli, part("block", box("20 20 20"), at="0 0 9"),
                     part("table", box("400 400 50", "0 0 -25"), box("400 400 5", "0 0 102.5")))

    assert move(robot, "block", "30,0,-500")[0] == approx([30, 0, 0])
    assert move(robot, "block", "0,0,500")[0] == approx([0, 0, 81], abs=0.001)


def test_children_go_along_and_allowed_pairs_pass(cli):
    robot = assembly(cli, part("cart"), link("bumper", "cart", "fixed", box("2 9 9"), at="30 0 0"),
                     obstacle("fog", "9 99 99", "60 0 0"), obstacle("wall", "10 99 99", "105 0 0"))
    robot("allow", "bumper", "fog")

    assert move(robot, "cart", "200,0,0") == (approx([69, 0, 0], abs=0.001), ["wall"])


def case(cli):
    """A pin in a bush, under a lid that was added first."""
    cli.write("bush.stl", tube(10.2, 30, 20))
    cli.write("pin.stl", rod(10, 20))
    return assembly(cli, part("lid", box("40 40 2"), at="0 0 21"), mesh("bush", role="fixed"),
                    mesh("pin"), attributes='floor="0"')


def test_parts_go_in_in_an_order_that_is_free(cli):
    steps = case(cli)("path")["steps"]

    assert [(step["part"], step["free"]) for step in steps] == [("pin", True), ("lid", True)]
    assert (steps[0]["gap"], steps[0]["nearest"]) == (approx(0.1, abs=0.002), "bush")
    assert steps[1]["gap"] is None


def test_a_recorded_path_is_kept_measured_and_swept(cli):
    robot = assembly(cli, part("key", box("10 10 10")), obstacle("roof", "40 90 2", "0 0 26"),
                     obstacle("thorn", "0.01 10 90", "61.3 10.4 0"))
    found = robot("path", "key", "--by", "0,0,19", "--by", "50,0,0", "--by", "50,0,0",
                  "-o", "key.stl")
    step, = robot("path", "key")["steps"]

    assert found["volume"] == approx((10 + 19 + 100) * 100, rel=0.01)
    assert robot.path.read_text().count("<step") == 2 and robot.frames()["key"][:3] == [0, 0, 0]
    assert step["recorded"] and step["start"][:3] == approx([100, 0, 19])
    assert (step["gap"], step["nearest"]) == (approx(0.4, abs=0.002), "thorn")

    robot("place", "thorn", "--at", "60,0,0")
    assert not robot("path", "key")["steps"][0]["free"]
    assert not robot("path", "key", "--forget")["steps"][0]["recorded"]


def test_a_part_that_stays_has_no_volume_to_write(cli):
    assert "nothing to put in" in case(cli).refusal("path", "bush", "-o", "swept.stl")
