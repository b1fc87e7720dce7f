"""Cut solids in STEP and STL files, in collisions, and of imported parts."""

from math import pi

import pytest
from pytest import approx

from step import Step
from support.cli import Robot
from support.meshes import FACES, POINTS, binary_stl
from support.moments import box, cylinder
from support.paths import TOP


def read_back(robot, name, *options):
    copy = Robot(robot.cli, robot.cli.folder / "copy.xml")
    copy("new", "--force")
    copy("add", name, *options)
    return copy


def diameters(robot, part):
    return sorted(slot["diameter"] for slot in robot("slots", part)["slots"] if slot["type"]
                  == "hole")


def test_a_step_file_reads_back_with_the_same_volume_and_holes(plate):
    plate("shape", "plate", "--add", "fillet", "--size", 5, "--edges", "z")
    plate("shape", "plate", "--add", "counterbore", "--screw", "M4", "--at", "-20,0,5", "--row",
          "2,40")
    plate("shape", "plate", "--add", "hole", "--size", 12, "--tolerance", "H7")
    plate("convert", "plate.step", "--part", "plate")
    copy = read_back(plate, "plate.step")

    assert copy("mass")["volume"] == approx(plate("mass")["volume"], rel=1e-3)
    assert diameters(copy, "plate") == approx([4.5, 4.5, 8, 8, 12], abs=1e-6)
    assert (plate.cli.folder / "plate.step").read_text().count("CYLINDRICAL_SURFACE") == 9


def test_an_assembly_is_written_as_it_stands(plate):
    plate("shape", "plate", "--add", "hole", "--size", 8, "--at", "20,0,5")
    plate("shape", "Stift 'ä'", "--add", "cylinder", "--size", "3.9,30")
    plate("mate", "Stift 'ä'", "plate")
    plate("shift", "plate", "--by", "5,6,7")
    plate("convert", "both.step")
    copy = read_back(plate, "both.step", "--bodies", "--fineness", "fine")

    for name in "plate", "Stift 'ä'":
        assert copy("mass", name)["centre"] == approx(plate("mass", name)["centre"], abs=0.01)
        assert copy("mass", name)["volume"] == approx(plate("mass", name)["volume"], rel=2e-3)


def test_a_vendors_step_file_is_drilled_exactly(shop):
    step = Step()
    step.product("ball", step.ball(10))
    shop("add", shop.cli.write("ball.step", step.text()))
    shop("shape", "ball", "--add", "hole", "--size", 12, "--at", "0,0,0")
    shop("convert", "out.step")

    assert shop("mass")["volume"] == approx(pi * 16 ** 3 / 6, rel=1e-6)
    assert diameters(shop, "ball") == approx([12])
    assert "SPHERICAL_SURFACE" in (shop.cli.folder / "out.step").read_text()


@pytest.mark.parametrize("faces", [FACES, FACES[1:], [face[::-1] for face in FACES]])
def test_a_vendors_mesh_is_drilled(shop, faces):
    points = [[size * (bool(value) - 0.5) for size, value in zip((60, 40, 10), point)]
              for point in POINTS]
    shop("add", shop.cli.write("plate.stl", binary_stl(points, faces)), "--unit", "mm")
    shop("shape", "plate", "--add", "hole", "--size", 8, "--at", "7,3,5")

    (box(60, 40, 10) - cylinder(4, -5, 5).moved(7, 3, 0)).check(shop("mass"), 1e-3)


def test_probing_finds_the_floor_of_a_pocket(plate):
    plate("shape", "plate", "--add", "pocket", "--size", "20,20,4")
    plate("shape", "die", "--add", "box", "--size", "8,8,8")
    plate("place", "die", "--at", "0,0,7")

    plate("check")
    assert plate("clearance", "die", "plate")["distance"] == approx(2)


def test_a_file_with_every_feature_opens_and_saves_as_it_is(shop):
    text = (TOP / "tests/formats/assembly-1-features.xml").read_text()
    shop.path.write_text(text)
    shop("dimension", "side=120")
    shop("dimension", "side=100")

    assert shop.path.read_text() == text
    assert diameters(shop, "block")[-7:] == approx([6] * 4 + [6.5] * 2 + [8])


@pytest.mark.parametrize("has_boss", [False, True])
def test_a_hole_through_a_merged_link_stays_in_its_members(plate, has_boss):
    for name, z in ("lid", 10), ("cap", 40):
        plate("shape", name, "--add", "box", "--size", "60,40,10")
        plate("place", name, "--at", f"0,0,{z}")
    plate("merge", "plate", "lid", "--name", "link")
    if has_boss:
        plate("shape", "link", "--add", "box", "--size", "10,10,10", "--at", "0,0,20")
    plate("shape", "link", "--add", "hole", "--size", 6, "--at", "0,0,15")
    volume = 3 * 24000 + 1000 * has_boss - pi * 9 * (20 + 10 * has_boss)

    plate("merge", "link", "cap", "--name", "all")
    assert plate("mass")["volume"] == approx(volume)
    plate("split", "all")
    assert plate("mass")["volume"] == approx(volume)


@pytest.mark.parametrize("suffix", ["step", "stl"])
def test_a_stretched_chamfer_is_written_as_it_is_seen(plate, suffix):
    plate("shape", "plate", "--add", "chamfer", "--size", 4, "--edges", "z")
    plate("place", "plate", "--scale", "2,-1,1")
    plate("convert", f"plate.{suffix}")

    assert read_back(plate, f"plate.{suffix}")("mass")["volume"] == approx(2 * (24000 - 320))


def test_a_replaced_file_is_still_a_row_of_voids(plate):
    plate.cli.write("large.stl", binary_stl(POINTS, FACES))
    plate.path.write_text(plate.path.read_text().replace(
        "</part>", '<mesh file="gone.step" void="true" at="0 0 -3" row="3 9"/></part>'))
    plate("replace", "plate", "large.stl")

    assert 'void="true"' in plate.path.read_text() and 'row="3 9"' in plate.path.read_text()


def test_a_body_that_leaves_its_file_takes_its_holes_along(shop):
    def write(*radii):
        step = Step()
        for radius in radii:
            step.product(f"ball{radius}", step.ball(radius))
        return shop.cli.write("balls.step", step.text())

    shop("add", write(10, 20, 30), "--bodies")
    shop("shape", "ball30", "--add", "hole", "--size", 6)
    write(10, 20)
    shop("update")

    assert [part["name"] for part in shop("tree")["parts"]] == ["ball10", "ball20"]
