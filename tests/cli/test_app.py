import os
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import typer

from cardodds.cli.app import build_app


def commands(command, path=()):
    yield path, command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


TREE = dict(commands(typer.main.get_command(build_app())))


@pytest.mark.parametrize("path", TREE, ids=" ".join)
def test_help_has_an_example_of_that_command(run, path):
    status, out, _ = run(*path, "--help")
    example = " ".join(out[out.index("Example") :].split())
    assert status == 0
    assert shlex.join(["cardodds", *path]) in example
    assert "--json" in out or hasattr(TREE[path], "commands")


def test_the_version_is_that_of_the_project(run):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert run("--version") == (0, f"cardodds {project['project']['version']}\n", "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("shuffle", "shuffle"),
        ("verify --source nobody", "nobody"),
        ("verify --sauce", "--sauce"),
        ("preferans advise", "Missing argument"),
        ("preferans advise AKQ.AKQ.AKQ.A --jsno", "--jsno"),
        ("preferans advise AKQ.AKQ.AKQ.", "9 cards"),
        ("preferans strength AQT --model dice", "dice"),
    ],
)
def test_bad_input_is_one_line_and_status_two(run, words, cause):
    status, out, err = run(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("encoding", ["ascii", "cp1251", "cp1252"])
def test_output_survives_a_console_without_suit_signs(encoding):
    done = subprocess.run(
        [sys.executable, "-m", "cardodds", "preferans", "advise", "A987.AJ7.KQ.K"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        check=True,
    )
    assert b"S:A987 C:AJ7 D:KQ H:K" in done.stdout


def mishap(words, **streams):
    command = [sys.executable, "-m", "cardodds", *words.split()]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **streams)


# The first is written while the command runs, and the others only as it ends.
LONG_AND_SHORT = ["verify --source wikipedia-bridge --json", "bridge split 3-2", "--help"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
@pytest.mark.parametrize("words", LONG_AND_SHORT)
def test_a_closed_pipe_ends_a_command_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = mishap(words, stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", LONG_AND_SHORT)
def test_a_full_disk_is_one_line(words):
    with open("/dev/full", "wb") as full:
        done = mishap(words, stdout=full)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr


def test_a_fault_of_ours_is_not_taken_for_a_failed_check(monkeypatch, capsys):
    from cardodds import __main__

    monkeypatch.setattr("cardodds.cli.main", lambda: 1 / 0)
    monkeypatch.setenv("PYDANTIC_DISABLE_PLUGINS", "__all__")
    monkeypatch.setattr(__main__.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(__main__.gc, "freeze", lambda: None)
    assert __main__.run() == 70
    assert "ZeroDivisionError" in capsys.readouterr().err
