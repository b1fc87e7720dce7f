"""How the scripts come by their packages, on mock systems that have only the package `here`."""

import re
import shutil
import subprocess

import pytest

from support.paths import TOP

BASICS = "bash cat cksum cut dirname env flock fold grep mkdir realpath rm sed touch".split()

APT = {
    "apt-get": 'case $* in *--simulate*unknown*) exit 100;; *--simulate*) ;; *) note "$@";; esac',
    "dpkg-query": 'case $* in *" here") echo installed 2.0;; *) exit 1;; esac',
    "dpkg": '[ "$2" = "$4" ]',
}
ROOT = {"id": "echo 0"}
SUDOER = {"id": "echo 1000", "sudo": '[ "$1" = --non-interactive ] || { note; "$@"; }'}
STUDENT = {"id": "echo 1000", "sudo": "exit 1"}

# What each tool leaves of an environment is the one program that is called next.
CREATE = """note "$@"
for word; do
  case $word in */pixi.toml) at=${word%/*}/.pixi/envs/default;; */default) at=$word;; esac
done
[ -z "$at" ] || { mkdir -p "$at/bin"; /bin/ln -s /bin/true "$at/bin/glib-compile-schemas"; }"""


@pytest.fixture
def provide(tmp_path):
    """Returns the exit code, all that is said, and the commands that would change the system."""
    def call(programs, *packages, **variables):
        folder, notes = tmp_path / "bin", tmp_path / "notes"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        notes.write_text("")

        for name in BASICS:
            (folder / name).symlink_to(shutil.which(name))
        for name, script in programs.items():
            (folder / name).write_text(
                f'#!/bin/sh\nnote() {{ echo {name} "$@" >>"$NOTES"; }}\n{script}\n')
            (folder / name).chmod(0o755)

        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", '. "$0"; provide "$@"; echo "$PATH"',
             TOP / "build-aux/common.sh", *packages],
            env={"PATH": str(folder), "HOME": tmp_path, "NOTES": notes, **variables}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        return result.returncode, result.stdout, notes.read_text().splitlines()

    return call


@pytest.mark.parametrize("package", ["here", "here (>= 2.0)", "absent | here"])
def test_nothing_is_installed_when_nothing_is_missing(provide, package):
    assert provide(APT | ROOT | {"conda": CREATE}, package)[::2] == (0, [])


@pytest.mark.parametrize("user, before", [(ROOT, []), (SUDOER, ["sudo"])], ids=["root", "sudo"])
def test_missing_packages_are_named_and_then_installed(provide, user, before):
    code, said, done = provide(APT | user | {"conda": CREATE}, "here", "here (>= 3.0)", "absent")

    assert code == 0
    assert "  here (>= 3.0), absent\n" in said
    assert done == [
        *before, "apt-get update",
        *before, "apt-get satisfy --yes --no-remove --no-install-recommends here (>= 3.0) absent"]


@pytest.mark.parametrize("tool", ["pixi", "micromamba", "conda"])
@pytest.mark.parametrize("system, cause", [
    (ROOT, "has no apt"), (APT | STUDENT, "Only root"), (APT | ROOT, "cannot supply"),
], ids=["no apt", "no root", "an old release"])
def test_otherwise_an_environment_is_made_once(provide, tmp_path, tool, system, cause):
    code, said, done = provide(system | {tool: CREATE}, "unknown")
    path = said.splitlines()[-1]

    assert code == 0
    assert cause in said
    assert path.startswith(str(tmp_path / ".cache/mortise/environments"))
    made, = (line for line in done if line.startswith((f"{tool} create", f"{tool} init")))
    if tool == "pixi":
        assert str(TOP / "environment.yml") in made
    else:
        assert "--override-channels --channel conda-forge --prefix" in made
        assert {"meson", "gtk4"} <= {word.partition("=")[0] for word in made.split()}

    assert provide(system | {tool: CREATE}, "unknown") == (0, path + "\n", [])


def test_a_build_stays_with_its_environment(provide, tmp_path):
    system = APT | STUDENT | {"conda": CREATE}
    path = provide(system, "absent")[1].splitlines()[-1]
    assert provide(system, "here", MORTISE_BUILD_DIR=tmp_path)[1] != path + "\n"

    (tmp_path / "libraries").write_text(path.partition("/bin:")[0])
    assert provide(system, "here", MORTISE_BUILD_DIR=tmp_path)[1] == path + "\n"


def test_an_environment_that_failed_is_made_again(provide):
    assert provide(ROOT | {"conda": "exit 3"}, "absent")[0] == 3
    assert provide(ROOT | {"conda": CREATE}, "absent")[2] != []


def test_with_neither_it_says_what_to_install(provide):
    code, said, done = provide(APT | STUDENT, "here", "absent")

    assert (code, done) == (1, [])
    assert "pixi, micromamba or conda" in said
    assert said.endswith("what Debian calls:\n  absent\n")


def test_the_user_may_close_either_way(provide):
    system = APT | ROOT | {"conda": CREATE}

    assert provide(system, "absent", MORTISE_PACKAGES="none")[::2] == (0, [])
    assert provide(system, "unknown", MORTISE_PACKAGES="apt")[::2] == (1, ["apt-get update"])
    assert provide(system, "here", MORTISE_PACKAGES="conda")[2][0].startswith("conda create")


def test_no_script_names_a_host():
    scripts = [TOP / "environment.yml", *filter(lambda path: path.is_file(),
                                                TOP.glob("build-aux/*"))]

    assert [path.name for path in scripts if re.search(r"\w://\w", path.read_text())] == []
