"""What a robot came with, and what was made for it, stays with it."""

import re
from xml.etree import ElementTree

from pytest import approx


def test_the_timeline_is_work_that_is_asked_about_and_saved(start, faults):
    path = faults.folder / "hand-written.xml"
    editor = start(path)
    editor.keys("alt+5")
    editor.click("Add Pose", "button")
    editor.sees("Pose 1 of 1")

    editor.keys("ctrl+q")
    editor.click("Save", "button")
    assert editor.process.wait(40) == 0
    assert faults.json("timeline", path)["poses"] == 1
    assert "<!-- measured by hand; do not change -->" in path.read_text()

    editor = start(path)
    editor.keys("alt+5")
    editor.sees("Pose 1 of 1")


def test_a_joints_motor_and_friction(start, faults):
    path = faults.folder / "hand-written.xml"
    editor = start(path)
    editor.click("arm", "list item")
    editor.keys("alt+1")
    editor.click("Motor and Friction")
    editor.expect("Effort", 0.1)
    editor.expect("Speed", 10)

    editor.enter("Friction", "2,5")
    editor.save()
    assert ElementTree.parse(path).find("joint[@name='shoulder']").get("friction") == "2.5"

    editor.click("Undo", "button")
    editor.expect("Friction", 0)


def test_a_robot_made_for_display_collides_by_its_looks(start, faults):
    editor = start(faults.folder / "visual-only.urdf")
    editor.click("Joints", "tab")
    editor.sees("a and c")
    editor.sees("its visual ones are tested")


def test_a_urdf_leaves_the_editor_as_it_came(start, faults, tmp_path):
    editor = start(faults.folder / "round-trip.urdf")
    editor.keys("ctrl+e")
    editor.find(re.compile("“cam” has no mass, and stays so"), "button")
    editor.keys("alt+e")
    editor.choose_file("Save as URDF", tmp_path / "out")
    editor.sees("Exported “out.urdf”")

    robot = ElementTree.parse(tmp_path / "out.urdf")
    assert faults.json("mass", "out.urdf")["mass"] == approx(3)
    assert robot.find("joint[@name='j']/limit").get("effort") == "0"
    assert robot.find("joint[@name='w']/limit") is None


def test_mjcf_is_written_under_the_name_that_was_typed(start, faults, tmp_path):
    (tmp_path / "out").mkdir()
    editor = start(faults.folder / "hand-written.xml")
    editor.keys("ctrl+e")
    editor.click("Format", "button")
    editor.keys("Down", "Down", "Return")

    for typed, written in [("a.mjcf.xml", "a.mjcf.xml"), ("b", "b.mjcf.xml")]:
        editor.keys("ctrl+e", "alt+e")
        editor.choose_file("Save as MJCF", tmp_path / "out" / typed)
        editor.sees(f"Exported “{written}”")
