"""Two editors in one lab, each on a desktop of its own; and an exercise alone."""

import math
import os
import re
import shutil

import pytest

from support.cli import Robot
from support.desktop import Desktop, wait_for
from support.editor import Editor
from support.labs import keep_at_home
from support.paths import TOP
from support.pictures import exactly, find_pixels, is_red

HOLES = [(54, 0), (0, 54), (-54, 0), (0, -54)]


@pytest.fixture(scope="module")
def other_desktop(tmp_path_factory):
    servers = Desktop(tmp_path_factory.mktemp("other-desktop"))
    yield servers
    servers.stop()


@pytest.fixture
def join(other_desktop, tmp_path):
    """Another user's editor, which joins by the invitation."""
    editors = []

    def join_by(invitation, name):
        editor = Editor(other_desktop, os.environ["MORTISE"], tmp_path / "other")
        editors.append(editor)
        editor.click("Join…", "button")
        editor.find("Invitation", "text box")
        editor.type(invitation)
        editor.keys("Tab")
        editor.type(name)
        editor.keys("Return")
        editor.find("Chat", "text box")
        return editor

    yield join_by
    other_desktop.xdotool("mouseup", 1)
    for editor in editors:
        editor.screen().save(tmp_path / "other.png")
        editor.stop()


@pytest.fixture
def exercise(cli):
    shutil.copytree(TOP / "models/planetary", cli.folder, dirs_exist_ok=True)
    return Robot(cli, cli.folder / "exercise.xml")


def share(editor, name):
    """Returns the invitation to edit."""
    wait_for(lambda: ".xml" in editor.window().name(), "the assembly")
    editor.choose_from_main_menu("Share…")
    editor.find("Your name", "text box")
    editor.type(name)
    editor.keys("Return")
    editor.click("Copy: To edit", "button")
    invitation = editor.clipboard()
    editor.click("Close", "button")
    editor.find("Chat", "text box")
    return invitation


def find_teal(picture):
    return find_pixels(picture, lambda r, g, b: min(g, b) > 1.5 * r and abs(g - b) < 25 and g > 90)


class TopView:
    """Where points are on the screen, as the teal planets show while they lie loose."""

    def __init__(self, editor, loose):
        editor.keys("7", "5", "f", "minus")
        view = editor.place("3D view")
        xs, ys = zip(*find_teal(editor.view()))
        edges = [[frame[axis] + side * (int(name[6:8]) + 2) for side in (-1, 1)
                  for name, frame in loose.items() if name.startswith("planet")] for axis in (0, 1)]
        middle = [(min(each) + max(each)) / 2 for each in edges]

        self.scale = (max(ys) - min(ys) + 1) / (max(edges[1]) - min(edges[1]))
        self.origin = (view.x + (min(xs) + max(xs)) / 2 - self.scale * middle[0],
                       view.y + (min(ys) + max(ys)) / 2 + self.scale * middle[1])

    def __call__(self, place, dx=0, dy=0):
        return (self.origin[0] + self.scale * (place[0] + dx),
                self.origin[1] - self.scale * (place[1] + dy))


def pick(editor, part):
    editor.keys("ctrl+f", "ctrl+a")
    editor.type(part)
    editor.click(part, "list item")


def test_two_editors_assemble_the_planetary_train_and_see_it_turn(start, join, exercise):
    one = start(exercise.path)
    two = join(share(one, "First"), "Second")
    loose = exercise.frames()
    tops = {editor: TopView(editor, loose) for editor in (one, two)}

    def mate(editor, part, grip, target, made):
        editor.drag(tops[editor](loose[part], *grip), tops[editor](target))
        for each in (one, two):
            each.sees(f"{made} of 19 joined")

    one.keys("a")
    two.keys("a")
    mate(two, "carrier", (13, 0), (3, 0), 1)
    for number, hole in enumerate(HOLES, 1):
        mate(one, f"pin-{number}", (0, 0), hole, 2 * number)
        mate(two, f"planet21-{number}", (0, 0), hole, 2 * number + 1)
    mate(one, "sun33", (0, 0), (0, 0), 10)
    two.keys("k", "k")
    mate(two, "ring75", (0, 81), (95, 0), 11)

    def mesh(editor, number, gear, made):
        pick(editor, f"planet21-{number}")
        editor.keys("u")
        pick(editor, gear)
        editor.click("Mesh Gears", "button")
        editor.click("Done", "button")
        for each in (one, two):
            each.sees(f"{made} of 19 joined")

    mesh(one, 1, "sun33", 12)
    mesh(two, 1, "ring75", 13)
    for number in (2, 3, 4):
        mesh(one, number, "sun33", 11 + 2 * number)
    two.click("Submit", "button")
    one.sees("Solved")

    for editor in (one, two):
        editor.keys("Escape", "Escape")
        editor.click("Joints")
    before = [editor.view() for editor in (one, two)]
    one.enter("Value of sun33_joint", 90)
    two.expect("Value of sun33_joint", 90)
    one.click_at(*tops[one]((0, -250)))

    pin = exercise.frames()["pin-1"]

    assert math.degrees(math.atan2(pin[1], pin[0])) == pytest.approx(90 * 33 / (33 + 75), abs=2)
    for editor, picture in zip((one, two), before):
        view, (x, y) = editor.place("3D view"), tops[editor](pin)
        box = (x - view.x - 15, y - view.y - 15, x - view.x + 15, y - view.y + 15)

        assert len(find_teal(editor.view().crop(box))) > 1.3 * len(find_teal(picture.crop(box)))
    assert {each["who"] for each in exercise("attempts")["groups"][0]["attempts"]} == {
        "First", "Second"}


def test_a_drag_is_seen_live_and_the_part_is_its_holders(start, join, exercise):
    one = start(exercise.path)
    two = join(share(one, "First"), "Second")
    carrier = exercise.frames()["carrier"]
    tops = [TopView(editor, exercise.frames()) for editor in (one, two)]
    away = (0, -250)

    def count_held(editor, top):
        """The pixels in the second person's orange, around that place."""
        view, (x, y) = editor.place("3D view"), top(away)
        box = (x - view.x - 40, y - view.y - 40, x - view.x + 40, y - view.y + 40)
        return len(find_pixels(editor.screen(view).crop(box), lambda r, g, b: r > 1.4 * max(g, b)))

    two.keys("a")
    one.keys("a")
    two.drag(tops[1](carrier, 13), tops[1](away, 13), release=False)
    wait_for(lambda: count_held(one, tops[0]) > 400, "the part to be seen where it is held")

    # On a slow machine, the message would be gone by the end of a whole drag.
    one.desktop.xdotool("mousemove", *map(round, tops[0](carrier, 13)))
    one.settle()
    one.desktop.xdotool("mousedown", 1)
    one.settle()
    for step in (20, 40):
        one.desktop.xdotool("mousemove", *map(round, tops[0](carrier, 13, step)))
    one.sees("Second is holding “carrier”.")
    one.release()
    assert exercise.frames()["carrier"] == carrier

    two.release()
    wait_for(lambda: abs(exercise.frames()["carrier"][0]) < 5, "the move to be saved")
    one.keys("ctrl+z")
    two.keys("ctrl+z")
    wait_for(lambda: exercise.frames()["carrier"] == carrier, "the move to be undone")


def test_chat_following_and_a_host_that_goes_away(start, join, serve, cli, paper):
    keep_at_home(cli.environment, cli.folder)
    host = serve(paper)
    one = start(cli.write("invitation.txt", host.invitation))
    one.find("Invitation", "text box")
    one.keys("Tab")
    one.type("<First>")
    one.keys("Return")
    two = join(host.invitation, "Second")

    one.click("Chat", "text box")
    one.type("<b>Look</b> & see")
    one.keys("Return")
    two.sees("<First> <b>Look</b> & see")

    two.click("Follow the View of <First>")
    before = two.view()
    one.click("3D view")
    one.keys("Escape", "7")
    wait_for(lambda: two.view() != before, "the view to follow")

    host.kill()
    two.sees("Trying again")
    two.click("J4", "list item")
    two.keys("Delete")
    two.sees("cannot be reached")
    two.save_as(cli.folder / "copy.xml")
    assert cli.json("mass", "copy.xml") == cli.json("mass", paper)

    serve(paper)
    two.misses(re.compile("Trying again"))
    two.click("J4", "list item")
    two.keys("Delete")
    one.misses("J4", "list item")

    cli.run("invite", paper, "--withdraw", "all")
    two.sees("has been withdrawn")
    assert two.window().name().startswith("•")


def test_the_host_adds_a_file_and_keeps_it_after_sharing(start, join, paper):
    one = start(paper)
    two = join(share(one, "First"), "Second")

    one.click("Add Part", "button")
    one.choose_file("Add Parts", TOP / "models/planetary/parts/pin.glb")
    two.find("pin", "list item")
    two.click("Add Part", "button")
    two.choose_file("Add Parts", TOP / "models/planetary/parts/carrier.glb")
    one.find("carrier", "list item")

    one.click("Invite…", "button")
    one.click("Stop Sharing", "button")
    one.sees("Sharing has stopped")
    two.sees("The host has stopped sharing")

    assert not one.window().name().startswith("•")
    assert "parts/pin.glb" in paper.read_text() and "j3-j4.meshes/" in paper.read_text()


def test_a_teacher_sets_an_exercise_and_watches_the_groups(start, cli, paper):
    editor = start(paper)
    editor.choose_from_main_menu("Make an Exercise…")
    editor.find("Task", "text box")
    editor.type("Join the links.")
    editor.keys("Return")
    editor.choose_file("Save As", cli.folder / "task.xml")
    editor.sees("Join the links.")

    editor.click("Submit", "button")
    editor.sees("Not yet.")
    editor.click("J4", "list item")
    editor.enter("Position X", 500)
    editor.click("Submit", "button")
    editor.click("Undo", "button")
    editor.sees("2 attempts")
    editor.save()

    editor.choose_from_main_menu("Share…")
    editor.find("Your name", "text box")
    editor.keys("Return")
    editor.click("Open Rooms", "button")
    editor.click("Copy: Group 1, to edit", "button")
    keep_at_home(cli.environment, cli.folder)
    cli.environment["MORTISE_NAME"] = "Student"
    cli.run("submit", editor.clipboard(), code=1)

    editor.sees("Student")
    editor.click("Save as CSV…", "button")
    editor.choose_file("Save a Table", cli.folder / "attempts.csv")
    wait_for((cli.folder / "attempts.csv").exists, "the table")
    assert ",Student,submit,failed," in (cli.folder / "attempts.csv").read_text()


def test_what_is_being_typed_does_not_go_to_another_part(start, cli):
    path = cli.write("robot.xml", """<assembly version="1" name="robot">
        <part name="block"><box size="9 9 9"/></part>
        <part name="pin" at="20 0 0"><sphere radius="3"/></part></assembly>""")
    editor = start(path)
    invitation = share(editor, "First")
    editor.click("pin", "list item")
    editor.click("Part name", "text box")
    editor.keys("ctrl+a")
    editor.type("12")

    cli.run("remove", invitation, "pin")
    editor.sees("Someone else has just removed or renamed “pin”.")
    editor.type("34")
    editor.keys("Return")

    assert re.findall(' name="(.*?)"', path.read_text()) == ["robot", "block"]


def test_the_others_see_a_wearers_head_and_hands(start, join, cli, wearer):
    path = cli.write("robot.xml", """<assembly version="1">
      <part name="ball" colour="#ff0000" at="0 0 40"><sphere radius="40"/></part></assembly>""")
    one = start(path, environment=wearer.environment)
    two = join(share(one, "First"), "Second")
    two.keys("7", "f", *["minus"] * 10)

    def find_green():
        view = two.screen(two.place("3D view"))
        middle = view.crop((view.width // 2 - 150, view.height // 2 - 150,
                            view.width // 2 + 150, view.height // 2 + 150))
        return set(find_pixels(middle, exactly(38, 162, 105)))

    one.enter_vr()
    wearer.pass_frames()
    x, y, z = wearer.find(is_red)
    wearer.head[:], wearer.pitch = (x, y + 0.3, z + 0.3), 0
    wearer.pass_frames()
    level = wait_for(lambda: two.steady(find_green), "the head")

    # Its name stays where it is.
    wearer.pitch = -1.5
    wait_for(lambda: len(find_green() - level) > 50, "the visor to turn")
    head = two.steady(find_green)

    wearer.reach(0, (x - 0.2, y, z), False)
    wait_for(lambda: len(find_green() - head) > 50, "the hand")

    wearer.reach(1, (x, y, z), True)
    wearer.reach(1, (x, y + 0.1, z), False)
    two.click("ball", "list item")
    two.expect("Position Z", 140, 0.01)
