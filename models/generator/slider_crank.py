"""A slider-crank that lies flat on its base, and the kit to build it from.

Each pin has a size of its own, so it fits one hole only.
"""

from dataclasses import replace
from math import asin, degrees, sqrt

from assembly import X, Assembly, Joint, Part
from machining import LOOSE, eye, pin
from shapes import AMBER, GRAPHITE, SHELL, STEEL, TEAL, VIOLET, Shape, painted
from solids import Point, bend, box, disc, slab

THROW = 30
ROD = 100

MAIN_PIN = 14
CRANK_PIN = 10
GUIDE = 8
WRIST_PIN = 6

# Heights above the base's plate, whose underside is the floor.
FLOOR = -8
CRANK_LEVEL = 12
GUIDE_LEVEL = 12
ROD_LEVEL = 24

# Half of each thickness.
CRANK_HALF = 4
ROD_HALF = 3


def base() -> list[Shape]:
    reach = THROW + 18
    post = slab(4, 11, 3, -1, GUIDE_LEVEL + 7, steps=2)
    guide = pin(GUIDE, -reach, reach).along_x().moved(ROD, 0, GUIDE_LEVEL)
    return [
        *painted(SHELL, slab(110, 50, 14, FLOOR, 0, 2).moved(60)),
        *painted(GRAPHITE, disc(13, -1, CRANK_LEVEL - CRANK_HALF),
                 post.moved(ROD - reach - 4), post.moved(ROD + reach + 4)),
        *painted(STEEL, pin(MAIN_PIN, CRANK_LEVEL - CRANK_HALF, CRANK_LEVEL + CRANK_HALF), guide),
    ]


def crank() -> list[Shape]:
    """An arm along x with a pin on it, and a counterweight."""
    half, seat = CRANK_HALF, ROD_LEVEL - ROD_HALF - CRANK_LEVEL
    weight = bend([(0, -3), (22, -3), (22, 3), (0, 3)], 11, 125, 235, 12)
    return [
        *painted(AMBER, eye(MAIN_PIN + LOOSE, 14, -half, half), weight,
                 box((9, -7, -3), (THROW, 7, 3)), disc(9, -half, seat, 0.6).moved(THROW)),
        *painted(STEEL, pin(CRANK_PIN, seat, seat + 2 * ROD_HALF).moved(THROW)),
    ]


def rod() -> list[Shape]:
    """Its big end is on the origin, and its small end on x."""
    half = ROD_HALF
    shank = box((7, -1, -2), (ROD - 5, 1, 2)).mapped(lambda x, y, z: (x, y * (6 - x / 40), z))
    return painted(TEAL, eye(CRANK_PIN + LOOSE, 10, -half, half), shank,
                   eye(WRIST_PIN + LOOSE, 7, -half, half).moved(ROD))


def piston() -> list[Shape]:
    """A sleeve along x, with the wrist pin on top."""
    seat = ROD_LEVEL - ROD_HALF - GUIDE_LEVEL
    return [
        *painted(VIOLET, eye(GUIDE + LOOSE, 8.5, -14, 14).along_x(), disc(6, 5, seat, 0.6)),
        *painted(STEEL, pin(WRIST_PIN, seat, seat + 2 * ROD_HALF)),
    ]


def meshes() -> dict[str, list[Shape]]:
    return {f"parts/{part.__name__}.glb": part() for part in (base, crank, rod, piston)}


def _part(name: str, rank: int, joint: Joint, at: Point) -> Part:
    return Part(name, f"parts/{name}.glb", joint, at, rank=rank)


def assemblies() -> dict[str, Assembly]:
    ground = Part("base", "parts/base.glb", role="fixed", rank=1)
    links = [
        _part("crank", 2, Joint("crank", "base", "continuous"), (0, 0, CRANK_LEVEL)),
        _part("rod", 3, Joint("rod", "crank", "continuous", passive=True),
              (THROW, 0, ROD_LEVEL - CRANK_LEVEL)),
        _part("piston", 4, Joint("piston", "base", "prismatic", X, (-32, 32), passive=True),
              (ROD, 0, GUIDE_LEVEL)),
    ]
    places = [(-15, -90, FLOOR + CRANK_HALF), (55, -75, FLOOR + ROD_HALF), (105, -110, FLOOR + 8.5)]
    kit = [replace(link, joint=None, at=at) for link, at in zip(links, places)]
    wrist: dict[str, Point] = {"rod": (ROD, 0, 0), "piston": (0, 0, ROD_LEVEL - GUIDE_LEVEL)}

    # A push on the piston would do nothing at a dead centre.
    pushed = [*links[:2], replace(links[2], force=(-0.2, 0, 0))]
    square = {"crank": 90, "rod": -90 - degrees(asin(THROW / ROD)),
              "piston": sqrt(ROD**2 - THROW**2) - ROD}

    return {
        "slider-crank.xml": Assembly([ground, *links], {"piston": THROW}, FLOOR, wrist),
        "pushed-piston.xml": Assembly([ground, *pushed], square, FLOOR, wrist),
        "loose-parts.xml": Assembly([ground, *kit], floor=FLOOR),
    }
