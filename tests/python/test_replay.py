"""What the editor copies as a script makes the very file that the editor saves."""

import re
import sys

from install.commands import run
from support.paths import TOP


def replay(editor, folder):
    """Returns the commands of the script."""
    editor.choose_from_main_menu("Copy as Script")
    editor.sees("Copied what was done")
    script = editor.clipboard()
    editor.save_as(folder / "saved.xml")
    run(sys.executable, "-c", script, cwd=folder)

    assert (folder / "replayed.xml").read_text() == (folder / "saved.xml").read_text()
    return re.findall(r"^robot\.(\w+)", script, re.MULTILINE)


def test_from_nothing(start, paper, tmp_path):
    editor = start(tmp_path / "j3.wrl", tmp_path / "j4.wrl")
    editor.click("j4", "list item")
    editor.enter("Position X", 0)
    editor.enter("Rotation X", -90)
    editor.click("Centre On…", "button")
    editor.click("Apply", "button")
    editor.click("Done", "button")
    editor.click("Attach To…", "button")
    editor.click("The Part's Own X Axis")
    editor.keys("alt+a")
    x, y = editor.middle("j4_joint", "slider")
    editor.drag((x, y), (x + 37, y))
    editor.enter("Part name", 'the "hand" \\')
    editor.click('the "hand" \\', "list item")
    editor.keys("ctrl+d", "Delete", "ctrl+z", "ctrl+z", "ctrl+shift+z")

    assert replay(editor, tmp_path) == ["add", "add", "place", "place", "centre", "attach", "pose",
                                        "rename", "duplicate", "save"]


def test_from_a_linkage_that_is_driven_and_simulated(start, tmp_path):
    editor = start(TOP / "models/slider-crank/pushed-piston.xml")
    editor.click("Motion", "tab")
    editor.click("Physics", "tab")
    for _ in range(3):
        editor.click("Step", "button")
    editor.sees("Time: 0.03 s")
    editor.click("Keep Result", "button")
    editor.click("Joints", "tab")
    x, y = editor.middle("crank", "slider")
    editor.drag((x, y), (x + 90, y))

    assert set(replay(editor, tmp_path)) == {"pose", "save"}
