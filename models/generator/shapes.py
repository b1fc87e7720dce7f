"""Painted solids, and the palette."""

from dataclasses import dataclass, replace

from solids import DECIMALS, Point, Solid

ORIGIN: Point = (0, 0, 0)


@dataclass(frozen=True)
class Paint:
    """An sRGB colour, with a gloss from 0 (matt) to 1."""

    name: str
    colour: tuple[float, float, float]
    gloss: float


@dataclass(frozen=True)
class Shape:
    paint: Paint
    solid: Solid
    at: Point = ORIGIN


@dataclass(frozen=True)
class Node:
    """Of a product tree: a sub-assembly, or a body. It turns about x, y and z, and then moves."""

    name: str
    children: tuple["Node", ...] = ()
    shapes: tuple[Shape, ...] = ()
    at: Point = ORIGIN
    rotate: Point = ORIGIN

    def placed(self, at: Point = ORIGIN, rotate: Point = ORIGIN) -> "Node":
        return replace(self, at=at, rotate=rotate)


SHELL = Paint("Shell", (0.93, 0.93, 0.91), 0.5)
GRAPHITE = Paint("Graphite", (0.24, 0.26, 0.29), 0.4)
RUBBER = Paint("Rubber", (0.13, 0.13, 0.14), 0.1)
STEEL = Paint("Steel", (0.66, 0.69, 0.72), 0.7)
GLASS = Paint("Glass", (0.05, 0.07, 0.1), 0.9)
TEAL = Paint("Teal", (0.05, 0.64, 0.68), 0.5)
LIGHT = Paint("Light", (0.45, 0.95, 0.98), 0.5)
VIOLET = Paint("Violet", (0.56, 0.47, 0.82), 0.5)
AMBER = Paint("Amber", (0.96, 0.68, 0.18), 0.5)


def painted(paint: Paint, *solids: Solid) -> list[Shape]:
    return [Shape(paint, solid) for solid in solids]


def numbers(*values: float) -> str:
    """The values as text, with no needless zeros."""
    return " ".join(f"{round(value, DECIMALS) + 0.0:.10g}" for value in values)
