"""No work is lost."""

import resource
import shutil

from support.desktop import wait_for
from support.paths import CASES


def recovery_copies(home):
    return list((home / ".local" / "state" / "mortise" / "recovery").glob("*.xml"))


def test_work_is_recovered_after_a_kill(start, paper, cli, tmp_path):
    before = paper.read_bytes()
    editor = start(paper)
    editor.enter("Value of elbow", 42)
    wait_for(lambda: any('"42"' in copy.read_text() for copy in recovery_copies(tmp_path)),
             "the autosave")
    editor.kill()
    assert paper.read_bytes() == before

    editor = start()
    editor.sees("“j3-j4.xml”")
    editor.click("Recover", "button")
    editor.find("• j3-j4.xml", "label")
    editor.save()
    assert cli.json("pose", paper)["joints"] == {"elbow": 42}

    editor.quit()
    assert not recovery_copies(tmp_path)


def test_closing_asks_first(start, paper, tmp_path):
    editor = start(paper)
    editor.enter("Value of elbow", 5)
    editor.keys("ctrl+w")
    editor.click("Cancel", "button")
    editor.expect("Value of elbow", 5)

    editor.keys("ctrl+q")
    editor.click("Save", "button")
    assert editor.process.wait(40) == 0
    assert 'value="5"' in paper.read_text()

    editor = start(paper)
    editor.enter("Value of elbow", 6)
    wait_for(lambda: recovery_copies(tmp_path), "the autosave")
    editor.keys("ctrl+w")
    editor.click("Discard", "button")
    assert editor.process.wait(40) == 0
    assert 'value="5"' in paper.read_text()
    assert not recovery_copies(tmp_path)


def test_anothers_change_is_not_overwritten_unasked(start, paper, cli):
    editor = start(paper)
    editor.enter("Value of elbow", 5)
    cli.json("rename", paper, "J4", "theirs")
    editor.keys("ctrl+s")
    editor.sees("changed by another program")
    assert "theirs" in paper.read_text()

    editor.click("Overwrite", "button")
    wait_for(lambda: "theirs" not in paper.read_text(), "the file to be overwritten")


def test_a_full_disk_leaves_the_file_whole_and_the_work_open(start, paper):
    before = paper.read_bytes()
    editor = start(paper)
    editor.enter("Value of elbow", 5)
    limits = resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE, (100, limits[1]))
    editor.keys("ctrl+s")
    editor.sees("The Assembly Was Not Saved")
    assert paper.read_bytes() == before

    resource.prlimit(editor.process.pid, resource.RLIMIT_FSIZE, limits)
    editor.click("Cancel", "button")
    editor.save()
    assert 'value="5"' in paper.read_text()


def test_missing_meshes_are_marked_and_located(start, paper, cli, tmp_path):
    (tmp_path / "moved").mkdir()
    for name in ("j3.wrl", "j4.wrl"):
        (tmp_path / name).rename(tmp_path / "moved" / name)

    editor = start(paper)
    editor.find("Its mesh is missing")
    editor.click("J4", "list item")
    editor.click("Part", "tab")
    editor.click("Locate…", "button")
    editor.choose_file("Choose the Part's File", tmp_path / "moved" / "j4.wrl")
    editor.sees("80 × 180 × 60 mm")
    editor.save()
    assert cli.json("validate", paper)["valid"]


def test_a_part_that_changes_on_disk_is_offered_again(start, paper, tmp_path):
    editor = start(paper)
    editor.click("J4", "list item")
    editor.click("Part", "tab")
    shutil.copyfile(CASES / "cube.wrl", tmp_path / "j4.wrl")
    editor.sees("“j4.wrl” has changed on disk")
    editor.click("Reload", "button")
    editor.sees("20 × 20 × 20 mm")
    editor.sees("Revolute, on J3")


def test_saving_with_parts_makes_a_portable_folder(start, paper, cli, tmp_path):
    editor = start(paper)
    editor.find("elbow", "slider")
    editor.choose_from_main_menu("Save with Parts…")
    editor.choose_file("Save with Parts in a New Folder", tmp_path / "kit")
    editor.sees("in the folder “kit”")
    editor.kill()

    for name in ("j3.wrl", "j4.wrl"):
        (tmp_path / name).unlink()
    (tmp_path / "kit").rename(tmp_path / "sent")
    assert cli.json("validate", "sent/kit.xml")["valid"]


def test_a_long_load_can_be_cancelled(start, paper, cli):
    ball = "Transform { translation %d 0 0 children Shape { geometry Sphere {} } }\n"
    heavy = cli.write("heavy/0.wrl", "#VRML V2.0 utf8\n" + "".join(ball % i for i in range(20)))
    for number in range(1, 400):
        shutil.copyfile(heavy, heavy.with_name(f"{number}.wrl"))

    editor = start(heavy.parent)
    editor.find("Progress", "progress bar")
    editor.click("Cancel", "button")
    editor.misses("Progress", "progress bar")

    editor.click("Two Links", "list item")
    editor.sees("2 parts")


def test_a_name_that_is_being_typed_is_saved(start, paper):
    editor = start(paper)
    editor.click("J4", "list item")
    editor.keys("F2")
    editor.type("fore & <b>")
    editor.keys("ctrl+s")
    wait_for(lambda: "fore &amp; &lt;b&gt;" in paper.read_text(), "the new name")
    editor.find("fore & <b>", "list item")


def test_discarding_one_window_leaves_the_other(start, paper):
    editor = start(paper, environment={"MALLOC_PERTURB_": "165", "G_SLICE": "always-malloc"})
    editor.enter("Value of elbow", 5)
    editor.keys("ctrl+n")
    editor.click("Two Links", "list item")
    editor.enter("Value of elbow", 6)
    editor.keys("ctrl+w")
    editor.click("Discard", "button")
    editor.expect("Value of elbow", 5)
