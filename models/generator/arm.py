"""The links of the arm. Each hangs down from its origin, which lies on its joint's axis."""

from fittings import (CHEEK_RADIUS, CHEEK_ROUNDING, PLAY, SOCKET_DEPTH, THROAT,
                      fork, socket, spigot, tongue)
from shapes import GRAPHITE, RUBBER, SHELL, STEEL, TEAL, Shape, painted
from solids import Section, cylinder, disc, eased, loft, ring, slab

# From each link's origin down to the next one's.
SHOULDER = 77
UPPER_ARM = 126
ELBOW_FORK = 94
FOREARM = 106
WRIST_FORK = 74
CUFF = 66
PALM = 64

MOUNT_HEIGHT = 66
MOUNT_HALF_WIDTH = 56
FINGER_OFFSET = 31
FINGER_TRAVEL = 17
GRIP_DEPTH = 58
TRAY_REACH = 215
TRAY_DROP = 200


def _round(z: float, radius: float) -> Section:
    return z, radius, radius, radius


def mount() -> list[Shape]:
    """A barrel along y whose either end fits the torso, with a socket beneath."""
    half = MOUNT_HALF_WIDTH
    barrel = disc(49, 3 - half, half - 3, 16, 40)
    neck = loft([_round(SOCKET_DEPTH + 1, 45), _round(MOUNT_HEIGHT, 45)])
    cap = disc(30, -half + 1, half - 1, 2)
    dot = disc(17, -half, half)
    barrel, cap, dot = (solid.along_y().moved(dz=MOUNT_HEIGHT) for solid in (barrel, cap, dot))
    return painted(SHELL, barrel, neck) + painted(GRAPHITE, cap, socket(44)) + painted(TEAL, dot)


def twisting_link(radius: float, length: float, size: float) -> list[Shape]:
    """A spigot above and a fork below."""
    throat = THROAT * size - length
    top = _round(-5, radius - 1)
    yoke = (CHEEK_RADIUS * size, size, CHEEK_ROUNDING * size)
    third = (throat + 6) / 3
    body = eased([top, _round(-5 + third, radius - 1),
                  (throat - third, *yoke), (throat, *yoke)])
    return spigot(radius) + painted(SHELL, loft(body)) + fork(size, -length)


def bending_link(size: float, length: float, radius: float) -> list[Shape]:
    """A tongue above and a socket below."""
    top, bottom = -0.98 * size, SOCKET_DEPTH + 1 - length
    drop = top - bottom
    body = eased([(top, 0.62 * size, 0.8 * size, 0.55 * size),
                  _round(top - 0.4 * drop, max(size, radius) + 0.03 * drop),
                  _round(bottom, radius + 1)], rounds=3)
    return (painted(GRAPHITE, *tongue(size, 2 - top), socket(radius).moved(dz=-length))
            + painted(SHELL, loft(body)))


def palm() -> list[Shape]:
    """A housing over a rail. A stop in the middle gives each finger a slot of its own."""
    housing = eased([_round(-5, 29), (-14, 29, 34, 27), (-28, 27, 66, 18),
                     (14 - PALM, 27, 66, 18)])
    stop = slab(15, 3, 2.5, -13 - PALM, 16 - PALM, steps=3)
    return [
        *spigot(30),
        *painted(SHELL, loft(housing)),
        *painted(GRAPHITE, stop, *stop.moved(dy=2 * FINGER_OFFSET).both_sides()),
        Shape(STEEL, cylinder(5, 4 * FINGER_OFFSET), (0, 0, -PALM)),
    ]


def finger() -> list[Shape]:
    """A slider on the rail and a blade, with its pad toward -y."""
    slider = ring(5 + PLAY, 12.5, -10, 10, 2).along_y()
    blade = loft(eased([(-8, 10, 8, 4), (-30, 14, 10, 4), (-76, 10, 5, 4), (-80, 7, 3, 2)]), 3)
    curled = blade.mapped(lambda x, y, z: (x, y - 7 * (z / 80) ** 2, z))
    pad = slab(9, 19, 6, -13.5, -6, 2, 3).along_y().moved(dz=-GRIP_DEPTH)
    return painted(TEAL, slider) + painted(GRAPHITE, curled) + painted(RUBBER, pad)


def tray() -> list[Shape]:
    """A rigid, bent arm that carries a round tray like a waiter."""
    elbow = -TRAY_DROP - 56
    upper = eased([_round(-5, 43), _round(-90, 48), _round(elbow + 20, 33)], 3)
    lower = eased([_round(10, 30), _round(80, 39), _round(TRAY_REACH, 22),
                   _round(TRAY_REACH + 22, 20), _round(TRAY_REACH + 24, 6)])
    knuckle, cap, dot = (
        solid.along_y().moved(dz=elbow)
        for solid in (disc(42, -39, 39, 10), disc(22, -42, 42, 2), disc(11, -43, 43)))
    post, plate, mat, rim = (
        solid.moved(TRAY_REACH, 0, -TRAY_DROP)
        for solid in (disc(16, -50, -6), disc(118, -10, -2, 3, 56), disc(116, -4, 0, sides=56),
                      ring(114, 122, -6, 9, 3, 56)))
    return [
        *spigot(44),
        *painted(SHELL, loft(upper), loft(lower).along_x().moved(dz=elbow), cap, plate),
        *painted(GRAPHITE, knuckle, post, mat),
        *painted(TEAL, dot, rim),
    ]
