"""What RViz and a ROS 2 package need."""

import re
import shutil
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import BASE, assembly, export, named
from support.paths import TOP

RED_AND_BLUE = ('<part name="a" role="fixed"><box size="10 10 10" colour="#ff0000"/>'
                '<box size="20 20 20" at="50 0 0" colour="#0000ff"/></part>')


def read_colours(path):
    """How many faces an OBJ has of each colour."""
    text = path.read_text()
    library = (path.parent / re.search("mtllib (.*)", text)[1]).read_text()
    colours = dict(re.findall(r"newmtl (.*)\n.*\nKd (.*)", library))

    return {colours[group.partition("\n")[0]]: group.count("\nf ")
            for group in text.split("usemtl ")[1:]}


def test_a_link_of_several_colours_is_one_mesh_that_has_them(cli):
    path, _ = export(assembly(cli, RED_AND_BLUE), "urdf")
    link = named(path, "link")["a"]
    visual, = link.findall("visual")
    file = path.parent / visual.find("geometry/mesh").get("filename")

    assert visual.find("material") is None
    assert read_colours(file) == {"1 0 0": 12, "0 0 1": 12}
    assert cli.json("info", file)["volume"] == approx(9e-6)
    assert len(link.findall("collision/geometry/box")) == 2


def test_the_sample_keeps_its_colours(cli):
    path, _ = export(Robot(cli, TOP / "models" / "service-robot" / "service-robot.xml"), "urdf")
    links = named(path, "link").values()

    assert max(len(link.findall("visual")) for link in links) == 1
    assert len([file for file in path.parent.glob("meshes/*.obj")
                if len(read_colours(file)) > 1]) >= 12


def launched(folder):
    """The package and the URDF that the launch file loads."""
    text = (folder / "launch" / "display.launch.py").read_text()
    return (re.search(r"share_path\('(.*)'\)", text)[1],
            folder / re.search(r"share / '(urdf/.*?)'", text)[1])


@pytest.mark.parametrize("name", ["old", "renamed"])
def test_a_package_in_a_renamed_folder_shows_the_new_robot(cli, name):
    assembly(cli, BASE)("convert", "old", "--to", "ros2")
    folder = shutil.copytree(cli.folder / "old", cli.folder / "copy")
    for file, old, new in [("package.xml", "<name>old", f"<name>{name}"),
                           ("CMakeLists.txt", "ament_package", "# mine\nament_package")]:
        (folder / file).write_text((folder / file).read_text().replace(old, new))

    assembly(cli, RED_AND_BLUE)("convert", "copy", "--to", "ros2")
    package, path = launched(folder)
    build = (folder / "CMakeLists.txt").read_text()

    assert package == name and f"project({name} " in build and "# mine" in build
    assert list(folder.glob("urdf/*")) == [path] and list(named(path, "link")) == ["a"]
    assert ElementTree.parse(path).find(".//mesh").get("filename").startswith(f"package://{name}/")
    assert "Fixed Frame: 'a'\n" in (folder / "rviz" / "display.rviz").read_text()


def test_the_camera_suits_the_robot(cli):
    assembly(cli, '<part name="a" at="900 0 0"><box size="20 40 40" at="0 0 70"/></part>')(
        "convert", "small", "--to", "ros2")
    text = (cli.folder / "small" / "rviz" / "display.rviz").read_text()

    assert 0.06 < float(re.search("Distance: (.*)", text)[1]) < 0.2
    assert "Focal Point: {X: 0, Y: 0, Z: 0.07}" in text


def test_a_package_that_someone_wrote_keeps_its_robot_and_its_frame(cli):
    mine = '<robot name="mine"><link name="mine"/></robot>'
    for name, text in [("urdf/mine.urdf", mine), ("rviz/display.rviz", "Fixed Frame: camera\n"),
                       ("launch/display.launch.py", "path = 'urdf/mine.urdf'\n")]:
        (cli.folder / "own" / name).parent.mkdir(parents=True)
        (cli.folder / "own" / name).write_text(text)
    robot = assembly(cli, RED_AND_BLUE)

    assert "did not write" in robot.refusal("convert", "own", "--to", "ros2")
    assert (cli.folder / "own/urdf/mine.urdf").read_text() == mine

    robot("convert", "own", "--to", "ros2", "--force")
    assert list(named(cli.folder / "own/urdf/mine.urdf", "link")) == ["a"]
    assert (cli.folder / "own/rviz/display.rviz").read_text() == "Fixed Frame: camera\n"
