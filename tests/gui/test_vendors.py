"""A robot from vendors' files: the form of arguments, one robot on another, and sensors."""

import shutil
from xml.etree import ElementTree

import pytest

from support.paths import TOP
from support.robots import link, shape, urdf


@pytest.fixture
def kit(tmp_path):
    return shutil.copytree(TOP / "models" / "vendor-kit", tmp_path / "kit")


def add(editor, path, on):
    editor.click(on, "list item")
    editor.click("Add Part", "button")
    editor.choose_file("Add Parts", path)


def add_sensor(editor, on, place_in_menu):
    editor.click(on, "list item")
    if not editor.look_for("Add Sensor"):
        editor.click("Sensors")
    editor.click("Add Sensor")
    editor.keys(*["Down"] * place_in_menu, "Return")


def test_a_base_an_arm_a_gripper_and_sensors_become_one_robot(start, kit):
    editor = start(kit / "base.urdf.xacro")
    add(editor, kit / "arm.urdf.xacro", on="deck")
    editor.enter("size", "long")
    editor.sees("“arm” is fixed to “deck”.")
    add(editor, kit / "gripper.mjcf", on="tool")
    editor.sees("“gripper” is fixed to “tool”.")
    add_sensor(editor, "palm", 0)
    editor.find("What the camera sees")
    add_sensor(editor, "chassis", 2)
    editor.sees("The robot blocks")
    editor.save_as(kit / "mine.xml")
    saved = ElementTree.parse(kit / "mine.xml")

    assert saved.find("joint[@name='elbow']").get("at") == "0 0 420"
    assert [each.get("type") for each in saved.iter("sensor")] == ["lidar", "camera"]
    assert len(saved.findall("joint")) == len(saved.findall("part")) - 1


def test_a_missing_package_is_asked_for(start, tmp_path, tmp_path_factory):
    package = tmp_path_factory.mktemp("far") / "a" / "b" / "c" / "d" / "wheels"
    package.mkdir(parents=True)
    (package / "m.xacro").write_text(urdf(link("wheel", shape('<sphere radius="0.1"/>'))))
    (tmp_path / "a.xacro").write_text(urdf('<xacro:include filename="$(find wheels)/m.xacro"/>',
                                           attributes=' xmlns:xacro="urn:xacro"'))
    editor = start(tmp_path / "a.xacro")
    editor.sees("Package “wheels”")
    editor.click("Locate…", "button")
    editor.choose_file("Choose the Package's Folder", package)
    editor.click("Open", "button")
    editor.find("wheel", "list item")
