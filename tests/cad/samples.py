"""Writes the files that the tests read. Usage: samples.py FOLDER"""

import sys
from pathlib import Path

from iges import Iges
from step import Step, Y, Z

BRICK = (10, 20, 30)


def single(make, name="Part", inches=False):
    step = Step(inches)
    step.product(name, make(step))
    return step


def brick(step):
    return step.solid(step.box_faces(BRICK))


def assembly():
    """A blue brick with a red top, and an arm with a green one and two cubes."""
    step = Step()
    faces = step.box_faces(BRICK)
    solid = step.solid(faces, "Extrude1")
    cubes = [step.solid(step.box_faces((5, 5, 5), (x, 0, 0)), name)
             for x, name in ((0, "Left"), (10, "SOLID"))]
    robot, arm = step.product("Robot"), step.product("Arm")
    product = step.product(r"Br\X2\00FC\X0\cke", solid)

    step.place(robot, product, step.frame((100, 0, 0)))
    step.place(robot, arm, step.frame((0, 0, 50), Z, Y))
    green = step.place(arm, product, step.frame((200, 0, 0)))
    step.place(arm, step.product("Cubes", *cubes), step.frame((0, 0, 0)))

    step.paint(solid, (0.2, 0.4, 0.8))
    step.paint(faces[1], (1, 0, 0))
    step.paint(solid, (0, 1, 0), green)
    step.paint(cubes[0], (1, 1, 0))
    return step


def external():
    step = Step()
    robot = step.product("Robot")
    step.place(robot, step.product("Own", brick(step)), step.origin)
    step.place(robot, step.external_product("Other", "other.step"), step.frame((100, 0, 0)))
    return step


def doubling(levels, make):
    step = Step()
    inner = step.product("Part", make(step))
    for _ in range(levels):
        outer = step.product("Pair")
        step.place(outer, inner, step.frame((0, 0, 0)))
        step.place(outer, inner, step.frame((1, 0, 0)))
        inner = outer
    return step


def circular():
    step = Step()
    a, b = step.product("A", brick(step)), step.product("B")
    step.place(a, b, step.origin)
    step.place(b, a, step.origin)
    return step


def without_a_surface(step):
    faces = step.box_faces(BRICK)
    step.entities[-2] = "NO_SUCH_SURFACE('')"
    return step.solid(faces)


def iges_boxes(*boxes, inches=False, count=6):
    iges = Iges(inches)
    for size, at in boxes:
        iges.box_faces(size, at, count)
    return iges


def mirrored():
    iges = Iges()
    figure = iges.subfigure("Brick", iges.box_faces(BRICK, (5, 0, 0), dependent=True))
    mirror = iges.add(124, -1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., form=1)
    iges.add(408, figure, 0., 0., 0., 1.)
    iges.add(408, figure, 0., 0., 0., 1., matrix=mirror)
    return iges


SAMPLES = {
    "brick.step": single(brick),
    "inches.step": single(brick, "Open CASCADE STEP translator 7.6 1", inches=True),
    "plate.step": single(lambda step: step.bored_plate(1000, 2, 0.5)),
    "ball.step": single(lambda step: step.ball(10)),
    "sheets.step": single(lambda step: step.sheets(step.box_faces(BRICK))),
    "tray.step": single(lambda step: step.sheets(step.box_faces(BRICK)[:5])),
    "flawed.step": single(without_a_surface),
    "point.step": single(lambda step: step.point((1, 2, 3))),
    "assembly.step": assembly(),
    "external.step": external(),
    "doubling.step": doubling(40, brick),
    "balls.step": doubling(15, lambda step: step.ball(10)),
    "circular.step": circular(),
    "inches.iges": iges_boxes((BRICK, (0, 0, 0)), inches=True),
    "tray.iges": iges_boxes((BRICK, (0, 0, 0)), count=5),
    "hollow.iges": iges_boxes(((2, 2, 2), (1, 1, 1)), (BRICK, (0, 0, 0)), ((5, 5, 5), (20, 0, 0))),
    "mirrored.iges": mirrored(),
}

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for file_name, sample in SAMPLES.items():
        (folder / file_name).write_text(sample.text())
    folder.touch()
