"""Mating by touch, and driving a loop."""

import pytest

from support.exports import shifted
from support.linkages import four_bar
from support.machining import tube, turned
from support.pictures import find_pixels
from support.robots import joints

PARTS = {
    "bush": (tube(10.2, 60, 20), "#ff0000", "0 0 0"),
    "narrow": (tube(5, 60, 20), "#ff00ff", "0 90 0"),
    "bolt": (turned((0, 0), (10, 0), (10, 30), (16, 30), (16, 35), (0, 35)), "#00ff00", "0 -70 0"),
}

LOOKS = {
    "bush": lambda r, g, b: r > 2.5 * max(g, b),
    "narrow": lambda r, g, b: min(r, b) > 2.5 * g,
    "bolt": lambda r, g, b: g > 2.5 * max(r, b),
}


def middle_of(editor, name):
    view = editor.place("3D view")
    places = find_pixels(editor.view(), LOOKS[name])
    x, y = (sorted(values)[len(places) // 2] for values in zip(*places))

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
    bush, narrow, bolt = (middle_of(editor, name) for name in PARTS)

    editor.drag(bolt, narrow)
    editor.sees("the shaft is 10 mm, the hole 5 mm")
    assert not editor.find("Undo", "button").has("sensitive")

    editor.drag(bolt, bush, release=False)
    editor.sees("1 of 1: loose fit, 0.2 mm of clearance")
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
