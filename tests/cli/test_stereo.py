"""Stereo pairs, against the geometry of two parallel eyes that look through one window."""

import pytest
from PIL import Image
from pytest import approx

from support.pictures import find_pixels

WIDTH, HEIGHT = 600, 400
SPREAD = 0.27  # The tangent of half the vertical field of view.

# Seen from +x: one ball in front of the middle, one in it, and one behind.
BALLS = {"ff0000": (200, 0), "00ff00": (0, 120), "0000ff": (-200, -120)}


@pytest.fixture
def draw(cli):
    cli.write("robot.xml", '<assembly version="1">' + "".join(
        f'<part name="{colour}" colour="#{colour}" at="{x} 0 {z}"><sphere radius="12"/></part>'
        for colour, (x, z) in BALLS.items()) + "</assembly>")

    def run(*words):
        answer = cli.json("render", "robot.xml", "-o", "out.png", f"--size={WIDTH},{HEIGHT}",
                          "--from=1,0,0", *words)
        with Image.open(cli.folder / "out.png") as picture:
            assert picture.size == (answer["width"], answer["height"])
            return picture.convert("RGB")

    return run


def split(pair):
    assert pair.size == (2 * WIDTH, HEIGHT)
    return [pair.crop((left, 0, left + WIDTH, HEIGHT)) for left in (0, WIDTH)]


def find_ball(picture, channel):
    xs, ys = zip(*find_pixels(picture, lambda *colour: 2 * colour[channel] - sum(colour) > 40))
    return sum(xs) / len(xs), sum(ys) / len(ys)


@pytest.mark.parametrize("apart", [None, 65])
def test_the_disparity_at_three_depths(draw, apart):
    focal = HEIGHT / 2 / SPREAD
    distance = focal * 120 / ((HEIGHT - 1) / 2 - find_ball(draw(), 1)[1])
    eyes = split(draw("--stereo=side-by-side", *([f"--eye-distance={apart}"] if apart else [])))
    apart = apart or (distance - 212) / 30

    for channel, (x, _) in enumerate(BALLS.values()):
        left, right = (find_ball(eye, channel) for eye in eyes)

        assert right[0] - left[0] == approx(focal * apart * (1 / distance - 1 / (distance - x)),
                                            abs=0.4)
        assert right[1] == approx(left[1], abs=0.4)


def test_an_anaglyph_shows_both_eyes_the_green_and_the_blue(draw):
    left, right = split(draw("--stereo=side-by-side"))
    wanted = Image.merge("RGB", [Image.blend(*left.split()[1:], 0.3), *right.split()[1:]])
    anaglyph = draw("--stereo=anaglyph")
    wrong = sum(abs(a - b) > 8 for a, b in zip(anaglyph.tobytes(), wanted.tobytes()))

    assert anaglyph.size == (WIDTH, HEIGHT) and wrong < 100


def test_what_has_no_stereo(cli, draw):
    words = ["render", "robot.xml", "-o", "out.png"]

    assert "perspective" in cli.refusal(*words, "--stereo=anaglyph", "--orthographic")
    assert "--stereo" in cli.refusal(*words, "--eye-distance=65")
