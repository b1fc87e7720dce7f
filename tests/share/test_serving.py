"""`serve`, and commands that are given an invitation."""

import json
import random
import re
import shutil
import threading
import time

import pytest

from cad.step import Step
from share.raw_guest import RawGuest
from support.paths import CASES, TOP

ASSEMBLY = '<assembly version="1"><part name="block"><box size="9 9 9"/></part></assembly>'


def names(cli, robot):
    return [part["name"] for part in cli.json("tree", robot)["parts"]]


def test_a_guest_has_the_assembly_with_no_files_to_copy(cli, serve):
    shutil.copytree(TOP / "models/service-robot", cli.folder / "own")
    robot = "own/service-robot.xml"
    host = serve(robot)
    answers = {command: cli.json(command, robot) for command in ("tree", "pose", "mass", "check")}

    assert {command: cli.json(command, host.invitation) for command in answers} == answers

    cli.run("convert", host.invitation, "copy.xml")
    host.stop()
    for folder in ("own", "cache"):
        shutil.rmtree(cli.folder / folder)
    assert cli.json("mass", "copy.xml") == answers["mass"]


def test_an_edit_answers_and_saves_as_on_a_file(cli, serve):
    for name in ("shared", "alone"):
        shutil.copytree(TOP / "models/planetary", cli.folder / name)
    invitation = cli.write("invitation", serve("shared/loose-parts.xml").invitation + "\n")

    for code, command, *words in [(0, "mate", "base", "carrier"), (1, "mate", "sun36", "sun33"),
                                  (0, "pose", "carrier_joint=30", "--save"),
                                  (0, "remove", "pin-2", "--dry-run"), (2, "remove", "none"),
                                  (0, "rename", "--", "pin-3", "-dashed & <odd>")]:
        shared, alone = (json.loads(cli.run(command, robot, "--json", *words, code=code).stdout,
                                    parse_float=lambda number: round(float(number), 6))
                         for robot in (invitation, "alone/loose-parts.xml"))

        assert shared == alone
        assert ((cli.folder / "shared/loose-parts.xml").read_text()
                == (cli.folder / "alone/loose-parts.xml").read_text())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_invitation_as_an_editor_saves_it(cli, serve, encoding):
    host = serve(cli.write("robot.xml", ASSEMBLY))
    cli.write("sent.txt", f'\r\n"{host.invitation}"\r\n'.encode(encoding))

    assert names(cli, "sent.txt") == names(cli, f"Group 1, to edit: {host.invitation}") == ["block"]
    assert "cut off" in cli.refusal("tree", host.invitation[:-3])


def test_a_guests_mesh_travels_by_its_content(cli, serve):
    step = Step()
    step.product("small", step.ball(10))
    step.product("large", step.ball(20))
    cli.write("balls.step", step.text())
    host = serve(cli.write("lab/robot.xml", ASSEMBLY))
    cli.write("alone.xml", ASSEMBLY)

    for robot in (host.invitation, "alone.xml"):
        cli.run("add", robot, "balls.step", "--bodies")
        cli.run("add", robot, CASES / "fork.wrl", "--unit", "mm")

    saved = (cli.folder / "lab/robot.xml").read_text()
    assert all(re.fullmatch(r"robot\.meshes/[0-9a-f]{32}\.mtmesh", file)
               for file in re.findall('file="(.*?)"', saved))
    assert cli.json("mass", "lab/robot.xml") == cli.json("mass", "alone.xml")
    assert cli.json("mass", host.invitation) == cli.json("mass", "alone.xml")


def test_a_guest_replaces_a_file_that_has_a_twin_or_is_missing(cli, serve):
    for name in "ab":
        shutil.copy(CASES / "cube.wrl", cli.folder / f"{name}.wrl")
    parts = "".join(f'<part name="{name}"><mesh file="{name}.wrl"/></part>' for name in "abc")
    host = serve(cli.write("robot.xml", f'<assembly version="1">{parts}</assembly>'))

    for name in "bc":
        cli.run("replace", host.invitation, name, CASES / "pin.wrl")

    assert re.findall(r'file=".*?(\w\.wrl|mtmesh)"', (cli.folder / "robot.xml").read_text()) == [
        "a.wrl", "mtmesh", "mtmesh"]


def test_a_guest_learns_no_path_and_spoils_no_inclusion(cli, serve):
    shutil.copytree(TOP / "models/vendor-kit", cli.folder / "private-kit")
    robot = "private-kit/mobile-manipulator.xml"
    cli.run("add", robot, CASES / "cube.wrl", "--unit", "mm")
    host = serve(robot)

    said = cli.run("shape", host.invitation, "cube", "--add=box", "--size=1,1,1",
                   "--json").stdout
    cli.run("add", host.invitation, CASES / "pin.wrl", "--unit", "mm")
    cli.run("undo", host.invitation)
    cli.run("convert", host.invitation, "copy.xml")

    assert not re.search("cases|private-kit|xacro\"", said + (cli.folder / "copy.xml").read_text())
    assert (cli.folder / robot).read_text().count("<include ") == 2
    assert "cases/cube.wrl" in (cli.folder / robot).read_text()


def test_a_guest_includes_a_robot_with_settings_for_other_tools(cli, serve):
    cli.write("arm.urdf", """<robot name="arm"><link name="link"/>
        <gazebo reference="link"><mu1 value="1"/></gazebo></robot>""")
    host = serve(cli.write("robot.xml", ASSEMBLY))
    cli.run("include", host.invitation, "arm.urdf", "--to", "block")

    assert "<mu1" in (cli.folder / "robot.xml").read_text()


def test_undo_leaves_comments_where_they_are(cli, serve):
    path = cli.write("robot.xml", """<assembly version="1"><part name="a"/>
        <!-- About b. --><part name="b"/></assembly>""")
    cli.run("frame", path, "c")
    before = path.read_text()
    host = serve(path)

    cli.run("frame", host.invitation, "d")
    cli.run("undo", host.invitation)
    assert path.read_text() == before


def test_a_guest_is_warned_of_a_mesh_that_the_host_lacks(cli, serve):
    host = serve(cli.write("robot.xml", ASSEMBLY.replace('box size="9 9 9"', 'mesh file="no.stl"')))

    assert "cannot read a file of “block”" in cli.run("tree", host.invitation).stderr


def test_undo_knows_a_user_from_one_command_to_the_next(cli, serve):
    host = serve(cli.write("robot.xml", ASSEMBLY))
    for name in ("first", "second"):
        cli.environment["MORTISE_NAME"] = name
        cli.run("frame", host.invitation, name)

    cli.environment["MORTISE_NAME"] = "first"
    cli.run("undo", host.invitation)
    assert names(cli, "robot.xml") == ["block", "second"]
    assert "nothing to undo" in cli.refusal("undo", host.invitation)
    cli.run("undo", host.invitation, "--redo")
    assert names(cli, "robot.xml") == ["block", "first", "second"]
    assert "only in a lab" in cli.refusal("undo", "robot.xml")


def test_a_host_that_is_killed_loses_nothing_that_it_has_acknowledged(cli, serve):
    path = cli.write("robot.xml", ASSEMBLY)
    moments = random.Random(22)
    invitations, acknowledged = set(), []

    def edit_until_cut_off(host, prefix):
        with RawGuest(host) as guest:
            try:
                for number in range(400):
                    guest.send("commands", 0, 0, [["frame", f"{prefix}-{number}"]])
                    if not guest.receive("answer"):
                        break
                    acknowledged.append(f"{prefix}-{number}")
                    started.release()
            except OSError:
                pass

    for life in range(8):
        host, started = serve(path), threading.Semaphore(0)
        guests = [threading.Thread(target=edit_until_cut_off, args=[host, f"{life}{letter}"])
                  for letter in "ab"]
        invitations.add(host.invitation)
        for guest in guests:
            guest.start()
        while len({name[:2] for name in acknowledged}) < 2 * life + 2:
            assert started.acquire(timeout=60)
        time.sleep(moments.uniform(0, 0.05))
        host.kill()
        for guest in guests:
            guest.join()

    assert invitations == {serve(path).invitation}
    assert set(acknowledged) <= set(names(cli, invitations.pop()))


def test_an_invitation_is_withdrawn_for_good(cli, serve):
    host = serve(cli.write("robot.xml", ASSEMBLY))
    other = cli.json("invite", "robot.xml", "--to", "edit")["invitation"]

    with RawGuest(host) as guest:
        left = cli.json("invite", "robot.xml", "--withdraw", host.invitation)["invitations"]
        assert guest.receive("bye") == (True, "The invitation has been withdrawn.")

    assert [each["to"] for each in left] == ["watch", "edit"]
    host.stop()
    assert serve("robot.xml").invitation == other
    assert "withdrawn" in cli.refusal("tree", host.invitation)
    assert "Only the host" in cli.refusal("invite", other, "--to", "edit")


def test_another_programs_edit_to_the_file_is_kept(cli, serve):
    path = cli.write("robot.xml", ASSEMBLY)
    host = serve(path)

    cli.run("frame", path, "direct")
    cli.run("frame", host.invitation, "shared")
    assert names(cli, path) == names(cli, host.invitation) == ["block", "direct", "shared"]

    path.write_text("<assembly")
    assert str(cli.folder) not in cli.refusal("frame", host.invitation, "lost")
    assert path.read_text() == "<assembly"


def test_what_cannot_be_served(cli, serve):
    host = serve(cli.write("robot.xml", ASSEMBLY))
    cli.write("other.xml", ASSEMBLY)
    cli.write("robot.urdf", '<robot name="r"><link name="a"/></robot>')

    assert "shared already" in cli.refusal("serve", "robot.xml")
    assert "convert" in cli.refusal("serve", "robot.urdf")
    assert "none.xml" in cli.refusal("serve", "none.xml")
    assert "in use" in cli.refusal("serve", "other.xml", "--port", host.port)
    assert "no address" in cli.refusal("serve", "other.xml", "--listen", "everywhere")
    assert "Only an exercise" in cli.refusal("serve", "other.xml", "--groups", "2")
    assert "has its assembly" in cli.refusal("new", host.invitation, "--force")

    host.stop()
    assert "No host answers" in cli.refusal("tree", host.invitation)
