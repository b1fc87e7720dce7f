"""What the view shows, and what it costs."""

import re

import pytest
from PIL import Image

from support.desktop import wait_for
from support.pictures import changed_share, find_pixels, is_coloured, is_red, share


def count_frames(editor):
    return editor.log().count("Drew a frame")


def test_hiding_isolating_and_seeing_through(start, paper):
    editor = start(paper)
    editor.find("elbow", "slider")
    whole = editor.view()

    editor.click("J3", "list item")
    editor.keys("h")
    only_j4 = editor.view()
    assert 0.03 < share(only_j4, is_coloured) < 0.7 * share(whole, is_coloured)

    editor.click("Show This Part")
    assert changed_share(whole, editor.view()) == 0

    editor.click("J4", "list item")
    editor.keys("shift+h", "Escape")
    assert changed_share(only_j4, editor.view()) == 0

    editor.keys("alt+h", "t")
    assert changed_share(whole, editor.view()) > 0.1
    assert not editor.find("Undo", "button").has("sensitive")


def test_the_view_page_and_the_cube(start, paper):
    editor = start(paper)
    editor.find("elbow", "slider")
    editor.click("View", "tab")
    pictures = [editor.view()]

    for name, role in (("Section plane", "switch"), ("Other Side", "button"),
                       ("Exploded view", "slider"), ("All joint axes and limits", "switch"),
                       ("Orthographic", "switch"), ("View cube", None)):
        editor.click(name, role)
        pictures.append(editor.view())
        assert changed_share(*pictures[-2:]) > 0.001, name


def test_measuring(start, robot):
    robot.add_cases("cube", "cap")
    robot("place", "cap", "--at", "-30,50,-5")
    editor = start(robot.path)
    editor.find("cap", "list item")
    editor.keys("1", "5", "f", "m")
    view = editor.place("3D view")
    _, y = editor.middle("3D view")

    # The faces that look at the viewer are at x = 10 and x = -10.
    editor.click_at(view.x + view.width * 0.2, y)
    editor.click_at(view.x + view.width * 0.7, y)
    text = editor.sees("cube to cap: clear, 20 mm")
    assert "(X 20, Y" in text and "Z 0)" in text


def test_meshes_are_uploaded_once_and_an_idle_window_draws_nothing(start, paper):
    editor = start(paper)
    x, y = editor.middle("elbow", "slider")
    editor.drag((x, y), (x + 40, y))
    editor.view()
    assert count_frames(editor) > 3
    assert re.findall(r"(\d+) meshes uploaded", editor.log())[-1] == "2"

    # The last thing that it does by itself is to keep a copy of the unsaved work.
    editor.enter("Threshold", 0.75)
    frames = editor.steady(lambda: count_frames(editor))
    wait_for(lambda: any("0.75" in copy.read_text()
                         for copy in paper.parent.glob(".local/state/mortise/recovery/*.xml")),
             "the copy")
    wait_for(editor.is_idle, "the editor to sleep")
    assert count_frames(editor) == frames


def test_saving_a_picture(start, paper, tmp_path):
    editor = start(paper)
    editor.find("elbow", "slider")
    shown = editor.view()
    editor.choose_from_main_menu("Save a Picture…")
    editor.choose_file("Save a Picture", tmp_path / "links")
    editor.sees("Saved “links.png”")

    with Image.open(tmp_path / "links.png") as saved:
        assert saved.size == (2 * shown.width, 2 * shown.height)
        assert changed_share(shown, saved.resize(shown.size)) < 0.06


def test_a_part_is_picked_in_either_view_of_a_stereo_pair(start, cli):
    editor = start(cli.write("ball.xml", """<assembly version="1">
        <part name="ball" colour="#e01010"><sphere radius="9"/></part></assembly>"""))
    editor.click("View")
    editor.click("Stereo", "combo box")
    editor.keys("Down", "Return")
    editor.click_at(*editor.middle("3D view"))
    editor.keys("f")
    view = editor.place("3D view")
    xs = [x for x, _ in find_pixels(editor.view(), is_red)]
    halves = [[x for x in xs if (x > view.width / 2) == is_right] for is_right in (False, True)]

    assert [sum(half) / len(half) / view.width for half in halves] == pytest.approx(
        [0.25, 0.75], abs=0.02)

    editor.click_at(view.x + 0.75 * view.width, view.y + view.height / 2)
    editor.click("Part")
    editor.find("Part name", "text box")


def test_without_opengl_it_says_so_and_still_edits(start, paper):
    editor = start(paper, environment={"MESA_GL_VERSION_OVERRIDE": "3.1",
                                       "MESA_GLES_VERSION_OVERRIDE": "2.0"})
    editor.sees("Mortise needs OpenGL 3.3 or OpenGL ES 3.0")
    editor.enter("Value of elbow", 10)
    editor.save()
    assert 'value="10"' in paper.read_text()
