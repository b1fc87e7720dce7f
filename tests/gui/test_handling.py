"""Gizmos, dragging, copying and dropping."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.pictures import furthest

GREEN = (38, 180, 105)


def saved_frames(editor, robot, *settings):
    editor.save()
    return robot.frames(*settings)


def test_a_gizmo_drag_its_undo_and_escape(start, robot):
    robot.add_cases("j3")
    editor = start(robot.path)
    editor.click("j3", "list item")
    editor.click("Part", "tab")
    editor.click("Move", "button")
    x, y = furthest(editor, GREEN, lambda place: place[0])

    editor.drag((x - 8, y), (x + 60, y + 30))
    assert editor.value("Position Y") > 10
    assert editor.value("Position X") == editor.value("Position Z") == 0

    editor.keys("ctrl+z")
    editor.expect("Position Y", 0)
    assert not editor.find("Undo", "button").has("sensitive")

    editor.drag((x - 8, y), (x - 60, y), release=False)
    assert editor.value("Position Y") < -10
    editor.keys("Escape")
    editor.release()
    editor.expect("Position Y", 0)

    editor.click("Snap to Round Steps")
    editor.drag((x - 8, y), (x + 53, y))
    assert editor.value("Position Y") in (10, 20, 30, 40)


def test_typed_amounts_apply_to_the_whole_selection(start, robot):
    robot.add_cases("cube", "cap")
    robot("place", "cap", "--at", "100,0,0")
    editor = start(robot.path)
    editor.click("cap", "list item")
    editor.click("cube", "list item", holding="ctrl")

    for keys, amount in (("gz", "1,5 cm"), ("rz", "90"), ("s", "2")):
        editor.keys(*keys)
        editor.type(amount)
        editor.keys("Return")

    half = 0.5 ** 0.5
    assert saved_frames(editor, robot) == {"cube": pytest.approx([0, 0, 15, 0, 0, half, half]),
                                           "cap": pytest.approx([0, 100, 15, 0, 0, half, half])}
    assert robot.path.read_text().count('scale="2 2 2"') == 2

    # The cube's own x is now the world's y.
    editor.click("Use the Part's Own Axes")
    editor.keys("g", "x", "7", "Return")
    assert saved_frames(editor, robot)["cube"][:3] == pytest.approx([0, 7, 15])


def test_dragging_a_link_turns_its_joint(start, paper):
    editor = start(paper)
    editor.find("elbow", "slider")
    editor.keys("1")
    view = editor.place("3D view")
    x, y = editor.middle("3D view")

    # Seen from +x, a pull to the left at the top is a positive turn; here by 45°.
    reach = view.height * 0.33
    editor.drag((x, y - reach), (x - reach, y - reach))
    editor.expect("Value of elbow", 45, tolerance=1.5)


def test_mirroring_gives_a_right_arm(start, robot):
    robot.add_cases("j3", "cube", "ramp")
    robot("rename", "cube", "left arm")
    robot("place", "left arm", "--at", "0,90,0")
    robot("place", "ramp", "--at", "0,200,30", "--rotate", "10,20,30")
    robot("attach", "left arm", "--to", "j3", "--joint", "revolute", "--name", "left shoulder",
          "--axis", "1,0,0", "--limits", "-10,80")
    robot("attach", "ramp", "--to", "left arm")
    editor = start(robot.path)
    editor.click("left arm", "list item")
    editor.keys("ctrl+m")
    editor.find("right arm", "list item")

    frames = saved_frames(editor, robot, "left shoulder=80", "right shoulder=80")
    x, y, z = frames["ramp"][:3]
    assert frames["ramp mirrored"][:3] == pytest.approx([x, -y, z])

    editor.keys("ctrl+shift+d")
    editor.find("ramp mirrored 2", "list item")
    editor.keys("Delete")
    editor.sees("Deleted 1 part")
    editor.misses("right arm 2", "list item")


def test_dragging_in_the_tree_changes_the_parent(start, robot):
    robot.add_cases("j3", "cube")
    robot("place", "cube", "--at", "200,10,0")
    before = robot.frames()
    editor = start(robot.path)

    editor.drag(editor.middle("cube", "list item"), editor.middle("j3", "list item"))
    editor.sees("Attached to “j3”")
    assert saved_frames(editor, robot) == before
    assert robot("tree")["parts"][1]["joint"]["parent"] == "j3"


def test_a_dropped_folder_is_laid_out_and_its_unit_changed(start, desktop, paper, cli, tmp_path):
    editor = start()
    editor.sees("Assemble a Robot")
    with subprocess.Popen([sys.executable, Path(__file__).with_name("drag_source.py"), tmp_path],
                          env={**desktop.environment, "GSK_RENDERER": "cairo"},
                          stdout=subprocess.PIPE) as source:
        try:
            source.stdout.readline()
            editor.drag((60, 80), (640, 620))
            editor.sees("Guessed mm")
        finally:
            source.kill()

    editor.click("File in Centimetres")
    editor.sees("800 × 1800 × 600 mm")
    editor.save_as(tmp_path / "dropped.xml")

    gap = cli.json("clearance", "dropped.xml", "j3", "j4")
    assert gap["state"] == "clear" and gap["distance"] < 800
    assert (tmp_path / "dropped.xml").read_text().count('unit="cm"') == 2


def test_a_click_on_a_bore_gives_the_axis(start, robot):
    robot.add_cases("cube", "bush")
    robot("place", "cube", "--at", "-200,0,0")
    robot("place", "bush", "--at", "5,6,7")
    editor = start(robot.path)
    editor.click("bush", "list item")
    editor.keys("f", "j")
    editor.enter("Pivot Z", 99)
    editor.click("The Part's Own X Axis")
    editor.click("Pick Axis")
    editor.click("3D view")

    for field, value in zip(("Axis X", "Axis Z", "Pivot X", "Pivot Y", "Pivot Z"), (0, 1, 5, 6, 7)):
        editor.expect(field, value)


def test_shapes_poses_and_joint_changes(start, paper, cli):
    editor = start(paper)
    editor.enter("Value of elbow", 30)
    editor.click("Poses", "button")
    editor.type("bent")
    editor.keys("Return", "Escape")

    editor.click("Part", "tab")
    editor.click("Flip", "button")
    editor.expect("Value of elbow", -30)
    editor.click("Zero Here", "button")
    editor.expect("Value of elbow", 0)

    editor.click("Add a Shape", "button")
    editor.keys("Down", "Return")
    editor.find("cylinder", "list item")
    editor.enter("Size Y", 12)
    editor.expect("Size X", 12)
    editor.save()

    assert cli.json("pose", paper, "--from", "bent")["joints"] == {"elbow": 0}
    assert '<cylinder radius="6"' in paper.read_text()


def test_the_tree_names_a_target_and_two_selected_parts_meet(start, robot):
    robot.add_cases("j3", "cube", "cap")
    robot("place", "cap", "--at", "300,0,0")
    editor = start(robot.path)
    editor.click("cube", "list item")
    editor.keys("c")
    editor.sees("(110 + -50) / 2 = 30 mm")
    editor.click("cap", "list item")
    editor.sees("(330 + 270) / 2 = 300 mm")
    editor.sees("Centre “cube”")

    editor.keys("Escape")
    editor.click("j3", "list item", holding="ctrl")
    editor.sees("cube to j3: colliding")


def test_the_wheel_moves_no_joint_and_a_letter_leaves_a_number(start, paper):
    editor = start(paper)
    editor.enter("Value of elbow", 5)
    editor.click("elbow", "slider", button=5)
    editor.keys("g")
    editor.sees("Drag a handle")
    editor.expect("Value of elbow", 5)
