"""The keyboard alone, accessible names, other languages, and help."""

import os
import re
import subprocess

import pytest

from support.desktop import wait_for

CONTROLS = {"button", "combo box", "list item", "search box", "slider", "switch", "tab", "text box"}


def test_the_main_job_by_keyboard_alone(start, paper, cli, tmp_path):
    editor = start()
    for name in ("j3", "j4"):
        editor.keys("ctrl+i")
        editor.choose_file("Add Parts", tmp_path / f"{name}.wrl")
        editor.find(name, "list item")

    editor.keys("r", "x", "minus", "9", "0", "Return", "c")
    editor.sees("(140 + -80) / 2 = 30 mm")
    editor.keys("Return")
    editor.sees("= 0 mm")

    editor.keys("j")
    editor.tab_to("Joint name")
    editor.type("elbow")
    editor.keys("Return")
    editor.sees("Revolute, on j3")

    editor.keys("alt+2")
    editor.tab_to("elbow", "slider")
    editor.keys("Right", "Right", "Right")
    editor.expect("Value of elbow", 3)

    editor.keys("ctrl+f")
    editor.type("J3")
    editor.keys("Return", "F2")
    editor.type("base")
    editor.keys("Return")
    editor.find("base", "list item")
    editor.save_as(tmp_path / "typed.xml")

    pose = cli.json("pose", "typed.xml")
    assert pose["joints"] == {"elbow": 3}
    assert pose["frames"]["j4"][:3] == pytest.approx([30, 0, 0])


def test_every_control_has_a_name(start):
    editor = start()
    names = set()

    def collect():
        for widget in editor.window().walk():
            if widget.role() in CONTROLS:
                names.add((widget.role(), widget.name()))

    editor.sees("Assemble a Robot")
    collect()
    editor.click("Two Links", "list item")
    editor.click("J4", "list item")
    for key, landmark in (("alt+1", "Position X"), ("alt+2", "Reset All"), ("alt+3", "Whole robot"),
                          ("alt+4", "Show Workspace"), ("alt+5", "Add Pose"), ("alt+6", "Isolate"),
                          ("ctrl+e", "Format"), ("c", "Target"),
                          ("ctrl+j", "Pivot X")):
        editor.keys(key)
        editor.find(landmark)
        collect()

    # Where it has no name, GTK gives that of the widget's type.
    assert len(names) > 80
    assert [pair for pair in names if re.search(r"^$|^(Gtk|Adw|Mt)[A-Z]|_", pair[1])] == []

    editor.keys("ctrl+question")
    editor.find(re.compile("Mirror Limb"))


@pytest.mark.parametrize("language, joints, count", [("de", "Gelenke", "2 Teile"),
                                                     ("zh_CN", "关节", "2 个零件")])
def test_translations(start, paper, english_locale, language, joints, count):
    editor = start(paper, environment={**english_locale, "LANGUAGE": language})
    editor.find(joints, "tab")
    editor.sees(count)
    assert editor.window().box().width <= 1280


def test_keys_still_work_after_forgetting_a_pose(start, paper, cli):
    cli.json("pose", paper, "elbow=20", "--save-as", "bent")
    editor = start(paper)
    editor.click("Poses", "button")
    editor.keys("Tab", "space")
    editor.find("• j3-j4.xml", "label")
    editor.keys("Escape")
    editor.save()
    assert "bent" not in paper.read_text()


def test_help_opens_the_manual_in_the_users_browser(start, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\ncp "$1" "$0.new" && mv "$0.new" "$0.html"\n')
    browser.chmod(0o755)

    applications = tmp_path / ".local/share/applications"
    applications.mkdir(parents=True)
    (applications / "browser.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Browser\nExec={browser} %f\n")

    # A bare system has no list of types, and does not know HTML.
    (applications / "mimeapps.list").write_text("[Default Applications]\n" + "".join(
        f"{kind}=browser.desktop\n"
        for kind in ["text/html", "text/plain", "application/octet-stream"]))

    start().keys("F1")
    wait_for((tmp_path / "browser.html").exists, "the browser")
    assert '<h2 id="from-cad-to-ros">' in (tmp_path / "browser.html").read_text()


def test_with_no_display_it_names_the_command_line():
    result = subprocess.run([os.environ["MORTISE"]], capture_output=True, text=True, check=False,
                            env={"GDK_BACKEND": "x11", "ASAN_OPTIONS": "detect_leaks=0"})

    assert result.returncode == 1
    assert "mortise-cli" in result.stderr
