"""Every language translates every string that the sources hold now."""

import re

import pytest

from install.commands import need, run
from support.paths import TOP

PO = TOP / "po"
SOURCES = ["src/**/*.c", "src/**/*.h", "ui/*.ui", "data/*.in"]

# What decides the strings in meson's "glib" preset, which po/meson.build uses.
XGETTEXT_OPTIONS = [
    "--from-code=UTF-8",
    "--keyword=_",
    "--keyword=N_",
    "--keyword=C_:1c,2",
    "--keyword=NC_:1c,2",
    "--keyword=g_dcgettext:2",
    "--keyword=g_dngettext:2,3",
    "--keyword=g_dpgettext2:2c,3",
]


def listed(name):
    lines = (PO / name).read_text(encoding="utf-8").splitlines()
    return [word for line in lines for word in line.partition("#")[0].split()]


each_language = pytest.mark.parametrize("language", listed("LINGUAS"))


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """The strings of all sources, whether or not POTFILES lists them."""
    need("xgettext")
    path = tmp_path_factory.mktemp("po") / "mortise.pot"
    sources = sorted(file.relative_to(TOP) for pattern in SOURCES for file in TOP.glob(pattern))

    run("xgettext", *XGETTEXT_OPTIONS, "--add-location=file", "-o", path, *sources, cwd=TOP)
    return path


def test_potfiles_lists_every_file_with_strings(template):
    locations = re.findall(r"^#: (.*)", template.read_text(encoding="utf-8"), re.MULTILINE)
    with_strings = set(" ".join(locations).split())

    assert {name.split("/")[0] for name in with_strings} == {"data", "src", "ui"}
    assert sorted(with_strings - set(listed("POTFILES"))) == []


def test_potfiles_lists_only_files_that_exist():
    assert [name for name in listed("POTFILES") if not (TOP / name).is_file()] == []


def test_linguas_lists_every_catalogue():
    assert sorted(listed("LINGUAS")) == sorted(path.stem for path in PO.glob("*.po"))


@each_language
def test_every_string_is_translated(language, template):
    """msgcmp counts a fuzzy or empty translation as missing."""
    need("msgcmp")

    run("msgcmp", "--no-fuzzy-matching", PO / f"{language}.po", template)


@each_language
def test_the_catalogue_compiles(language, tmp_path):
    need("msgfmt")

    run("msgfmt", "--check", "-o", tmp_path / "mortise.mo", PO / f"{language}.po")


@each_language
def test_the_catalogue_has_no_line_numbers_or_obsolete_entries(language):
    text = (PO / f"{language}.po").read_text(encoding="utf-8")

    assert re.findall(r"^#~.*|^#: .*:\d+", text, re.MULTILINE) == []
