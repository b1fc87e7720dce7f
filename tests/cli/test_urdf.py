"""Each construct of URDF, but for meshes."""

from math import cos, degrees, pi, sin, sqrt
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.cli import Robot
from support.robots import (check_frames, convert, corners, joint, joints, limb, limit, link,
                            numbers, saved, shape, urdf)

BASE = link("base")
BOX = '<box size="0.1 0.2 0.3"/>'
HALF = sqrt(0.5)


def imported(cli, *elements, **options):
    return convert(cli, cli.write("robot.urdf", urdf(*elements, **options)))


@pytest.fixture(params=["direct", "imported"])
def read(cli, request):
    def read_robot(*elements):
        path = cli.write("robot.urdf", urdf(*elements))
        return Robot(cli, path) if request.param == "direct" else convert(cli, path)

    return read_robot


def test_simple_joints(read):
    robot = read(
        limb("hinge", "revolute", '<origin xyz="0 0 0.1"/><axis xyz="0 0 2"/>', limit(-1, 2)),
        limb("rail", "prismatic", limit(0, 0.5), parent="hinge"),
        limb("wheel", "continuous", '<axis xyz="0 0 -1"/>', parent="rail"),
        limb("tip", "fixed", '<origin xyz="0.01 0 0"/><axis xyz="0 0 0"/>', parent="wheel"),
        BASE)
    answer = robot("pose", "hinge=90", "rail=200", "wheel=450")

    assert answer["joints"] == approx({"hinge": 90, "rail": 200, "wheel": 450})
    check_frames(answer["frames"], {"rail": [0, 200, 100, 0, 0, HALF, HALF],
                                    "tip": [10, 200, 100, 0, 0, 0, 1]})
    assert joints(robot)["hinge"]["limits"] == approx([degrees(-1), degrees(2)])
    assert joints(robot)["rail"]["limits"] == [0, 500]
    assert robot("tree")["parts"][0]["role"] == "fixed"


@pytest.mark.parametrize("turn", [f'rpy="{pi / 2} 0 {pi / 2}"', 'quat_xyzw="0.5 0.5 0.5 0.5"'])
def test_origin_turns_about_x_first(read, turn):
    robot = read(BASE, limb("a", "fixed", f'<origin xyz="1 2 3" {turn}/>'))

    check_frames(robot.frames(), {"a": [1000, 2000, 3000, 0.5, 0.5, 0.5, 0.5]})


def test_planar_joint(read):
    robot = read(BASE, limb("p", "planar", '<origin xyz="0 0 1"/><axis xyz="0 0 1"/>'))

    check_frames(robot.frames("p_x=10", "p_y=20", "p_theta=90"),
                 {"p": [10, 20, 1000, 0, 0, HALF, HALF]})


def test_floating_joint(read):
    robot = read(BASE, limb("f", "floating"))

    check_frames(robot.frames("f_x=1", "f_y=2", "f_z=3", "f_yaw=90", "f_pitch=0", "f_roll=90"),
                 {"f": [1, 2, 3, 0.5, 0.5, 0.5, 0.5]})


def test_made_up_names_give_way_to_the_files_own(read):
    robot = read(BASE, limb("p", "planar"), limb("p_x", "continuous"))

    assert joints(robot)["p_x"]["type"] == "continuous"
    assert joints(robot)["p_x 2"]["type"] == "prismatic"


def test_odd_limits(cli):
    robot = imported(cli, BASE, limb("none", "revolute"), limb("up", "prismatic", limit(0.1, 0.2)),
                     limb("huge", "revolute", limit("-inf", "1e16")),
                     limb("stuck", "revolute", '<limit effort="30" velocity="2"/>'))
    warnings = cli.run("tree", "robot.urdf").stderr
    stuck = saved(robot).find("joint[@name='stuck']")

    assert "“none” has no limits" in warnings and "“stuck” cannot move" in warnings
    assert robot("pose", "huge=-9000")["joints"] == approx(
        {"none": 0, "up": 100, "huge": -9000, "stuck": 0})
    assert numbers(stuck, "effort") + numbers(stuck, "speed") == approx([30, degrees(2)])


def test_mimic_with_mixed_units_and_a_chain(read):
    robot = read(
        BASE,
        limb("last", "continuous", '<mimic joint="rack" multiplier="-10" offset="0.5"/>'),
        limb("rack", "prismatic", limit(-1, 1),
             '<mimic joint="pinion" multiplier="0.02" offset="0.003"/>'),
        limb("twin", "continuous", '<mimic joint="pinion"/>'),
        limb("pinion", "continuous"))
    answer = robot("pose", "pinion=90")
    rack = 0.02 * pi / 2 + 0.003
    last = -10 * rack + 0.5

    assert answer["joints"] == {"pinion": 90}
    check_frames(answer["frames"], {"rack": [1000 * rack, 0, 0, 0, 0, 0, 1],
                                    "twin": [0, 0, 0, HALF, 0, 0, HALF],
                                    "last": [0, 0, 0, sin(last / 2), 0, 0, cos(last / 2)]})


def test_mimic_of_nothing_is_left_free(cli):
    robot = imported(cli, BASE, limb("a", "continuous", '<mimic joint="gone"/>'))

    assert "“a” mimics “gone”" in cli.run("tree", "robot.urdf").stderr
    assert list(robot("pose")["joints"]) == ["a"]


def test_only_collision_shapes_collide(cli):
    robot = imported(cli, link("base", shape('<sphere radius="5"/>', use="visual"),
                               shape(BOX, f'<origin xyz="1 0 0" rpy="0 0 {pi / 2}"/>')))

    assert corners(robot, "base") == [900, -50, -150, 1100, 50, 150]
    assert saved(robot).find("part/sphere").attrib == {"radius": "5000", "for": "looks"}


@pytest.mark.parametrize("geometry, top", [('<sphere radius="0.1"/>', 100),
                                           ('<cylinder radius="0.1" length="0.6"/>', 300),
                                           ('<capsule radius="0.1" length="0.6"/>', 400)])
def test_round_primitives(read, geometry, top):
    robot = read(link("base", shape(geometry)),
                 link("roof", shape('<box size="2 2 2"/>', '<origin xyz="0 0 2"/>')),
                 link("wall", shape('<box size="2 2 2"/>', '<origin xyz="2 0 0"/>')))

    assert robot("clearance", "base", "roof")["distance"] == approx(1000 - top)
    assert robot("clearance", "base", "wall")["distance"] == approx(900)


def test_a_shape_for_both_uses_is_kept_once(cli):
    robot = imported(cli, link("base", shape(BOX), shape(BOX, use="visual")))

    assert [box.attrib for box in saved(robot).iter("box")] == [{"size": "100 200 300"}]


def test_useless_shapes_are_skipped(cli):
    robot = imported(cli, link("base", shape('<sphere radius="0"/>'), shape("<plane/>"),
                               shape(BOX)))

    assert cli.run("tree", "robot.urdf").stderr.count("robot.urdf:2: Skipped") == 2
    assert [element.tag for element in saved(robot).find("part")] == ["box", "urdf"]


def test_materials(cli):
    def painted(name, material):
        return link(name, shape(BOX, material, use="visual"))

    robot = imported(
        cli, painted("top", '<material name="red"/>'), painted("early", '<material name="glass"/>'),
        painted("own", '<material name="glass"><color rgba="0 0 1 0.2"/></material>'),
        painted("nameless", '<material><color rgba="0 1 0 1"/></material>'),
        painted("unknown", '<material name="gone"/>'),
        painted("bad", '<material name="bad"><color rgba="red"/></material>'),
        '<material name="red"><color rgba="1 0 0 1"/></material>')

    assert [box.get("colour") for box in saved(robot).iter("box")] == [
        "#ff0000", "#0000ff33", "#0000ff33", "#00ff00", None, None]


def test_inertia_is_turned_into_the_links_frame(cli):
    """An eighth of a turn about z takes diag(2, 4, 5) to xx = yy = 3 and xy = -1."""
    robot = imported(cli, link(
        "base", f'<inertial><origin xyz="0.1 0 0" rpy="0 0 {pi / 4}"/><mass value="2.5"/>'
                '<inertia ixx="2" iyy="4" izz="5" ixy="0" ixz="0" iyz="0"/></inertial>'))
    inertia = saved(robot).find("part/inertia")

    assert numbers(inertia, "mass") + numbers(inertia, "at") == [2.5, 100, 0, 0]
    assert numbers(inertia, "moments") + numbers(inertia, "products") == approx([3, 3, 5, -1, 0, 0])


def test_impossible_inertia_is_kept_with_a_warning(cli):
    robot = imported(cli, link("base", '<inertial><mass value="1"/><inertia ixx="1" iyy="2" izz="9"'
                                       ' ixy="0.1" ixz="0.2" iyz="0.3"/></inertial>'))

    assert "No body can have the inertia of “base”" in cli.run("tree", "robot.urdf").stderr
    assert numbers(saved(robot).find("part/inertia"), "products") == [0.1, 0.2, 0.3]


def test_unknown_elements_survive(cli):
    gazebo = '<gazebo reference="ä"><x>1 &lt; 2 ]]&gt; ${y}</x><![CDATA[<raw>]]></gazebo>'
    robot = imported(
        cli, link("base", "<contact/>", shape(BOX, '<d:hydro k="1"/>')), link("a"),
        joint("j", "continuous", "base", "a", '<dynamics damping="0.7"/>'),
        gazebo, attributes=' xmlns:d="urn:drake"')
    robot("rename", "a", "b")

    def kept(path):
        return ElementTree.canonicalize(saved(robot).find(path).text.splitlines()[-1])

    assert kept("urdf") == ElementTree.canonicalize(gazebo)
    assert kept("part/urdf") == "<contact></contact>"
    assert kept("part/box/urdf") == '<d:hydro xmlns:d="urn:drake" k="1"></d:hydro>'
    assert saved(robot).find("joint").get("damping") == "0.7"
    assert saved(robot).get("name") == "test"


def test_lax_xml(cli):
    """A blank line at the top and a prefix that is never declared, as ROS lets pass."""
    text = '\n<?xml version="1.0"?>' + urdf(BASE, '<sensor:camera name="eye"/>',
                                            attributes=' xmlns="http://www.ros.org"')
    robot = convert(cli, cli.write("robot.urdf", text))

    assert '<sensor:camera name="eye"/>' in saved(robot).find("urdf").text
    assert list(robot.frames()) == ["base"]


def test_a_second_tree_is_loose(cli):
    robot = imported(cli, BASE, link("stray"))

    assert "robot.urdf:3: No joint holds “stray”" in cli.run("tree", "robot.urdf").stderr
    assert [part["role"] for part in robot("tree")["parts"]] == ["fixed", "floating"]


PLAIN_ROBOT = '<robot name="r"><link name="é"/></robot>'


@pytest.mark.parametrize("content", [
    ('<?xml version="1.0" encoding="ASCII"?><!-- é -->' + PLAIN_ROBOT).encode(),
    PLAIN_ROBOT.encode("latin-1"),
    "<!DOCTYPE robot SYSTEM 'urdf.dtd'>" + PLAIN_ROBOT,
    '<!DOCTYPE robot PUBLIC "-//a>b" "urdf.dtd">' + PLAIN_ROBOT,
    PLAIN_ROBOT + "\n<gazebo/><gazebo><plugin/></gazebo>",
], ids=["ascii", "latin-1", "system", "public", "after-the-end"])
def test_slips_that_urdfdom_takes(cli, content):
    assert list(cli.json("pose", cli.write("robot.urdf", content))["frames"]) == ["é"]


def test_a_dtd_is_never_read(cli):
    cli.write("urdf.dtd", '<!ENTITY a "b">')
    cli.write("robot.urdf", "<!DOCTYPE robot SYSTEM 'urdf.dtd'>" + urdf(link("&a;")))

    assert list(cli.json("pose", "robot.urdf")["frames"]) == ["&a;"]


@pytest.mark.parametrize("content, cause", [
    ("<!DOCTYPE robot SYSTEM 'urdf.dtd' [<!ENTITY a 'b'>]>" + PLAIN_ROBOT, "DTD"),
    ("<!DOCTYPE robot SYSTEM 'urdf.dtd'>" + PLAIN_ROBOT[:-8], "cut off"),
    (PLAIN_ROBOT + '<link name="b"/></robot>', "not well-formed"),
    (PLAIN_ROBOT + "<gazebo><plu", "not well-formed"),
])
def test_damage_is_no_slip(cli, content, cause):
    assert cause in cli.refusal("pose", cli.write("robot.urdf", content))
