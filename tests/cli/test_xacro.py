"""xacro: its expressions against Python's, its elements, its errors and its limits."""

import json
import math
import resource
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

import pytest
from pytest import approx

from support.cli import Robot
from support.paths import CORPUS
from support.robots import check_frames, link, urdf

EXPRESSIONS = [
    "1 + 2 * 3 ** 2", "-2 ** 2", "2 ** -1", "7 / 2", "6 / 3", "-7 // 2", "-7 % 3", "7.5 % -2",
    "0.1 + 0.2", "1e-5", "1e16", "1.5e300 * 10", "0x1f", "1 < 2 <= 2 != 3", "not 0 and 'a'",
    "'' or []", "None is None", "'b' if 0 else 'c'", "3 not in (1, 2)", "'ur' in 'ur5e'",
    "[1, 2.0, 'x', None, True]", "(1,)", "[1, 2, 3][::-1]", "'abcdef'[1:-2]", "'größe'[2:4]",
    "[1] * 2 + [3]", "'ab' * 2", "dict(a=1, b=[2])['b'][0]", "list(dict(b=1, a=2).keys())",
    "[x * x for x in range(1, 9, 2) if x != 3]", "[a + b for a, b in zip([1, 2], [3, 4])]",
    "sorted([3, 1, 2])", "max(1, 2.5)", "min([4, 2])", "sum([1, 2.5])", "abs(-3)", "len('größe')",
    "round(2.5)", "round(3.14159, 2)", "int('12') + int(-2.7)", "float('1e3')", "bool('0')",
    "str(1.0) + 'x'", "'%s_%02d_%.2f' % ('a', 3, 2.345)", "' a b  c'.split()", "'a,,b'.split(',')",
    "'-'.join(['a', 'b'])", "'Ab'.lower().replace('a', 'c')", "'left'.startswith('le')",
    "radians(30)", "atan2(1, -1)", "sqrt(2) * cos(pi / 4)", "floor(-1.5)", "math.pi",
    "list(map(float, '1 2'.split()))", "any([0, '']) or all([1])", "1 // 0.1", "round(2.675, 2)",
    "nan >= 1", "type('a') == str", "round(1250, -2)",
]


def xacro(*elements):
    return urdf(*elements, attributes=' xmlns:xacro="http://www.ros.org/wiki/xacro"')


def prop(name, value, more=""):
    return f'<xacro:property name="{name}" value={quoteattr(value)} {more}/>'


def macro(name, params, *body):
    return f'<xacro:macro name="{name}" params="{params}">{"".join(body)}</xacro:macro>'


def note(text):
    """An element of no tool's, which an export keeps."""
    return f"<note>{escape(text)}</note>"


def notes(cli, *elements, options=(), name="robot.urdf.xacro"):
    cli.json("convert", cli.write(name, xacro(link("a"), *elements)), "out/robot.urdf", "--force",
             *options)
    return [each.text for each in ElementTree.parse(cli.folder / "out/robot.urdf").iter("note")]


def test_expressions_give_what_python_gives(cli):
    got = notes(cli, *(note(f"=${{{text}}}") for text in EXPRESSIONS))

    assert dict(zip(EXPRESSIONS, got, strict=True)) == {
        text: f"={eval(text, {**vars(math), 'math': math})}" for text in EXPRESSIONS}


def test_properties_are_lazy_and_have_scopes(cli):
    assert notes(cli, prop("a", "${2 * b}"), prop("b", "4"), prop("c", "outer"),
                 macro("m", "", prop("c", "inner"), prop("d", "${c}", 'scope="parent"')),
                 "<xacro:m/>", note("${a} ${c} ${d} $${a}")) == ["8 outer inner ${a}"]


def test_macros_take_defaults_and_blocks(cli):
    body = note("${a} ${b} ${c}") + "".join(
        f'<xacro:insert_block name="{name}"/>' for name in ("many", "one"))

    assert notes(cli, prop("c", "3"), macro("m", "a b:='x y' c:=^ *one **many", body),
                 f'<xacro:m a="1">{note("one")}<all>{note("p")}{note("q")}</all></xacro:m>') == [
        "1 x y 3", "p", "q", "one"]


def test_a_macro_may_call_itself_until_a_condition_ends_it(cli):
    body = note("${n}") + '<xacro:if value="${n > 1}"><xacro:m n="${n - 1}"/></xacro:if>'

    assert notes(cli, macro("m", "n", body), '<xacro:m n="100"/>',
                 f'<xacro:unless value="true">{note("no")}</xacro:unless>') == [
        str(n) for n in range(100, 0, -1)]


def test_arguments(cli):
    elements = ('<xacro:arg name="side" default="left"/>', note("$(arg side)"))

    assert notes(cli, *elements) == ["left"]
    assert notes(cli, *elements, options=["--arg", "side=<a&b>"]) == ["<a&b>"]
    assert "--arg kind=VALUE" in cli.refusal(
        "tree", cli.write("b.xacro", xacro(link("$(arg kind)"))))


def test_the_environment_reaches_a_file_only_as_an_argument(cli):
    cli.environment["LASER"] = "secret"

    assert notes(cli, note("$(optenv LASER none)")) == ["none"]
    assert notes(cli, note("$(env LASER)"), options=["--arg", "LASER=sick"]) == ["sick"]
    assert "LASER" in cli.refusal("tree", "robot.urdf.xacro")


@pytest.mark.parametrize("way", ["beside", "option", "ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH"])
def test_a_package_is_found(cli, tmp_path_factory, way):
    far = cli.folder if way == "beside" else tmp_path_factory.mktemp("far") / "a" / "b" / "c" / "d"
    package = far / ("share" if way == "AMENT_PREFIX_PATH" else "") / f"kit_{way}"
    package.mkdir(parents=True)
    (package / "m.xacro").write_text(xacro(prop("p", "7"), macro("m", "", note("found"))))
    if way.isupper():
        cli.environment[way] = str(far)

    assert notes(cli, f'<xacro:include filename="$(find kit_{way})/m.xacro" ns="kit"/>',
                 "<xacro:kit.m/>", note("${kit.p}"),
                 options=["--package-path", far] * (way == "option")) == ["found", "7"]


def test_yaml_has_units_and_anchors(cli):
    cli.write("sheet.yaml", "a: &a {turn: !degrees 90, reach: !millimeters 250}\n"
                            "b: *a\nlist: [1, 2.5, yes, '3']\n")

    assert notes(cli, prop("y", "${xacro.load_yaml('sheet.yaml')}"),
                 note("${y.b.turn} ${y['a']['reach']} ${y.list}")) == [
        f"{math.pi / 2} 0.25 [1, 2.5, True, '3']"]


def test_an_error_names_its_file_its_line_and_the_macros(cli):
    cli.write("inner.xacro", xacro("", macro("inner", "", link("${lenght}"))))
    message = cli.refusal("tree", cli.write("outer.xacro", xacro(
        '<xacro:include filename="inner.xacro"/>', prop("length", "1"),
        macro("outer", "", "<xacro:inner/>"), "<xacro:outer/>")))

    for wanted in ("inner.xacro:3: ", "Did you mean “length”?", "“inner”", "outer.xacro:4",
                   "“outer”", "outer.xacro:5"):
        assert wanted in message


DOUBLING = "".join(macro(f"m{i}", "", f"<xacro:m{i + 1}/>" * 2) for i in range(60))

# By name: the elements, and a part of the refusal.
RUNAWAYS = {
    "macro": (macro("m", "", "<xacro:m/>") + "<xacro:m/>", "using itself"),
    "file": ('<xacro:include filename="a.xacro"/>', "using itself"),
    "property": (prop("p", "${p + 1}") + note("${p}"), "defined by itself"),
    "doubling": (DOUBLING + macro("m60", "", note("x")) + "<xacro:m0/>", "limit of 300 MB"),
    "yaml": (note("${xacro.load_yaml('bomb.yaml')}"), "aliases"),
    "text": (note("${'ab' * 10**10}"), "limit of 300 MB"),
    "range": (note("${sum(range(10**12))}"), "limit of 300 MB"),
    "brackets": (note("${" + "(" * 50000 + "}"), "nested deeper"),
    "yaml-itself": (note("${load_yaml('self.yaml')}"), "using itself"),
    "hidden": (note("${load_yaml('.secrets/a.yaml')}"), "not be hidden"),
    "import": (note("${__import__('os')}"), "runs no code"),
    "class": (note("${().__class__}"), "runs no code"),
    "open": (note("${open('a.xacro')}"), "“open”"),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_what_would_run_away_is_refused_within_a_gigabyte(cli, name):
    def cap_memory():
        if b"__asan_init" not in Path(cli.program).read_bytes():
            resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    elements, cause = RUNAWAYS[name]
    cli.write("self.yaml", "[" * 60 + """!radians "load_yaml('self.yaml')" """ + "]" * 60)
    cli.write(".secrets/a.yaml", "key: 1")
    cli.write("bomb.yaml", "a0: &a0 [x]\n" + "".join(
        f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(30)))

    assert cause in cli.run("tree", cli.write("a.xacro", xacro(link("a"), elements)), code=2,
                            preexec_fn=cap_memory).stderr


ANSWERS = CORPUS / "xacro.json"
ENTRIES = json.loads(ANSWERS.read_text()) if ANSWERS.is_file() else []


@pytest.mark.skipif(not ENTRIES, reason="the corpus of real robots is absent")
@pytest.mark.parametrize("entry", ENTRIES, ids=[Path(entry["file"]).name for entry in ENTRIES])
def test_a_vendors_robot(cli, entry):
    robot = Robot(cli, CORPUS / entry["file"])
    arguments = [f"--arg={name}={value}" for name, value in entry["args"].items()]

    assert len(robot("tree", *arguments)["parts"]) == entry["links"]
    assert robot("mass", *arguments)["mass"] == approx(entry["mass"], abs=1e-6)
    for pose in entry["poses"]:
        check_frames(robot.frames(*arguments, *(f"{name}={value}" for name, value
                                                in pose["joints"].items())), pose["frames"])
