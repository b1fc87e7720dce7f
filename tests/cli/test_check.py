"""check and allow, on blocks that slide along one line, so that every gap is known."""

import os
import subprocess

import pytest
from pytest import approx

from support.cli import Robot
from support.robots import joint, limit, link, shape, urdf


def block(name, attributes="", size=10):
    return f'<part name="{name}" {attributes}><box size="{size} {size} {size}"/></part>'


def slide(name, parent, child, at):
    return (f'<joint name="{name}" type="prismatic" parent="{parent}" child="{child}" '
            f'at="{at}" axis="1 0 0"/>')


def assembly(cli, *elements, attributes=""):
    text = f'<assembly version="1" {attributes}>{"".join(elements)}</assembly>'
    return Robot(cli, cli.write("robot.xml", text))


@pytest.fixture
def chain(cli):
    """Cubes of 10 mm: base at 0, middle at 30 + u, and tip at 60 + u + v."""
    return assembly(cli, block("base", 'role="fixed"'), block("middle"), block("tip"),
                    slide("u", "base", "middle", "30 0 0"), slide("v", "middle", "tip", "30 0 0"))


def test_saved_pose(chain):
    assert chain("check") == {"poses": 1, "colliding": [], "pairs": []}
    assert chain("check", "--distance")["distances"] == approx([50])
    assert chain("check", "--distance", "--adjacent")["distances"] == approx([20])

    chain("pose", "v=-55", "--save")
    assert chain("check", code=1) == {"poses": 1, "colliding": [0], "pairs": [["base", "tip"]],
                                      "depths": approx([5], rel=0.005)}
    assert "base and tip, 5 mm deep" in chain.cli.run("check", chain.path, code=1).stdout


def test_table(cli, chain):
    """The rows: clear, touching, base in tip, and base in middle."""
    cli.write("poses.csv", "u,v\n0,-10\n0,-50\n0,-51\n-25,20\n")
    answer = chain("check", "--poses", "poses.csv", "--distance", code=1)

    assert (answer["poses"], answer["colliding"]) == (4, [2])
    assert answer["depths"] == approx([1], rel=0.005)
    assert answer["distances"] == approx([40, 0, 0, 45], abs=1e-3)
    assert chain("check", "--poses", "poses.csv", "--adjacent", code=1)["colliding"] == [2, 3]


def test_other_columns_are_reported(cli, chain):
    chain("pose", "u=7", "--save")
    cli.write("poses.csv", "v,w\n1,2\n")
    result = cli.run("check", chain.path, "--poses", "poses.csv", "--distance")

    assert "58 mm" in result.stdout
    assert "ignored: w" in result.stderr and "saved: u" in result.stderr


def test_refusals(cli, chain):
    cli.write("poses.csv", "u,v\n" + "1,2\n" * 700 + "1,x\n" + "y,2\n" * 700)

    assert "Row 702, column 2" in chain.refusal("check", "--poses", "poses.csv", "--threads", 3)
    assert "absent.csv" in chain.refusal("check", "--poses", "absent.csv")
    assert "threads" in chain.refusal("check", "--threads", 0)
    assert "tip" in chain.refusal("allow", "base", "tipp")
    assert "two different" in chain.refusal("allow", "tip", "tip")
    assert "two parts" in chain.refusal("allow", "tip")
    assert "--suggest" in chain.refusal("allow", "--save")


def test_missing_mesh_is_not_taken_for_clear(cli):
    robot = assembly(cli, block("a"), '<part name="b"><mesh file="absent.stl"/></part>')

    assert "“b” is missing" in robot.refusal("check")


def test_one_body_and_obstacles_are_skipped(cli):
    robot = assembly(cli, block("a"), block("b"), '<joint name="weld" parent="a" child="b"/>',
                     block("wall", 'role="environment" at="50 0 0"'),
                     block("shelf", 'role="environment" at="52 0 0"'))

    assert robot("check", "--adjacent", "--distance")["distances"] == approx([40])


def test_floor_stops_what_does_not_stand_firm(cli):
    robot = assembly(cli, block("post", 'role="fixed"'), block("crate", 'at="50 0 4"'),
                     attributes='floor="0"')

    assert robot("check", code=1)["pairs"] == [["crate", None]]
    robot("place", "crate", "--at", "50,0,8")
    assert robot("check", "--distance")["distances"] == approx([3])


def test_buried_part(cli):
    robot = assembly(cli, block("housing", size=100), block("screw"))

    assert robot("check", code=1)["pairs"] == [["housing", "screw"]]


def test_urdf_and_a_pair_that_overlaps_at_zero(cli):
    cube = shape('<box size="0.01 0.01 0.01"/>')
    cli.write("robot.urdf", urdf(
        link("base", cube), link("middle"), link("tip", cube),
        joint("u", "prismatic", "base", "middle", limit(-0.1, 0.1)),
        joint("v", "prismatic", "middle", "tip", limit(-0.1, 0.1))))
    cli.write("poses.csv", "u,v\n0,0\n20,5\n")
    answer = cli.json("check", "robot.urdf", "--poses", "poses.csv", "--distance", code=1)

    assert (answer["colliding"], answer["distances"]) == ([0], approx([0, 15]))
    assert cli.json("allow", "robot.urdf", "--suggest")["pairs"] == []
    assert cli.refusal("allow", "robot.urdf", "base", "tip")


def test_allowed_pair_through_edits(chain):
    chain("pose", "v=-55", "--save")
    assert chain("allow", "tip", "base")["pairs"] == [["base", "tip"]]
    assert chain("check", "--distance")["distances"] == [None]

    chain("rename", "tip", "end")
    assert chain("allow")["pairs"] == [["base", "end"]]
    chain("allow", "base", "end", "--remove")
    chain("check", code=1)

    chain("allow", "base", "end")
    chain("remove", "end")
    assert "<allow" not in chain.path.read_text()


def test_suggest(cli):
    """The sleeve always holds the rod. The stop touches it at zero, and is in its way often."""
    robot = assembly(cli, block("base", 'at="0 500 0"'), block("rod"),
                     slide("u", "base", "rod", "0 -500 0"),
                     block("sleeve", 'role="environment"', size=300),
                     block("stop", 'role="environment" at="55 0 0"', size=100))
    before = robot.path.read_text()

    assert robot("allow", "--suggest")["pairs"] == [["rod", "sleeve"]]
    assert robot.path.read_text() == before

    robot("allow", "--suggest", "--save")
    cli.write("poses.csv", "u\n0\n1\n-1\n")
    assert robot("check", "--poses", "poses.csv", code=1)["colliding"] == [1]


def test_threads_and_a_pipe(cli, chain):
    values = [row * 37 % 200 - 100 for row in range(1500)]
    table = "u,v\n" + "".join(f"0,{value}\n" for value in values)
    outputs = {cli.run("check", chain.path, "--poses", "/dev/stdin", "--distance", "--json",
                       "--threads", threads, input=table, code=1).stdout
               for threads in (1, 2, 3, 7)}
    cli.write("poses.csv", table)

    assert len(outputs) == 1
    assert chain("check", "--poses", "poses.csv", code=1)["colliding"] == [
        row for row, value in enumerate(values) if abs(60 + value) < 10]


def peak_kilobytes(cli, robot, rows):
    """The peak is read while the command waits for the end of its table."""
    words = [cli.program, "check", robot.path, "--poses", "/dev/stdin", "--threads", "2"]
    with subprocess.Popen(words, env=cli.environment, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdin.write(b"u,v,note\n" + (b"1,2," + b"x" * 2000 + b"\n") * rows)
        process.stdin.flush()
        with open(f"/proc/{process.pid}/status", encoding="utf-8") as status:
            peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))

        assert f"0 of {rows}".encode() in process.communicate()[0]
        return peak


@pytest.mark.skipif(not os.path.exists("/proc/self/status"), reason="needs /proc")
def test_table_is_streamed(cli, chain):
    """20 MB of rows take hardly more memory than 2 MB."""
    assert peak_kilobytes(cli, chain, 10000) - peak_kilobytes(cli, chain, 1000) < 5000
