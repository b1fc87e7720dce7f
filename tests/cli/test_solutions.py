"""All the solutions of inverse kinematics, and the swing of a spare joint."""

import numpy as np
import pytest

from support.arms import assembly, box, link, obstacle, two_links
from support.chains import (PANDA, UR5, make_arm, solve_ur5, spell_goal, spell_pose, tip_frame)


def values_of(solutions):
    return np.array([list(solution.values()) for solution in solutions])


def apart(a, b):
    return np.abs((a - b + 180) % 360 - 180).max(axis=-1)


def test_a_ur5_has_the_solutions_of_theory(cli):
    robot = make_arm(cli, UR5)
    random = np.random.default_rng(1)
    present = random.uniform(-90, 90, 6)
    robot("pose", *spell_pose(present), "--save")
    counts = set()

    for values in random.uniform(-180, 180, (25, 6)):
        frame = tip_frame(UR5, values)
        expected = solve_ur5(frame)
        answer = robot("reach", "tip", *spell_goal(frame), "--all")
        found = values_of(answer["solutions"])
        distances = np.linalg.norm(found - present, axis=1)

        assert len(found) == len(expected)
        assert all(apart(found, solution).min() < 0.01 for solution in expected)
        assert list(distances) == sorted(distances)
        assert list(answer["joints"].values()) == pytest.approx(found[0])
        counts.add(len(found))
    assert counts > {8}


def test_whole_turns_make_no_new_solution_and_the_nearest_is_given(cli):
    robot = assembly(cli, link("shoulder", "base", "revolute", limits="-720 720"),
                     link("tip", "shoulder", "fixed", at="100 0 0"))
    robot("pose", "shoulder=400", "--save")
    assert robot("reach", "tip", "--at", "0,100,0", "--all")["solutions"] == [
        {"shoulder": pytest.approx(450)}]


def test_a_solution_that_collides_is_marked_and_not_taken(cli):
    robot = assembly(cli, two_links(), link("knob", "elbow", "fixed", box("20 20 20")),
                     obstacle("post", "40 40 40", "300 0 0"))
    robot("pose", "shoulder=20", "elbow=80", "--save")
    answer = robot("reach", "tip", "--at", "300,200,0", "--all")

    assert values_of(answer["solutions"]) == pytest.approx(
        np.array([[0, 90], [2 * np.degrees(np.arctan2(2, 3)), -90]]), abs=1e-4)
    assert answer["collides"] == [True, False]
    assert answer["joints"]["elbow"] == pytest.approx(-90, abs=1e-4)
    assert robot("reach", "tip", "--at", "600,0,0", "--all", code=1)["solutions"] == []


def test_spare_joints_move_as_little_as_they_can(cli):
    rows = [(0, 0, 200, 0)] * 3
    robot = make_arm(cli, rows)
    present = np.array([20, 40, 30])
    robot("pose", *spell_pose(present), "--save")
    found = np.array(list(robot("reach", "tip", "--at=-100,350,0")["joints"].values()))

    # Every solution, by the direction of the last link.
    last = np.radians(np.arange(0, 360, 0.01))
    wrist = np.array([-100, 350])[:, None] - 200 * np.array([np.cos(last), np.sin(last)])
    within = np.hypot(*wrist) < 400
    elbow = 2 * np.arccos(np.hypot(*wrist)[within] / 400)
    shoulder = np.arctan2(wrist[1], wrist[0])[within] - elbow / 2
    family = np.degrees([shoulder, elbow, last[within] - shoulder - elbow]).T
    assert np.linalg.norm(found - present) == pytest.approx(
        np.linalg.norm(family - present, axis=1).min(), abs=0.02)


def test_the_elbow_swings_while_the_tip_stays(cli):
    robot = make_arm(cli, PANDA, "--modified")
    present = [10, 30, 0, -100, 0, 120, 20]
    frame = tip_frame(PANDA, present, True)
    robot("pose", *spell_pose(present), "--save")
    elbows = []

    for place in (-0.4, 0, 0.4):
        values = list(robot("reach", "tip", *spell_goal(frame),
                            f"--elbow={place}")["joints"].values())
        assert tip_frame(PANDA, values, True) == pytest.approx(frame, abs=1e-3)
        elbows.append(tip_frame(PANDA[:4], values[:4], True)[:3, 3])

    assert elbows[1] == pytest.approx(tip_frame(PANDA[:4], present[:4], True)[:3, 3], abs=0.01)
    assert min(np.linalg.norm(elbows[i] - elbows[i - 1]) for i in range(3)) > 100


def test_an_arm_with_no_spare_joint_cannot_swing(cli):
    assert "no joint to spare" in assembly(cli, two_links()).refusal(
        "reach", "tip", "--at", "300,200,0", "--elbow", 1)


@pytest.mark.parametrize("elbow", [0, 180, 30, 90])
def test_manipulability_and_its_ellipsoid(cli, elbow):
    answer = assembly(cli, two_links())("kinematics", "tip", "shoulder=37", f"elbow={elbow}")
    sine = round(np.sin(np.radians(elbow)), 12)
    jacobian = np.array(list(answer["jacobian"].values()))[:, :3]
    axes = np.array(answer["ellipsoid"])

    assert answer["manipulability"] == pytest.approx(60000 * sine, rel=1e-9, abs=0)
    assert answer["manipulability_share"] == pytest.approx(sine, abs=1e-4)
    assert axes.T @ axes == pytest.approx(jacobian.T @ jacobian, abs=1e-4)
    assert np.linalg.norm(axes, axis=1)[:2] == pytest.approx(np.linalg.svd(jacobian)[1], abs=1e-6)
