"""No command calls free what is not, or passes over what it was told."""

import pytest
from pytest import approx

from support.arms import assembly, box, link, obstacle, part
from support.cli import Robot
from support.robots import convert

SEEN = '<box size="10 10 10" for="looks"/>'


def test_a_robot_with_only_visuals_is_tested_by_them(faults):
    answer = faults.json("check", "visual-only.urdf", code=1)

    assert (answer["pairs"], answer["by_looks"]) == ([["a", "c"]], ["a", "c"])
    assert "visual ones are tested" in faults.run("check", "visual-only.urdf", code=1).stderr


def test_an_obstacle_does_not_make_it_a_ghost(cli):
    robot = assembly(cli, link("cart", "base", "prismatic", SEEN, axis="1 0 0"),
                     obstacle("wall", "10 99 99", "50 0 0"))

    assert robot("limits", "cart")["upper"] == approx(40, abs=0.01)
    assert robot("check", "cart=45", code=1)["pairs"] == [["cart", "wall"]]


def test_its_urdf_gains_no_collision_shape(faults):
    convert(faults, "visual-only.urdf")("convert", "out.urdf")

    assert "<collision" not in (faults.folder / "out.urdf").read_text()


def test_parts_without_a_collision_shape_are_named(cli):
    robot = assembly(cli, link("arm", "base", "continuous", box("10 10 10")),
                     link("cover", "base", "continuous", SEEN), part("sign", SEEN))

    assert robot("check")["untested"] == ["cover", "sign"]
    assert "not tested: cover, sign." in cli.run("limits", robot.path, "arm").stderr

    robot("remove", "arm")
    assert robot("check", code=1)["pairs"] == [["cover", "sign"]]


def test_a_path_through_the_floor_is_not_free(faults):
    step, = faults.json("path", "floor.xml")["steps"]

    assert (step["free"], step["blocked_by"]) == (False, "floor")


@pytest.mark.parametrize("height, step, is_free", [
    (20, 'at="0 0 -10"', True), (10, 'at="90 0 0"', True), (10, 'rotate="0 90 0"', False),
    (5, 'at="90 0 0"', True), (5, 'at="90 0 -1"', False)])
def test_a_path_may_touch_the_floor_but_go_no_deeper(cli, height, step, is_free):
    robot = assembly(cli, obstacle("post", "9 9 9", "500 0 50"),
                     part("block", box("20 20 20"), f"<path><step {step}/></path>",
                          at=f"0 0 {height}"), attributes='floor="0"')

    assert robot("path")["steps"][0]["free"] == is_free


@pytest.mark.parametrize("floor, is_free", [(-80, False), (-130, True)])
def test_no_way_out_is_found_through_the_floor(cli, floor, is_free):
    """The rod is in a cap that is open below, and needs 60 mm to get out of it."""
    walls = [box("2 30 60", f"{x} 0 0") + box("30 2 60", f"0 {x} 0") for x in (-8, 8)]
    robot = assembly(cli, part("cap", *walls, box("30 30 2", "0 0 32"), role="environment"),
                     part("rod", box("10 10 60")), attributes=f'floor="{floor}"')
    step, = robot("path")["steps"]

    assert step["free"] == is_free
    assert step["start"][2] - 30 >= floor - 1e-6


def test_a_brief_collision_in_a_timeline_is_found(cli):
    robot = assembly(cli, link("cart", "base", "prismatic", box("1 1 1"), axis="1 0 0",
                               limits="0 3000"), obstacle("foil", "0.1 9 9", "1005 0 0"))
    robot("timeline", "--poses", cli.write("a.csv", "time,cart\n0,0\n3,3000\n"))

    assert robot("timeline", "--check", code=1)["collides_at"] == approx(1.00445, abs=1e-4)

    jump = cli.write("b.csv", "time,cart\n0,0\n1,0\n1,2000\n1,0\n2,1\n")
    assert robot("timeline", "--poses", jump, "--check", code=1)["collides_at"] == 1

    robot("allow", "cart", "foil")
    assert robot("timeline", "--check")["collides_at"] is None


@pytest.mark.parametrize("words", [
    "convert a.urdf --pieces 4", "convert a.xml --pieces 4", "convert a.glb --repair-inertia",
    "add bin.stl --fineness fine", "allow arm hand --adjacent", "allow arm hand --save",
    "close arm hand --open --drive wrist", "workspace hand --colour directions",
    "slots arm --add hole --diameter 3 --length 3 --teeth 9", "timeline --forget --check",
    "simulate --time 0 --poses radians.csv --timeline"])
def test_no_option_is_ignored(faults, words):
    assert "would have no effect" in Robot(faults, "hand-written.xml").refusal(*words.split())


def test_the_drive_of_a_joint(faults):
    robot = Robot(faults, "hand-written.xml")
    robot("joint", "shoulder", "--damping", 0.5, "--friction", 2)
    joint = robot("joint", "shoulder", "--effort", 9)["joint"]

    assert [joint[key] for key in ("effort", "speed", "damping", "friction")] == [9, 10, 0.5, 2]
    assert "between 0 and" in robot.refusal("joint", "shoulder", "--speed", -1)


def test_an_axis_without_a_type_is_pointed_out(faults):
    result = faults.run("attach", "hand-written.xml", "hand", "--to", "base", "--axis", "1,0,0")

    assert "The joint is fixed" in result.stderr
