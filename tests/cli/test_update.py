"""Revised CAD: bodies are recognised, joints follow their features, and new bodies join links."""

import os
import random
import re
from math import cos, radians, sin

import pytest
from pytest import approx

from support import meshes
from support.assemblies import body, brick, gltf, group, joined, screw, tube, turned
from support.robots import corners, joints, saved

PIN = turned((0, 0), (6, 0), (6, 14), (0, 14))
NOTHING = {"changed": [], "moved": [], "added": [], "removed": [], "joints": [], "unmatched": []}


def bar(length, width=12, height=6):
    """With an eye at the origin and one at that length along x."""
    return joined((tube(6, 16, height), (0, 0, 0)), (tube(6, 16, height), (length, 0, 0)),
                  (brick(length - 18, width, height), (9, -width / 2, 0)))


def arm(upper=100, fore=80, screws=(20, 30, 40), bracket=False, elbow=0):
    """By name: a base, two bars and a hand, pinned together about z, with a row of screws."""
    wrist = (upper + fore * cos(radians(elbow)), fore * sin(radians(elbow)))
    along = (cos(radians(elbow)), sin(radians(elbow)))
    bodies = {
        "base": (brick(60, 50, 10), (-30, -25, -10), 0),
        "shoulder pin": (PIN, (0, 0, 0), 0),
        "upper": (bar(upper), (0, 0, 0), 0),
        "elbow pin": (PIN, (upper, 0, 0), 0),
        "fore": (bar(fore, 10), (upper, 0, 6), elbow),
        "wrist pin": (PIN, (*wrist, 6), elbow),
        "hand": (joined((tube(6, 14, 6), (0, 0, 0)), (brick(30, 8, 6), (8, -1, 0))),
                 (*wrist, 12), elbow),
        **{f"screw {x}": (screw(3, 4), (upper + x * along[0], x * along[1], 8), elbow)
           for x in screws}}
    if bracket:
        bodies["bracket"] = (brick(20, 8, 15), (40, -4, 6), 0)
        bodies["bracket screw"] = (screw(3, 4), (50, 0, 17), 0)
    return bodies


def write(cli, bodies, seed=None, name="arm.gltf"):
    """Calls them Body1, Body2... as a CAD program does, in an order that the seed shuffles.
    Returns those names by the true ones."""
    order = list(bodies)
    if seed is not None:
        random.Random(seed).shuffle(order)
    names = {true: f"Body{number}" for number, true in enumerate(order, 1)}
    cli.write(name, gltf(*(body(names[true], *bodies[true]) for true in order)))
    return names


@pytest.fixture
def built(robot):
    """That arm as four links, whose members have their true names."""
    names = write(robot.cli, arm())
    robot("add", "arm.gltf", "--bodies")
    for true, name in names.items():
        robot("rename", name, true)

    robot("set", "screw 40", "--mass", "0.5")
    robot("merge", "base", "shoulder pin", "--name", "base_link")
    robot("merge", "upper", "elbow pin", "--name", "upper_link")
    robot("merge", "fore", "wrist pin", "screw 20", "screw 30", "screw 40", "--name", "fore_link")
    for name, child, parent, x in [("shoulder", "upper_link", "base_link", 0),
                                   ("elbow", "fore_link", "upper_link", 100),
                                   ("wrist", "hand", "fore_link", 180)]:
        robot("attach", child, "--to", parent, "--joint", "revolute", "--name", name,
              "--pivot", f"{x},0,6", "--axis", "0,0,1", "--limits", "-90,90", "--reframe")
    return robot


def members(robot):
    return {part.get("name"): sorted(member.get("name") for member in part.iter("member"))
            for part in saved(robot).iter("part")}


def pivots(robot):
    frames = robot.frames()
    return [round(number, 3) for name in ("upper_link", "fore_link", "hand")
            for number in frames[name][:2]]


def check_places(robot, bodies, **parts):
    """Each of the robot's bodies stands where a file of that body alone has it."""
    for link in [name for name, own in members(robot).items() if own]:
        robot("split", link)
    robot.cli.json("new", "truth.xml", "--force")
    names = write(robot.cli, bodies, name="truth.gltf")
    robot.cli.json("add", "truth.xml", "truth.gltf", "--bodies")

    assert len(members(robot)) == len(bodies)
    for name in bodies:
        true = robot.cli.json("mass", "truth.xml", names[name])
        own = robot("mass", parts.get(name, name))
        assert [*own["centre"], own["volume"]] == approx([*true["centre"], true["volume"]],
                                                         rel=1e-4, abs=1e-3), name


def sort(answer):
    return {key: sorted(names) for key, names in answer.items()}


@pytest.mark.parametrize("way", ["in place", "new file"])
@pytest.mark.parametrize("seed", range(3))
def test_a_revision_is_followed(built, way, seed):
    """The screws move by their own pitch, so each comes to stand where another stood."""
    revised = arm(upper=110, screws=(20, 40), bracket=True)
    names = write(built.cli, revised, seed, "arm.gltf" if way == "in place" else "v2.gltf")
    answer = built("update", *(["arm.gltf", "v2.gltf"] if way == "new file" else []))
    added = sorted(answer["added"])

    assert [re.sub(" 2$", "", name) for name in added] == sorted(
        [names["bracket"], names["bracket screw"]])
    assert sort(answer) == {
        "changed": ["upper"], "added": added, "removed": ["screw 30"], "unmatched": [],
        "moved": ["elbow pin", "fore", "hand", "screw 20", "screw 40", "wrist pin"],
        "joints": ["elbow"]}
    assert members(built)["upper_link"] == sorted(["elbow pin", "upper", *added])
    assert pivots(built) == [0, 0, 110, 0, 190, 0]
    assert built.frames("elbow=90")["hand"][:2] == approx([110, 80], abs=1e-3)
    assert built("update") == NOTHING

    check_places(built, revised, **{
        true: next(name for name in added if name.split()[0] == names[true])
        for true in ("bracket", "bracket screw")})
    assert built("mass", "screw 40")["mass"] == 0.5


def test_opening_a_revised_assembly_follows_and_says_so(built):
    before = built.path.read_bytes()
    write(built.cli, arm(upper=110, screws=(20, 40)), 1)

    assert pivots(built) == [0, 0, 110, 0, 190, 0]
    assert re.search("Removed.*screw 30", built.cli.run("tree", built.path).stderr)
    assert "“screw 30” is no longer" in built("validate", code=1)["problems"][0]
    assert built.path.read_bytes() == before


def test_neighbouring_links_change_together(built):
    revised = arm(upper=90, fore=105)
    write(built.cli, revised, 4)

    assert sort(built("update"))["joints"] == ["elbow", "wrist"]
    assert pivots(built) == [0, 0, 90, 0, 195, 0]
    check_places(built, revised)


def test_a_posed_robot_follows_too(built):
    built("pose", "shoulder=90", "--save")
    write(built.cli, arm(upper=110), 2)
    built("update")

    assert pivots(built) == [0, 0, 0, 110, 0, 190]


def test_a_joint_that_cad_shows_turned_keeps_its_zero_and_its_limits(built):
    revised = arm(elbow=60)
    write(built.cli, revised, 3)

    assert built("update")["joints"] == []
    assert joints(built)["elbow"]["value"] == approx(60, abs=1e-3)
    assert built.frames("elbow=0")["hand"][:2] == approx([180, 0], abs=1e-3)
    check_places(built, revised)


def test_a_turn_past_the_limit_is_reported_and_the_users_pose_stays(built):
    write(built.cli, arm(elbow=120), 3)
    assert built("update", "--dry-run")["unmatched"] == ["elbow"]

    write(built.cli, arm())
    built("pose", "elbow=20", "--save")
    write(built.cli, arm(elbow=40), 3)
    assert built("update")["unmatched"] == []
    assert joints(built)["elbow"]["value"] == 20


def test_a_given_inertia_outlasts_a_new_body(built):
    built("set", "upper_link", "--mass", "0.5", "--centre", "9,0,0", "--inertia", "1,2,2.5,0,0,0")
    before = built("mass", "upper_link")
    write(built.cli, arm(bracket=True))

    assert len(built("update")["added"]) == 2
    assert [built("mass", "upper_link")[key] for key in ("mass", "centre")] == [
        before["mass"], before["centre"]]


def test_a_mesh_of_another_file_goes_with_its_link(built):
    built("add", built.cli.write("lamp.stl", meshes.binary_stl(*brick(4, 4, 4))), "--unit", "mm")
    built("place", "lamp", "--at", "150,0,12")
    built("merge", "fore_link", "lamp", "--name", "fore_link")
    write(built.cli, arm(upper=110))
    built("update")
    built("split", "fore_link")

    assert built("mass", "lamp")["centre"] == approx([162, 2, 14], abs=1e-3)


def test_a_body_that_the_user_deleted_stays_away(robot):
    names = write(robot.cli, arm())
    robot("add", "arm.gltf", "--bodies")
    robot("remove", names["hand"])
    write(robot.cli, arm(), 5)

    assert robot("update") == NOTHING
    assert len(members(robot)) == len(names) - 1


def test_a_new_body_that_touches_nothing_is_loose(built):
    names = write(built.cli, {**arm(), "sign": (brick(9, 9, 30), (0, 200, 0), 0)}, 6)

    assert built("update")["added"] == [names["sign"]]
    assert corners(built, names["sign"]) == [0, 200, 0, 9, 209, 30]


def test_a_link_that_has_lost_its_body_keeps_its_joint_and_gets_it_back(built):
    write(built.cli, {name: shape for name, shape in arm().items() if name != "hand"}, 7)

    assert built("update") == {**NOTHING, "unmatched": ["hand"]}
    assert "wrist" in joints(built)
    assert "no longer holds" in built.cli.run("validate", built.path, code=1).stdout

    write(built.cli, arm(), 8)
    assert built("update") == NOTHING
    check_places(built, arm())


def test_an_unrelated_file_is_refused(built):
    built.cli.write("other.gltf", gltf(body("a", brick(1, 1, 900)), body("b", brick(700, 1, 1))))

    assert "none of the bodies" in built.refusal("update", "arm.gltf", "other.gltf")
    assert "No part uses" in built.refusal("update", "other.gltf", "other.gltf")
    assert "both" in built.refusal("update", "arm.gltf")


def test_bodies_are_known_by_their_place_in_the_tree(robot):
    def wheels(left, right):
        return gltf(group("left", body("wheel", tube(4, 40, 8)), body("cap", PIN), at=left),
                    group("right", body("wheel", tube(4, 40, 8)), body("cap", PIN), at=right))

    robot.cli.write("cart.gltf", wheels((0, 50, 0), (0, -50, 0)))
    robot("add", "cart.gltf", "--bodies")
    robot.cli.write("cart.gltf", wheels((0, -50, 0), (0, 50, 0)))
    robot("update")

    assert robot("mass", "wheel")["centre"] == approx([0, -50, 4], abs=1e-3)


def test_a_mate_follows_its_hole_in_a_file_of_its_own(robot):
    robot.cli.write("bar.stl", meshes.binary_stl(*bar(100)))
    robot.cli.write("pin.stl", meshes.binary_stl(*PIN))
    robot("add", "bar.stl", "--unit", "mm")
    robot("add", "pin.stl", "--unit", "mm")
    robot("place", "pin", "--at", "100,0,20")
    robot("mate", "pin", "bar")
    x, y, z = robot.frames()["pin"][:3]
    robot.cli.write("bar.stl", meshes.binary_stl(*bar(130)))

    assert x == approx(100, abs=1e-3)
    assert robot("update") == {**NOTHING, "changed": ["bar"], "joints": ["pin_joint"]}
    assert robot.frames()["pin"][:3] == approx([130, y, z], abs=1e-3)
    assert saved(robot).find("part/slot[@taken-by='pin']").get("at").startswith("130")


def test_a_typed_joint_on_a_whole_file_follows_only_a_feature(robot):
    robot.cli.write("v1.stl", meshes.binary_stl(*bar(100)))
    robot.cli.write("v2.stl", meshes.binary_stl(*bar(130)))
    robot("add", "v1.stl", "--unit", "mm", "--name", "bar")
    for name, x in [("on hole", 100), ("beside", 60)]:
        robot("frame", name, "--at", f"{x},0,6")
        robot("attach", name, "--to", "bar", "--joint", "revolute")
    robot("update", "v1.stl", "v2.stl")

    assert [robot.frames()[name][0] for name in ("on hole", "beside")] == approx([130, 60])


def cubes(*places):
    return gltf(*(body("Cube", brick(10, 10, 10), (x, 0, 0)) for x in places),
                body("plate", brick(100, 10, 2), (0, 0, -2)))


@pytest.fixture
def by_name(robot):
    """An assembly that knows the bodies of its file by name alone, and was saved after it."""
    os.utime(robot.cli.write("cubes.gltf", cubes(0, 20, 40)), (1e9, 1e9))
    robot.cli.write("v1.gltf", cubes(0, 20, 40))
    robot.path.write_text('<assembly version="1">' + "".join(
        f'<part name="{name}"><mesh file="cubes.gltf" body="{own}"/></part>' for name, own in
        [("a", "Cube"), ("b", "Cube 2"), ("c", "Cube 3"), ("plate", "plate")]) + "</assembly>")
    os.utime(robot.path, (1.1e9, 1.1e9))
    return robot


def test_such_an_assembly_learns_its_bodies_when_it_is_saved(by_name):
    assert by_name.cli.run("set", by_name.path, "c", "--mass", "1").stderr == ""
    by_name.cli.write("cubes.gltf", cubes(40, 20))

    assert by_name("update") == {**NOTHING, "removed": ["a"]}
    assert by_name("mass", "c")["centre"][0] == approx(45)


def test_a_lost_count_shows_no_wrong_body(by_name):
    by_name.cli.write("cubes.gltf", cubes(20, 40))

    assert by_name("update")["unmatched"] == ["a", "b", "c"]
    assert [by_name("mass", name)["volume"] for name in ("a", "b", "plate")] == approx([0, 0, 2000])
    assert by_name("update", "v1.gltf", "cubes.gltf") == {**NOTHING, "removed": ["a"]}
    assert [by_name("mass", name)["centre"][0] for name in "bc"] == approx([25, 45])


def test_a_newer_file_is_doubted(by_name):
    by_name.cli.write("cubes.gltf", cubes(40, 20, 0))

    assert "may have changed" in by_name.cli.run("tree", by_name.path).stderr
    assert by_name("update")["unmatched"] == ["a", "b", "c"]
    assert "may have changed" in by_name.cli.run("tree", by_name.path).stderr
    assert by_name("update", "v1.gltf", "cubes.gltf") == NOTHING
    assert by_name("mass", "a")["centre"][0] == approx(5)


def test_the_user_can_vouch_for_doubted_bodies(by_name):
    by_name.cli.write("cubes.gltf", cubes(0, 20, 40))

    assert by_name("update", "cubes.gltf", "cubes.gltf") == NOTHING
    assert by_name.cli.run("tree", by_name.path).stderr == ""


def test_the_earlier_file_puts_right_what_nothing_else_shows(by_name):
    os.utime(by_name.cli.write("cubes.gltf", cubes(40, 20, 0)), (1e9, 1e9))
    by_name("update", "v1.gltf", "cubes.gltf")

    assert by_name("mass", "a")["centre"][0] == approx(5)
    assert "No part uses" in by_name.refusal("update", "v1.gltf", "cubes.gltf")
