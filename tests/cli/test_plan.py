"""Planned motion, checked pose by pose at small steps."""

import csv
import json

import numpy as np
import pytest

from support.arms import assembly, box, gantry, link, obstacle, part
from support.chains import UR5, make_arm, spell_goal, spell_pose, tip_frame
from support.cli import Robot
from support.paths import CORPUS, TOP


def read_motion(path):
    names, *rows = csv.reader(path.read_text().splitlines())
    table = np.array(rows, float)
    assert names[0] == "time"
    return names[1:], table[:, 0], table[:, 1:]


def write_poses(cli, name, joints, rows):
    return cli.write(name, ",".join(joints) + "\n" + "".join(
        ",".join(f"{value:.9f}" for value in row) + "\n" for row in rows))


def assert_free(robot, joints, rows, step=0.2):
    poses = np.concatenate([np.linspace(a, b, 2 + int(np.abs(b - a).max() / step))
                            for a, b in zip(rows, rows[1:])])
    answer = robot("check", "--poses", write_poses(robot.cli, "steps.csv", joints, poses))
    assert answer["colliding"] == []


def plan(robot, *words):
    answer = robot("plan", *words, "-o", "planned.csv")
    assert answer["found"]
    return answer, *read_motion(robot.cli.folder / "planned.csv")


def bar_arm(prefix="", at="0 0 0", **shoulder):
    """Bars of 300 and 200 mm along x, one above the other."""
    return (link(prefix + "shoulder", "base", "revolute", box("300 20 20", "150 0 0"), at=at,
                 limits="-170 170", **shoulder)
            + link(prefix + "elbow", prefix + "shoulder", "revolute", box("200 20 20", "100 0 25"),
                   at="300 0 0", limits="-170 170")
            + link(prefix + "tip", prefix + "elbow", "fixed", at="200 0 0"))


@pytest.fixture
def posted(cli):
    """The arm points at -60°, and a post stands in the way to 60°."""
    robot = assembly(cli, bar_arm(speed=90), obstacle("post", "40 40 200", "440 0 0"))
    robot("pose", "shoulder=-60", "--save")
    return robot


def test_the_arm_folds_to_pass_a_post(posted):
    answer, joints, times, rows = plan(posted, "shoulder=60")

    assert joints == ["shoulder", "elbow"]
    assert rows[[0, -1]] == pytest.approx(np.array([[-60, 0], [60, 0]]))
    assert_free(posted, joints, rows)
    assert answer["length"] == pytest.approx(np.linalg.norm(np.diff(rows, axis=0), axis=1).sum())
    assert answer["duration"] == pytest.approx(times[-1])

    # The tip is within 420 mm only once the elbow is bent by 67°; there is no need for much more.
    assert 67 < np.abs(rows[:, 1]).max() < 82


def test_it_starts_and_ends_at_rest_within_the_speeds(posted):
    for pace in (1, 0.25):
        _, _, times, rows = plan(posted, "shoulder=60", "--pace", pace)
        speeds = np.diff(rows, axis=0) / np.diff(times)[:, None] / [90 * pace, 180 * pace]
        rates = np.diff(speeds, axis=0) / ((times[2:] - times[:-2]) / 2)[:, None]

        assert 0.9 < np.abs(speeds).max() <= 1
        assert np.abs(speeds[[0, -1]]).max() < 0.05
        assert np.abs(rates).max() < 4.1


def test_a_free_straight_way_is_taken_in_the_least_time(posted):
    answer, _, _, rows = plan(posted, "shoulder=-160")
    assert answer["length"] == pytest.approx(100)
    assert not rows[:, 1].any()
    assert answer["duration"] == pytest.approx(100 / 90 + 0.5, rel=0.005)


def test_the_seed_decides_and_the_threads_do_not(posted):
    plans = [plan(posted, "shoulder=60", *words)[3].tolist()
             for words in (["--threads", 1], ["--threads", 3], ["--seed", 1])]
    assert plans[0] == plans[1] != plans[2]


def test_the_clearance_is_kept(posted, cli):
    _, joints, _, rows = plan(posted, "shoulder=60", "--clearance", 30)
    gaps = posted("check", "--poses", write_poses(cli, "rows.csv", joints, rows), "--distance")
    assert 30 <= min(gaps["distances"]) < 40


def test_it_stops_at_each_row_of_a_table(posted, cli):
    stops = [[-60, 0], [60, 10], [60, 10], [-30, -20]]
    _, joints, _, rows = plan(posted, "--poses",
                              write_poses(cli, "in.csv", ["shoulder", "elbow"], stops))
    met = [row for row in rows.round(6).tolist() if row in stops]

    assert met == [stops[0], stops[1], stops[3]]
    assert_free(posted, joints, rows)


def test_a_joint_with_no_column_or_a_lock_stays(posted, cli):
    table = write_poses(cli, "in.csv", ["shoulder"], [[-60], [60]])
    for words in (["--poses", table], ["shoulder=60", "--lock", "elbow"]):
        answer = posted("plan", *words, "--time-limit", 0.2, "-o", "planned.csv", code=1)
        assert (answer["found"], answer["fault"]) == (False, "time")
        assert "time limit of 0.2 s" in answer["reason"]
    assert not (cli.folder / "planned.csv").exists()


@pytest.mark.parametrize("rows, fault, reason", [
    ([[0, 0], [60, 0]], "start", "The start collides: elbow and post."),
    ([[60, 0], [0, 0]], "goal", "The goal collides: elbow and post."),
    ([[0, 0], [0, 0]], "start", "The start collides: elbow and post."),
    ([[60, 0], [70, 0], [0, 0]], "goal",
     "From pose 2 to pose 3: The goal collides: elbow and post."),
])
def test_an_end_that_collides_is_named(posted, cli, rows, fault, reason):
    table = write_poses(cli, "in.csv", ["shoulder", "elbow"], rows)
    assert posted("plan", "--poses", table, code=1) == {"found": False, "fault": fault,
                                                        "reason": reason}


def test_to_a_place_for_the_tip(posted):
    _, joints, _, rows = plan(posted, "--at", "200,400,0")
    assert posted.frames(*(f"{name}={value}" for name, value in zip(joints, rows[-1])))[
        "tip"][:3] == pytest.approx([200, 400, 0], abs=0.005)
    assert_free(posted, joints, rows)

    assert "by 100 mm" in posted("plan", "--at", "0,600,0", code=1)["reason"]
    assert posted("plan", "--at", "440,0,0", code=1)["reason"] == (
        "The goal collides: elbow and post.")


def test_a_tight_solution_does_not_lessen_the_clearance(cli):
    """With one elbow, the goal is 5 mm from a post, which is a part of what stands in the way."""
    posts = part("posts", box("40 40 200", "440 0 0"), box("20 20 200", "-25 250 0"),
                 role="environment")
    robot = assembly(cli, bar_arm(), posts)
    robot("pose", "shoulder=-60", "--save")
    _, joints, _, rows = plan(robot, "--at", "200,300,0", "--clearance", 30)
    gaps = robot("check", "--poses", write_poses(cli, "rows.csv", joints, rows), "--distance")
    assert min(gaps["distances"]) >= 30


def test_a_follower_keeps_within_its_limits(posted, cli):
    posted.path.write_text(posted.path.read_text().replace("<pose>", link(
        "flag", "elbow", "revolute", limits="-10 60") + '<coupling joint="flag">'
        '<leader joint="elbow" ratio="-0.5"/></coupling><pose>'))

    for seed in range(4):
        elbows = plan(posted, "shoulder=60", "--seed", seed)[3][:, 1]
        assert -120 <= elbows.min() < -67 and elbows.max() <= 20


def test_a_straight_line_with_an_even_turn(cli):
    robot = make_arm(cli, UR5)
    present = [10, -70, 90, -100, -80, 20]
    start, goal = tip_frame(UR5, present), tip_frame(UR5, [70, -50, 60, -80, -60, 50])
    robot("pose", *spell_pose(present), "--save")
    rows = plan(robot, *spell_goal(goal), "--straight")[3]
    frames = np.array([tip_frame(UR5, values) for values in [*rows, *(rows[1:] + rows[:-1]) / 2]])
    line = goal[:3, 3] - start[:3, 3]
    shares = (frames[:, :3, 3] - start[:3, 3]) @ line / (line @ line)
    angles = np.arccos(np.clip((np.einsum("ij,nij->n", start[:3, :3], frames[:, :3, :3]) - 1) / 2,
                               -1, 1))

    assert np.linalg.norm(frames[:, :3, 3] - start[:3, 3] - shares[:, None] * line,
                          axis=1).max() < 0.01
    assert frames[len(rows) - 1] == pytest.approx(goal, abs=1e-3)
    assert angles == pytest.approx(shares * angles[len(rows) - 1], abs=1e-3)


def test_a_straight_line_starts_from_a_stretched_arm_and_has_even_torques(cli):
    robot = assembly(cli, bar_arm())
    _, joints, _, rows = plan(robot, "--at", "300,0,0", "--straight")
    robot("pose", *(f"{name}={value}" for name, value in zip(joints, rows[-1])), "--save")
    assert robot.frames()["tip"][:3] == pytest.approx([300, 0, 0], abs=0.005)

    robot("pose", "shoulder=-70", "elbow=60", "--save")
    _, _, times, rows = plan(robot, "--at", "50,400,0", "--straight")
    speeds = np.diff(rows, axis=0) / np.diff(times)[:, None]
    assert (np.diff(np.sign(np.diff(speeds, axis=0).round(3)), axis=0) != 0).sum() < 12


def test_a_line_that_is_blocked_or_leaves_the_reach(posted):
    posted("pose", "shoulder=-50", "elbow=40", "--save")
    blocked = posted("plan", "--at", "390,250,0", "--straight", "--clearance", 25, code=1)
    assert (blocked["fault"],
            blocked["reason"]) == ("line", "The straight line is blocked: elbow and post.")
    assert "for only" in posted("plan", "--at=-390,250,0", "--straight", code=1)["reason"]

    posted("pose", "shoulder=0", "elbow=0", "--save")
    assert posted("plan", "--at", "900,0,0", "--straight", code=1)["fault"] == "start"


def test_a_carried_part_is_lifted_off_its_table_and_kept_clear(cli):
    robot = assembly(cli, gantry([400, 1, 300], box("10 10 10")),
                     part("crate", box("60 60 60"), at="0 0 -35"),
                     obstacle("table", "1000 200 20", "200 0 -75"),
                     obstacle("fence", "4 200 50", "200 0 -40"))
    assert plan(robot, "x=400")[0]["length"] == pytest.approx(400)

    _, joints, _, rows = plan(robot, "x=400", "--carry", "crate", "--tip", "z", "--save")
    assert rows[:, 2].max() > 50
    assert robot("tree")["parts"][4]["joint"]["parent"] == "z"
    assert_free(robot, joints, rows)
    assert robot("timeline", "--check")["collides_at"] is None


def test_a_timeline_does_not_pick_a_part_up_on_the_way(cli):
    robot = assembly(cli, bar_arm(), part("crate", box("20 20 20"), at="0 530 0"))
    robot("plan", "shoulder=90", "--append")
    assert "cannot pick" in robot.refusal("plan", "shoulder=130", "--append", "--carry", "crate")


def test_the_other_arm_gets_out_of_the_way_and_back(cli):
    robot = assembly(cli, bar_arm(), bar_arm("far ", at="720 0 0"))
    robot("pose", "shoulder=-60", "far shoulder=170", "--save")
    _, joints, _, rows = plan(robot, "shoulder=60", "--lock", "elbow", "--time-limit", 50)

    assert rows[-1] == pytest.approx([60, 0, 170, 0])
    assert np.ptp(rows[:, 2:], axis=0).max() > 10
    assert_free(robot, joints, rows)


def test_a_passage_narrower_than_the_threshold_is_found(cli):
    robot = assembly(cli, gantry([200, 0, 0], box("10 10 10")),
                     obstacle("above", "20 100 20", "100 0 15.1"),
                     obstacle("below", "20 100 20", "100 0 -15.1"))
    assert plan(robot, "x=200", "--time-limit", 50)[0]["length"] == pytest.approx(200)
    assert robot("plan", "x=200", "--clearance", 0.2, "--time-limit", 0.2,
                 code=1)["fault"] == "time"


def test_parts_that_slide_on_each_other_do_not_stop_it(cli):
    robot = assembly(cli, bar_arm(), obstacle("table", "2000 2000 20", "0 0 -20"),
                     obstacle("post", "40 40 200", "440 0 100"))
    robot("pose", "shoulder=-60", "--save")
    _, joints, _, rows = plan(robot, "shoulder=60", "--time-limit", 50)
    assert_free(robot, joints, rows)


def test_the_sample_keeps_its_wheels_and_fingers_still(cli):
    robot = Robot(cli, TOP / "models/service-robot/service-robot.xml")
    _, joints, _, rows = plan(robot, "--at=-350,-350,900")
    assert_free(robot, joints, rows, 1)
    assert len(joints) == 8


def test_motions_are_added_to_the_timeline(posted):
    first = posted("plan", "shoulder=60", "--append")
    posted("pose", "shoulder=100", "elbow=30", "--save")
    second = posted("plan", "--append")
    timeline = posted("timeline", "--check")

    assert timeline["poses"] == first["poses"] + second["poses"] - 1
    assert timeline["duration"] == pytest.approx(first["duration"] + second["duration"])
    assert second["length"] == pytest.approx(50)
    assert posted("pose")["joints"] == {"shoulder": 100, "elbow": 30}


@pytest.mark.parametrize("words, cause", [
    ([], "Say where to go"), (["elbow=5", "--at", "0,0,0"], "Say where to go"),
    (["elbow=5", "--straight"], "needs --at"), (["elbow=5", "--lock", "elbow"], "locked"),
    (["elbow=500"], "limit"), (["--to", "nowhere"], "nowhere"),
    (["elbow=5", "-o", "arm.xml"], "being read")])
def test_what_makes_no_sense_is_refused(posted, words, cause):
    assert cause in posted.refusal("plan", *words)


def test_a_linkage_is_refused_by_name(cli):
    robot = Robot(cli, TOP / "models/slider-crank/slider-crank.xml")
    crank, = robot("pose")["joints"]
    assert f"“{crank}” drives a linkage" in robot.refusal("plan", f"{crank}=77")


def walls(*boxes):
    return part("housing", *(box(size, at) for size, at in boxes), role="fixed")


@pytest.mark.parametrize("housing, turns", [
    # A blind tunnel along x, with a shaft up that is hardly wider than the block.
    (walls(("200 60 10", "50 0 -15"), ("200 10 40", "50 15 0"), ("200 10 40", "50 -15 0"),
           ("10 60 40", "-15 0 0"), ("10 60 40", "145 0 0"), ("110 60 10", "5 0 15"),
           ("69.8 60 10", "115.1 0 15")), False),
    # A chamber whose lid has a slot along y, for a key that lies along x.
    (walls(("90 90 10", "0 0 -10"), ("10 90 40", "40 0 0"), ("10 90 40", "-40 0 0"),
           ("90 10 40", "0 40 0"), ("90 10 40", "0 -40 0"), ("38 90 10", "26 0 11"),
           ("38 90 10", "-26 0 11")), True),
])
def test_a_loose_part_finds_its_way_out(cli, housing, turns):
    robot = Robot(cli, cli.write("kit.xml", f'<assembly version="1">{housing}'
                                 + part("block", box("60 10 10" if turns else "20 20 20"))
                                 + "</assembly>"))
    assert not robot("path", "block")["steps"][0]["free"]

    step, = robot("path", "block", "--plan", "--time-limit", 50)["steps"]
    assert step["recorded"] and step["free"]
    assert step["start"][2] > 30
    assert (abs(step["start"][6]) < 0.99) == turns


def test_a_part_that_is_shut_in_has_no_way_out(cli):
    sides = [(" ".join("10" if k == axis else "50" for k in range(3)),
              " ".join(str(way * (k == axis)) for k in range(3))) for axis in range(3)
             for way in (-20, 20)]
    robot = Robot(cli, cli.write("kit.xml", f'<assembly version="1">{walls(*sides)}'
                                 + part("block", box("20 20 20")) + "</assembly>"))
    assert robot("path", "block", "--plan", "--time-limit", 0.3, code=1) == {"found": False}


@pytest.mark.skipif(not (CORPUS / "planning").is_dir(), reason="there is no corpus")
@pytest.mark.parametrize("number", range(3, 70, 10))
def test_a_panda_solves_the_benchmark_problems(cli, number):
    problems = json.loads((CORPUS / "planning/problems.json").read_text())
    problem = problems["problems"][number]
    cli.json("convert", CORPUS / "planning/panda.urdf", "panda.xml")
    robot = Robot(cli, cli.folder / "panda.xml")

    def spell(numbers):
        return " ".join(map(str, numbers))

    parts = "".join(
        part(f"obstacle {i}", box(spell(it["box"])) if "box" in it
             else '<cylinder radius="{}" length="{}"/>'.format(*it["cylinder"]),
             role="environment", at=spell(it["at"]), rotate=spell(it["rotate"]))
        for i, it in enumerate(problem["obstacles"]))
    robot.path.write_text(robot.path.read_text().replace("<joint ", parts + "<joint ", 1))
    for pair in problems["allowed"]:
        robot("allow", *pair)

    names = [f"panda_joint{k}" for k in range(1, 8)]
    table = write_poses(cli, "in.csv", names, [problem["start"], problem["goal"]])
    _, joints, _, rows = plan(robot, "--poses", table, "--time-limit", 50)
    assert rows[-1] == pytest.approx(problem["goal"])
    assert_free(robot, joints, rows)
