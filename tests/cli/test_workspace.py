"""Workspaces, against what geometry says of them."""

import csv
from math import cos, dist, hypot, pi, radians, sin

import pytest
from pytest import approx

from support.arms import assembly, box, gantry, link, obstacle, part, two_links

ANNULUS = pi * (500 ** 2 - 100 ** 2)

# The default settings take seconds under the sanitizers.
QUICK = ("--samples", 2000)


def test_a_planar_arm_gives_its_annulus(cli):
    found = assembly(cli, two_links())("workspace", "tip")

    assert found["area"] == approx(ANNULUS, rel=0.002)
    assert abs(found["area"] - ANNULUS) < 2 * found["uncertainty"] < 0.01 * ANNULUS
    assert found["min"] + found["max"] == approx([-500, -500, 0, 500, 500, 0], abs=0.5)
    assert "volume" not in found


def test_a_tilted_plane_is_flat_too_and_limits_hold(cli):
    """Each angle of the elbow has its own radius, and so the area is ∫∫ 300 · 200 · sin q."""
    robot = assembly(cli, link("shoulder", "base", "revolute", rotate="30 20 0", limits="0 90"),
                     link("elbow", "shoulder", "revolute", at="300 0 0", limits="0 90"),
                     link("tip", "elbow", "fixed", at="200 0 0"))

    assert robot("workspace", "tip", *QUICK, "--cell", 8)["area"] == approx(60000 * pi / 2, 0.01)


def test_a_spatial_arm_grows_into_its_shell_from_few_poses(cli):
    robot = assembly(cli, link("waist", "base", "continuous"), two_links("waist", "0 1 0"))
    found = robot("workspace", "tip", "--samples", 10, "--cell", 50, "-o", "shell.stl")
    mesh = cli.json("info", "shell.stl")

    assert found["volume"] == approx(4 / 3 * pi * (500 ** 3 - 100 ** 3), rel=0.01)
    assert found["samples"] == 10
    assert mesh["closed"] and mesh["volume"] == approx(found["volume"], rel=0.02)


def test_a_shell_thinner_than_a_cell_is_measured(cli):
    robot = assembly(cli, link("waist", "base", "continuous"),
                     link("lift", "waist", "continuous", axis="0 1 0"),
                     link("tip", "lift", "prismatic", axis="1 0 0", limits="300 310"))

    assert robot("workspace", "tip", *QUICK, "--cell", 25)["volume"] == approx(
        4 / 3 * pi * (310 ** 3 - 300 ** 3), rel=0.02)


def test_the_default_cell_shrinks_for_a_thin_region(cli):
    robot = assembly(cli, link("shoulder", "base", "continuous"),
                     link("elbow", "shoulder", "revolute", at="300 0 0", limits="0 10"),
                     link("tip", "elbow", "fixed", at="200 0 0"))
    found = robot("workspace", "tip", *QUICK)

    assert found["area"] == approx(pi * 2 * 300 * 200 * (1 - cos(radians(10))), rel=0.02)
    assert found["uncertainty"] < 0.015 * found["area"]


def test_a_volume_has_no_exponent(cli):
    robot = assembly(cli, gantry((500, 300, 200)))
    _, figure, unit, *_ = cli.run("workspace", robot.path, "z", *QUICK, "--cell", 50).stdout.split()

    assert (int(figure), unit) == (approx(30000, rel=0.02), "cm³")


def test_a_curve_takes_few_samples(cli):
    robot = assembly(cli, two_links())

    assert robot("workspace", "elbow")["samples"] == 1000


@pytest.mark.parametrize("extra, attributes, free", [
    ("", "", 333 * 217 * 141),
    (obstacle("wall", "7 900 900", "150 0 0"), "", (333 - 7 - 20) * 217 * 141),
    ("", 'floor="31"', 333 * 217 * (141 - 31 - 10)),
])
def test_a_gantry_gives_its_box_less_what_is_in_the_way(cli, extra, attributes, free):
    robot = assembly(cli, gantry((333, 217, 141), box("20 20 20")), extra, attributes=attributes)

    assert robot("workspace", "z", *QUICK, "--cell", 15)["volume"] == approx(free, rel=0.01)


def test_two_gantries_share_a_box_and_make_way_for_each_other(cli):
    robot = assembly(cli, gantry((200, 200, 200), box("90 90 90")),
                     gantry((200, 200, 200), box("90 90 90"), prefix="far ", at="100 0 0"))
    found = robot("workspace", "z", "--with", "far z", *QUICK, "--cell", 15)

    assert found["volume"] == approx(4e6, rel=0.01)
    assert found["min"] + found["max"] == approx([100, 0, 0, 200, 200, 200], abs=1)


def test_two_tips_that_share_nothing_say_so(cli):
    robot = assembly(cli, gantry((99, 99, 99)), gantry((99, 99, 99), prefix="b", at="500 0 0"))

    assert "share no place" in cli.run("workspace", robot.path, "z", "--with", "bz", *QUICK,
                                       "--cell", 30, code=1).stdout
    assert "itself" in robot.refusal("workspace", "z", "--with", "z")


def test_a_locked_joint_adds_nothing(cli):
    robot = assembly(cli, gantry((300, 200, 100)))

    assert robot("workspace", "z", "--lock", "y", *QUICK, "--cell", 7)["area"] == approx(3e4, 0.01)
    assert "line or a curve" in cli.run("workspace", robot.path, "z", "--lock", "y", "--lock", "z",
                                        *QUICK).stdout


def test_a_joint_without_travel_adds_nothing(cli):
    robot = assembly(cli, link("shoulder", "base", "continuous"),
                     link("elbow", "shoulder", "revolute", at="300 0 0", limits="0 0"),
                     link("tip", "elbow", "fixed", at="0 200 0"))

    assert "line or a curve" in cli.run("workspace", robot.path, "tip", *QUICK).stdout


def test_a_coupling_holds(cli):
    robot = assembly(cli, gantry((300, 200, 100)))
    robot("couple", "z", "--to", "x", "--ratio", 0.25)

    assert robot("workspace", "z", *QUICK, "--cell", 7)["area"] == approx(
        hypot(300, 75) * 200, rel=0.01)


def test_a_loop_holds(cli):
    """A parallelogram keeps its bar level, so a point of it sweeps an arc along the rail."""
    robot = assembly(cli, link("rail", "base", "prismatic", axis="1 0 0", limits="0 200"),
                     link("crank", "rail", "revolute", rotate="0 0 30", limits="0 40"),
                     link("bar", "crank", "continuous", at="100 0 0", rotate="0 0 -30"),
                     link("rocker", "rail", "continuous", at="80 0 0", rotate="0 0 30"),
                     link("tip", "bar", "fixed", at="300 0 0"))
    robot("close", "bar", "rocker", "--pivot", f"{80 + 100 * sin(radians(60))},50,0",
          "--axis", "0,0,1")

    assert robot("workspace", "tip", "--samples", 40, "--cell", 10)["area"] == approx(
        200 * 100 * (sin(radians(70)) - 0.5), rel=0.02)


def test_the_seed_decides_and_the_threads_do_not(cli):
    robot = assembly(cli, gantry((300, 200, 100), box("20 20 20")),
                     obstacle("post", "55 55 900", "150 90 0"))

    def run(seed, threads):
        found = robot("workspace", "z", *QUICK, "--cell", 22, "--seed", seed, "--threads", threads,
                      "-o", "cells.csv")
        return found, (cli.folder / "cells.csv").read_text()

    assert run(7, 1) == run(7, 3) != run(8, 3)


def test_each_row_of_the_table_has_a_pose_in_its_cell(cli):
    robot = assembly(cli, two_links().replace('joint name="elbow"', 'joint name="=elbow, &quot;"'))
    robot("workspace", "tip", *QUICK, "--cell", 50, "--colour", "directions", "-o", "cells.csv")
    with open(cli.folder / "cells.csv", newline="") as file:
        header, *rows = csv.reader(file)
    rows = [[float(cell) for cell in row] for row in rows]

    assert header == [*"xyz", "share", "manipulability", "directions", "shoulder", "'=elbow, \""]
    assert sum(row[3] for row in rows) * 50 ** 2 == approx(ANNULUS, rel=0.02)
    assert max(row[4] for row in rows) == approx(300 * 200, rel=0.001)
    assert all(0 < row[5] < 0.5 for row in rows)
    for row in rows[::100]:
        tip = robot.frames(f"shoulder={row[6]}", f'=elbow, "={row[7]}')["tip"]
        assert dist(tip[:3], row[:3]) <= 50 * 0.72
    assert robot("check", "--poses", "cells.csv")["poses"] == len(rows)


def test_a_wrist_points_every_way(cli):
    robot = assembly(cli, gantry((100, 100, 100)), link("pan", "z", "continuous"),
                     link("tilt", "pan", "continuous", axis="0 1 0"))
    robot("workspace", "tilt", "--samples", 4, "--cell", 50, "--colour", "directions",
          "-o", "cells.csv")
    with open(cli.folder / "cells.csv", newline="") as file:
        assert min(float(row["directions"]) for row in csv.DictReader(file)) > 0.95


def test_the_pair_at_fault_is_named_and_closed_fingers_are_not(cli):
    fingers = [link(name, "z", "prismatic", box("9 9 9", "0 0 -90"), limits="0 1")
               for name in ("left", "right")]
    robot = assembly(cli, gantry((100, 100, 100), box("20 20 20")), *fingers,
                     part("fog", box("900 900 160"), at="0 0 200", role="environment"))
    assert robot("workspace", "z", *QUICK, "--cell", 12)["volume"] == approx(1e6, rel=0.02)

    robot("place", "fog", "--at", "0,0,70")
    found = robot("workspace", "z", *QUICK, code=1)
    assert found["pairs"] == [["z", "fog"]] and "z and fog" in found["reason"]
    assert robot("reach", "z", "--at", "5,5,5", code=1)["pairs"] == [["z", "fog"]]


def test_a_pair_that_collides_in_the_present_pose_is_named(cli):
    robot = assembly(cli, gantry((100, 100, 100), box("20 20 20")),
                     obstacle("wall", "40 900 900", "0 0 0"))
    found = robot("workspace", "z", *QUICK, "--cell", 12)

    assert found["volume"] == approx(7e5, rel=0.02) and found["pairs"] == [["z", "wall"]]
    assert robot("reach", "z", "--at", "5,5,5", code=1)["pairs"] == [["z", "wall"]]

    robot("reach", "z", "--at", "80,5,5", "--save")
    assert robot("workspace", "z", *QUICK, "--cell", 12)["pairs"] == []


def test_refusals(cli):
    robot = assembly(cli, gantry((300, 200, 100)), link("spin", "base", "continuous"))

    assert "No joint moves “base”" in robot.refusal("workspace", "base")
    assert "they only turn it" in robot.refusal("workspace", "spin")
    assert "Use a cell of 1 mm or more" in robot.refusal("workspace", "z", "--cell", 0.001)
    assert "is too large" in robot.refusal("workspace", "z", "--cell", 1000)
    assert "above zero" in robot.refusal("workspace", "z", "--cell", 0)
    assert "must end in" in robot.refusal("workspace", "z", "-o", "cells.txt")
    assert "is locked" in robot.refusal("workspace", "x", "--lock", "x")
