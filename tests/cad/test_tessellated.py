"""The tessellated geometry of AP242, and what is said of surfaces that cannot be read."""

import pytest
from pytest import approx

from iges import Iges
from step import BOX_SIDES, Step, Y, box_corners, listed, reals

BRICK = (10, 20, 30)


@pytest.fixture(autouse=True)
def own_cache(cli):
    cli.environment["XDG_CACHE_HOME"] = str(cli.folder / "cache")


def lists(rows):
    return listed(listed(str(index) for index in row) for row in rows)


def coordinates(step, size=BRICK, at=(0, 0, 0)):
    return step.add(f"COORDINATES_LIST('',8,{listed(map(reals, box_corners(size, at)))})")


def sides(step, form="TRIANGULATED_FACE('',{},4,(),$,{},((1,2,3),(1,3,4)))", **box):
    """The form takes the coordinates, and the side's four indices into them."""
    points = coordinates(step, **box)
    return [step.add(form.format(points, listed(str(i + 1) for i in side))) for side in BOX_SIDES]


def solid(step, faces=None, name="", link="$", kind="TESSELLATED_SOLID"):
    return step.add(f"{kind}('{name}',{listed(faces or sides(step))},{link})")


def surface_set(step):
    fans = lists([index + 1 for index in side] for side in BOX_SIDES)
    return step.add(f"COMPLEX_TRIANGULATED_SURFACE_SET('',{coordinates(step)},8,(),(),(),{fans})")


def product(step, name, *items):
    made = step.product(name, *items)
    step.entities[-2] = "TESSELLATED_" + step.entities[-2]
    return made


def info(cli, step, name="part.step"):
    cli.write(name, step.text())
    return cli.json("info", name, "--bodies"), cli.run("info", name).stderr


def bodies(answer):
    return [(body["name"], approx(body["min"] + body["max"], abs=1e-6))
            for body in answer["bodies"]]


FORMS = {
    "solid": lambda step: [solid(step)],
    "shell": lambda step: [solid(step, kind="TESSELLATED_SHELL")],
    "loose faces": sides,
    "set": lambda step: [surface_set(step)],
    "set of sets": lambda step: [step.add("TESSELLATED_GEOMETRIC_SET(''," + listed(sides(
        step, "TRIANGULATED_SURFACE_SET('',{},4,(),{},((1,2,3),(1,3,4)))")) + ")")],
    "a set for each side": lambda step: sides(
        step, "TRIANGULATED_SURFACE_SET('',{},4,(),{},((1,2,3),(1,3,4)))"),
    "strips": lambda step: [solid(step, sides(
        step, "COMPLEX_TRIANGULATED_FACE('',{},4,((0.,0.,1.)),$,{},((1,2,4,3)),())"))],
    "inside out": lambda step: [solid(step, sides(
        step, "TRIANGULATED_FACE ( 'a;''(' , {} /* ; */ ,\n4,(),$,{},((3,2,1),(4,3,1)))"))],
    "with an edge": lambda step: [solid(step, [*sides(step), step.add(
        f"TESSELLATED_EDGE('',{coordinates(step)},$,(1,2))")])],
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("unit", [1, 25.4])
def test_a_brick(cli, form, unit):
    step = Step(inches=unit != 1)
    product(step, "Brick", *FORMS[form](step))
    answer, warnings = info(cli, step)

    assert (answer["triangles"], answer["closed"], warnings) == (12, True, "")
    assert answer["volume"] == approx(6000 * unit**3)
    assert bodies(answer) == [("Brick", [0, 0, 0, 10 * unit, 20 * unit, 30 * unit])]


def test_placements_and_names(cli):
    step = Step()
    pair = product(step, "Pair", solid(step, name=r"Gr\X2\00F6\X0\sse"),
                   solid(step, sides(step, size=(1, 1, 1), at=(0, 0, 40)), "Nut"))
    top = step.product("Top")
    step.place(top, pair, step.frame((100, 0, 0), x=Y))
    answer, _ = info(cli, step)

    assert bodies(answer) == [("Grösse", [80, 0, 0, 100, 10, 30]), ("Nut", [99, 0, 40, 100, 1, 41])]


def test_mapped_items(cli):
    step = Step()
    inner = step.represent([step.origin, solid(step)])
    step.entities[-1] = "TESSELLATED_" + step.entities[-1]
    source = step.add(f"REPRESENTATION_MAP({step.origin},{inner})")
    step.product("Row", *(step.add(f"MAPPED_ITEM('',{source},{step.frame((x, 0, 0))})")
                          for x in (20, 50)))
    answer, _ = info(cli, step)

    assert [box for _, box in bodies(answer)] == [[20, 0, 0, 30, 20, 30], [50, 0, 0, 60, 20, 30]]


def test_colours(robot):
    step = Step()
    faces = sides(step)
    item = solid(step, faces)
    product(step, "Brick", item)
    step.paint(item, (1, 0, 0))
    step.paint(faces[0], (0, 0, 1))
    robot("add", robot.cli.write("part.step", step.text()), "--name", "brick")
    robot("convert", "out.wrl")
    text = (robot.cli.folder / "out.wrl").read_text()

    assert "1 0 0" in text and "0 0 1" in text


@pytest.mark.parametrize("linked", [False, True])
def test_a_tessellation_of_an_exact_solid_is_not_a_second_one(cli, linked):
    step = Step()
    exact = step.solid(step.box_faces(BRICK))
    _, representation = step.product("Brick", exact)
    other = step.represent([solid(step, link=exact if linked else "$")])
    step.entities[-1] = "TESSELLATED_" + step.entities[-1]
    step.add(f"SHAPE_REPRESENTATION_RELATIONSHIP('','',{representation},{other})")
    answer, warnings = info(cli, step)

    assert (answer["triangles"], answer["volume"], warnings) == (12, approx(6000), "")


@pytest.mark.parametrize("linked", [False, True])
def test_a_tessellation_of_no_product_is_named_unless_it_is_a_repeat(cli, linked):
    step = Step()
    exact = step.solid(step.box_faces(BRICK))
    step.product("Brick", exact)
    faces = sides(step)
    step.represent([solid(step, faces, link=exact if linked else "$")])
    answer, warnings = info(cli, step)

    assert answer["triangles"] == 12
    assert (f" {faces[0]} " in warnings) != linked


def test_a_tessellation_in_another_file_is_read_or_named(cli):
    inner, outer = Step(), Step()
    product(inner, "Brick", solid(inner))
    cli.write("inner.step", inner.text())
    top = outer.product("Top")
    outer.place(top, outer.external_product("Brick", "inner.step"), outer.origin)
    outer.place(top, outer.product("Own", outer.solid(outer.box_faces(BRICK))), outer.origin)

    answer, warnings = info(cli, outer)

    assert len(answer["bodies"]) == (1 if "inner.step" in warnings else 2)
    assert all(body["triangles"] == 12 for body in answer["bodies"])


def test_annotations_are_not_solids(cli):
    step = Step()
    product(step, "Brick", solid(step))
    letters = step.add(f"TESSELLATED_GEOMETRIC_SET('',({surface_set(step)}))")
    step.add(f"TESSELLATED_ANNOTATION_OCCURRENCE('',(),{letters})")
    answer, warnings = info(cli, step)

    assert (answer["triangles"], warnings) == (12, "")


@pytest.mark.parametrize("rest", ["{},((1,2,5))", "{},((0,1,2))", "(1,2,9),((1,2,3))", "{}"])
def test_a_bad_index_is_refused(cli, rest):
    step = Step()
    faces = sides(step, "TRIANGULATED_FACE('',{},4,(),$," + rest + ")")
    product(step, "Brick", solid(step, faces))

    assert f"tessellation {faces[0]} " in cli.refusal("info", cli.write("part.step", step.text()))


@pytest.mark.parametrize("make", [
    lambda step: step.add(f"CUBIC_BEZIER_TRIANGULATED_FACE('',{coordinates(step)},8,(),$,())"),
    lambda step: step.add("CSG_SOLID(''," + step.add(f"BLOCK('',{step.origin},1.,2.,3.)") + ")"),
    lambda step: step.add("FUTURE_SOLID('')"),
    lambda step: step.face("NO_SUCH_SURFACE('')", []),
], ids=["bezier", "csg", "unknown", "face"])
def test_what_is_dropped_is_named(cli, make):
    step = Step()
    lost = make(step)
    step.product("Two", step.solid(step.box_faces(BRICK)), lost)
    answer, warnings = info(cli, step)

    assert answer["volume"] == approx(6000)
    assert f" {lost} " in warnings


def test_a_dropped_iges_solid_is_named(cli):
    iges = Iges()
    iges.box_faces(BRICK)
    sphere = iges.add(158, 5., 50., 0., 0.)
    answer, warnings = info(cli, iges, "part.iges")

    assert answer["volume"] == approx(6000)
    assert f"D{sphere} " in warnings


def test_exact_bodies_keep_their_names(cli):
    step = Step()
    product(step, "part", solid(step, sides(step, at=(50, 0, 0))))
    step.product("part", step.solid(step.box_faces(BRICK)))

    assert bodies(info(cli, step)[0]) == [("part", [0, 0, 0, 10, 20, 30]),
                                          ("part 2", [50, 0, 0, 60, 20, 30])]


def test_half_tessellated(faults):
    answer = faults.json("info", "half-tessellated.step", "--bodies")

    assert (answer["triangles"], answer["volume"]) == (8, approx(2000))
    assert bodies(answer) == [("exact", [0, 0, 0, 10, 20, 30]), ("faceted", [50, 0, 0, 60, 20, 30])]
