"""A force-feedback arm, through the stand-in for its maker's library."""

import mmap
import os

import pytest

from support.desktop import wait_for

RIGHT, PRESSED, GONE, FORCE_RIGHT, N_NUMBERS = 1, 4, 6, 8, 14
ASSEMBLY = """<assembly version="1">
  <part name="wall" at="0 21 0"><box size="60 2 60"/></part>
  <part name="cube" colour="#3584e4"><box size="20 20 20"/></part></assembly>"""


def push_until_stopped(start, cli, assembly):
    path, state = cli.write("robot.xml", assembly), cli.write("arm", bytes(8 * N_NUMBERS))
    with open(state, "r+b") as file:
        arm = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
    folders = [os.environ["MORTISE_MOCK_DHD"], os.environ.get("LD_LIBRARY_PATH")]
    editor = start(path, environment={"MORTISE_MOCK_ARM": str(state),
                                      "LD_LIBRARY_PATH": ":".join(filter(None, folders))})
    editor.click("cube", "list item")
    editor.click("View")
    editor.click("Force feedback", "switch")
    editor.find("Pull into slots")

    arm[PRESSED] = 1

    def push():
        arm[RIGHT] = min(arm[RIGHT] + 0.002, 1)
        return arm[FORCE_RIGHT] < -0.5 and arm[RIGHT] > 0.05

    wait_for(push, "the force that stops it")
    arm[PRESSED] = 0
    wait_for(lambda: arm[FORCE_RIGHT] == 0, "the force to end")
    editor.settle()
    editor.save()
    return editor, path, arm


def test_the_arm_turns_a_link_on_its_joint(start, cli):
    _, path, _ = push_until_stopped(start, cli, """<assembly version="1">
      <part name="base" role="fixed"><box size="10 10 10"/></part>
      <part name="cube"><box size="20 20 20" at="0 0 100"/></part>
      <joint name="hinge" type="revolute" parent="base" child="cube" axis="1 0 0" limits="-5 5"/>
    </assembly>""")
    pose = cli.json("pose", path)

    assert pose["joints"] == {"hinge": pytest.approx(-5)}
    assert pose["frames"]["cube"][:3] == [0, 0, 0]


def test_the_arm_pushes_a_part_to_a_wall_as_one_step(start, cli):
    editor, path, arm = push_until_stopped(start, cli, ASSEMBLY)
    assert cli.json("pose", path)["frames"]["cube"][1] == pytest.approx(10, abs=0.01)

    editor.keys("ctrl+z")
    editor.save()
    assert cli.json("pose", path)["frames"]["cube"][:3] == [0, 0, 0]

    arm[GONE] = 1
    editor.sees("The force-feedback arm has gone.")
