"""What the shared library shows to the linker, and the C example."""

import math
import os
import re

import pytest

from install.commands import run
from support.paths import TESTS, TOP

PROMISED = set((TESTS / "api/symbols.txt").read_text().split())

ARM = """<assembly version="1">
  <part name="base" role="fixed"/>
  <part name="hand"><box size="10 10 10"/></part>
  <part name="post" role="environment" at="0 50 0"><box size="4 4 40"/></part>
  <joint name="turn" type="revolute" parent="base" child="hand" at="50 0 0" pivot="-50 0 0"
         limits="-30 120"/>
</assembly>"""


def test_it_exports_the_promised_symbols_and_no_others():
    table = run("nm", "--dynamic", "--defined-only", os.environ["MORTISE_LIBRARY"])

    assert {line.split()[-1] for line in table.splitlines()} == PROMISED


def test_the_header_declares_them():
    header = (TOP / "src/api/mortise.h").read_text()

    assert set(re.findall(r"^\w.*\b(mortise_\w+) \(", header, re.MULTILINE)) == PROMISED


def test_it_has_a_soname_and_needs_no_toolkit():
    assert "[libmortise.so.1]" in run("readelf", "--dynamic", os.environ["MORTISE_LIBRARY"])
    assert not re.search("libgtk|libadwaita|libEGL", run("ldd", os.environ["MORTISE_LIBRARY"]))


def test_the_example_sweeps_a_joint(tmp_path):
    (tmp_path / "arm.xml").write_text(ARM)
    lines = run(os.environ["MORTISE_SWEEP"], tmp_path / "arm.xml", "turn", "hand").splitlines()

    for line, angle in zip(lines, range(-30, 121, 15), strict=True):
        x, y = 50 * math.cos(math.radians(angle)), 50 * math.sin(math.radians(angle))
        numbers = [float(word) for word in re.findall(r"[-.\d]+", line)]

        assert numbers == pytest.approx([angle, x, y, 0, int(angle == 90)], abs=0.001)
