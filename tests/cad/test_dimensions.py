"""Features and joints follow named dimensions."""

from math import pi

import pytest
from pytest import approx

from support.cli import Robot


@pytest.fixture
def arm(shop):
    """A link with a hole at each end, and a forearm on a joint at the far one."""
    shop("dimension", "upper_arm=300", "width=upper_arm/10")
    shop("shape", "link", "--add", "box", "--size", "upper_arm+40,width,10",
         "--at", "upper_arm/2,0,0")
    shop("shape", "link", "--add", "hole", "--size", 10, "--at", "0,0,5", "--row", "2,upper_arm")
    shop("shape", "forearm", "--add", "box", "--size", "100,20,4", "--at", "50,0,0")
    shop("attach", "forearm", "--to", "link", "--joint", "revolute", "--name", "elbow")
    shop("place", "forearm", "--in-parent", "--at", "upper_arm,0,8")
    return shop


def holes(robot, part):
    return sorted(slot["centre"][0] for slot in robot("slots", part)["slots"] if slot["type"]
                  == "hole")


def reach(robot, first="link", second="forearm"):
    frames = robot.frames()
    return sum((a - b) ** 2 for a, b in zip(frames[first][:2], frames[second][:2])) ** 0.5


def test_the_link_its_holes_and_the_next_joint_follow(arm):
    assert arm("dimension", "upper_arm=350")["dimensions"] == {"upper_arm": 350, "width": 35}

    assert arm("mass", "link")["volume"] == approx(390 * 35 * 10 - 2 * pi * 25 * 10)
    assert holes(arm, "link") == approx([0, 350])
    assert arm.frames()["forearm"][:3] == approx([350, 0, 8])


def test_a_file_that_is_changed_by_hand_follows_too(arm):
    arm.path.write_text(arm.path.read_text().replace('"300"', '" 7 * 50 "')
                        .replace("upper_arm+40", "upper_arm + 40"))

    assert holes(arm, "link") == approx([0, 350])
    assert reach(arm) == approx(350)


def test_a_mated_part_goes_with_its_hole(arm):
    arm("shape", "pin", "--add", "cylinder", "--size", "4.9,10")
    arm("mate", "pin", "link", "--near", "300,0,0")
    arm("dimension", "upper_arm=350")

    assert arm.frames()["pin"][:3] == approx([350, 0, 0])
    assert arm("clearance", "pin", "link")["distance"] == approx(0.1, abs=0.01)


@pytest.mark.parametrize("command, names", [
    (["duplicate", "link"], ("link", "forearm")),
    (["mirror", "link", "--axis", "x"], ("link", "forearm")),
    (["shift", "link", "--by", "0,50,0"], ("link", "forearm")),
    (["joint", "elbow", "--limits", "-10,10"], ("link", "forearm")),
    (["rename", "link", "upper"], ("upper", "forearm"))])
def test_other_edits_keep_the_formulas(arm, command, names):
    arm(*command)
    arm("dimension", "upper_arm=350")

    assert reach(arm, *names) == approx(350)


def test_a_joint_that_is_moved_still_follows(arm):
    arm("place", "forearm", "--at", "310,0,8")
    arm("dimension", "upper_arm=350")

    assert reach(arm) == approx(360)


def test_an_included_robot_keeps_its_own_sizes(arm):
    cell = Robot(arm.cli, arm.cli.folder / "cell.xml")
    cell("new")
    cell("dimension", "upper_arm=1")
    cell("include", arm.path, "--prefix", "a_")

    assert reach(cell, "a_link", "a_forearm") == approx(300)
    assert holes(cell, "a_link") == approx([0, 300])


@pytest.mark.parametrize("words, phrases", [
    (["upper_arm=width*10"], ["Feature 1 of “link”", "upper_arm → width → upper_arm"]),
    (["width=upper_arm-300"], ["Feature 1 of “link”"]),
    (["width=uper_arm"], ["“uper_arm”", "“upper_arm”"]),
    (["--remove", "width"], ["Feature 1 of “link”", "“width”"]),
    (["sin=3"], ["“sin”"])])
def test_a_change_that_cannot_be_followed_names_the_feature(arm, words, phrases):
    message = arm.refusal("dimension", *words)

    assert [phrase for phrase in phrases if phrase not in message] == []


def test_a_long_chain_is_solved_in_any_order(shop):
    chain = "".join(f'<dimension name="d{i}" value="d{i + 1}+d{i + 1}-d{i + 1}+1"/>'
                    for i in range(150))
    shop.path.write_text(f'<assembly version="1">{chain}'
                         '<dimension name="d150" value="1"/></assembly>')

    assert shop("dimension")["dimensions"]["d0"] == 151
    assert "limit of 200" in shop.refusal("dimension", *(f"d{i}=d{i + 1}" for i in range(150, 250)),
                                          "d250=1")


def test_merging_says_that_a_place_no_longer_follows(arm):
    arm("joint", "elbow", "--joint", "fixed")

    assert "“forearm” no longer follows" in arm.cli.run("merge", arm.path, "link", "forearm",
                                                        "--name", "both").stderr


def test_a_mated_part_follows_a_dimension_that_is_changed_by_hand(arm):
    arm("shape", "pin", "--add", "cylinder", "--size", "4.9,10")
    arm("mate", "pin", "link", "--near", "300,0,0")
    arm.path.write_text(arm.path.read_text().replace('value="300"', 'value="700"'))

    assert arm.frames()["pin"][:3] == approx([700, 0, 0])
    arm("dimension", "upper_arm=200")
    assert arm.frames()["pin"][:3] == approx([200, 0, 0])


@pytest.mark.parametrize("change, is_broken", [
    ("--edit 2 --size 8", True), ("--remove 2", True), ("--edit 2 --row none", True),
    ("--edit 2 --at 5,0,5", False), ("--add hole --size 2", False)])
def test_an_edit_that_breaks_a_mate_says_so(arm, change, is_broken):
    arm("shape", "pin", "--add", "cylinder", "--size", "4.9,10")
    arm("mate", "pin", "link", "--near", "300,0,0")

    assert ("“pin” no longer fits “link”" in arm.cli.run("shape", arm.path, "link",
                                                         *change.split()).stderr) == is_broken
