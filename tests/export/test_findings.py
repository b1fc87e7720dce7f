"""The findings that need files or the trial. document/test-readiness.c has the rest."""

from support.exports import BASE, assembly, both_formats, brick, export, findings, hinge, named
from support.meshes import QUADS, obj

CUBE = '<box size="10 10 10"/>'


@both_formats
def test_open_and_missing_meshes(cli, kind):
    cli.write("open.obj", obj(brick(10, 20, 30), QUADS[1:]))
    robot = assembly(cli, '<part name="a" role="fixed"><mesh file="open.obj" unit="mm"/></part>',
                     '<part name="b" role="fixed" at="99 0 0"><mesh file="gone.obj"/>',
                     CUBE, "</part>")

    assert findings(export(robot, kind)[1]) == [("estimate", "a"), ("missing-mesh", "b")]


def test_a_sum_is_no_mimic(cli):
    robot = assembly(
        cli, BASE, *(f'<part name="{name}">{CUBE}</part>' + hinge(name, f'at="{50 * i} 0 0"')
                     for i, name in enumerate("abc")),
        '<coupling joint="c"><leader joint="a"/><leader joint="b"/></coupling>')
    path, answer = export(robot, "urdf")

    assert findings(answer) == [("left-out", "c")]
    assert named(path, "joint")["c_joint"].find("mimic") is None


def test_an_overlap_of_pieces_alone(cli):
    """The cube is between two posts, and so inside their hull."""
    points = brick(10, 40, 40, (-30, -20, -20)) + brick(10, 40, 40, (20, -20, -20))
    cli.write("posts.obj", obj(points,
                               QUADS + [[index + 8 for index in quad] for quad in QUADS]))
    robot = assembly(cli, BASE, '<part name="a"><mesh file="posts.obj" unit="mm"/></part>',
                     f'<part name="b">{CUBE}</part>', hinge("a"), hinge("b"))

    assert findings(export(robot, "mjcf", "--pieces", 1)[1]) == [("overlap", "b")]
    assert findings(export(robot, "mjcf", "--pieces", 2)[1]) == []
