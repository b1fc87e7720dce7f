"""The robot's base, torso and head. It faces +x."""

from arm import MOUNT_HALF_WIDTH
from fittings import PLAY, fork, tongue
from shapes import GLASS, GRAPHITE, LIGHT, RUBBER, SHELL, STEEL, TEAL, Shape, painted
from solids import (Solid, arc, bend, cylinder, disc, eased, lathe, loft, ring,
                    rounded_rectangle, slab)

UNDERSIDE = 62
DECK = 232
WHEEL_RADIUS = 95
WHEEL_OFFSET = 226
CASTER_RADIUS = 24
CASTER_TRAIL = 16
COLUMN = (62, 72, 44)

# Heights above the torso's origin, which is at its lower edge.
SHOULDER_HEIGHT = 486
TORSO_HEIGHT = 556
SHOULDER_OFFSET = 233
NECK_HEIGHT = 40


def _facing_forward(solid: Solid, y: float, z: float) -> Solid:
    return solid.along_x().moved(0, y, z)


def base() -> list[Shape]:
    hull = eased([(UNDERSIDE, 238, 186, 130), (130, 246, 194, 136), (205, 242, 192, 134),
                  (DECK - 2, 226, 178, 124), (DECK - 2, 190, 145, 100)])
    skirt = eased([(DECK - 4, 140, 136, 110), (DECK + 24, 108, 114, 88), (340, 90, 100, 72),
                   (432, 86, 96, 68), (436, 72, 82, 54)])
    bumper = slab(256, 199, 140, UNDERSIDE + 2, 104, 10, 12)
    stripe = slab(247.5, 195.5, 137, 112, 119, steps=12)
    deck = slab(204, 156, 108, DECK - 8, DECK, 2, 12)
    fender = bend(rounded_rectangle(5, 42, 4, 3), WHEEL_RADIUS + 12, 8, 172, 24)
    sonar = disc(9, 230, 247, 2, 16)

    return [
        *painted(SHELL, loft(hull, 12), loft(skirt, 10),
                 *fender.along_y().moved(0, WHEEL_OFFSET - 16, WHEEL_RADIUS).both_sides()),
        *painted(GRAPHITE, bumper, deck, loft([(430, *COLUMN), (700, *COLUMN)])),
        *painted(TEAL, stripe),
        *painted(GLASS, *(_facing_forward(sonar, y, 160) for y in (-40, 0, 40))),
        Shape(STEEL, cylinder(10, 2 * WHEEL_OFFSET + 24), (0, 0, WHEEL_RADIUS)),
    ]


def wheel() -> list[Shape]:
    """Turns about y, with its face toward +y."""
    tyre = ring(66, WHEEL_RADIUS, -23, 23, 11, 48)
    hub = lathe([(10 + PLAY, -20), (68, -20), (68, 20), (62, 21), (54, 15), (10 + PLAY, 15)],
                48, hollow=True)
    bolt = cylinder(5, 6)
    return [
        *painted(RUBBER, tyre.along_y()),
        *painted(SHELL, hub.along_y()),
        *painted(TEAL, disc(24, 14, 24, 4).along_y()),
        *(Shape(GRAPHITE, bolt, (x, 16, z)) for x, z in arc(0, 0, 40, 0, 300, 5)),
    ]


def caster() -> list[Shape]:
    """Swivels under the base about z. Its roller trails behind."""
    axle = CASTER_RADIUS + PLAY - UNDERSIDE
    cheek = slab(12, 22, 11, 12 + PLAY, 17, steps=4).along_y().moved(-CASTER_TRAIL, 0, axle + 11)
    return [*painted(STEEL, disc(36, -7, 0), *cheek.both_sides()),
            Shape(STEEL, cylinder(4, 30), (-CASTER_TRAIL, 0, axle))]


def roller() -> list[Shape]:
    return painted(RUBBER, ring(4 + PLAY, CASTER_RADIUS, -12, 12, 5).along_y())


def lidar() -> list[Shape]:
    return (painted(SHELL, disc(33, 0, 14, 3)) + painted(GLASS, disc(28, 12, 36))
            + painted(TEAL, disc(31, 34, 43, 3)))


def torso() -> list[Shape]:
    """A shell that slides on the base's column, with a screen on its chest."""
    half_x, half_y, radius = (size + PLAY for size in COLUMN)
    sleeve = [(z, half_x, half_y, radius) for z in (240, 0)]
    shell = eased([(0, 84, 94, 66), (14, 92, 102, 72), (130, 90, 102, 72), (290, 108, 146, 76),
                   (380, 108, 160, 76), (470, 108, 164, 76), (535, 98, 152, 76),
                   (TORSO_HEIGHT - 5, 62, 84, 56)])
    belt = loft([(52, 80, 90, 60), (52, 93.5, 104.5, 74), (64, 93.5, 104.5, 74), (64, 80, 90, 60)],
                hollow=True)
    collar = disc(58, TORSO_HEIGHT - 10, TORSO_HEIGHT, 3, 40)
    reach = SHOULDER_OFFSET - MOUNT_HALF_WIDTH - PLAY
    axle = disc(42, -reach, reach, 3).along_y().moved(dz=SHOULDER_HEIGHT)

    bezel = _facing_forward(slab(76, 56, 20, 96, 112, 3), 0, 395)
    screen = _facing_forward(slab(69, 49, 14, 105, 113), 0, 395)
    bars = [_facing_forward(slab(4.5, half, 4.5, 111, 114, steps=3), 16 * (i - 3), 395)
            for i, half in enumerate((7, 15, 27, 18, 23, 12, 7))]

    return [
        *painted(SHELL, loft(sleeve + shell)),
        *painted(GRAPHITE, collar, axle, bezel),
        *painted(TEAL, belt),
        *painted(GLASS, screen),
        *painted(LIGHT, *bars),
    ]


def neck() -> list[Shape]:
    """A turntable with a tongue for the head's fork."""
    upright = (solid.moved(dz=NECK_HEIGHT) for solid in tongue(32, NECK_HEIGHT - 3))
    return painted(TEAL, disc(44, 0, 7, 2)) + painted(GRAPHITE, *upright)


def head() -> list[Shape]:
    middle = 116
    skull = _facing_forward(slab(128, 85, 70, -92, 96, 40, 10), 0, middle)
    visor = eased([(70, 112, 69, 56), (94, 110, 67, 54), (104, 98, 56, 44), (105, 76, 38, 28)])
    eye = _facing_forward(slab(14, 21, 14, 100, 107), 44, middle + 9)
    smile = bend(rounded_rectangle(2.5, 3, 2, 2), 32, 235, 305, 10).moved(dz=103.5)
    ear = disc(40, 110, 136, 7).along_y().moved(dz=middle)
    earring = disc(24, 130, 139, 2).along_y().moved(dz=middle)

    return [
        *fork(32, 0, GRAPHITE),
        *painted(SHELL, skull),
        *painted(GLASS, _facing_forward(loft(visor, 10), 0, middle)),
        *painted(LIGHT, *eye.both_sides(), _facing_forward(smile, 0, middle + 2)),
        *painted(GRAPHITE, *ear.both_sides()),
        *painted(TEAL, *earring.both_sides()),
    ]


def cup() -> list[Shape]:
    mug = lathe([(25, 0), (30, 4), (35, 78), (33.5, 80), (32, 78), (27, 7)])
    handle = bend(rounded_rectangle(3.5, 6, 3, 2), 21, -95, 85, 12).along_y().moved(33, 0, 42)
    return painted(SHELL, mug, handle) + painted(RUBBER, lathe([(28, 10), (32.5, 66)]))
