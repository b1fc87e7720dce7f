"""Setting exercises, judging them, and the record of attempts."""

import csv
import itertools
import json
import shutil
import subprocess
from datetime import datetime, timezone

import pytest

from support.paths import TOP

HOLES = ["54,0,5", "0,54,5", "-54,0,5", "0,-54,5"]


@pytest.fixture
def planetary(cli):
    shutil.copytree(TOP / "models/planetary", cli.folder, dirs_exist_ok=True)
    return "exercise.xml"


def attempt(cli, *words):
    """Even one that fails changes the file."""
    result = subprocess.run([cli.program, *map(str, words), "--json"], cwd=cli.folder, check=False,
                            env=cli.environment, capture_output=True, encoding="utf-8")
    assert result.returncode < 2, result.stderr
    assert (result.returncode == 1) == ("reason" in json.loads(result.stdout))
    return json.loads(result.stdout)


def mount_planets(cli, robot, teeth):
    attempt(cli, "mate", robot, "base", "carrier")
    for number, hole in zip((3, 1, 4, 2), HOLES):
        attempt(cli, "mate", robot, "carrier", f"pin-{number}", "--near", hole)
        attempt(cli, "mate", robot, f"pin-{number}", f"planet{teeth}-{5 - number}")


def mesh_and_submit(cli, robot, sun, planet, ring):
    attempt(cli, "mate", robot, "base", f"ring{ring}", "--by", "pattern")
    attempt(cli, "mate", robot, "base", f"sun{sun}")
    pairs = [(f"sun{sun}", 1), (f"ring{ring}", 1), *((f"sun{sun}", n) for n in (2, 3, 4))]
    for gear, number in pairs:
        if "reason" in attempt(cli, "gears", robot, gear, f"planet{planet}-{number}"):
            break
    return attempt(cli, "submit", robot)


@pytest.mark.parametrize("planet", [15, 18, 21])
def test_of_27_sets_those_that_theory_allows_are_solutions(cli, planetary, planet):
    mount_planets(cli, planetary, planet)

    for sun, ring in itertools.product((33, 36, 39), (69, 72, 75)):
        shutil.copy(cli.folder / planetary, cli.folder / "try.xml")
        answer = mesh_and_submit(cli, "try.xml", sun, planet, ring)

        assert answer["solved"] == (sun + planet == 54 and ring == sun + 2 * planet), answer
        assert answer["solved"] or "teeth need" in answer["reason"] or "meshed" in answer["reason"]


def test_the_sample_is_made_from_the_train_and_its_kit(cli, planetary):
    mount_planets(cli, "loose-parts.xml", 18)
    for words in (["mate", "base", "ring72", "--by", "pattern"], ["mate", "base", "sun36"],
                  *(["gears", "sun36", f"planet18-{n}"] for n in (1, 2, 3, 4)),
                  ["gears", "ring72", "planet18-1"]):
        cli.run(words[0], "loose-parts.xml", *words[1:])
    answer = cli.json("exercise", "loose-parts.xml", "own.xml",
                      *(f"--kind={kind}" for kind in ("sun", "planet", "ring", "pin")))

    def goal(name):
        lines = (cli.folder / name).read_text().splitlines()
        return [line for line in lines if line.split()[0] in ("<kind", "<place", "<join")]

    assert (answer["joins"], answer["decoys"]) == (19, 12)
    assert goal("own.xml") == goal(planetary)


def test_any_assembly_becomes_loose_parts_that_lie_apart(cli):
    shutil.copytree(TOP / "models/service-robot", cli.folder, dirs_exist_ok=True)
    solved = cli.json("tree", "service-robot.xml")["parts"]
    answer = cli.json("exercise", "service-robot.xml", "task.xml", "--decoys", "5")
    loose = cli.json("tree", "task.xml")["parts"]

    assert answer["decoys"] == 5 and len(loose) == len(solved) + 5
    cli.run("check", "task.xml")
    assert attempt(cli, "submit", "task.xml")["made"] == 0
    assert "exercise already" in cli.refusal("exercise", "task.xml", "again.xml")
    assert "--force" in cli.refusal("exercise", "service-robot.xml", "task.xml")


def test_a_loop_may_be_closed_at_any_of_its_joints(cli):
    shutil.copytree(TOP / "models/slider-crank", cli.folder, dirs_exist_ok=True)
    cli.run("exercise", "slider-crank.xml", "task.xml")
    frames = cli.json("pose", "slider-crank.xml")["frames"]
    joints = {part["name"]: part.get("joint")
              for part in cli.json("tree", "slider-crank.xml")["parts"]}

    def spell(numbers):
        return ",".join(map(str, numbers[:3]))

    for name, frame in frames.items():
        cli.run("place", "task.xml", name, f"--at={spell(frame)}")
    for name in ("crank", "piston"):
        cli.run("attach", "task.xml", name, "--to", "base", "--joint", joints[name]["type"],
                f"--axis={spell(joints[name]['axis'])}", f"--pivot={spell(joints[name]['pivot'])}")
    cli.run("attach", "task.xml", "rod", "--to", "piston", "--joint", "continuous",
            f"--pivot={spell(frames['piston'])}", f"--axis={spell(joints['rod']['axis'])}")
    assert "missing on “crank”" in attempt(cli, "submit", "task.xml")["reason"]

    cli.run("close", "task.xml", "crank", "rod")
    assert attempt(cli, "submit", "task.xml")["solved"]


@pytest.mark.parametrize("place, joint, reason", [
    (["--at=30,0,0", "--rotate=0,0,0"], "fixed", None),
    (["--at=-30,0,0", "--rotate=180,0,180"], "fixed", None),
    (["--at=33,0,0", "--rotate=0,0,0"], "fixed", "“arm” is not in its place on “base”."),
    (["--at=30,0,0", "--rotate=0,0,90"], "fixed", "“arm” is not in its place on “base”."),
    (["--at=30,0,0", "--rotate=0,0,0"], "revolute", "“arm” does not move on “base” as it should."),
])
def test_a_part_counts_in_its_place_or_one_like_it(cli, place, joint, reason):
    cli.write("solved.xml", """<assembly version="1"><part name="base"><box size="20 60 8"/></part>
        <part name="arm"><box size="40 6 4"/></part>
        <joint name="j" parent="base" child="arm" at="30 0 0"/></assembly>""")
    cli.run("exercise", "solved.xml", "task.xml", "--decoys", "1")
    cli.run("place", "task.xml", "arm", *place)
    cli.run("attach", "task.xml", "arm", "--to", "base", "--joint", joint)

    assert attempt(cli, "submit", "task.xml").get("reason") == reason

    cli.run("attach", "task.xml", "arm 2", "--to", "arm")
    assert reason or "“arm 2” does not belong" in attempt(cli, "submit", "task.xml")["reason"]


@pytest.mark.parametrize("right, left", [("one", "two"), ("two", "one")])
def test_like_gears_may_change_places(cli, right, left):
    gear = '<cylinder radius="5" length="4"/><slot type="gear" teeth="10" module="1" length="4"/>'
    parts = "".join(f'<part name="{name}">{gear}</part>' for name in ("one", "two", "small"))
    cli.write("solved.xml", f"""<assembly version="1">
        <part name="plate"><box size="120 20 2"/></part>{parts}</assembly>""")

    def build(robot, driver, idler):
        for name, x in (driver, 40), (idler, -40), ("small", 50):
            cli.run("place", robot, name, f"--at={x},0,4", "--rotate=0,0,0")
            cli.run("attach", robot, name, "--to", "plate", "--joint", "continuous")
        cli.run("gears", robot, driver, "small")

    build("solved.xml", "one", "two")
    cli.run("exercise", "solved.xml", "task.xml")
    build("task.xml", right, left)

    assert attempt(cli, "submit", "task.xml")["solved"]


def test_an_exercise_is_not_to_be_changed(cli, planetary):
    assert "only moved and joined" in cli.refusal("remove", planetary, "sun33")
    assert "only moved and joined" in cli.refusal("place", planetary, "sun33", "--scale", "2")
    assert "every attempt counts" in cli.refusal("mate", planetary, "base", "sun33", "--dry-run")
    assert cli.json("attempts", planetary)["groups"][0]["attempts"] == []


def test_the_teacher_is_told_what_mating_does_not_place(cli, planetary):
    shutil.copytree(TOP / "models/piston", cli.folder, dirs_exist_ok=True)
    mount_planets(cli, "loose-parts.xml", 18)
    cli.run("mate", "loose-parts.xml", "base", "ring72", "--by", "pattern")

    assert "crank" in cli.run("exercise", "piston.xml", "engine.xml").stderr
    assert cli.run("exercise", "loose-parts.xml", "train.xml").stderr == ""


def test_groups_do_not_start_with_the_teachers_solution(cli, serve, planetary):
    mount_planets(cli, planetary, 15)
    assert mesh_and_submit(cli, planetary, 39, 15, 69)["solved"]
    serve(planetary, "--groups", 1)

    assert [group["made"] for group in cli.json("attempts", planetary)["groups"]] == [19, 0]
    cli.run("check", "exercise.groups/group-1.xml")


def test_each_group_has_a_room_and_a_record(cli, serve, planetary):
    host = serve(planetary, "--groups", 3)
    rooms = {each["group"]: each["invitation"] for each in
             cli.json("invite", planetary)["invitations"] if each["to"] == "edit"}
    start = datetime.now(timezone.utc).replace(microsecond=0)

    cli.environment["MORTISE_NAME"] = "=SUM(1,2)"
    refusal = attempt(cli, "mate", rooms[1], "sun36", "sun33")["reason"]
    attempt(cli, "mate", rooms[1], "base", "carrier")
    cli.run("undo", rooms[1])
    assert "nothing to undo" in cli.refusal("undo", rooms[1])
    assert "only moved and joined" in cli.refusal("remove", rooms[1], "sun33")

    cli.environment["MORTISE_NAME"] = "Second"
    mount_planets(cli, rooms[2], 15)
    assert mesh_and_submit(cli, rooms[2], 39, 15, 69)["solved"]
    while "19 of 19" not in (line := host.process.stdout.readline()):
        assert line

    host.kill()
    serve(planetary)
    assert [group["made"] for group in cli.json("attempts", rooms[2])["groups"]] == [19]

    groups = cli.json("attempts", planetary, "-o", "attempts.csv")["groups"]
    with open(cli.folder / "attempts.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))

    assert [(group["made"], len(group["attempts"]), bool(group["solved"])) for group in groups] == [
        (0, 2, False), (19, 17, True), (0, 0, False)]
    assert len(rows) == 19
    assert start <= datetime.fromisoformat(rows[0].pop("when")) <= datetime.now(timezone.utc)
    assert rows[0] == {"group": "1", "attempt": "1", "who": "'=SUM(1,2)", "result": "failed",
                       "command": "mate sun36 sun33", "reason": refusal}
