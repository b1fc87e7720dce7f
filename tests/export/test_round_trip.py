"""What the user did not edit leaves a URDF as it came, by way of an assembly too."""

import subprocess
from xml.etree import ElementTree

import pytest
from pytest import approx

from support import meshes
from support.cli import Robot
from support.exports import check_same_robot, export, findings, named, urdfdom
from support.robots import convert, joint, limb, link, shape, urdf

BOX = '<box size="0.1 0.2 0.3"/>'
BASE = link("base")


def mass(value=1, origin="", moments=(2, 3, 4)):
    return (f'<inertial>{origin}<mass value="{value}"/><inertia ixy="0" ixz="0" iyz="0" '
            'ixx="{}" iyy="{}" izz="{}"/></inertial>'.format(*moments))


def hung(kind, *elements, parts=(mass(),)):
    return [BASE, link("a", *parts), joint("j", kind, "base", "a", *elements)]


def limit(lower, upper, effort=1, velocity=1):
    return f'<limit lower="{lower}" upper="{upper}" effort="{effort}" velocity="{velocity}"/>'


def painted(material, geometry=BOX):
    return shape(geometry, material, use="visual")


def colour(name, rgba):
    return f'<material name="{name}"><color rgba="{rgba}"/></material>'


ROBOTS = {
    "huge-limits": hung("revolute", limit(-1e16, 1e16, 1e30, 1e12)),
    "huge-slide": hung("prismatic", limit(-1e16, 0.5)),
    "crossed-limits": hung("revolute", limit(0, -1)),
    "no-travel": hung("revolute", limit(0, 0, 0, 0)),
    "negative-effort": hung("revolute", limit(-1, 1, -1, -1)),
    "endless-with-limits": hung("continuous", limit(-3, 3)),
    "fixed-with-all": hung("fixed", limit(-1, 1), '<dynamics damping="2"/><mimic joint="x"/>'),
    "zero-dynamics": hung("continuous", '<dynamics damping="0" friction="0"/>'),
    "long-axis": hung("continuous", '<axis xyz="0 0.707 -0.707"/>'),
    "lost-leader": hung("continuous", '<mimic joint="gone" multiplier="2"/>'),
    "turned": hung("continuous", '<origin xyz="1 2 3" rpy="0.1 1.5707963 -3"/>'),
    "planar": hung("planar", '<origin xyz="0 0 1"/><axis xyz="0 1 0"/>', limit(-1, 1),
                   '<dynamics damping="2"/>'),
    "floating": hung("floating", '<origin xyz="0 0 1" rpy="0 0 1"/>'),
    "floating-on-world": [link("world"), link("a", mass()), joint("j", "floating", "world", "a")],
    "named-as-link": [BASE, limb("a", "continuous")],
    "turned-inertia": hung("continuous", parts=[mass(origin='<origin xyz="1 0 0" rpy="1 2 3"/>')]),
    "flat-plate": hung("continuous", parts=[mass(moments=(1, 1, 2))]),
    "impossible": hung("continuous", parts=[mass(moments=(1, 1, 5))]),
    "point-mass": hung("continuous", parts=[mass(moments=(0, 0, 0))]),
    "no-masses": [link("base", shape(BOX))],
    "no-material": [link("base", painted(""))],
    "hidden": [link("base", painted(colour("ghost", "1 0 0 0")))],
    "colours": [colour("red", "0.8123 0 0 1"),
                link("base", painted(colour("red", "0 0 1 1")), painted(colour("own", "0 .3 0 1")),
                     painted('<material name="own"/>'), painted('<material name="gone"/>'))],
    "child-first": [link("a", painted(colour("c", "0 1 0 1"))),
                    link("base", painted(colour("c", "0 0 1 1"))),
                    joint("j", "fixed", "base", "a")],
    "defined-later": [link("base", painted('<material name="c"/>'),
                           painted(colour("c", "0 1 0 1")))],
    "order": [link("base", shape('<sphere radius="1"/>'), shape(BOX), painted(""))],
    "two-colour-mesh": [link("base", painted(colour("c", "0 1 0 1"), '<mesh filename="a.dae"/>'),
                             painted("", '<mesh filename="a.stl" scale="0.01 0.02 0.01"/>'))],
}


def write(cli, *elements, **options):
    cli.write("a.dae", meshes.dae())
    cli.write("a.stl", meshes.binary_stl())
    return cli.write("robot.urdf", urdf(*elements, **options))


@pytest.mark.parametrize("name", ROBOTS)
def test_the_same_robot_to_urdfdom(cli, name):
    source = write(cli, *ROBOTS[name])

    for robot in Robot(cli, source), convert(cli, source):
        check_same_robot(source, export(robot, "urdf")[0])

    result = cli.run("convert", source, "out.urdf")
    if name == "turned-inertia" and cli.version_of("MuJoCo") >= (3,):
        assert "ignores the “rpy”" in result.stderr
    else:
        assert "loads it and agrees" in result.stdout


@pytest.mark.parametrize("name", ["round-trip", "floating"])
def test_the_known_faults(faults, name):
    source = faults.folder / f"{name}.urdf"

    check_same_robot(source, export(convert(faults, source), "urdf")[0])


def test_a_link_with_no_inertial_weighs_nothing(faults):
    path, answer = export(Robot(faults, "round-trip.urdf"), "urdf")

    assert faults.json("mass", "round-trip.urdf")["mass"] == 3
    assert findings(answer) == [("missing-inertia", "cam")]
    assert findings(answer, "filled-in") == []
    assert [joint.get("dont_collapse") for joint in named(path, "joint").values()] == [
        None, None, "true", "true"]


def test_a_second_trip_changes_no_byte(faults):
    first, _ = export(Robot(faults, "round-trip.urdf"), "urdf")

    assert export(Robot(faults, first), "urdf")[0].read_text() == first.read_text()


def test_comments_and_unknown_attributes_stay(cli):
    source = cli.write("robot.urdf", "<!-- licence -->\n" + urdf(
        "<!-- the base -->", '<link name="base" d:kind="steel">',
        shape('<box size="1 1 1" d:round="2"/>'), "<!-- inside --></link>", link("a", mass()),
        joint("j", "revolute", "base", "a",
              '<limit lower="-1" upper="1" effort="1" velocity="1" acceleration="5"/>'),
        attributes=' version="1.0" xmlns:d="urn:d"'))
    robot = convert(cli, source)
    robot("joint", "j", "--effort", 7)
    path, _ = export(robot, "urdf")
    text, root = " ".join(path.read_text().split()), ElementTree.parse(path).getroot()

    assert "<!-- licence --> <robot" in text and "<!-- the base --> <link" in text
    assert "<!-- inside --> </link>" in text
    assert (root.get("version"), root.find("link").get("{urn:d}kind")) == ("1.0", "steel")
    assert root.find(".//box").attrib == {"size": "1 1 1", "{urn:d}round": "2"}
    assert root.find(".//limit").attrib == {"lower": "-1", "upper": "1", "effort": "7",
                                            "velocity": "1", "acceleration": "5"}


def test_an_edit_outranks_what_was_kept(cli):
    robot = convert(cli, write(cli, *hung(
        "revolute", limit(-1e16, 1e16, 0, 0), '<axis xyz="0 0 2"/><dynamics damping="0"/>',
        parts=[mass(origin='<origin rpy="0 0 1.5707963267948966"/>')])))
    robot("joint", "j", "--limits", "-90,45", "--axis", "0,3,0", "--speed", 180, "--damping", 2)
    robot("set", "a", "--mass", 2)
    facts = urdfdom(export(robot, "urdf")[0])

    assert facts["joint/j/limit"] == approx([-1.5707963, 0.7853982, 0, 3.1415927])
    assert (facts["joint/j/axis"], facts["joint/j/dynamics"]) == ([0, 1, 0], [2, 0])
    assert facts["link/a/inertial"] == approx([2, 6, 4, 8, 0, 0, 0])


def test_a_floating_joint_that_is_edited_stays_a_chain(faults):
    robot = convert(faults, "floating.urdf")
    robot("joint", "free_z", "--limits", "0,100")

    assert [joint.get("type") for joint in named(export(robot, "urdf")[0], "joint").values()] == [
        "prismatic"] * 3 + ["continuous"] * 3


def test_a_name_outranks_an_inline_colour(cli):
    robot = convert(cli, write(cli, *ROBOTS["colours"]))

    assert [box.get("colour") for box in ElementTree.parse(robot.path).iter("box")] == [
        "#cf0000", "#004d00", "#004d00", None]


def test_a_colour_outlasts_the_link_that_defined_it(cli):
    robot = convert(cli, write(cli, *ROBOTS["child-first"]))
    robot("remove", "a")

    assert urdfdom(export(robot, "urdf")[0])["link/base/visual/0/colour"] == [0, 1, 0, 1]


def test_a_mesh_that_is_not_found_keeps_its_name(faults):
    robot = convert(faults, "kept.urdf")
    answer = robot("convert", "k.urdf")

    assert ElementTree.parse(faults.folder / "k.urdf").find(".//visual//mesh").attrib == {
        "filename": "package://absent_pkg/m/b.dae"}
    assert findings(answer, "missing-mesh") == [("missing-mesh", "b")]


TEXTURED = meshes.dae().replace(b"<library_geometries>", b"""<library_images><image id="i">
    <init_from>../images/skin.png</init_from></image></library_images><library_geometries>""")


@pytest.mark.parametrize("kind", ["urdf", "ros2"])
def test_textures_go_along(cli, kind):
    cli.write("in/meshes/a.dae", TEXTURED)
    for name in "images/skin.png", "wood.png":
        cli.write(f"in/{name}", name)
    source = cli.write("in/robot.urdf", urdf(link(
        "base", painted('<material name="wood"><texture filename="wood.png"/></material>'),
        painted("", '<mesh filename="meshes/a.dae" scale="2 2 2"/>'))))
    target = "out/a.urdf" if kind == "urdf" else "out"
    answer = convert(cli, source)("convert", target, "--to", kind)
    root = ElementTree.parse(cli.folder / answer["file"])
    mesh, texture = (cli.folder / "out" / root.find(f".//{tag}").get("filename").removeprefix(
        "package://out/") for tag in ("mesh", "texture"))

    assert answer["mujoco"]["loaded"]
    assert (mesh.read_bytes(), root.find(".//mesh").get("scale")) == (TEXTURED, "2 2 2")
    assert (mesh.parent / "../images/skin.png").read_text() == "images/skin.png"
    assert texture.read_text() == "wood.png"


CLEAN = urdf(link("base"), link("R&amp;D"), joint("j", "fixed", "base", "R&amp;D",
                                                  '<origin xyz="0.3 0 0" rpy="0 0 0"/>'))
LAX = {
    "comment-first": '<!-- generated -->\n<?xml version="1.0"?>\n' + CLEAN,
    "doctype": '<?xml version="1.0"?>\n<!DOCTYPE robot>\n' + CLEAN,
    "latin-1": CLEAN.replace("\n", "<!-- 90\xb0 -->\n", 1),
    "ampersand": CLEAN.replace("&amp;", "&"),
    "false-encoding": '<?xml version="1.0" encoding="utf-16"?>' + CLEAN,
    "less-than": CLEAN.replace('<link name="base"', '<link if="a<b" name="base"'),
    "no-space": CLEAN.replace('" rpy', '"rpy'),
}


@pytest.mark.parametrize("name", LAX)
def test_what_urdfdom_takes_opens(cli, name):
    source = cli.write("robot.urdf", LAX[name].encode("latin-1"))

    # urdfdom took this one until version 4 changed its parser of XML.
    if name != "comment-first":
        subprocess.run(["check_urdf", source], check=True, capture_output=True)
    assert convert(cli, source).frames()["R&D"][:3] == [300, 0, 0]

    cli.write(source, source.read_bytes()[:-4])
    assert "cut off" in cli.refusal("tree", source)


def test_a_comment_before_the_declaration(faults):
    assert faults.json("pose", "comment-first.urdf")["frames"]["tip"][:3] == approx([300, 0, 0])


def test_an_entity_is_only_text(cli):
    source = cli.write("robot.urdf", "<!DOCTYPE robot>" + urdf(link("&name;")))

    assert list(cli.json("pose", source)["frames"]) == ["&name;"]
