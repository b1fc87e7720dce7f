"""Mating, ranks and slots."""

from math import dist
from random import Random
from struct import pack

import pytest
from pytest import approx

from support.exports import shifted
from support.machining import rod, tube, turned
from support.robots import check_frames, joints

# A shank of 10 by 30 mm under a head of 16 by 5 mm.
BOLT = turned((0, 0), (10, 0), (10, 30), (16, 30), (16, 35), (0, 35))


def add(robot, name, mesh, at="0,0,0", rotate="0,0,0"):
    robot("add", robot.cli.write(f"{name}.stl", mesh), "--name", name, "--unit", "mm")
    robot("place", name, "--at", at, "--rotate", rotate)


def kit(robot, bore=10.2):
    """A bush from z = 0 to 20, and a bolt somewhere above it."""
    add(robot, "bush", tube(bore, 40, 20))
    add(robot, "bolt", BOLT, "60,-30,80", "25,-40,10")
    return robot


def point(robot, part, *local):
    return approx(shifted(robot.frames()[part], local)[:3], abs=1e-3)


def slots(robot, part, kind):
    return {number: slot for number, slot in enumerate(robot("slots", part)["slots"], 1)
            if slot["type"] == kind}


def block(name, *elements, attributes=""):
    return f'<part name="{name}" {attributes}>{"".join(elements)}</part>'


def write(robot, *parts):
    robot.path.write_text(f'<assembly version="1">{"".join(parts)}</assembly>')


@pytest.mark.parametrize("bore, kind", [(9.9, "fixed"), (10.04, "fixed"), (10.05, "continuous"),
                                        (11.5, "continuous")])
def test_a_bolt_is_seated_on_its_head(robot, bore, kind):
    answer = kit(robot, bore)("mate", "bush", "bolt")

    assert (answer["moved"], answer["clearance"]) == ("bolt", approx(bore - 10, abs=1e-4))
    assert joints(robot)[answer["joint"]]["type"] == kind
    assert point(robot, "bolt", 0, 0, 30) == [0, 0, 20]
    assert point(robot, "bolt", 0, 0, 0) == [0, 0, -10]


@pytest.mark.parametrize("bore", [5, 9.8, 11.6])
def test_sizes_that_do_not_fit(robot, bore):
    assert (f"the shaft is 10 mm, the hole {bore} mm"
            in kit(robot, bore)("mate", "bolt", "bush", code=1)["reason"])


def test_types_that_do_not_match(robot):
    add(robot, "a", rod(10, 30))
    add(robot, "b", rod(10, 30))

    assert "types do not match" in robot("mate", "a", "b", code=1)["reason"]


def test_a_slot_is_taken_until_its_joint_is_gone(robot):
    kit(robot)("mate", "bolt", "bush")
    add(robot, "other", rod(10, 30))

    assert [slot["taken_by"] for slot in slots(robot, "bush", "hole").values()] == ["bolt"]
    assert "taken by “bolt”" in robot("mate", "other", "bush", code=1)["reason"]
    robot("detach", "bolt")
    assert robot("mate", "other", "bush")["moved"] == "other"


def test_flip_and_offset(robot):
    kit(robot)("mate", "bolt", "bush", "--flip", "--offset", 2)

    assert point(robot, "bolt", 0, 0, 30) == [0, 0, -2]
    assert point(robot, "bolt", 0, 0, 0) == [0, 0, 28]


def mate_warnings(robot, *words):
    return robot.cli.run("mate", robot.path, *words).stderr


def test_an_overlap_with_any_part_is_named(robot):
    kit(robot, bore=9.95)
    assert mate_warnings(robot, "bolt", "bush", "--dry-run") == ""
    assert "“bolt” overlaps “bush”" in mate_warnings(robot, "bolt", "bush", "--offset", -2,
                                                     "--dry-run")

    add(robot, "stray", rod(30, 4), "0,0,-8")
    assert "“bolt” overlaps “stray”" in mate_warnings(robot, "bolt", "bush")


@pytest.mark.parametrize("holder, at, joint", [("bush", "0,0,20", "continuous"),
                                               ("bolt", "0,0,128", "revolute")])
def test_a_bolt_is_seated_on_a_washer(robot, holder, at, joint):
    kit(robot)("place", "bolt", "--at", "0,0,100", "--rotate", "0,0,0")
    add(robot, "washer", tube(10.5, 20, 2), at)
    robot("attach", "washer", "--to", holder, "--joint", joint, "--axis", "0,0,1")

    assert mate_warnings(robot, "bolt", "bush") == ""
    assert point(robot, "bolt", 0, 0, 30) == [0, 0, 22]


def test_an_angle_turns_about_the_axis(robot):
    frames = [kit(robot)("mate", "bolt", "bush", "--dry-run")["frame"],
              robot("mate", "bolt", "bush", "--angle", 60)["frame"]]

    assert dist(*(shifted(frame, (5, 0, 0))[:3] for frame in frames)) == approx(5)


def test_a_rank_outweighs_size(robot):
    kit(robot)("set", "bolt", "--rank", 0)
    assert robot("set", "bush", "--rank", 2)["rank"] == 2
    before = robot.frames()["bolt"]

    assert robot("mate", "bolt", "bush")["moved"] == "bush"
    assert robot.frames()["bolt"] == before
    assert "rank" not in robot("set", "bush", "--rank", "none")
    assert "whole number" in robot.refusal("set", "bush", "--rank", 1.5)


def test_a_sub_assembly_is_rerooted_and_moves_whole(robot):
    kit(robot)("set", "bush", "--role", "fixed")
    add(robot, "handle", rod(50, 10), "200,0,0")
    robot("attach", "bolt", "--to", "handle", "--joint", "revolute", "--name", "twist",
          "--limits", "-10,50", "--axis", "1,0,0")

    def span(*settings):
        frames = robot.frames(*settings)
        return approx(dist(frames["bolt"][:3], shifted(frames["handle"], (0, 40, 9))[:3]))

    before = [span().expected, span("twist=35").expected]
    robot("mate", "bush", "bolt")

    assert joints(robot)["twist"]["parent"] == "bolt"
    assert joints(robot)["twist"]["limits"] == approx([-10, 50])
    assert [span(), span("twist=35")] == before
    assert point(robot, "bolt", 0, 0, 30) == [0, 0, 20]


def test_either_order_gives_the_same_mechanism(robot):
    add(robot, "base", tube(40.5, 80, 20))
    kit(robot)("place", "bush", "--at", "0,90,0")
    for rank, name in enumerate(["base", "bush", "bolt"]):
        robot("set", name, "--rank", rank)
    loose, results = robot.path.read_text(), []

    for order in 1, -1:
        robot.path.write_text(loose)
        for pair in [("base", "bush"), ("bush", "bolt")][::order]:
            robot("mate", *pair)
        results.append((robot.frames(), {name: (joint["parent"], joint["type"])
                                         for name, joint in joints(robot).items()}))

    check_frames(results[0][0], results[1][0])
    assert results[0][1] == results[1][1]


def test_near_picks_the_slot(robot):
    add(robot, "axle", turned((0, 0), (10, 0), (10, 30), (30, 30), (30, 70), (10, 70), (10, 100),
                              (0, 100)))
    add(robot, "wheel", tube(10.2, 24, 6), "0,0,-50")
    robot("mate", "wheel", "axle", "--near", "0,0,95")

    assert point(robot, "wheel", 0, 0, 0) == [0, 0, 70]


def test_two_holes_and_two_faces(robot):
    add(robot, "plate", tube(6, 60, 5))
    add(robot, "washer", tube(6.5, 20, 2), "50,0,40", "10,0,0")
    for by in "holes", "faces":
        answer = robot("mate", "washer", "plate", "--by", by, "--near", "0,0,5", "--dry-run")

        assert shifted(answer["frame"], (0, 0, 1))[:3] == approx([0, 0, 6], abs=1e-3)


def test_a_bolt_pattern_lines_up(robot):
    holes = [f'<slot type="hole" at="{at} 0" diameter="3" length="4"/>'
             for at in ("0 0", "20 0", "0 35")]
    write(robot, block("flange", '<box size="90 90 4"/>', *holes),
          block("lid", '<box size="80 80 4"/>', *holes, attributes='at="3 2 30" rotate="0 0 70"'))
    robot("mate", "lid", "flange", "--by", "pattern", "--near", "0,0,0")

    assert point(robot, "lid", 0, 35, 0) == [0, 35, 4]


def test_the_pattern_with_the_most_holes_wins_and_takes_them_all(robot):
    """Two holes of the lid also match the pair at the flange's far end."""
    def holes(*places):
        return [f'<slot type="hole" at="{x} {y} 0" diameter="3" length="4"/>' for x, y in places]

    own = [(0, 0), (20, 0), (0, 35)]
    write(robot, block("flange", '<box size="300 90 4"/>', *holes(*own, (110, 0), (110, 20))),
          *(block(name, '<box size="80 80 4"/>', *holes(*own), attributes='at="110 0 30"')
            for name in ("lid", "second", "third")))

    robot("mate", "lid", "flange", "--by", "pattern")
    robot("mate", "second", "flange", "--by", "pattern")

    assert point(robot, "lid", 0, 35, 0) == [0, 35, 4]
    assert point(robot, "second", 10, 0, 0) == [110, 10, 4]
    assert "is not free" in robot("mate", "third", "flange", "--by", "pattern", code=1)["reason"]
    robot("joint", "lid_joint", "--joint", "continuous")
    assert joints(robot)["lid_joint"]["pivot"][:2] == approx([20 / 3, 35 / 3])


def test_a_peg_is_squared_up_in_its_socket(robot):
    write(robot, block("plate", attributes='role="fixed"'),
          block("key", attributes='at="50 0 0" rotate="0 0 20"'))
    robot("slots", "plate", "--add", "socket", "--size", "4.2,8.2", "--length", 10)
    robot("slots", "key", "--add", "peg", "--size", "8,4", "--length", 10)

    assert robot("mate", "key", "plate")["type"] == "fixed"
    assert [abs(x) for x in shifted(robot.frames()["key"], (1, 0, 0))[:3]] == approx([0, 1, 0])


def test_hiding_and_editing_a_slot(robot):
    number, = slots(kit(robot), "bush", "hole")

    robot("slots", "bush", "--hide", number)
    assert "types do not match" in robot("mate", "bolt", "bush", code=1)["reason"]
    robot("slots", "bush", "--edit", number, "--diameter", 10.5)
    assert robot("mate", "bolt", "bush")["clearance"] == approx(0.5, abs=1e-4)


def test_a_taken_slot_grows_with_its_part(robot):
    kit(robot)("mate", "bolt", "bush")
    robot("place", "bush", "--scale", 1.1)

    assert [(slot["diameter"], slot["taken_by"]) for slot in slots(robot, "bush", "hole").values()
            ] == [(approx(11.22, abs=1e-4), "bolt")]


def plates(robot, places, own=None):
    def holes(places):
        return [f'<slot type="hole" at="{x} {y} 0" diameter="3" length="4"/>' for x, y in places]

    write(robot, block("plate", '<box size="500 500 4"/>', *holes(places)),
          block("lid", '<box size="480 480 4"/>', *holes(own or places),
                attributes='at="700 90 30" rotate="0 0 20"'))


@pytest.mark.parametrize("scatter", [0, 3])
def test_hundreds_of_holes_line_up(robot, scatter):
    random = Random(7)
    places = [(10 * x + random.uniform(0, scatter), 10 * y + random.uniform(0, scatter))
              for x in range(20) for y in range(20)]
    plates(robot, places, random.sample(places, len(places)))
    robot("mate", "lid", "plate", "--by", "pattern")

    assert point(robot, "lid", 100, 50, 0) == [100, 50, 4]
    assert [slot["taken_by"] for slot in slots(robot, "plate", "hole").values()] == ["lid"] * 400


def test_near_reaches_the_far_end_of_a_plate_full_of_holes(robot):
    plates(robot, [(10 * x, 10 * y) for x in range(20) for y in range(20)],
           [(0, 0), (10, 0), (0, 10), (10, 10)])
    robot("mate", "lid", "plate", "--by", "pattern", "--near", "0,0,2")

    assert point(robot, "lid", 5, 5, 0) == [5, 5, 4]


def test_a_hidden_hole_is_not_taken_by_a_pattern(robot):
    plates(robot, [(0, 0), (20, 0), (0, 35)])
    robot.path.write_text(robot.path.read_text().replace("<slot ", '<slot hidden="true" ', 1))
    robot("mate", "lid", "plate", "--by", "pattern")

    assert [slot["hidden"] for slot in slots(robot, "plate", "hole").values()
            if not slot["taken_by"]] == [True]


def test_splitting_gives_each_slot_to_its_body(robot):
    """A pin stands inside two rings, so the centres of all their slots lie in it."""
    bodies = [rod(6, 10), tube(30, 50, 10), tube(70, 100, 10)]
    triangles = b"".join(body[84:] for body in bodies)
    add(robot, "set", bodies[0][:80] + pack("<I", len(triangles) // 50) + triangles)
    add(robot, "sleeve", tube(100.2, 104, 4), "0,0,40")
    robot("slots", "set", "--add", "gear", "--teeth", 24, "--module", 2, "--at", "0,0,5")
    robot("mate", "sleeve", "set")
    before = robot.frames()["sleeve"]

    owners = {round(max(slot["diameter"] for slot in slots(robot, name, "shaft").values())): name
              for name in robot("split", "set")["parts"]}

    assert sorted(owners) == [6, 50, 100]
    assert [size for size, name in owners.items() if slots(robot, name, "gear")] == [50]
    assert [slot["taken_by"] for slot in slots(robot, owners[100], "shaft").values()] == ["sleeve"]
    assert [slot["taken_by"] for slot in slots(robot, "sleeve", "hole").values()] == [owners[100]]
    assert robot.frames()["sleeve"] == approx(before)


def test_the_text_leaves_out_small_faces_but_keeps_the_numbers(robot):
    add(robot, "stud", turned((0, 0), (60, 0), (60, 10), (4, 10), (4, 20), (0, 20)))
    tip, = (number for number, slot in slots(robot, "stud", "face").items() if slot["diameter"] < 5)

    def lines(*options):
        return robot.cli.run("slots", robot.path, "stud", *options).stdout.splitlines()

    assert lines()[-1] == "Smaller faces, which only --json lists: 1"
    assert [int(line.split(":")[0]) for line in lines()[:-1]] == [
        number for number in range(1, 6) if number != tip]
    assert lines("--hide", tip)[tip - 1].startswith(f"{tip}: face")


def test_a_size_needs_a_slot(robot):
    assert "--add or --edit" in kit(robot).refusal("slots", "bush", "--diameter", 5)
