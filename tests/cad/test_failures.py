"""A feature that cannot be built is named, and nothing is lost."""

import os
import shutil
from math import pi

import pytest
from pytest import approx

from support.meshes import FACES, POINTS, binary_stl

DRILLED = 24000 - pi * 16 * 10


@pytest.fixture
def drilled(plate):
    plate("shape", "plate", "--add", "hole", "--size", 8)
    return plate


def use_converter(robot, script):
    path = robot.cli.write("converter", f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    robot.cli.environment["MORTISE_CAD_CONVERTER"] = str(path)


@pytest.mark.parametrize("feature", [
    "fillet --size 30 --edges all", "chamfer --size 11 --edges face --at 20,0,5",
    "box --size 99,99,99 --void", "hole --size 100"])
def test_a_feature_that_cannot_be_made_is_named(drilled, feature):
    message = drilled.refusal("shape", "plate", "--add", *feature.split(), "--name", "culprit")

    assert f"Feature 3 of “plate” ({feature.split()[0]}, culprit)" in message
    assert drilled("mass")["volume"] == approx(DRILLED)


def test_an_edit_that_breaks_a_later_feature_names_that_one(drilled):
    drilled("shape", "plate", "--add", "fillet", "--size", 4, "--at", "30,0,5")
    drilled("shape", "plate", "--add", "hole", "--size", 1, "--at", "-20,0,5")

    assert "Feature 3 " in drilled.refusal("shape", "plate", "--edit", 1, "--size", "60,40,2")


def test_a_crash_names_the_feature_and_what_was_built_still_opens(drilled):
    use_converter(drilled, "kill -SEGV $$")

    assert "Feature 3 of “plate”" in drilled.refusal("shape", "plate", "--add", "pocket",
                                                     "--size", "9,9,2")
    assert drilled("mass")["volume"] == approx(DRILLED)


def test_a_solid_is_remembered_by_content_alone(drilled):
    use_converter(drilled, "exit 1")
    drilled.path.write_text(drilled.path.read_text().replace('"plate"', '"other" at="1 2 3"'))
    assert drilled("mass")["volume"] == approx(DRILLED)

    shutil.rmtree(drilled.cli.environment["XDG_CACHE_HOME"])
    assert "Feature 2 of “other”" in drilled.refusal("mass")


def test_a_damaged_cache_is_built_again(drilled):
    paths = [path for path in (drilled.cli.folder / "cache").rglob("*") if path.is_file()]
    for path in paths:
        os.truncate(path, path.stat().st_size // 2)

    assert paths
    assert drilled("mass")["volume"] == approx(DRILLED)


def test_a_file_with_a_bad_feature_can_be_mended_but_not_exported(drilled):
    drilled.path.write_text(drilled.path.read_text().replace(
        "</part>", '<fillet radius="30" edges="all"/><hole diameter="2" at="20 0 5"/></part>'))

    for words in ["mass"], ["convert", "out.urdf"], ["convert", "out.step"]:
        assert "Feature 3 of “plate”" in drilled.refusal(*words)

    drilled("rename", "plate", "kept")
    drilled("shape", "kept", "--edit", 3, "--off")
    assert drilled("mass")["volume"] == approx(DRILLED - pi * 10)


def test_a_mesh_with_a_sheet_is_not_cut(shop):
    fin = [(50, 0, 0), (90, 0, 0), (50, 40, 0)]
    count = len(POINTS)
    mesh = binary_stl([*POINTS, *fin], [*FACES, (count, count + 1, count + 2)])
    shop("add", shop.cli.write("finned.stl", mesh), "--unit", "mm")

    assert "open surface" in shop.refusal("shape", "finned", "--add", "hole", "--size", 1)
