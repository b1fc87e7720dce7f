"""The form for any command, and the properties that have no page of their own."""

from xml.etree import ElementTree

import pytest

from support.arms import assembly, box, link, two_links


def test_every_operation_has_a_form(start, paper, cli):
    """A lab has controls of its own."""
    commands = [command for command in cli.json("commands")["commands"]
                if command["name"] not in ("serve", "invite", "lab", "undo")]
    editor = start(paper)
    editor.find("elbow", "slider")

    for command in commands:
        editor.choose_command(command["name"])
        editor.find(command["summary"], "label")
        labels = {widget.name().lstrip("-") for widget in editor.window().walk()}
        assert {parameter["name"] for parameter in command["parameters"]} - {"SETTING"} <= labels


def test_a_command_edits_answers_or_is_refused(start, cli):
    robot = assembly(cli, two_links())
    editor = start(robot.path)
    editor.click("tip", "list item")

    editor.run_command("workspace", __cell="25")
    editor.sees("in cells of 25 mm")
    editor.run_command("place", __at="1,2")
    editor.sees("--at takes X,Y,Z")
    editor.run_command("shift", PART="elbow 'base'", __by="0,0,7")
    editor.sees("base: at 0, 0, 7 mm")

    editor.save()
    assert robot.frames()["tip"][:3] == [500, 0, 7]
    editor.keys("ctrl+z")
    editor.save()
    assert robot.frames()["tip"][:3] == [500, 0, 0]


def test_a_command_writes_the_file_that_is_chosen(start, paper, tmp_path):
    editor = start(paper)
    editor.find("elbow", "slider")
    editor.keys("ctrl+k")
    editor.type("draw")
    editor.click("render", "label")
    editor.click("-o", "button")
    editor.choose_file("Save As", tmp_path / "links.png")
    editor.click("Run", "button")

    editor.sees("1280 × 960 pixels")
    assert (tmp_path / "links.png").read_bytes().startswith(b"\x89PNG")


def test_name_use_inertia_and_a_place_in_the_parent(start, cli):
    robot = assembly(cli, link("arm", "base", "revolute", at="100 0 0", rotate="0 0 90"),
                     link("hand", "arm", "fixed", box("10 10 10"), box("5 5 5"), at="30 0 0"))
    editor = start(robot.path)
    editor.click("Part", "tab")
    editor.enter("Robot name", "Rosie")

    editor.click("hand", "list item")
    editor.expect("Position Y", 30, 1e-9)
    editor.click("In the parent's frame")
    editor.expect("Position X", 30)
    editor.enter("Position X", 40)

    number = editor.place("Shape", "spin button")
    editor.click_at(number.x + 10, number.y + number.height / 2)
    editor.keys("Up")
    editor.expect("Size X", 5)
    editor.click("Used for", "button")
    editor.keys("Down", "Return")

    editor.click("Mass", "tab")
    editor.click("Inertia Tensor")
    editor.expect("Ixx", 0.001 * 0.01 ** 2 / 6, 1e-12)
    editor.enter("Ixy", "1e-9")

    editor.click("Add a Shape", "button")
    editor.keys(*["Down"] * 5, "Return")
    editor.find("frame", "list item")
    editor.save()

    root = ElementTree.parse(robot.path).getroot()
    assert root.get("name") == "Rosie"
    assert [shape.get("for") for shape in root.iter("box")] == [None, "looks"]
    assert robot.frames()["frame"] == pytest.approx([100, 40, 0, 0, 0, 0.5 ** 0.5, 0.5 ** 0.5])
    assert robot("mass", "hand")["inertia"][0][1] == pytest.approx(-1e-9)
