"""The samples are what their generator writes, and are sound as parts and as assemblies."""

import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from support.cli import check_schema
from support.paths import TOP

MODELS = TOP / "models"
ROBOT = MODELS / "service-robot" / "service-robot.xml"


def samples_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*")
                  if path.suffix in (".xml", ".wrl", ".glb", ".csv"))


def joints_between_solids():
    robot = ElementTree.parse(ROBOT)
    solids = {part.get("name") for part in robot.iterfind("part[mesh]")}
    return [joint.attrib for joint in robot.iterfind("joint") if joint.get("child") in solids]


SAMPLES = samples_in(MODELS)
ASSEMBLIES = [name for name in SAMPLES if name.endswith(".xml")]
PARTS = [name for name in SAMPLES if name.endswith((".wrl", ".glb"))]


def test_generator_writes_the_committed_files(tmp_path):
    subprocess.run([sys.executable, "-B", MODELS / "generator", tmp_path], check=True)

    generated = [name for name in SAMPLES
                 if not name.startswith(("piston/", "vendor-kit/", "planetary/exercise.xml"))]

    assert samples_in(tmp_path) == generated
    assert [name for name in generated
            if (tmp_path / name).read_bytes() != (MODELS / name).read_bytes()] == []


def test_the_mobile_manipulator_is_up_to_date_with_its_kit(cli):
    copy = shutil.copytree(MODELS / "vendor-kit", cli.folder / "kit") / "mobile-manipulator.xml"
    before = cli.json("pose", copy)
    cli.run("update", copy)

    assert cli.json("pose", copy) == before


@pytest.mark.parametrize("name", ASSEMBLIES)
def test_assembly_is_valid(cli, name):
    check_schema(MODELS / name)
    answer = cli.json("validate", MODELS / name)

    assert (answer["valid"], answer["problems"]) == (True, [])


@pytest.mark.parametrize("name", ASSEMBLIES)
def test_saving_changes_no_byte(cli, name):
    copy = shutil.copytree(MODELS, cli.folder / "models") / name

    if copy.stem == "exercise":
        cli.run("convert", copy, copy := copy.with_stem("again"))
    else:
        cli.run("settings", copy, "--threshold", 1)
        cli.run("settings", copy, "--threshold", 0.5)

    assert copy.read_text() == (MODELS / name).read_text()


@pytest.mark.parametrize("name", PARTS)
def test_part_is_closed_and_wound_outward(cli, name):
    info = cli.json("info", MODELS / name)

    assert info["closed"]
    assert info["volume"] > 0


@pytest.mark.parametrize("joint", joints_between_solids(), ids=lambda joint: joint["child"])
def test_link_is_clear_of_its_parent_at_zero_and_at_its_limits(cli, joint):
    values = ["0", *joint.get("limits", "").split()]
    poses = [[f"{joint['name']}={value}"] for value in values] if "type" in joint else [[]]

    for pose in poses:
        answer = cli.json("clearance", ROBOT, joint["child"], joint["parent"], *pose)
        assert answer["state"] == "clear", pose
