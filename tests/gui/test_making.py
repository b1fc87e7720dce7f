"""Parts that are made of features."""

import os
import shutil
from math import pi
from pathlib import Path

import pytest

from support.cli import Robot
from support.desktop import wait_for
from support.paths import TOP
from support.pictures import find_pixels
from support.robots import saved

PLATE = '<part name="plate" colour="#ff0000"><box size="100 80 10"/>{}</part>'


def is_red(r, g, b):
    return r > 2.5 * max(g, b)


def spot(editor, looks):
    """The middle of what has that colour."""
    view = editor.place("3D view")
    x, y = (sum(values) / len(values) for values in zip(*find_pixels(editor.view(), looks)))
    return view.x + x, view.y + y


def open_plate(start, robot, features="", **options):
    robot.path.write_text(f'<assembly version="1">{PLATE.format(features)}</assembly>')
    editor = start(robot.path, **options)
    editor.click("plate", "list item")
    editor.keys("e")
    return editor


def add_feature(editor):
    """The first of the menu."""
    editor.click("Add Feature", "button")
    editor.keys("Return")


def kinds(robot):
    return [shape.tag for shape in saved(robot).find("part")]


def test_a_hole_is_placed_typed_moved_and_switched_off(start, robot):
    editor = open_plate(start, robot)
    add_feature(editor)
    editor.sees("Hole: click a face")
    editor.click_at(*spot(editor, is_red))
    editor.sees("2. Hole")
    editor.enter("Diameter", "2*6")
    editor.sees("2. Hole  Ø12")
    editor.save()
    assert robot("mass")["volume"] == pytest.approx(80000 - pi * 36 * 10)

    editor.enter("Diameter", 500)
    editor.sees("It leaves nothing of the solid")
    wait_for(lambda: editor.find("Diameter", "text box").text() == "2*6", "the last good size")

    editor.click("Feature 2 Is On")
    wait_for(lambda: editor.window().name().startswith("•"), "the edit")
    editor.click("Move Up", "button")
    editor.sees("1. Hole")
    editor.save()
    assert kinds(robot) == ["hole", "box"]
    assert saved(robot).find("part/hole").get("off") == "true"

    editor.keys("Delete")
    editor.sees("1. Box")


def test_a_size_is_dragged(start, robot):
    editor = open_plate(start, robot, '<hole diameter="20" at="0 0 5"/>')
    view = editor.place("3D view")
    blue = set(find_pixels(editor.view(), lambda *colour: colour == (0x35, 0x84, 0xe4)))
    x, y = min((x, y) for x, y in blue if {(x - 2, y - 2), (x + 2, y - 2), (x, y + 2)} <= blue)
    editor.drag((view.x + x, view.y + y), (view.x + x - 60, view.y + y + 20))
    wait_for(lambda: editor.value("Diameter") > 25, "the hole to grow")
    diameter = editor.value("Diameter")
    editor.save()

    assert robot("mass")["volume"] == pytest.approx(80000 - pi * diameter ** 2 / 4 * 10)


def test_the_window_answers_while_a_solid_is_built(start, robot, tmp_path):
    gate = tmp_path / "gate"
    converter = robot.cli.write("slow", f'#!/bin/sh\nwhile [ ! -e "{gate}" ]; do sleep 0.1; done\n'
                                'kill -SEGV $$\n')
    converter.chmod(0o755)
    editor = open_plate(start, robot, environment={"MORTISE_CAD_CONVERTER": str(converter)})
    add_feature(editor)
    editor.click_at(*spot(editor, is_red))
    editor.sees("Building…")
    before = editor.view()
    editor.click("Add Feature", "button")
    editor.keys("Escape")
    editor.drag(spot(editor, is_red), (600, 500), button=2)
    assert editor.view() != before

    gate.touch()
    editor.sees("Feature 2 of “plate” (hole) cannot be built")
    editor.sees("1. Box")


def test_edits_that_wait_keep_their_order_and_are_saved(start, robot, tmp_path):
    gate = tmp_path / "gate"
    real = Path(os.environ["MORTISE"]).parent / "cad/mortise-cad-converter"
    converter = robot.cli.write(
        "slow", f'#!/bin/sh\nwhile [ -e "{gate}" ]; do sleep 0.1; done\nexec "{real}" "$@"\n')
    converter.chmod(0o755)
    editor = open_plate(start, robot, '<hole diameter="5"/>',
                        environment={"MORTISE_CAD_CONVERTER": str(converter)})
    gate.touch()
    editor.enter("Diameter", 10)
    editor.enter("Diameter", 20)
    editor.enter("Threshold", 2)
    editor.keys("ctrl+s")
    assert not editor.find("Undo", "button").has("sensitive")

    gate.unlink()
    wait_for(lambda: saved(robot).find("part/hole").get("diameter") == "20", "the later save")
    assert saved(robot).get("threshold") == "2"


def test_a_part_is_started_from_nothing(start, cli):
    editor = start()
    editor.keys("e")
    add_feature(editor)
    editor.sees("1. Box")
    editor.enter("New Dimension", "side = 30")
    editor.enter("Length", "side")
    editor.enter("side", 40)
    editor.sees("1. Box  40 ×")
    editor.save_as(cli.folder / "made.xml")

    assert saved(Robot(cli,
                       cli.folder / "made.xml")).find("part/box").get("size").startswith("side ")


def test_the_piston_follows_its_stroke(start, cli):
    robot = Robot(cli, shutil.copy(TOP / "models/piston/piston.xml", cli.folder))
    editor = start(robot.path)
    editor.find("crank", "slider")
    editor.keys("e")
    editor.enter("stroke", 70)
    wait_for(lambda: editor.find("Undo", "button").has("sensitive"), "the edit")
    editor.save()

    assert robot.frames("crank=90")["piston"][2] == pytest.approx(75 + 110 - 35)


def test_an_adapter_plate_takes_six_actions(start, robot):
    robot.path.write_text(
        '<assembly version="1">'
        + PLATE.format('<hole screw="M6-tap" at="-40 -30 5" row="2 80 2 60"/>')
        + '<part name="foot" colour="#00ff00" at="0 120 0">'
        '<cylinder radius="30" length="20"/></part></assembly>')
    editor = start(robot.path)
    editor.click("Add a Shape")
    editor.keys("Up", "Return")
    editor.click_at(*spot(editor, is_red))
    editor.sees("“plate” has 4 holes for M6")
    editor.click("foot", "list item")
    editor.type("48")
    editor.click("Make Plate", "button")
    editor.sees("Features of “adapter”")
    editor.save()

    assert robot.frames()["foot"][:2] == pytest.approx([0, 0])
    assert len([slot for slot in robot("slots", "adapter")["slots"] if slot["type"]
                == "hole"]) == 12
