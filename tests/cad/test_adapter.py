"""The plate between two bolt patterns."""

from math import dist, pi, sin

import pytest
from pytest import approx

from support.robots import joints


@pytest.fixture
def pair(shop):
    """A table with a square of holes, and a foot with a circle of them that carries a post."""
    shop("shape", "table", "--add", "box", "--size", "300,300,20")
    shop("shape", "table", "--add", "hole", "--screw", "M8-tap", "--at", "-70,-50,10",
         "--row", "2,160,2,120")
    shop("shape", "foot", "--add", "cylinder", "--size", "50,12")
    shop("shape", "foot", "--add", "hole", "--screw", "M6", "--circle", "6,80")
    shop("shape", "post", "--add", "cylinder", "--size", "10,50")
    shop("place", "foot", "--at", "400,0,0")
    shop("place", "post", "--at", "400,0,32")
    shop("attach", "post", "--to", "foot", "--joint", "revolute")
    return shop


def holes(robot, part, diameter):
    return [slot["centre"][:2] for slot in robot("slots", part)["slots"]
            if slot["type"] == "hole" and slot["diameter"] == approx(diameter)]


def check_in_line(ours, theirs, count):
    assert len(ours) == len(theirs) == count
    assert max(min(dist(a, b) for b in theirs) for a in ours) < 1e-3


def test_the_holes_of_both_parts_meet_those_of_the_plate(pair):
    pair("adapter", "table", "foot", "--thickness", 16)
    frames = pair.frames()

    check_in_line(holes(pair, "adapter", 9), holes(pair, "table", 6.8), 4)
    check_in_line(holes(pair, "adapter", 5), holes(pair, "foot", 6.6), 6)
    assert frames["foot"][:3] == approx([10, 10, 10 + 16 + 6])
    assert frames["post"][:3] == approx([10, 10, 10 + 16 + 6 + 32])
    pair("check")
    assert [joint["type"] for joint in joints(pair).values()] == ["fixed", "fixed", "revolute"]


def test_a_pattern_that_the_mesh_does_not_show_is_typed(pair):
    pair("shape", "foot", "--remove", 2)

    assert "--circle-b" in pair.refusal("adapter", "table", "foot")
    pair("adapter", "table", "foot", "--circle-b", "3,70", "--screw-b", "M5")
    assert [dist(at, (10, 10)) for at in holes(pair, "adapter", 4.2)] == approx([35] * 3)


def test_holes_that_would_meet_are_turned_apart(pair):
    pair("shape", "table", "--edit", 2, "--row", "none", "--at", "0,0,10", "--circle", "6,80")
    pair("adapter", "table", "foot")

    check_in_line(holes(pair, "adapter", 5), holes(pair, "foot", 6.6), 6)
    assert min(dist(a, b) for a in holes(pair, "adapter", 5)
               for b in holes(pair, "table", 6.8)) == approx(80 * sin(pi / 12), abs=1e-3)


def test_the_plate_is_a_list_of_features_like_any_other(pair):
    pair("adapter", "table", "foot", "--thickness", 16)
    before = pair("mass", "adapter")["volume"]
    pair("shape", "adapter", "--add", "hole", "--size", 20)

    assert before - pair("mass", "adapter")["volume"] == approx(pi * 100 * 16)


def test_a_hole_in_the_middle_of_a_circle_hides_none_of_it(pair):
    pair("shape", "foot", "--add", "hole", "--screw", "M6")
    pair("adapter", "table", "foot")

    check_in_line(holes(pair, "adapter", 5), holes(pair, "foot", 6.6), 7)


def test_a_thicker_plate_stays_on_the_table_and_lifts_the_foot(pair):
    pair("adapter", "table", "foot", "--thickness", 16)
    pair("dimension", "thickness=30")
    frames = pair.frames()

    assert [frames[name][2] for name in ("adapter", "foot")] == approx([10, 10 + 30 + 6])
    assert sorted({round(slot["length"], 6) for slot in pair("slots", "adapter")["slots"]
                   if slot["type"] == "hole"}) == [8.6, 21.4, 30]


def test_a_part_that_is_bolted_on_goes_with_the_face_that_it_lies_on(pair):
    pair("shape", "lid", "--add", "cylinder", "--size", "50,4")
    pair("shape", "lid", "--add", "hole", "--screw", "M6", "--circle", "6,80")
    pair("remove", "post")
    pair("mate", "lid", "foot", "--by", "pattern")
    pair("shape", "foot", "--edit", 1, "--size", "50,40")
    frames = pair.frames()

    assert abs(frames["lid"][2] - frames["foot"][2]) == approx(22)
