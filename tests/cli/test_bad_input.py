"""A bad file gets exit code 2 and a message with its name, the line if any, and the cause.
The cli fixture checks that a command that fails leaves the assembly untouched."""

import gzip
import json
import resource
import zlib
from math import cos, nan, pi, sin
from pathlib import Path

import pytest

from support import meshes

HEADER = "#VRML V2.0 utf8\n"
BOX = "Shape { geometry Box {} }"
NAN_POINTS = meshes.POINTS[:-1] + [(1, nan, 3)]
STRAY_FACES = meshes.FACES[:-1] + [(4, 7, 8)]


def face_set(points, indices):
    return (f"{HEADER}Shape {{ geometry IndexedFaceSet {{\n"
            f"coord Coordinate {{ point [{points}] }}\ncoordIndex [{indices}] }} }}")


def assembly(*lines, version=1):
    return "\n".join([f'<assembly version="{version}">', *lines, "</assembly>"])


# By file name: the content, the line and the cause.
BAD_PARTS = {
    "empty.wrl": ("", None, "empty"),
    "word.dae": (meshes.dae(faces=[(0, 1, "2.0")]), 13, "not a whole number"),
    "self.dae": (meshes.dae(transform='<instance_node url="#node"/>'), 17, "includes itself"),
    "past.dae": (meshes.dae().replace(b'count="8" stride', b'count="9" stride'), 7, "past its"),
    "deep.gltf": ('{"asset": {}, "extras": ' + "[" * 200000, None, "nested deeper"),
    "stretch.gltf": (meshes.gltf(nodes=[{"mesh": 0, "rotation": [0, 0, 1, 1]}]), None, "unit quat"),
    "short.obj": (b"v 0 0 0\nv 1 0\n" + meshes.obj(), 2, "three numbers"),
    "cut.wrl": (HEADER + "Shape {\ngeometry Box { size 1", 3, "cut off"),
    "bare.wrl": (HEADER + "Group {}", None, "no triangles"),
    "no-area.wrl": (face_set("0 0 0, 1 0 0, 2 0 0", "0 1 2"), None, "no triangles"),
    "index.wrl": (face_set("0 0 0, 1 0 0, 0 1 0", "0 1 3"), 4, "out of range"),
    "negative.wrl": (face_set("0 0 0, 1 0 0, 0 1 0", "0 1 -2"), 4, "out of range"),
    "nan.wrl": (face_set("0 0 0, 1 0 0, 0 nan 0", "0 1 2"), 3, "NaN"),
    "overflow.wrl": (face_set("0 0 0, 1 0 0, 0 1e999 0", "0 1 2"), 3, "infinite"),
    "flat.wrl": (HEADER + f"Transform {{\nscale 1 0 1 children {BOX} }}", 3, "scale of zero"),
    "self.wrl": (HEADER + BOX + '\nInline { url "./self.wrl" }', 3, "includes itself"),
    "lost.wrl": (HEADER + 'Inline { url "gone.wrl" }', 2, "gone.wrl"),
    "use.wrl": (HEADER + "USE Arm", 2, "no DEF"),
    "loop.wrl": (HEADER + "DEF A Group { children USE A }", 2, "includes itself"),
    "deep.wrl": (HEADER + "Group { children " * 5000, 2, "nested deeper"),
    "old.wrl": ("#VRML V1.0 ascii\nSeparator { Cube { width", 2, "cut off"),
    "cut.wrz": (gzip.compress((HEADER + BOX).encode())[:-12], None, "cut off"),
    "grid.wrl": (HEADER + "Shape { geometry ElevationGrid { xDimension 9 zDimension 9 } }", 2,
                 "more points than heights"),
    "doubling.wrl": (HEADER + "PROTO P0 [field SFFloat r 1] { Sphere { radius IS r } } " + " ".join(
        "PROTO P%d [field SFFloat r 1] { Group { children [P%d {r IS r} P%d {r IS r}] } }"
        % (i + 1, i, i) for i in range(40)), 2, "more nodes than the limit"),
    "really-glb.wrl": (meshes.glb(), None, "holds GLB"),
    "really-stl.obj": (meshes.binary_stl(), None, "holds STL"),
    "really-vrml.gltf": (HEADER + BOX, None, "holds VRML"),
    "really-assembly.dae": (assembly(), None, "not COLLADA"),
    "notes.txt": ("hello", None, "not named as a part"),
    "cut.gltf": ('{\n"asset": {"version": "2.0"},\n"meshes": [', 3, "cut off"),
    "cut.glb": (meshes.glb()[:-20], None, "cut off"),
    "cut-binary.stl": (meshes.binary_stl()[:-20], None, "cut off"),
    "cut-text.stl": (meshes.text_stl()[:-30], None, "cut off"),
    "cut.obj": (meshes.obj()[:-5], None, "cut off"),
    "cut.dae": (meshes.dae().partition(b"</float_array>")[0], 6, "cut off"),
    "flat.glb": (meshes.glb(nodes=[{"mesh": 0, "scale": [1, 0, 1]}]), None, "scale of zero"),
    "flat.dae": (meshes.dae(transform="<scale>1 0 1</scale>"), None, "scale of zero"),
    "packed.gltf": (meshes.gltf(extensionsRequired=["EXT_voxels"]), None, "EXT_voxels"),
    "type.gltf": (meshes.gltf().replace(b"5126", b"5124"), None, "POSITION"),
    "past.gltf": (meshes.gltf().replace(b'"count": 8', b'"count": 9'), None, "past its"),
    "lost.gltf": (meshes.gltf(buffers=[{"uri": "gone.bin"}]), None, "gone.bin"),
    "remote.gltf": (meshes.gltf(buffers=[{"uri": "urn:brick"}]), None, "not a file"),
    "self.gltf": (meshes.gltf(nodes=[{"mesh": 0, "children": [0]}]), None, "nested deeper"),
    "bare.gltf": ('{"asset": {"version": "2.0"}}', None, "no triangles"),
    "bare-binary.stl": (meshes.binary_stl(faces=[]), None, "no triangles"),
    "bare-text.stl": (meshes.text_stl(faces=[]), None, "no triangles"),
    "bare.obj": (meshes.obj(faces=[]), None, "no triangles"),
    "bare.dae": (meshes.dae(faces=[]), None, "no triangles"),
}

for name, write in meshes.WRITERS.items():
    BAD_PARTS[f"empty-{name}"] = (b"", None, "empty")
    BAD_PARTS[f"nan-{name}"] = (write(points=NAN_POINTS), None, "NaN")
    if not name.endswith(".stl"):
        BAD_PARTS[f"stray-{name}"] = (write(faces=STRAY_FACES), None, "index")

TWO_PARTS = '<part name="a"/><part name="b"/>'
HINGE = '<joint name="j" type="revolute" parent="a" child="b"/>'

BAD_ASSEMBLIES = {
    "empty": ("", None, "empty"),
    "cut": (assembly(TWO_PARTS)[:-20], 2, "cut off"),
    "vrml": (HEADER + BOX, None, "XML"),
    "other": ('<svg version="1"/>', 1, "not a Mortise assembly"),
    "dtd": ('<?xml version="1.0"?>\n<!DOCTYPE assembly []>\n' + assembly(), 2, "DTD"),
    "newer": (assembly("<gearbox/>", version=2), 1, "newer"),
    "unknown": (assembly("<gearbox/>"), 2, "gearbox"),
    "nan": (assembly('<part name="a" at="0 NaN 0"/>'), 2, "NaN"),
    "comma": (assembly('<part name="a" at="0 1,5 0"/>'), 2, "1,5"),
    "flat": (assembly('<part name="a" scale="1 0 1"/>'), 2, "scale of zero"),
    "part-twice": (assembly(TWO_PARTS, '<part name="a"/>'), 3, "already a part named “a”"),
    "joint-twice": (assembly(TWO_PARTS + '<part name="c"/>', HINGE, HINGE.replace('"b"', '"c"')),
                    4, "already a joint named “j”"),
    "two-parents": (assembly(TWO_PARTS, HINGE, HINGE.replace('"j"', '"k"')),
                    4, "already the child"),
    "no-parent": (assembly('<part name="b"/>', HINGE), 3, "no part “a”"),
    "cycle": (assembly(TWO_PARTS, HINGE + '<joint name="k" parent="b" child="a"/>'), 3, "cycle"),
    "past-limit": (assembly(TWO_PARTS, HINGE, '<pose><set joint="j" value="181"/></pose>'),
                   4, "limits"),
}


def check_message(message, name, line, cause):
    _, found, rest = message.partition(f"{name}:{line}:" if line else f"{name}:")

    assert found, message
    assert cause in rest


@pytest.mark.parametrize("name", BAD_PARTS)
def test_bad_part(robot, name):
    content, line, cause = BAD_PARTS[name]
    robot.cli.write(name, content)

    check_message(robot.refusal("add", name, "--name", "part"), name, line, cause)


@pytest.mark.parametrize("command", ["info", "bounds"])
def test_part_that_is_no_file(cli, command):
    cli.write("folder.wrl/file", "")

    check_message(cli.refusal(command, "absent.wrl"), "absent.wrl", None, "No such file")
    check_message(cli.refusal(command, "folder.wrl"), "folder.wrl", None, "folder")


def test_inlines_that_include_each_other(cli):
    cli.write("a.wrl", HEADER + 'Inline { url "sub/b.wrl" }')
    cli.write("sub/b.wrl", HEADER + '\nInline { url "../a.wrl" }')

    check_message(cli.refusal("info", "a.wrl"), "b.wrl", 3, "includes itself")


@pytest.mark.parametrize("name", BAD_ASSEMBLIES)
def test_bad_assembly(cli, name):
    content, line, cause = BAD_ASSEMBLIES[name]
    cli.write("bad.xml", content)

    check_message(cli.refusal("settings", "bad.xml", "--floor", "0"), "bad.xml", line, cause)


@pytest.mark.parametrize("name", ["unknown", "nan", "flat", "part-twice", "no-parent", "cycle"])
def test_validate_answers_no(cli, name):
    content, line, _ = BAD_ASSEMBLIES[name]
    answer = cli.json("validate", cli.write("bad.xml", content), code=1)

    assert answer["valid"] is False
    assert f"bad.xml:{line}:" in answer["problems"][0]


@pytest.mark.parametrize("name", ["empty", "cut", "dtd", "newer"])
def test_validate_cannot_judge(cli, name):
    content, line, cause = BAD_ASSEMBLIES[name]

    check_message(cli.refusal("validate", cli.write("bad.xml", content)), "bad.xml", line, cause)


def test_a_mistyped_vrml_field_is_a_warning(cli):
    cli.write("slip.wrl", HEADER + "Shape { geometry Box {\nsise 9 9 9 } }")
    warning = cli.run("info", "slip.wrl").stderr

    assert "slip.wrl:3: Ignored “sise”" in warning and "Did you mean “size”?" in warning


@pytest.mark.parametrize("choice, x", [({"scene": 1}, 11), ({}, 1)])
def test_only_one_gltf_scene_is_read(cli, choice, x):
    document = json.loads(meshes.gltf(nodes=[{"mesh": 0}, {"mesh": 0, "translation": [10, 0, 0]}],
                                      scenes=[{"nodes": [0]}, {"nodes": [1]}]))
    del document["scene"]
    info = cli.json("info", cli.write("part.gltf", json.dumps({**document, **choice})))

    assert (info["triangles"], info["max"][0]) == (12, x)


def doubled(node, times, header=HEADER, group="Group {{ children [{}] }}"):
    for level in range(times):
        node = group.format(f"DEF N{level} {node} USE N{level}")
    return header + node


def doubled_gltf(times, bricks):
    nodes = [{"children": [level + 1] * 2} for level in range(times)]
    return meshes.gltf(faces=meshes.FACES * bricks, nodes=nodes + [{"mesh": 0}])


def copied_gltf():
    gltf = meshes.Gltf()
    gltf.accessors.append({"componentType": 5126, "count": 4 * 10**9, "type": "VEC3"})
    copies = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}
    return gltf.text(gltf.brick(), [{"mesh": 0, "extensions": copies}])


def doubled_dae(times):
    nodes = "".join(f'<node id="n{level}">' + f'<instance_node url="#n{level + 1}"/>' * 2
                    + "</node>" for level in range(times))
    library = (f'<library_nodes>{nodes}<node id="n{times}"><instance_geometry url="#brick"/></node>'
               "</library_nodes><library_visual_scenes>")
    text = meshes.dae(faces=meshes.FACES * 100, transform='<instance_node url="#n0"/>')
    return text.replace(b"<library_visual_scenes>", library.encode())


def gzip_bomb():
    """One deflated megabyte of spaces, 501 times over. It is refused before the missing end."""
    packer = zlib.compressobj(wbits=31)
    start, block = (packer.compress(text) + packer.flush(zlib.Z_FULL_FLUSH)
                    for text in (HEADER.encode(), b" " * 10**6))
    return start + block * 501


def polygon(points):
    return face_set(", ".join(f"{x:.9f} {y:.9f} 0" for x, y in points),
                    meshes.spaced(range(len(points))))


SPHERE = "Shape { geometry Sphere {} }"
TRIANGLES = "more triangles than the limit of 20000000"
NODES = "more nodes than the limit"

# By file name: what makes the content, and the cause.
HUGE_PARTS = {
    "use.wrl": (lambda: doubled(BOX, 40), NODES),
    "spheres.wrl": (lambda: doubled(SPHERE, 14), TRIANGLES),
    "old.wrl": (lambda: doubled("Sphere {}", 14, "#VRML V1.0 ascii\n", "Separator {{ {} }}"),
                TRIANGLES),
    "mesh.wrl": (lambda: doubled(face_set("0 0 0, 1 0 0, 0 1 0", "0 1 2 -1 " * 9999), 12),
                 TRIANGLES),
    "no-faces.wrl": (lambda: doubled(face_set("0 0 0", "-1 " * 99999), 19), TRIANGLES),
    "extrusion.wrl": (lambda: HEADER + "Shape { geometry Extrusion { crossSection [%s] spine [%s]}}"
                      % ("0 1 " * 70000, "0 1 2 " * 70000), TRIANGLES),
    "grids.wrl": (lambda: doubled("Shape { geometry ElevationGrid { xDimension 99 zDimension 99 "
                                  "height [%s] } }" % ("0 " * 9801), 11), TRIANGLES),
    "nested.wrl": (lambda: HEADER + "Group { children " * 200000 + "}" * 200000, "nested deeper"),
    "empty.wrl": (lambda: HEADER + "A{b 1}" * 5000001, NODES),
    "fields.wrl": (lambda: HEADER + "A { %s }" % ("b 1 " * 10001), "limit of 10000."),
    "strings.wrl": (lambda: HEADER + "A { b [%s] }" % ('"" ' * 10001), "limit of 10000."),
    "nodes.gltf": (lambda: doubled_gltf(40, 1), NODES),
    "meshes.gltf": (lambda: doubled_gltf(15, 100), TRIANGLES),
    "chain.gltf": (lambda: meshes.gltf(nodes=[
        *({"children": [i + 1]} for i in range(999)), {"mesh": 0}]), "deeper"),
    "copies.gltf": (copied_gltf, NODES),
    "count.gltf": (lambda: meshes.gltf().replace(b'"count": 8', b'"count": 4000000000'), TRIANGLES),
    "nodes.dae": (lambda: doubled_dae(40), NODES),
    "meshes.dae": (lambda: doubled_dae(15), TRIANGLES),
    "count.dae": (lambda: meshes.dae().replace(b'count="12"', b'count="2000000000"'), TRIANGLES),
}


def is_sanitized(cli):
    """AddressSanitizer maps terabytes, and cannot start under a cap."""
    return b"__asan_init" in Path(cli.program).read_bytes()


def capped_refusal(cli, name):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    return cli.run("info", name, code=2, preexec_fn=None if is_sanitized(cli) else cap).stderr


@pytest.mark.parametrize("name", HUGE_PARTS)
def test_a_limit_is_named_within_a_gigabyte(cli, name):
    make, cause = HUGE_PARTS[name]
    cli.write(name, make())

    check_message(capped_refusal(cli, name), name, None, cause)


def test_inlines_that_double(cli):
    cli.write("40.wrl", HEADER + SPHERE)
    for level in range(40):
        cli.write(f"{level}.wrl", HEADER + f'Inline {{ url "{level + 1}.wrl" }}' * 2)

    check_message(capped_refusal(cli, "0.wrl"), ".wrl", None, TRIANGLES)


@pytest.mark.parametrize("name, make, cause", [
    ("bomb.wrz", gzip_bomb, "limit of 500000000"),
    ("allowed.wrl", lambda: doubled(SPHERE, 13), "not enough memory"),
], ids=["bomb", "allowed"])
def test_memory_is_not_run_out_of(cli, name, make, cause):
    if is_sanitized(cli):
        pytest.skip("there can be no cap on memory")
    cli.write(name, make())

    check_message(capped_refusal(cli, name), name, None, cause)


def test_a_huge_concave_face_is_read(cli):
    count = 100000
    step = 2 * pi / count
    gear = [((9 + i % 2) * cos(i * step), (9 + i % 2) * sin(i * step)) for i in range(count)]
    info = cli.json("info", cli.write("gear.wrl", polygon(gear)))

    assert info["area"] == pytest.approx(count * 9 * 10 * sin(step) / 2)


def test_a_huge_comb_is_read(cli):
    """Nearly every ear appears only once its neighbour has been cut."""
    teeth = [(i // 2, [0, 50, 50, 0][i % 4]) for i in range(100000)]
    info = cli.json("info", cli.write("comb.wrl", polygon(teeth + [(49999, -1), (0, -1)])))

    assert info["area"] == pytest.approx(25000 * 50 + 49999)
