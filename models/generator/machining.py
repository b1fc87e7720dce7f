"""Pins, eyes and involute teeth, all about z. Pins and holes are given by their diameters."""

import math

from assembly import Gear
from solids import Outline, Solid, lathe, ring, skin

# Between the diameters of a pin and its hole. Mating makes the one a hinge and the other fixed.
LOOSE = 0.2
TIGHT = 0.02

PRESSURE_ANGLE = math.radians(20)
FLANK_STEPS = 4

# How much thinner than half the pitch a tooth is, in millimetres.
BACKLASH = 0.12

# In modules. A ring's teeth are short, or their tips would dig into the roots of a small planet.
ADDENDUM = 1.0
INNER_ADDENDUM = 0.75
DEDENDUM = 1.25


def pin(diameter: float, low: float, high: float) -> Solid:
    return lathe([(diameter / 2, low), (diameter / 2, high)])


def eye(hole: float, radius: float, low: float, high: float) -> Solid:
    return ring(hole / 2, radius, low, high, 0.6)


def pitch_radius(gear: Gear) -> float:
    return gear.teeth * gear.module / 2


def _involute(angle: float) -> float:
    return math.tan(angle) - angle


def _flank(gear: Gear) -> Outline:
    """One side of a tooth from root to tip, as radii and angles from the tooth's middle."""
    pitch = pitch_radius(gear)
    base = pitch * math.cos(PRESSURE_ANGLE)
    outward = -1 if gear.inner else 1
    root = pitch - outward * DEDENDUM * gear.module
    tip = pitch + gear.module * (-INNER_ADDENDUM if gear.inner else ADDENDUM)

    def angle(radius: float) -> float:
        unwound = _involute(math.acos(min(base / radius, 1))) - _involute(PRESSURE_ANGLE)
        return math.pi / 2 / gear.teeth - BACKLASH / 2 / pitch - outward * unwound

    # There is no involute inside the base circle, so the flank runs straight down from there.
    start = max(root, base)
    radii = [start + (tip - start) * i / FLANK_STEPS for i in range(FLANK_STEPS + 1)]
    return [(radius, angle(radius)) for radius in ([root] if root < base else []) + radii]


def toothed_rim(gear: Gear, back: float) -> Solid:
    """The teeth, on a rim whose plain side has this radius and a corner behind each tooth."""
    flank = _flank(gear)
    tooth = [(radius, -angle) for radius, angle in flank] + flank[::-1]
    middles = [2 * math.pi * i / gear.teeth for i in range(gear.teeth)]
    teeth = [(radius, middle + angle) for middle in middles for radius, angle in tooth]
    plain = [(back, middle) for middle in middles for _ in tooth]

    half = gear.width / 2
    layers = [(plain, -half), (teeth, -half), (teeth, half), (plain, half)]
    return skin([[(radius * math.cos(angle), radius * math.sin(angle), z)
                  for radius, angle in outline] for outline, z in layers], endless=True)
