"""One robot on another, and a newer file for it."""

import shutil
from xml.etree import ElementTree

import pytest
from pytest import approx

from support.assemblies import body, brick, gltf, joined, tube
from support.cli import Robot
from support.paths import TOP
from support.robots import convert, joint, joints, limit, link, shape, urdf

KIT = TOP / "models" / "vendor-kit"
CUBE = shape('<box size="0.1 0.1 0.1"/>')


def hand(reach=0.2, travel=1, *more):
    """Two fingers in one place, of which the second mimics the first."""
    return urdf(
        link("palm", CUBE),
        *(link(name, CUBE) + joint(f"{name}_j", "revolute", "palm", name, limit(0, travel), extra,
                                   f'<origin xyz="{reach} 0.05 0"/><axis xyz="0 0 1"/>')
          for name, extra in [("a", ""), ("b", '<mimic joint="a_j" multiplier="0.5"/>')]),
        '<gazebo reference="a"><mu1>2</mu1></gazebo>',
        '<transmission name="t"><joint name="a_j"/></transmission>', *more)


@pytest.fixture
def base(cli):
    cli.write("hand.urdf", hand())
    cli.write("hand.srdf", '<robot name="test"><disable_collisions link1="a" link2="b"/></robot>')
    return convert(cli, cli.write("base.urdf", urdf(link("base", CUBE))))


def test_an_srdf_allows_its_pairs(cli, base):
    cli.json("check", "hand.urdf")
    (cli.folder / "hand.srdf").unlink()
    cli.json("check", "hand.urdf", code=1)


def test_the_same_robot_twice_keeps_all_that_it_has(cli, base):
    for prefix, z in ("l_", 500), ("r_", -500):
        base("include", "hand.urdf", "--to", "base", "--prefix", prefix, "--at", f"0,0,{z}")
    base("convert", "out/robot.urdf")
    out = ElementTree.parse(cli.folder / "out/robot.urdf")

    base("check")
    assert base.frames()["r_a"][:3] == approx([200, 50, -500])
    assert joints(base)["r_b_j"]["coupling"]["leaders"] == {"r_a_j": 0.5}
    assert joints(base)["l_a_j"]["limits"] == approx([0, 57.29578])
    assert [each.get("reference") for each in out.findall("gazebo[mu1]")] == ["l_a", "r_a"]
    assert [(each.get("name"), each.find("joint").get("name"))
            for each in out.findall("transmission")] == [("l_t", "l_a_j"), ("r_t", "r_a_j")]


def test_names_that_are_taken_get_a_prefix_or_a_refusal(base):
    assert base("include", "hand.urdf")["prefix"] == ""
    prefix = base("include", "hand.urdf")["prefix"]

    assert prefix and f"{prefix}palm" in base.frames()
    assert "is taken" in base.refusal("include", "hand.urdf", "--prefix", prefix)


def test_a_mirrored_robot_moves_as_the_mirror_image(base):
    values = {"waist": 30, "shoulder": 40, "elbow": -70, "wrist": 25}
    base("include", KIT / "arm.urdf.xacro", "--to", "base", "--prefix", "l_")
    base("include", KIT / "arm.urdf.xacro", "--to", "base", "--prefix", "r_", "--mirror", "y")
    frames = base.frames(*(f"{side}_{name}={value}" for side in "lr"
                           for name, value in values.items()))
    x, y, z = frames["l_tool"][:3]

    assert abs(y) > 10
    assert frames["r_tool"][:3] == approx([x, -y, z])


def test_update_follows_the_file_and_keeps_the_users_edits(cli, base):
    base("include", "hand.urdf", "--to", "base", "--at", "0,0,500")
    base("rename", "a", "thumb")
    base("joint", "b_j", "--limits", "-5,5")
    base("frame", "tip", "--on", "thumb", "--at", "10,0,0")
    base("attach", "tip", "--to", "thumb")
    base("update", "hand.urdf", cli.write("v2.urdf", hand(
        0.3, 2, link("c"), joint("c_j", "fixed", "a", "c"))))

    assert base.frames()["tip"][:3] == approx([310, 50, 500])
    assert base.frames()["c"][:3] == approx([300, 50, 500])
    assert joints(base)["a_j"]["limits"] == approx([0, 114.59156])
    assert joints(base)["b_j"]["limits"] == [-5, 5]


def test_update_follows_new_names_and_a_new_root(cli, base):
    base("include", "hand.urdf", "--to", "base", "--at", "0,0,500")
    base("sensor", "a", "--type", "imu")
    newer = hand(0.2, 1, link("foot"), joint("f", "fixed", "foot", "palm", '<origin xyz="0 0 1"/>'))
    base("update", "hand.urdf", cli.write("v2.urdf", newer.replace('"a"', '"thumb"').replace(
        '"b_j"', '"follower"')))

    assert sorted(base.frames()) == ["b", "base", "foot", "palm", "thumb"]
    assert base.frames()["thumb"][:3] == approx([200, 50, 1500])
    assert base("sensors")["sensors"][0]["part"] == "thumb"
    assert "follower" in joints(base)


def test_update_keeps_swapped_names_and_a_flip_in_other_tools_xml(cli, base):
    def exported():
        base("convert", "out/robot.urdf", "--force")
        return (cli.folder / "out/robot.urdf").read_text()

    base("include", cli.write("hand.urdf", hand(
        0.2, 1, '<ros2_control name="c"><joint name="a_j"><command_interface name="position">'
        '<param name="min">0</param><param name="max">1</param></command_interface></joint>'
        '<joint name="b_j"/></ros2_control>')), "--to", "base")
    for words in ["a_j", "--flip"], ["b_j", "--name", "c_j"], ["a_j", "--name", "b_j"]:
        base("joint", *words)
    before = exported()
    base("update")

    assert '<param name="min">-1</param>' in before and exported() == before


def test_update_keeps_a_mesh_that_the_user_has_replaced(cli, base):
    for folder, size in ("theirs", 10), ("mine", 20):
        cli.write(f"{folder}/f.gltf", gltf(body("f", brick(size, 9, 9))))
    base("include", cli.write("f.urdf", urdf(link("f", shape('<mesh filename="theirs/f.gltf"/>')))))
    base("replace", "f", "mine/f.gltf")
    base("update")

    assert "mine/f.gltf" in base.path.read_text()


def test_mjcfs_bring_no_options_and_share_no_names(cli, base):
    for name in "pq":
        base("include", cli.write(f"{name}.mjcf", f"""<mujoco><option gravity="0 0 0"/>
            <asset><material name="m"/></asset><worldbody><body name="{name}">
            <geom size="1" material="m"/></body></worldbody></mujoco>"""), "--to", "base")

    assert base("convert", "out/robot.mjcf")["mujoco"]["loaded"]
    assert "gravity" not in (cli.folder / "out/robot.mjcf").read_text()


def test_update_takes_another_argument(cli, base):
    shutil.copytree(KIT, cli.folder / "kit")
    base("include", "kit/arm.urdf.xacro", "--to", "base")
    before = base.frames()["tool"][2]
    base("update", "--arg", "size=long", "--arg", "typo=1")

    assert base.frames()["tool"][2] - before == approx(240)
    assert "typo" not in base.path.read_text()


def test_a_loose_robot_is_mated_by_a_link_below_its_root(cli):
    def flange(thickness):
        return gltf(body("flange", joined(*((tube(6, 16, thickness), (x, y, 0))
                                            for x in (-30, 30) for y in (-20, 20)),
                                          (brick(30, 20, thickness), (-15, -10, 0)))))

    cli.write("deck.gltf", flange(10))
    cli.write("foot.gltf", flange(4))
    cli.write("arm.xml", '<assembly version="1"><part name="root"/><part name="foot">'
              '<mesh file="foot.gltf"/></part><joint name="j" parent="root" child="foot"/>'
              "</assembly>")
    robot = Robot(cli, cli.write("robot.xml", '<assembly version="1"><part name="deck" '
                                 'role="fixed"><mesh file="deck.gltf"/></part></assembly>'))
    robot("include", "arm.xml")
    robot("mate", "foot", "deck", "--by", "pattern")
    frames = robot.frames()

    assert frames["root"] == approx(frames["foot"])
    assert robot("clearance", "foot", "deck")["distance"] == approx(0, abs=1e-3)
    assert [part["name"] for part in robot("tree")["parts"] if "joint" not in part] == ["deck"]
