"""A guest that speaks the protocol by hand, and so can break its rules."""

import os
import socket
import ssl
import struct

from gi.repository import GLib

KINDS = ["commands", "change", "undo", "put", "chat", "sync", "hello", "fetch", "presence", "echo",
         "welcome", "state", "steps", "answer", "chunk", "people", "said", "ping", "bye"]
TYPES = {"commands": "(ttaas)", "change": "(sayay)", "undo": "(b)", "put": "(suuay)", "chat": "(s)",
         "sync": "()", "hello": "(sst)", "fetch": "(su)", "echo": "(t)", "answer": "(yssas)",
         "chunk": "(uay)", "ping": "(t)", "bye": "(bs)"}
REFUSED = 2


def pack(kind, *values):
    return bytes([KINDS.index(kind)]) + GLib.Variant(
        TYPES[kind], values).get_data_as_bytes().get_data()


def frame(payload, first=0x82):
    """A WebSocket frame, whose mask changes nothing."""
    size = len(payload)
    length = (bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0xfe, size)
              if size < 65536 else struct.pack(">BQ", 0xff, size))
    return bytes([first]) + length + bytes(4) + payload


class RawGuest:
    def __init__(self, host, secret=None, **headers):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self.socket = context.wrap_socket(socket.create_connection(("127.0.0.1", host.port), 60))
        self.stream = self.socket.makefile("rb")

        fields = {"Host": "lab", "Upgrade": "websocket", "Connection": "Upgrade",
                  "Sec-WebSocket-Key": "A" * 22 + "==", "Sec-WebSocket-Version": 13,
                  "Sec-WebSocket-Protocol": "mortise-lab-2",
                  "Authorization": f"Bearer {secret or host.secret}", **headers}
        self.socket.sendall(("GET / HTTP/1.1\r\n" + "".join(
            f"{name}: {value}\r\n" for name, value in fields.items() if value) + "\r\n").encode())
        self.reply = b"".join(iter(lambda: self.stream.readline().strip(b"\r\n"), b""))
        self.status = int(self.reply.split()[1])
        if self.status == 101:
            self.send("hello", "Raw", os.urandom(8).hex(), 1)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stream.close()
        self.socket.close()

    def send(self, kind, *values):
        self.socket.sendall(frame(pack(kind, *values)))

    def receive(self, wanted):
        """The values of the next message of that kind, or None once the host has hung up."""
        while len(head := self.stream.read(2)) == 2 and head[0] == 0x82:
            size = head[1] if head[1] < 126 else int.from_bytes(
                self.stream.read(2 if head[1] == 126 else 8), "big")
            message = self.stream.read(size)
            kind = KINDS[message[0]]
            if kind == "ping":
                self.socket.sendall(frame(bytes([KINDS.index("echo")]) + message[1:]))
            if kind == wanted:
                return GLib.Variant.new_from_bytes(GLib.VariantType(TYPES[kind]),
                                                   GLib.Bytes(message[1:]), False).unpack()
        return None

    def refusal(self, kind, *values):
        self.send(kind, *values)
        outcome, text, _, _ = self.receive("answer")
        assert outcome == REFUSED, text
        return text
