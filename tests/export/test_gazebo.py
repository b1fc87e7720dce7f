"""Gazebo's parser takes each URDF, with all its links and joints."""

import shutil

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import BASE, assembly, export, findings, gazebo, hinge, named
from support.paths import TOP
from support.robots import convert, joints

MODELS = TOP / "models"

# No role can be set in an exercise. Its parts are those of another sample.
SAMPLES = sorted(path.relative_to(MODELS).as_posix() for path in MODELS.rglob("*.xml")
                 if path.stem != "exercise")
ON_WHEELS = ("service-robot", "vendor-kit")
CUBE = '<box size="10 10 10"/>'


def weigh(model):
    return sum(float(mass.text) for mass in model.findall("link/inertial/mass"))


def is_anchored(model):
    return any(joint.get("type") == "fixed" and joint.findtext("parent") == "world"
               for joint in model.findall("joint"))


@pytest.mark.parametrize("role", ["fixed", "floating"])
@pytest.mark.parametrize("name", SAMPLES)
def test_sample(cli, name, role):
    robot = Robot(cli, shutil.copytree(MODELS, cli.folder / "models") / name)
    roots = [part["name"] for part in robot("tree")["parts"] if "role" in part]
    robot("set", roots[0], "--role", role)
    path, answer = export(robot, "urdf")
    model = gazebo(path)
    moving = [joint for joint in named(path, "joint").values() if joint.get("type") != "fixed"]

    assert len(moving) >= len([joint for joint in joints(robot).values() if "value" in joint])
    assert {joint.get("name") for joint in moving} <= {
        joint.get("name") for joint in model.findall("joint")}
    assert weigh(model) == approx(robot("mass")["mass"], rel=0.006, abs=0.004)
    assert is_anchored(model) == (role == "fixed" and not name.startswith(ON_WHEELS))
    assert answer["mujoco"]["position"] < 1e-3


def test_a_free_robot_needs_no_world(cli):
    robot = assembly(cli, f'<part name="base" at="5 6 7" rotate="0 30 0">{CUBE}</part>',
                     f'<part name="a">{CUBE}</part>', hinge("a", 'at="0 0 50"'))
    path, answer = export(robot, "urdf")

    assert (list(named(path, "link")), list(named(path, "joint"))) == (["base", "a"], ["a_joint"])
    assert findings(answer) == [("left-out", "base")]
    assert findings(answer, "renamed") == [("renamed", None)]
    assert not is_anchored(gazebo(path))


def test_a_robot_that_came_back_can_be_set_free(cli):
    robot = convert(cli, export(assembly(cli, BASE), "urdf")[0])
    assert is_anchored(gazebo(export(robot, "urdf")[0]))

    robot("set", "base", "--role", "floating")
    assert not is_anchored(gazebo(export(robot, "urdf")[0]))


def test_names_that_gazebo_keeps_for_itself(cli):
    names = ["world", "a::b", "__model__", "c", "c_joint"]
    robot = assembly(cli, BASE, *(f'<part name="{name}">{CUBE}</part>'
                                  + hinge(name, f'at="{50 * i} 0 0"')
                                  for i, name in enumerate(names)))

    assert weigh(gazebo(export(robot, "urdf")[0])) == approx(0.006)


@pytest.mark.parametrize("at", ["0 0 0", "0 0 9"])
def test_plain_frames_do_not_take_the_robot_with_them(cli, at):
    robot = assembly(cli, f'<part name="base" role="fixed" at="{at}"/><part name="a"/>',
                     '<part name="b"><box size="100 100 100"/></part>', hinge("a"),
                     hinge("b", parent="a"))
    path, answer = export(robot, "urdf")

    assert weigh(gazebo(path)) == approx(1.002)
    assert findings(answer) == [("missing-inertia", "base"), ("missing-inertia", "a")]


def test_only_a_limit_that_is_needed_is_filled_in(cli):
    robot = assembly(cli, BASE, f'<part name="a">{CUBE}</part><part name="b">{CUBE}</part>',
                     hinge("a"), hinge("b", 'at="50 0 0"', kind="continuous"))
    path, answer = export(robot, "urdf")
    filled, = (item["text"] for item in answer["findings"] if item["kind"] == "filled-in")

    assert filled.endswith(": a_joint.")
    assert named(path, "joint")["b_joint"].find("limit") is None
