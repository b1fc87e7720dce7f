"""Meshes for JT files, whose measures are known."""

from math import cos, pi, sin

from support.jt import Mesh, Node


def halve(quadrangles):
    return [triangle for a, b, c, d in quadrangles for triangle in ((a, b, d), (d, b, c))]


def box(size, has_lid=True):
    points = [(x, y, z) for z in (0, size[2]) for y in (0, size[1]) for x in (0, size[0])]
    sides, lid = [(0, 2, 3, 1), (0, 1, 5, 4), (1, 3, 7, 5), (3, 2, 6, 7), (2, 0, 4, 6)], (4, 5, 7,
                                                                                          6)

    return Mesh(points, halve([*sides, lid])) if has_lid else Mesh(points, halve(sides), (lid,))


def torus(major, minor, around, across):
    """Its hole makes the front meet itself."""
    points = [((major + minor * cos(2 * pi * k / across)) * cos(2 * pi * i / around),
               (major + minor * cos(2 * pi * k / across)) * sin(2 * pi * i / around),
               minor * sin(2 * pi * k / across)) for i in range(around) for k in range(across)]

    return Mesh(points, halve([
        [(i + a) % around * across + (k + b) % across for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
        for i in range(around) for k in range(across)]))


def part(name, mesh, **more):
    return Node("part", (Node("shape", mesh=mesh),), f"{name}.part;1;0:", **more)
