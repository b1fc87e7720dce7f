"""The halves of the robot's joints: a tongue on a fork's pin, and a spigot in a socket.

Each is its own mirror image in x and in y, and holds its mate with equal play up and down.
That is what lets the probe find a link's place: along x and y first, and then along z.
"""

from shapes import GRAPHITE, SHELL, STEEL, TEAL, Paint, Shape, painted
from solids import Outline, Point, Solid, arc, cylinder, disc, lathe, loft, ring, skin

PLAY = 0.8

SPIGOT_NECK = 13
SPIGOT_COLLAR = 18
SOCKET_LIP = 7
SOCKET_DEPTH = 15

# The sizes of a hinge, as fractions of half its width.
CHEEK_RADIUS = 0.84
CHEEK_ROUNDING = 0.36
SLOT = 0.48
PIN_RADIUS = 0.25
THROAT = 1.0


def socket(radius: float) -> Solid:
    """A cap with a stepped bore that opens downward, just above the origin."""
    neck, collar = SPIGOT_NECK + PLAY, SPIGOT_COLLAR + PLAY
    bore: Outline = [(collar, SOCKET_DEPTH), (collar, SOCKET_LIP), (neck, SOCKET_LIP), (neck, PLAY)]
    return lathe([*bore, (radius - 1.5, PLAY), (radius, PLAY + 1.5), (radius, SOCKET_DEPTH + 3)])


def spigot(radius: float) -> list[Shape]:
    """A flange under the origin, and on it the collared stub that a socket holds."""
    low, high = SOCKET_LIP + PLAY, SOCKET_DEPTH - PLAY
    stub = lathe([(SPIGOT_NECK, -1), (SPIGOT_NECK, low),
                  (SPIGOT_COLLAR, low), (SPIGOT_COLLAR, high)])
    return painted(STEEL, stub) + painted(TEAL, disc(radius, -6, 0))


def fork(size: float, z: float, paint: Paint = SHELL) -> list[Shape]:
    """Two cheeks, `size` each side of the middle, that hang down around a pin at height z."""
    radius, rounding = CHEEK_RADIUS * size, CHEEK_ROUNDING * size
    top = THROAT * size + 1

    def layer(half: float, y: float) -> list[Point]:
        outline = [*arc(0, 0, half, 180, 360, 16), (half, top), (-half, top)]
        return [(x, y, z + height) for x, height in outline]

    edge = arc(radius - rounding, size - rounding, rounding, 0, 90, 8)
    cheek = skin([layer(half, y) for half, y in [(radius, SLOT * size), *edge]])
    cap = disc(0.46 * size, size - 2, size + 3, 2).along_y().moved(dz=z)
    dot = disc(0.24 * size, size, size + 4, sides=24).along_y().moved(dz=z)

    return [
        *painted(paint, *cheek.both_sides()),
        *painted(GRAPHITE, *cap.both_sides()),
        *painted(TEAL, *dot.both_sides()),
        Shape(STEEL, cylinder(PIN_RADIUS * size, 1.5 * size), (0, 0, z)),
    ]


def tongue(size: float, length: float) -> list[Solid]:
    """A bored eye at the origin that suits a fork of this size, on a stem that runs down."""
    half, bore = SLOT * size - PLAY, PIN_RADIUS * size + PLAY
    eye = ring(bore, 0.9 * size, -half, half, 3).along_y()
    stem = loft([(z, 0.56 * size, half - 1, 5) for z in (-length, -bore - 3)], steps=3)
    return [eye, stem]
