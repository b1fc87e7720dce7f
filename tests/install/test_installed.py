"""Mortise does its job once installed, with its source and build folders gone.

The archive and the clone hold what is committed; the package holds the working tree.
"""

import json
import os
import shlex
import shutil
import sys
from contextlib import ExitStack

import pytest
from PIL import Image

from cad.step import Step
from install.commands import need, run
from support.cli import Cli
from support.desktop import Desktop
from support.editor import Editor
from support.paths import TOP

# With the same options, and the same way from the build folder to the source, ccache compiles each
# file once for the three builds here and the plain one of .ci/run.
OPTIONS = ["-Ddebug=false", "-Db_pie=true", "-Dtests=false",
           "-Dwerror=" + os.environ.get("MORTISE_WERROR", "false")]
BUILD = "_build/plain"

ARM = """<assembly version="1">
  <part name="base"/>
  <part name="ball"><mesh file="ball.step"/></part>
  <joint name="turn" type="revolute" parent="base" child="ball" at="50 0 0" pivot="-50 0 0"/>
</assembly>"""


def library_folder(prefix):
    library, = prefix.rglob("libmortise.so")
    return library.parent


def clone(work):
    need("git")
    if not (TOP / ".git").exists():
        pytest.skip("the source is not a git checkout")

    run("git", "clone", TOP.as_uri(), work / "clone")
    return work / "clone"


def from_archive(work, target):
    """Straight into a prefix with a space in it."""
    run("meson", "setup", work / "dist", clone(work), *OPTIONS)
    run("meson", "dist", "-C", work / "dist", "--no-tests", "--formats", "gztar")
    shutil.unpack_archive(*work.glob("dist/meson-dist/*.tar.gz"), work / "unpacked")

    source, = work.glob("unpacked/*")
    prefix = target / "my programs"
    run("meson", "setup", source / BUILD, source, "--prefix", prefix, *OPTIONS)
    run("meson", "install", "-C", source / BUILD)

    entry = (prefix / "share/applications/org.mortise.Mortise.desktop").read_text()
    command = entry.partition("\nExec=")[2].partition("\n")[0]
    assert shlex.split(command) == [str(prefix / "bin/mortise"), "%F"]
    return prefix


def from_clone(work, target):
    """Through DESTDIR, and so never at the prefix that it was built for."""
    source = clone(work)
    run("meson", "setup", source / BUILD, source, "--prefix", "/opt/mortise", *OPTIONS)
    run("meson", "install", "-C", source / BUILD, env={**os.environ, "DESTDIR": str(target)})
    return target / "opt/mortise"


def from_package(work, target):
    need("dpkg-deb", "dpkg-shlibdeps")
    if os.environ.get("MORTISE_PACKAGES") == "conda":
        pytest.skip("a package is built with the system's libraries")

    source = shutil.copytree(TOP, work / "source", ignore=shutil.ignore_patterns(".*", "_build*"))
    run(source / "build-aux/make-deb", work, *OPTIONS,
        env={**os.environ, "TMPDIR": str(source), "DEBFULLNAME": "Lab", "DEBEMAIL": "lab@x.test"})
    package, = work.glob("mortise_*.deb")
    assert run("dpkg-deb", "-f", package, "Maintainer") == "Lab <lab@x.test>\n"

    depends = {entry.split()[0] for entry in run("dpkg-deb", "-f", package, "Depends").split(",")}
    assert {"libgtk-4-1", "libccd2", "libegl1", "libgl1-mesa-dri", "librsvg2-common"} <= depends

    run("dpkg-deb", "-x", package, target)
    # Caches that all programs share belong to no package.
    assert not list(target.glob("usr/share/glib-2.0/schemas/*.compiled"))
    assert not list(target.rglob("*.cache"))
    return target / "usr"


@pytest.fixture(scope="module", params=[from_archive, from_clone, from_package])
def prefix(request, tmp_path_factory):
    work = tmp_path_factory.mktemp("work")
    installed = request.param(work, tmp_path_factory.mktemp("target"))

    shutil.rmtree(work)
    return installed


@pytest.fixture
def cli(prefix, tmp_path):
    program = Cli(prefix / "bin/mortise-cli", tmp_path)
    program.environment = {}
    return program


def test_the_main_job(cli, prefix):
    data = prefix / "share/mortise"

    cli.run("new", "hinge.xml")
    for name in ["j3", "j4"]:
        cli.run("add", "hinge.xml", data / f"models/paper/{name}.wrl", "--unit", "mm")
    cli.run("place", "hinge.xml", "j4", "--rotate", "-90,0,0")
    probe = cli.json("centre", "hinge.xml", "j4", "--on", "j3", "--axis", "x")
    cli.run("attach", "hinge.xml", "j4", "--to", "j3", "--joint", "revolute", "--name", "elbow",
            "--axis", "1,0,0")

    assert probe["offset"] == pytest.approx(30)
    run("xmllint", "--noout", "--schema", data / "schemas/assembly-1.xsd", cli.folder / "hinge.xml")

    straight = cli.json("pose", "hinge.xml")["frames"]
    bent = cli.json("pose", "hinge.xml", "elbow=45")["frames"]
    assert straight["j3"] == bent["j3"]
    assert straight["j4"] != bent["j4"]

    pictures = []
    for angle in (0, 45):
        cli.run("render", "hinge.xml", f"elbow={angle}", "-o", "hinge.png", "--size", "160,120")
        with Image.open(cli.folder / "hinge.png") as picture:
            pictures.append(picture.tobytes())
    assert pictures[0] != pictures[1]


def test_every_sample_has_its_parts(cli, prefix):
    for sample in TOP.glob("models/*/*.xml"):
        cli.run("validate", prefix / "share/mortise" / sample.relative_to(TOP))


def test_work_saved_from_a_sample_outlasts_its_installation(cli):
    cli.write("mine.xml", '<assembly version="1"><part name="a"><mesh unit="mm" '
              'file="gone/share/mortise/models/paper/j3.wrl"/></part></assembly>')

    assert cli.json("validate", "mine.xml")["valid"]


def test_only_the_editor_links_gtk(prefix):
    assert "libgtk" in run("ldd", prefix / "bin/mortise")
    assert "libgtk" not in run("ldd", prefix / "bin/mortise-cli")
    assert "libgtk" not in run("ldd", library_folder(prefix) / "libmortise.so")


def test_a_program_is_built_with_pkg_config(prefix, tmp_path):
    folder = library_folder(prefix)
    flags = run("pkg-config", "--cflags", "--libs", "mortise",
                "--define-variable=prefix=" + str(prefix).replace(" ", "\\ "),
                env={**os.environ, "PKG_CONFIG_PATH": str(folder / "pkgconfig")})
    shutil.copy(TOP / "docs/examples/sweep.c", tmp_path)
    run("cc", "-std=c99", "-pedantic-errors", "sweep.c", "-o", "sweep", *shlex.split(flags),
        cwd=tmp_path)

    lines = run(tmp_path / "sweep", prefix / "share/mortise/models/paper/j3-j4.xml", "elbow", "J4",
                env={"LD_LIBRARY_PATH": str(folder)}).splitlines()
    assert [float(line.partition(":")[0]) for line in lines] == list(range(-180, 181, 36))


def test_python_uses_the_library_and_its_converter(prefix, tmp_path):
    step = Step()
    step.product("ball", step.ball(10))
    (tmp_path / "ball.step").write_text(step.text())
    (tmp_path / "arm.xml").write_text(ARM)
    environment = {"LD_LIBRARY_PATH": str(library_folder(prefix)), "XDG_CACHE_HOME": str(tmp_path)}

    frame = run(sys.executable, TOP / "docs/examples/frame.py", tmp_path / "arm.xml", "turn", 90,
                "ball", env=environment)

    assert list(map(float, frame.split())) == pytest.approx([0, 50, 0, 0, 0, 0.5**0.5, 0.5**0.5])
    assert list(tmp_path.glob("mortise/cad/*")), "nothing was converted"


def check_python_package(folder, tmp_path):
    """It needs no variable to find its library, nor that its converter."""
    step = Step()
    step.product("ball", step.ball(10))
    (tmp_path / "ball.step").write_text(step.text())
    (tmp_path / "arm.xml").write_text(ARM)

    place = run(sys.executable, "-Bc", "import mortise\n"
                "robot = mortise.open('arm.xml')\n"
                "print(*robot.frames([90])[1, :2], robot.mass()['volume'])", cwd=tmp_path,
                env={"PYTHONPATH": str(folder), "XDG_CACHE_HOME": str(tmp_path)})

    assert list(map(float, place.split())) == pytest.approx([0, 50, 4189], rel=0.02)
    assert (folder / "mortise/py.typed").exists()


def test_the_python_package_comes_with_it(prefix, tmp_path):
    module, = prefix.rglob("mortise/__init__.py")

    check_python_package(module.parent.parent, tmp_path)


def test_pip_builds_a_wheel_and_installs_it(tmp_path):
    source = clone(tmp_path)
    pip = [sys.executable, "-m", "pip", "--no-cache-dir", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-index", "--no-deps", "--wheel-dir", tmp_path, source,
        "--config-settings", "werror=" + os.environ.get("MORTISE_WERROR", "false"),
        env={**os.environ, "TMPDIR": str(source)})
    shutil.rmtree(source)

    wheel, = tmp_path.glob("mortise-*-py3-none-linux_*.whl")
    run(*pip, "install", "--no-index", "--no-deps", "--target", tmp_path / "site", wheel)
    check_python_package(tmp_path / "site", tmp_path)


def test_the_desktop_gets_its_files(prefix):
    for pattern in ["applications/*.desktop", "metainfo/*.metainfo.xml", "mime/packages/*.xml",
                    "icons/hicolor/scalable/apps/*.svg", "glib-2.0/schemas/*.gschema.xml",
                    "man/man1/mortise.1*", "man/man1/mortise-cli.1*", "doc/mortise/index.html",
                    "doc/mortise/workspace.png", "bash-completion/completions/mortise-cli"]:
        assert list((prefix / "share").glob(pattern)), pattern


def test_the_editor_opens_a_sample(prefix, tmp_path):
    with ExitStack() as stack:
        desktop = Desktop(tmp_path)
        stack.callback(desktop.stop)

        # Only what leads to the test's own session and tools is left.
        desktop.environment = {name: desktop.environment[name] for name in
                               ["DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "PATH", "XDG_RUNTIME_DIR",
                                "SPNAV_SOCKET"]}
        editor = Editor(desktop, prefix / "bin/mortise", tmp_path)
        stack.callback(editor.stop)

        editor.click("Two Links", "label")
        editor.find("elbow", "slider")


def test_the_command_line_alone_asks_for_no_gtk(tmp_path):
    run("meson", "setup", tmp_path, TOP, "-Deditor=false")
    needed = json.loads(run("meson", "introspect", tmp_path, "--dependencies"))
    installed = json.loads(run("meson", "introspect", tmp_path, "--installed")).values()

    assert not {"gtk4", "libadwaita-1"} & {dependency["name"] for dependency in needed}
    assert [os.path.basename(path) for path in installed if "/bin/" in path] == ["mortise-cli"]
