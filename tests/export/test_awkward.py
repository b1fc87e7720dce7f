"""Parts and names that simulators choke on."""

import struct

from pytest import approx

from support.exports import (BASE, assembly, both_formats, brick, check_masses, check_random_poses,
                             export, extent, findings, hinge, named, probe)
from support.meshes import binary_stl, obj


def mesh_part(name, file, attributes=""):
    return f'<part name="{name}" {attributes}><mesh file="{file}" unit="mm"/></part>'


@both_formats
def test_two_files_of_one_name(cli, kind):
    for name, size in ("a", 10), ("b", 30):
        cli.write(f"{name}/part.wrl",
                  f"#VRML V2.0 utf8\nShape {{ geometry Box {{ size {size} {size} {size} }} }}")
    robot = assembly(cli, mesh_part("part", "a/part.wrl"), mesh_part("Part", "b/part.wrl"))
    state, = probe(export(robot, kind)[0], "show")

    assert extent(state.vertices["part"]) == [-5] * 3 + [5] * 3
    assert extent(state.vertices["Part"]) == [-15] * 3 + [15] * 3


@both_formats
def test_names(cli, kind):
    names = {"Плечо": "Плечо", "前腕": "前腕", "a &amp; &lt;b&gt; &quot;c'": "a & <b> \"c'",
             "../up": "../up"}
    cli.write("a.obj", obj(brick(10, 20, 30)))
    robot = assembly(cli, BASE, *(mesh_part(name, "a.obj", f'scale="{i} 1 1"') + hinge(name)
                                  for i, name in enumerate(names, 1)))
    path, _ = export(robot, kind)

    assert list(probe(path, "show")[0].joints) == [
        name + ("_joint" if kind == "urdf" else "") for name in names.values()]
    assert [file.name.isascii() for file in path.parent.glob("meshes/*")] == [True] * 4
    check_random_poses(robot, path, 1)


@both_formats
def test_more_faces_than_an_stl_may_have(cli, kind):
    """A pleated sheet. It is only for looks, as splitting it would be slow."""
    points = [(i // 2 / 100, 50 * (i % 2), i // 2 % 2 * 5) for i in range(200_004)]
    cli.write("a.stl", binary_stl(points, [(i, i + 1 + i % 2, i + 2 - i % 2)
                                           for i in range(200_002)]))
    robot = assembly(cli, '<part name="a"><mesh file="a.stl" unit="mm" for="looks"/>',
                     '<inertia mass="1" moments="1 1 1"/></part>')
    path, _ = export(robot, kind)

    assert (path.parent / "meshes" / "a.obj").read_text().count("\nf ") == 200_002
    assert probe(path, "show")[0].vertices["a"]


@both_formats
def test_flat_sheets(cli, kind):
    corners = [(0, 0, 0), (100, 0, 0), (100, 50, 0), (0, 50, 0)]
    cli.write("a.obj", obj(corners, [(0, 1, 2, 3)]))
    cli.write("b.obj", obj(corners[:3], [(0, 1, 2)]))
    robot = assembly(cli, BASE, mesh_part("a", "a.obj"), mesh_part("b", "b.obj"), hinge("a"),
                     hinge("b", 'at="0 0 50"'))
    path, _ = export(robot, kind)

    assert extent(probe(path, "show")[0].vertices["a"]) == [0, 0, -0.1, 100, 50, 0]
    check_masses(robot, path, "ab")


def signed_volume(path):
    """Of a binary STL, in mm³."""
    return 1e9 / 6 * sum(
        a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
        for a, b, c, d, e, f, g, h, i in struct.iter_unpack("<12x9f2x", path.read_bytes()[84:]))


@both_formats
def test_mirrored_and_stretched(cli, kind):
    cli.write("a.obj", obj(brick(10, 20, 30)))
    robot = assembly(cli, BASE, mesh_part("a", "a.obj", 'scale="-1 2 3"'), hinge("a"),
                     '<part name="egg" scale="1 -2 3"><sphere radius="10" at="0 50 0"/></part>',
                     hinge("egg"))
    path, _ = export(robot, kind)
    state, = probe(path, "show")

    assert extent(state.vertices["a"]) == [-10, 0, 0, 0, 40, 90]
    assert signed_volume(path.parent / "meshes" / "a.stl") == approx(36000, rel=1e-5)
    assert state.bodies["a"].centre == approx([-5, 20, 45])
    assert state.bodies["egg"].centre == approx([0, -100, 0])
    assert signed_volume(path.parent / "meshes" / "egg.stl") == approx(25133, rel=0.03)
    check_masses(robot, path, ["a", "egg"])


@both_formats
def test_moving_frames_without_mass(cli, kind):
    robot = assembly(cli, BASE, '<part name="a"/><part name="b"/><part name="tip"/>',
                     '<part name="c"><box size="50 50 50"/></part>',
                     hinge("a"), hinge("b", 'axis="1 0 0"', "a"),
                     hinge("c", 'at="0 0 -90"', "b", "fixed"), hinge("tip", "", "c", "fixed"))
    path, answer = export(robot, kind)
    bodies = probe(path, "run", 0.1, "show")[0].bodies

    assert findings(answer) == [("missing-inertia", "a")]
    assert [bodies[name].mass for name in ("a", "b", "c", "tip")] == approx([1e-3, 0, 0.125, 0],
                                                                            abs=1e-8)


@both_formats
def test_a_part_named_world(cli, kind):
    cube = '<box size="9 9 9"/></part>'
    root = assembly(cli, f'<part name="world" role="fixed">{cube}<part name="a">{cube}',
                    hinge("a", 'at="0 0 50"', "world"))
    assert list(probe(export(root, kind)[0], "show")[0].bodies) == ["world", "a"]

    limb = assembly(cli, BASE, f'<part name="world">{cube}', hinge("world"))
    assert list(probe(export(limb, kind)[0], "show")[0].bodies) == ["world", "base", "world_part"]


@both_formats
def test_loose_parts_fall_and_obstacles_stay_behind(cli, kind):
    robot = assembly(cli, BASE,
                     '<part name="a" at="100 0 0" rotate="10 20 30"><box size="9 9 9"/></part>',
                     '<part name="wall" role="environment"><box size="9 9 9"/></part>')
    before, after = probe(export(robot, kind)[0], "show", "run", 1, "show")

    assert [name for name in before.bodies if not name.endswith("_frame")] == ["world", "base", "a"]
    assert before.bodies["a"].frame == approx(robot.frames()["a"], abs=1e-6)
    assert after.bodies["a"].frame[2] == approx(-9810 / 2, rel=0.01)
    assert after.bodies["base"].frame == before.bodies["base"].frame


def test_a_named_shape_for_both_uses(cli):
    robot = assembly(cli, '<part name="a"><box name="lid" size="9 9 9"/></part>')
    link = named(export(robot, "urdf")[0], "link")["a"]

    assert [link.find(tag).get("name") for tag in ("visual", "collision")] == ["lid", "lid"]


def test_a_material_name_stands_for_one_colour(cli):
    robot = assembly(cli, '<part name="a">', *(
        f'<box size="9 9 9" material="paint" colour="{colour}"/>'
        for colour in ("#ff0000", "#0000ff", "#ff0000")), "</part>")
    materials = named(export(robot, "urdf")[0], "link")["a"].iter("material")

    assert [(material.get("name"), material[0].get("rgba")) for material in materials] == [
        ("paint", "1 0 0 1"), ("colour_0000ffff", "0 0 1 1"), ("paint", "1 0 0 1")]


def test_mujocos_own_rounding_is_no_disagreement(cli):
    """It takes a product below 1e-12 kg·m² for none, which here is 1,000 ppm."""
    robot = assembly(cli, '<part name="a"><inertia mass="1e-4" moments="5e-10 6e-10 7e-10" ',
                     'products="7e-13 0 0"/></part>')

    assert "loads it and agrees" in cli.run("convert", robot.path, "a.urdf").stdout
