"""The man pages say what --help says, the manual is whole, and --version is true."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from install.commands import need, run
from support.paths import TOP

OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def page(program):
    """The page as plain text. The formatter must have no complaint."""
    need("groff")
    path = TOP / "data/mortise.1" if program == "mortise" else os.environ["MORTISE_MAN_PAGE"]
    result = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
                             path], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def section(text, title):
    return re.search(rf"^{title}\n(.*?)^\S", text, re.MULTILINE | re.DOTALL)[1]


def options(text):
    return set(OPTION.findall(text))


def test_every_command_has_its_options(cli):
    manual = page("mortise-cli")
    general = options(section(manual, "OPTIONS"))
    _, *pieces = re.split(r"^   (\w+)", section(manual, "COMMANDS"), flags=re.MULTILINE)
    commands = re.findall(r"^  (\w+)", cli.run("--help").stdout, re.MULTILINE)

    assert pieces[::2] == commands
    for command, text in zip(commands, pieces[1::2]):
        assert options(text) - general == options(cli.run(command, "--help").stdout) - general


def test_the_example_works(cli):
    shutil.copytree(TOP / "models" / "paper", cli.folder, dirs_exist_ok=True)
    script = section(page("mortise-cli"), "EXAMPLES").partition(":\n")[2]
    path = os.path.dirname(cli.program) + os.pathsep + os.environ["PATH"]

    # The renderer has tests of its own, and this one should pass without OpenGL.
    run("sh", "-ec", script.partition("mortise-cli render")[0], cwd=cli.folder,
        env={**os.environ, "PATH": path})
    assert "elbow" in cli.run("tree", "hinge.xml").stdout


@pytest.mark.skipif("MORTISE_EDITOR" not in os.environ, reason="the editor is not built")
def test_the_editor_has_its_options():
    offered = options(run(os.environ["MORTISE_EDITOR"], "--help-all"))

    assert options(section(page("mortise"), "OPTIONS")) == offered


def test_the_manual_has_every_page_and_no_dead_link(tmp_path):
    listed = re.findall(r"'(\S+\.md)'", (TOP / "docs/meson.build").read_text())
    run(sys.executable, TOP / "build-aux/make-manual", tmp_path, *listed, cwd=TOP / "docs")
    assert {f"{page.parent.name}/{page.name}" for page in TOP.glob("docs/*/*.md")} <= set(listed)

    links = [(page, *address.partition("#")[::2]) for page in tmp_path.glob("*.html")
             for address in re.findall(r'(?:href|src)="([^":]*)"', page.read_text())]
    assert len(links) > 150
    assert [(page.name, name, anchor) for page, name, anchor in links
            if not (tmp_path / name).exists()
            or anchor and f'id="{anchor}"' not in (tmp_path / (name or page)).read_text()] == []


@pytest.mark.parametrize("library, package", [
    ("Draco", "draco"), ("GLib", "glib-2.0"), ("libxml2", "libxml-2.0"), ("GTK", "gtk4"),
])
def test_version_names_the_libraries(cli, library, package):
    line = f"{library} {run('pkg-config', '--modversion', package)}"

    assert (line in cli.run("--version").stdout) == (library != "GTK")
    if "MORTISE_EDITOR" in os.environ:
        assert line in run(os.environ["MORTISE_EDITOR"], "--version")
