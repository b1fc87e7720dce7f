"""Real robots go from URDF to assembly to URDF with nothing lost."""

from xml.etree import ElementTree

import pytest

from support.cli import Robot
from support.exports import (check_random_poses, check_same_robot, export, findings, inertial,
                             named)
from support.paths import CORPUS
from support.robots import check_frames, convert

EXAMPLES = CORPUS / "robots" / "example-robot-data" / "robots"
PR2 = EXAMPLES / "pr2_description" / "urdf" / "pr2.urdf"

pytestmark = pytest.mark.skipif(not PR2.is_file(), reason="the corpus of real robots is absent")


def foreign(path):
    """All that is meant for other programs than urdfdom, in order."""
    return [ElementTree.canonicalize(ElementTree.tostring(child), strip_text=True)
            for child in ElementTree.parse(path).getroot()
            if child.tag not in ("link", "joint", "mujoco")]


@pytest.mark.parametrize("source", sorted(CORPUS.rglob("*.urdf")) or [PR2],
                         ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_round_trip(cli, source):
    robot = convert(cli, source)
    path, _ = export(robot, "urdf")

    check_same_robot(source, path)
    assert foreign(path) == foreign(source)
    check_frames(Robot(cli, path).frames(), robot.frames())
    check_random_poses(robot, path, 1)


def test_only_the_impossible_inertias_of_pr2_are_repaired(cli):
    robot = convert(cli, PR2)
    culprits = {part for _, part in findings(export(robot, "urdf")[1], "impossible-inertia")}
    path, answer = export(robot, "urdf", "--repair-inertia")
    new = named(path, "link")
    changed = {name for name, old in named(PR2, "link").items() if old.find("inertial") is not None
               and inertial(new[name]) != pytest.approx(inertial(old), rel=1e-6)}

    assert len(culprits) == 2
    assert changed == set(answer["repaired"]) == culprits
