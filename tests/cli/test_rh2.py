"""The loose link files of a real service robot, the RH2, which are in metres."""

import json
from math import dist

import pytest
from pytest import approx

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
    references = [entry for entry in json.loads((CORPUS / "parts.json").read_text())
                  if LINKS in (CORPUS / entry["file"]).parents]
    assert len(references) == len(list(LINKS.rglob("*.wrl")))

    for wanted in references:
        info = robot.cli.json("info", CORPUS / wanted["file"])
        slack = wanted["tolerance"] * dist(wanted["min"], wanted["max"])

        assert wanted["triangles"] in (None, info["triangles"]), wanted["file"]
        assert info["area"] == approx(wanted["area"], rel=wanted["tolerance"]), wanted["file"]
        assert info["min"] + info["max"] == approx(wanted["min"] + wanted["max"], abs=slack)

    for part, target, truth, start, axes in CENTRINGS:
        for name in (target, part):
            robot("add", LINKS / f"{name}.wrl", "--name", name)
        robot("place", part, "--at", start)
        for axis in axes:
            robot("centre", part, "--on", target, "--axis", axis, "--from", "outside")

        assert dist(robot.frames()[part][:3], truth) <= 0.2, part
