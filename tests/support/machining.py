"""Turned parts and involute gears, as STL."""

from math import acos, cos, pi, radians, sin, tan

from support.meshes import binary_stl

PRESSURE_ANGLE = radians(20)


def loft(rings):
    """Joins each ring of points to the next, and the last to the first."""
    count = len(rings[0])
    points = [point for ring in rings for point in ring]
    quads = [(i * count + k, i * count + (k + 1) % count,
              (i + 1) % len(rings) * count + (k + 1) % count, (i + 1) % len(rings) * count + k)
             for i in range(len(rings)) for k in range(count)]

    return binary_stl(points, [face for a, b, c, d in quads for face in [(a, b, c), (a, c, d)]
                               if len({points[corner] for corner in face}) == 3])


def ring(outline, z):
    """From (radius, angle) pairs."""
    return [(radius * cos(angle) + 0.0, radius * sin(angle) + 0.0, z) for radius, angle in outline]


def turned(*profile, sides=48):
    """Revolves (diameter, z) corners, given anticlockwise, about z."""
    return loft([ring([(diameter / 2, 2 * pi * k / sides) for k in range(sides)], z)
                 for diameter, z in profile])


def rod(diameter, length):
    return turned((0, 0), (diameter, 0), (diameter, length), (0, length))


def tube(bore, diameter, length):
    return turned((bore, 0), (diameter, 0), (diameter, length), (bore, length))


def involute_outline(teeth, module, inward, outward, backlash):
    """An outer gear's, with a tooth on x. It reaches so many modules from the pitch circle."""
    pitch = teeth * module / 2
    base = pitch * cos(PRESSURE_ANGLE)
    radii = [pitch + module * (-inward + (inward + outward) * k / 5) for k in range(6)]

    def involute(angle):
        return tan(angle) - angle

    def half_tooth(radius):
        return (pi / 2 / teeth - backlash / 2 / pitch + involute(PRESSURE_ANGLE)
                - involute(acos(min(base / radius, 1))))

    flanks = ([(radius, -half_tooth(radius)) for radius in radii]
              + [(radius, half_tooth(radius)) for radius in reversed(radii)])
    return [(radius, angle + 2 * pi * k / teeth) for k in range(teeth) for radius, angle in flanks]


def spur_gear(teeth, module, width):
    outline = involute_outline(teeth, module, 1.25, 1, 0.1)
    centre = [(0, 0)] * len(outline)

    return loft([ring(centre, -width / 2), ring(outline, -width / 2), ring(outline, width / 2),
                 ring(centre, width / 2)])


def inner_gear(teeth, module, width):
    """Its gaps are an outer gear's teeth, turned so that a tooth of its own lies on x."""
    outline = [(radius, angle + pi / teeth)
               for radius, angle in involute_outline(teeth, module, 0.8, 1.25, -0.1)]
    rim = [(module * (teeth / 2 + 4), angle) for _, angle in outline]

    return loft([ring(outline, -width / 2), ring(rim, -width / 2), ring(rim, width / 2),
                 ring(outline, width / 2)])
