"""JT files: their codecs, their product trees, and what is refused."""

import json
import shutil
from math import dist, pi, sin
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.jt import Jt, Node
from support.jt_codecs import CODECS
from support.jt_shapes import box, part, torus
from support.paths import CORPUS

BRICK = (10, 20, 30)
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus of real parts is absent")


def info(cli, content):
    return cli.json("info", cli.write("part.jt", content))


def moved(node, *origin):
    return Node("instance", (node,), rows=((1, 0, 0), (0, 1, 0), (0, 0, 1), origin))


def add(cli, path, *options):
    cli.run("new", "robot.xml", "--force")
    cli.run("add", "robot.xml", path, *options)
    return [each.attrib for each in ElementTree.parse(cli.folder / "robot.xml").findall("part")]


@pytest.mark.parametrize("bits", [0, 20])
@pytest.mark.parametrize("version, codec", [(version, codec) for version, codecs in CODECS.items()
                                            for codec in codecs])
def test_every_codec_gives_the_torus(cli, version, codec, bits):
    answer = info(cli, Jt(version, codec, bits=bits).write(part("ring", torus(30, 8, 24, 12))))

    # By Pappus's rule, with polygons for both circles.
    assert answer["volume"] == approx(24 * sin(2 * pi / 24) * 30 * 6 * sin(2 * pi / 12) * 8 ** 2,
                                      rel=1e-5)
    assert answer["closed"] and answer["triangles"] == 2 * 24 * 12


@pytest.mark.parametrize("packs", [True, False])
@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("version", CODECS)
def test_an_open_box_stays_open(cli, version, order, packs):
    writer = Jt(version, "arithmetic", order, packs=packs)
    answer = info(cli, writer.write(part("tray", box(BRICK, has_lid=False))))

    assert (answer["triangles"], answer["area"], answer["max"]) == (10, 2000, list(BRICK))


@pytest.mark.parametrize("version", CODECS)
def test_a_tree_keeps_its_names_instances_colours_and_unit(cli, version):
    pin = part("Stift ø1", box((1, 1, 2)), colour=(1, 0, 0))
    turned = Node("instance", (pin,), rows=((0, 1, 0), (0, 0, 1), (1, 0, 0), (5, 0, 0)))
    hinge = Node("assembly", (moved(pin, 0, 3, 0), turned), "hinge.asm;2;0:")
    path = cli.write("door.jt", Jt(version).write(Node("assembly", (
        part("leaf_SOLIDS", box((2, 2, 2))), moved(hinge, 0, 0, 10)), "door"), unit="Inches"))
    answer = cli.json("info", path)

    assert answer["min"] + answer["max"] == [0, 0, 0, 7, 4, 12]
    assert [(each["name"], each.get("group")) for each in add(cli, path, "--bodies")] == [
        ("leaf", None), ("Stift ø1", "hinge"), ("Stift ø1 2", "hinge")]
    assert cli.json("mass", "robot.xml")["volume"] == approx(12 * 25.4 ** 3)

    cli.run("convert", "robot.xml", "robot.urdf")
    assert 'rgba="1 0 0 1"' in (cli.folder / "robot.urdf").read_text()


@pytest.mark.parametrize("factor", [1, 25.4])
def test_a_part_in_another_unit_is_scaled_once(cli, factor):
    rows = ((factor, 0, 0), (0, factor, 0), (0, 0, factor), (0, 0, 0))
    cube = Node("part", (Node("shape", mesh=box((1, 1, 1)), rows=rows),), unit="Inches")

    assert info(cli, Jt(9).write(cube))["max"] == approx([25.4] * 3)


def test_only_the_finest_level_and_the_chosen_child_count(cli):
    small, large = (Node("shape", mesh=box((size,) * 3)) for size in (1, 2))

    assert info(cli, Jt(9).write(Node("levels", (small, large))))["volume"] == approx(1)
    assert info(cli, Jt(9).write(Node("levels", (Node("group"), large))))["volume"] == approx(8)
    assert info(cli, Jt(9).write(Node("switch", (small, large))))["volume"] == approx(8)


def test_parts_in_files_of_their_own_are_found_and_packed(cli):
    cli.write("cad/top/brick.jt", Jt(8).write(part("brick", box(BRICK))))
    cli.write("cad/cube.jt", Jt(10).write(part("cube", box((1, 1, 1))), unit="Inches"))
    path = cli.write("cad/top.jt", Jt(9).write(
        Node("partition", file=".\\top\\Brick.JT"),
        moved(Node("partition", file="C:\\work\\cube.jt"), 50, 0, 0)))

    assert [each["name"] for each in add(cli, path, "--bodies")] == ["brick", "cube"]

    cli.run("pack", "robot.xml", "packed")
    shutil.rmtree(cli.folder / "cad")
    assert cli.json("mass", *cli.folder.glob("packed/*.xml"))["volume"] == approx(6000 + 25.4 ** 3)


def test_a_part_whose_file_is_away_for_a_while_is_kept(cli):
    sizes = {"a": BRICK, "b": (1, 2, 3), "c": (4, 4, 4)}
    for name, size in sizes.items():
        cli.write(f"{name}.jt", Jt(9).write(part(name, box(size))))
    partitions = [Node("partition", file=f"{name}.jt") for name in sizes]
    top = cli.write("top.jt", Jt(9).write(*partitions))
    add(cli, top, "--bodies")

    (cli.folder / "b.jt").rename(cli.folder / "away")
    assert "“b” is not found" in cli.run("update", "robot.xml", top, top, code=2).stderr
    cli.run("place", "robot.xml", "a", "--at", "99,0,0")

    (cli.folder / "away").rename(cli.folder / "b.jt")
    assert cli.json("mass", "robot.xml")["volume"] == approx(6000 + 6 + 64)


@pytest.mark.parametrize("node, words", [
    (Node("partition", file="gone.jt"), "Skipped “gone.jt”"),
    (Node("partition", file="part/part.jt"), "Skipped “part/part.jt”"),
    (Node("part", name="exact"), "“exact”, which has no tessellation"),
    (Node("lines"), "Skipped lines and points"),
])
def test_nothing_is_dropped_silently(cli, node, words):
    path = cli.write("part.jt", Jt(9).write(part("brick", box(BRICK)), node))

    assert words in cli.run("info", path).stderr


@pytest.mark.parametrize("content, words", [
    (Jt(9).write(Node("part", name="exact")), "no tessellation"),
    (Jt(9).write(Node("partition", file="gone.jt")), "“gone.jt”"),
    (Jt(9).write(Node("partition", file="part.jt")), "200"),
    (Jt(9, "unknown").write(part("brick", box(BRICK))), "codec 9"),
    (Jt(8, "unknown").write(part("brick", box(BRICK))), "codec 9"),
    (Jt(9).write(part("brick", box(BRICK))).replace(b"Version 9.0", b"Version 7.0"), "version 7"),
    (b"solid brick\nendsolid\n", "holds STL"),
], ids=range(7))
def test_what_is_not_read_is_named(cli, content, words):
    assert words in cli.refusal("info", cli.write("part.jt", content))


@pytest.mark.parametrize("version", CODECS)
def test_a_cut_off_file_is_refused(cli, version):
    content = Jt(version).write(part("brick", box(BRICK)))

    for size in (5, 90, 130, len(content) // 2, len(content) - 1):
        assert "cut off" in cli.refusal("info", cli.write("part.jt", content[:size]))


@needs_corpus
def test_real_files(cli):
    """The references are what the files say of themselves, and their boxes have some slack."""
    for wanted in json.loads((CORPUS / "jt.json").read_text()):
        result = cli.run("info", CORPUS / wanted["file"], "--json")
        answer = json.loads(result.stdout)

        assert result.stderr == ""
        assert answer["area"] == approx(wanted["area"], rel=1e-3), wanted["file"]
        assert answer["min"] + answer["max"] == approx(
            wanted["min"] + wanted["max"], abs=0.01 * dist(wanted["min"], wanted["max"]))


@needs_corpus
def test_a_real_model_is_one_in_three_versions(cli):
    found = []

    for version in ("8.0", "9.5", "10.0"):
        parts = add(cli, CORPUS / f"jt/valve/butterflyvalve_v{version}.jt", "--bodies")
        found.append(([(each["name"], each.get("group")) for each in parts],
                      cli.json("mass", "robot.xml")["volume"]))

    assert len(found[0][0]) == 12
    assert found[1:] == [(found[0][0], approx(found[0][1], rel=1e-3))] * 2
