"""A robot that is in a lab, or hosts one."""

import os
import shutil
import time

import mortise
import pytest

from support.paths import CASES, TOP


@pytest.fixture(scope="module", autouse=True)
def own_home(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    os.environ.update(XDG_STATE_HOME=home, XDG_CACHE_HOME=home)


@pytest.fixture
def arm(tmp_path):
    return shutil.copytree(TOP / "models/planar-arm", tmp_path / "arm") / "planar-arm.xml"


def test_guests_see_each_others_edits(serve, arm):
    invitation = serve(arm).invitation
    one, two = mortise.open(invitation), mortise.open(invitation)

    one.values = [10, 20]
    two.frame("mark")
    alone = two.copy()
    alone.remove("mark")

    assert list(two.values) == list(mortise.open(arm).values) == [10, 20]
    assert "mark" in one.parts and "mark" not in alone.parts
    assert one.lab(say="Hello")["chat"] == two.lab()["chat"] != []
    assert two.undo()["edit"] and "mark" not in one.parts


def test_a_guest_outlives_its_host(serve, arm, tmp_path):
    host = serve(arm)
    robot = mortise.open(host.invitation)

    robot.frame("before")
    host.kill()
    robot.save(tmp_path / "copy.xml")
    assert mortise.open(tmp_path / "copy.xml").mass() == mortise.open(arm).mass()

    with_edit = mortise.open(arm)
    with_edit.frame("meanwhile")
    with_edit.save(arm)
    serve(arm)
    for _ in range(600):
        if "meanwhile" in robot.parts:
            break
        time.sleep(0.1)
    robot.frame("after")

    assert mortise.open(arm).parts[-3:] == ["before", "meanwhile", "after"]


def test_a_robot_hosts_for_as_long_as_it_lives(cli, serve, arm):
    robot = mortise.open(arm)
    invitation = robot.serve()["invitation"]

    robot.add(CASES / "cube.wrl", unit="mm")
    cli.run("rename", invitation, "cube", "die")

    assert "die" in robot.parts and "cases/cube.wrl" in arm.read_text()
    assert invitation in [each["invitation"] for each in robot.invite()["invitations"]]

    del robot
    assert "No host answers" in cli.refusal("tree", invitation)


def test_unsaved_edits_are_not_served_away(arm):
    robot = mortise.open(arm)
    robot.frame("unsaved")

    with pytest.raises(mortise.Error, match="Save"):
        robot.serve()
    assert "unsaved" in robot.parts


def test_an_exercise_keeps_its_attempts_in_memory_until_it_is_saved(cli, tmp_path):
    path = shutil.copytree(TOP / "models/planetary", tmp_path / "kit") / "exercise.xml"
    robot = mortise.open(path)
    answer = robot.submit()

    assert not answer.ok and cli.json("attempts", path)["groups"][0]["attempts"] == []
    robot.save(path)
    assert cli.json("attempts", path)["groups"][0]["attempts"][0]["reason"] == answer["reason"]
