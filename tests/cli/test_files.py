"""Assembly files that are moved, typed by hand, or saved in unfriendly surroundings."""

import resource
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from pytest import approx

from support import meshes
from support.locales import compile_locale
from support.paths import CASES

SAVED = """<?xml version="1.0" encoding="UTF-8"?>
<assembly version="1">
  <part name="Träger" role="fixed">
    <mesh file="parts/j3.wrl" unit="mm"/>
  </part>
  <part name="arm">
    <box size="10 20 30"/>
  </part>
  <joint name="elbow" type="revolute" parent="Träger" child="arm" at="150 0 0.5" limits="-90 90"/>
  <pose>
    <set joint="elbow" value="30"/>
  </pose>
</assembly>
"""
POSE = SAVED[SAVED.index("<pose>"):SAVED.index("</assembly>")]


def respelt(*changes):
    text = SAVED
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


TYPED = {
    "byte-order-mark": SAVED.encode("utf-8-sig"),
    "crlf": SAVED.replace("\n", "\r\n"),
    "utf-16": SAVED.replace("UTF-8", "UTF-16").encode("utf-16"),
    "latin-1": SAVED.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "no-declaration": SAVED.partition("\n")[2],
    "single-quotes": SAVED.replace('"', "'"),
    "reordered-attributes": respelt(('name="elbow" ', ""), ('90"/>', '90" name="elbow"/>')),
    "stray-spaces": respelt(('at="150 0 0.5"', 'at = " 150\t 0\n0.5 "'),
                            ('"revolute"', '" revolute "'), ('"mm"', '"mm "'),
                            ('"parts/j3.wrl"', '" parts/j3.wrl "')),
    "spelt-numbers": SAVED.replace("150 0 0.5", "+1.5E2 -0.0 .5"),
    "backslashes": SAVED.replace("parts/j3", ".\\parts\\j3"),
    "defaults-written-out": respelt(('name="arm"', 'name="arm" scale="1 1 1"'),
                                    ("limits=", 'axis="0 0 1" pivot="0 0 0" limits=')),
    "pose-first": respelt((POSE, ""), ('"1">', '"1">' + POSE)),
}


@pytest.fixture
def kit(cli):
    """A folder with an assembly and its part."""
    cli.write("kit/parts/j3.wrl", (CASES / "j3.wrl").read_bytes())
    return cli.write("kit/robot.xml", SAVED)


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    """The environment variables of a locale with a decimal comma."""
    variables = compile_locale(tmp_path_factory.mktemp("locales"), "de_DE")

    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=variables) == b"1,0"
    return variables


def save_again(cli, path):
    return cli.run("settings", path, "--threshold", "0.5")


@pytest.mark.parametrize("name", TYPED)
def test_typed_file_gives_the_same_robot(cli, kit, name):
    cli.write(kit, TYPED[name])
    assert kit.read_bytes() != SAVED.encode()

    assert save_again(cli, kit).stderr == ""
    assert kit.read_bytes() == SAVED.encode()


def test_folder_can_be_moved(cli, kit):
    cli.write("kit/parts/brick ä #1.glb", meshes.glb())
    cli.run("add", kit, kit.parent / "parts/brick ä #1.glb", "--name", "brick")
    shutil.move(kit.parent, cli.folder / "far/away")

    assert cli.json("validate", "far/away/robot.xml") == {"valid": True, "problems": []}
    assert cli.json("clearance", "far/away/robot.xml", "brick", "Träger")["state"] == "colliding"


def test_missing_mesh_survives_a_save(cli, kit):
    (kit.parent / "parts/j3.wrl").unlink()

    assert "j3.wrl" in save_again(cli, kit).stderr
    assert kit.read_bytes() == SAVED.encode()
    assert [part["missing"] for part in cli.json("tree", kit)["parts"]] == [True, False]
    assert cli.json("pose", kit)["frames"]["arm"][:3] == approx([150, 0, 0.5])
    assert "j3.wrl" in cli.json("validate", kit, code=1)["problems"][0]
    assert "missing" in cli.refusal("clearance", kit, "arm", "Träger")


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
@pytest.mark.parametrize("name", ["前腕 & <ä>", "\"a\" = 'b' \\ %s &amp; 🦾"], ids=["cjk", "quotes"])
def test_names_survive(cli, kit, name, locale):
    cli.environment["LC_ALL"] = locale
    cli.run("rename", kit, "arm", name)
    cli.run("joint", kit, "elbow", "--name", name)
    pose = cli.json("pose", kit, f"{name}=45", "--save")

    assert pose["joints"] == {name: 45}
    assert list(pose["frames"]) == ["Träger", name]
    assert name in cli.run("tree", kit).stdout
    assert ElementTree.parse(kit).find("joint").get("child") == name


def test_locale_changes_no_byte(cli, german):
    points = [(x + 0.25, y, z) for x, y, z in meshes.POINTS]
    parts = [cli.write(name, write(points=points)) for name, write in meshes.WRITERS.items()]

    def build():
        cli.run("new", "robot.xml", "--force")
        results = [cli.run(*words) for words in [
            *(["add", "robot.xml", part, "--name", part.name, "--unit", "2.5"] for part in parts),
            *(["info", part, "--json"] for part in parts),
            ["add", "robot.xml", CASES / "bush.wrl", "--name", "bush", "--unit", "mm"],
            ["place", "robot.xml", "bush", "--at", "1234.5,0.25,0", "--rotate", "0.5,0,0"],
            ["centre", "robot.xml", "bush", "--on", "brick.obj", "--axis", "x", "--json"],
            ["attach", "robot.xml", "bush", "--to", "brick.dae", "--joint", "revolute"],
            ["pose", "robot.xml", "bush_joint=12.5", "--save", "--json"],
        ]]
        return [result.stdout for result in results], (cli.folder / "robot.xml").read_bytes()

    plain = build()
    cli.environment.update(german, LANGUAGE="en")

    assert build() == plain
    assert b'value="12.5"' in plain[1]


def test_failed_save_keeps_the_old_file(cli, kit):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    result = cli.run("rename", kit, "arm", "leg", code=2, preexec_fn=limit_file_size)

    assert "robot.xml" in result.stderr
    assert kit.read_bytes() == SAVED.encode()
    assert sorted(path.name for path in kit.parent.iterdir()) == ["parts", "robot.xml"]
