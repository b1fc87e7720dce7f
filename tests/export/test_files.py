"""What an export leaves on the disk."""

import ast
import subprocess
from xml.etree import ElementTree

import pytest

from support.cli import Robot
from support.exports import BASE, assembly, both_formats, brick, hinge, probe
from support.meshes import binary_stl


@pytest.fixture
def arm(cli):
    cli.write("meshes/a.stl", binary_stl(brick(10, 20, 30)))
    return assembly(cli, BASE, '<part name="a"><mesh file="meshes/a.stl" unit="mm"/></part>',
                    hinge("a"))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@both_formats
def test_a_failure_leaves_nothing(cli, arm, kind):
    """The meshes are written before the main file, whose name is too long."""
    before = contents(cli.folder)

    arm.refusal("convert", f"new/folder/{'x' * 300}.{kind}")
    assert contents(cli.folder) == before


def test_sources_are_spared_and_copies_reused(cli, arm):
    before = contents(cli.folder)
    arm("convert", "arm.urdf")
    once = contents(cli.folder)
    arm("convert", "arm.urdf")

    assert "Choose another name" in arm.refusal("convert", "meshes/a.stl", "--to", "urdf")
    assert before.items() < once.items()
    assert contents(cli.folder) == once


def test_nothing_to_export(robot):
    assert "nothing to export" in robot.refusal("convert", "a.urdf")
    assert "--to" in robot.refusal("convert", "a.txt")


def test_ros_package(cli, arm):
    folder = cli.folder / "moved"
    assert arm("convert", "My Arm", "--to", "ros2")["file"] == "My Arm/urdf/my_arm.urdf"
    path = (cli.folder / "My Arm").rename(folder) / "urdf" / "my_arm.urdf"

    subprocess.run(["check_urdf", path], check=True, capture_output=True)
    ast.parse((folder / "launch" / "display.launch.py").read_text())
    assert ElementTree.parse(folder / "package.xml").findtext("name") == "my_arm"
    assert "project(my_arm " in (folder / "CMakeLists.txt").read_text()
    assert "Fixed Frame: 'base'" in (folder / "rviz" / "display.rviz").read_text()
    assert '"package://my_arm/meshes/a.stl"' in path.read_text()
    assert probe(path, "show")[0].vertices["a"]
    assert not any(part["missing"] for part in Robot(cli, path)("tree")["parts"])


def test_an_edited_manifest_stays(cli, arm):
    manifest = cli.write("arm/package.xml", "mine")
    arm("convert", "arm", "--to", "ros2")

    assert manifest.read_text() == "mine"


def meshes(folder):
    return sorted(path.name for path in folder.glob("meshes/*"))


def grow(cli, size):
    cli.write("parts/a.stl", binary_stl(brick(size, 20, 30)))
    return assembly(cli, BASE, '<part name="a"><mesh file="parts/a.stl" unit="mm"/></part>',
                    hinge("a"))


@pytest.mark.parametrize("words", [["out/a.urdf"], ["out/a.mjcf"], ["out/a.sdf"],
                                   ["out/", "--to", "ros2"]])
def test_exporting_again_removes_only_its_own_old_meshes(cli, words):
    grow(cli, 10)("convert", *words)
    cli.write("out/meshes/mine.stl", "mine")
    grow(cli, 11)("convert", *words)

    assert meshes(cli.folder / "out") == ["a_2.stl", "mine.stl"]

    cli.write("out/meshes/a_2.stl", "edited")
    grow(cli, 12)("convert", *words)

    assert meshes(cli.folder / "out") == ["a.stl", "a_2.stl", "mine.stl"]


@pytest.mark.parametrize("other", ["out/b.urdf", "b.xml", "mine/b.xml", "out/mine/b.xml"])
def test_a_mesh_stays_for_as_long_as_another_robot_names_it(cli, other):
    grow(cli, 10)("convert", "out/a.urdf")
    (cli.folder / other).parent.mkdir(exist_ok=True)
    cli.json("convert", "out/a.urdf", other)
    grow(cli, 11)("convert", "out/a.urdf")

    assert not any(part["missing"] for part in cli.json("tree", other)["parts"])

    (cli.folder / other).unlink()
    grow(cli, 11)("convert", "out/a.urdf")

    assert meshes(cli.folder / "out") == ["a_2.stl"]


def test_a_like_export_beside_it_keeps_no_mesh(cli):
    for folder in "out", "other":
        grow(cli, 10)("convert", f"{folder}/a.urdf")
    grow(cli, 11)("convert", "out/a.urdf")

    assert meshes(cli.folder / "out") == ["a_2.stl"] and meshes(cli.folder / "other") == ["a.stl"]


def test_a_mesh_stays_for_a_file_that_the_user_has_edited(cli):
    grow(cli, 10)("convert", "out", "--to", "ros2")
    with open(cli.folder / "out/xacro/out.xacro", "a") as macro:
        macro.write("<!-- mine -->")
    grow(cli, 11)("convert", "out", "--to", "ros2")

    assert meshes(cli.folder / "out") == ["a.stl", "a_2.stl"]


def test_nothing_is_removed_behind_a_link(cli):
    for folder in "out", "store":
        (cli.folder / folder).mkdir()
    (cli.folder / "out/meshes").symlink_to("../store")
    for size in 10, 11:
        grow(cli, size)("convert", "out/a.urdf")

    assert meshes(cli.folder / "out") == ["a.stl", "a_2.stl"]


def test_a_record_cannot_lead_out_of_the_folder(cli):
    grow(cli, 10)("convert", "out/a.urdf")
    victim = (cli.folder / "out/meshes/a.stl").rename(cli.folder / "victim.stl")
    path = cli.folder / "out/a.urdf"
    path.write_text(path.read_text().replace(" meshes/a.stl\n", " meshes/../../victim.stl\n"))
    grow(cli, 11)("convert", "out/a.urdf")

    assert victim.exists()


def test_an_edited_urdf_in_a_package_is_replaced_only_by_force(cli, arm):
    arm("convert", "arm", "--to", "ros2")
    path = cli.folder / "arm" / "urdf" / "arm.urdf"
    path.write_text(path.read_text().replace("</robot>", "<!-- mine --></robot>"))

    assert "edited" in arm.refusal("convert", "arm", "--to", "ros2") and "mine" in path.read_text()
    arm("convert", "arm", "--to", "ros2", "--force")
    assert "mine" not in path.read_text()


def test_a_setting_is_renewed_until_the_user_edits_it(cli, arm):
    path = cli.folder / "arm" / "config" / "ros2_controllers.yaml"

    def outdated():
        found = arm("convert", "arm", "--to", "ros2")["findings"]
        return [item["text"].split("”")[0] for item in found if "is yours" in item["text"]]

    assert outdated() == []
    arm("limb", "arm", "--rename", "left")
    assert outdated() == [] and "left_controller" in path.read_text()

    path.write_text("mine")
    assert outdated() == []
    arm("limb", "left", "--rename", "right")
    assert outdated() == ["“config/ros2_controllers.yaml"] and path.read_text() == "mine"


@pytest.mark.parametrize("name", ["a.glb", "a.gltf", "a.wrl"])
def test_a_posed_model_is_read_back(cli, arm, name):
    arm("pose", "a=40", "--save")

    assert arm("convert", name)["read_back"]["position"] < 1e-3


def test_pieces_are_made_once_for_a_link_and_remembered(cli):
    cli.environment["XDG_CACHE_HOME"] = str(cli.folder / "cache")
    cli.write("a.stl", binary_stl(brick(10, 20, 30)))
    robot = assembly(cli, '<part name="a" role="fixed">',
                     *(f'<mesh file="a.stl" unit="mm" at="{10 * i} 0 0"/>' for i in range(9)),
                     "</part>")
    robot("convert", "a.mjcf")
    entry, = cli.folder.glob("cache/mortise/pieces/*")
    first, identity = (cli.folder / "a.mjcf").read_text(), entry.stat().st_ino
    robot("convert", "a.mjcf")

    assert first.count("vertex=") == 1
    assert ((cli.folder / "a.mjcf").read_text(), entry.stat().st_ino) == (first, identity)

    entry.write_bytes(entry.read_bytes()[:-9])
    robot("convert", "a.mjcf")
    assert (cli.folder / "a.mjcf").read_text() == first


def test_a_merged_link_is_seen_as_one_mesh_for_each_colour(cli):
    cli.write("a.stl", binary_stl(brick(10, 20, 30)))
    robot = assembly(cli, *(
        f'<part name="{i}" at="{20 * i} 0 0"><mesh file="a.stl" unit="mm" colour="{colour}"/>'
        "</part>" for i, colour in enumerate(["#ff0000", "#ff0000", "#0000ff"])))
    robot("merge", "0", "1", "2", "--name", "link")
    robot("convert", "a.mjcf")
    geoms = ElementTree.parse(cli.folder / "a.mjcf").findall("worldbody//geom[@class='visual']")

    assert {geom.get("rgba"): cli.json("info", f"meshes/{geom.get('mesh')}.stl")["triangles"]
            for geom in geoms} == {"1 0 0 1": 24, "0 0 1 1": 12}
