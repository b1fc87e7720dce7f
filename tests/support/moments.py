"""Volumes, centres and inertias from theory: sums of prisms and of solids of revolution."""

import math
from itertools import product

import pytest

# Gauss's three points on 0..1, exact to the fifth degree.
GAUSS = [(0.5 - math.sqrt(0.15), 5 / 18), (0.5, 8 / 18), (0.5 + math.sqrt(0.15), 5 / 18)]


def arc(x, y, radius, start, end, count=720):
    angles = (math.radians(start + (end - start) * i / count) for i in range(count + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def rectangle(x0, x1, y0, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def area_points(outline):
    """Points with weights that integrate a polynomial over an anticlockwise polygon."""
    for (ax, ay), (bx, by) in zip(outline, outline[1:] + outline[:1]):
        for (s, ws), (t, wt) in product(GAUSS, GAUSS):
            yield s * (ax + t * (bx - ax)), s * (ay
                                                 + t * (by - ay)), ws * wt * s * (ax * by - ay * bx)


class Matter:
    """Weighted points that have the moments of a solid, up to the second."""

    def __init__(self, points):
        self.points = list(points)

    def __add__(self, other):
        return Matter(self.points + other.points)

    def __sub__(self, other):
        return self + Matter((point, -weight) for point, weight in other.points)

    def mapped(self, function):
        return Matter((function(*point), weight) for point, weight in self.points)

    def moved(self, dx, dy, dz):
        return self.mapped(lambda x, y, z: (x + dx, y + dy, z + dz))

    def check(self, answer, share=1e-4):
        """Against what `mass` says of it, at the density of water."""
        volume = sum(weight for _, weight in self.points)
        centre = [sum(point[k] * weight for point, weight in self.points) / volume
                  for k in range(3)]
        spread = [[sum((point[i] - centre[i]) * (point[k] - centre[k]) * weight
                       for point, weight in self.points) * 1e-12 for k in range(3)]
                  for i in range(3)]
        trace = sum(spread[i][i] for i in range(3))

        assert answer["volume"] == pytest.approx(volume, rel=share)
        assert answer["centre"] == pytest.approx(centre, abs=share * volume ** (1 / 3))
        for i, k in product(range(3), range(3)):
            assert answer["inertia"][i][k] == pytest.approx(trace * (i == k) - spread[i][k],
                                                            rel=share, abs=share * trace / 100)


def prism(outline, bottom, top):
    return Matter(((x, y, bottom + t * (top - bottom)), weight * wt * (top - bottom))
                  for x, y, weight in area_points(outline) for t, wt in GAUSS)


def turned(profile, degrees=360):
    """Of corners (radius, z), about z."""
    steps = 4 if degrees == 360 else 12
    spots = [(0.5, 1)] if degrees == 360 else GAUSS
    angles = [(math.radians(degrees) * (i + t) / steps, math.radians(degrees) * wt / steps)
              for i in range(steps) for t, wt in spots]
    return Matter(((r * math.cos(angle), r * math.sin(angle), z), weight * r * sweep)
                  for r, z, weight in area_points(profile) for angle, sweep in angles)


def box(x, y, z):
    return prism(rectangle(-x / 2, x / 2, -y / 2, y / 2), -z / 2, z / 2)


def cylinder(radius, bottom, top):
    return turned(rectangle(0, radius, bottom, top))
