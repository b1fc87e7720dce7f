"""Sensors, control, wheels, joints with several axes, round shapes and textures."""

import io
import shutil
from math import asin, degrees, pi, sqrt
from xml.etree import ElementTree

import pytest
from PIL import Image
from pytest import approx

from support.cli import Robot
from support.exports import (BASE, assembly, both_formats, check_masses, export, hinge, named,
                             probe)
from support.meshes import flat
from support.paths import TOP
from support.robots import check_frames, convert, joint, limit, link, shape, urdf

KIT = TOP / "models" / "vendor-kit"
BALL = '<part name="a"><sphere radius="50"/></part>'


@both_formats
def test_sensors_come_back_from_an_export(cli, kind):
    robot = assembly(cli, BASE, BALL, hinge("a"))
    for name, figures in {"camera": ["--fov", 50, "--width", 320], "depth": ["--far", 4000],
                          "lidar": ["--fov", 270, "--height", 4, "--vertical-fov", 20],
                          "imu": ["--rate", 200], "force": []}.items():
        robot("sensor", "a", "--type", name, "--at", "10,20,60", "--rotate", "5,10,15", *figures)
    before, after = ({each["name"]: each for each in subject("sensors")["sensors"]}
                     for subject in (robot, Robot(cli, export(robot, kind)[0])))

    assert len(before) == 5 and sorted(after) == sorted(before)
    for name, sensor in before.items():
        for key, value in sensor.items():
            assert after[name][key] == approx(value, abs=1e-6), (name, key)


def test_a_mast_blocks_the_angle_that_it_subtends(cli):
    robot = assembly(cli, '<part name="a" role="fixed">'
                          '<cylinder radius="100" length="99" at="-400 0 0"/></part>')
    robot("sensor", "a", "--type", "lidar", "--width", 720)

    assert robot("sensors")["sensors"][0]["blocked"] == approx(
        2 * degrees(asin(100 / 400)) / 360, abs=1.5 / 720)


def test_a_servo_with_a_gain_sags_by_its_load(cli):
    """The load is 1.962 N·m."""
    robot = assembly(cli, BASE, '<part name="a" mass="1"><box size="400 9 9" at="200 0 0"/></part>',
                     hinge("a", 'axis="0 1 0" kp="100" kv="3"'))

    assert probe(export(robot, "mjcf")[0], "run", 3, "show")[0].joints["a"] == approx(0.01962, 0.01)


def test_a_gear_multiplies_a_motors_effort(cli):
    robot = assembly(cli, BASE, BALL, hinge("a", 'control="effort" gear="5" damping="10"',
                                            kind="continuous"))

    assert probe(export(robot, "mjcf")[0], "aim", "a", 2, "run", 1, "show")[0].joints["a"] == (
        approx(1, 0.01))


def test_ros2_control_says_and_is_told_how_a_joint_is_controlled(cli):
    robot = convert(cli, cli.write("a.urdf", urdf(
        link("base"), link("a"), joint("j", "continuous", "base", "a"),
        '<ros2_control name="c"><joint name="j"><command_interface name="effort"/></joint>'
        "</ros2_control>")))
    assert 'control="effort"' in robot.path.read_text()

    robot("joint", "j", "--control", "velocity")
    assert [each.get("name") for each in ElementTree.parse(export(robot, "urdf")[0]).iter(
        "command_interface")] == ["velocity"]


@pytest.mark.parametrize("name, content", [
    ("a.mjcf", '<mujoco><asset><texture name="t" file="diary.txt"/></asset>'
               '<worldbody><body><geom size="1"/></body></worldbody></mujoco>'),
    ("a.urdf", urdf(link("a", shape('<sphere radius="1"/>', '<material name="m"><texture '
                                    'filename="diary.txt"/></material>', use="visual"))))],
    ids=["mjcf", "urdf"])
def test_only_a_picture_is_copied_as_a_texture(cli, name, content):
    cli.write("diary.txt", "private")
    robot = convert(cli, cli.write(name, content))
    robot("convert", f"out/{name}")
    robot("pack", "packed")

    assert list(cli.folder.rglob("diary*")) == [cli.folder / "diary.txt"]


def test_the_sample_drives_holds_its_arm_and_grips(cli):
    path, _ = export(Robot(cli, KIT / "mobile-manipulator.xml"), "mjcf")
    axles = [f"{end}_{side}_axle" for end in ("front", "rear") for side in ("left", "right")]
    state, = probe(path, "key", "saved", *flat(("aim", name, 3) for name in axles),
                   "aim", "grip", 0.03, "run", 3, "show")

    assert state.bodies["chassis"].frame[:3] == approx([3 * 3 * 110, 0, 0], abs=40)
    assert [degrees(state.joints[f"arm_{name}"]) for name in ("shoulder", "elbow", "wrist")] == (
        approx([-25, 85, 70], abs=0.5))
    assert [state.joints["grip"], state.joints["grip_follower"]] == approx([0.03] * 2, abs=0.002)


def test_a_robot_on_wheels_is_welded_only_to_a_world(cli):
    robot = convert(cli, shutil.copytree(KIT, cli.folder / "kit") / "base.urdf.xacro")
    assert "world" not in named(export(robot, "urdf")[0], "link")

    robot.path.write_text(robot.path.read_text().replace(' role="fixed"', "").replace(
        "</assembly>", '<part name="world" role="fixed"/>'
                       '<joint name="stand" parent="world" child="chassis"/></assembly>'))
    assert ElementTree.parse(export(robot, "mjcf")[0]).find(".//freejoint") is None


def test_links_that_one_leader_moves_do_not_jam_on_their_pin(cli):
    bar = shape('<box size="0.2 0.02 0.02"/>', '<origin xyz="0.1 0 0"/>')
    robot = convert(cli, cli.write("a.urdf", urdf(link("base"), *(
        link(name, bar) + joint(f"{name}_j", "revolute", "base", name, limit(-1, 1), more)
        for name, more in [("a", ""), ("b", '<mimic joint="a_j"/>')]))))

    assert not probe(export(robot, "mjcf")[0], "run", 0.01, "show")[0].contacts


@pytest.mark.parametrize("kind, values, frame", [
    ("ball", "90,0,0", [0, 0, 0, 0, 0, sqrt(0.5), sqrt(0.5)]),
    ("planar", "10,20,180", [10, 20, 0, 0, 0, 1, 0]),
    ("floating", "10,20,30,0,0,180", [10, 20, 30, 1, 0, 0, 0])])
def test_a_joint_with_several_axes_is_one_joint(cli, kind, values, frame):
    robot = assembly(cli, BASE, BALL)
    robot("attach", "a", "--to", "base", "--joint", kind, "--name", "j")
    check_frames(robot.frames(f"j={values}"), {"a": frame})

    path, _ = export(robot, "mjcf" if kind == "ball" else "urdf")
    assert [each.get("type") for each in ElementTree.parse(path).iter("joint")
            if each.get("name") == "j"] == [kind]

    assert "one axis" in robot.refusal("joint", "j", "--effort", 5)
    robot("detach", "a")
    assert sorted(robot.frames()) == ["a", "base"]


@pytest.mark.parametrize("element, volume", [
    ('capsule radius="20" length="100"', pi * 20**2 * (100 + 4 / 3 * 20)),
    ('ellipsoid size="20 40 100"', 4 / 3 * pi * 10 * 20 * 50)], ids=["capsule", "ellipsoid"])
def test_a_round_shape_weighs_as_in_theory_and_stays_itself(cli, element, volume):
    robot = assembly(cli, BASE, f'<part name="a" density="1000"><{element}/></part>', hinge("a"))
    path, _ = export(robot, "mjcf")

    assert robot("mass", "a")["mass"] == approx(volume * 1e-6)
    assert ElementTree.parse(path).find(f".//geom[@type='{element.split()[0]}']") is not None
    check_masses(robot, export(robot, "urdf")[0], ["a"])


@pytest.mark.parametrize("name", ["robot.urdf", "robot.mjcf", "robot.glb"])
def test_a_texture_is_carried_and_drawn(cli, name):
    """The upper half of the picture is red, and so is the half of the wedge with the greater y."""
    picture, data = Image.new("RGB", (8, 8), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, 8, 4))
    picture.save(data, "png")
    cli.write("skin.png", data.getvalue())
    cli.write("a.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n")
    cli.write("a.obj", "mtllib a.mtl\nusemtl skin\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
              "v 0 0 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"
              "f 2/1 1/1 5/1\nf 3/1 2/1 5/1\nf 4/1 3/1 5/1\nf 1/1 4/1 5/1\n")
    cli.write("a.urdf", urdf(link("a", shape('<mesh filename="a.obj"/>', use="visual"))))
    cli.json("convert", "a.urdf", f"out/{name}")
    (cli.folder / "skin.png").unlink()
    if name.endswith(".glb"):
        cli.json("new", "back.xml")
        cli.json("add", "back.xml", f"out/{name}")
    else:
        cli.json("convert", f"out/{name}", "back.xml")
    cli.environment["ASAN_OPTIONS"] = "detect_leaks=0"
    cli.json("render", "back.xml", "-o", "a.png", "--size", "200,200", "--from", "0,-0.01,1")
    seen = Image.open(cli.folder / "a.png").convert("RGB")
    (red, _, little), (some, _, blue) = seen.getpixel((110, 75)), seen.getpixel((110, 125))

    assert red > little + 100 and blue > some + 100
