"""The pages Reach and Motion, and limits by contact."""

import csv
import shutil
from math import asin, degrees, hypot, pi

from pytest import approx

from support.arms import assembly, box, link, obstacle
from support.cli import Robot
from support.desktop import wait_for
from support.paths import TOP
from support.pictures import exactly, find_pixels, share
from support.robots import joints


def is_veiled(r, g, b):
    return b > g + 15 > r + 30 and b > 180


def tip_dot(editor):
    view = editor.place("3D view")
    places = find_pixels(editor.view(), exactly(145, 65, 172))

    return [start + sum(values) / len(places) for start, values in zip(view, zip(*places))]


def test_a_workspace_is_shown_and_the_tip_goes_into_it(start, cli):
    folder = shutil.copytree(TOP / "models" / "planar-arm", cli.folder / "arm")
    robot = Robot(cli, folder / "planar-arm.xml")
    editor = start(robot.path)
    editor.find("elbow", "slider")
    editor.keys("7", "alt+4")
    editor.click("Show Workspace", "button")

    assert float(editor.sees("m² ±").split()[1]) == approx(pi * (0.5 ** 2 - 0.1 ** 2), rel=0.005)
    editor.misses("Cancel", "button")
    assert share(editor.view(), is_veiled) > 0.2

    area = editor.place("Map of the slice")
    editor.click_at(area.x + area.width / 2 - 40, area.y + area.height / 2 - 5)
    wait_for(lambda: editor.value("Tip position X") < -200, "the tip to go left")

    editor.click("Colour", "button")
    editor.keys("Down", "Return")
    editor.sees("100%")

    editor.click("Hide Workspace", "button")
    view = editor.place("3D view")
    editor.drag(tip_dot(editor), (view.x + 5, view.y + view.height / 2))
    editor.sees("Out of reach")
    editor.sees("singular")
    assert hypot(*(editor.value(f"Tip position {axis}") for axis in "XY")) == approx(500, abs=0.1)

    editor.enter("Tip position Y", 0)
    editor.enter("Tip position X", -400)
    editor.expect("Tip position X", -400, 0.001)
    editor.save()
    assert robot.frames()["tip"][:3] == approx([-400, 0, 0], abs=0.001)

    editor.click("Joints and obstacles")
    editor.click("Lock elbow")
    editor.click("Show Workspace", "button")
    editor.sees("a line or a curve")


def test_a_motion_is_played_swept_and_saved_and_limits_are_found(start, cli):
    robot = assembly(cli, link("arm", "base", "continuous", box("40 0.1 25", "120 0 0")),
                     obstacle("wall", "900 10 99", "0 75 0"))
    cli.write("in.csv", "time,arm\n0,0\n0.5,-90\n")
    editor = start(robot.path)
    editor.find("arm", "slider")
    editor.click("Motion", "tab")

    editor.click("Load…", "button")
    editor.choose_file("Load a Table of Poses", cli.folder / "in.csv")
    editor.sees("The smallest gap is 69.95 mm, at 0 s")
    editor.click("Play", "button")
    editor.sees("Pose 2 of 2")
    editor.click("Add Pose", "button")
    editor.click("Show the swept volume")
    assert float(editor.sees("cm³").split()[1]) == approx(pi * (14 ** 2 - 100) * 2.5 / 4, rel=0.02)

    editor.click("Save…", "button")
    editor.choose_file("Save a Table", cli.folder / "out.csv")
    editor.sees("Saved “out.csv”")
    with open(cli.folder / "out.csv", newline="") as file:
        assert list(csv.reader(file)) == [["time", "arm"], ["0", "0"], ["0.5", "-90"],
                                          ["2.5", "-90"]]

    editor.click("arm", "list item")
    editor.click("Part", "tab")
    editor.click("Limits…", "button")
    editor.sees("where “arm” meets “wall”")
    editor.keys("Return")
    editor.find("Limits…", "button")
    editor.save()
    assert joints(robot)["arm"]["limits"] == approx([-210, degrees(asin(0.5))], abs=0.1)
