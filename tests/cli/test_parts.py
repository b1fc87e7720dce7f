"""Part files of every format: what they hold, and their units and axes once added."""

import itertools
from math import sqrt

import pytest
from pytest import approx

from support import meshes
from support.paths import CASES


def vrml_box(size):
    return f"#VRML V2.0 utf8\nShape {{ geometry Box {{ size {size} }} }}"


def far_corner(robot, part):
    """How far the part reaches along +x, +y and +z, by probing it with a 20 mm cube."""
    robot.add_cases("cube")
    return [robot("centre", "cube", "--on", part, "--axis", axis, "--dry-run")["plus"]["contact"]
            - 10 for axis in "xyz"]


@pytest.mark.parametrize("name", meshes.WRITERS)
def test_info(cli, name):
    cli.write(name, meshes.WRITERS[name]())

    assert cli.json("info", name) == {"triangles": 12, "min": [0, 0, 0], "max": [1, 2, 3],
                                      "area": approx(22), "volume": approx(6), "closed": True}


def test_info_on_an_open_mesh(cli):
    info = cli.json("info", cli.write("OPEN.OBJ", meshes.obj(faces=meshes.QUADS[:-1])))

    assert (info["triangles"], info["area"], info["closed"]) == (10, approx(20), False)


def test_bounds_are_the_hull(cli):
    (polytope,) = cli.json("bounds", CASES / "fork.wrl")["polytopes"]

    assert sorted([round(value, 9) for value in plane] for plane in polytope["planes"]) == [
        [-1, 0, 0, -50], [0, -1, 0, -20], [0, 0, -1, -30], [0, 0, 1, -30], [0, 1, 0, -80],
        [1, 0, 0, -100]]
    assert sorted(map(tuple, polytope["vertices"])) \
        == list(itertools.product([-50, 100], [-20, 80], [-30, 30]))


@pytest.mark.parametrize("name", ["brick.gltf", "brick.glb"])
def test_nested_and_mirrored_nodes(cli, name):
    """A mirrored copy left facing inward would cancel the other's volume."""
    cli.write(name, meshes.WRITERS[name](nodes=[
        {"children": [1, 2], "translation": [10, 0, 0], "rotation": [0, 0, sqrt(0.5), sqrt(0.5)]},
        {"mesh": 0},
        {"mesh": 0, "translation": [-1, 0, 0], "scale": [-1, 1, 1]},
    ]))
    info = cli.json("info", name)

    assert (info["triangles"], info["volume"]) == (24, approx(12, abs=1e-4))
    assert info["min"] + info["max"] == approx([8, -2, 0, 10, 1, 3], abs=1e-5)


def test_info_applies_collada_nodes_but_not_units(cli):
    cli.write("brick.dae", meshes.dae(asset='<unit meter="0.01"/><up_axis>Z_UP</up_axis>',
                                      transform="<translate>5 0 0</translate>"))

    assert cli.json("info", "brick.dae")["max"] == approx([6, 2, 3])


# Standing up a file with y up turns its z into our -y.
@pytest.mark.parametrize("name, content, options, corner", [
    ("a.gltf", meshes.gltf(), [], [1000, 0, 2000]),
    ("a.glb", meshes.glb(), [], [1000, 0, 2000]),
    ("b.glb", meshes.glb(), ["--unit", "cm", "--up", "z"], [10, 20, 30]),
    ("a.dae", meshes.dae(), [], [1000, 0, 2000]),
    ("b.dae", meshes.dae(asset='<unit meter="0.01"/><up_axis>Z_UP</up_axis>'), [], [10, 20, 30]),
    ("a.stl", meshes.binary_stl(), ["--unit", "in"], [25.4, 50.8, 76.2]),
    ("a.obj", meshes.obj(), ["--unit", "2.5", "--up", "y"], [2.5, 0, 5]),
], ids=lambda value: value if isinstance(value, str) else "")
def test_unit_and_up_axis(robot, name, content, options, corner):
    added = robot("add", robot.cli.write(name, content), "--name", "brick", *options)

    assert not added["guessed"]
    assert far_corner(robot, "brick") == approx(corner, abs=1e-3)


@pytest.mark.parametrize("size, unit", [("1 4.9 1", "m"), ("1 5 1", "mm")])
def test_a_guess_is_reported_and_saved(robot, size, unit):
    robot.cli.write("box.wrl", vrml_box(size))
    result = robot.cli.run("add", robot.path, "box.wrl", "--name", "box")

    assert f"Guessed {unit}," in result.stderr
    assert f'unit="{unit}"' in robot.path.read_text()


def test_a_guess_follows_the_folder(robot):
    def add(name, content, *options):
        return robot("add", robot.cli.write(name, content), "--name", name, *options)["unit"]

    add("kit/first.wrl", vrml_box("90 90 90"), "--unit", "cm")
    add("kit/declared.glb", meshes.glb())

    assert add("kit/small.stl", meshes.text_stl()) == 10
    assert add("other/small.stl", meshes.text_stl()) == 1000
