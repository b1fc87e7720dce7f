"""Builds the wheel for pip, as PEP 517 has it: the Python package, libmortise and the converter.

It needs nothing from a package index. The wheel serves every CPython from 3.10, on systems that
have the libraries that it was built with.
"""

import base64
import hashlib
import json
import os
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

METADATA = """Metadata-Version: 2.1
Name: mortise
Version: {version}
Summary: Builds and exports robots, drives their joints and finds their collisions
License: MIT
Requires-Python: >=3.10
Requires-Dist: numpy>=1.21
"""

WHEEL = "Wheel-Version: 1.0\nGenerator: mortise\nRoot-Is-Purelib: false\nTag: {tag}\n"


class UnsupportedOperation(Exception):
    pass


def meson(*words: str | Path) -> str:
    # pip's PYTHONPATH would hide meson's own modules from it.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(["meson", *words], env=environment, check=True, text=True,
                          stdout=subprocess.PIPE if words[0] == "introspect" else None).stdout


def build(work: Path, options: list[str]) -> tuple[str, dict[str, Path]]:
    """The version, and the files by their names in the wheel."""
    meson("setup", work / "build", "--prefix=/", "--libdir=lib", "--libexecdir=libexec",
          "-Dpython_dir=python", "-Deditor=false", "-Dtests=false", "-Ddebug=false",
          "-Db_pie=true", "-Dstrip=true", *options)
    meson("install", "-C", work / "build", "--quiet", "--destdir", work)

    files = {str(path.relative_to(top)): path
             for top, pattern in [(work / "python", "**/*"), (work, "libexec/*/*")]
             for path in top.glob(pattern) if path.is_file()}
    return (json.loads(meson("introspect", work / "build", "--projectinfo"))["version"],
            {"mortise/" + name.removeprefix("mortise/"): path for name, path in files.items()})


def record(archive: zipfile.ZipFile, name: str) -> str:
    content = archive.read(name)
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    """Each setting is an option of meson's, as in pip install --config-settings cad=false."""
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    options = [f"-D{name}={value}" for name, value in (config_settings or {}).items()]

    with tempfile.TemporaryDirectory() as work:
        version, files = build(Path(work), options)
        wheel = Path(wheel_directory, f"mortise-{version}-{tag}.whl")
        info = f"mortise-{version}.dist-info"

        with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, path in sorted(files.items()):
                archive.write(path, name)
            archive.write("LICENSE", f"{info}/LICENSE")
            archive.writestr(f"{info}/METADATA", METADATA.format(version=version))
            archive.writestr(f"{info}/WHEEL", WHEEL.format(tag=tag))
            archive.writestr(f"{info}/RECORD", "".join(
                record(archive, name) for name in archive.namelist()) + f"{info}/RECORD,,\n")

    return wheel.name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    raise UnsupportedOperation("“meson dist” makes the archive of the source.")
