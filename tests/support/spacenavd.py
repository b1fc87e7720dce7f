"""Stands in for spacenavd, on a socket of the test's own."""

import socket
import struct
import threading
from contextlib import suppress

from support.desktop import wait_for


class MockDaemon:
    def __init__(self, path):
        self.path = path
        self.client = None
        self.server = socket.socket(socket.AF_UNIX)
        self.server.bind(str(path))
        self.server.listen()
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        """A client names the protocol that it would like, and gets the same answer."""
        with suppress(OSError):
            while not self.client:
                client, _ = self.server.accept()
                if greeting := client.recv(4):
                    client.sendall(greeting)
                    self.client = client
                else:
                    client.close()

    def send(self, *numbers):
        wait_for(lambda: self.client, "the editor to connect")
        self.client.sendall(struct.pack("8i", *numbers, *[0] * (8 - len(numbers))))

    def hold(self, shift=(0, 0, 0), turn=(0, 0, 0)):
        """As with a real device, nothing more is said until that changes."""
        self.send(0, *shift, *turn, 16)

    def let_go(self):
        self.hold()

    def click(self, button):
        self.send(1, button, 1)
        self.send(2, button, 0)

    def close(self):
        self.path.unlink(missing_ok=True)
        self.server.close()
        if self.client:
            self.client.close()
