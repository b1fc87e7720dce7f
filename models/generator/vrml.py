"""Writes shapes as VRML97, in millimetres with z up."""

import textwrap
from collections import Counter
from collections.abc import Iterable

from shapes import ORIGIN, Paint, Shape, numbers
from solids import Solid

HEADER = "#VRML V2.0 utf8\n# Millimetres, z up. Written by models/generator.\n"
CREASE_ANGLE = 0.6


def _block(opening: str, lines: Iterable[str], closing: str = "}") -> str:
    return "\n".join([opening, textwrap.indent("\n".join(lines), "  "), closing])


def _rows(items: list[str], per_row: int) -> list[str]:
    return [", ".join(items[i:i + per_row]) + "," for i in range(0, len(items), per_row)]


def _appearance(paint: Paint) -> str:
    material = _block("material Material {", [
        f"diffuseColor {numbers(*paint.colour)}",
        f"specularColor {numbers(*[paint.gloss / 2] * 3)}",
        f"shininess {numbers(paint.gloss)}",
    ])
    return _block("Appearance {", [material])


def _face_set(solid: Solid) -> str:
    points = [numbers(*point) for point in solid.points]
    faces = [numbers(*face, -1) for face in solid.faces]
    return _block("IndexedFaceSet {", [
        f"creaseAngle {CREASE_ANGLE}",
        _block("coord Coordinate { point [", _rows(points, 4), "] }"),
        _block("coordIndex [", _rows(faces, 4), "]"),
    ])


def encode(shapes: list[Shape]) -> bytes:
    """Each paint, and each solid that recurs, is written once and used by name after that."""
    uses = Counter(shape.solid for shape in shapes)
    recurring = [solid for solid, count in uses.items() if count > 1]
    defined: set[str] = set()

    def shared(name: str, node: str) -> str:
        if name in defined:
            return f"USE {name}"
        defined.add(name)
        return f"DEF {name} {node}"

    nodes = [HEADER]
    for shape in shapes:
        appearance = shared(shape.paint.name, _appearance(shape.paint))
        geometry = shape.solid.node or _face_set(shape.solid)
        if shape.solid in recurring:
            geometry = shared(f"Solid{recurring.index(shape.solid) + 1}", geometry)

        node = _block("Shape {", [f"appearance {appearance}", f"geometry {geometry}"])
        if shape.at != ORIGIN:
            node = _block("Transform {", [f"translation {numbers(*shape.at)}", f"children {node}"])
        nodes.append(node)

    return ("\n".join(nodes) + "\n").encode()
