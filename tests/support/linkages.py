"""Closed loops, and where theory puts them."""

from math import acos, atan2, cos, degrees, hypot, radians, sin, sqrt

from support.cli import Robot

GROUND, COUPLER, ROCKER = 400, 400, 300
THROW, ROD = 50, 200


def rocker_angle(crank, angle):
    """By the law of cosines, on the upper branch."""
    x, y = crank * cos(radians(angle)) - GROUND, crank * sin(radians(angle))
    diagonal = hypot(x, y)
    opening = acos((ROCKER ** 2 + diagonal ** 2 - COUPLER ** 2) / (2 * ROCKER * diagonal))

    return degrees(atan2(y, x) - opening) % 360


def piston_position(angle):
    return THROW * cos(radians(angle)) + sqrt(ROD ** 2 - (THROW * sin(radians(angle))) ** 2)


def bar(name, length, z):
    return f'<part name="{name}"><box size="{length} 10 4" at="{length / 2} 0 {z}"/></part>'


def pin(name, parent, attributes=""):
    return (f'<joint name="{name}" type="continuous" parent="{parent}" child="{name}" '
            f'{attributes}/>')


def mechanism(cli, *elements):
    return Robot(cli, cli.write("linkage.xml", '<assembly version="1"><part name="ground" '
                                f'role="fixed"/>{"".join(elements)}</assembly>'))


def four_bar(cli, *options, crank=100):
    """The crank starts along x."""
    rocker = rocker_angle(crank, 0)
    x, y = GROUND + ROCKER * cos(radians(rocker)), ROCKER * sin(radians(rocker))
    robot = mechanism(
        cli, bar("crank", crank, 0), bar("coupler", COUPLER, 5), bar("rocker", ROCKER, 8),
        pin("crank", "ground"),
        pin("coupler", "crank", f'at="{crank} 0 0" rotate="0 0 {degrees(atan2(y, x - crank))}"'),
        pin("rocker", "ground", f'at="{GROUND} 0 0"'),
        f'<pose><set joint="rocker" value="{rocker}"/></pose>')

    robot("close", "coupler", "rocker", "--pivot", f"{x},{y},0", "--axis", "0,0,1", *options)
    return robot


def slider_crank(cli):
    robot = mechanism(
        cli, bar("crank", THROW, 0), bar("rod", ROD, 5), bar("piston", 30, 10),
        pin("crank", "ground"), pin("rod", "crank", f'at="{THROW} 0 0"'),
        '<joint name="piston" type="prismatic" parent="ground" child="piston" axis="1 0 0" '
        f'limits="160 300"/><pose><set joint="piston" value="{THROW + ROD}"/></pose>')

    robot("close", "rod", "piston", "--pivot", f"{THROW + ROD},0,0", "--axis", "0,0,1")
    return robot
