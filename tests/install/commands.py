"""Runs the system's tools."""

import shutil
import subprocess

import pytest


def run(*command, **options):
    """Asserts that the command succeeds, and returns its standard output."""
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8",
                            check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def need(*programs):
    """Skips the test where one of these is not installed."""
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
