"""Solid moves, their paths, the simulation, and a 6-DOF device."""

import csv
from contextlib import closing
from xml.etree import ElementTree

from pytest import approx

from support.arms import assembly, box, link, obstacle, part
from support.desktop import wait_for
from support.pictures import exactly, find_pixels, furthest
from support.spacenavd import MockDaemon

GREEN = (38, 180, 105)
PUSH = (224, 27, 36)


def take_green_arrow(editor, name):
    """Seen from +x, y runs to the right."""
    editor.click(name, "list item")
    editor.keys("g")
    x, y = furthest(editor, GREEN, lambda place: place[0])
    return x - 8, y


def test_a_solid_part_stops_and_its_path_is_recorded(start, cli):
    robot = assembly(cli, part("block", box("40 40 40")), obstacle("wall", "300 0.1 300", "0 90 0"),
                     obstacle("post", "9 9 9", "0 -300 0"))
    editor = start(robot.path)
    editor.click("block", "list item")
    editor.keys("1", "alt+5")
    editor.click("Assembly", "tab")
    editor.click("Record Out", "button")
    x, y = take_green_arrow(editor, "block")

    editor.drag((x, y), (x + 220, y), release=False)
    editor.sees("69.95 mm")
    assert find_pixels(editor.view(), exactly(*PUSH))

    editor.release()
    editor.click("Finish", "button")
    editor.sees("Step 1 of 1: block")
    editor.save()
    assert robot.frames()["block"][:3] == approx([0, 0, 0], abs=1e-5)

    step, = robot("path")["steps"]
    assert (step["recorded"], step["start"][1]) == (True, approx(69.95, abs=0.01))

    together = editor.view()
    editor.click("Take Apart", "button")
    editor.expect("Time in seconds", 0)
    assert editor.view() != together
    editor.click("block", "list item")
    editor.click("Forget Its Path", "button")
    editor.save()
    assert not robot("path")["steps"][0]["recorded"]


def test_a_solid_joint_stops_at_contact(start, cli):
    robot = assembly(cli, link("cart", "base", "prismatic", box("40 40 40"), limits="0 900"),
                     obstacle("lid", "300 300 0.1", "0 0 200"))
    editor = start(robot.path)
    editor.click("Solid Parts", "button")
    editor.click("Joints", "tab")
    editor.enter("Value of cart", 800)
    editor.expect("Value of cart", 179.95, 0.02)

    # A link that is recorded on its joint's way goes back along that joint.
    editor.keys("alt+5")
    editor.click("Assembly", "tab")
    editor.click("Record Out", "button")
    editor.click("Joints", "tab")
    editor.enter("Value of cart", 50)
    editor.click("Motion", "tab")
    editor.click("Finish", "button")
    editor.save()
    assert robot("path")["steps"][0]["start"][2] == approx(50, abs=0.001)
    assert robot.frames()["cart"][2] == approx(179.95, abs=0.02)
    assert robot.frames("cart=0")["cart"][2] == 0


def test_a_simulation_changes_nothing_until_it_is_kept(start, cli):
    robot = assembly(cli, part("block", box("40 40 40"), at="0 0 300"),
                     link("arm", "base", "revolute", box("90 9 9", "45 0 0"), at="0 200 50"),
                     attributes='floor="0"')
    editor = start(robot.path)
    editor.click("Motion", "tab")
    editor.click("Physics", "tab")
    editor.click("Step", "button")
    editor.sees("0.01 s")
    editor.click("Reset", "button")
    editor.sees("0.00 s")

    editor.enter("Value of arm", 40)
    wait_for(lambda: float(editor.sees("Time: ").split()[1]) > 1.5, "time to pass")
    editor.click("Pause", "button")
    assert not editor.find("Undo", "button").has("sensitive")

    fallen = editor.view()
    editor.click("Assembly", "tab")
    assert editor.view() != fallen
    editor.click("Physics", "tab")
    assert editor.view() == fallen

    editor.click("Save as CSV…", "button")
    editor.choose_file("Save a Table", cli.folder / "run.csv")
    wait_for((cli.folder / "run.csv").exists, "the table")
    with open(cli.folder / "run.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert float(rows[20]["block z"]) == approx(300 - 9810 * 0.2 ** 2 / 2, abs=2.5)

    editor.click("Keep Result", "button")
    editor.save()
    assert robot.frames()["block"][2] == approx(20, abs=0.5)
    assert robot("pose")["joints"]["arm"] == approx(40, abs=0.5)


def test_a_device_and_the_mouse_each_move_a_part(start, cli, tmp_path):
    robot = assembly(cli, part("left", box("40 40 40"), at="0 -150 0"),
                     part("right", box("40 40 40"), at="0 50 0"),
                     obstacle("lid", "300 600 1", "0 0 60"))
    socket = tmp_path / "device"
    editor = start(robot.path, environment={"SPNAV_SOCKET": str(socket)})
    editor.click("left", "list item")
    editor.keys("1", "d")

    with closing(MockDaemon(socket)) as device:
        device.click(0)
        editor.sees("holds “left”")
        x, y = take_green_arrow(editor, "right")
        editor.drag((x, y), (x + 30, y), release=False)
        halfway = editor.value("Position Y")

        device.hold((0, 350, 0))
        wait_for(lambda: find_pixels(editor.view(), exactly(*PUSH)), "it to press on the lid")
        editor.desktop.xdotool("mousemove", round(x + 60), round(y))
        wait_for(lambda: editor.value("Position Y") > halfway + 10, "the drag to go on")

    editor.release()
    editor.save()
    frames = robot.frames()
    assert frames["left"][:3] == approx([0, -150, 39.5], abs=0.01)
    assert frames["right"][1] > halfway + 10 > 70

    with closing(MockDaemon(socket)) as device:
        view, before = editor.place("3D view"), editor.view()
        device.hold(turn=(0, 350, 0))
        for _ in range(3):
            wait_for(lambda: editor.screen(view) != before, "the camera to turn on")
            before = editor.screen(view)

        device.let_go()
        wait_for(editor.is_idle, "the camera to come to rest")

    editor.save()
    assert robot.frames() == frames


def test_a_recorded_way_outlasts_the_other_hand_and_a_redo(start, cli, tmp_path):
    robot = assembly(cli, part("held", box("40 40 40"), at="0 -250 0"),
                     part("block", box("40 40 40")), obstacle("post", "9 9 9", "0 300 0"))
    socket = tmp_path / "device"
    editor = start(robot.path, environment={"SPNAV_SOCKET": str(socket)})
    editor.click("held", "list item")
    editor.keys("1", "alt+5")
    editor.click("Assembly", "tab")

    with closing(MockDaemon(socket)) as device:
        device.click(0)
        editor.sees("holds “held”")
        editor.click("block", "list item")
        editor.click("Record Out", "button")
        x, y = take_green_arrow(editor, "block")
        editor.drag((x, y), (x + 120, y), release=False)
        view, before = editor.place("3D view"), editor.view()
        device.hold((0, 35, 0))
        wait_for(lambda: editor.screen(view) != before, "the other part to move")
        device.let_go()

    editor.desktop.xdotool("mousemove", round(x + 60), round(y))
    editor.release()
    editor.keys("ctrl+z", "ctrl+shift+z")
    editor.click("Finish", "button")
    editor.save()

    far, near = (float(step.get("at").split()[1])
                 for step in ElementTree.parse(robot.path).iter("step"))
    assert far == approx(2 * near, rel=0.05)
