"""Writes glTF files of many bodies in a product tree, in millimetres with z up."""

import base64
import json
import struct
from math import cos, pi, radians, sin

from support.meshes import FACES, POINTS, flat


def brick(x, y, z):
    """From the origin to that corner."""
    return [(a * x, b * y / 2, c * z / 3) for a, b, c in POINTS], FACES


def turned(*profile, sides=24):
    """Revolves (diameter, z) corners, given anticlockwise, about z."""
    points = [(diameter / 2 * cos(2 * pi * k / sides), diameter / 2 * sin(2 * pi * k / sides), z)
              for diameter, z in profile for k in range(sides)]
    quads = [(i * sides + k, i * sides + (k + 1) % sides,
              (i + 1) % len(profile) * sides + (k + 1) % sides, (i + 1) % len(profile) * sides + k)
             for i in range(len(profile)) for k in range(sides)]

    return points, [face for a, b, c, d in quads for face in [(a, b, c), (a, c, d)]
                    if len({points[corner] for corner in face}) == 3]


def screw(thread=3, length=8):
    return turned((0, 0), (thread, 0), (thread, length), (1.8 * thread, length),
                  (1.8 * thread, length + thread), (0, length + thread))


def tube(bore, diameter, length):
    return turned((bore, 0), (diameter, 0), (diameter, length), (bore, length))


def joined(*placed):
    """One body of several (shape, place) pairs."""
    points, faces = [], []
    for (own_points, own_faces), at in placed:
        faces += [[len(points) + corner for corner in face] for face in own_faces]
        points += [[a + b for a, b in zip(point, at)] for point in own_points]
    return points, faces


def body(name, shape, at=(0, 0, 0), turn=0):
    """Turned about z by that many degrees, and then moved."""
    return {"name": name, "shape": shape, "at": at, "turn": turn}


def group(name, *children, at=(0, 0, 0), turn=0):
    return {"name": name, "children": children, "at": at, "turn": turn}


def gltf(*roots):
    document = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}],
                "meshes": [], "accessors": [], "bufferViews": []}
    data = bytearray()

    def store(code, rows, **accessor):
        packed = struct.pack(f"<{len(flat(rows))}{code}", *flat(rows))
        document["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        document["accessors"].append({"bufferView": len(document["accessors"]), **accessor})
        data.extend(packed)
        return len(document["accessors"]) - 1

    def add(item):
        half = radians(item["turn"]) / 2
        node = {"name": item["name"], "translation": item["at"],
                "rotation": [0, 0, sin(half), cos(half)]}
        if "shape" in item:
            points, faces = item["shape"]
            node["mesh"] = len(document["meshes"])
            document["meshes"].append({"primitives": [{
                "attributes": {"POSITION": store("f", points, componentType=5126, type="VEC3",
                                                 count=len(points))},
                "indices": store("I", faces, componentType=5125, type="SCALAR",
                                 count=3 * len(faces))}]})
        else:
            node["children"] = [add(child) for child in item["children"]]
        document["nodes"].append({key: value for key, value in node.items() if value is not None})
        return len(document["nodes"]) - 1

    document["nodes"][0] = {"children": [add(root) for root in roots], "scale": [0.001] * 3,
                            "rotation": [-0.5 ** 0.5, 0, 0, 0.5 ** 0.5]}
    document["buffers"] = [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                            + base64.b64encode(data).decode()}]
    return json.dumps(document)
