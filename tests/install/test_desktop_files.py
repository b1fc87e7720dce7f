"""The files by which a desktop knows of Mortise."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from install.commands import need, run
from support.paths import TOP

APP_ID = "org.mortise.Mortise"
ASSEMBLY = "application/x-mortise-assembly+xml"
SYSTEM_TYPES = "/usr/share/mime/packages/freedesktop.org.xml"


def test_desktop_file():
    need("desktop-file-validate")

    assert run("desktop-file-validate", os.environ["MORTISE_DESKTOP_FILE"]) == ""


def test_metainfo():
    need("appstreamcli")

    command = ["appstreamcli", "validate", "--no-net", os.environ["MORTISE_METAINFO"]]
    report = subprocess.run(command, capture_output=True, text=True, check=False)
    faults = re.findall(r"^[EW]: \S+ (\S+)", report.stdout, re.MULTILINE)

    # Newer versions want a home page, and the project has none.
    assert report.returncode == 0 or faults == ["url-homepage-missing"], report.stdout


def test_the_newest_release_is_this_version(cli):
    release = ElementTree.parse(os.environ["MORTISE_METAINFO"]).find("releases/release")

    assert release.get("version") == cli.json("--version")["version"]


def test_settings(tmp_path):
    need("gsettings")
    run("glib-compile-schemas", "--strict", "--targetdir", tmp_path, TOP / "data")

    assert run("gsettings", "--schemadir", tmp_path, "get", APP_ID, "style",
               env={**os.environ, "GSETTINGS_BACKEND": "memory"}) == "'system'\n"


@pytest.fixture(scope="module", params=["with the system's types", "under another prefix"])
def type_of(request, tmp_path_factory):
    """Tells a file's type as a file manager would, once Mortise is installed."""
    need("gio", "update-mime-database")
    if not os.path.isfile(SYSTEM_TYPES):
        pytest.skip("shared-mime-info is not under /usr")

    share = tmp_path_factory.mktemp("share")
    packages = share / "mime" / "packages"
    packages.mkdir(parents=True)
    shutil.copy(TOP / "data" / f"{APP_ID}.mime.xml", packages / f"{APP_ID}.xml")

    others = "/usr/share"
    if request.param == "with the system's types":
        shutil.copy(SYSTEM_TYPES, packages)
        others = str(share)

    environment = {"XDG_DATA_HOME": str(share), "XDG_DATA_DIRS": others, "GIO_USE_VFS": "local",
                   "PATH": os.environ["PATH"], "PKGSYSTEM_ENABLE_FSYNC": "0"}
    run("update-mime-database", share / "mime", env=environment)

    def ask(path):
        answer = run("gio", "info", "--attributes", "standard::content-type", path, env=environment)
        return re.search(r"standard::content-type: (\S+)", answer)[1]

    return ask


def test_samples_are_assemblies(type_of):
    assert {type_of(path) for path in TOP.glob("models/*/*.xml")} == {ASSEMBLY}


@pytest.mark.parametrize("content", [
    '<?xml version="1.0"?>\n<robot name="arm"/>\n',
    '<robot name="arm"/>\n',
    '<?xml version="1.0"?>\n<assembly xmlns="urn:schemas-microsoft-com:asm.v1"/>\n',
], ids=["declared", "bare", "another assembly"])
def test_other_xml_is_left_alone(type_of, tmp_path, content):
    path = tmp_path / "other.xml"
    path.write_text(content)

    assert type_of(path) in ("application/xml", "text/xml")
