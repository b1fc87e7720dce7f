"""The fixtures that all Python tests share, and the --tap report that meson reads."""

import os
import shutil

import pytest

pytest.register_assert_rewrite("support")

from support.cli import Cli, Robot  # noqa: E402
from support.labs import Host, keep_at_home  # noqa: E402
from support.paths import FAULTS  # noqa: E402
from support.tap import TapReport  # noqa: E402


def pytest_addoption(parser, pluginmanager):
    parser.addoption("--tap", action="store_true", help="report in TAP; use with -p no:terminal")

    # Failed assertions are explained according to an option that the terminal plugin owns.
    if not pluginmanager.has_plugin("terminal"):
        parser.addoption("--verbose", action="count", default=0)


def pytest_configure(config):
    if config.getoption("tap"):
        config.pluginmanager.register(TapReport())


@pytest.fixture
def cli(tmp_path):
    """mortise-cli, working in the test's own folder. What is saved there must fit the schema."""
    program = Cli(os.path.abspath(os.environ["MORTISE_CLI"]), tmp_path)
    yield program
    program.check_saved_files()


@pytest.fixture
def robot(cli):
    """An empty assembly, robot.xml."""
    cli.json("new", "robot.xml")
    return Robot(cli, cli.folder / "robot.xml")


@pytest.fixture
def serve(cli):
    """Starts `mortise-cli serve`."""
    hosts = []

    def start_host(*words):
        hosts.append(Host(cli, *words))
        return hosts[-1]

    keep_at_home(cli.environment, cli.folder)
    yield start_host
    for host in hosts:
        host.stop()


@pytest.fixture
def faults(cli):
    """mortise-cli, in a copy of tests/cases/faults: small files that are easily got wrong."""
    shutil.copytree(FAULTS, cli.folder, dirs_exist_ok=True)
    return cli
