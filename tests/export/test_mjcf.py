"""An MJCF opens as MuJoCo reads it, and is the same robot again after an export."""

import random
from math import degrees
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.cli import Robot
from support.exports import check_masses, export, probe
from support.meshes import flat
from support.paths import CORPUS
from support.robots import check_frames, convert, joints

TURNS = ['quat="1 2 3 4"', 'euler="10 20 30"', 'axisangle="1 1 0 50"', 'xyaxes="0 1 1 1 1 0"',
         'zaxis="1 -2 0.5"', 'zaxis="0 0 -1"']
GEOMS = ['type="capsule" size=".03" fromto="0 0 0 .1 .2 .3"', 'type="ellipsoid" size=".1 .2 .05"',
         'type="box" size=".1 .02 .3" euler="5 50 0" mass="2"', 'size=".07" pos=".1 0 0"',
         'type="cylinder" size=".04" fromto=".1 0 0 0 .2 0" density="300"', 'class="rod"']

CHAIN = "".join(
    f'<body name="b{i}" pos=".1 .2 .3" {turn}><geom {geom}/><geom size=".01" pos="0 .1 0"/>'
    f'<joint name="j{i}" pos="0 .05 0" axis="{i} 1 2"/>'
    for i, (turn, geom) in enumerate(zip(TURNS, GEOMS))) + "</body>" * len(TURNS)

STACK = """<body name="a" pos="0 0 1" childclass="rod"><geom/><site name="mark" pos=".1 0 0"/>
  <joint name="x" type="slide" axis="1 0 0" ref=".2"/><joint name="y" axis="0 1 0" ref="25"/>
  <joint name="z" pos=".1 0 0" limited="true" range="-40 70"/></body>"""


def mjcf(bodies, *sections, compiler=""):
    return (f'<mujoco model="m"><compiler {compiler}/><default><default class="rod">'
            '<geom type="capsule" size=".02 .2"/></default></default>'
            f'<worldbody>{bodies}</worldbody>{"".join(sections)}</mujoco>')


def check_against_mujoco(robot, path):
    draw = random.Random(2)
    theirs = probe(path, "show")[0].joints
    free = {name: joint for name, joint in joints(robot).items()
            if name in theirs and "coupling" not in joint}

    for _ in range(3):
        pose = {name: draw.uniform(*joint.get("limits", (-90, 90))) for name, joint in free.items()}
        state, = probe(path, *flat(
            ("set", name, value / (1000 if free[name]["type"] == "prismatic" else degrees(1)))
            for name, value in pose.items()), "show")

        check_frames(robot.frames(*(f"{name}={value}" for name, value in pose.items())),
                     {name: body.frame for name, body in state.bodies.items()
                      if name not in ("", "world")})

    assert robot("mass")["mass"] == approx(sum(body.mass for body in state.bodies.values()))


@pytest.mark.parametrize("bodies, compiler", [
    (CHAIN, ""), (CHAIN, 'angle="radian" eulerseq="ZxY"'), (STACK, ""),
    (STACK, 'settotalmass="7"')], ids=["chain", "radians", "stack", "total"])
def test_frames_and_masses_are_mujocos(cli, bodies, compiler):
    source = cli.write("source.xml", mjcf(bodies, compiler=compiler))
    robot = convert(cli, source)

    for path in source, export(robot, "mjcf")[0]:
        check_against_mujoco(robot, path)
    if bodies == CHAIN:
        check_masses(robot, source, [f"b{i}" for i in range(len(TURNS))])


def test_what_is_not_modelled_is_named_and_moves_the_export_alike(cli):
    cli.write("more.xml", '<mujoco><tendon><fixed name="t" stiffness="40"><joint joint="y" '
              'coef="1"/><joint joint="z" coef="-2"/></fixed></tendon></mujoco>')
    source = cli.write("source.xml", mjcf(
        '<body name="ball" pos="2 0 0"><freejoint name="f"/><geom size=".1"/></body>' + STACK
        + '<body name="bob" pos="-2 0 0"><joint name="b" type="ball"/>'
          '<geom size=".1" pos=".3 .1 0"/></body>',
        '<include file="more.xml"/><actuator><motor name="pull" tendon="t" gear="3"/></actuator>',
        '<keyframe><key name="k" qpos="2 0 1 1 0 0 0 .1 .2 .3 1 0 0 0"/></keyframe>'))
    words = ("key", "k", "aim", "pull", 1, "run", 0.3, "show")

    assert "tendon" in cli.run("tree", source).stderr
    path, _ = export(convert(cli, source), "mjcf")
    check_frames(*({name: body.frame for name, body in probe(each, *words)[0].bodies.items()}
                   for each in (path, source)))


def test_equalities_exclusions_sites_and_keys_become_mortises_own(cli):
    robot = convert(cli, cli.write("source.xml", mjcf(
        "".join(f'<body name="{name}"><joint name="{name}"/><geom size=".1"/>'
                f'<site name="on_{name}" pos="1 0 0"/></body>' for name in "ab"),
        '<equality><joint joint1="b" joint2="a" polycoef="0 -1 0 0 0"/></equality>',
        '<contact><exclude body1="a" body2="b"/></contact>',
        '<keyframe><key name="bent" qpos="1.5707963267949 -1.5707963267949"/></keyframe>')))

    robot("check")
    assert robot.frames("--from", "bent")["on_b"][:3] == approx([0, -1000, 0], abs=1e-6)


@pytest.mark.parametrize("bodies, cause", [
    ('<body>\n<geom class="rood"/></body>', "Did you mean “rod”?"),
    ('<body>\n<geom size=".1" quat="0 0 0 0"/></body>', "gives no orientation"),
    ('\n<include file="a.xml"/>', "included twice"),
    ('\n<replicate count="900000000"><body><geom size="1"/></body></replicate>', "limit"),
], ids=["class", "quat", "include", "replicate"])
def test_a_bad_model_is_refused_with_its_line(cli, bodies, cause):
    message = cli.refusal("tree", cli.write("a.xml", mjcf(bodies)))

    assert "a.xml:2: " in message and cause in message


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus of real robots is absent")
@pytest.mark.parametrize("name", ["humanoid", "cartpole", "manipulator"])
def test_a_real_model(cli, name):
    source = CORPUS / "robots" / "dm_control" / f"{name}.xml"
    robot = Robot(cli, source)
    path, _ = export(robot, "mjcf")

    check_against_mujoco(robot, source)
    check_against_mujoco(robot, path)
    assert len(ElementTree.parse(path).find("actuator")) == len(
        ElementTree.parse(source).find("actuator"))
