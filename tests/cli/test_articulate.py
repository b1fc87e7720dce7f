"""Find Joints, on mechanisms whose joints are known by construction."""

import random
import sys
from math import cos, dist, radians, sin

import pytest
from pytest import approx

from support.assemblies import body, brick, gltf, joined, tube, turned
from support.axes import is_along
from support.paths import TOP
from support.robots import corners, joints, saved

sys.path.insert(0, str(TOP / "models" / "generator"))

import cad_arm  # noqa: E402
import glb  # noqa: E402
import machining  # noqa: E402
from assembly import Gear  # noqa: E402
from plates import circle, plate  # noqa: E402

SAMPLE = TOP / "models" / "cad-arm" / "cad-arm.glb"


def solid(shape):
    return list(shape.points), list(shape.triangles())


def bar(length, *holes, half=8, height=4):
    """Along x, with holes of (diameter, x)."""
    outline = [(-half, -half), (length + half, -half), (length + half, half), (-half, half)]
    return solid(plate(outline, [circle(diameter, x) for diameter, x in holes], 0, height))


def pin(diameter, length):
    return turned((0, 0), (diameter, 0), (diameter, length), (0, length))


def load(robot, *bodies):
    robot.cli.write("cad.gltf", gltf(*bodies))
    robot("add", "cad.gltf", "--bodies")
    return robot


def groups(answer):
    return [sorted(parts) for parts in answer["links"].values()]


def hinge(*more):
    """A lever that lies on a base, and on its pin."""
    base = joined((brick(120, 120, 6), (-60, -60, -6)), (pin(6, 12), (0, 0, -2)))
    return [body("base", base), body("lever", bar(50, (6.1, 0)), (0, 0, 0.2)), *more]


def test_a_hinge_is_found_and_nothing_moves(robot):
    load(robot, *hinge())
    answer = robot("articulate")
    joint, = answer["joints"]

    assert answer["links"] == {"base_link": ["base"], "link1": ["lever"]}
    assert (joint["type"], joint["parent"], joint["child"]) == ("revolute", "base_link", "link1")
    assert is_along(joint, (0, 0, 0), (0, 0, 1), 0.001)
    assert joint["confidence"] > 0.8 and "bore" in joint["evidence"]
    assert corners(robot, "link1") == [-8, -8, 0.2, 58, 8, 4.2]
    assert robot.frames()["link1"][:3] == [0, 0, 0.2]
    assert saved(robot).find("part[@name='base_link']").get("role") == "fixed"


def test_limits_are_where_the_links_meet(robot):
    """The side of the lever, 8 from its middle, meets a post of radius 4 at 40 from the axis."""
    base = joined((brick(120, 120, 6), (-60, -60, -6)), (pin(6, 12), (0, 0, -2)),
                  (pin(8, 12), (0, 40, -2)))
    load(robot, body("base", base), hinge()[1])
    joint, = robot("articulate")["joints"]
    touch = 17.458

    assert joint["axis"] == approx([0, 0, 1], abs=1e-5)
    assert joint["limits"] == approx([-270 + touch + 0.5, 90 - touch - 0.5], abs=0.5)


def test_holes_in_faces_that_overlap_a_little_set_no_limit(robot):
    base = solid(plate(circle(60), [circle(3, 0, 12)], -6, 0))
    load(robot, body("base", joined((base, (0, 0, 0)), (pin(6, 12), (0, 0, -2)))),
         body("lever", bar(50, (6.1, 0), (3, 12)), (0, 0, -0.1)))

    assert robot("articulate", "--base", "base")["joints"][0]["limits"] == [-180, 180]


def test_a_second_pin_locks_the_lever(robot):
    base = joined((brick(120, 120, 6), (-60, -60, -6)), (pin(6, 12), (0, 0, -2)),
                  (pin(6, 12), (30, 0, -2)))
    load(robot, body("base", base), body("lever", bar(50, (6.1, 0), (6.1, 30))))
    before = robot.path.read_bytes()

    assert "hold each other fast" in robot("articulate", code=1)["reason"]
    assert robot.path.read_bytes() == before


@pytest.mark.parametrize("bodies, reason", [
    ([body("one", brick(9, 9, 9))], "only one"),
    ([body(f"b{i}", tube(4, 10 + i, 5), (40 * i, 0, 0)) for i in range(5)], "do not touch"),
])
def test_a_lone_body_or_a_heap_gets_an_answer_and_no_change(robot, bodies, reason):
    load(robot, *bodies)
    before = robot.path.read_bytes()
    answer = robot("articulate", code=1)

    assert reason in answer["reason"]
    assert (answer["links"], answer["joints"], answer["candidates"]) == ({}, [], [])
    assert robot.path.read_bytes() == before


def test_a_body_that_touches_nothing_stays_loose(robot):
    load(robot, *hinge(body("spare", brick(9, 9, 9), (0, 0, 200))))

    assert robot("articulate")["loose"] == ["spare"]
    assert list(joints(robot)) == ["joint1"]
    assert corners(robot, "spare") == [0, 0, 200, 9, 9, 209]


def test_the_base_can_be_named(robot):
    load(robot, *hinge())

    assert groups(robot("articulate", "--base", "lever")) == [["lever"], ["base"]]


def test_a_file_that_was_added_whole_is_taken_apart(robot):
    robot("add", robot.cli.write("cad.gltf", gltf(*hinge())))

    assert groups(robot("articulate")) == [["base"], ["lever"]]


def test_names_that_are_taken_are_passed_over(robot):
    base, lever = hinge()
    load(robot, {**base, "name": "link1"}, {**lever, "name": "base_link"})
    robot("articulate")

    assert joints(robot)["joint1"]["parent"] == "base_link"
    assert corners(robot, "link1") == [-8, -8, 0.2, 58, 8, 4.2]


def test_gears_that_mesh_stay_apart(robot):
    def gear(teeth):
        return solid(machining.toothed_rim(Gear(teeth=teeth, module=2, width=8), 3.05))

    frame = joined((brick(160, 90, 6), (-50, -45, -10.2)), (pin(6, 14), (0, 0, -6)),
                   (pin(6, 14), (60, 0, -6)))
    load(robot, body("frame", frame), body("a", gear(32)),
         body("b", gear(28), (60, 0, 0), 180 / 28))
    answer = robot("articulate")

    assert sorted(groups(answer)) == [["a"], ["b"], ["frame"]]
    assert [joint["parent"] for joint in answer["joints"]] == ["base_link"] * 2


def test_a_loop_is_left_open_and_named(robot):
    frame = joined((brick(140, 120, 6), (-30, -30, -6)), (pin(6, 6), (0, 0, -2)),
                   (pin(6, 6), (80, 0, -2)))
    crank = joined((bar(50, (6.1, 0)), (0, 0, 0)), (pin(6, 8), (50, 0, 2)))
    load(robot, body("frame", frame), body("left", crank, (0, 0, 0.2), 90),
         body("right", crank, (80, 0, 0.2), 90),
         body("coupler", bar(80, (6.1, 0), (6.1, 80)), (0, 50, 4.4)))

    assert "1 more joint would close a loop" in robot.cli.run("articulate", robot.path).stderr
    assert len(joints(robot)) == 3


def sample_axes(upper_arm=cad_arm.UPPER_ARM):
    """Of the four servos, from the lengths and the angles that the sample is drawn with."""
    pan = radians(cad_arm.PAN)
    across = (-sin(pan), cos(pan), 0)
    reach, height, slope = 0, cad_arm.CHEEK + 6 + cad_arm.HORN + cad_arm.SHOULDER_HEIGHT, 0
    axes = [((0, 0, 0), (0, 0, 1))]

    for angle, length in [(cad_arm.SHOULDER, upper_arm), (cad_arm.ELBOW, cad_arm.FOREARM), (0, 0)]:
        axes.append(((reach * cos(pan), reach * sin(pan), height), across))
        slope += radians(angle)
        reach, height = reach + length * sin(slope), height + length * cos(slope)
    return axes


@pytest.mark.parametrize("seed", range(3))
def test_the_sample_is_found_however_it_stands(robot, seed):
    chance = random.Random(seed)
    turn = tuple(chance.uniform(-180, 180) if seed else 0 for _ in range(3))
    product = cad_arm.product()
    robot("add", robot.cli.write("arm.glb", glb.encode_tree(product.placed(product.at, turn))),
          "--bodies")
    answer = robot("articulate", "--base", "Foot")

    assert [joint["type"] for joint in answer["joints"]] == ["revolute"] * 4 + ["prismatic"] * 2
    assert list(robot("pose")["joints"]) == [f"joint{i}" for i in range(1, 7)]
    assert [len(parts) for parts in answer["links"].values()] == [6, 15, 20, 20, 16, 1, 1]
    assert all(joint["confidence"] > 0.75 for joint in answer["joints"])
    if seed == 0:
        assert all(is_along(joint, *axis, 0.01)
                   for joint, axis in zip(answer["joints"], sample_axes()))


def test_the_sample_moves_and_follows_a_revision(robot):
    robot("add", robot.cli.write("arm.glb", SAMPLE.read_bytes()), "--bodies")
    robot("articulate")
    before = robot.frames()
    robot.cli.json("convert", robot.path, "arm.mjcf")

    assert dist(robot.frames("joint3=30")["link4"][:3], before["link4"][:3]) == approx(
        2 * cad_arm.FOREARM * sin(radians(15)), abs=0.01)
    assert (robot.cli.folder / "arm.mjcf").read_text().count("<joint name=") == 6

    robot.cli.write("arm.glb", glb.encode_tree(cad_arm.product(cad_arm.UPPER_ARM + 10)))
    answer = robot("update")
    after = robot.frames()

    assert (answer["changed"], answer["joints"]) == (["Cheek", "Cheek 2"], ["joint3"])
    assert answer["added"] == answer["removed"] == answer["unmatched"] == []
    assert [dist(before[link][:3], after[link][:3]) for link in ("link2", "link3", "link6")] == (
        approx([0, 10, 10], abs=0.01))


@pytest.mark.parametrize("longer", [0, 10])
@pytest.mark.parametrize("turns", [(125, 0, 0, 0), (-170, 40, -100, -120), (30, -110, 0, 45)])
def test_a_revision_in_another_pose_keeps_zeros_and_limits(robot, monkeypatch, turns, longer):
    robot("add", robot.cli.write("arm.glb", SAMPLE.read_bytes()), "--bodies")
    robot("articulate")
    before = joints(robot)
    for name, turn in zip(["PAN", "SHOULDER", "ELBOW", "WRIST"], turns):
        monkeypatch.setattr(cad_arm, name, getattr(cad_arm, name) + turn)
    robot.cli.write("arm.glb", glb.encode_tree(cad_arm.product(cad_arm.UPPER_ARM + longer)))
    answer = robot("update")
    after = joints(robot)

    assert (answer["joints"], answer["unmatched"]) == (["joint3"] * (longer > 0), [])
    assert [joint["value"] for joint in after.values()] == approx([*turns, 0, 0], abs=0.01)
    assert [joint["limits"] for joint in after.values()] == [
        joint["limits"] for joint in before.values()]


def test_a_slider_that_is_shown_elsewhere_keeps_its_zero(robot):
    def slider(height):
        ring = plate([(-15, -15), (25, -15), (25, 15), (-15, 15)],
                     [[(5.1, -5.1), (5.1, 5.1), (-5.1, 5.1), (-5.1, -5.1)]], 0, 20)
        return [body("rail", brick(10, 10, 200), (-5, -5, 0)),
                body("carriage", solid(ring), (0, 0, height))]

    load(robot, *slider(20))("articulate", "--base", "rail")
    for height in (150, 40):
        robot.cli.write("cad.gltf", gltf(*slider(height)))

        assert robot("update")["joints"] == []
        assert joints(robot)["joint1"]["value"] == approx(height - 20, abs=1e-3)
        assert joints(robot)["joint1"]["limits"] == approx([-20, 160], abs=1e-3)


def test_what_is_found_on_a_mechanism_goes_to_the_part_that_it_touches(robot):
    lever = joined((bar(50, (6.1, 0)), (0, 0, 0)), (pin(6, 10), (50, 0, 2)))
    load(robot, hinge()[0], body("lever", lever, (0, 0, 0.2)),
         body("finger", bar(30, (6.1, 0)), (50, 0, 6), 90),
         body("pad", brick(9, 9, 3), (15, -4, 4.2)))
    robot("attach", "lever", "--to", "base", "--joint", "revolute", "--name", "mine")
    robot("articulate", "--base", "base")

    assert joints(robot)["joint1"]["parent"] == "lever"
    assert [member.get("name") for member in saved(robot).find("part[@name='lever']")] == [
        "lever", "pad"]
    assert robot.frames("mine=90")["link1"][:2] == approx([0, 50], abs=1e-3)


def test_a_link_that_the_user_has_named_keeps_its_name(robot):
    load(robot, *hinge(body("pad", brick(9, 9, 3), (15, -4, 4.2))))
    robot("merge", "lever", "pad", "--name", "arm")

    assert list(robot("articulate")["links"]) == ["base_link", "arm"]
    assert "joined already" in robot("articulate", code=1)["reason"]
