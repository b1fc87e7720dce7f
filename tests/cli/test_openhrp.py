"""Jointed VRML robots, in OpenHRP's Humanoid, Joint and Segment nodes."""

from math import degrees, pi, sqrt

import pytest
from pytest import approx

from support.paths import CORPUS
from support.robots import check_frames, convert, corners, joints, numbers, saved

PROTOS = """
PROTO Joint [ field SFVec3f translation 0 0 0 field SFRotation rotation 0 0 1 0
  field SFVec3f center 0 0 0 field MFNode children [] field SFString jointType ""
  field SFVec3f jointAxis 0 0 1 field MFFloat llimit [] field MFFloat ulimit [] ]
{ Transform { translation IS translation rotation IS rotation center IS center
              children IS children } }
PROTO Segment [ field MFNode children [] field SFFloat mass 0 field SFVec3f centerOfMass 0 0 0
  field MFFloat momentsOfInertia [0 0 0 0 0 0 0 0 0] ] { Group { children IS children } }
PROTO Humanoid [ field MFNode humanoidBody [] field MFNode joints [] ]
{ Group { children IS humanoidBody } }
"""

ARM = f"""
Humanoid {{ humanoidBody DEF WAIST Joint {{ jointType "fixed" translation 0 0 1 children [
  DEF BODY Segment {{ children DEF CUBE Shape {{ geometry Box {{ size 0.2 0.2 0.2 }} }} }}
  DEF ELBOW Joint {{ jointType "rotate" translation 1 0 0 rotation 0 0 1 {pi / 2} jointAxis 1 0 0
    llimit [-1] ulimit [2] children [
    DEF ARM Segment {{ mass 1 centerOfMass 0 0 0.3 momentsOfInertia [1 0.1 0 0.1 2 0 0 0 2.5] }}
    Transform {{ translation 0 0 -0.1 children Segment {{ mass 3 }} }}
    DEF RAIL Joint {{ jointType "slide" translation 0 0 0.5 llimit [0] ulimit [0.2]
      children DEF HAND Segment {{ children USE CUBE }} }} ] }}
  DEF WHEEL Joint {{ jointType "rotate" center 0.1 0 0 }} ] }}
  joints [ USE WAIST USE ELBOW ] }}
"""

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus of real robots is absent")


@pytest.fixture(params=[PROTOS, ""], ids=["declared", "bare"])
def arm(cli, request):
    return convert(cli, cli.write("arm.wrl", "#VRML V2.0 utf8" + request.param + ARM))


def masses(robot):
    return {part.get("name"): float(part.find("inertia").get("mass"))
            for part in saved(robot).iter("part")}


def test_joints(arm):
    assert [(name, joint["type"], joint["parent"], joint.get("limits"))
            for name, joint in joints(arm).items()] == [
        ("ELBOW", "revolute", "BODY", approx([degrees(-1), degrees(2)])),
        ("RAIL", "prismatic", "ARM", [0, 200]),
        ("WHEEL", "continuous", "BODY", None)]
    check_frames(arm.frames("ELBOW=90", "RAIL=100", "WHEEL=90"),
                 {"HAND": [1600, 0, 1000, 0.5, 0.5, 0.5, 0.5],
                  "WHEEL": [100, -100, 1000, 0, 0, sqrt(0.5), sqrt(0.5)]})


def test_shapes_move_with_their_links(arm):
    arm("pose", "ELBOW=90", "--save")

    assert corners(arm, "BODY") == [-100, -100, 900, 100, 100, 1100]
    assert corners(arm, "HAND") == [1400, -100, 900, 1600, 100, 1100]


def test_the_segments_of_a_link_are_one_mass(arm):
    """1 kg at 0.3 m and 3 kg at -0.1 m balance, and add 0.12 kg·m² about x and y."""
    inertia = saved(arm).find("part[@name='ARM']/inertia")

    assert inertia.attrib == {"mass": "4", "moments": "1.12 2.12 2.5", "products": "0.1 0 0"}


def test_it_is_not_edited(arm):
    assert "convert" in arm.cli.refusal("remove", "arm.wrl", "HAND")


def test_a_plain_part_is_no_robot(cli):
    cli.write("box.wrl", "#VRML V2.0 utf8\nShape { geometry Box {} }")

    assert "part file" in cli.refusal("tree", "box.wrl")


@needs_corpus
def test_pa10(cli):
    robot = convert(cli, CORPUS / "robots/pa10/pa10.main.wrl")
    found = joints(robot)
    axes = [f"J{number}" for number in range(1, 8)]

    assert list(found) == axes + ["HAND_L", "HAND_R"]
    assert [found[name]["limits"] for name in axes] == [
        approx([-most, most], abs=1e-5) for most in (177, 94, 174, 137, 255, 165, 255)]
    assert found["HAND_L"]["type"] == "prismatic"
    assert list(masses(robot).values()) == [3.04, 9.78, 8.41, 3.52, 4.31, 3.45, 1.46, 0.24, .5, .5]
    assert robot.frames("J2=90")["J7_LINK"][:3] == approx([-2.5, -1030, 315])


@needs_corpus
def test_rh2(cli):
    robot = convert(cli, CORPUS / "robots/rh2/RH2_WithArm_withoutSensor.wrl")
    found = joints(robot)
    wheels = ["MAIN_WHEEL1", "MAIN_WHEEL2", "CASTER1", "CASTER_WHEEL1", "CASTER2", "CASTER_WHEEL2"]
    limits = {"J1": [-160, 160], "J2": [-65, 130], "J3": [-0.097, 150], "J4": [-160, 160],
              "J5": [-90, 130], "J6": [-165, 165], "J7": [-0.1, 90]}

    assert list(robot("pose")["joints"]) == wheels + list(limits)
    assert {found[name]["type"] for name in wheels} == {"continuous"}
    for name, span in limits.items():
        assert found[name]["limits"] == approx(span, abs=1e-3)

    assert robot("tree")["parts"][0]["role"] == "floating"
    assert (masses(robot)["BODY_LINK"], masses(robot)["J7_LINK"]) == (32.015703, 0.04498389)
    assert numbers(saved(robot).find("joint[@name='J1']"), "speed") == approx([45])


def test_a_joint_of_an_unknown_type_is_named(cli):
    path = cli.write("ball.wrl", "#VRML V2.0 utf8\n" + ARM.replace('"slide"', '"ball"'))

    assert "ball.wrl:9: Mortise has no joint of the type “ball”" in cli.run("tree", path).stderr
