"""Exports move in Gazebo itself. build-aux/try-consumers gives these tests that."""

import contextlib
import json
import os
import signal
import subprocess
import time
import uuid
from math import radians

import pytest
from pytest import approx

from support.exports import peer
from support.listings import open_robot


class Gazebo:
    """A server of the test's own, which talks only to this machine."""

    def __init__(self, folder):
        self.environment = {**os.environ, "GZ_IP": "127.0.0.1", "GZ_PARTITION": str(uuid.uuid4()),
                            "HOME": str(folder)}
        self.process = None

    def start(self, world):
        self.process = subprocess.Popen(
            [peer("gazebo"), "gz", "sim", "-s", "-r", "--headless-rendering", world],
            env=self.environment, stdout=subprocess.DEVNULL, start_new_session=True)

    def stop(self):
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def run(self, *words):
        return subprocess.check_output([peer("gazebo"), "gz", *words], env=self.environment,
                                       encoding="utf-8", timeout=100)

    def hear(self, topic):
        text = self.run("topic", "-e", "-n", "1", "--json-output", "-t", topic)
        return json.loads(text.splitlines()[0])

    def tell(self, topic, kind, text):
        """A message is lost if the listener has not been discovered by then."""
        for _ in range(3):
            self.run("topic", "-t", topic, "-m", f"gz.msgs.{kind}", "-p", text)

    def wait(self, model, seconds):
        """The model's state, and its joints' values, once it has run so much longer."""
        def now():
            state = self.hear(f"/world/default/model/{model}/joint_state")
            return state, int(state["header"]["stamp"].get("sec", 0))

        state, start = now()
        while now()[1] <= start + seconds:
            time.sleep(0.2)
        state, _ = now()
        return state, {joint["name"]: joint.get("axis1", {}).get("position", 0)
                       for joint in state["joint"]}


@pytest.fixture
def gazebo(tmp_path):
    server = Gazebo(tmp_path)
    yield server
    server.stop()


def test_a_mobile_manipulator_drives_holds_its_arm_grips_and_sees(cli, gazebo):
    robot = open_robot(cli, "vendor-kit/mobile-manipulator.xml")
    robot("convert", "a.sdf")
    gazebo.start(cli.folder / "a.world.sdf")
    gazebo.wait("mobile_manipulator", 0)
    gazebo.tell("/model/mobile_manipulator/cmd_vel", "Twist", "linear: {x: 0.3}")
    gazebo.tell("/model/mobile_manipulator/joint/grip/0/cmd_pos", "Double", "data: 0.02")
    state, values = gazebo.wait("mobile_manipulator", 2)

    assert state["pose"]["position"]["x"] == approx(0.11 * values["front_left_axle"], rel=0.1)
    assert state["pose"]["position"]["x"] > 0.4
    assert values["arm_elbow"] == approx(radians(robot("pose")["joints"]["arm_elbow"]), abs=0.01)
    assert [values["grip"], abs(values["grip_follower"])] == approx([0.02, 0.02], abs=0.002)


@pytest.mark.parametrize("name, model, joint", [
    ("service-robot/service-robot.xml", "a", "elbow"), ("planar-arm/planar-arm.xml", "a", "elbow"),
    ("so101", "so101_new_calib", "elbow_flex"), ("panda", "panda", "panda_joint2"),
])
def test_a_joint_follows_and_the_others_hold(cli, gazebo, name, model, joint):
    robot = open_robot(cli, name)
    robot("convert", "a.sdf")
    gazebo.start(cli.folder / "a.world.sdf")
    _, before = gazebo.wait(model, 1)
    gazebo.tell(f"/model/{model}/joint/{joint}/0/cmd_pos", "Double", f"data: {before[joint] + 0.2}")
    _, after = gazebo.wait(model, 1)
    driven = [name for name in before if name in robot("pose")["joints"] and "caster" not in name]

    assert before[joint] == approx(radians(robot("pose")["joints"][joint]), abs=0.01)
    assert {name: after[name] for name in driven} == approx(
        {name: before[name] + 0.2 * (name == joint) for name in driven}, abs=0.01)


def test_a_packages_robot_spawns_in_its_world_with_the_topics_that_are_bridged(cli, gazebo):
    robot = open_robot(cli, "vendor-kit/mobile-manipulator.xml")
    copy = cli.folder / "robot.xml"
    robot("convert", copy)
    for kind in "depth", "imu", "force":
        cli.json("sensor", copy, "arm_hand", "--type", kind, "--name", kind)
    cli.json("convert", copy, "kit", "--to", "ros2")

    gazebo.environment["GZ_SIM_RESOURCE_PATH"] = str(cli.folder)
    gazebo.start(cli.folder / "kit" / "worlds" / "kit.sdf")
    gazebo.hear("/clock")
    gazebo.run("service", "-s", "/world/default/create", "--reqtype", "gz.msgs.EntityFactory",
               "--reptype", "gz.msgs.Boolean", "--timeout", "60000",
               "--req", f'sdf_filename: "{cli.folder}/kit/urdf/kit.urdf"')
    bridges = (cli.folder / "kit" / "config" / "bridge.yaml").read_text()
    topics = [line.split("'")[1] for line in bridges.splitlines() if "'" in line]
    frames = {topic: [item["value"][0] for item in gazebo.hear(topic)["header"]["data"]
                      if item["key"] == "frame_id"] for topic in topics if topic != "/clock"}

    assert len(frames) == 7
    assert frames == {topic: [topic.split("/")[1] + "_sensor"] for topic in frames}
