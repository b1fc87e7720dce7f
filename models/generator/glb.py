"""Writes shapes as binary glTF 2.0, in metres with y up."""

import json
import math
import struct
from dataclasses import dataclass, field

from shapes import Node, Paint, Shape
from solids import Point

FLOAT, UNSIGNED_SHORT = 5126, 5123
ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER = 34962, 34963

Json = dict[str, object]


@dataclass
class _Buffer:
    data: bytes = b""
    views: list[Json] = field(default_factory=list)
    accessors: list[Json] = field(default_factory=list)

    def add(self, data: bytes, target: int, accessor: Json) -> int:
        """Returns the accessor's number."""
        self.accessors.append({"bufferView": len(self.views), **accessor})
        self.views.append(
            {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), "target": target})
        self.data += _padded(data, b"\0")
        return len(self.accessors) - 1


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)


def _linear(srgb: float) -> float:
    return round(srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4), 5)


def _material(paint: Paint) -> Json:
    return {"name": paint.name, "pbrMetallicRoughness": {
        "baseColorFactor": [*map(_linear, paint.colour), 1],
        "metallicFactor": 0,
        "roughnessFactor": round(1 - paint.gloss, 2),
    }}


def _primitive(buffer: _Buffer, shapes: list[Shape]) -> Json:
    points: list[Point] = []
    indices: list[int] = []
    for shape in shapes:
        solid = shape.solid.moved(*shape.at)
        indices += [len(points) + i for triangle in solid.triangles() for i in triangle]
        points += [(x / 1000, z / 1000, -y / 1000) for x, y, z in solid.points]

    packed = b"".join(struct.pack("<3f", *point) for point in points)
    columns = list(zip(*struct.iter_unpack("<3f", packed)))
    position = buffer.add(packed, ARRAY_BUFFER, {
        "componentType": FLOAT, "type": "VEC3", "count": len(points),
        "min": [min(column) for column in columns], "max": [max(column) for column in columns],
    })
    corners = buffer.add(struct.pack(f"<{len(indices)}H", *indices), ELEMENT_ARRAY_BUFFER, {
        "componentType": UNSIGNED_SHORT, "type": "SCALAR", "count": len(indices),
    })
    return {"attributes": {"POSITION": position}, "indices": corners}


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<I4s", len(data), kind) + data


def _placement(node: Node) -> Json:
    (cx, sx), (cy, sy), (cz, sz) = (
        (math.cos(math.radians(angle) / 2), math.sin(math.radians(angle) / 2))
        for angle in node.rotate)
    turn = [sx * cy * cz - cx * sy * sz, cx * cy * sz - sx * sy * cz,
            -cx * sy * cz - sx * cy * sz, cx * cy * cz + sx * sy * sz]
    x, y, z = node.at
    placement: Json = {}

    if any(node.at):
        placement["translation"] = [round(length / 1000, 9) + 0.0 for length in (x, z, -y)]
    if any(node.rotate):
        placement["rotation"] = [round(number, 9) + 0.0 for number in turn]
    return placement


def encode_tree(root: Node) -> bytes:
    """Like bodies share a mesh, with a primitive for each paint. Normals are left to the viewer."""
    buffer = _Buffer()
    nodes: list[Json] = []
    meshes: dict[tuple[Shape, ...], int] = {}
    paints: dict[Paint, int] = {}

    def add(node: Node) -> int:
        entry = _placement(node)
        if node.name:
            entry["name"] = node.name
        if node.shapes:
            entry["mesh"] = meshes.setdefault(node.shapes, len(meshes))
        else:
            entry["children"] = [add(child) for child in node.children]
        nodes.append(entry)
        return len(nodes) - 1

    def primitives(shapes: tuple[Shape, ...]) -> list[Json]:
        return [_primitive(buffer, [shape for shape in shapes if shape.paint == paint])
                | {"material": paints.setdefault(paint, len(paints))}
                for paint in dict.fromkeys(shape.paint for shape in shapes)]

    document = json.dumps({
        "asset": {"version": "2.0", "generator": "Mortise models/generator"},
        "scene": 0,
        "scenes": [{"nodes": [add(root)]}],
        "nodes": nodes,
        "meshes": [{"primitives": primitives(shapes)} for shapes in meshes],
        "materials": [_material(paint) for paint in paints],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }, separators=(",", ":"))

    chunks = _chunk(b"JSON", _padded(document.encode(), b" ")) + _chunk(b"BIN\0", buffer.data)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def encode(shapes: list[Shape]) -> bytes:
    return encode_tree(Node("", shapes=tuple(shapes)))
