"""Help, and commands that are typed wrongly."""

import pytest

COMMANDS = ["info", "bounds", "new", "add", "place", "align", "centre", "clearance", "attach",
            "joint", "detach", "remove", "rename", "tree", "settings", "pose", "validate",
            "split", "couple", "convert"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    example = cli.run(command, "--help").stdout.partition("Example:")[2]

    assert example.split()[:2] == ["mortise-cli", command]
    assert f"  {command} " in cli.run("--help").stdout


@pytest.mark.parametrize("words, cause", [
    ([], "command is missing"),
    (["atach"], "Did you mean “attach”?"),
    (["place", "robot.xml", "a", "--rotat", "0,0,0"], "rotate”?"),
    (["place", "robot.xml"], "PART is missing"),
    (["align", "robot.xml", "a"], "--to is missing"),
    (["tree", "robot.xml", "more"], "too many"),
    (["settings", "robot.xml", "--floor", "1", "--floor", "2"], "twice"),
    (["tree", "absent.xml"], "absent.xml"),
], ids=str)
def test_bad_usage(robot, words, cause):
    assert cause in robot.cli.refusal(*words)


def test_errors_stay_off_standard_output(cli):
    result = cli.run("tree", "absent.xml", code=2)

    assert result.stdout == ""
    assert "absent.xml" in result.stderr
