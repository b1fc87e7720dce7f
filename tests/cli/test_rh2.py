"""The loose link files of a real service robot, the RH2, which are in metres."""

from math import dist

import pytest

from support.paths import CORPUS

LINKS = CORPUS / "robots/rh2/parts"

# The part, its target, its true place in the target's frame from the robot's own assembly file,
# a rough place to start from, and the axes along which both are symmetrical.
CENTRINGS = [
    ("body/casterWheel", "body/casterFrame", [-31, 0, -94], "-31,9,-94", "y"),
    ("arm/hand", "arm/joint6", [0, 0, 55], "6,-4,55", "xy"),
]


@pytest.mark.skipif(not LINKS.is_dir(), reason="the corpus of real robots is absent")
def test_rh2(robot):
    for part, target, truth, start, axes in CENTRINGS:
        for name in (target, part):
            robot("add", LINKS / f"{name}.wrl", "--name", name)
        robot("place", part, "--at", start)
        for axis in axes:
            robot("centre", part, "--on", target, "--axis", axis, "--from", "outside")

        assert dist(robot.frames()[part][:3], truth) <= 0.2, part
