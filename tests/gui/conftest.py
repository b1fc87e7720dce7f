"""The fixtures of the window tests."""

import os
import shutil

import pytest

from support.cli import check_schema
from support.desktop import Desktop
from support.editor import Editor
from support.locales import compile_locale
from support.paths import TOP
from support.puppet import Puppet


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    servers = Desktop(tmp_path_factory.mktemp("desktop"))
    yield servers
    servers.stop()


@pytest.fixture
def start(desktop, tmp_path):
    """Starts the editor, at home in the test's folder. What is saved there must fit the schema."""
    editors = []

    def start_editor(*files, **options):
        editors.append(Editor(desktop, os.environ["MORTISE"], tmp_path, *files, **options))
        return editors[-1]

    yield start_editor

    if editors:
        editors[-1].screen().save(tmp_path / "last.png")
    for editor in editors:
        editor.kill()
    for editor in editors:
        editor.check_log()
    for path in tmp_path.glob("*.xml"):
        check_schema(path)


@pytest.fixture
def wearer(tmp_path):
    if "XR_RUNTIME_JSON" not in os.environ:
        pytest.skip("This build has no OpenXR.")
    return Puppet.create(tmp_path / "puppet")


@pytest.fixture
def paper(tmp_path):
    """A copy of the paper's two links, and of the assembly j3-j4.xml, in the test's folder."""
    shutil.copytree(TOP / "models" / "paper", tmp_path, dirs_exist_ok=True)
    return tmp_path / "j3-j4.xml"


@pytest.fixture(scope="session")
def english_locale(tmp_path_factory):
    """The environment of a real locale: gettext translates nothing in the C locale."""
    return compile_locale(tmp_path_factory.mktemp("locales"), "en_US")
