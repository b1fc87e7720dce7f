"""No command loses what the user has made."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.arms import assembly, box, link, part
from support.cli import Robot
from support.paths import SCHEMA, TOP


@pytest.fixture
def arm(faults):
    return Robot(faults, faults.folder / "hand-written.xml")


def test_commands_that_edit_one_file_at_once_all_count(cli):
    names = [f"p{i}" for i in range(12)]
    robot = assembly(cli, *(part(name, box("9 9 9")) for name in names))
    runs = [subprocess.Popen([cli.program, "set", robot.path, name, "--mass", str(mass)],
                             env=cli.environment, stdout=subprocess.DEVNULL)
            for mass, name in enumerate(names, 1)]

    assert [run.wait() for run in runs] == [0] * 12
    assert [robot("mass", name)["mass"] for name in names] == list(range(1, 13))


def test_of_commands_that_make_one_file_at_once_only_one_does(cli):
    runs = [subprocess.Popen([cli.program, "new", "a.xml"], cwd=cli.folder, env=cli.environment,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            for _ in range(6)]

    assert sorted(run.wait() for run in runs) == [0, 2, 2, 2, 2, 2]


@pytest.mark.parametrize("kind", ["assembly", "urdf", "mjcf"])
def test_convert_spares_an_edited_assembly(faults, kind):
    words = "convert", "round-trip.urdf", "a.xml"
    faults.json(*words)
    faults.json(*words)
    faults.json("set", "a.xml", "arm", "--mass", 7)

    assert ("--force" if kind == "assembly" else "is an assembly") in faults.refusal(
        *words, "--to", kind)
    assert faults.json("mass", "a.xml", "arm")["mass"] == 7

    faults.json(*words, "--to", kind, "--force")
    assert ElementTree.parse(faults.folder / "a.xml").getroot().tag == {
        "urdf": "robot", "mjcf": "mujoco"}.get(kind, kind)


def test_no_output_replaces_an_assembly(arm):
    assert "is an assembly" in arm.refusal("simulate", "--time", 0, "-o", "wall.xml")


def test_a_named_pose_outlasts_narrow_limits_and_a_coupling(arm):
    arm("joint", "shoulder", "--limits", "-45,45")
    narrow = arm.cli.run("pose", arm.path, "--from", "pick")

    assert "shoulder = 45°" in narrow.stdout and "80° is past the limits" in narrow.stderr

    arm("couple", "shoulder", "--to", "wrist", "--ratio", 1)
    arm("couple", "shoulder", "--free")
    arm("joint", "shoulder", "--limits", "-90,90")

    assert arm("pose", "--from", "pick")["joints"]["shoulder"] == 80
    assert "<!-- measured by hand; do not change -->" in arm.path.read_text()


def test_a_pose_that_leaves_a_joint_out_stays_at_its_old_limit(cli):
    robot = assembly(cli, link("arm", "base", "revolute", box("9 9 9"), limits="30 60"),
                     '<pose name="home"/>')
    robot("joint", "arm", "--limits", "-90,90")
    assert robot("pose", "--from", "home")["joints"] == {"arm": 30}

    robot("pose", "arm=0", "--save-as", "zero")
    robot("pose", "arm=40", "--save")
    robot("joint", "arm", "--limits", "30,60")
    robot("joint", "arm", "--limits", "-90,90")
    assert robot("pose", "--from", "zero")["joints"] == {"arm": 0}


def test_an_assembly_is_not_repaired_as_a_urdf_is(cli):
    path = cli.write("a.xml", '<assembly version="1">\n<part name="caf&eacute;"/></assembly>')

    assert "a.xml:2" in cli.refusal("validate", path)


COMMENTED = """<?xml-model href="assembly-1.xsd"?>
<!-- top -->
<assembly version="1">
  <!-- the joint first --> <!-- and more -->
  <joint name="j" type="revolute" parent="a" child="b"/> <!-- beside j -->
  <part name="a" role="fixed">
    <box size="1 1 1"/>
    <!-- second box -->
    <box size="2 2 2"><!-- within --></box>
    <!-- last in a -->
  </part>
  <!-- about b: größer -->
  <part name="b"/>
  <!-- about c -->
  <part name="c"/>
  <pose name="p/q"><!-- thirty --><set joint="j" value="30"/></pose>
  <!-- <part name="old"/> -->
</assembly>
<!-- bottom -->
"""

COMMENTED_AFTER_EDITS = """<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="assembly-1.xsd"?>
<!-- top -->
<assembly version="1">
  <part name="a" role="fixed">
    <box size="1 1 1"/>
    <!-- second box -->
    <!-- within -->
    <box size="2 2 2"/>
    <!-- last in a -->
  </part>
  <!-- about b: größer -->
  <part name="hand"/>
  <!-- the joint first -->
  <!-- and more -->
  <!-- beside j -->
  <joint name="wrist" type="revolute" parent="a" child="hand"/>
  <pose name="p/q">
    <!-- thirty -->
    <set joint="wrist" value="30"/>
  </pose>
  <!-- about c -->
  <!-- <part name="old"/> -->
</assembly>
<!-- bottom -->
"""


def test_comments_stay_with_what_they_are_about(cli):
    robot = Robot(cli, cli.write("a.xml", COMMENTED))
    robot("rename", "b", "hand")
    robot("remove", "c")
    robot("joint", "j", "--name", "wrist")

    assert robot.path.read_text() == COMMENTED_AFTER_EDITS


def table(robot):
    robot("timeline", "-o", "out.csv")
    return (robot.cli.folder / "out.csv").read_text().splitlines()


@pytest.fixture
def moving(arm):
    arm.cli.write("in.csv", "time,shoulder,wrist\n0,0,10\n1.5,80,-20\n")

    assert arm("timeline", "--poses", "in.csv") == {"poses": 2, "duration": 1.5,
                                                    "joints": ["shoulder", "wrist"]}
    return arm


def test_the_timeline_follows_its_joints(moving):
    moving("joint", "shoulder", "--limits", "-45,45")
    assert table(moving)[2] == "1.5,45,-20"

    moving("joint", "shoulder", "--limits", "-90,90", "--name", "lift")
    moving("pose", "wrist=10", "--save")
    moving("joint", "wrist", "--flip", "--zero-here")
    assert table(moving) == ["time,lift,wrist", "0,0,0", "1.5,80,30"]

    moving("detach", "hand")
    assert table(moving) == ["time,lift", "0,0", "1.5,80"]

    moving("timeline", "--forget")
    assert "no timeline" in moving.refusal("swept")


def test_what_a_timeline_cannot_keep_is_told(moving):
    moving("joint", "shoulder", "--limits", "-45,45")

    assert "80° is past the limits" in moving.cli.run("timeline", moving.path).stderr
    assert "no longer moves “wrist”" in moving.cli.run("detach", moving.path, "hand").stderr


def test_a_comment_stays_with_its_row(moving):
    moving.path.write_text(moving.path.read_text().replace('<row time="1.5"',
                                                           '<!--grip--><row time="1.50"'))
    moving("timeline", "--poses", moving.cli.write("b.csv", "time,wrist\n0,0\n1,0\n1.5,0\n"))

    assert moving.path.read_text().partition("<!--grip-->")[2].split()[1] == 'time="1.5"'


def test_a_timeline_too_long_to_keep_is_refused(arm):
    rows = "".join(f"{i},0,0\n" for i in range(333334))

    assert "1000000" in arm.refusal(
        "timeline", "--poses", arm.cli.write("long.csv", f"time,shoulder,wrist\n{rows}"))


def test_commands_play_the_saved_timeline(cli):
    robot = assembly(cli, link("cart", "base", "prismatic", box("20 20 20"), axis="1 0 0"))
    robot("timeline", "--poses", cli.write("in.csv", "time,cart\n0,0\n1,80\n"))

    assert robot("simulate", "--time", 0.5, "--timeline")["joints"]["cart"] == approx(40, abs=0.1)
    assert robot("swept")["volume"] == approx(100 * 20 * 20, rel=0.01)


@pytest.mark.parametrize("rows, cause", [
    ('<row time="1" values="0"/><row time="0" values="0"/>', "goes back"),
    ('<row time="0" values="0 1"/>', "must be a finite number"),
    ('<column joint="shoulder"/>', "set twice"),
])
def test_a_bad_timeline_is_refused(arm, rows, cause):
    arm.path.write_text(arm.path.read_text().replace(
        "</assembly>", f'<timeline><column joint="shoulder"/>{rows}</timeline></assembly>'))

    assert cause in arm.refusal("tree")


def test_the_kept_files_have_every_name_of_the_schema():
    schema = ElementTree.parse(SCHEMA)
    kept = [element for path in (TOP / "tests/formats").glob("assembly-1*.xml")
            for element in ElementTree.parse(path).iter()]

    def list_declared(kind):
        return {each.get("name") for each in schema.iterfind(f".//{{*}}{kind}[@name]")}

    assert list_declared("element") == {element.tag for element in kept}
    assert list_declared("attribute") == {name for element in kept for name in element.attrib}


def test_sensors_inclusions_and_an_exercise_are_saved_as_they_were(cli):
    text = (TOP / "tests/formats/assembly-1-robots.xml").read_text()
    shutil.copytree(TOP / "tests/cases", cli.folder / "cases")
    path = cli.write("formats/robot.xml", text)

    for value in (5, 10, 0):
        cli.run("pose", path, f"left_shoulder={value}", "--save")
        assert (path.read_text() == text) == (value == 0)
