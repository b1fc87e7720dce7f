"""A headset, through the tests' OpenXR runtime."""

import shutil

import pytest

from support.desktop import wait_for
from support.paths import TOP
from support.pictures import changed_share, find_pixels, is_red
from support.puppet import BARE

ASSEMBLY = """<assembly version="1">
  <part name="ball" colour="#ff0000" at="0 0 40"><sphere radius="40"/></part>
  <part name="lid" at="0 0 205"><box size="10 10 10"/></part></assembly>"""


def test_without_a_runtime_the_editor_goes_on(start, cli):
    editor = start(cli.write("robot.xml", ASSEMBLY),
                   environment={"XR_RUNTIME_JSON": str(cli.folder / "none.json")})
    editor.find("ball", "list item")
    editor.enter_vr()
    editor.sees("OpenXR")
    editor.click("ball", "list item")
    editor.expect("Position Z", 40)


def test_a_hand_moves_a_part_as_one_step(start, cli, wearer):
    editor = start(cli.write("robot.xml", ASSEMBLY), environment=wearer.environment)
    editor.find("ball", "list item")
    editor.enter_vr()
    wearer.pass_frames()
    x, y, z = wearer.find(is_red)
    editor.click("ball", "list item")

    wearer.reach(1, (x, y, z), True)
    wearer.reach(1, (x, y + 0.05, z), True)
    editor.expect("Position Z", 90, 0.01)
    wearer.reach(1, (x, y + 0.122, z), True)
    wait_for(lambda: wearer.hands[1].vibration > 0, "the lid to be felt")
    wearer.reach(1, (x, y + 0.1, z), False)
    wait_for(lambda: editor.window().name().startswith("•"), "the edit")
    editor.expect("Position Z", 140, 0.01)

    wearer.press("undoes")
    editor.expect("Position Z", 40)

    def find_height():
        return cli.json("pose", cli.folder / "robot.xml")["frames"]["ball"][2]

    # What a bare hand holds is saved, and stays where it is as the headset is left.
    wearer.reach(0, (x, y, z), True, BARE)
    wearer.reach(0, (x, y + 0.03, z), True, BARE)
    editor.expect("Position Z", 70, 0.01)
    editor.save()
    assert find_height() == pytest.approx(70, abs=0.01)

    wearer.reach(0, (x, y + 0.04, z), True, BARE)
    editor.expect("Position Z", 80, 0.01)
    editor.choose_from_main_menu("Leave VR")
    wait_for(lambda: editor.window().name().startswith("•"), "the edit")
    editor.save()
    assert find_height() == pytest.approx(80, abs=0.01)

    editor.enter_vr(on_a_table=True)
    wearer.pass_frames()
    editor.quit()


def test_the_workspace_is_seen_from_inside(start, tmp_path, wearer):
    shutil.copytree(TOP / "models/service-robot", tmp_path / "robot")
    editor = start(tmp_path / "robot/service-robot.xml", environment=wearer.environment)
    editor.find("torso", "list item")
    editor.enter_vr()
    wearer.pass_frames()
    wearer.head[:] = (-0.2, 1.2, -0.85)
    wearer.pitch = -0.3
    wearer.pass_frames()
    before = wearer.picture(0)

    editor.keys("alt+4")
    editor.click("Show Workspace", "button")
    wait_for(lambda: changed_share(before, wearer.picture(0)) > 0.9, "the workspace all around")
    assert find_pixels(wearer.picture(0), lambda *colour: max(colour) < 110), "the robot in it"
