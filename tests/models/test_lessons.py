"""The lessons' own commands build mechanisms that follow theory, and move as the samples do."""

import csv
import re
import subprocess
from math import cos, radians, sin, sqrt

import pytest
from pytest import approx

from support.cli import Robot
from support.paths import TOP
from support.robots import joints

MODELS = TOP / "models"
_, SLIDER_CRANK, PLANETARY = (TOP / "docs/guide/lessons.md").read_text("utf-8").split("\n## ")
GEAR_SETS = re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \| ([\d.]+) \|$", PLANETARY, re.MULTILINE)


@pytest.fixture(autouse=True)
def own_cache(cli):
    cli.environment["XDG_CACHE_HOME"] = str(cli.folder / "cache")


def blocks(language, lesson):
    return re.findall(rf"^```{language}\n(.*?)^```", lesson, re.MULTILINE | re.DOTALL)


def follow(cli, lesson):
    """Runs the lesson, whose last command fails on a collision, and returns what it printed."""
    (cli.folder / "models").symlink_to(MODELS)
    script = 'mortise_cli () { "$PROGRAM" "$@"; }\n' + "".join(blocks("sh", lesson))
    result = subprocess.run(["sh", "-eu", "-c", script.replace("mortise-cli", "mortise_cli")],
                            cwd=cli.folder, check=False, capture_output=True, encoding="utf-8",
                            env={**cli.environment, "PROGRAM": cli.program})

    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def assert_same_places(actual, expected):
    for name, frame in expected.items():
        assert actual[name][:3] == approx(frame[:3], abs=0.001), name


def colliding(robot, joint, values):
    table = robot.cli.write("poses.csv", "\n".join([joint, *map(str, values)]))
    return robot("check", "--poses", table, "--adjacent")["colliding"]


def test_slider_crank(cli):
    assert "past the limits" not in follow(cli, SLIDER_CRANK)
    built = Robot(cli, "my-slider-crank/loose-parts.xml")
    sample = Robot(cli, MODELS / "slider-crank/slider-crank.xml")

    for angle in 90, 180, 310:
        frames = built.frames(f"crank_joint={angle}")
        reach = 30 * cos(radians(angle)) + sqrt(100**2 - (30 * sin(radians(angle)))**2)

        assert frames["piston"][0] == approx(reach, abs=0.001)
        assert_same_places(frames, sample.frames(f"crank={angle}"))

    assert colliding(sample, "crank", range(0, 360, 10)) == []


def test_planetary_train(cli):
    printed = follow(cli, PLANETARY)
    built = Robot(cli, "my-planetary/loose-parts.xml")
    sample = Robot(cli, MODELS / "planetary/planetary.xml")

    for quoted in blocks("text", PLANETARY):
        assert quoted in printed
    assert re.search(r"[+−] 10°", printed) and "9.9999" not in printed

    for angle in 100, 1080:
        frames = built.frames(f"sun36_joint={angle}")
        orbit = radians(angle / 3)

        assert frames["pin-1"][:2] == approx([54 * cos(orbit), 54 * sin(orbit)], abs=0.001)
        assert_same_places(frames, sample.frames(f"sun={angle}"))

    assert colliding(sample, "sun", range(0, 1080, 23)) == []


@pytest.mark.parametrize("row", [0, 2])
def test_the_other_sets_of_gears_work(cli, row):
    sun, planet, ring, turns = GEAR_SETS[row]
    swaps = {"sun33": "sun36", "sun36": f"sun{sun}", "planet18": f"planet{planet}",
             "ring72": f"ring{ring}"}
    follow(cli, re.sub("|".join(swaps), lambda match: swaps[match[0]], PLANETARY))

    carrier = joints(Robot(cli, "my-planetary/loose-parts.xml"))["carrier_joint"]
    assert carrier["coupling"]["leaders"] == approx({f"sun{sun}_joint": 1 / float(turns)}, abs=1e-4)


def test_the_lesson_on_reach_prints_what_it_quotes(cli):
    lesson = (TOP / "docs/guide/reach-lesson.md").read_text(encoding="utf-8")
    printed = follow(cli, lesson)

    assert [line for quoted in blocks("text", lesson) for line in quoted.splitlines()
            if line not in printed] == []


def test_the_simulated_samples_do_as_the_manual_says(cli):
    def column(file, name):
        with open(cli.folder / file, newline="") as table:
            return [float(row[name]) for row in csv.DictReader(table)]

    follow(cli, (TOP / "docs/guide/simulation.md").read_text(encoding="utf-8"))
    belt, dry, oiled = (column("run.csv", name)[-1]
                        for name in ["belt", "dry rod x", "oiled rod x"])
    crank = column("swing.csv", "crank")

    assert dry == approx(belt, abs=1)
    assert belt - oiled == approx(600 ** 2 / 2 * (1 / 981 - 1 / 2000), rel=0.05)
    assert max(crank) == approx(270, abs=3)
    assert min(crank[crank.index(max(crank)):]) == approx(90, abs=5)


def check_stroke(robot, joint, stroke, up):
    """The crank's pin is at the top when its joint is at the angle up."""
    for angle in 0, 70, 200:
        throw, turn = stroke / 2, radians(angle - up)
        height = throw + 40 + throw * cos(turn) + sqrt(110**2 - (throw * sin(turn))**2)

        assert robot.frames(f"{joint}={angle}")["piston"][2] == approx(height, abs=0.001)


def test_the_piston_is_built_from_features(cli):
    lesson = (TOP / "docs/guide/piston-lesson.md").read_text("utf-8")
    printed = follow(cli, lesson)

    assert blocks("text", lesson)[0] in printed
    assert printed.count("Poses that collide: 0 of 37") == 2
    check_stroke(Robot(cli, "engine.xml"), "crank_joint", 70, up=-90)


def test_the_sample_piston_runs(cli):
    sample = Robot(cli, MODELS / "piston/piston.xml")

    check_stroke(sample, "crank", 60, up=-90)
    assert colliding(sample, "crank", range(0, 360, 10)) == []
