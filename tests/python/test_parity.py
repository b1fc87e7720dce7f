"""Walks the table of operations: each is in every front end, and does the same in all."""

import inspect
import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import mortise
import pytest

from cad.step import Step
from install.commands import run
from support.paths import TOP

TABLE = {command["name"]: command for command in mortise.commands()["commands"]}

CRANK, KIT = "slider-crank/slider-crank.xml", "slider-crank/loose-parts.xml"
ARM, LINKS = "planar-arm/planar-arm.xml", "paper/j3-j4.xml"
PISTON, EXERCISE = "piston/piston.xml", "planetary/exercise.xml"

# These need a host, or save the time of day; test_labs.py has them.
OF_LABS = ["serve", "invite", "lab", "undo", "submit"]

# For each operation: its robot, its words on the command line, and the same call in Python.
CASES = {
    "exercise": (CRANK, "task.xml --decoys 2 --force",
                 lambda r: r.exercise("task.xml", decoys=2, force=True)),
    "attempts": (EXERCISE, "", lambda r: r.attempts()),
    "info": (None, "paper/j3.wrl --bodies", lambda m: m.info("paper/j3.wrl", bodies=True)),
    "bounds": (None, "paper/j3.wrl --pieces 2", lambda m: m.bounds(Path("paper/j3.wrl"), pieces=2)),
    "features": (None, "paper/j3.wrl", lambda m: m.features("paper/j3.wrl")),
    "commands": (None, "", lambda m: m.commands()),
    "new": (LINKS, "--force", lambda r: r.new(force=True)),
    "arm": (KIT, "--rows 'R 0 0 90 0' --modified",
            lambda r: r.arm(rows="R 0 0 90 0", modified=True)),
    "add": (LINKS, "paper/j4.wrl --unit 2.5", lambda r: r.add("paper/j4.wrl", unit=2.5)),
    "include": (LINKS, f"{ARM} --to J4 --prefix a_",
                lambda r: r.include(ARM, to="J4", prefix="a_")),
    "sensor": (LINKS, "J4 --type lidar --fov 90", lambda r: r.sensor("J4", type="lidar", fov=90)),
    "sensors": (LINKS, "", lambda r: r.sensors()),
    "frame": (LINKS, "tool --on J4", lambda r: r.frame("tool", on="J4")),
    "merge": (KIT, "rod crank --name both", lambda r: r.merge("rod", "crank", name="both")),
    "split": ("balls.xml", "balls", lambda r: r.split("balls")),
    "place": (LINKS, "J4 --at -1,2,3 --scale 2", lambda r: r.place("J4", at=(-1, 2, 3), scale=2)),
    "shift": (KIT, "rod crank --angle 30", lambda r: r.shift("rod", "crank", angle=30)),
    "rename": (LINKS, "-- J4 -腕", lambda r: r.rename("J4", "-腕")),
    "remove": (LINKS, "J3", lambda r: r.remove("J3")),
    "duplicate": (KIT, "rod crank", lambda r: r.duplicate(["rod", "crank"])),
    "mirror": (LINKS, "J4 --axis x", lambda r: r.mirror("J4", axis="x")),
    "shape": (LINKS, "J4 --for looks", lambda r: r.shape("J4", for_="looks")),
    "dimension": (PISTON, "stroke=50", lambda r: r.dimension({"stroke": 50})),
    "library": (None, "", lambda m: m.library()),
    "remember": (PISTON, "rod eye --shape 2 --shape 5 --force",
                 lambda r: r.remember("rod", "eye", shape=[2, 5], force=True)),
    "insert": (PISTON, "rod dimple --at 55,0,2",
               lambda r: r.insert("rod", "dimple", at=(55, 0, 2))),
    "adapter": (KIT, "base crank --circle-a 4,40 --circle-b 3,20 --screw-b M3",
                lambda r: r.adapter("base", "crank", circle_a=(4, 40), circle_b=(3, 20),
                                    screw_b="M3")),
    "unit": (LINKS, "J4 --unit cm", lambda r: r.unit("J4", unit="cm")),
    "replace": (LINKS, "J4 paper/j3.wrl", lambda r: r.replace("J4", "paper/j3.wrl")),
    "refine": ("balls.xml", "balls --fineness coarse",
               lambda r: r.refine("balls", fineness="coarse")),
    "update": (LINKS, "paper/j4.wrl paper/j3.wrl",
               lambda r: r.update("paper/j4.wrl", "paper/j3.wrl")),
    "reload": (LINKS, "", lambda r: r.reload()),
    "align": (ARM, "forearm --to base", lambda r: r.align("forearm", to="base")),
    "centre": (LINKS, "J4 --on J3 --axis y --from outside",
               lambda r: r.centre("J4", on="J3", axis="y", from_="outside")),
    "clearance": (ARM, "base forearm elbow=170",
                  lambda r: r.clearance("base", "forearm", {"elbow": 170})),
    "attach": (KIT, "rod --to base --joint revolute --limits -5,5",
               lambda r: r.attach("rod", to="base", joint="revolute", limits=[-5, 5])),
    "joint": (LINKS, "elbow --joint continuous --effort 3 --control velocity",
              lambda r: r.joint("elbow", joint="continuous", effort=3, control="velocity")),
    "reparent": (KIT, "rod --to base", lambda r: r.reparent("rod", to="base")),
    "couple": (ARM, "elbow --to shoulder --ratio -2",
               lambda r: r.couple("elbow", to="shoulder", ratio=-2)),
    "detach": (LINKS, "J4", lambda r: r.detach("J4")),
    "mate": (KIT, "crank base", lambda r: r.mate("crank", "base")),
    "articulate": (LINKS, "--base J3", lambda r: r.articulate(base="J3")),
    "gears": (KIT, "crank base", lambda r: r.gears("crank", "base")),
    "close": (CRANK, "rod piston --open", lambda r: r.close("rod", "piston", open=True)),
    "slots": (KIT, "rod --hide 1", lambda r: r.slots("rod", hide=1)),
    "tree": (CRANK, "", lambda r: r.tree()),
    "settings": (LINKS, "--floor -3 --name R", lambda r: r.settings(floor=-3, name="R")),
    "validate": (LINKS, "", lambda r: r.validate()),
    "pack": (LINKS, "packed", lambda r: r.pack("packed")),
    "pose": (CRANK, "crank=40 --save-as a", lambda r: r.pose("crank=40", save_as="a")),
    "check": (LINKS, "elbow=9 --adjacent", lambda r: r.check("elbow=9", adjacent=True)),
    "allow": (KIT, "rod crank", lambda r: r.allow("rod", "crank")),
    "reach": (ARM, "tip --at 300,200,0 --save",
              lambda r: r.reach("tip", at=(300, 200, 0), save=True)),
    "kinematics": (ARM, "tip elbow=30", lambda r: r.kinematics("tip", "elbow=30")),
    "workspace": (ARM, "tip --cell 40", lambda r: r.workspace("tip", cell=40)),
    "timeline": (ARM, "--poses motion.csv", lambda r: r.timeline(poses="motion.csv")),
    "plan": (ARM, "elbow=9 --save", lambda r: r.plan({"elbow": 9}, save=True)),
    "torque": (ARM, "--payload 2", lambda r: r.torque(payload=2)),
    "plot": (ARM, "--poses motion.csv -o a.svg", lambda r: r.plot(poses="motion.csv", o="a.svg")),
    "animate": (ARM, "--poses motion.csv -o a.gif --size 40,30",
                lambda r: r.animate(poses="motion.csv", o="a.gif", size=(40, 30))),
    "limits": (ARM, "elbow --save", lambda r: r.limits("elbow", save=True)),
    "swept": (ARM, "--poses motion.csv --cell 20", lambda r: r.swept(poses="motion.csv", cell=20)),
    "move": (KIT, "rod --by 0,90,0", lambda r: r.move("rod", by=(0, 90, 0))),
    "path": (KIT, "rod --by 0,0,40 --by 9,0,0",
             lambda r: r.path("rod", by=[(0, 0, 40), (9, 0, 0)])),
    "simulate": (LINKS, "--time 0.05 --save", lambda r: r.simulate(time=0.05, save=True)),
    "set": (LINKS, "J4 --material steel --colour '#102030'",
            lambda r: r.set("J4", material="steel", colour="#102030")),
    "mass": (LINKS, "", lambda r: r.mass()),
    "simplify": (LINKS, "J4 --as hull", lambda r: r.simplify("J4", as_="hull")),
    "matrix": (ARM, "--samples 99", lambda r: r.matrix(samples=99)),
    "limb": (ARM, "end forearm tip", lambda r: r.limb("end", "forearm", "tip")),
    "readiness": (KIT, "--to mjcf", lambda r: r.readiness(to="mjcf")),
    "convert": (LINKS, "out.urdf", lambda r: r.convert("out.urdf")),
    "render": (LINKS, "-o a.png --size 40,30", lambda r: r.render(o="a.png", size=(40, 30))),
}


@pytest.fixture(scope="module", autouse=True)
def own_library(tmp_path_factory):
    """One for all the tests, since GLib asks only once where it is."""
    home = tmp_path_factory.mktemp("data")
    (home / "mortise/features").mkdir(parents=True)
    (home / "mortise/features/dimple.xml").write_text(
        '<assembly version="1"><part name="dimple"><sphere radius="1" void="true"/></part>'
        '</assembly>')
    os.environ["XDG_DATA_HOME"] = str(home)


def flags(command):
    return {("--" if len(parameter["name"]) > 1 else "-") + parameter["name"]
            for parameter in command["parameters"] if not parameter["positional"]}


def lay_out(folder):
    for sample in ("paper", "piston", "planar-arm", "planetary", "slider-crank"):
        shutil.copytree(TOP / "models" / sample, folder / sample)

    step = Step()
    step.product("small", step.ball(10))
    step.product("large", step.ball(20))
    (folder / "balls.step").write_text(step.text())
    (folder / "balls.xml").write_text(
        '<assembly version="1"><part name="balls"><mesh file="balls.step"/></part></assembly>')
    (folder / "motion.csv").write_text("time,elbow\n0,0\n1,40\n")


@pytest.mark.filterwarnings("ignore::mortise.RobotWarning")
@pytest.mark.parametrize("name", [name for name in TABLE if name not in OF_LABS])
def test_python_does_what_the_command_line_does(cli, monkeypatch, name):
    sample, words, call = CASES[name]
    monkeypatch.chdir(cli.folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cli.folder))
    lay_out(cli.folder)

    robot = mortise.open(sample) if sample else mortise
    answer = call(robot)
    shutil.rmtree("packed", ignore_errors=True)
    printed = cli.run(name, *filter(None, [sample]), "--json", *shlex.split(words),
                      code=int(not answer.ok)).stdout

    # How long a plan took to find differs from run to run.
    assert {**answer, "seconds": 0} == {**json.loads(printed), "seconds": 0}
    if sample:
        twin = Path(sample).with_name("twin.xml")
        robot.save(twin)
        mortise.open(sample).save(sample)
        assert twin.read_text() == Path(sample).read_text()


@pytest.mark.parametrize("name", TABLE)
def test_every_option_is_offered_everywhere(cli, name):
    command = TABLE[name]
    function = getattr(mortise.Robot if command["robot"] else mortise, name)
    keywords = inspect.signature(function).parameters
    completed = run("bash", "-c", '. "$0"; COMP_WORDS=(mortise-cli "$1" -); COMP_CWORD=2; '
                    '_mortise_cli; echo "${COMPREPLY[@]}"', os.environ["MORTISE_COMPLETION"], name)
    manual = Path(os.environ["MORTISE_MAN_PAGE"]).read_text().replace("\\-", "-")
    section = manual.split(f".Cm {name} ")[1].split(".Cm ")[0]

    assert flags(command) <= set(cli.run(name, "--help").stdout.split())
    opening = {"--arg", "--package-path"} if command["robot"] in ("read", "edited") else set()

    assert sorted(completed.split()) == sorted(flags(command) | opening | {"--json", "--help"})
    assert flags(command) - {"--dry-run"} <= set(re.findall(r"\.Op (\S+)", section))
    assert len(keywords) == len(command["parameters"]) + bool(command["robot"])
    assert command["summary"] in function.__doc__


def test_no_operation_hides_what_a_robot_has_besides():
    assert not set(TABLE) & set(dir(mortise.Robot.__base__))


def test_the_reference_is_made_from_the_table(cli):
    """If this fails: meson compile -C _build reference"""
    table = cli.write("table.json", cli.run("commands", "--json").stdout)
    run(sys.executable, TOP / "build-aux/make-from-table", "reference", cli.folder / "new", table)

    assert (cli.folder / "new").read_text() == (TOP / "docs/reference/commands.md").read_text()


@pytest.mark.skipif("MORTISE" not in os.environ, reason="the editor is not built")
def test_the_editor_changes_a_document_only_by_operations():
    """What editing.c commits is an MtRun, which only running commands makes."""
    objects = Path(os.environ["MORTISE"] + ".p")
    needs = {path.name: run("nm", "--undefined-only", path).split()
             for path in objects.glob("editor_*.o")}

    def users(symbol):
        return [name for name, symbols in needs.items() if symbol in symbols]

    assert users("mt_document_commit") == ["editor_state_editing.c.o"]
    assert sorted(users("mt_document_reset")) == ["editor_state_lab-session.c.o",
                                                  "editor_state_workbench.c.o"]
    assert not [path for path in (TOP / "src/editor").rglob("*.c")
                if re.search(r"\(MtRun\)\s*{|run->(scene|edits) =[^=]", path.read_text())]
