"""What an export leaves on the disk."""

import ast
import subprocess
from xml.etree import ElementTree

import pytest

from support.cli import Robot
from support.exports import BASE, assembly, both_formats, brick, hinge, probe
from support.meshes import binary_stl


@pytest.fixture
def arm(cli):
    cli.write("meshes/a.stl", binary_stl(brick(10, 20, 30)))
    return assembly(cli, BASE, '<part name="a"><mesh file="meshes/a.stl" unit="mm"/></part>',
                    hinge("a"))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@both_formats
def test_a_failure_leaves_nothing(cli, arm, kind):
    """The meshes are written before the main file, whose name is too long."""
    before = contents(cli.folder)

    arm.refusal("convert", f"new/folder/{'x' * 300}.{kind}")
    assert contents(cli.folder) == before


def test_sources_are_spared_and_copies_reused(cli, arm):
    before = contents(cli.folder)
    arm("convert", "arm.urdf")
    once = contents(cli.folder)
    arm("convert", "arm.urdf")

    assert "Choose another name" in arm.refusal("convert", "meshes/a.stl", "--to", "urdf")
    assert before.items() < once.items()
    assert contents(cli.folder) == once


def test_nothing_to_export(robot):
    assert "nothing to export" in robot.refusal("convert", "a.urdf")
    assert "--to" in robot.refusal("convert", "a.txt")


def test_ros_package(cli, arm):
    folder = cli.folder / "moved"
    assert arm("convert", "My Arm", "--to", "ros2")["file"] == "My Arm/urdf/my_arm.urdf"
    path = (cli.folder / "My Arm").rename(folder) / "urdf" / "my_arm.urdf"

    subprocess.run(["check_urdf", path], check=True, capture_output=True)
    ast.parse((folder / "launch" / "display.launch.py").read_text())
    assert ElementTree.parse(folder / "package.xml").findtext("name") == "my_arm"
    assert "project(my_arm " in (folder / "CMakeLists.txt").read_text()
    assert "Fixed Frame: 'base'" in (folder / "rviz" / "display.rviz").read_text()
    assert '"package://my_arm/meshes/a.stl"' in path.read_text()
    assert probe(path, "show")[0].vertices["a"]
    assert not any(part["missing"] for part in Robot(cli, path)("tree")["parts"])


def test_an_edited_manifest_stays(cli, arm):
    manifest = cli.write("arm/package.xml", "mine")
    arm("convert", "arm", "--to", "ros2")

    assert manifest.read_text() == "mine"
