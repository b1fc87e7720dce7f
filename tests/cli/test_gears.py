"""Meshing gears."""

import pytest
from pytest import approx

from support.cli import Robot
from support.machining import inner_gear, spur_gear
from support.robots import joints

MODULE = 2


def gear(cli, name, teeth, kind="gear"):
    cli.write(f"{name}.stl", (spur_gear if kind == "gear" else inner_gear)(teeth, MODULE, 8))
    return (f'<part name="{name}"><mesh file="{name}.stl" unit="mm"/>'
            f'<slot type="{kind}" teeth="{teeth}" module="{MODULE}" length="8"/></part>')


def axle(name, parent, x=0, y=0, kind="continuous"):
    return f'<joint name="{name}" type="{kind}" parent="{parent}" child="{name}" at="{x} {y} 0"/>'


def train(cli, *elements):
    return Robot(cli, cli.write("train.xml", '<assembly version="1"><part name="base" '
                                f'role="fixed"/>{"".join(elements)}</assembly>'))


def pair(cli, distance=54):
    return train(cli, gear(cli, "wheel", 36), gear(cli, "pinion", 18), axle("wheel", "base"),
                 axle("pinion", "base", 0.6 * distance, 0.8 * distance))


def colliding(robot, joint, values):
    table = robot.cli.write("poses.csv", "\n".join([joint, *map(str, values)]))
    return robot("check", "--poses", table, "--adjacent")["colliding"]


def test_a_pair(cli):
    robot = pair(cli)

    assert robot("gears", "wheel", "pinion")["joint"]["coupling"]["leaders"] == {"wheel": -2}
    assert colliding(robot, "wheel", range(11)) == []
    assert robot("gears", "pinion", "wheel")["joint"] is None


@pytest.mark.parametrize("ring_first", [False, True])
def test_a_planetary_train(cli, ring_first):
    places = {"east": (54, 0), "north": (0, 54), "west": (-54, 0), "south": (0, -54)}
    robot = train(cli, gear(cli, "ring", 72, "inner-gear"), axle("ring", "base", kind="fixed"),
                  gear(cli, "sun", 36), axle("sun", "base"),
                  '<part name="carrier"/>', axle("carrier", "base"),
                  *(gear(cli, name, 18) + axle(name, "carrier", *at)
                    for name, at in places.items()))

    for name in places:
        for other in ["sun", "ring"][::-1 if ring_first else 1]:
            robot("gears", other, name)

    start = joints(robot)["carrier"]["value"]
    assert list(robot("pose", "sun=1080", "--save")["joints"]) == ["sun"]
    assert joints(robot)["carrier"]["value"] - start == approx(360)
    assert colliding(robot, "sun", range(0, 1080, 23)) == []


def test_gears_that_cannot_mesh(cli):
    def reason(robot, other="pinion"):
        return robot("gears", "wheel", other, code=1)["reason"]

    assert "60 mm apart, but gears of 36 and 18 teeth need 54 mm" in reason(pair(cli, 60))

    robot = pair(cli)
    assert "“base” has no gear slot" in reason(robot, "base")
    robot("joint", "wheel", "--joint", "fixed")
    assert "lock the joint “pinion”" in reason(robot)
    robot("slots", "pinion", "--edit", len(robot("slots", "pinion")["slots"]), "--module", 2.5)
    assert "modules differ: 2 and 2.5" in reason(robot)
    robot("detach", "pinion")
    assert "Attach each gear" in reason(robot)
