"""The commands that build and drive a robot, their JSON keys and their exit codes."""

import re
from math import cos, radians, sin, sqrt

import pytest
from pytest import approx

from support.paths import CASES

HALF = sqrt(0.5)
UNTURNED = [0, 0, 0, 1]


def near(value):
    return approx(value, abs=1e-6)


@pytest.fixture
def pair(robot):
    robot.add_cases("j3", "cube")
    return robot


@pytest.fixture
def arm(pair):
    """The cube at x = 200, on a hinge about the world's z, with a cap fixed 50 mm above it."""
    pair.add_cases("cap")
    pair("place", "cube", "--at", "200,0,0")
    pair("place", "cap", "--at", "200,0,50")
    pair("attach", "cube", "--to", "j3", "--joint", "revolute", "--name", "elbow",
         "--pivot", "0,0,0", "--limits", "-30,120")
    pair("attach", "cap", "--to", "cube")
    return pair


def test_the_paper_from_files_to_a_driven_joint(robot):
    robot.add_cases("j3", "j4")
    robot("place", "j4", "--rotate", "-90,0,0")
    probe = robot("centre", "j4", "--on", "j3", "--axis", "x")

    assert probe["from"] == "outside"
    assert probe["plus"] == near({"trigger": 140.5, "contact": 140})
    assert probe["minus"] == near({"trigger": -80.5, "contact": -80})
    assert probe["offset"] == near(30)

    robot("attach", "j4", "--to", "j3", "--joint", "revolute", "--axis", "1,0,0")
    assert robot.frames()["j4"] == near([30, 0, 0, -HALF, 0, 0, HALF])
    assert robot.frames("j4_joint=90")["j4"] == near([30, 0, 0, *UNTURNED])
    assert robot("validate") == {"valid": True, "problems": []}


def test_new_replaces_only_by_force(pair):
    assert "--force" in pair.refusal("new")
    pair("new", "--force")
    assert pair("pose") == {"joints": {}, "frames": {}}


def test_place_sets_only_what_is_given(pair):
    pair("place", "cube", "--at", "-10,0,5", "--rotate", "0,0,45")
    pair("place", "cube", "--rotate", "90,0,90")
    assert pair.frames()["cube"] == near([-10, 0, 5, 0.5, 0.5, 0.5, 0.5])

    pair("place", "cube", "--at", "1,2,3")
    assert pair.frames()["cube"] == near([1, 2, 3, 0.5, 0.5, 0.5, 0.5])
    assert 'at="1 2 3" rotate="90 0 90"' in pair.path.read_text()


def test_children_follow_a_place_but_not_a_scale(arm):
    arm("place", "cube", "--at", "300,0,0", "--scale", "2")
    assert arm.frames()["cap"] == near([300, 0, 50, *UNTURNED])
    assert arm("clearance", "cube", "cap")["distance"] == near(30)

    arm("place", "cube", "--scale", "-3,1,1")
    assert arm("clearance", "cube", "j3")["distance"] == near(170)


def test_align_turns_the_least(pair):
    pair("place", "j3", "--rotate", "0,0,20")
    pair("place", "cube", "--at", "1,2,3", "--rotate", "5,-8,100")
    pair("align", "cube", "--to", "j3")
    assert pair.frames()["cube"] == near([1, 2, 3, 0, 0, sin(radians(55)), cos(radians(55))])


def test_centre_goes_along_the_targets_axis(pair):
    pair("place", "j3", "--rotate", "0,0,90")
    pair("place", "cube", "--at", "5,0,0")
    probe = pair("center", "cube", "--on", "j3", "--axis", "x", "--threshold", "2")

    assert probe["plus"] == near({"trigger": 112, "contact": 110})
    assert pair.frames()["cube"] == near([5, 30, 0, *UNTURNED])


@pytest.mark.parametrize("options, side, offset", [
    ([], "inside", 20), (["--from", "inside"], "inside", 20), (["--from", "outside"], "outside", 25)
])
def test_centre_says_from_where(robot, options, side, offset):
    robot.add_cases("fork", "tongue")
    words = ["tongue", "--on", "fork", "--axis", "x", "--dry-run", *options]
    probe = robot("centre", *words)

    assert (probe["from"], probe["offset"]) == (side, near(offset))
    assert f"from {side}" in robot.cli.run("centre", robot.path, *words).stdout


def test_a_miss_exits_with_1(pair):
    pair("centre", "cube", "--on", "j3", "--axis", "x", "--from", "inside", code=1)
    pair("place", "cube", "--at", "0,0,82")
    miss = pair("centre", "cube", "--on", "j3", "--axis", "x", code=1)

    assert "offset" not in miss
    assert "12 mm" in miss["reason"]


@pytest.mark.parametrize("z, state, gap", [
    (75, "clear", 5), (70.25, "near", 0.25), (70, "touching", 0), (0, "colliding", 0)
])
def test_clearance(pair, z, state, gap):
    pair("place", "cube", "--at", f"0,0,{z}")
    answer = pair("clearance", "cube", "j3")
    (x, y, height), on_j3 = answer["points"]

    assert (answer["state"], answer["distance"]) == (state, near(gap))
    assert on_j3 == near([x, y, height - gap])


def test_clearance_in_another_pose(arm):
    assert arm("clearance", "cube", "j3")["distance"] == near(90)
    assert arm("clearance", "cube", "j3", "elbow=90")["distance"] == near(140)


def test_settings(pair):
    pair("place", "cube", "--at", "0,0,71")
    pair("settings", "--threshold", "2", "--floor", "-60")
    assert pair("settings") == {"threshold": 2, "floor": -60}
    assert pair("clearance", "cube", "j3")["state"] == "near"

    pair("settings", "--floor", "none")
    assert pair("settings") == {"threshold": 2, "floor": None}


@pytest.mark.parametrize("kind, limits", [
    ("revolute", [-180, 180]), ("prismatic", [-100, 100]), ("continuous", None)
])
def test_attach_defaults(pair, kind, limits):
    pair("place", "cube", "--at", "1,2,3", "--rotate", "90,0,0")
    joint = pair("attach", "cube", "--to", "j3", "--joint", kind)["joint"]

    assert joint["axis"] == near([0, -1, 0])
    assert joint["pivot"] == near([1, 2, 3])
    assert joint.get("limits") == limits
    assert pair("pose")["joints"] == {"cube_joint": 0}


def test_pose_is_kept_only_when_saved(arm):
    pose = arm("pose", "elbow=90")
    assert pose["joints"] == {"elbow": 90}
    assert pose["frames"]["cap"] == near([0, 200, 50, 0, 0, HALF, HALF])
    assert arm("pose")["joints"] == {"elbow": 0}

    arm("pose", "elbow=90", "--save")
    assert arm("pose") == pose


@pytest.mark.parametrize("words, joints", [
    (["joint", "elbow", "--flip"], {"elbow": -90}),
    (["joint", "elbow", "--zero-here"], {"elbow": 0}),
    (["joint", "elbow", "--name", "knee", "--axis", "1,1,0", "--pivot", "4,5,6"], {"knee": 90}),
    (["joint", "elbow", "--joint", "fixed"], {}),
    (["joint", "cap_joint", "--to", "j3", "--joint", "prismatic"], {"elbow": 90, "cap_joint": 0}),
    (["attach", "cap", "--to", "j3"], {"elbow": 90}),
    (["detach", "cube"], {}),
    (["remove", "cube"], {}),
], ids=str)
def test_edits_move_nothing(arm, words, joints):
    arm("pose", "elbow=90", "--save")
    arm(*words)
    pose = arm("pose")

    assert pose["joints"] == joints
    assert pose["frames"]["cap"] == near([0, 200, 50, 0, 0, HALF, HALF])
    assert ("cube" in pose["frames"]) == (words[0] != "remove")


def test_rename_and_tree(arm):
    arm("rename", "cube", "forearm")
    lines = arm.cli.run("tree", arm.path).stdout.splitlines()

    assert [re.match(r" *\S+", line)[0] for line in lines] == ["j3", "  forearm", "    cap"]
    assert "elbow (revolute, -30° to 120°)" in lines[1]
    assert arm("tree")["parts"][2]["joint"]["parent"] == "forearm"


@pytest.mark.parametrize("words", [
    ["new", "--force"], ["add", CASES / "pin.wrl", "--name", "pin"], ["remove", "cap"],
    ["place", "cap", "--at", "1,1,1"], ["align", "cap", "--to", "j3"], ["rename", "cap", "hat"],
    ["centre", "cap", "--on", "j3", "--axis", "x"], ["attach", "cap", "--to", "j3"],
    ["joint", "elbow", "--flip"], ["detach", "cap"], ["settings", "--floor", "0"],
    ["pose", "elbow=5", "--save"],
], ids=lambda words: words[0])
def test_dry_run_answers_alike_and_saves_nothing(arm, words):
    arm("place", "cap", "--rotate", "0,0,10")
    before = arm.path.read_bytes()
    answer = arm(*words, "--dry-run")
    assert arm.path.read_bytes() == before

    assert arm(*words) == answer
    assert arm.path.read_bytes() != before


def test_refusals(arm):
    for words, cause in [
        (["attach", "j3", "--to", "cap"], "cycle"),
        (["attach", "cap", "--to", "j3", "--name", "elbow"], "already a joint named “elbow”"),
        (["add", CASES / "pin.wrl", "--name", "cap"], "already a part named “cap”"),
        (["rename", "cube", "cap"], "already a part named “cap”"),
        (["rename", "cube", ""], "empty"),
        (["pose", "elbow=120.5", "--save"], "limits"),
        (["pose", "elbow=nan"], "finite"),
        (["pose", "elbw=1"], "Did you mean “elbow”?"),
        (["pose", "cap_joint=1"], "cap"),
        (["place", "cbue", "--at", "0,0,0"], "Did you mean “cube”?"),
        (["place", "cube", "--at", "1,2"], "X,Y,Z"),
        (["place", "cube", "--at", "nan,0,0"], "finite"),
        (["place", "cube", "--at", "1,1,1", "--scale", "1,0,1"], "scale of zero"),
        (["joint", "elbow", "--axis", "0,0,0"], "axis"),
        (["joint", "elbow", "--limits", "10,-10"], "limit"),
        (["centre", "cube", "--on", "cap", "--axis", "x"], "would move with it"),
        (["centre", "cube", "--on", "j3", "--axis", "w"], "x, y, z"),
        (["settings", "--threshold", "-1"], "threshold"),
        (["detach", "j3"], "not attached"),
    ]:
        assert cause in arm.refusal(*words), words
