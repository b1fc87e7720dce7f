"""Runs mortise-cli as a script would."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from support.paths import CASES, SCHEMA


def check_schema(*paths):
    """Asserts that xmllint accepts these assembly files."""
    result = subprocess.run(["xmllint", "--noout", "--nonet", "--schema", SCHEMA, *paths],
                            capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def file_identity(path):
    """Changes whenever the file is written or replaced. None if there is no such file."""
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_ino, status.st_mtime_ns, Path(path).read_bytes()


class Cli:
    def __init__(self, program, folder):
        self.program = program
        self.folder = folder
        self.environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
        self.saved = set()

    def run(self, *words, code=0, **options):
        """Asserts the exit code, and that a command that fails leaves its file alone."""
        subject = self.folder / words[1] if len(words) > 1 else self.folder
        before = file_identity(subject)
        result = subprocess.run([self.program, *map(str, words)], cwd=self.folder, check=False,
                                env=self.environment, capture_output=True, encoding="utf-8",
                                timeout=60, **options)
        after = file_identity(subject)

        assert result.returncode == code, result.stdout + result.stderr
        if after != before:
            assert code == 0, "a command that failed changed its file"
            self.saved.add(after[2])
        return result

    def json(self, *words, code=0):
        """The one JSON object that the command prints with --json."""
        return json.loads(self.run(*words, "--json", code=code).stdout)

    def refusal(self, *words):
        """The message of a command that must exit with 2."""
        result = self.run(*words, "--json", code=2)
        answer = json.loads(result.stdout)

        assert list(answer) == ["error"]
        assert answer["error"] in result.stderr
        return answer["error"]

    def version_of(self, library):
        return tuple(map(int, self.json("--version")["libraries"][library].split(".")))

    def write(self, name, content):
        """Makes a file in the working folder, from text or bytes."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def check_saved_files(self):
        """Checks every revision that a command saved against the schema."""
        if not self.saved:
            return
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{number}.xml") for number in range(len(self.saved))]
            for path, content in zip(paths, self.saved):
                path.write_bytes(content)
            check_schema(*paths)


class Robot:
    """An assembly file. robot("tree") is the JSON of `mortise-cli tree FILE`."""

    def __init__(self, cli, path):
        self.cli = cli
        self.path = path

    def __call__(self, command, *words, code=0):
        return self.cli.json(command, self.path, *words, code=code)

    def refusal(self, command, *words):
        return self.cli.refusal(command, self.path, *words)

    def add_cases(self, *names):
        """Adds parts from tests/cases, each under its own name."""
        for name in names:
            self("add", CASES / f"{name}.wrl", "--name", name, "--unit", "mm")

    def frames(self, *settings):
        return self("pose", *settings)["frames"]
