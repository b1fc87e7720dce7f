"""The edits that scripts share with the editor: shapes, copies, frames, inertia and names."""

from math import pi
from xml.etree import ElementTree

from pytest import approx

from support.arms import assembly, box, link, obstacle, part
from support.paths import CASES


def test_primitives_make_a_part(robot):
    robot("shape", "pin", "--add", "cylinder", "--size", "10,100")
    shapes = robot("shape", "pin", "--add", "box", "--size", "10,20,30", "--at", "0,0,200",
                   "--for", "looks", "--colour", "#FF0000")["shapes"]

    assert [(shape["size"], shape["for"], shape.get("colour")) for shape in shapes] == [
        ([10, 100], "both", None), ([10, 20, 30], "looks", "#ff0000")]
    assert robot("mass")["volume"] == approx(pi * 10 ** 2 * 100)

    robot("shape", "pin", "--edit", 2, "--for", "both")
    robot("shape", "pin", "--remove", 1)
    assert robot("mass")["volume"] == approx(6000)
    assert "takes RADIUS for" in robot.refusal("shape", "pin", "--add", "sphere")
    assert "no shape 2" in robot.refusal("shape", "pin", "--remove", 2)


def test_a_limb_is_copied_and_mirrored(cli):
    robot = assembly(cli, link("left", "base", "revolute", box("9 9 9"), at="0 100 0"),
                     link("hand", "left", "fixed", at="50 20 0"))

    assert robot("mirror", "left")["parts"] == ["right", "hand mirrored"]
    assert robot.frames()["hand mirrored"][:3] == approx([50, -120, 0])
    assert robot("duplicate", "left")["parts"] == ["left 2"]
    assert len(robot("duplicate", "left", "--limb")["parts"]) == 2


def test_places_in_the_parents_frame_and_about_a_pivot(cli):
    robot = assembly(cli, link("arm", "base", "revolute", at="100 0 0", rotate="0 0 90"),
                     link("hand", "arm", "revolute"))
    robot("pose", "hand=90", "--save")

    assert robot("place", "hand", "--at", "30,0,0", "--in-parent")["frame"][:3] == approx(
        [100, 30, 0])
    assert robot("frame", "tool", "--on", "hand")["frame"] == approx(robot.frames()["hand"])
    assert robot("frame", "tcp", "--on", "arm", "--at", "9,0,0")["frame"][:3] == approx([100, 9, 0])

    robot("shift", "base", "hand", "tool", "--angle", 90, "--pivot", "100,0,0", "--by", "0,0,5")
    frames = robot.frames()
    assert frames["hand"][:3] + frames["tool"][:3] == approx([70, 0, 5] * 2)
    assert "no effect" in robot.refusal("shift", "base", "--axis", "1,0,0")


def test_a_typed_inertia_reaches_the_urdf(cli):
    robot = assembly(cli, link("arm", "base", "revolute", box("10 10 10")))
    robot("settings", "--name", "R2 <D2>")
    robot("set", "arm", "--mass", 2, "--centre", "10,20,30", "--inertia", "4,5,6,.1,.2,.3")
    robot("convert", "out.urdf")
    root = ElementTree.parse(cli.folder / "out.urdf").getroot()
    inertial = root.find("link[@name='arm']/inertial")

    assert root.get("name") == "R2 <D2>"
    assert inertial.find("origin").get("xyz") == "0.01 0.02 0.03"
    assert {name: float(value) for name, value in inertial.find("inertia").items()} == approx(
        {"ixx": 4, "iyy": 5, "izz": 6, "ixy": 0.1, "ixz": 0.2, "iyz": 0.3})

    robot("set", "arm", "--inertia", "shapes")
    assert robot("mass", "arm")["inertia"][0] == approx([2 * 0.01 ** 2 / 6, 0, 0])


def test_a_file_gets_another_unit_and_is_replaced(robot):
    robot.add_cases("cube")
    volume = robot("mass")["volume"]

    robot("unit", "cube", "--unit", "cm")
    assert robot("mass")["volume"] == approx(1000 * volume)

    robot("replace", "cube", CASES / "j3.wrl")
    assert robot("mass")["volume"] == approx(1400 * 1000 * 1200)


def test_what_would_do_nothing_is_refused(robot):
    robot.add_cases("cube")
    robot("frame", "tool")

    assert "no part uses" in robot.refusal("reload", "other.stl").lower()
    assert "has a file" in robot.refusal("unit", "tool", "--unit", "m")
    assert "STEP" in robot.refusal("refine", "cube", "--fineness", "fine")
    assert "--by" in robot.refusal("shift", "cube")


def test_a_limit_is_taken_as_it_is_printed(cli):
    robot = assembly(cli, link("arm", "base", "revolute", limits="-176.001188 0"))

    assert robot("pose", "arm=-176.0012")["joints"] == {"arm": -176.001188}
    assert "past the limits" in robot.refusal("pose", "arm=-176.0013")


def test_a_finding_is_fixed_by_its_number(cli):
    robot = assembly(cli, link("arm", "base", "revolute", '<inertia mass="1" moments="1 1 3"/>'))

    assert robot("readiness")["findings"][0]["kind"] == "impossible-inertia"
    assert "impossible-inertia" not in str(robot("readiness", "--fix", 1))
    assert "no finding 9" in robot.refusal("readiness", "--fix", 9)


def test_all_axes_are_centred_on_and_a_pose_is_checked(cli):
    robot = assembly(cli, obstacle("block", "100 100 100", "30 20 10"),
                     part("cube", box("10 10 10")),
                     link("ram", "base", "prismatic", box("10 10 10"), at="30 20 150",
                          limits="-200 0"))

    assert robot("check", "ram=-100", code=1)["pairs"] == [["block", "cube"], ["block", "ram"]]
    assert robot("centre", "cube", "--on", "block", "--axis", "all")["axes"]
    assert robot("clearance", "ram", "block")["distance"] == approx(85)
