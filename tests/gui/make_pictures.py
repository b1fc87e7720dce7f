"""Makes the pictures in docs/pictures. Run it with `meson compile -C _build pictures`."""

import atexit
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support.desktop import Desktop, wait_for  # noqa: E402
from support.editor import Editor  # noqa: E402
from support.paths import TOP  # noqa: E402
from support.pictures import exactly  # noqa: E402
from support.puppet import BARE, HEIGHT, WIDTH, Puppet  # noqa: E402

ROBOT = TOP / "models" / "service-robot"
CONVEYOR = TOP / "models" / "conveyor" / "conveyor.xml"

# With no compositor a window has a thick frame, which is cut off.
FRAME = 5


def robot(editor):
    editor.find("elbow", "slider")


def dark(editor):
    editor.click("forearm", "list item")
    editor.click("Part", "tab")
    editor.click("Move", "button")
    editor.sees("forearm to")


def centre(editor):
    editor.click("J4", "list item")
    editor.keys("alt+1")
    editor.enter("Position X", 0)
    editor.click("Centre On…", "button")
    editor.sees("= 30 mm")


def elbow(editor):
    editor.build_elbow()
    editor.enter("Value of forearm_joint", -55)
    editor.save_as(editor.log_path.with_name("elbow.xml"))
    editor.click("Joints", "tab")
    view = editor.place("3D view")
    editor.click_at(view.x + 80, view.y + view.height - 80)
    editor.keys("Home")
    editor.misses(re.compile("Saved"), "label")


def attach(editor):
    editor.click("forearm", "list item")
    editor.keys("f", "j")
    editor.find("Try it", "slider")


def workspace(editor):
    editor.find("elbow", "slider")
    editor.click("Reach", "tab")
    editor.click("Show Workspace", "button")
    editor.click("Colour", "button")
    editor.keys("Down", "Return")
    editor.sees("±")
    editor.misses("Cancel", "button")


def headset(editor, wearer):
    """Returns the picture."""
    editor.find("elbow", "slider")
    editor.enter_vr()
    wearer.pass_frames()
    wearer.head[:], wearer.pitch = (-0.4, 1.1, -0.55), -0.3
    wearer.pass_frames()
    x, y, z = wearer.find(exactly(145, 65, 172))
    wearer.head[:], wearer.pitch = (-0.25, 1.3, -0.55), -0.4
    wearer.reach(0, (x, y, z), True, BARE)
    for step in range(1, 6):
        wearer.reach(0, (x + 0.02 * step, y + 0.035 * step, z), True, BARE)
    wearer.reach(1, (x + 0.33, y + 0.05, z + 0.1), False)

    pair = Image.new("RGB", (2 * WIDTH + 8, HEIGHT), "white")
    for eye in (0, 1):
        pair.paste(wearer.picture(eye), (eye * (WIDTH + 8), 0))
    return pair


def physics(editor):
    editor.click("Motion", "tab")
    editor.click("Physics", "tab")
    editor.click("Play", "button")
    wait_for(lambda: float(editor.sees("Time: ").split()[1]) > 1.6, "the end")
    editor.click("Pause", "button")


def find_joints(editor):
    editor.sees("79 parts")
    editor.keys("shift+j")
    editor.sees("7 links")


def vendors(editor):
    editor.click("palm", "list item")
    editor.click("Part", "tab")
    editor.find("What the camera sees")


def simplify(editor):
    editor.find("elbow", "slider")
    editor.keys("ctrl+e")
    editor.click("Collision Shapes…", "button")
    editor.click("Simplify All", "button")
    editor.sees("stands out the most")
    editor.misses("Cancel", "button")


def matrix(editor):
    editor.keys("ctrl+e")
    editor.click("Matrix…", "button")
    editor.sees("from a sample of")
    editor.keys(*["Down"] * 5)
    editor.sees("come near")


def making(editor):
    editor.click("block", "list item")
    editor.keys("e")
    editor.click(re.compile("^6. barrel"), "list item")


def lab(editor):
    """The other person has a desktop of their own."""
    home = editor.log_path.parent
    editor.choose_from_main_menu("Share…")
    editor.find("Your name", "text box")
    editor.type("Left bench")
    editor.keys("Return")
    editor.choose_file("Save As", home / "exercise.xml")
    editor.click("Copy: To edit", "button")
    invitation = editor.clipboard()
    editor.click("Close", "button")

    (home / "other").mkdir()
    desktop = Desktop(home / "other")
    other = Editor(desktop, sys.argv[1], home / "other", invitation,
                   environment={"MORTISE_NAME": "Right bench"})
    atexit.register(desktop.stop)
    atexit.register(other.kill)
    other.click("Join", "button")
    other.find("Chat", "text box")

    mates = [("ring72", "--by=pattern"), ("carrier",), ("pin-1", "--near=54,0,5")]
    for parent, words in zip(("base", "base", "carrier"), mates):
        subprocess.run([Path(sys.argv[1]).with_name("mortise-cli"), "mate", invitation, parent,
                        *words], check=True, env=desktop.environment, capture_output=True)
    other.click("Chat", "text box")
    other.type("Then the sun needs 36.")
    other.keys("Return")
    other.click("ring69", "list item")
    other.desktop.xdotool("mousemove", *map(round, other.middle("3D view")))
    editor.sees("needs 36")
    editor.click_at(editor.place("3D view").x + 80, 600)
    editor.keys("Down", "Down", "f")
    editor.misses(re.compile("Saved"), "label")


SCENES = [
    (headset, ROBOT / "service-robot.xml", "prefer-light"),
    (lab, TOP / "models" / "planetary" / "exercise.xml", "prefer-light"),
    (making, TOP / "models" / "piston" / "piston.xml", "prefer-light"),
    (simplify, ROBOT / "service-robot.xml", "prefer-light"),
    (matrix, TOP / "models" / "vendor-kit" / "mobile-manipulator.xml", "prefer-light"),
    (vendors, TOP / "models" / "vendor-kit" / "mobile-manipulator.xml", "prefer-light"),
    (find_joints, TOP / "models" / "cad-arm" / "cad-arm.glb", "prefer-light"),
    (robot, ROBOT / "service-robot.xml", "prefer-light"),
    (dark, ROBOT / "service-robot.xml", "prefer-dark"),
    (workspace, ROBOT / "service-robot.xml", "prefer-light"),
    (physics, CONVEYOR, "prefer-light"),
    (centre, TOP / "models" / "paper" / "j3-j4.xml", "prefer-light"),
    (elbow, ROBOT / "parts" / "elbow-fork.wrl", "prefer-light"),
    (attach, ROBOT / "service-robot.xml", "prefer-light"),
]


def take(desktop, program, home, stage, file, style):
    wearer = Puppet.create(home / "puppet")
    editor = Editor(desktop, program, home, file,
                    environment={"ADW_DEBUG_COLOR_SCHEME": style, **wearer.environment})
    try:
        if stage is headset:
            return headset(editor, wearer)

        stage(editor)
        desktop.xdotool("mousemove", 640, 705)
        picture = editor.picture()
        return picture.crop((FRAME, FRAME, picture.width - FRAME, picture.height - FRAME))
    finally:
        editor.stop()


def main(program):
    with tempfile.TemporaryDirectory() as home:
        desktop = Desktop(Path(home))
        try:
            for stage, file, style in SCENES:
                take(desktop, program, Path(tempfile.mkdtemp(dir=home)), stage, file, style).save(
                    TOP / "docs" / "pictures" / f"{stage.__name__.replace('_', '-')}.png",
                    optimize=True)
        finally:
            desktop.stop()


if __name__ == "__main__":
    main(sys.argv[1])
