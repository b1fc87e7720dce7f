"""Holes and shafts that are made here, as slots and with their tolerances."""

import pytest
from pytest import approx


def make_pair(plate, diameter, hole=None, shaft=None, pin=None):
    plate("shape", "plate", "--edit", 1, "--size", f"{3 * diameter},{3 * diameter},10")
    plate("shape", "plate", "--add", "hole", "--size", diameter, "--at", "1,2,5",
          *(["--tolerance", hole] if hole else []))
    plate("shape", "pin", "--add", "cylinder", "--size", f"{(pin or diameter) / 2},30",
          *(["--tolerance", shaft] if shaft else []))
    return plate("mate", "pin", "plate")


@pytest.mark.parametrize("hole, pin", [(4, 3.9), (10, 9.8), (120, 119.5)])
def test_a_pin_turns_in_a_hole_with_the_gap_of_their_sizes(plate, hole, pin):
    answer = make_pair(plate, hole, pin=pin)

    assert (answer["type"], answer["frame"][:2]) == ("continuous", approx([1, 2], abs=1e-9))
    assert "fit" not in answer
    for angle in 0, 1.7, 44, 200:
        gap = plate("clearance", "pin", "plate", f"pin_joint={angle}")["distance"]
        assert gap == approx((hole - pin) / 2, abs=0.01)


# The least and greatest clearances, in micrometres, from the tables of ISO 286-2.
@pytest.mark.parametrize("diameter, fit, least, greatest, kind", [
    (10, "H7/g6", 5, 29, "clearance"), (10.5, "H7/g6", 6, 35, "clearance"),
    (25, "H7/h6", 0, 34, "clearance"), (50, "H8/f7", 25, 89, "clearance"),
    (40, "H11/c11", 120, 440, "clearance"), (20, "G7/h6", 7, 41, "clearance"),
    (25, "H7/k6", -15, 19, "transition"), (25, "H7/n6", -28, 6, "transition"),
    (25, "K7/h6", -15, 19, "transition"), (16, "H7/js6", -5.5, 23.5, "transition"),
    (25, "H7/p6", -35, -1, "interference"), (25, "P7/h6", -35, -1, "interference"),
    (60, "H7/s6", -72, -23, "interference"), (100, "U7/h6", -146, -89, "interference")])
def test_mating_reports_an_iso_fit(plate, diameter, fit, least, greatest, kind):
    answer = make_pair(plate, diameter, fit, fit)

    assert answer["fit"] == kind
    assert [answer["least_clearance"], answer["greatest_clearance"]] == approx(
        [least / 1000, greatest / 1000], abs=1e-9)


def test_limits_are_deviations_or_sizes(plate):
    answer = make_pair(plate, 10, "0,0.05", "9.9,9.98")

    assert [answer["least_clearance"], answer["greatest_clearance"]] == approx([0.02, 0.15])


def test_a_running_fit_does_not_collide(plate):
    make_pair(plate, 10, "H7", "g6")

    assert plate("clearance", "pin", "plate", "pin_joint=13")["distance"] > 0


@pytest.mark.parametrize("tolerance, word", [("g6", "hole"), ("Q7", "Q7"), ("H77", "H77")])
def test_a_tolerance_that_a_hole_cannot_have_is_refused(plate, tolerance, word):
    assert word in plate.refusal("shape", "plate", "--add", "hole", "--size", 8,
                                 "--tolerance", tolerance)


def test_slots_have_the_exact_sizes(plate):
    plate("shape", "plate", "--add", "counterbore", "--size", "5.123,9.87,4", "--at", "7,3,5",
          "--rotate", "0,0,17")
    plate("shape", "plate", "--add", "cylinder", "--size", "3.21,8", "--at", "-9,0,9")

    rounds = sorted((slot["diameter"], slot["length"], slot["type"])
                    for slot in plate("slots", "plate")["slots"] if slot["type"] != "face")
    assert rounds == [(approx(5.123, 1e-12), approx(6), "hole"),
                      (approx(6.42, 1e-12), approx(8), "shaft"),
                      (approx(9.87, 1e-12), approx(4), "hole")]
