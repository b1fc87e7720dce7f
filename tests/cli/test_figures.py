"""Slices, plots and animations, read back from their files."""

import csv
import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from support.arms import assembly, box, gantry, link, obstacle, two_links

PLAIN = (98, 160, 234)


def read_table(path):
    names, *rows = csv.reader(path.read_text().splitlines())
    return dict(zip(names, np.array(rows, float).T))


def read_picture(path):
    with Image.open(path) as picture:
        return np.array(picture.convert("RGB")).astype(int)


def is_near(picture, colour, within=30):
    return np.abs(picture - colour).max(axis=2) <= within


@pytest.fixture
def ring(cli):
    return assembly(cli, two_links())


def test_a_ring_is_drawn_round_and_to_scale(ring, cli):
    ring("workspace", "tip", "--samples", 2000, "--cell", 10, "--slice", "z", "-o", "ring.png")
    picture = read_picture(cli.folder / "ring.png")

    # The key, at the bottom, has a patch of that colour too.
    reached = is_near(picture, PLAIN)[:-120]
    rows, columns = np.nonzero(reached)
    assert picture.shape == (1720, 1920, 3)
    assert np.ptp(columns) == pytest.approx(np.ptp(rows), rel=0.01)
    assert np.ptp(rows) > 1200
    assert reached.sum() == pytest.approx(np.pi * 0.96 * (np.ptp(rows) / 2) ** 2, rel=0.025)


def test_manipulability_follows_theory_and_falls_to_nothing_at_the_rim(ring, cli):
    ring("workspace", "tip", "--samples", 2000, "--cell", 10, "--slice", "z",
         "--colour", "manipulability", "-o", "ring.csv")
    table = read_table(cli.folder / "ring.csv")
    radii, shown = np.hypot(table["x"], table["y"]), table["manipulability share"]
    sines = np.sqrt(np.clip(1 - ((radii ** 2 - 130000) / 120000) ** 2, 0, 1))
    inside = (radii > 130) & (radii < 470)

    assert np.abs(shown - sines)[inside].max() < 0.06

    # A cell whose middle is on the rim still holds places 5 mm inside, where the sine is 0.28.
    assert shown[radii > 500].max() < 0.1
    assert np.median(shown[radii > 500]) < 0.02


def test_a_stretched_rim_is_dark_and_one_at_a_limit_is_not(cli):
    def darkest_and_brightest(robot):
        robot("workspace", "tip", "--samples", 2000, "--cell", 25, "--colour", "manipulability",
              "-o", "surface.wrl")
        text = (cli.folder / "surface.wrl").read_text()
        colours = re.findall(r"color \[([^]]*)", text) or re.findall(r"diffuseColor ([^t]*)", text)
        greens = np.array(" ".join(colours).split(), float)[1::3]
        return np.quantile(greens, [0.02, 0.98])

    ball = assembly(cli, link("turn", "base", "continuous"), two_links("turn", "0 1 0"))
    assert darkest_and_brightest(ball)[1] < 0.15
    block = assembly(cli, gantry([200, 200, 200]), link("tip", "z", "fixed"))
    assert darkest_and_brightest(block)[0] > 0.85


def test_a_slice_is_where_it_is_asked_for(cli):
    robot = assembly(cli, link("turn", "base", "continuous"), two_links("turn", "0 1 0"))
    words = ["workspace", "tip", "--samples", 4000, "--cell", 25, "--slice", "x"]
    robot(*words, "--place", 303, "-o", "slice.csv")
    table = read_table(cli.folder / "slice.csv")

    assert set(table["x"]) == {303}
    assert 625 * table["share"].sum() == pytest.approx(np.pi * (500 ** 2 - 303 ** 2), rel=0.015)
    assert "misses the workspace" in robot.refusal(*words, "--place", 900, "-o", "slice.png")


def test_a_title_stays_text(ring, cli):
    titles = ["<b>a & b", "Figure 2"]
    for number, title in enumerate(titles):
        ring("workspace", "tip", "--samples", 500, "--cell", 50, "--title", title,
             "-o", f"{number}.svg")
    roots = [ElementTree.parse(cli.folder / f"{number}.svg").getroot() for number in range(2)]

    assert [root.get("viewBox") for root in roots] == ["0 0 960 860"] * 2
    assert len({ElementTree.tostring(root) for root in roots}) == 2


def test_the_picture_of_a_workspace_has_a_legend(ring, cli):
    ring("workspace", "tip", "--samples", 500, "--cell", 50, "--colour", "manipulability",
         "-o", "view.png")
    bar = read_picture(cli.folder / "view.png")[195:765, 1196]
    assert is_near(bar[None, :1], (252, 230, 38)).all()
    assert is_near(bar[None, -1:], (69, 13, 97)).all()


@pytest.fixture
def swinging(cli):
    """1 kg at 500 mm is lifted from level at 40°/s², past a ceiling."""
    robot = assembly(cli, link("arm", "base", "continuous", box("100 100 100", "500 0 0"),
                               axis="0 -1 0"),
                     obstacle("ceiling", "2000 2000 20", "0 0 710"),
                     obstacle("wall", "2000 20 2000", "0 90 0"))
    table = cli.write("motion.csv", "time,arm\n" + "".join(
        f"{i / 20},{20 * (i / 20) ** 2}\n" for i in range(21)))
    robot("timeline", "--poses", table)
    return robot


def test_the_plotted_numbers_follow_theory(swinging, cli):
    swinging("plot", "--obstacle", "ceiling", "--payload", 0, "-o", "plot.csv")
    table = read_table(cli.folder / "plot.csv")
    times = table["time (s)"]
    angles = np.radians(20 * times ** 2)

    assert list(table) == ["time (s)", "arm (deg)", "arm velocity (deg/s)", "arm torque (N m)",
                           "smallest gap (mm)", "ceiling gap (mm)"]
    assert table["arm velocity (deg/s)"] == pytest.approx(40 * times, abs=1e-6)
    assert table["arm torque (N m)"] == pytest.approx(
        9.81 * 0.5 * np.cos(angles) + (0.25 + 0.01 / 6) * np.radians(40), rel=1e-6)
    assert table["smallest gap (mm)"] == pytest.approx(30 + 0 * times, abs=0.001)
    assert table["ceiling gap (mm)"] == pytest.approx(
        700 - 550 * np.sin(angles) - 50 * np.cos(angles), abs=0.001)


def test_a_velocity_is_drawn_as_the_ramp_that_it_is(swinging, cli):
    swinging("plot", "--show", "velocity", "-o", "plot.png")
    rows, columns = np.nonzero(is_near(read_picture(cli.folder / "plot.png"),
                                       (53, 132, 228))[:, :1500])

    assert np.ptp(columns) > 1200 and np.ptp(rows) > 700
    assert np.corrcoef(columns, rows)[0, 1] < -0.999


def test_a_simulation_is_plotted(swinging, cli):
    swinging("simulate", "--time", 0.3, "-o", "run.png")
    assert is_near(read_picture(cli.folder / "run.png"), (53, 132, 228)).sum() > 5000


def test_an_animation_shows_the_motion_in_real_time(cli):
    robot = assembly(cli,
                     link("slide", "base", "prismatic", '<box size="50 50 50" colour="#ff8000"/>',
                          axis="0 1 0", limits="0 400"))
    table = cli.write("motion.csv", "time,slide\n1,0\n1.4,400\n")
    answer = robot("animate", "--poses", table, "--size", "240,120", "--from", "1,0,0",
                   "--orthographic", "-o", "motion.gif")

    with Image.open(cli.folder / "motion.gif") as animation:
        frames = [(frame.info["duration"], np.array(frame.convert("RGB")).astype(int))
                  for frame in ImageSequence.Iterator(animation)]
    places = [np.nonzero(pixels[..., 0] > pixels[..., 2] + 100)[1] for _, pixels in frames]
    middles = [np.median(columns) for columns in places]

    assert len(frames) == answer["frames"] == 11
    assert sum(duration for duration, _ in frames[:-1]) == 400
    assert middles == pytest.approx(np.linspace(middles[0], middles[-1], 11), abs=1.5)
    assert 0 < middles[0] < 60 and 180 < middles[-1] < 240


@pytest.mark.parametrize("words, cause", [
    (["plot", "-o", "plot.pdf"], ".png, .svg or .csv"),
    (["plot", "--show", "torque", "--obstacle", "wall", "-o", "plot.png"], "needs --show gap"),
    (["plot", "--poses", "motion.csv", "-o", "motion.csv"], "being read"),
    (["animate", "-o", "motion.mp4"], ".gif"),
    (["animate", "--poses", "long.csv", "-o", "motion.gif"], "at most 120 s"),
    (["workspace", "arm", "--place", 3, "-o", "slice.png"], "needs --slice"),
    (["workspace", "arm", "--slice", "z", "-o", "slice.stl"], "needs -o with a picture"),
])
def test_what_makes_no_sense_is_refused(swinging, cli, words, cause):
    cli.write("long.csv", "time,arm\n0,0\n1e9,5\n")
    assert cause in swinging.refusal(*words)
