"""SDF, as libsdformat reads it."""

import os
import re
import subprocess
from xml.etree import ElementTree

from pytest import approx

from support.exports import BASE, assembly, findings, gazebo, hinge, peer
from support.listings import check_listing, each_robot, open_robot, read_listing

CUBE = '<box size="10 10 10"/>'


def list_model(path):
    result = subprocess.run([peer("sdformat"), path, "list"], capture_output=True, check=False,
                            encoding="utf-8", env={**os.environ, "HOME": path.parent})

    assert result.returncode == 0, result.stderr
    return read_listing(result.stdout)


@each_robot
def test_frames_axes_limits_and_masses(cli, name):
    robot = open_robot(cli, name)
    answer = robot("convert", "out/robot.sdf")
    shifted = [re.search(": (.*).$", item["text"])[1].split(", ") for item in answer["findings"]
               if "written closed" in item["text"]]
    listing = list_model(cli.folder / "out" / "robot.sdf")

    assert answer["read_back"]["position"] < 1e-3 and answer["read_back"]["mass"] < 1e-6
    assert len(listing.loops) == robot.path.read_text().count("<loop")
    check_listing(robot, listing,
                  {name.removesuffix("_joint") for names in shifted for name in names})


def test_friction_sensors_and_the_world(cli):
    robot = assembly(
        cli, f'<part name="base" role="fixed" friction="0.3">{CUBE}</part>',
        '<part name="wall" role="environment" at="500 0 0"><box size="10 200 300"/></part>',
        attributes='floor="-40"')
    robot("sensor", "base", "--type", "lidar", "--name", "eye", "--width", 90)
    answer = robot("convert", "out/a.sdf")
    model = gazebo(cli.folder / "out" / "a.sdf")
    world = ElementTree.parse(cli.folder / "out" / "a.world.sdf").find("world")

    assert findings(answer) == []
    assert float(model.findtext("link/collision/surface/friction/ode/mu")) == approx(0.3)
    assert model.findtext("link/sensor/lidar/scan/horizontal/samples") == "90"
    assert [link.get("name") for link in world.findall("model")[-1].iter("link")] == [
        link.get("name") for link in ElementTree.parse(cli.folder / "out" / "a.sdf").iter("link")]
    assert world.findtext("model/link[@name='floor']/pose") == "0 0 -0.04 0 0 0"
    assert world.findtext("model/link[@name='wall']/pose") == "0.5 0 0 0 0 0"
    assert world.findtext("model/link[@name='wall']/collision/geometry/box/size") == "0.01 0.2 0.3"
    assert world.find("plugin[@name='gz::sim::systems::Sensors']") is not None


def test_names_that_gazebo_keeps_for_itself(cli):
    names = ["world", "a::b", "__model__", "c", "c_joint", "world_to_base", "&lt;é&amp;"]
    robot = assembly(cli, BASE, *(f'<part name="{name}">{CUBE}</part>'
                                  + hinge(name, f'at="{50 * i} 0 0"')
                                  for i, name in enumerate(names)))

    assert robot("convert", "a.sdf")["read_back"]["position"] < 1e-6
    assert len(list_model(cli.folder / "a.sdf").links) == 1 + len(names)


def test_a_coupling_comes_back(cli):
    robot = assembly(cli, BASE, *(f'<part name="{name}">{CUBE}</part>' for name in "ab"),
                     hinge("a"), hinge("b", 'at="50 0 0"', kind="prismatic"),
                     '<coupling joint="b" offset="3"><leader joint="a" ratio="-0.5"/></coupling>')
    robot("convert", "a.sdf")

    assert cli.json("pose", "a.sdf", "a_joint=40")["frames"]["b"][:3] == approx([50, 0, -17])
