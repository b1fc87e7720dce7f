"""Many poses at once, against geometry."""

import math
import sys
import threading

import mortise
import numpy as np
import pytest
from pytest import approx

from support.arms import assembly, box, gantry, link, obstacle, two_links
from support.linkages import piston_position, slider_crank
from support.paths import TOP

RANDOM = np.random.default_rng(1)


@pytest.mark.parametrize("si", [False, True])
def test_the_frames_of_two_links(cli, si):
    robot = mortise.open(assembly(cli, two_links()).path, si=si)
    angles = RANDOM.uniform(-7, 7, (1001, 2))
    a, b = angles[:, 0], angles.sum(axis=1)
    frames = robot.frames(angles if si else np.degrees(angles))
    tip = frames[:, robot.parts.index("tip")]

    assert (robot.joints, frames.shape) == (["shoulder", "elbow"], (1001, 4, 7))
    assert tip[:, 0] + 1j * tip[:, 1] == approx(
        (300 * np.exp(1j * a) + 200 * np.exp(1j * b)) / (1000 if si else 1))
    assert (tip[:, 6] + 1j * tip[:, 5]) ** 2 == approx(np.exp(1j * b))


@pytest.mark.parametrize("unit", [1, 1000])
def test_a_cube_against_a_wall(cli, unit):
    robot = mortise.open(assembly(cli, gantry((400, 90, 90), box("20 20 20")),
                                  obstacle("wall", "100 900 900", "250 0 0")).path, si=unit > 1)
    values = RANDOM.uniform(*robot.ranges.T, (3000, 3))
    values = values[abs(abs(unit * values[:, 0] - 250) - 60) > 0.01]  # Touching is no collision.
    gaps = np.maximum(abs(unit * values[:, 0] - 250) - 60, 0)

    assert robot.ranges[0] * unit == approx([0, 400])
    assert robot.collides(values).dtype == bool
    assert list(robot.collides(values)) == list(gaps == 0)
    assert robot.distances(values) * unit == approx(gaps, abs=0.01)


def test_any_shape_and_layout_of_array(cli):
    robot = mortise.open(assembly(cli, two_links()).path)
    values = np.arange(24).reshape(2, 6, 2)
    frames = robot.frames(values)

    assert robot.frames([2, 3]).tolist() == frames[0, 1].tolist()
    assert robot.frames(np.asfortranarray(values[1], "f4")[::-2]) == approx(frames[1, ::-2])
    assert (robot.collides([0, 0]), robot.distances([0, 0])) == (False, math.inf)
    assert robot.collides(np.empty((0, 2))).shape == (0,)
    assert mortise.new().frames(np.empty((5, 0))).shape == (5, 0, 7)


def test_the_arrays_follow_an_edit(cli):
    robot = mortise.open(assembly(cli, two_links()).path)
    robot.couple("elbow", to="shoulder", ratio=-1)
    robot.remove("tip")
    robot.pose("shoulder=90", save=True)

    assert (robot.joints, robot.values.tolist()) == (["shoulder"], [90])
    assert robot.frames([90])[-1] == approx([0, 300, 0, 0, 0, 0, 1])


def test_a_loop_stays_closed(cli):
    robot = mortise.open(slider_crank(cli).path)
    angles = np.arange(0, 360, 7)

    assert robot.frames(angles[:, None])[:, robot.parts.index("piston"), 0] == approx(
        [piston_position(angle) for angle in angles])


@pytest.mark.parametrize("method", ["frames", "collides", "distances"])
def test_bad_values_are_named(cli, method):
    ask = getattr(mortise.open(assembly(cli, link("arm", "base", "revolute")).path), method)

    for values, words in [([[0, 0]], r"1 joints.*\(1, 2\)"), ([[0], [np.inf]], "Row 1,.*finite"),
                          ([[0]] * 700 + [[181]], "Row 700,.*181°"), (0, "shape")]:
        with pytest.raises(mortise.Error, match=words):
            ask(values)

    linkage = mortise.open(slider_crank(cli).path)
    linkage.close("rod", "piston", open=True)
    linkage.pose({"crank": 90, "rod": -90 - math.degrees(math.asin(0.25)),
                  "piston": piston_position(90)}, save=True)
    linkage.close("rod", "piston", pivot=(piston_position(90), 0, 0), axis=(0, 0, 1),
                  drive="piston")
    with pytest.raises(mortise.Error, match="cannot reach pose 2"):
        getattr(linkage, method)([[200], [280]])


def test_other_threads_run_meanwhile():
    """With so long an interval, Python changes threads only where one gives way of itself."""
    robot = mortise.open(TOP / "models/service-robot/service-robot.xml")
    values = RANDOM.uniform(*np.clip(robot.ranges, -180, 180).T, (20000, len(robot.joints)))
    results = []
    worker = threading.Thread(target=lambda: results.append(robot.collides(values)))
    interval = sys.getswitchinterval()

    sys.setswitchinterval(1000)
    worker.start()
    unfinished = not results
    worker.join()
    sys.setswitchinterval(interval)
    assert unfinished and results[0].any()
