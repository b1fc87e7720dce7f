"""Prototypes, swept and gridded surfaces, choosing groups, and VRML 1.0, by their measures."""

import gzip
import json
from math import dist, pi
from pathlib import Path

import pytest
from pytest import approx

from support.paths import CORPUS

NEW = "#VRML V2.0 utf8\n"
OLD = "#VRML V1.0 ascii\n"
BLOCK = ("PROTO Block [field SFVec3f size 1 1 1 eventIn SFVec3f set] "
         "{ Shape { geometry Box { size IS size } } Shape { geometry Sphere { radius 9 } } }\n")
SMALL = "Shape { geometry Box { size 1 1 1 } }"
LARGE = "Shape { geometry Box { size 4 4 4 } }"
RING = ", ".join(f"{x} 0 {z}" for x, z in [(5, 0), (0, 5), (-5, 0), (0, -5), (5, 0)])
TETRAHEDRON = ("Coordinate3 { point [0 0 0, 1 0 0, 0 1 0, 0 0 1] } "
               "IndexedFaceSet { coordIndex [0 2 1 -1 0 1 3 -1 0 3 2 -1 1 2 3] }")


def shape(geometry):
    return f"{NEW}Shape {{ geometry {geometry} }}"


# The text, the bounds, and the volume if it is closed.
CASES = {
    "default": (NEW + BLOCK + "Block {}", [-.5, -.5, -.5, .5, .5, .5], 1),
    "given": (NEW + BLOCK + "Block { size 2 4 6 }", [-1, -2, -3, 1, 2, 3], 48),
    "nested": (NEW + BLOCK + "PROTO Moved [field SFVec3f s 9 9 9 field MFNode more []] {"
               " Transform { translation 10 0 0"
               " children [Block { size IS s } Group { children IS more }] } }"
               "Moved { s 2 2 2 more Moved { s 4 4 4 } }", [9, -2, -2, 22, 2, 2], 72),
    "as-geometry": (NEW + "PROTO Brick [field SFVec3f s 1 2 3] { Box { size IS s } }"
                    "Shape { geometry Brick {} }", [-.5, -1, -1.5, .5, 1, 1.5], 6),
    "switch": (NEW + f"Switch {{ whichChoice 1 choice [{LARGE} {SMALL}] }}"
               f"Switch {{ choice {LARGE} }}", [-.5, -.5, -.5, .5, .5, .5], 1),
    "lod": (NEW + f"LOD {{ level [{SMALL} {LARGE}] }}", [-.5, -.5, -.5, .5, .5, .5], 1),
    "groups": (NEW + f"Anchor {{ children Billboard {{ children Collision {{ proxy {LARGE} "
               f"children {SMALL} }} }} }}", [-.5, -.5, -.5, .5, .5, .5], 1),
    "extrusion": (shape("Extrusion {}"), [-1, 0, -1, 1, 1, 1], 4),
    "frustum": (shape("Extrusion { spine [0 0 0, 0 0 3] scale [2 2, 1 1] }"),
                [-2, -2, 0, 2, 2, 3], 28),
    "concave-caps": (shape("Extrusion { crossSection [0 0, 0 2, 1 2, 1 1, 2 1, 2 0, 0 0] }"),
                     [0, 0, 0, 2, 1, 2], 3),
    "turned-section": (shape(f"Extrusion {{ scale 1 3 orientation 0 1 0 {pi / 2} }}"),
                       [-3, 0, -1, 3, 1, 1], 12),
    "closed-spine": (shape(f"Extrusion {{ beginCap FALSE endCap FALSE spine [{RING}] }}"),
                     [-6, -1, -6, 6, 1, 6], 2 * 2 * (36 - 16)),
    "grid": (shape("ElevationGrid { xDimension 3 zDimension 2 xSpacing 2 zSpacing 5 "
                   "height [0 1 0, 0 1 -7] }"), [0, -7, 0, 4, 1, 5], None),
    "old-state": (OLD + "Separator { Translation { translation 10 0 0 } Separator {"
                  " Scale { scaleFactor 3 3 3 } Translation { translation 0 5 0 } Cube {} }"
                  " Cube { width 1 } }", [7, -1, -3, 13, 18, 3], 220),
    "old-group-leaks": (OLD + "Separator { Group { Translation { translation 0 0 7 } } "
                        + TETRAHEDRON + " }", [0, 0, 7, 1, 1, 8], 1 / 6),
    "old-matrix-and-use": (OLD + "Separator { Switch { DEF T Separator { " + TETRAHEDRON + " } }"
                           " MatrixTransform { matrix 0 2 0 0 -2 0 0 0 0 0 2 0 5 0 0 1 } USE T }",
                           [3, 0, 0, 5, 2, 2], 8 / 6),
    "old-mask": (OLD + "Separator { ShapeHints { vertexOrdering CLOCKWISE } "
                 "Cylinder { parts ( BOTTOM|TOP ) radius 2 } Cone { parts (BOTTOM) height 6 } }",
                 [-2, -3, -2, 2, 1, 2], None),
}


@pytest.mark.parametrize("name", CASES)
def test_measures(cli, name):
    text, bounds, volume = CASES[name]
    result = cli.run("info", cli.write("part.wrl", text), "--json")
    info = json.loads(result.stdout)

    assert result.stderr == ""
    assert info["min"] + info["max"] == approx(bounds, abs=1e-9)
    assert info["closed"] == (volume is not None)
    assert volume is None or info["volume"] == approx(volume)


def test_an_external_prototype_inlines_from_where_the_url_was_written(cli):
    cli.write("lib/protos.wrl", NEW + BLOCK + "PROTO Link [field MFString url []]"
              " { Inline { url IS url } }")
    cli.write("small.wrz", gzip.compress((NEW + SMALL).encode()))
    cli.write("part.wrl", NEW + 'EXTERNPROTO First [field SFVec3f size] "lib/protos.wrl"\n'
              'EXTERNPROTO Link [field MFString url] ["urn:none", "lib/protos.wrl#Link"]\n'
              'Link { url "small.wrz" }'
              'Transform { translation 9 0 0 children First { size 2 2 2 } }')

    assert cli.json("info", "part.wrl")["volume"] == approx(9)


def test_an_external_prototype_that_needs_itself_is_skipped(cli):
    cli.write("part.wrl", NEW + 'EXTERNPROTO Loop [] "part.wrl#Loop"\nLoop {} ' + SMALL)
    warnings = cli.run("info", "part.wrl").stderr

    assert "includes itself" in warnings and "part.wrl:3: Skipped the Loop node" in warnings


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus of real parts is absent")
def test_real_files(cli):
    references = json.loads((CORPUS / "parts.json").read_text())
    cli.environment["XDG_CACHE_HOME"] = str(cli.folder / "cache")
    assert references

    # A build with -Dcad=false has no converter.
    if not Path(cli.program).with_name("formats").joinpath("cad/mortise-cad-converter").exists():
        references = [entry for entry in references
                      if not entry["file"].endswith((".step", ".iges"))]

    for wanted in references:
        info = cli.json("info", CORPUS / wanted["file"])
        slack = wanted["tolerance"] * dist(wanted["min"], wanted["max"])

        assert wanted["triangles"] in (None, info["triangles"]), wanted["file"]
        assert info["area"] == approx(wanted["area"], rel=wanted["tolerance"]), wanted["file"]
        assert info["min"] + info["max"] == approx(wanted["min"] + wanted["max"], abs=slack)
