"""Real URDFs stand where Pinocchio puts them."""

import json

import pytest

from support.cli import Robot
from support.paths import CORPUS
from support.robots import check_frames, convert

ANSWERS = CORPUS / "robots.json"
ENTRIES = json.loads(ANSWERS.read_text()) if ANSWERS.is_file() else []


@pytest.mark.skipif(not ENTRIES, reason="the corpus of real robots is absent")
@pytest.mark.parametrize("imported", [False, True], ids=["direct", "imported"])
@pytest.mark.parametrize("entry", ENTRIES, ids=[entry["file"].split("/")[-1] for entry in ENTRIES])
def test_frames(cli, entry, imported):
    source = CORPUS / entry["file"]
    robot = convert(cli, source) if imported else Robot(cli, source)
    parts = robot("tree")["parts"]

    assert (len(parts), parts[0]["name"]) == (entry["links"], entry["root"])
    assert not any(part["missing"] for part in parts)

    for pose in entry["poses"]:
        answer = robot("pose", *(f"{name}={value}" for name, value in pose["joints"].items()))

        assert answer["joints"] == pytest.approx(pose["joints"])
        check_frames(answer["frames"], pose["frames"])
