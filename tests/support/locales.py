"""Real locales, which need not be installed."""

import subprocess
from pathlib import Path

import pytest


def compile_locale(folder, name):
    """The environment variables that choose it."""
    if not Path("/usr/share/i18n/locales", name).is_file():
        pytest.skip("the sources of the locales are not installed")

    subprocess.run(["localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8"}
