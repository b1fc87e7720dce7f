"""Masses against the textbook's formulas."""

import random
from math import pi

import pytest
from pytest import approx

from support.exports import (BASE, assembly, both_formats, brick, check_masses, export, hinge,
                             probe)
from support.meshes import QUADS, flat, obj, spaced

INWARD = [quad[::-1] for quad in QUADS]


def mesh(cli, points, faces):
    cli.write("a.obj", obj(points, faces))
    return assembly(cli, '<part name="a"><mesh file="a.obj" unit="mm"/></part>')


def weigh(cli, *shapes):
    return assembly(cli, '<part name="a">', *shapes, "</part>")("mass")


def moments_of(answer):
    return [answer["inertia"][i][i] for i in range(3)]


def check(answer, mass, moments):
    assert answer["mass"] == approx(mass)
    assert flat(answer["inertia"]) == approx(
        [moments[0], 0, 0, 0, moments[1], 0, 0, 0, moments[2]], abs=1e-7 * max(moments))


@pytest.mark.parametrize("faces", [QUADS, INWARD, QUADS[1:], INWARD[2:]],
                         ids=["closed", "inside-out", "open", "tube"])
def test_brick(cli, faces):
    answer = mesh(cli, brick(100, 200, 300, at=(5000, 0, 0)), faces)("mass")

    check(answer, 6, [0.065, 0.05, 0.025])
    assert answer["centre"] == approx([5050, 100, 150])
    assert answer["estimated"] == (len(faces) < 6)
    assert ("is open" in cli.run("mass", "robot.xml").stderr) == (len(faces) < 6)


def test_hollow(cli):
    robot = mesh(cli, brick(200, 200, 200) + brick(100, 100, 100, at=(50, 50, 50)),
                 QUADS + [[index + 8 for index in quad] for quad in INWARD])

    check(robot("mass"), 7, [(8 * 0.04 - 0.01) / 6] * 3)


def test_sheet(cli):
    answer = mesh(cli, brick(100, 200, 0)[:4], [(0, 1, 3, 2)])("mass")

    check(answer, 0.02, [0.02 / 12 * square for square in (0.040001, 0.010001, 0.05)])
    assert answer["estimated"]


@pytest.mark.parametrize("shape, mass, squares", [
    ('<box size="100 200 300" rotate="0 0 90"/>', 6, [0.1 / 12, 0.13 / 12, 0.05 / 12]),
    ('<cylinder radius="100" length="300"/>', 3 * pi, [0.01, 0.01, 0.005]),
    ('<sphere radius="100"/>', 4 * pi / 3, [0.004] * 3),
    ('<sphere radius="100" scale="1 -2 3"/>', 8 * pi, [0.026, 0.02, 0.01]),
])
def test_primitives(cli, shape, mass, squares):
    check(assembly(cli, f'<part name="a">{shape}</part>')("mass"), mass,
          [mass * square for square in squares])


def test_boxes_that_overlap(faults):
    answer = faults.json("mass", "hand-written.xml", "base")

    assert answer["mass"] == approx(1.1, rel=1e-3)
    assert answer["centre"] == approx([5, 0, 0], abs=0.05)
    assert moments_of(answer) == approx([1.1 / 12 * s for s in (0.02, 0.0221, 0.0221)], rel=2e-3)
    assert answer == faults.json("mass", "hand-written.xml", "base")
    assert not answer["estimated"]


@pytest.mark.parametrize("length", [10, 100, 3000])
def test_capsule(cli, length):
    answer = weigh(cli, f'<cylinder radius="50" length="{length}"/>',
                   *(f'<sphere radius="50" at="0 0 {end * length / 2}"/>' for end in (-1, 1)))
    r, h = 0.05, length / 1000
    rod, ends = 1000 * pi * r * r * h, 4000 * pi * r ** 3 / 3
    across = rod * (r * r / 4 + h * h / 12) + ends * (0.4 * r * r + h * h / 4 + 3 * h * r / 8)

    assert answer["mass"] == approx(rod + ends, rel=2e-3)
    assert moments_of(answer) == approx([across, across, (rod / 2 + 0.4 * ends) * r * r], rel=4e-3)


@pytest.mark.parametrize("shapes, volume", [
    (['<sphere radius="10"/>', '<sphere radius="10" at="12 16 0"/>'], 8000 * pi / 3),
    (['<cylinder radius="10" length="10"/>', '<box size="30 30 10" at="0 0 10"/>'],
     1000 * pi + 9000),
    (['<box size="10 10 10" rotate="0 0 30"/>', '<box size="10 10 10" rotate="0 0 30" '
      f'at="{75 ** 0.5} 5 0"/>'], 2000),
    (['<sphere radius="10" scale="1 2 3"/>'] * 5, 8000 * pi),
    (['<mesh file="a.obj" unit="mm"/>'] * 3, 8000),
    (['<mesh file="a.obj" unit="mm"/>', '<box size="20 20 20"/>', '<sphere radius="10"/>'], 8000),
    (['<mesh file="a.obj" unit="mm"/>', '<mesh file="inward.obj" unit="mm"/>'], 8000),
], ids=["balls", "rod-on-plate", "turned-boxes", "copies", "mesh-copies", "buried", "no-cavity"])
def test_shapes_that_touch_or_repeat_are_exact(cli, shapes, volume):
    cli.write("a.obj", obj(brick(20, 20, 20, at=(-10, -10, -10))))
    cli.write("inward.obj", obj(brick(5, 5, 5), INWARD))

    assert weigh(cli, *shapes)["volume"] == approx(volume, rel=1e-9)


def test_a_ball_in_the_corner_of_a_mesh(cli):
    cli.write("a.obj", obj(brick(20, 20, 20)))

    assert weigh(cli, '<mesh file="a.obj" unit="mm"/>', '<sphere radius="15"/>')[
        "volume"] == approx(8000 + 7 / 8 * 4500 * pi, rel=2e-3)


@pytest.mark.parametrize("count", [3, 30, 1000])
def test_heaps_of_boxes_against_their_cells(cli, count):
    chance = random.Random(count)
    boxes = [[sorted(chance.sample(range(13), 2)) for _ in "xyz"] for _ in range(count)]
    cells = {(x + 0.5, y + 0.5, z + 0.5) for xs, ys, zs in boxes
             for x in range(*xs) for y in range(*ys) for z in range(*zs)}
    centre = [sum(axis) / len(cells) for axis in zip(*cells)]
    spreads = [sum((value - mean) ** 2 + 1 / 12 for value in axis) * 1e-12
               for axis, mean in zip(zip(*cells), centre)]
    answer = weigh(cli, *(f'<box size="{spaced(b - a for a, b in spans)}" '
                          f'at="{spaced((a + b) / 2 for a, b in spans)}"/>' for spans in boxes))

    assert answer["volume"] == approx(len(cells), rel=2e-3)
    assert answer["centre"] == approx(centre, abs=0.012)
    assert moments_of(answer) == approx([sum(spreads) - own for own in spreads], rel=4e-3, abs=0)


def test_a_typed_mass_outlasts_scaling_and_a_density_does_not(cli):
    robot = assembly(cli, '<part name="a"><box size="100 100 100"/></part>')

    assert robot("set", "a", "--material", "steel")["mass"] == approx(7.85)
    robot("place", "a", "--scale", 2)
    assert robot("mass")["mass"] == approx(62.8)
    assert robot("set", "a", "--mass", 4)["density"] == approx(500)
    robot("place", "a", "--scale", 1)
    check(robot("mass"), 4, [0.04 / 6] * 3)


def test_a_given_inertia_grows_with_the_mass(cli):
    robot = assembly(cli, '<part name="a"><inertia mass="2" moments="2 3 4"/></part>')
    robot("set", "a", "--mass", 4)

    check(robot("mass"), 4, [4, 6, 8])


@pytest.mark.parametrize("options", ["--mass 0", "--density -1", "--friction -1", "--mass nan",
                                     "--material cheese", "--mass 1 --density 1"])
def test_bad_values(cli, options):
    assembly(cli, '<part name="a"/>').refusal("set", "a", *options.split())


def test_a_missing_mesh_is_not_passed_over(cli):
    robot = assembly(cli, '<part name="a"><mesh file="gone.stl"/></part>')

    assert robot("mass")["estimated"]
    assert "“a” is missing, and is left out" in cli.run("mass", robot.path).stderr


@both_formats
def test_a_cut_solid_is_exported_with_its_mass_and_its_hole(cli, kind):
    robot = assembly(cli, BASE, '<part name="ring"><cylinder radius="30" length="10"/>'
                     '<hole diameter="30" at="5 0 5"/></part>', hinge("ring"),
                     '<part name="pin"><cylinder radius="8" length="30" at="5 0 0"/></part>',
                     hinge("pin"))
    path, _ = export(robot, kind)
    state, = probe(path, "show")

    check_masses(robot, path, ["ring"])
    assert state.bodies["ring"].mass == approx(pi * (30 ** 2 - 15 ** 2) * 10 / 1e6)
    assert state.contacts == {}
