"""Closed loops."""

import shutil
from math import acos, degrees, dist

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import shifted
from support.linkages import (COUPLER, ROCKER, bar, four_bar, mechanism, pin, piston_position,
                              rocker_angle, slider_crank)
from support.paths import TOP
from support.robots import joints


def gap(frames):
    return dist(shifted(frames["coupler"], (COUPLER, 0, 0))[:3],
                shifted(frames["rocker"], (ROCKER, 0, 0))[:3])


def rocker_at(robot, angle):
    robot("pose", f"crank={angle}", "--save")
    return joints(robot)["rocker"]["value"]


def test_a_four_bar_stays_closed_on_its_branch(cli):
    robot = four_bar(cli)

    assert rocker_at(robot, 90) == approx(99.8064, abs=1e-4)
    for angle in 170, 180, 275, 360, -400, 1000:
        assert rocker_at(robot, angle) == approx(rocker_angle(100, angle), abs=1e-6)
        assert gap(robot.frames()) < 1e-3


def test_a_slider_crank_follows_its_formula(cli):
    robot = slider_crank(cli)

    for angle in 30, 90, 180, 300, -45:
        assert robot.frames(f"crank={angle}")["piston"][0] == approx(piston_position(angle))


def test_the_limits_of_a_passive_joint_only_warn(cli):
    robot = slider_crank(cli)

    assert "limits of the joint “piston”" in cli.run("pose", robot.path, "crank=180").stderr


def test_the_joint_made_first_drives(cli):
    robot = four_bar(cli)

    assert list(robot("pose")["joints"]) == ["crank"]
    assert joints(robot)["rocker"]["passive"]
    assert "rocker" in robot.refusal("pose", "rocker=100")


def test_another_driver(cli):
    robot = four_bar(cli, "--drive", "rocker")

    assert list(robot("pose")["joints"]) == ["rocker"]
    assert gap(robot.frames("rocker=95")) < 1e-3
    assert "cannot reach" in robot.refusal("pose", "rocker=10")


def test_the_end_of_travel(cli):
    """It comes where the crank and the coupler lie in one line."""
    robot = four_bar(cli, "--drive", "rocker", crank=250)
    farthest = 180 - degrees(acos((400 ** 2 + ROCKER ** 2 - 650 ** 2) / (2 * 400 * ROCKER)))

    assert gap(robot.frames(f"rocker={farthest + 0.01}")) < 1e-3
    assert "cannot reach" in robot.refusal("pose", f"rocker={farthest - 0.01}")


def test_checking_poses(cli):
    """The coupler and the rocker overlap at their hinge."""
    robot = four_bar(cli, "--drive", "rocker")

    assert robot("check", "--poses", cli.write("a.csv", "rocker\n95\n100\n"))["colliding"] == []
    assert robot("check", "--adjacent", code=1)["pairs"] == [["coupler", "rocker"]]
    assert robot("allow", "--suggest", "--adjacent")["pairs"] == [["coupler", "rocker"]]
    assert "pose 3" in robot.refusal("check", "--poses", cli.write("b.csv", "rocker\n95\n99\n0\n"))


@pytest.mark.parametrize("words", [("close", "rocker", "coupler", "--open"), ("detach", "coupler"),
                                   ("remove", "coupler")], ids=lambda words: words[0])
def test_opening_frees_the_joints_where_they_stand(cli, words):
    robot = four_bar(cli)
    angle = rocker_at(robot, 60)

    robot(*words)
    assert robot("pose", "crank=0")["joints"]["rocker"] == approx(angle)
    assert "<loop" not in robot.path.read_text()


def test_refusals(cli):
    robot = four_bar(cli)
    hinge = "--pivot", "0,0,0", "--axis", "0,0,1"

    assert "--axis" in robot.refusal("close", "crank", "rocker", *hinge[:2])
    assert "no hole and pin" in robot.refusal("close", "crank", "rocker")
    assert "not zero" in robot.refusal("close", "crank", "rocker", *hinge[:3], "0,0,0")
    assert "twice" in robot.refusal("close", "crank", "crank", *hinge)
    assert "“coupler” hangs on “crank” already" in robot.refusal("close", "crank", "coupler")
    assert "hangs on “crank” already" in robot.refusal("close", "coupler", "crank", *hinge)
    assert "No hinge" in robot.refusal("close", "crank", "rocker", "--open")
    robot("detach", "rocker")
    assert "No chain" in robot.refusal("close", "crank", "rocker", *hinge)


def test_a_piston_drives_off_its_dead_centre_and_a_named_pose_keeps_its_branch(cli):
    robot = slider_crank(cli)
    robot("close", "piston", "rod", "--pivot", "250,0,0", "--axis", "0,0,1", "--drive", "piston")
    assert robot.path.read_text().count("<loop>") == 1

    robot("pose", f"piston={piston_position(60)}", "--save", "--save-as", "mid")
    angle = joints(robot)["crank"]["value"]
    assert abs(angle) == approx(60)

    robot("close", "piston", "rod", "--pivot", f"{piston_position(60)},0,0", "--axis", "0,0,1",
          "--drive", "crank")
    robot("pose", f"crank={-angle}", "--save")
    assert robot("pose", "--from", "mid")["joints"] == {"crank": approx(angle)}


def test_a_pose_out_of_reach_is_still_saved(cli):
    robot = slider_crank(cli)
    robot("pose", "crank=90", "--save-as", "up")
    robot("joint", "rod", "--joint", "fixed")

    assert '<set joint="crank" value="90"/>' in robot.path.read_text()


def test_a_hinge_grows_with_its_part(cli):
    robot = slider_crank(cli)
    robot("place", "rod", "--scale", 1.1)

    assert robot.frames("crank=0")["piston"][0] == approx(50 + 220)


def test_a_locked_loop_is_closed_with_a_warning(cli):
    robot = slider_crank(cli)

    def warns(*options):
        return "is locked" in cli.run("close", robot.path, "rod", "piston", "--pivot", "250,0,0",
                                      "--axis", "0,0,1", *options).stderr

    assert not warns("--drive", "piston")  # It stands at a dead centre.
    assert not warns("--drive", "crank")
    robot("joint", "rod", "--joint", "fixed")
    assert warns()


def test_closing_again_gives_the_first_joint_back(cli):
    robot = slider_crank(cli)
    hinge = "rod", "piston", "--pivot", "250,0,0", "--axis", "0,0,1"

    assert robot("close", *hinge, "--drive", "piston")["driven"] == ["piston"]
    assert robot("close", *hinge)["driven"] == ["crank"]


@pytest.mark.parametrize("names", [["rocker"], ["crank"], ["coupler", "rocker"]], ids="-".join)
def test_joints_that_were_fixed_get_their_roles_back(cli, names):
    robot = four_bar(cli)

    for kind in "fixed", "continuous":
        for name in names:
            robot("joint", name, "--joint", kind)

    assert list(robot("pose")["joints"]) == ["crank"]
    assert gap(robot.frames("crank=90")) < 1e-3


def test_a_joint_that_was_coupled_turns_passive_again(cli):
    robot = slider_crank(cli)

    robot("couple", "rod", "--to", "crank", "--ratio", 1)
    robot("set", "crank", "--rank", 1)
    robot("couple", "rod", "--free")

    assert list(robot("pose")["joints"]) == ["crank"]
    assert robot.frames("crank=60")["piston"][0] == approx(piston_position(60))


@pytest.mark.parametrize("names, pose", [(("rod", "piston"), ["piston=29.9"]),
                                         (("piston", "rod"), ["piston=-30"]),
                                         (("piston", "rod"), ["rod=180", "crank=20"])])
def test_closing_brings_the_pin_to_its_hole(cli, names, pose):
    """The sample's throw is 30 mm, and its rod 100 mm long."""
    folder = shutil.copytree(TOP / "models/slider-crank", cli.folder / "kit")
    robot = Robot(cli, folder / "slider-crank.xml")
    robot("close", *names, "--open")
    robot("pose", *pose, "--save")

    assert "is closed" in cli.run("close", robot.path, *names).stdout
    assert robot.frames("crank=90")["piston"][0] == approx((100 ** 2 - 30 ** 2) ** 0.5, abs=1e-3)


def slotted_four_bar(cli, coupler):
    """All its bars lie along x, which is a dead centre."""
    robot = mechanism(
        cli, bar("crank", 100, 0), bar("coupler", coupler, 5), bar("rocker", ROCKER, 8),
        pin("crank", "ground"), pin("coupler", "crank", 'at="100 0 0"'),
        pin("rocker", "ground", 'at="400 0 0"'))

    for part, kind, at in [("coupler", "hole", f"{100 + coupler},0,5"),
                           ("rocker", "shaft", "700,0,8")]:
        robot("slots", part, "--add", kind, "--at", at, "--diameter", 5)
    return robot


def test_closing_gets_off_a_dead_centre(cli):
    robot = slotted_four_bar(cli, COUPLER)
    robot("close", "rocker", "coupler")

    assert gap(robot.frames("crank=90")) < 1e-3


def test_a_pin_that_cannot_reach_its_hole(cli):
    assert "cannot meet" in slotted_four_bar(cli, 600.1).refusal("close", "rocker", "coupler")
