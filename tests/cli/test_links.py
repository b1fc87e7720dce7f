"""The product tree of an assembly's file, and links of many bodies."""

from xml.etree import ElementTree

import pytest
from pytest import approx

from support import meshes
from support.assemblies import body, brick, gltf, group, screw, tube, turned
from support.meshes import flat
from support.robots import check_frames, corners, joints, saved

CUBE = brick(10, 10, 10)


def add(robot, *roots):
    robot.cli.write("parts.gltf", gltf(*roots))
    return robot("add", "parts.gltf", "--bodies")["parts"]


def groups(robot):
    return {part.get("name"): part.get("group") for part in saved(robot).iter("part")}


def mass_of(robot, *part):
    answer = robot("mass", *part)
    return [answer["mass"], *answer["centre"], *(1e6 * x for x in flat(answer["inertia"]))]


@pytest.fixture
def three(robot):
    """Three cubes of 1 cm³ in a row along x."""
    add(robot, *(body(name, CUBE, (20 * i, 0, 0)) for i, name in enumerate("abc")))
    return robot


def test_bodies_keep_their_nesting(robot):
    def servo(x):
        return group("servo 1/2", body("case", CUBE), body("horn", CUBE, (0, 0, 10)), at=(x, 0, 0))

    add(robot, group("whole", group("arm", servo(0), servo(20), group(None, body("bar", CUBE))),
                     body("base", CUBE)))

    assert groups(robot) == {"case": "arm/servo 1-2", "horn": "arm/servo 1-2",
                             "case 2": "arm/servo 1-2 2", "horn 2": "arm/servo 1-2 2",
                             "bar": "arm", "base": None}


def test_a_body_whose_name_says_nothing_goes_by_its_component(robot):
    assert add(robot, group("bracket", group("Body1", body("Body1", CUBE))),
               group("motor", body("Body1", CUBE), body("Body7", CUBE), body(None, CUBE)),
               body("Body1", CUBE)) == ["bracket", "motor Body1", "Body7", "motor 4", "Body1 3"]


def test_collada_nodes_nest(robot):
    inner = b'<node name="%s"><instance_geometry url="#brick"/></node>'
    hand = b'<node id="hand" name="hand">' + inner % b"a" + inner % b"b" + b"</node>"
    robot.cli.write("parts.dae", meshes.dae().replace(b"</node>", b"</node>" + hand))
    robot("add", "parts.dae", "--bodies")

    assert list(groups(robot).values()) == [None, "hand", "hand"]


def test_a_group_can_be_typed(three):
    assert three("set", "a", "b", "--group", "/arm / wrist/")["group"] == "arm/wrist"
    three("set", "b", "--group", "/")

    assert groups(three) == {"a": "arm/wrist", "b": None, "c": None}


def test_a_mass_typed_for_many_is_their_total(robot):
    add(robot, body("small", CUBE), body("large", brick(10, 10, 30), (20, 0, 0)))
    robot("set", "small", "large", "--mass", "2")

    assert [robot("mass", name)["mass"] for name in ("small", "large")] == approx([0.5, 1.5])
    assert "one part" in robot.refusal("set", "small", "large", "--centre", "0,0,0")


def test_many_parts_are_removed_at_once(three):
    three("remove", "a", "c")
    assert list(groups(three)) == ["b"]


def test_each_body_keeps_its_mass(three):
    three("set", "a", "--density", "3000")
    three("set", "b", "--mass", "0.005")
    three("set", "c", "--mass", "0.002", "--centre", "41,2,3", "--inertia", "1e-7,2e-7,2e-7,0,0,0")
    three("place", "c", "--at", "1,2,3", "--rotate", "10,20,30")
    three("place", "b", "--scale", "1,2,-1")
    before = {name: mass_of(three, name) for name in "abc"}
    whole = mass_of(three)

    assert three("merge", "a", "b", "c", "--name", "link")["part"] == "link"
    assert list(groups(three)) == ["link"]
    assert whole[0] == approx(0.010)
    assert mass_of(three, "link") == approx(whole, abs=1e-7)

    assert three("split", "link")["parts"] == ["a", "b", "c"]
    for name in "abc":
        assert mass_of(three, name) == approx(before[name], abs=1e-7)


def test_a_mass_or_a_material_for_the_link_goes_to_its_bodies(three):
    three("set", "a", "--density", "3000")
    three("merge", "a", "b", "--name", "link")

    assert three("set", "link", "--mass", "8")["mass"] == 8
    assert three("mass", "link")["centre"] == approx([10, 5, 5])
    three("split", "link")
    assert [three("mass", name)["mass"] for name in "ab"] == approx([6, 2])

    three("merge", "a", "b", "--name", "link")
    assert three("set", "link", "--material", "steel")["mass"] == approx(2 * 7.85e-3)


def test_each_body_keeps_its_colour(three):
    three("set", "a", "--colour", "#ff0000")
    three("merge", "a", "b", "--name", "link")

    assert [shape.get("colour") for shape in three("shape", "link")["shapes"]] == ["#ff0000", None]
    three("split", "link")
    assert [three("set", name).get("colour") for name in "ab"] == ["#ff0000", None]


def test_links_merge_into_links_and_nothing_moves(three):
    three("place", "b", "--rotate", "0,0,90")
    three("merge", "b", "c", "--name", "pair")
    three("merge", "a", "pair", "--name", "all")

    assert three("split", "all")["parts"] == ["a", "b", "c"]
    assert corners(three, "b") == [-10, 20, 0, 0, 30, 10]
    assert corners(three, "c") == [40, 0, 0, 50, 10, 10]


def test_a_link_takes_over_the_joints_of_its_bodies(three):
    three("frame", "tool", "--at", "50,0,0")
    three("attach", "c", "--to", "a", "--joint", "revolute", "--name", "hinge", "--pivot", "15,0,0")
    three("attach", "tool", "--to", "b")
    three("merge", "b", "c", "--name", "arm")

    assert list(joints(three)) == ["hinge", "tool_joint"]
    assert three.frames("hinge=90")["tool"][:3] == approx([15, 35, 0])


def test_a_link_cannot_hang_on_two_joints(three):
    for name in "bc":
        three("attach", name, "--to", "a", "--joint", "revolute")

    assert "different joints" in three.refusal("merge", "b", "c", "--name", "link")


@pytest.mark.parametrize("shape, is_fastener", [
    (screw(3, 8), True), (screw(6, 40), True), (screw(4, 4), True),
    (tube(3.2, 7, 0.5), True), (tube(5, 8.8, 4), True),
    (turned((0, 0), (4, 0), (4, 20), (0, 20)), False),  # A pin.
    (turned((0, 0), (20, 0), (20, 3), (0, 3)), False),  # A disc.
    (turned((0, 0), (8, 0), (8, 2), (4, 2), (4, 3), (8, 3), (8, 5), (0, 5)), False),  # A pulley.
    (tube(4, 20, 3), False), (tube(4, 7, 30), False), (screw(20, 30), False), (CUBE, False)])
def test_fasteners_are_told_by_their_shape(robot, shape, is_fastener):
    add(robot, body("plate", brick(200, 200, 5)), body("other", shape, (30, 30, 5), turn=20))
    robot("place", "other", "--rotate", "30,40,0")
    link = robot("merge", "plate", "other", "--name", "link")

    assert link["fasteners"] == ["other"] * is_fastener


def test_a_link_exports_as_one_without_its_fasteners(robot):
    add(robot, body("plate", brick(50, 50, 5)), body("screw", screw(), (10, 10, 5)))
    whole = robot("mass")["mass"]
    robot("merge", "plate", "screw", "--name", "link")
    robot.cli.json("convert", robot.path, "out.urdf")
    [link] = ElementTree.parse(robot.cli.folder / "out.urdf").findall("link[visual]")

    assert (len(link.findall("visual")), len(link.findall("collision"))) == (2, 1)
    assert float(link.find("inertial/mass").get("value")) == approx(whole)

    robot("split", "link")
    assert robot("shape", "screw")["shapes"][0]["for"] == "both"


def test_a_frame_lands_on_its_joint_and_nothing_moves(three):
    three("attach", "c", "--to", "b")
    three("slots", "b", "--add", "hole", "--at", "25,5,5", "--axis", "1,0,0", "--diameter", "2")
    three("attach", "b", "--to", "a", "--joint", "revolute", "--name", "hinge",
          "--axis", "0,1,0", "--pivot", "15,0,5", "--reframe")

    check_frames(three.frames(), {"b": [15, 0, 5, -1, 0, 0, 1], "c": [0, 0, 0, 0, 0, 0, 1]})
    assert corners(three, "b") == [20, 0, 0, 30, 10, 10]
    assert saved(three).find("part/slot").get("at") == "10 0 5"
    assert three.frames("hinge=180")["c"][:3] == approx([30, 0, 10])


def test_a_frame_in_a_link_keeps_its_place(robot):
    robot("shape", "a", "--add", "box", "--size", "9,9,9")
    robot("shape", "b", "--add", "box", "--size", "9,9,9")
    robot("frame", "tool", "--at", "50,0,0")
    robot("merge", "a", "tool", "b", "--name", "link")
    robot("place", "link", "--at", "0,7,0")

    assert robot.frames()["tool"][:3] == [50, 7, 0]


def test_a_shape_for_collision_adds_no_mass_to_a_link_and_a_split_keeps_allowed_pairs(robot):
    for name in "abc":
        robot("shape", name, "--add", "box", "--size", "10,10,10")
    robot("merge", "a", "b", "--name", "link")
    robot("allow", "link", "c")
    robot("shape", "link", "--add", "box", "--size", "20,20,20", "--for", "collision")
    assert robot("mass", "link")["mass"] == approx(0.002)

    robot("split", "link")
    assert all(saved(robot).find(f"allow[@part='{part}'][@with='{other}']") is not None
               for part, other in [("a", "c"), ("c", "b")])
