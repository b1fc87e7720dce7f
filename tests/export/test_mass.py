"""Masses against the textbook's formulas."""

from math import pi

import pytest
from pytest import approx

from support.exports import assembly, brick
from support.meshes import QUADS, flat, obj

INWARD = [quad[::-1] for quad in QUADS]


def mesh(cli, points, faces):
    cli.write("a.obj", obj(points, faces))
    return assembly(cli, '<part name="a"><mesh file="a.obj" unit="mm"/></part>')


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
