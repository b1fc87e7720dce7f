"""Hosts that a test starts on loopback."""

import re
import subprocess


def keep_at_home(environment, folder):
    """Keys and borrowed meshes then stay in the test's folder."""
    environment.update(XDG_STATE_HOME=str(folder / "state"), XDG_CACHE_HOME=str(folder / "cache"))


class Host:
    def __init__(self, cli, path, *words):
        self.process = subprocess.Popen([cli.program, "serve", path, *map(str, words)], text=True,
                                        cwd=cli.folder, env=cli.environment,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.invitation = self.process.stdout.readline().strip()
        assert self.invitation, self.process.stderr.read()

        self.port, self.fingerprint, self.secret = re.fullmatch(
            r"mortise://.*:(\d+)/(\w+)/(\w+)", self.invitation).groups()

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """Asserts that it ends well, and has had nothing to complain of."""
        if self.process.returncode is None:
            self.process.terminate()
            errors = self.process.communicate(timeout=60)[1]
            assert self.process.returncode == 0 and "CRITICAL" not in errors, errors
