"""X11 and Wayland, screens of twice the density, and both kinds of OpenGL."""

import shutil
from collections import namedtuple

import pytest
from pytest import approx

from support.arms import assembly, box, part
from support.desktop import Desktop, WaylandDesktop
from support.pictures import find_pixels, furthest

Kind = namedtuple("Kind", "desktop scale api")

GREEN = (38, 180, 105)

# Old GTK heeds GDK_DEBUG, and new GTK GDK_DISABLE; with ES under GLX, it would bleach its own
# window. The version of ES is the least that will do.
APIS = {"GL": {"GDK_DEBUG": "gl-prefer-gl", "GDK_DISABLE": "gles-api"},
        "ES": {"GDK_DEBUG": "gl-gles", "GDK_DISABLE": "gl-api,glx",
               "MESA_GLES_VERSION_OVERRIDE": "3.0"}}


@pytest.fixture(params=[Kind(Desktop, 1, "ES"), Kind(Desktop, 2, "GL"),
                        Kind(WaylandDesktop, 1, "GL"), Kind(WaylandDesktop, 2, "ES")],
                ids=lambda kind: f"{kind.desktop.__name__} x{kind.scale} {kind.api}")
def kind(request):
    if request.param.desktop is WaylandDesktop and not shutil.which("weston"):
        pytest.skip("weston is not installed")
    return request.param


@pytest.fixture
def desktop(kind, tmp_path_factory):
    servers = kind.desktop(tmp_path_factory.mktemp("desktop"), scale=kind.scale)

    # As on a real desktop, GTK draws its own widgets with OpenGL too.
    servers.environment |= {**APIS[kind.api], "GSK_RENDERER": "gl"}
    yield servers
    servers.stop()


def extent(editor, test):
    """The first and last column of the screen that show this colour, and a row that does."""
    view = editor.place("3D view")
    line = view._replace(y=view.y + view.height * 9 // 20, height=1)
    places = find_pixels(editor.picture(line), test)

    return view.x + places[0][0], view.x + places[-1][0], line.y


def is_blue(r, g, b):
    return b > 2.5 * r and b > 2.5 * g


def is_magenta(r, g, b):
    return r > 2.5 * g and b > 2.5 * g


def test_a_click_picks_what_is_drawn_there_and_a_drag_follows(start, cli, kind):
    robot = assembly(cli, part("left", box("40 40 40"), at="0 80 0", colour="#1010e0"),
                     part("right", box("40 40 40"), at="0 120 0", colour="#e010e0"))
    editor = start(robot.path)
    editor.click("Part", "tab")
    editor.click("3D view")
    editor.keys("Escape", "1", "5", "f")
    assert ("Drawing with OpenGL ES" in editor.log()) == (kind.api == "ES")

    first, last, y = extent(editor, is_blue)
    assert extent(editor, is_magenta)[0] == approx(last + 1, abs=3 * kind.scale)

    for x, place in [(last + 4 * kind.scale, 120), (last - 3 * kind.scale, 80)]:
        editor.click_at(x, y)
        editor.expect("Position Y", place)

    editor.keys("g")
    x, y = furthest(editor, GREEN, lambda place: place[0])
    x -= 8 * kind.scale
    editor.drag((x, y), (x - (last - first) / 4, y))
    editor.expect("Position Y", 70, 0.3)
