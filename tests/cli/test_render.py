"""Pictures, drawn with no display."""

import pytest
from PIL import Image

from support.pictures import changed_share

ROBOT = """<assembly version="1">
  <part name="base" colour="#e01010"><box size="100 100 100"/></part>
  <part name="arm" colour="#1010e0"><box size="20 200 20" at="0 100 0"/></part>
  <joint name="turn" type="revolute" parent="base" child="arm"/>
</assembly>"""


@pytest.fixture
def draw(cli):
    cli.write("robot.xml", ROBOT)
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        cli.environment.pop(name, None)

    def run(*words):
        cli.run("render", "robot.xml", "-o", "out.png", "--size", "201,150", *words)
        with Image.open(cli.folder / "out.png") as picture:
            return picture.convert("RGB")

    return run


def strongest(picture, x, y):
    """The channel that is twice as bright as the others, if one is."""
    (first, name), (second, _), _ = sorted(zip(picture.getpixel((x, y)), "rgb"), reverse=True)
    return name if first > 2 * second else None


def test_size_and_colour(draw):
    picture = draw("turn=180", "--from", "0,1,0")

    assert picture.size == (201, 150)
    assert strongest(picture, 100, 75) == "r"
    assert strongest(picture, 2, 2) is None


def test_joint_value_swings_the_arm(draw):
    right, left = (draw(f"turn={value}", "--from", "1,0,0") for value in (0, 180))

    assert [strongest(right, x, 75) for x in (50, 150)] == ["r", "b"]
    assert [strongest(left, x, 75) for x in (50, 150)] == ["b", "r"]


def test_two_runs_are_identical(draw):
    assert draw().tobytes() == draw().tobytes()


def test_the_least_opengl_es_draws_the_same(cli, draw):
    cli.environment["G_MESSAGES_DEBUG"] = "mortise"
    with_gl = draw()

    cli.environment |= {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLES_VERSION_OVERRIDE": "3.0"}
    assert "Drawing with OpenGL ES 3.0" in cli.run("render", "robot.xml", "-o", "es.png").stdout
    assert changed_share(with_gl, draw()) == 0


def test_never_writes_over_the_assembly(cli):
    cli.write("robot.xml", ROBOT)

    assert ".png" in cli.refusal("render", "robot.xml", "-o", "robot.xml")
