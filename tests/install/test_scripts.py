"""The scripts in build-aux that judge other things."""

import json
import subprocess

import pytest

from support.paths import TOP

SCRIPTS = TOP / "build-aux"


def outcome(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    return result.returncode, result.stdout


def check_layers(folder, path, header):
    for name, text in [("model/scene.h", ""), (path, f"/* A file. */\n#include {header}\n")]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return outcome(SCRIPTS / "check-layers", folder)


@pytest.mark.parametrize("path, header", [
    ("model/part.c", '"model/scene.h"'),
    ("formats/xml/read.c", '"model/scene.h"'),
    ("editor/window.c", "<adwaita.h>"),
    ("base/file.c", "<math.h>"),
])
def test_layers_allow(tmp_path, path, header):
    assert check_layers(tmp_path, path, header) == (0, "")


@pytest.mark.parametrize("path, header, complaint", [
    ("math/box.h", '"model/scene.h"', "box.h:2: math may not include model"),
    ("math/box.h", "<model/scene.h>", "math may not include model"),
    ("math/box.h", '"../model/scene.h"', "math may not include model"),
    ("cli/main.c", '"editor/words.h"', "cli may not include editor"),
    ("render/view.c", "<gtk/gtk.h>", "only editor"),
    ("cli/main.c", "<adwaita.h>", "only editor"),
    ("extras/any.c", "<math.h>", "extras is in no layer"),
])
def test_layers_refuse(tmp_path, path, header, complaint):
    code, output = check_layers(tmp_path, path, header)

    assert code == 1
    assert complaint in output


def test_a_cycle_is_refused(tmp_path):
    assert check_layers(tmp_path, "model/draft.h", '"model/scene.h"') == (0, "")

    code, output = check_layers(tmp_path, "model/scene.c", '"model/draft.h"')
    assert code == 1
    assert "include each other" in output


@pytest.mark.parametrize("programs, code, line", [
    ([("OK", "1..2\nok 1 a\nok 2 b\n"), ("OK", "ok 1 c\n")], 0, "3 passed, 0 failed"),
    ([("OK", "ok 1 a\nok 2 b # SKIP why\n# ok 3\n")], 0, "1 passed, 0 failed, 1 skipped"),
    ([("FAIL", "not ok 1 a\nnot ok 2 b\nok 3 c\n")], 1, "1 passed, 2 failed"),
    ([("ERROR", "1..2\nok 1 a\n")], 1, "1 passed, 1 failed"),
    ([("TIMEOUT", "")], 1, "0 passed, 1 failed"),
    ([], 1, "0 passed, 0 failed"),
], ids=["passes", "a skip", "failures", "a crash", "a time-out", "nothing"])
def test_counting(tmp_path, programs, code, line):
    log = tmp_path / "testlog.json"
    log.write_text("".join(json.dumps({"result": result, "stdout": output}) + "\n"
                           for result, output in programs))

    assert outcome(SCRIPTS / "count-tests", log) == (code, line + "\n")


def test_a_missing_log_is_a_failure(tmp_path):
    assert outcome(SCRIPTS / "count-tests", "--passed", "2", tmp_path / "absent") == (
        1, "2 passed, 1 failed\n")
