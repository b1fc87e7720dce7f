"""What a host turns away, and what a guest keeps to itself."""

import hashlib
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from share.raw_guest import RawGuest, frame, pack
from support.cli import file_identity
from support.paths import CASES, TESTS

ASSEMBLY = '<assembly version="1"><part name="block"><box size="9 9 9"/></part></assembly>'
EMPTY = b'<assembly version="1"/>'
CUBE = (TESTS / "formats" / "cube-1.mtmesh").read_bytes()


@pytest.fixture
def host(cli, serve):
    """Afterwards, it still serves, and nothing in its folder has changed."""
    path = cli.write("lab/robot.xml", ASSEMBLY)
    before = file_identity(path)
    host = serve(path)
    yield host

    assert [part["name"] for part in cli.json("tree", host.invitation)["parts"]] == ["block"]
    assert file_identity(path) == before and list(path.parent.iterdir()) == [path]


def name_of(content, extension=".mtmesh"):
    return hashlib.sha256(content).hexdigest()[:32] + extension


def test_it_listens_on_loopback_alone(host):
    listening = [line.split()[1] for table in ("tcp", "tcp6")
                 if Path("/proc/net", table).exists()
                 for line in Path("/proc/net", table).read_text().splitlines()[1:]
                 if line.split()[3] == "0A" and line.split()[1].endswith(f":{int(host.port):04X}")]

    assert [address.split(":")[0] for address in listening] == ["0100007F"]


def test_the_keys_are_private_and_not_beside_the_assembly(cli, host):
    files = list((cli.folder / "state/mortise/labs").iterdir())

    assert files and all(path.stat().st_mode & 0o077 == 0 for path in files)


def test_a_wrong_secret_learns_nothing(cli, host):
    wrong = host.invitation[:-1] + ("0" if host.invitation[-1] != "0" else "1")
    message = cli.refusal("remove", wrong, "block")

    assert "does not know this invitation" in message and wrong[-64:] not in message
    with RawGuest(host, wrong[-64:]) as guest, RawGuest(host, Authorization=None) as stranger:
        assert guest.status == stranger.status == 403
        assert guest.stream.read() == b"" and b"ortise" not in guest.reply


def test_a_wrong_certificate_never_gets_the_secret(cli, serve, host):
    serve(cli.write("other.xml", ASSEMBLY)).stop()
    keys = next(path.read_text() for path in (cli.folder / "state/mortise/labs").iterdir()
                if "BEGIN" in path.read_text() and host.secret not in path.read_text())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(cli.write("other.pem", keys.split("certificate=")[1].splitlines()[0]
                                      .replace("\\n", "\n")))
    heard = []

    def pose_as_host(listener):
        try:
            with context.wrap_socket(listener.accept()[0], server_side=True) as connection:
                heard.append(connection.recv(4096))
        except OSError:
            heard.append(b"")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=pose_as_host, args=[listener])
        thread.start()
        message = cli.refusal("tree", host.invitation.replace(
            f":{host.port}/", f":{listener.getsockname()[1]}/"))
        thread.join()

    assert "not the one that gave the invitation" in message and heard == [b""]


@pytest.mark.parametrize("origin", ["https://example.org", "null"])
def test_a_web_page_cannot_connect_even_with_the_secret(host, origin):
    with RawGuest(host, Origin=origin) as page:
        assert page.status == 403


def test_another_version_is_told_so(host):
    with RawGuest(host, **{"Sec-WebSocket-Protocol": "mortise-lab-0"}) as guest:
        assert guest.status == 406


def test_a_watcher_cannot_edit(cli, host):
    invitation = cli.json("invite", "lab/robot.xml", "--to", "watch")["invitation"]

    assert "only to watch" in cli.refusal("remove", invitation, "block")
    assert "only to watch" in cli.refusal("add", invitation, CASES / "cube.wrl")
    with RawGuest(host, invitation[-64:]) as guest:
        for request in [("commands", 0, 0, [["remove", "block"]]), ("undo", False),
                        ("change", "", ASSEMBLY.encode(), EMPTY),
                        ("put", name_of(CUBE), len(CUBE), 0, CUBE)]:
            assert "only to watch" in guest.refusal(*request)


def test_no_command_that_names_a_file_runs_on_the_host(cli, host):
    path = str(cli.folder / "lab" / "written")
    commands = [["library"], ["insert", "block", "x"], ["reload"], ["update"],
                ["refine", "block", "--fineness=fine"],
                ["remember", "block", "x"], ["new"], ["serve"], ["invite", "--to=edit"], []]

    for command in cli.json("commands")["commands"]:
        parameters = command["parameters"]
        for file in (each for each in parameters if each["type"] in ("input", "output")):
            commands.append([command["name"]] + [
                path if each["positional"] else
                f"{'-' * min(len(each['name']), 2)}{each['name']}={path}"
                for each in parameters if each["required"] or each is file])

    with RawGuest(host) as guest:
        assert len(commands) > 40
        for words in commands:
            assert "does not run on the host" in guest.refusal("commands", 0, 0, [words]), words


@pytest.mark.parametrize("content", [
    '<part name="x"><mesh file="{}"/></part>',
    '<part name="x"><mesh file="../cube.wrl"/></part>',
    '<part name="x"><mesh file="' + "0" * 32 + '.mtmesh/../../cube.wrl"/></part>',
    '<part name="x"><member name="y"><mesh file="{}"/></member></part>',
    '<texture name="t" file="{}"/>',
    '<source file="missing.mtmesh"/>',
    '<include name="x" file="missing.mtmesh"><package-path>/</package-path></include>',
    '<mjcf>&lt;include file="{}"/></mjcf>',
    '<part name="x"><urdf>&lt;visual>&lt;mesh filename="{}"/>&lt;/visual></urdf></part>',
])
def test_no_change_names_a_path(cli, host, content):
    cube = cli.write("cube.wrl", (CASES / "cube.wrl").read_bytes())
    after = f'<assembly version="1">{content.format(cube)}</assembly>'.encode()

    with RawGuest(host) as guest:
        message = guest.refusal("change", "", EMPTY, after)

    assert "No path can be named" in message or "name files" in message


def test_no_upload_names_a_path(host):
    inline = b'#VRML V2.0 utf8\nInline { url "../cube.wrl" }\n'

    with RawGuest(host) as guest:
        for name, content, reason in [
            ("../robot.xml", CUBE, "No path"), (name_of(inline, ".wrl"), inline, "No path"),
            (name_of(inline), inline, "no packed mesh"),
            (name_of(inline, ".png"), inline, "not what its name says"),
            (name_of(inline), CUBE, "not what its name says"),
            (name_of(CUBE[:-20]), CUBE[:-20], "cut off"),
        ]:
            assert reason in guest.refusal("put", name, len(content), 0, content)

        for name in ("robot.xml", "../lab/robot.xml"):
            guest.send("fetch", name, 0)
            assert guest.receive("chunk") == (0, [])


def test_uploads_have_limits(host):
    guests = [RawGuest(host) for _ in range(5)]

    assert "limit of 50000000" in guests[0].refusal("put", name_of(CUBE), 50_000_001, 0, b"x")
    for guest in guests[:4]:
        guest.send("put", name_of(CUBE), 50_000_000, 0, b"x")
        assert guest.receive("answer")[0] == 0
    assert "limit of 200000000" in guests[4].refusal("put", name_of(CUBE), 9, 0, b"x")
    for guest in guests:
        guest.__exit__()


@pytest.mark.parametrize("start, piece", [
    (b"", frame(pack("fetch", "x", 0)) * 100),
    (b"", frame(pack("sync")) * 100),
    (b"", frame(pack("chat", "Hello")) * 100),
    (b"", frame(b"ping" * 30, 0x89) * 100),
    (frame(b"x", 0x02), frame(bytes(60000), 0x00)),
    (b"\x82\xff" + (1 << 40).to_bytes(8, "big"), bytes(60000)),
    (b"", frame(b"\x00not a message")),
], ids=["fetches", "requests", "chat", "pings", "fragments", "one frame", "nonsense"])
def test_a_flood_ends_only_its_sender(host, start, piece):
    def flood():
        guest.socket.sendall(start)
        for _ in range(100_000_000 // len(piece)):
            guest.socket.sendall(piece)

    with RawGuest(host) as bystander, RawGuest(host) as guest:
        # OpenSSL 3.5 leaves the failure with its thread, where Python blames the next socket.
        with ThreadPoolExecutor() as pool, pytest.raises((ConnectionError, ssl.SSLError)):
            pool.submit(flood).result()

        bystander.send("sync")
        assert bystander.receive("answer")[0] == 0


@pytest.mark.parametrize("start", [b"", b"\x16\x03\x01"], ids=["silent", "stalling"])
def test_strangers_keep_nobody_out(cli, host, start):
    strangers = [socket.create_connection(("127.0.0.1", host.port), 60) for _ in range(200)]
    for stranger in strangers[-100:]:
        stranger.sendall(start)

    assert cli.json("lab", host.invitation)["people"]
    assert strangers[0].recv(1) == b""
    for stranger in strangers:
        stranger.close()


def test_names_and_chat_stay_text(cli, host):
    cli.environment["MORTISE_NAME"] = "<b>\x1b[2J" + "n" * 99
    answer = cli.json("lab", host.invitation, "--say", "<i>%s</i>\n\x07 & $(x)")

    assert answer["chat"] == [{"name": "<b> [2J" + "n" * 33, "text": "<i>%s</i>   & $(x)"}]
    assert "500 characters" in cli.refusal("lab", host.invitation, "--say", "x" * 501)
