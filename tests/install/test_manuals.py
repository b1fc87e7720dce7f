"""The man pages say what --help says."""

import os
import re
import shutil
import subprocess

import pytest

from install.commands import need, run
from support.paths import TOP

OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def page(program):
    """The page as plain text. The formatter must have no complaint."""
    need("groff")
    result = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
                             TOP / "data" / f"{program}.1"], capture_output=True, text=True)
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
        assert options(text) == options(cli.run(command, "--help").stdout) - general, command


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
