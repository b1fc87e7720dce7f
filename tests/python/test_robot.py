"""What the Python package has beside its operations."""

import copy
import io
import pickle
import re
import sys

import mortise
import numpy as np
import pytest
from PIL import Image

from install.commands import run
from support.paths import FAULTS, TOP

LINKS = TOP / "models/paper/j3-j4.xml"


def test_edits_stay_in_memory_until_they_are_saved(cli):
    before = LINKS.read_bytes()
    robot = mortise.open(LINKS)
    twin = copy.deepcopy(robot)
    robot.place("J4", at=np.array([1, 2, 3], np.float32), in_parent=np.True_)
    robot.rename("J4", "hand")
    robot.save(cli.folder / "arm.xml")

    assert (robot.parts, twin.parts, LINKS.read_bytes()) == (["J3", "hand"], ["J3", "J4"], before)
    assert cli.json("pose", "arm.xml")["frames"]["hand"][:3] == [1, 2, 3]


@pytest.mark.parametrize("call, words", [
    (lambda robot: robot.attach("J5", to="J3"), "Did you mean"),
    (lambda robot: robot.place("J4", at=(1, 2)), "X,Y,Z"),
    (lambda robot: robot.place("J4", at=(1, 2, np.nan)), "finite"),
    (lambda robot: robot.joint("elbow", name="knee", effort=-1), "between 0 and"),
    (lambda robot: robot.pose({"elbow": 200}, save=True), "past the limits"),
    (lambda robot: robot.rename("J4", "a\0b"), "null character"),
    (lambda robot: robot.save("/no/such/folder/a.xml"), "a.xml"),
    (lambda robot: mortise.open("no such file.urdf"), "no such file.urdf"),
])
def test_an_error_changes_nothing(call, words):
    robot = mortise.open(LINKS)
    before = robot.tree()

    with pytest.raises(mortise.Error, match=words):
        call(robot)
    assert robot.tree() == before


def test_a_no_is_an_answer_and_a_dry_run_changes_nothing():
    robot = mortise.open(LINKS)
    answer = robot.check(adjacent=True)
    robot.remove("J4", dry_run=True)

    assert (answer.ok, answer["pairs"], robot.parts) == (False, [["J3", "J4"]], ["J3", "J4"])
    assert "These collide" in answer.text
    assert robot.check().ok


def test_a_warning_points_at_its_call():
    robot = mortise.new()

    with pytest.warns(mortise.RobotWarning, match="unit") as caught:
        answer = robot.add(LINKS.with_name("j3.wrl"))
    assert (caught[0].filename, answer.warnings) == (__file__, [str(caught[0].message)])


@pytest.mark.filterwarnings("ignore::mortise.RobotWarning")
@pytest.mark.parametrize("source, name", [("a.urdf", "a.urdf"), ("a.xml", "a.xml"),
                                          ("a.urdf", "part.stl"), ("a.urdf", "vendor.xml")])
def test_saving_spares_other_formats(cli, source, name):
    urdf = (FAULTS / "round-trip.urdf").read_bytes()
    robot = mortise.open(cli.write(source, urdf))

    with pytest.raises(mortise.Error, match="convert"):
        robot.save(cli.write(name, urdf))
    assert (cli.folder / name).read_bytes() == urdf


def test_saving_spares_the_edit_of_another_program(robot):
    mine = mortise.open(robot.path)
    mine.save(robot.path)
    robot("frame", "theirs")

    with pytest.raises(mortise.Error, match="changed by another program"):
        mine.copy().save(robot.path)
    mine.save(robot.path, force=True)
    mine.frame("mine")
    mine.save(robot.path)
    assert list(robot.frames()) == ["mine"]


def test_the_pose_is_set_by_a_row():
    robot = mortise.open(LINKS, si=True)
    robot.values = [np.pi / 2]

    assert robot.pose()["joints"] == {"elbow": 90}
    with pytest.raises(ValueError, match="read-only"):
        robot.values[0] = 1


def test_an_array_is_no_file_but_may_be_a_number():
    robot = mortise.open(LINKS)

    assert robot.settings(floor=np.array(2.0))["floor"] == 2
    with pytest.raises(TypeError, match="PathLike"):
        robot.check(poses=np.zeros((3, 1)))


def test_a_robot_is_not_pickled():
    with pytest.raises(TypeError, match="Save it"):
        pickle.dumps(mortise.new())


def test_a_notebook_shows_the_robot_in_its_pose():
    robot = mortise.open(LINKS)
    straight = robot._repr_png_()
    robot.pose("elbow=45", save=True)

    assert Image.open(io.BytesIO(straight)).size == (640, 480)
    assert robot._repr_png_() != straight


def test_the_manuals_examples_run(tmp_path):
    code = re.findall(r"```python\n(.*?)```", (TOP / "docs/reference/python.md").read_text(), re.S)
    (tmp_path / "models").symlink_to(TOP / "models")

    run(sys.executable, "-c", "\n".join(code), cwd=tmp_path)
    assert (tmp_path / "arm.xml").exists()
