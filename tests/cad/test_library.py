"""The features that a user saves."""

from math import pi

from pytest import approx

from support.moments import box, cylinder


def names(robot):
    return robot.cli.json("library")["features"]


def test_saved_features_are_put_in_another_part_as_one(plate):
    plate("dimension", "bore=6")
    plate("shape", "plate", "--add", "hole", "--size", "bore,4", "--at", "10,5,5")
    plate("shape", "plate", "--add", "hole", "--size", "2,3", "--at", "18,5,5")
    plate("remember", "plate", "Füße & <co>", "--shape", 2, "--shape", 3)
    plate("new", "--force")
    plate("shape", "other", "--add", "box", "--size", "30,30,20")
    plate("insert", "other", "Füße & <co>", "--at", "0,0,10", "--rotate", "0,0,90")

    (box(30, 30, 20) - cylinder(3, 6, 10) - cylinder(1, 7, 10).moved(0, 8, 0)).check(plate("mass"))
    assert names(plate) == ["Füße & <co>"]


def test_a_saved_feature_is_replaced_only_on_request(plate):
    plate("shape", "plate", "--add", "hole", "--size", 4)
    plate("remember", "plate", "peg", "--shape", 2)
    plate("shape", "plate", "--edit", 2, "--size", 2)

    assert "already" in plate.refusal("remember", "plate", "peg", "--shape", 2)
    plate("remember", "plate", "peg", "--shape", 2, "--force")
    plate("insert", "plate", "peg", "--at", "9,0,5")
    assert plate("mass")["volume"] == approx(24000 - 2 * pi * 10)


def test_a_feature_is_forgotten(plate):
    plate("remember", "plate", "slab")
    plate.cli.run("library", "--forget", "slab")

    assert names(plate) == []
    assert "“slab”" in plate.refusal("insert", "plate", "slab")


def test_a_name_never_leads_out_of_the_library(plate):
    plate("remember", "plate", "../../slab")

    assert names(plate) == ["../../slab"]
    assert len(list((plate.cli.folder / "data/mortise/features").iterdir())) == 1
