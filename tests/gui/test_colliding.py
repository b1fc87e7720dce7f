"""The list of collisions, and convex pieces."""

from support.desktop import wait_for
from support.pictures import changed_share

# The arm starts within its base. It meets the wall after 20 mm, and hangs 5 mm below zero.
SLIDER = """<assembly version="1">
  <part name="base" role="fixed"><box size="10 10 10"/></part>
  <part name="arm"><box size="10 10 10"/></part>
  <part name="wall" role="environment" at="35 0 0"><box size="10 10 10"/></part>
  <joint name="slide" type="prismatic" parent="base" child="arm" at="5 0 0" axis="1 0 0"/>
</assembly>"""

CORNER = """<assembly version="1">
  <part name="corner"><box size="40 10 10" at="15 0 0"/><box size="10 40 10" at="0 15 0"/></part>
</assembly>"""


def test_a_collision_is_listed_and_allowed(start, cli):
    path = cli.write("slider.xml", SLIDER)
    editor = start(path)
    editor.click("Joints", "tab")
    editor.sees("No collisions")

    editor.enter("Value of slide", 25)
    editor.click("Allow arm and wall to overlap", "button")
    editor.sees("No collisions")
    editor.save()
    cli.json("check", path)

    editor.click("Undo", "button")
    editor.sees("1 collision")


def test_the_options_add_neighbours_and_the_floor(start, cli):
    editor = start(cli.write("slider.xml", SLIDER))
    editor.click("Joints", "tab")
    editor.click("Collision Options")
    editor.keys("space")
    editor.sees("base and arm")

    editor.keys("Tab", "space")
    editor.sees("arm and the floor")

    editor.keys("Tab")
    editor.type("-6")
    editor.keys("Return")
    editor.sees("1 collision")
    editor.keys("Escape")
    editor.save()
    assert cli.json("settings", "slider.xml")["floor"] == -6


def test_pieces_follow_an_edit_on_another_page(start, cli):
    editor = start(cli.write("corner.xml", CORNER))
    editor.click("corner", "list item")
    editor.click("View", "tab")
    plain = editor.view()

    editor.click("Convex pieces", "switch")
    wait_for(lambda: changed_share(plain, editor.view()) > 0.01, "the pieces")
    pieces = editor.view()

    editor.click("Part", "tab")
    editor.enter("Scale Z", 2)
    editor.enter("Scale Z", 1)
    wait_for(lambda: changed_share(pieces, editor.view()) == 0, "the pieces of the new solid")
