"""A planetary gear train, and a kit with three sizes of each gear.

The carrier fixes the distance between the axes, so each planet suits one sun and one ring.
"""

from assembly import Assembly, Coupling, Gear, Joint, Part
from machining import LOOSE, TIGHT, eye, pitch_radius, toothed_rim
from shapes import AMBER, GRAPHITE, SHELL, STEEL, TEAL, VIOLET, Paint, Shape, painted
from solids import Point, arc, box, disc, lathe, slab, snap

MODULE = 2
WIDTH = 10
ORBIT = 54
PLANETS = 4

SUNS = [Gear(teeth, MODULE, WIDTH) for teeth in (33, 36, 39)]
PLANET_SIZES = [Gear(teeth, MODULE, WIDTH) for teeth in (15, 18, 21)]
RINGS = [Gear(teeth, MODULE, WIDTH, inner=True) for teeth in (69, 72, 75)]

# Each pin has a size of its own, so it fits one kind of hole only.
CARRIER_PIN = 20
SUN_PIN = 12
PLANET_PIN = 8
PIN_FOOT = 6
BOLT = 5

RING_RADIUS = 84
BOLT_CIRCLE = 90

# Heights above the base's plate, whose underside is the floor.
FLOOR = -8
CARRIER_LEVEL = 5
GEAR_LEVEL = 15

# Half of each thickness.
CARRIER_HALF = 3
GEAR_HALF = WIDTH / 2


def base() -> list[Shape]:
    """A stepped pin for the carrier and the sun, and four posts for the ring."""
    low, high = CARRIER_LEVEL - CARRIER_HALF, GEAR_LEVEL - GEAR_HALF
    post = eye(BOLT, 7, -1, high).moved(BOLT_CIRCLE)
    return [
        *painted(SHELL, slab(102, 102, 40, FLOOR, 0, 2)),
        *painted(GRAPHITE, disc(16, -1, low, 0.6), *post.around(4)),
        *painted(STEEL, lathe([(CARRIER_PIN / 2, low), (CARRIER_PIN / 2, high), (SUN_PIN / 2, high),
                               (SUN_PIN / 2, high + WIDTH)])),
    ]


def carrier() -> list[Shape]:
    half = CARRIER_HALF
    arm = box((12, -6, -2), (ORBIT - 5, 6, 2))
    end = eye(PIN_FOOT + TIGHT, 9, -half, half).moved(ORBIT)
    return painted(VIOLET, eye(CARRIER_PIN + LOOSE, 17, -half, half),
                   *arm.around(PLANETS), *end.around(PLANETS))


def planet_pin() -> list[Shape]:
    """A foot around the origin, a collar, and a journal for the planet."""
    half, seat = CARRIER_HALF, GEAR_LEVEL - GEAR_HALF - CARRIER_LEVEL
    steps = [(PIN_FOOT, -half, half), (11, half, seat), (PLANET_PIN, seat, seat + WIDTH)]
    return painted(STEEL, lathe([(diameter / 2, z) for diameter, *ends in steps for z in ends]))


def wheel(gear: Gear, axle: float, spokes: int, paint: Paint) -> list[Shape]:
    hub, rim = axle / 2 + 2.5, pitch_radius(gear) - 3 * MODULE
    spoke = box((hub - 1, -axle / 5, -3), (rim + 1, axle / 5, 3))
    return painted(paint, toothed_rim(gear, rim), eye(axle + LOOSE, hub, -GEAR_HALF, GEAR_HALF),
                   *spoke.around(spokes))


def ring(gear: Gear) -> list[Shape]:
    lug = eye(BOLT, 8, -GEAR_HALF, GEAR_HALF).moved(BOLT_CIRCLE)
    return painted(GRAPHITE, toothed_rim(gear, RING_RADIUS), *lug.around(4))


def meshes() -> dict[str, list[Shape]]:
    return {
        "parts/base.glb": base(),
        "parts/carrier.glb": carrier(),
        "parts/pin.glb": planet_pin(),
        **{f"parts/sun{gear.teeth}.glb": wheel(gear, SUN_PIN, 6, AMBER) for gear in SUNS},
        **{f"parts/planet{gear.teeth}.glb": wheel(gear, PLANET_PIN, 3, TEAL)
           for gear in PLANET_SIZES},
        **{f"parts/ring{gear.teeth}.glb": ring(gear) for gear in RINGS},
    }


def _part(kind: str, at: Point, joint: Joint | None = None, gear: Gear | None = None,
          number: int | None = None) -> Part:
    """Named as planet18-1 is: by its kind, its teeth, and its number among its like."""
    rank = ["base", "ring", "carrier", "pin", "planet", "sun"].index(kind) + 1
    model = f"{kind}{gear.teeth}" if gear else kind
    return Part(f"{model}-{number}" if number else model, f"parts/{model}.glb", joint, snap(at),
                role="fixed" if kind == "base" else None, rank=rank, gear=gear)


def _spin(sun: Gear, planet: Gear, bearing: float) -> Coupling:
    """Willis's equation, for a planet that stands at this angle about the sun."""
    ratio, pitch = sun.teeth / planet.teeth, 360 / planet.teeth

    # At a bearing of zero, a gap must face the sun's tooth on x. Rolling from there keeps step.
    offset = 180 + pitch / 2 + (1 + ratio) * bearing
    return Coupling({"sun": -ratio, "carrier": ratio}, offset % pitch)


def _train(sun: Gear, planet: Gear, annulus: Gear) -> list[Part]:
    orbit = Coupling({"sun": sun.teeth / (sun.teeth + annulus.teeth)})
    parts = [
        _part("base", (0, 0, 0)),
        _part("ring", (0, 0, GEAR_LEVEL), Joint("ring", "base"), annulus),
        _part("carrier", (0, 0, CARRIER_LEVEL),
              Joint("carrier", "base", "continuous", coupling=orbit)),
        _part("sun", (0, 0, GEAR_LEVEL), Joint("sun", "base", "continuous"), sun),
    ]

    for number, (x, y) in enumerate(arc(0, 0, ORBIT, 0, 360, PLANETS)[:-1], 1):
        spin = _spin(sun, planet, 360 * (number - 1) / PLANETS)
        axle = Joint(f"planet-{number}", f"pin-{number}", "continuous", coupling=spin)
        parts += [_part("pin", (x, y, 0), Joint(f"pin-{number}", "carrier"), number=number),
                  _part("planet", (0, 0, GEAR_LEVEL - CARRIER_LEVEL), axle, planet, number)]
    return parts


def _kit() -> list[Part]:
    """On the floor: the rings behind the base with a sun in each, and the rest to its sides."""
    low, high = FLOOR + CARRIER_HALF, FLOOR + GEAR_HALF
    rows = list(enumerate((75, 25, -25, -75), 1))
    columns = (-210, 0, 210)
    return [
        _part("base", (0, 0, 0)),
        *(_part("ring", (x, 215, high), gear=gear) for x, gear in zip(columns, RINGS)),
        _part("carrier", (-235, 0, low)),
        *(_part("sun", (x, 215, high), gear=gear) for x, gear in zip(columns, SUNS)),
        *(_part("pin", (-135, y, low), number=number) for number, y in rows),
        *(_part("planet", (x, y, high), gear=gear, number=number)
          for x, gear in zip((150, 200, 255), PLANET_SIZES) for number, y in rows),
    ]


def assemblies() -> dict[str, Assembly]:
    return {
        "planetary.xml": Assembly(_train(SUNS[1], PLANET_SIZES[1], RINGS[1]), floor=FLOOR),
        "loose-parts.xml": Assembly(_kit(), floor=FLOOR),
    }
