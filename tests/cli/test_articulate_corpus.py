"""Find Joints on real robots, whose joints are known from their URDFs."""

import json

import pytest

from support.axes import is_along
from support.paths import CORPUS

ANSWERS = CORPUS / "assemblies.json"
ENTRIES = json.loads(ANSWERS.read_text()) if ANSWERS.is_file() else []


def moved_by(joints, link, bodies_of, child="child"):
    return set(bodies_of(link)).union(*(moved_by(joints, joint[child], bodies_of, child)
                                        for joint in joints if joint["parent"] == link))


def is_offered(true, candidate):
    """A slide has no pivot."""
    slides = true["type"] == "prismatic"
    return (slides == (candidate["type"] == "prismatic") and
            is_along(candidate, candidate["pivot"] if slides else true["pivot"], true["axis"]))


def is_found(entry, true, answer, joint):
    def true_bodies(link):
        return [name for name, own in entry["links"].items() if own == link]

    return is_offered(true, joint) and (
        "links" not in entry or moved_by(answer["joints"], joint["child"], answer["links"].get) ==
        moved_by(entry["joints"], true["link"], true_bodies, "link"))


@pytest.mark.skipif(not ENTRIES, reason="the corpus of real robots is absent")
@pytest.mark.parametrize("entry", ENTRIES, ids=[entry["file"].split("/")[-1] for entry in ENTRIES])
def test_joints(robot, entry):
    robot("add", CORPUS / entry["file"], "--bodies")
    answer = robot("articulate", *(["--base", entry["base"]] if "base" in entry else []))
    truth = entry["joints"]
    found = sum(any(is_found(entry, true, answer, joint) for joint in answer["joints"])
                for true in truth)

    assert len(answer["joints"]) == len(truth)
    assert found >= 0.9 * len(truth)
    assert all(any(is_offered(true, each) for each in answer["candidates"]) for true in truth)
