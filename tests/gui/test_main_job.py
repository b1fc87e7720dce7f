"""From part files to a slider, by real clicks and keys."""

import math

import pytest

from support.desktop import wait_for
from support.paths import CASES, TOP
from support.pictures import changed_share, exactly, is_amber, is_coloured, is_red, is_teal, share


def add_part(editor, path):
    editor.click("Add Part", "button")
    editor.choose_file("Add Parts", path)
    editor.find(path.stem, "list item")


def test_the_first_steps_end_with_nothing_red(start, cli, tmp_path):
    editor = start()
    add_part(editor, TOP / "models/service-robot/parts/elbow-fork.wrl")
    editor.build_elbow()
    editor.save_as(tmp_path / "elbow.xml")

    assert share(editor.view(), is_red) < 0.002
    assert cli.json("check", "elbow.xml", "forearm_joint=60", "--adjacent")["pairs"] == []


def test_the_papers_example(start, paper, cli, tmp_path):
    saved = tmp_path / "arm.xml"
    editor = start()
    add_part(editor, tmp_path / "j3.wrl")
    add_part(editor, tmp_path / "j4.wrl")
    editor.enter("Rotation X", -90)

    editor.click("Centre On…", "button")
    editor.sees("(140 + -80) / 2 = 30 mm")
    editor.find("140.5", "label")
    editor.find("-80.5", "label")
    editor.click("Apply", "button")
    editor.sees("(110 + -110) / 2 = 0 mm")
    editor.click("Done", "button")
    editor.expect("Position X", 30)

    editor.click("Attach To…", "button")
    editor.click("The Part's Own X Axis")
    editor.enter("Upper limit", 90)
    editor.keys("alt+a")
    editor.sees("Revolute, on j3")
    editor.save_as(saved)
    editor.quit()

    joint = cli.json("tree", saved)["parts"][1]["joint"]
    assert (joint["type"], joint["parent"], joint["limits"]) == ("revolute", "j3", [-180, 90])
    assert joint["axis"] + joint["pivot"] == pytest.approx([1, 0, 0, 30, 0, 0])

    editor = start(saved)
    slider = editor.place("j4_joint", "slider")
    before = editor.view()
    y = slider.y + slider.height // 2
    editor.drag((slider.x + 10 + (slider.width - 20) * 2 / 3, y), (slider.x + slider.width + 30, y))
    editor.expect("Value of j4_joint", 90)
    editor.keys("Escape")

    # Upright, J4 sticks out of J3's top; a quarter turn later, out of its sides.
    assert share(before, is_coloured) > 0.15
    assert changed_share(before, editor.view()) > 0.04

    editor.keys("ctrl+s")
    editor.sees("Saved “arm.xml”")
    frame = cli.json("pose", saved)["frames"]["j4"]
    assert frame == pytest.approx([30, 0, 0, 0, 0, 0, 1], abs=1e-9)

    # The whole drag is one step.
    editor.keys("ctrl+z")
    editor.expect("Value of j4_joint", 0)


def test_a_gltf_part_is_moved_turned_scaled_and_bounded(start, cli, tmp_path):
    part = TOP / "models" / "service-robot" / "parts" / "head.glb"
    info = cli.json("info", part)
    width = 1000 * (info["max"][0] - info["min"][0])
    editor = start(part)
    editor.find(part.stem, "list item")
    pictures = [editor.view()]

    for field, text in (("Position Y", "2 in"), ("Rotation Z", "30,5"), ("Scale X", "0.5")):
        editor.enter(field, text)
        pictures.append(editor.view())
        assert changed_share(*pictures[-2:]) > 0.01, field

    editor.expect("Position Y", 50.8)
    assert float(editor.sees(" × ").split()[0]) == pytest.approx(width / 2, abs=0.06)

    editor.click("View", "tab")
    editor.click("Half-space bounds", "switch")
    assert share(editor.view(), is_teal) > 0.002 + share(pictures[-1], is_teal)

    editor.save_as(tmp_path / "head.xml")
    half_turn = math.radians(30.5 / 2)
    assert cli.json("pose", "head.xml")["frames"][part.stem] == pytest.approx(
        [0, 50.8, 0, 0, 0, math.sin(half_turn), math.cos(half_turn)])
    assert 'rotate="0 0 30.5" scale="0.5 1 1"' in (tmp_path / "head.xml").read_text()


def test_near_and_colliding_parts_show_as_such(start, robot):
    robot.add_cases("j3", "cap")
    robot("place", "cap", "--at", "0,0,70")
    editor = start(robot.path)
    editor.click("cap", "list item")
    editor.click("Part", "tab")
    editor.sees("cap to j3: clear, 10 mm")
    assert share(editor.view(), is_amber) + share(editor.view(), is_red) < 0.01

    editor.enter("Position Z", 60.3)
    editor.sees("cap to j3: near, 0.3 mm")
    assert share(editor.view(), is_amber) > 0.1

    editor.enter("Threshold", 0.2)
    editor.sees("cap to j3: clear, 0.3 mm")

    editor.enter("Position Z", 55)
    editor.sees("cap to j3: colliding")
    assert share(editor.view(), is_red) > 0.1


def test_a_click_selects_and_the_mouse_steers(start, robot):
    robot.add_cases("j3")
    editor = start(robot.path)
    editor.find("j3", "list item")
    x, y = editor.middle("3D view")
    pictures = [editor.view()]

    for button in (1, 3):
        editor.drag((x, y), (x + 40, y + 15), button)
        pictures.append(editor.view())
        assert changed_share(*pictures[-2:]) > 0.03

    editor.click_at(x, y, button=5)
    assert changed_share(pictures[-1], editor.view()) > 0.03
    assert not editor.find("j3", "list item").has("selected")

    editor.click_at(x + 40, y)
    wait_for(lambda: editor.find("j3", "list item").has("selected"), "the click to select")
    assert share(editor.view(), exactly(53, 132, 228)) > 0


def test_bad_input_is_named_and_changes_nothing(start, robot, cli):
    robot.add_cases("j3")
    cut = cli.write("<b>cut & short.wrl", (CASES / "j4.wrl").read_text()[:300])
    editor = start(robot.path)
    editor.click("j3", "list item")
    editor.click("Add Part", "button")
    editor.choose_file("Add Parts", cut)
    assert "cut off" in editor.sees("<b>cut & short.wrl:")

    editor.click("Part", "tab")
    editor.enter("Scale Y", 0)
    editor.sees("A scale of zero would flatten “j3”.")
    editor.expect("Scale Y", 1)
    editor.enter("Position X", "3 miles")
    editor.sees("“3 miles” is not a length.")
    assert not editor.find("Undo", "button").has("sensitive")
