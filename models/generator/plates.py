"""Flat plates with holes right through them."""

import math

from solids import Face, Outline, Solid, arc, snap

Corner = tuple[float, float]


def circle(diameter: float, x: float = 0, y: float = 0, sides: int = 24) -> Outline:
    return arc(x, y, diameter / 2, 0, 360, sides)[:-1]


def _turn(a: Corner, b: Corner, c: Corner) -> float:
    """Positive if c lies to the left of the way from a to b."""
    return round((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 9)


def _cross(a: Corner, b: Corner, c: Corner, d: Corner) -> bool:
    return (len({a, b, c, d}) == 4 and _turn(a, b, c) * _turn(a, b, d) <= 0
            and _turn(c, d, a) * _turn(c, d, b) <= 0)


def _edges(loop: Outline) -> list[tuple[Corner, Corner]]:
    return list(zip(loop, loop[1:] + loop[:1]))


def _bridged(outline: Outline, holes: list[Outline]) -> Outline:
    """One loop, which visits each hole by the shortest cut that crosses nothing."""
    loop = list(outline)
    walls = [edge for wall in (outline, *holes) for edge in _edges(wall)]

    for hole in sorted(holes, key=max, reverse=True):
        start = hole.index(max(hole))
        corner = hole[start]
        visible = (i for i in sorted(range(len(loop)), key=lambda i: math.dist(loop[i], corner))
                   if loop.count(loop[i]) == 1 and loop[i][0] > corner[0]
                   and not any(_cross(corner, loop[i], *wall) for wall in walls))
        end = next(visible)
        walls.append((corner, loop[end]))
        loop[end:end] = [loop[end], *hole[start:], *hole[:start + 1]]
    return loop


def _ears(loop: Outline) -> list[Outline]:
    """Cuts it into triangles, the ear with the shortest cut first."""
    def ear(i: int) -> Outline:
        return [loop[i - 2], loop[i - 1], loop[i]]

    def is_free(triangle: Outline) -> bool:
        return _turn(*triangle) > 0 and not any(
            point not in triangle and all(_turn(a, b, point) >= 0 for a, b in _edges(triangle))
            for point in loop)

    triangles = []
    while len(loop) > 2:
        order = sorted(range(len(loop)), key=lambda i: math.dist(loop[i - 2], loop[i]))
        tip = next(i for i in order if is_free(ear(i)))
        triangles.append(ear(tip))
        del loop[tip - 1]
    return triangles


def plate(outline: Outline, holes: list[Outline], low: float, high: float) -> Solid:
    """The outline and the holes all run anticlockwise."""
    outer, *inner = [[snap((x, y, 0))[:2] for x, y in loop]
                     for loop in (outline, *(hole[::-1] for hole in holes))]
    corners = [corner for loop in (outer, *inner) for corner in loop]
    below = {corner: number for number, corner in enumerate(corners)}
    above = {corner: number + len(corners) for corner, number in below.items()}
    faces: list[Face] = [(below[a], below[b], above[b], above[a])
                         for loop in (outer, *inner) for a, b in _edges(loop)]

    for a, b, c in _ears(_bridged(outer, inner)):
        faces += [(above[a], above[b], above[c]), (below[c], below[b], below[a])]
    return Solid(tuple((x, y, z) for z in (low, high) for x, y in corners), tuple(faces))
