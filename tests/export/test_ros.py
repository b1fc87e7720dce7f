"""A package that moves: every name in its files is one of its URDF's."""

import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from pytest import approx

from support.cli import Robot
from support.exports import BASE, assembly, findings, hinge
from support.launching import find_node, launch
from support.listings import REAL, each_robot, open_robot
from support.paths import CORPUS
from support.robots import check_frames

CUBE = '<box size="10 10 10"/>'


def settings(share, name):
    return yaml.safe_load((share / "config" / name).read_text(encoding="utf-8"))


def described(nodes):
    return ElementTree.fromstring(
        find_node(nodes, "robot_state_publisher")["parameters"][0]["robot_description"])


def by_name(element, tag):
    return {child.get("name"): child for child in element.findall(tag)}


def check_controllers(share, urdf):
    """Returns the joints of each. Every command interface must be claimed just once."""
    config = settings(share, "ros2_controllers.yaml")
    joints, system = by_name(urdf, "joint"), by_name(urdf, "ros2_control/joint")
    controllers, claimed = {}, []

    for name, body in config.items():
        own = body["ros__parameters"]
        controllers[name] = [*own.get("joints", []), *[own.get("joint")] * ("joint" in own),
                             *own.get("left_wheel_names", []), *own.get("right_wheel_names", [])]
        kind = own.get("interface_name", "velocity" if "wheel_radius" in own else "position")
        claimed += [(joint, kind) for joint in controllers[name]]
        assert own.get("base_frame_id", urdf.find("link").get("name")) in by_name(urdf, "link")
        assert name == "controller_manager" or "type" in config[
            "controller_manager"]["ros__parameters"][name]

    assert all(joints[name].get("type") != "fixed" for name in system)
    assert sorted(claimed) == sorted((name, command.get("name")) for name, joint in system.items()
                                     for command in joint.findall("command_interface"))
    assert all(joints[name].find("mimic") is None for name, _ in claimed)
    return controllers


def walk(urdf, chain):
    above = {joint.find("child").get("link"): joint for joint in urdf.findall("joint")}
    link = chain.get("tip_link")

    while link != chain.get("base_link"):
        yield above[link].get("name")
        link = above[link].find("parent").get("link")


def check_moveit(share, urdf, controllers):
    node = find_node(launch(share, "demo.launch.py"), "move_group")
    shared, execution = node["parameters"][:2]
    srdf = ElementTree.fromstring(shared["robot_description_semantic"].encode())
    links, joints = by_name(urdf, "link"), by_name(urdf, "joint")
    groups = {name: [*by_name(group, "joint"), *(joint for chain in group.findall("chain")
                                                 for joint in walk(urdf, chain))]
              for name, group in by_name(srdf, "group").items()}
    manager = execution.get("moveit_simple_controller_manager", {"controller_names": []})

    assert srdf.get("name") == urdf.get("name")
    assert all(joint in joints for group in groups.values() for joint in group)
    assert set(by_name(srdf, "passive_joint")) <= set(joints)
    assert set(shared["robot_description_kinematics"]) <= set(groups)
    for element in srdf.iter():
        for key, value in element.items():
            assert "link" not in key or value in links
            assert "group" not in key or value in groups

    for state in srdf.findall("group_state"):
        assert set(by_name(state, "joint")) <= set(groups[state.get("group")])
    for name, limits in shared["robot_description_planning"]["joint_limits"].items():
        assert name in joints and isinstance(limits["max_acceleration"], float)
    for name in manager["controller_names"]:
        assert manager[name]["joints"] == controllers[name]
    return groups


def check_package(share):
    mock, gazebo = launch(share, "control.launch.py"), launch(share, "gazebo.launch.py")
    urdf = described(mock)
    controllers = check_controllers(share, urdf)
    has_joints = urdf.find("ros2_control") is not None

    assert ElementTree.tostring(described(launch(share, "display.launch.py")).find("link")) == (
        ElementTree.tostring(urdf.find("link")))
    assert (share / "worlds" / find_node(gazebo, "gz_sim.launch.py")["gz_args"].split()[1]).exists()
    for nodes, plugin in (mock, "mock_components/GenericSystem"), (
            gazebo, "gz_ros2_control/GazeboSimSystem"):
        assert [each.text for each in described(nodes).findall("ros2_control/hardware/plugin")] == [
            plugin] * has_joints
        for word in (word for node in nodes for word in node.get("arguments", [])):
            assert isinstance(word, str)
            assert not word.startswith(str(share)) or Path(word).exists()

    if has_joints:
        assert set(controllers) - set(find_node(mock, "spawner")["arguments"]) == {
            "controller_manager"}
    for frame in settings(share, "gazebo.yaml")["sensor_frames"]:
        assert frame["--frame-id"] in by_name(urdf, "link")
    return check_moveit(share, urdf, controllers)


@each_robot
def test_every_name_resolves(cli, name):
    open_robot(cli, name)("convert", "my_robot", "--to", "moveit")
    groups = check_package(cli.folder / "my_robot")

    assert len(groups) >= 2 or name not in REAL


@pytest.mark.parametrize("words, path", [(["a.sdf"], "a.sdf"),
                                         (["a", "--to", "ros2"], "a/urdf/a.urdf")])
def test_an_export_that_is_opened_again_has_its_frames_and_no_second_servos(cli, words, path):
    open_robot(cli, "vendor-kit/mobile-manipulator.xml")("convert", *words)
    cli.json("convert", path, "again", "--to", "ros2")
    share = cli.folder / "again"
    urdf = described(launch(share, "gazebo.launch.py"))
    frames = {each["--child-frame-id"] for each in settings(share, "gazebo.yaml")["sensor_frames"]}

    assert {each.text for each in urdf.iter("gz_frame_id")} == frames and len(frames) == 2
    assert {each.get("name").split("::")[-1] for each in urdf.findall("gazebo/plugin")} <= {
        "GazeboSimROS2ControlPlugin", "JointStatePublisher"}


def test_a_start_that_collides_is_told_for_moveit(cli):
    robot = assembly(cli, BASE, *(f'<part name="{name}">{CUBE}</part>' + hinge(name)
                                  for name in "ab"))

    def is_told():
        return "cannot plan" in str(robot("readiness", "--to", "moveit"))

    assert is_told()
    robot("allow", "a", "b")
    assert not is_told()


def test_a_vendors_own_systems_stay_in_the_urdf_and_are_not_started(cli):
    source = CORPUS / "robots/robotiq_description/urdf/robotiq_2f_85_gripper.urdf.xacro"
    if not source.exists():
        pytest.skip("there is no corpus")
    cli.json("convert", source, "hand", "--to", "moveit", "--arg", "use_fake_hardware=false")

    assert "robotiq_driver" in (cli.folder / "hand" / "urdf" / "hand.urdf").read_text()
    assert list(check_package(cli.folder / "hand")) == ["gripper"]


def test_a_users_words_stay_text(cli):
    names = ["it's", "a: [b", "${x}", "$(find y)", "null", "@CELL@"]
    robot = assembly(cli, BASE, *(f'<part name="{name} part">{CUBE}</part><joint name="{name}" '
                                  f'type="revolute" parent="base" child="{name} part" '
                                  f'at="{50 * i} 0 0"/>'
                                  for i, name in enumerate(names)))
    robot("convert", "odd", "--to", "moveit")
    cli.write("user.xacro", USER.format(package="odd"))

    assert sorted(sum(check_package(cli.folder / "odd").values(), [])) == sorted(names)
    assert set(cli.json("pose", "user.xacro")["joints"]) == {
        side + name for side in ("a_", "b_") for name in names}


USER = """<robot name="both" xmlns:xacro="http://www.ros.org/wiki/xacro"><link name="table"/>
<xacro:include filename="$(find {package})/xacro/{package}.xacro"/>
<xacro:{package} prefix="a_" parent="table"><origin/></xacro:{package}>
<xacro:{package} prefix="b_" parent="table"><origin xyz="0 2 0"/></xacro:{package}></robot>"""


def test_the_macro_can_be_called_twice(cli):
    robot = open_robot(cli, "vendor-kit/mobile-manipulator.xml")
    robot("convert", "kit", "--to", "ros2")
    both = Robot(cli, cli.write("user.xacro", USER.format(package="kit")))
    both("convert", "both.urdf")
    frames = Robot(cli, "kit/urdf/kit.urdf").frames("arm_elbow=20", "grip=9")

    subprocess.run(["check_urdf", cli.folder / "both.urdf"], check=True, capture_output=True)
    check_frames(both.frames("b_arm_elbow=20", "b_grip=9"),
                 {f"b_{name}": [x, y + 2000, *rest] for name, (x, y, *rest) in frames.items()})
    assert len(both("sensors")["sensors"]) == 4


def cart(cli, left="0 1 0", right="0 1 0", turn=0):
    return assembly(
        cli, f'<part name="base" rotate="0 0 {turn}"><box size="300 200 40" at="0 0 10"/></part>',
        *(f'<part name="{name}"><cylinder radius="45" length="20" at="0 {side * 10} 0" '
          'rotate="90 0 0"/></part>'
          + hinge(name, f'at="0 {side * 120} 0" axis="{axis}"', kind="continuous")
          for name, side, axis in [("one", -1, right), ("two", 1, left)]))


@pytest.mark.parametrize("left, right, turn", [(1, 1, 0), (1, -1, 0), (-1, -1, 130)])
def test_the_drive_is_measured(cli, left, right, turn):
    cart(cli, f"0 {left} 0", f"0 {right} 0", turn)("convert", "cart", "--to", "ros2")

    assert settings(cli.folder / "cart", "ros2_controllers.yaml")["diff_drive_controller"][
        "ros__parameters"] == {
            "left_wheel_names": ["two_joint"], "right_wheel_names": ["one_joint"],
            "wheel_separation": approx(0.26), "wheel_radius": approx(0.045),
            "left_wheel_radius_multiplier": left, "right_wheel_radius_multiplier": right,
            "odom_frame_id": "odom", "base_frame_id": "base"}


def test_each_control_has_its_controller(cli):
    robot = assembly(cli, BASE, *(f'<part name="{name}">{CUBE}</part>'
                                  + hinge(name, f'at="50 0 0" control="{name}"', parent)
                                  for parent, name in zip(["base", *KINDS], KINDS)))
    answer = robot("convert", "arm", "--to", "moveit")
    check_package(cli.folder / "arm")

    assert list(settings(cli.folder / "arm", "ros2_controllers.yaml"))[1:] == [
        "arm_controller", "arm_velocity_controller", "arm_effort_controller"]
    assert findings(answer) == [("left-out", None)]


KINDS = ["position", "velocity", "effort", "none"]


def test_the_package_builds_with_ament(cli):
    if not shutil.which("cmake") or not Path("/usr/share/ament_cmake").exists():
        pytest.skip("there is no ament")
    open_robot(cli, "vendor-kit/mobile-manipulator.xml")("convert", "kit", "--to", "moveit")
    for words in (["-S", "kit", "-B", "build", "-DPython3_EXECUTABLE=/usr/bin/python3"],
                  ["--install", "build", "--prefix", "installed"]):
        subprocess.run(["cmake", *words], cwd=cli.folder, check=True)

    assert (cli.folder / "installed/share/ament_index/resource_index/packages/kit").exists()
    assert list(check_package(cli.folder / "installed/share/kit")) == ["arm", "gripper"]
