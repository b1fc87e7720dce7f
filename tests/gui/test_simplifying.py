"""Collision shapes, the self-collision matrix and planning groups, on the way to an export."""

import shutil
from xml.etree import ElementTree

import pytest

from support.paths import TOP


@pytest.fixture
def models(tmp_path):
    return shutil.copytree(TOP / "models", tmp_path / "models")


def count_green(picture):
    return sum(green > red + 25 and green > blue + 10 for red, green, blue in picture.getdata())


def test_shapes_are_made_shown_and_undone(start, models):
    path = models / "planar-arm" / "planar-arm.xml"
    editor = start(path)
    editor.keys("ctrl+e")
    editor.click("Collision Shapes…", "button")
    heavy, plain = editor.sees("Triangles that collide"), count_green(editor.view())

    editor.click("What Collides")
    editor.keys("Down", "Return")
    editor.click("Simplify All", "button")
    editor.sees("stands out the most")
    assert count_green(editor.view()) > plain + 2000

    editor.save()
    assert len(ElementTree.parse(path).findall("part/box[@proxy]")) >= 3
    editor.keys("ctrl+z")
    editor.sees(heavy)


def test_a_pair_is_allowed_in_the_matrix(start, models):
    path = models / "vendor-kit" / "mobile-manipulator.xml"
    editor = start(path)
    editor.keys("ctrl+e")
    editor.click("Matrix…", "button")
    editor.sees("from a sample of")
    editor.keys("Down")
    editor.sees("are joined")

    editor.keys(*["Down"] * 3)
    editor.sees("chassis and arm_forearm come near")
    editor.click("Allow", "button")
    editor.sees("may overlap")
    editor.save()
    allowed = [set(each.attrib.values()) for each in ElementTree.parse(path).iter("allow")]
    assert {"chassis", "arm_forearm"} in allowed


def test_a_group_is_renamed_and_exported_for_moveit(start, models, tmp_path):
    editor = start(models / "vendor-kit" / "mobile-manipulator.xml")
    editor.keys("ctrl+e")
    editor.click("Format", "button")
    editor.keys(*["Down"] * 3, "Return")
    editor.enter("Name of arm", "reach")
    editor.find("Name of reach")

    editor.click("Export…", "button")
    editor.choose_file("Save as a MoveIt Package", tmp_path / "kit")
    editor.sees("Exported “kit”")
    groups = ElementTree.parse(tmp_path / "kit/config/kit.srdf").iter("group")
    assert [group.get("name") for group in groups] == ["reach", "gripper"]
