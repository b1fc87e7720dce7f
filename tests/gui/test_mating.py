"""Mating by touch, coupling, and driving a loop."""

import math
import shutil
from xml.etree import ElementTree

import pytest

from support.cli import Robot
from support.exports import shifted
from support.linkages import four_bar
from support.machining import tube, turned
from support.paths import TOP
from support.pictures import find_pixels
from support.robots import joints

PARTS = {
    "bush": (tube(10.2, 60, 20), "#ff0000", "0 0 0"),
    "narrow": (tube(5, 60, 20), "#ff00ff", "0 90 0"),
    "bolt": (turned((0, 0), (10, 0), (10, 30), (16, 30), (16, 35), (0, 35)), "#00ff00", "0 -70 0"),
}

LOOKS = {
    "red": lambda r, g, b: r > 2.5 * max(g, b),
    "magenta": lambda r, g, b: min(r, b) > 2.5 * g,
    "green": lambda r, g, b: g > 2.5 * max(r, b),
}


def spot(editor, colour):
    """Near the middle of that colour, but clear of a bore there."""
    view = editor.place("3D view")
    places = find_pixels(editor.view(), LOOKS[colour])
    middle = [sorted(values)[len(places) // 2] for values in zip(*places)]
    near = sorted(places, key=lambda place: math.dist(place, middle))
    x, y = near[len(near) // 3]

    return view.x + x, view.y + y


def test_a_bolt_is_dragged_into_the_bush_that_fits(start, robot):
    for name, (mesh, _, _) in PARTS.items():
        robot.cli.write(f"{name}.stl", mesh)
    robot.path.write_text('<assembly version="1">' + "".join(
        f'<part name="{name}" colour="{colour}" at="{at}">'
        f'<mesh file="{name}.stl" unit="mm"/></part>'
        for name, (_, colour, at) in PARTS.items()) + "</assembly>")
    editor = start(robot.path)
    editor.click("Mate", "button")
    bush, narrow, bolt = (spot(editor, colour) for colour in LOOKS)

    editor.drag(bolt, narrow)
    editor.sees("the shaft is 10 mm, the hole 5 mm")
    assert not editor.find("Undo", "button").has("sensitive")

    editor.drag(bolt, bush, release=False)
    editor.sees("“bolt” onto “bush”, 1 of 1: loose fit, 0.2 mm of clearance")
    editor.keys("Up")
    editor.release()
    editor.save()

    assert [(joint["parent"], joint["type"]) for joint in joints(robot).values()] == [
        ("bush", "continuous")]
    assert shifted(robot.frames()["bolt"], (0, 0, 30))[:3] == pytest.approx([0, 0, 20.5], abs=1e-3)


def test_a_linkage_stops_at_the_end_of_its_travel(start, cli):
    """There the crank and the coupler lie in one line: by the law of cosines, at 90°."""
    editor = start(four_bar(cli, "--drive", "rocker").path)

    editor.enter("Value of rocker", "10")
    editor.expect("Value of rocker", 90, 0.05)


def copy_sample(cli, name):
    folder = shutil.copytree(TOP / "models" / name, cli.folder / name)
    return Robot(cli, folder / f"{name}.xml")


def test_part_of_the_gear_train_is_built_by_dragging(start, cli):
    """The kit's carrier, one pin and one planet are painted, so that they can be found."""
    robot = copy_sample(cli, "planetary")
    kit = ElementTree.parse(robot.path.with_name("loose-parts.xml")).getroot()
    paints = {"base": "#808080", "carrier": "#ff0000", "pin-1": "#ff00ff", "planet18-1": "#00ff00"}
    for part in kit.findall("part"):
        if part.get("name") in paints:
            part.set("colour", paints[part.get("name")])
        else:
            kit.remove(part)
    robot.path.write_bytes(ElementTree.tostring(kit))
    editor = start(robot.path)
    editor.keys("7", "f", "a")

    editor.drag(spot(editor, "magenta"), spot(editor, "red"))
    editor.sees("Moved “pin-1”: tight fit")
    editor.drag(spot(editor, "green"), spot(editor, "magenta"))
    editor.sees("Moved “planet18-1”: loose fit")
    editor.save()

    frames = robot.frames()
    assert [(joint["parent"], joint["type"]) for joint in joints(robot).values()] == [
        ("carrier", "fixed"), ("pin-1", "continuous")]
    assert math.dist(frames["planet18-1"][:2], frames["carrier"][:2]) == pytest.approx(54, abs=1e-3)


def couple(editor, part, other):
    editor.click(part, "list item")
    editor.keys("u")
    editor.click(other, "list item")


def test_meshing_gears_and_summing_ratios(start, cli):
    robot = copy_sample(cli, "planetary")
    follower = next(part["joint"]["name"] for part in robot("tree")["parts"]
                    if part["name"] == "planet18-1")
    for name, joint in joints(robot).items():
        if "coupling" in joint:
            robot("couple", name, "--free")
    editor = start(robot.path)

    couple(editor, "planet18-1", "sun36")
    editor.click("Mesh Gears", "button")
    editor.expect("Ratio", -2)
    editor.click("carrier", "list item")
    editor.expect("Ratio", 2)
    editor.enter("Ratio", 0.5)
    editor.save()

    assert joints(robot)[follower]["coupling"]["leaders"] == {"sun": -2, "carrier": 0.5}


def test_closing_a_loop_where_the_pin_meets_its_hole(start, cli):
    robot = copy_sample(cli, "slider-crank")
    robot("close", "rod", "piston", "--open")
    robot("pose", "piston=12", "--save")
    editor = start(robot.path)

    couple(editor, "rod", "piston")
    editor.click("Close Loop", "button")
    editor.find("Open Loop", "button")
    editor.sees("is closed")
    editor.save()

    assert robot.frames("crank=90")["piston"][0] == pytest.approx((100 ** 2 - 30 ** 2) ** 0.5)


def test_editing_slots_and_the_rank(start, robot):
    robot("add", robot.cli.write("bush.stl", PARTS["bush"][0]), "--name", "bush", "--unit", "mm")
    editor = start(robot.path)
    editor.click("bush", "list item")
    editor.keys("l")

    editor.sees("shaft, 60 mm across and 20 mm long")
    editor.click("2: hole, 10.2 mm across and 20 mm long")
    editor.expect("Diameter", 10.2, 1e-3)
    editor.click("1: shaft, 60 mm across and 20 mm long")
    editor.find("Hide Slot", "button")
    editor.click("Add Slot", "button")
    editor.find("Remove Slot", "button")
    editor.enter("Length", 7)
    editor.sees("hole, 60 mm across and 7 mm long")
    editor.click("Ranked")
    editor.enter("Rank", 4)
    editor.save()

    assert robot("set", "bush")["rank"] == 4
    assert robot("slots", "bush")["slots"][-1]["length"] == 7
