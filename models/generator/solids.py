"""Closed, outward-wound solids, all made by stretching a skin over a row of rings."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

Point = tuple[float, float, float]
Outline = list[tuple[float, float]]
Face = tuple[int, ...]

# A cut across a loft: its height, its half sizes along x and y, and the radius of its corners.
Section = tuple[float, float, float, float]

DECIMALS = 3


@dataclass(frozen=True)
class Solid:
    """Convex faces over shared points. `node` is the same solid as a VRML primitive, if any."""

    points: tuple[Point, ...]
    faces: tuple[Face, ...]
    node: str = ""

    def triangles(self) -> Iterator[Face]:
        for first, *rest in self.faces:
            for second, third in zip(rest, rest[1:]):
                yield first, second, third

    def volume(self) -> float:
        corners = ([self.points[i] for i in triangle] for triangle in self.triangles())
        return sum(_determinant(*triangle) for triangle in corners) / 6

    def outward(self) -> "Solid":
        if self.volume() > 0:
            return self
        return Solid(self.points, tuple(face[::-1] for face in self.faces))

    def mapped(self, move: Callable[[float, float, float], Point]) -> "Solid":
        return Solid(tuple(snap(move(*point)) for point in self.points), self.faces).outward()

    def moved(self, dx: float = 0, dy: float = 0, dz: float = 0) -> "Solid":
        return self.mapped(lambda x, y, z: (x + dx, y + dy, z + dz))

    def turned(self, degrees: float) -> "Solid":
        """About z."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self.mapped(lambda x, y, z: (cos * x - sin * y, sin * x + cos * y, z))

    def around(self, count: int) -> list["Solid"]:
        """So many copies, evenly spaced about z."""
        return [self.turned(360 * i / count) for i in range(count)]

    def along_x(self) -> "Solid":
        """Turns z into x. What was x then runs along y."""
        return self.mapped(lambda x, y, z: (z, x, y))

    def along_y(self) -> "Solid":
        """Swaps y and z."""
        return self.mapped(lambda x, y, z: (x, z, y))

    def both_sides(self) -> list["Solid"]:
        """The solid and its mirror image across y = 0."""
        return [self, self.mapped(lambda x, y, z: (x, -y, z))]


def _determinant(a: Point, b: Point, c: Point) -> float:
    return (a[0] * (b[1] * c[2] - b[2] * c[1])
            + a[1] * (b[2] * c[0] - b[0] * c[2])
            + a[2] * (b[0] * c[1] - b[1] * c[0]))


def snap(point: Point) -> Point:
    """Rounds to a micrometre, so that the last bits of a sine never reach a file."""
    x, y, z = (round(value, DECIMALS) + 0.0 for value in point)
    return x, y, z


def arc(x: float, y: float, radius: float, start: float, end: float, steps: int) -> Outline:
    """Points around (x, y), from one angle in degrees to another, both included."""
    angles = (math.radians(start + (end - start) * i / steps) for i in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def rounded_rectangle(half_x: float, half_y: float, radius: float, steps: int) -> Outline:
    x, y = half_x - radius, half_y - radius
    corners = [(x, y, 0), (-x, y, 90), (-x, -y, 180), (x, -y, 270)]
    return [point for cx, cy, at in corners for point in arc(cx, cy, radius, at, at + 90, steps)]


def skin(rings: Sequence[Sequence[Point]], endless: bool = False) -> Solid:
    """Joins each ring to the next, and caps the two ends or, if endless, joins them too.

    Points that coincide become one, so a ring may shrink to a pole.
    """
    numbers: dict[Point, int] = {}
    rows = [[numbers.setdefault(snap(point), len(numbers)) for point in ring] for ring in rings]

    loops = [] if endless else [rows[0][::-1], rows[-1]]
    for low, high in zip(rows, rows[1:] + rows[:1] if endless else rows[1:]):
        loops += [[low[i - 1], low[i], high[i], high[i - 1]] for i in range(len(low))]

    faces = (tuple(dict.fromkeys(loop)) for loop in loops)
    return Solid(tuple(numbers), tuple(face for face in faces if len(face) > 2)).outward()


def lathe(profile: Outline, sides: int = 32, hollow: bool = False) -> Solid:
    """Spins (radius, z) points about z. A hollow profile is a loop that leaves the axis free."""
    rings = [[(x, y, z) for x, y in arc(0, 0, radius, 0, 360, sides)[:-1]] for radius, z in profile]
    return skin(rings, endless=hollow)


def loft(sections: Sequence[Section], steps: int = 8, hollow: bool = False) -> Solid:
    """Rounded rectangles stacked along z. A hollow loft returns to its first section."""
    return skin([[(x, y, z) for x, y in rounded_rectangle(half_x, half_y, radius, steps)]
                 for z, half_x, half_y, radius in sections], endless=hollow)


def bend(outline: Outline, radius: float, start: float, end: float, steps: int) -> Solid:
    """Carries an outline of (outward, z) points along an arc about z."""
    return skin([[(x * (radius + out), y * (radius + out), z) for out, z in outline]
                 for x, y in arc(0, 0, 1, start, end, steps)])


def eased(sections: Sequence[Section], rounds: int = 2) -> list[Section]:
    """Smooths a run of sections by Chaikin's corner cutting. The ends stay where they are."""
    def between(near: Section, far: Section) -> Section:
        z, half_x, half_y, radius = (0.75 * a + 0.25 * b for a, b in zip(near, far))
        return z, half_x, half_y, radius

    run = list(sections)
    for _ in range(rounds):
        cuts = [cut for a, b in zip(run, run[1:]) for cut in (between(a, b), between(b, a))]
        run = [run[0], *cuts[1:-1], run[-1]]
    return run


def _bevels(low: float, high: float, bevel: float) -> Outline:
    """The side of a slab as (outward, z) points. Small bevels are chamfers, larger ones round."""
    steps = 1 if bevel <= 2 else 3 if bevel < 12 else 7
    return (arc(-bevel, low + bevel, bevel, -90, 0, steps)
            + arc(-bevel, high - bevel, bevel, 0, 90, steps))


def slab(half_x: float, half_y: float, radius: float, low: float, high: float,
         bevel: float = 1, steps: int = 6) -> Solid:
    """A rounded rectangle from one height to another, with rounded edges."""
    side = _bevels(low, high, bevel)
    return loft([(z, half_x + out, half_y + out, radius + out) for out, z in side], steps)


def disc(radius: float, low: float, high: float, bevel: float = 1, sides: int = 32) -> Solid:
    return slab(radius, radius, radius, low, high, bevel, sides // 4)


def ring(bore: float, radius: float, low: float, high: float,
         bevel: float = 1, sides: int = 32) -> Solid:
    """A disc with a hole. Both sizes are radii."""
    side = _bevels(low, high, bevel)
    profile = [(bore, low), *((radius + out, z) for out, z in side), (bore, high)]
    return lathe(profile, sides, hollow=True)


def box(low: Point, high: Point) -> Solid:
    corners = [(low[0], low[1]), (high[0], low[1]), (high[0], high[1]), (low[0], high[1])]
    return skin([[(x, y, z) for x, y in corners] for z in (low[2], high[2])])


def cylinder(radius: float, length: float) -> Solid:
    """Centred on the origin and along y, as VRML's own."""
    solid = lathe([(radius, -length / 2), (radius, length / 2)]).along_y()
    return Solid(solid.points, solid.faces, f"Cylinder {{ radius {radius:g} height {length:g} }}")
