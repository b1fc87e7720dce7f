"""Two connecting rods on a conveyor. The dry one rides along, and the oiled one slips."""

from assembly import X, Assembly, Joint, Part
from machining import eye
from shapes import AMBER, GRAPHITE, SHELL, STEEL, TEAL, Paint, Shape, painted
from solids import box, disc, slab

FLOOR = -130
BELT_HALF = 230
THICKNESS = 8
ROD_HALF = 9

# Seconds, and the belt's acceleration meanwhile in mm/s².
PHASES = [(0.2, 0), (0.3, 2000), (0.4, 0), (0.75, -800)]
TRAVEL = 555


def frame() -> list[Shape]:
    middle, half = TRAVEL / 2, TRAVEL / 2 + BELT_HALF + 20
    rails = [slab(half, 8, 4, -44, -4, 2, steps=2).moved(middle, y) for y in (-108, 108)]
    legs = [box((x - 12, y - 6, FLOOR), (x + 12, y + 6, -43))
            for x in (middle - half + 60, middle + half - 60) for y in (-108, 108)]
    roller = disc(15, -101, 101, sides=20).mapped(lambda x, y, z: (x, z, -y))
    rollers = [roller.moved(middle + 64 * step, 0, -THICKNESS - 15.6) for step in range(-7, 8)]
    return [*painted(SHELL, *rails, *legs), *painted(STEEL, *rollers)]


def belt() -> list[Shape]:
    return painted(GRAPHITE, box((-BELT_HALF, -96, -THICKNESS), (BELT_HALF, 96, 0)))


def rod(paint: Paint) -> list[Shape]:
    shank = box((22, -1, -5), (118, 1, 5)).mapped(lambda x, y, z: (x, y * (14 - x / 20), z))
    return painted(paint, eye(40, 28, -ROD_HALF, ROD_HALF), shank,
                   eye(18, 16, -ROD_HALF, ROD_HALF).moved(130))


def meshes() -> dict[str, list[Shape]]:
    return {"parts/frame.glb": frame(), "parts/belt.glb": belt(),
            "parts/dry-rod.glb": rod(TEAL), "parts/oiled-rod.glb": rod(AMBER)}


def assemblies() -> dict[str, Assembly]:
    parts = [
        Part("frame", "parts/frame.glb", role="fixed"),
        Part("belt", "parts/belt.glb", Joint("belt", "frame", "prismatic", X, (-20, TRAVEL + 20))),
        Part("oiled rod", "parts/oiled-rod.glb", at=(0, -45, ROD_HALF), friction=0.1),
        Part("dry rod", "parts/dry-rod.glb", at=(0, 45, ROD_HALF), friction=0.6),
    ]
    return {"conveyor.xml": Assembly(parts, floor=FLOOR, timeline=("belt", travel()))}


def travel() -> dict[float, float]:
    """Where the belt is, every hundredth of a second."""
    places = {0.0: 0.0}
    place = speed = 0.0
    for seconds, acceleration in PHASES:
        for _ in range(round(seconds * 100)):
            place += speed / 100 + acceleration / 20000
            speed += acceleration / 100
            places[len(places) / 100] = round(place, 3)
    return places


def motion() -> bytes:
    rows = [f"{time:g},{place:g}" for time, place in travel().items()]
    return "\n".join(["time,belt", *rows, ""]).encode()
