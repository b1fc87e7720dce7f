"""Exports move in MuJoCo as they do here."""

from math import radians
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import (BASE, assembly, check_masses, check_random_poses, export, findings,
                             hinge, probe, to_si)
from support.meshes import flat
from support.paths import TOP
from support.robots import joints

SAMPLE = TOP / "models" / "service-robot" / "service-robot.xml"


def check_sample(robot, path):
    check_random_poses(robot, path)
    check_masses(robot, path, [name for name in list(robot.frames())[::5]
                               if robot("mass", name)["mass"] > 0])


def test_the_sample_as_urdf(cli):
    robot = Robot(cli, SAMPLE)

    check_sample(robot, export(robot, "urdf")[0])


def test_the_sample_rests_and_follows_its_actuators(cli):
    """Few pieces are quicker to simulate, and the likelier to touch."""
    robot = Robot(cli, SAMPLE)
    path, _ = export(robot, "mjcf", "--pieces", 4)
    driven = {name: joint for name, joint in joints(robot).items()
              if "value" in joint and "coupling" not in joint
              and robot("joint", name)["joint"]["control"] == "position"}
    start = {name: to_si(joint, joint["value"]) for name, joint in driven.items()}

    # A twentieth of the way to the farther limit.
    goal = {name: start[name] + to_si(joint, max(
        (limit - joint["value"] for limit in joint.get("limits", [180])), key=abs) / 20)
        for name, joint in driven.items()}
    rest, moved = probe(path, "key", "saved", "run", 5, "show",
                        *flat(("aim", *item) for item in goal.items()), "run", 5, "show")

    assert "elbow" in driven
    assert [pair for pair in rest.contacts if "world" not in pair] == []
    for state, wanted in (rest, start), (moved, goal):
        assert {name: state.joints[name] for name in driven} == approx(wanted, abs=0.003)
    check_sample(robot, path)


def test_couplings_hold(cli):
    robot = assembly(
        cli, BASE,
        *(f'<part name="{name}"><box size="80 20 20" at="40 0 0"/></part>'
          + hinge(name, f'at="0 {100 * i} 0" axis="0 1 0"', kind=kind)
          for i, (name, kind) in enumerate([("a", "revolute"), ("b", "revolute"),
                                            ("slide", "prismatic"), ("sum", "revolute")])),
        '<coupling joint="slide" offset="3"><leader joint="a" ratio="-0.5"/></coupling>',
        '<coupling joint="sum" offset="10"><leader joint="a" ratio="0.5"/>',
        '<leader joint="b" ratio="-2"/></coupling>')
    path, _ = export(robot, "mjcf")
    state, = probe(path, "key", "saved", "aim", "a", radians(40), "aim", "b", radians(-15),
                   "run", 2, "show")

    assert path.read_text().count("<general ") == 2
    assert state.joints["slide"] == approx(-0.017, abs=1e-4)
    assert state.joints["sum"] == approx(radians(60), abs=0.005)


def test_a_servo_holds_a_heavy_arm_level(cli):
    robot = assembly(cli, BASE, hinge("a", 'axis="0 1 0"'),
                     '<part name="a" density="7850"><box size="2000 99 99" at="1000 0 0"/></part>')

    assert 0 < probe(export(robot, "mjcf")[0], "run", 2, "show")[0].joints["a"] <= 0.002


def test_the_smaller_friction_holds(cli):
    robot = assembly(cli, '<part name="ice" friction="0.1"><box size="20 20 20"/></part>',
                     '<part name="gum" friction="3" at="99 0 0"><box size="20 20 20"/></part>',
                     attributes='floor="-10"')

    assert probe(export(robot, "mjcf")[0], "run", 0.1, "show")[0].contacts == {
        frozenset(["world", "ice"]): 0.1, frozenset(["world", "gum"]): 1}


def test_an_allowed_pair_does_not_touch(cli):
    robot = assembly(cli, BASE, *(f'<part name="{name}"><box size="20 20 20"/></part>'
                                  + hinge(name, f'at="{at} 0 0"')
                                  for name, at in [("a", 0), ("b", 15)]))
    assert probe(export(robot, "mjcf")[0], "run", 0.001, "show")[0].contacts

    robot("allow", "a", "b")
    assert not probe(export(robot, "mjcf")[0], "run", 0.001, "show")[0].contacts


def test_the_joints_own_damping_and_friction_are_in_the_model(faults):
    path, _ = export(Robot(faults, "round-trip.urdf"), "mjcf")
    model = ElementTree.parse(path)

    assert probe(path, "show")[0].dynamics == {"j": [0.7, 5], "w": [0, 0], "c": [0, 0]}
    assert model.find("custom/numeric").attrib == {"name": "c_speed", "data": "2"}


@pytest.mark.parametrize("effort, friction, holds", [(2.2, 0, True), (1.7, 0, False),
                                                     (1.7, 0.4, True)])
def test_a_servo_exerts_no_more_than_its_effort(cli, effort, friction, holds):
    """The load is 1.962 N·m."""
    robot = assembly(cli, BASE, '<part name="a" mass="1"><box size="400 9 9" at="200 0 0"/></part>',
                     hinge("a", f'axis="0 1 0" effort="{effort}" friction="{friction}"'))
    angle = probe(export(robot, "mjcf")[0], "run", 1, "show")[0].joints["a"]

    assert angle < 0.01 if holds else angle > 0.3


def test_what_has_no_mass_gets_one_for_mujoco_alone(faults):
    path, answer = export(Robot(faults, "round-trip.urdf"), "mjcf")

    assert probe(path, "show")[0].bodies["cam"].mass == approx(8)
    assert findings(answer, "missing-inertia") == [("missing-inertia", "cam")]


def test_a_model_leaves_memory_and_names_to_its_scene(cli):
    model = ElementTree.parse(export(assembly(cli, BASE, attributes='floor="-600"'), "mjcf")[0])

    assert model.find("size") is None
    assert model.find("worldbody/geom").attrib.keys() == {"type", "size", "pos"}


def test_a_long_chain_loads(cli):
    robot = assembly(cli, '<part name="0" role="fixed"/>', *(
        f'<part name="{i}"><box size="4 4 4"/></part>' + hinge(i, 'at="0 0 -9"', i - 1)
        for i in range(1, 171)))

    assert probe(export(robot, "mjcf")[0], "show")[0].bodies["170"].frame[2] == approx(-1530)
    assert robot("simulate", "--time", 0.002)["frames"]["170"][2] == approx(-1530)


def test_a_motor_is_told_what_its_control_says(cli):
    """Each wheel has 0.01 kg·m² about its upright axis."""
    wheel = '<inertia mass="1" moments="0.01 0.01 0.01"/>'
    robot = assembly(cli, BASE, *(f'<part name="{name}">{wheel}</part>'
                                  + hinge(name, f'control="{name}"', kind="continuous")
                                  for name in ("none", "velocity", "effort")))
    path, _ = export(robot, "mjcf")
    names = {joint["control"]: name for name, joint in joints(robot).items()}
    early, late = probe(path, "aim", names["velocity"], 2, "aim", names["effort"], 0.01,
                        "run", 1, "show", "run", 1, "show")

    assert len(ElementTree.parse(path).find("actuator")) == 2
    assert late.joints[names["velocity"]] - early.joints[names["velocity"]] == approx(2, rel=0.01)
    assert late.joints[names["effort"]] == approx(2 ** 2 / 2, rel=0.01)
