"""How a URDF's meshes are found, sized and coloured."""

import pytest

from support import meshes
from support.robots import convert, corners, joints, limb, link, saved, shape, urdf

BRICK = meshes.binary_stl()
IN_PACKAGE = "package://arm/meshes/brick.stl"

# For a URDF in src/clone/urdf: the folders in which the package "arm" is sought, in order.
SEARCH_ORDER = ["src/clone/urdf/arm", "src/clone/arm", "src/arm", "arm", "ros/arm",
                "ament/share/arm", "src/clone"]


def write_robot(cli, reference, attributes="", path="robot.urdf"):
    return cli.write(path, urdf(link("base", shape(f'<mesh filename="{reference}" {attributes}/>')),
                                limb("arm", "continuous")))


def file_of(robot):
    return saved(robot).find("part/mesh").get("file")


@pytest.mark.parametrize("scale, box", [
    ("", [0, 0, 0, 1000, 2000, 3000]),
    ('scale="0.001 0.001 0.001"', [0, 0, 0, 1, 2, 3]),
    ('scale="0.002"', [0, 0, 0, 2, 4, 6]),
    ('scale="0.001 -0.01 0.1"', [0, -20, 0, 1, 0, 300]),
])
def test_scale(cli, scale, box):
    cli.write("brick.stl", BRICK)

    assert corners(convert(cli, write_robot(cli, "brick.stl", scale)), "base") == box


@pytest.mark.parametrize("name, content, box", [
    ("a.dae", meshes.dae(asset='<unit meter="0.01"/><up_axis>Y_UP</up_axis>'),
     [0, 0, 0, 20, 40, 60]),
    ("a.glb", meshes.glb(), [0, -6000, 0, 2000, 0, 4000]),
    ("a.obj", meshes.obj(), [0, 0, 0, 2000, 4000, 6000]),
], ids=["dae", "glb", "obj"])
def test_units_count_and_colladas_up_axis_does_not(cli, name, content, box):
    cli.write(name, content)

    assert corners(convert(cli, write_robot(cli, name, 'scale="2 2 2"')), "base") == box


@pytest.mark.parametrize("name, content, colour", [("a.stl", BRICK, "#ff0000"),
                                                   ("a.dae", meshes.dae(), None)],
                         ids=["stl", "dae"])
def test_a_material_paints_only_a_mesh_without_colours(cli, name, content, colour):
    cli.write(name, content)
    cli.write("robot.urdf", urdf(link("base", shape(
        f'<mesh filename="{name}"/>', '<material name="red"><color rgba="1 0 0 1"/></material>',
        use="visual"))))

    assert saved(convert(cli, "robot.urdf")).find("part/mesh").get("colour") == colour


@pytest.mark.parametrize("first", range(len(SEARCH_ORDER)), ids=SEARCH_ORDER)
def test_search_order(cli, first):
    cli.environment["ROS_PACKAGE_PATH"] = f"{cli.folder}/none:{cli.folder}/ros"
    cli.environment["AMENT_PREFIX_PATH"] = f"{cli.folder}/ament"
    for folder in SEARCH_ORDER[first:]:
        cli.write(f"{folder}/meshes/brick.stl", BRICK)
    robot = convert(cli, write_robot(cli, IN_PACKAGE, path="src/clone/urdf/robot.urdf"))

    assert file_of(robot) == f"{SEARCH_ORDER[first]}/meshes/brick.stl"


def test_a_package_is_known_by_its_manifest(cli):
    cli.write("clone/package.xml", "<package><name> arm </name></package>")
    cli.write("clone/meshes/brick.stl", BRICK)
    cli.write("arm/meshes/brick.stl", BRICK)
    robot = convert(cli, write_robot(cli, IN_PACKAGE, path="clone/a/b/c/robot.urdf"))

    assert file_of(robot) == "clone/meshes/brick.stl"


@pytest.mark.parametrize("reference", [
    "../my meshes/a.stl", "..\\my meshes\\a.stl", "file://../my meshes/a.stl",
    "file://{top}/arm/my%20meshes/a.stl", "{top}/arm/my meshes/a.stl",
    "package://arm/my%20meshes/a.stl", "model://arm/my meshes/a.stl", "$(find arm)/my meshes/a.stl",
])
def test_ways_to_name_a_file(cli, reference):
    cli.write("arm/my meshes/a.stl", BRICK)
    source = write_robot(cli, reference.format(top=cli.folder), path="arm/urdf/robot.urdf")

    assert file_of(convert(cli, source)) == "arm/my meshes/a.stl"


@pytest.mark.parametrize("reference, cause", [
    ("meshes/gone.stl", "meshes/gone.stl"),
    ("package://no_such_package/gone.stl", "package “no_such_package”, which was not found"),
    ("https://example.invalid/gone.stl", "Mortise fetches none"),
])
def test_the_tree_survives_a_missing_mesh(cli, reference, cause):
    source = write_robot(cli, reference)
    robot = convert(cli, source)

    assert cause in cli.run("tree", source).stderr
    assert cause in cli.json("validate", source, code=1)["problems"][0]
    assert [bool(part["missing"]) for part in robot("tree")["parts"]] == [True, False]
    assert list(joints(robot)) == ["arm"] and file_of(robot).endswith("gone.stl")
