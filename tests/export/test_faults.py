"""The faults that exporters are known for, each with its one right answer."""

from itertools import product
from math import cos, pi, sin

import pytest
from pytest import approx

from support.exports import (BASE, assembly, both_formats, brick, check_masses, check_random_poses,
                             export, extent, findings, hinge, inertial, joint_name, named, probe)
from support.meshes import flat, gltf, obj
from support.robots import check_frames, convert


def cubes(cli, x, y):
    return assembly(cli, f'<part name="a" at="{x} {y} 0"><box size="100 100 100"/></part>',
                    '<part name="b"><box size="100 100 100"/></part>',
                    f'<joint name="weld" parent="a" child="b" at="{-2 * x} {-2 * y} 0"/>')


def test_parallel_axis_term(cli):
    answer = cubes(cli, 100, 0)("mass")

    assert answer["mass"] == approx(2)
    assert flat(answer["inertia"]) == approx([1 / 300, 0, 0, 0, 7 / 300, 0, 0, 0, 7 / 300])


def test_sign_of_products(cli):
    inertia = cubes(cli, 100, 100)("mass")["inertia"]

    assert (inertia[0][1], inertia[2][2]) == approx((-0.02, 13 / 300))


@both_formats
def test_sign_of_products_in_an_export(cli, kind):
    robot = assembly(cli, '<part name="a"><box size="100 100 100" at="100 100 0"/>',
                     '<box size="100 100 100" at="-100 -100 0"/></part>')
    inertia = probe(export(robot, kind)[0], "show")[0].bodies["a"].inertia

    assert (inertia[1], inertia[8]) == approx((-0.02, 13 / 300))


def test_typed_mass_is_kept(cli):
    robot = assembly(cli, '<part name="a"><box size="20 20 20"/></part>')
    robot("set", "a", "--mass", 0.05)

    assert inertial(named(export(robot, "urdf")[0], "link")["a"]) == approx(
        [0.05, *[1e-5 / 3] * 3, 0, 0, 0], rel=1e-9, abs=0)


@both_formats
def test_small_moments(cli, kind):
    robot = assembly(cli, BASE, '<part name="a"><box size="5 5 5"/></part>', hinge("a"))
    body = probe(export(robot, kind)[0], "show")[0].bodies["a"]

    assert [body.mass, *body.inertia[::4]] == approx([1.25e-4, *[5.2083333e-10] * 3], abs=0,
                                                     rel=1e-6)


ODD = '<part name="odd"><inertia mass="1" moments="1 1 2.1"/></part>'


def test_a_urdf_keeps_an_impossible_tensor_and_says_so(cli):
    robot = assembly(cli, ODD)
    path, answer = export(robot, "urdf")

    assert inertial(named(path, "link")["odd"]) == [1, 1, 1, 2.1, 0, 0, 0]
    assert findings(answer) == [("impossible-inertia", "odd")]
    assert findings(robot("convert", "a.urdf", "--dry-run", code=1)) == findings(answer)


@pytest.mark.parametrize("kind, options", [("urdf", ["--repair-inertia"]), ("mjcf", [])])
def test_an_impossible_tensor_is_repaired(cli, kind, options):
    path, answer = export(assembly(cli, ODD), kind, *options)

    assert probe(path, "show")[0].bodies["odd"].inertia[::4] == approx([1, 1, 2.1], rel=0.06)
    assert answer["repaired"] == ["odd"]


def test_the_pose_is_not_the_zero(cli):
    robot = assembly(cli, BASE, '<part name="a"><box size="9 9 9"/></part>',
                     hinge("a", 'at="1 2 3" pivot="50 0 0" limits="-10 80"'))
    urdf, mjcf = (export(robot, kind)[0].read_text() for kind in ("urdf", "mjcf"))
    robot("pose", "a=30", "--save")
    posed = export(robot, "mjcf")[0]

    assert export(robot, "urdf")[0].read_text() == urdf
    assert posed.read_text().partition("<keyframe>")[0] == mjcf.partition("<keyframe>")[0]
    assert probe(posed, "key", "saved", "show")[0].joints["a"] == approx(pi / 6)


@both_formats
def test_turning_about_the_pivot(cli, kind):
    cli.write("a.obj", obj(brick(100, 10, 10, at=(100, 0, 0))))
    robot = assembly(cli, BASE, '<part name="a"><mesh file="a.obj" unit="mm"/></part>',
                     hinge("a", 'pivot="100 0 0"'))
    path, _ = export(robot, kind)
    state, = probe(path, "set", joint_name(path, "a"), pi / 2, "show")

    assert approx([100, 100, 0], abs=1e-3) in state.vertices["a"]
    assert extent(state.vertices["a"]) == [90, 0, 0, 100, 100, 10]


@pytest.mark.parametrize("kind", ["urdf", "mjcf", "glb", "wrl"])
def test_gltf_stands_upright(robot, kind):
    robot("add", robot.cli.write("a.gltf", gltf(brick(0.1, 0.2, 0.3))))

    if kind in ("urdf", "mjcf"):
        state, = probe(export(robot, kind)[0], "show")
        assert extent(state.vertices["a"]) == [0, -300, 0, 100, 0, 200]
    else:
        robot("convert", f"b.{kind}")
        assert robot("add", f"b.{kind}")["size"] == approx([100, 300, 200], abs=1e-3)


def ring(inner, outer, height, sides=48):
    profile = [(inner, 0), (outer, 0), (outer, height), (inner, height)]
    points = [(radius * cos(2 * pi * i / sides), radius * sin(2 * pi * i / sides), z)
              for i in range(sides) for radius, z in profile]
    return obj(points, [[4 * (a % sides) + b % 4
                         for a, b in [(i, k), (i + 1, k), (i + 1, k + 1), (i, k + 1)]]
                        for i in range(sides) for k in range(4)])


def test_a_base_does_not_jam_its_link(cli):
    cli.write("ring.obj", ring(21, 40, 40))
    robot = assembly(cli, '<part name="base" role="fixed"><mesh file="ring.obj" unit="mm"/></part>',
                     '<part name="pin"><cylinder radius="20" length="100"/></part>', hinge("pin"))
    rest, turned = probe(export(robot, "mjcf", "--pieces", 2)[0],
                         "run", 0.1, "show", "aim", "pin", 1, "run", 1, "show")

    assert not rest.contacts
    assert turned.joints["pin"] == approx(1, abs=1e-3)


# Four turns about x for each of the six directions that x can take.
ROTATIONS = [*product([0, 90, 180, 270], [0], [0, 90, 180, 270]),
             *product([0, 90, 180, 270], [90, -90], [0])]
AXES = ["1 0 0", "-1 0 0", "0 1 0", "0 -1 0", "0 0 1", "0 0 -1", "-1 2 -3"]


@pytest.fixture
def star(cli):
    return assembly(cli, BASE, *(
        f'<part name="p{i}"><box size="10 20 30" at="5 6 7" rotate="{x} {y} {z}"/>'
        '<sphere radius="4" at="20 -9 3"/></part>'
        + hinge(f"p{i}", f'at="{100 * i} 1 2" rotate="{x} {y} {z}" axis="{AXES[i % 7]}"',
                kind=["revolute", "prismatic", "continuous"][i % 3])
        for i, (x, y, z) in enumerate(ROTATIONS)))


@both_formats
def test_all_rotations_in_mujoco(star, kind):
    path, _ = export(star, kind)

    check_random_poses(star, path)
    check_masses(star, path, [f"p{i}" for i in range(0, 24, 5)])


def test_all_rotations_come_back(cli, star):
    back = convert(cli, export(star, "urdf")[0])
    turns = {tuple(round(a * b, 6) for a in frame[3:] for b in frame[3:])
             for frame in star.frames().values()}

    assert len(turns) == 24
    for pose in [], [f"p{i}={7 + i}" for i in range(24)]:
        check_frames(back.frames(*(word.replace("=", "_joint=") for word in pose)),
                     star.frames(*pose))
