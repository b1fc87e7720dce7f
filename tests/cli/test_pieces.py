"""Convex pieces through `bounds --pieces`. Their geometry is tested in geometry/test-pieces.c."""

import struct

import pytest
from pytest import approx

from support.paths import CASES, CORPUS

FORK = CASES / "fork.wrl"
SO101 = CORPUS / "robots/so101/assets"


def is_covered(polytopes, point, tolerance=0):
    x, y, z = point
    return any(all(a * x + b * y + c * z + d <= tolerance for a, b, c, d in polytope["planes"])
               for polytope in polytopes)


def test_fork(cli):
    answer = cli.json("bounds", FORK, "--pieces", 8)
    polytopes = answer["polytopes"]

    assert len(polytopes) == 3
    assert answer["volumes"] == approx({"mesh": 420000, "hull": 900000, "pieces": 420000}, rel=1e-4)
    assert all(is_covered(polytopes, point) for point in [(-40, 70, 0), (85, 70, 0), (20, -10, 0)])
    assert not any(is_covered(polytopes, (x, 0.1, 0)) for x in (-29.9, 20, 69.9))


def test_text(cli):
    assert cli.run("bounds", FORK, "--pieces", 1).stdout.splitlines()[-2:] \
        == ["Pieces: 1", "Volume: mesh 420000, hull 900000, pieces 900000"]


@pytest.mark.parametrize("count", ["0", "-3", "2.5", "1025", "many"])
def test_bad_count(cli, count):
    assert "--pieces" in cli.refusal("bounds", FORK, "--pieces", count)


@pytest.mark.skipif(not SO101.is_dir(), reason="no corpus")
@pytest.mark.parametrize("name", ["base_so101_v2.stl", "moving_jaw_so101_v1.stl"])
def test_printed_part_in_metres(cli, name):
    answer = cli.json("bounds", SO101 / name, "--pieces", 32)
    volumes = answer["volumes"]
    facets = list(struct.iter_unpack("<12fH", (SO101 / name).read_bytes()[84:]))

    assert len(answer["polytopes"]) <= 32
    assert volumes["mesh"] <= volumes["pieces"] < (volumes["mesh"] + volumes["hull"]) / 2
    assert all(is_covered(answer["polytopes"], facet[3:6], 1e-7) for facet in facets[::20])
