"""The self-collision matrix, and the planning groups."""

from math import asin, pi

import pytest
from pytest import approx

from support.exports import BASE, assembly, hinge
from support.listings import open_robot

BAR = '<box size="100 10 10" at="50 0 0"/>'


def states(answer):
    return {(pair["a"], pair["b"]): pair["state"] for pair in answer["pairs"]}


def test_always_is_said_only_of_the_true_shapes(cli):
    robot = assembly(cli, BASE, f'<part name="bar">{BAR}</part>', hinge("bar", 'axis="1 0 0"'),
                     *(f'<part name="{name}"><sphere radius="3" at="50 0 {z}"/></part>'
                       + hinge(name, 'axis="1 0 0"') for name, z in [("clear", 30), ("sunk", 0)]))
    robot("simplify", "bar", "--as", "spheres", "--most", 1)
    found = states(robot("matrix", "--samples", 100))

    assert (found["bar", "clear"], found["bar", "sunk"]) == ("sometimes", "always")


def test_each_state_of_a_pair(cli):
    robot = assembly(
        cli, BASE, '<part name="hand"><sphere radius="10" at="100 0 0"/></part>', hinge("hand"),
        *(f'<part name="{name}"><sphere radius="10"/></part>'
          + hinge(name, f'at="{at}" axis="1 0 0"', kind="continuous")
          for name, at in [("post", "100 0 0"), ("far", "0 0 900"), ("twin", "0 0 905"),
                           ("close", "0 0 -21"), ("spared", "0 0 -22")]))
    robot("allow", "close", "spared")
    answer = robot("matrix")
    found = states(answer)
    share, = (pair["share"] for pair in answer["pairs"]
              if (pair["a"], pair["b"]) == ("hand", "post"))

    assert len(found) == 7 * 6 / 2 and answer["poses"] == 10001
    assert [found[pair] for pair in [("base", "hand"), ("hand", "post"), ("far", "twin"),
                                     ("hand", "far"), ("close", "spared")]] == [
        "adjacent", "sometimes", "always", "never", "allowed"]
    assert share == approx(2 * asin(20 / 200) / pi, rel=0.15)
    assert "sample of 10001 poses" in cli.run("matrix", robot.path).stdout


def test_a_pair_that_only_comes_near_is_still_tested(cli):
    robot = assembly(cli, BASE, *(f'<part name="{name}">{BAR}</part>' + hinge(name, f'at="0 0 {z}"')
                                  for name, z in [("a", 0), ("b", 11)]))
    pair = robot("matrix")["pairs"][-1]

    assert (pair["state"], pair["share"]) == ("sometimes", 0)


def groups(robot, *words):
    return {group["name"]: (group["kind"], len(group["joints"]), group["tip"])
            for group in robot("limb", *words)["groups"]}


@pytest.mark.parametrize("name, wanted", [
    ("vendor-kit/mobile-manipulator.xml",
     {"arm": ("arm", 5, "arm_tool"), "gripper": ("gripper", 1, None)}),
    ("service-robot/service-robot.xml",
     {"arm": ("arm", 7, "tool point"), "gripper": ("gripper", 2, None)}),
    ("so101", {"arm": ("arm", 5, "gripper_frame_link"), "gripper": ("gripper", 1, None)}),
    ("panda", {"arm": ("arm", 7, "panda_hand_tcp"), "gripper": ("gripper", 1, None)}),
    ("pr2", {"r_arm": ("arm", 7, "r_gripper_tool_frame"), "l_gripper": ("gripper", 1, None),
             "torso_lift": ("arm", 1, "torso_lift_link")}),
])
def test_groups_are_found(cli, name, wanted):
    assert wanted.items() <= groups(open_robot(cli, name)).items()


@pytest.fixture
def arm(cli):
    """No name tells what anything is."""
    chain = ["base", "a", "b", "c"]
    links = [f'<part name="{name}">{BAR}</part>' + hinge(name, 'at="200 0 0"', parent)
             for parent, name in zip(chain, chain[1:])]
    jaws = [f'<part name="{name}"><box size="20 5 5"/></part>' + hinge(name, f'at="20 {y} 0"', "c")
            for name, y in [("d", 9), ("e", -9)]]
    return assembly(cli, BASE, *links, *jaws,
                    f'<part name="f">{BAR}</part>', hinge("f", "", "c", "fixed"))


def test_fingers_are_known_by_their_size(arm):
    assert groups(arm) == {"arm": ("arm", 3, "c"), "gripper": ("gripper", 2, None)}


def test_groups_are_edited_and_follow_other_edits(arm):
    found = groups(arm)

    assert groups(arm, "wrist", "b", "c", "f") == {
        "arm": ("arm", 1, "a"), "wrist": ("arm", 2, "f"), "gripper": ("gripper", 2, None)}
    arm("rename", "f", "g")
    arm("limb", "gripper", "--remove")
    assert groups(arm, "arm", "--rename", "waist") == {
        "waist": ("arm", 1, "a"), "wrist": ("arm", 2, "g")}
    assert groups(arm, "gappy", "a", "c")["gappy"] == ("arm", 2, None)
    assert groups(arm, "--reset") == found


@pytest.mark.parametrize("words, cause", [
    (["left arm", "a"], "letters"), (["none", "a"], "letters"), (["x", "f"], "motors"),
    (["x", "--remove"], "no planning group"), (["arm", "--rename", "gripper"], "already"),
    (["arm"], "Give a name"), (["--remove"], "Give a name"),
])
def test_refusals(arm, words, cause):
    assert cause in arm.refusal("limb", *words)
