"""Named poses."""

import pytest


@pytest.fixture
def hinge(robot):
    robot.add_cases("j3", "j4")
    robot("attach", "j4", "--to", "j3", "--joint", "revolute", "--name", "elbow")
    robot("pose", "elbow=30", "--save-as", "bent")
    return robot


def test_naming_a_pose_moves_nothing(hinge):
    assert hinge("pose")["joints"] == {"elbow": 0}
    assert hinge("pose", "--from", "bent")["joints"] == pytest.approx({"elbow": 30})


def test_values_apply_on_top_of_a_pose(hinge):
    assert hinge("pose", "--from", "bent", "elbow=5")["joints"] == pytest.approx({"elbow": 5})


def test_named_pose_can_become_the_saved_one(hinge):
    hinge("pose", "--from", "bent", "--save")

    assert hinge("pose")["joints"] == pytest.approx({"elbow": 30})


def test_misspelt_pose_gets_a_hint(hinge):
    assert "“bent”" in hinge.refusal("pose", "--from", "bend")
