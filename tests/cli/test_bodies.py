"""A file of several bodies, as one part or as a part each."""

import pytest
from pytest import approx

from support import meshes
from support.meshes import FACES, POINTS, spaced
from support.robots import corners, joints

MOVED = [(x + 10, y, z) for x, y, z in POINTS]
BOXES = [[0, 0, 0, 1, 2, 3], [10, 0, 0, 11, 2, 3]]


def shifted(faces, by=8):
    return [[index + by for index in face] for face in faces]


def vrml_shape(points, faces):
    return (f"Shape {{ geometry IndexedFaceSet {{ coord Coordinate {{ point "
            f"[{spaced(meshes.flat(points))}] }} coordIndex "
            f"[{spaced(meshes.flat([*face, -1] for face in faces))}] }} }}\n")


def vrml(*nodes):
    return "#VRML V2.0 utf8\n" + "".join(nodes)


SECOND_NODE = (b'</node><node id="right" name="right"><translate>10 0 0</translate>'
               b'<instance_geometry url="#brick"/></node>')

# By file name: the two bricks, and the names of their bodies.
PAIRS = {
    "named.wrl": (vrml("DEF left ", vrml_shape(POINTS, FACES),
                       "DEF right Transform { translation 10 0 0 children ",
                       vrml_shape(POINTS, FACES), "}"), ["left", "right"]),
    "patches.wrl": (vrml(*(vrml_shape(points, [quad]) for quad in meshes.QUADS
                           for points in (POINTS, MOVED))), ["1", "2"]),
    "nodes.gltf": (meshes.gltf(nodes=[{"children": [1, 2]}, {"mesh": 0, "name": "twin"},
                                      {"mesh": 0, "name": "twin", "translation": [10, 0, 0]}]),
                   ["twin", "twin 2"]),
    "objects.obj": (b"o left\n" + meshes.obj() + b"o right\n"
                    + meshes.obj(MOVED, shifted(meshes.QUADS)), ["left", "right"]),
    "solids.stl": (meshes.text_stl().replace(b"brick", b"left")
                   + meshes.text_stl(MOVED).replace(b"brick", b"right"), ["left", "right"]),
    "shells.stl": (meshes.binary_stl(POINTS + MOVED, FACES + shifted(FACES)), ["1", "2"]),
    "nodes.dae": (meshes.dae().replace(b'"node"', b'"left" name="left"')
                  .replace(b"</node>", SECOND_NODE), ["left", "right"]),
}


def add(robot, name, *words):
    robot.cli.write(name, PAIRS[name][0])
    return robot("add", name, "--unit", "mm", "--up", "z", *words)


def bodies_of(cli, name, content):
    return cli.json("info", cli.write(name, content), "--bodies")["bodies"]


@pytest.mark.parametrize("name", PAIRS)
def test_info(cli, name):
    content, names = PAIRS[name]
    bodies = bodies_of(cli, name, content)

    assert [(body["name"], body["triangles"]) for body in bodies] == [(name, 12) for name in names]
    assert [body["min"] + body["max"] for body in bodies] == [approx(box) for box in BOXES]


@pytest.mark.parametrize("name", PAIRS)
def test_each_is_added_where_it_stood(robot, name):
    parts = add(robot, name, "--bodies")["parts"]

    assert [corners(robot, part) for part in parts] == BOXES
    assert not joints(robot)


def test_one_body_by_name(robot):
    add(robot, "named.wrl", "--body", "right", "--name", "one")

    assert corners(robot, "one") == BOXES[1]
    assert "Did you mean “left”?" in robot.refusal("add", "named.wrl", "--body", "lift")
    assert "not one file of several" in robot.refusal("split", "one")


def test_a_file_of_one_body_is_one_part(robot):
    robot.cli.write("brick.obj", meshes.obj())

    assert robot("add", "brick.obj", "--bodies")["parts"] == ["brick"]


def test_the_bodies_of_a_jointed_part_move_as_one(robot):
    robot.add_cases("j3")
    add(robot, "shells.stl", "--name", "pair")
    robot("place", "pair", "--at", "100,0,0", "--scale", 2)
    robot("attach", "pair", "--to", "j3", "--joint", "revolute", "--name", "turn")
    robot("pose", "turn=180", "--save")

    assert robot("split", "pair")["parts"] == ["pair", "pair 2"]
    assert corners(robot, "pair 2") == [78, -4, 0, 80, 0, 6]

    robot("pose", "turn=0", "--save")
    assert corners(robot, "pair 2") == [120, 0, 0, 122, 4, 6]


@pytest.mark.parametrize("inward, count", [(True, 1), (False, 2)], ids=["cavity", "kernel"])
def test_a_cavity_is_no_body(cli, inward, count):
    inner = [(0.25 + x / 2, 0.5 + y / 2, 1 + z / 2) for x, y, z in POINTS]
    faces = [face[::-1] if inward else face for face in shifted(FACES)]

    assert len(bodies_of(cli, "a.stl", meshes.binary_stl(POINTS + inner, FACES + faces))) == count


def test_closed_shapes_that_touch_stay_apart(cli):
    beside = [(x + 1, y, z) for x, y, z in POINTS]
    content = vrml(vrml_shape(POINTS, FACES), vrml_shape(beside, FACES))

    assert [body["max"][0] for body in bodies_of(cli, "a.wrl", content)] == [1, 2]


def test_a_body_that_is_renamed_is_still_found(robot):
    add(robot, "named.wrl", "--bodies")
    robot.cli.write("named.wrl", PAIRS["named.wrl"][0].replace("right", "other"))

    assert robot("validate")["problems"] == []
    assert [corners(robot, "left"), corners(robot, "right")] == BOXES


def test_too_many_bodies(robot):
    points = [point for i in range(2001) for point in [(0, 0, i), (1, 0, i), (0, 1, i)]]
    robot.cli.write("dust.stl", meshes.binary_stl(points, [range(i, i + 3)
                                                           for i in range(0, len(points), 3)]))

    assert "limit of 2000" in robot.refusal("add", "dust.stl", "--bodies")
