"""Subprocesses connected by pipes and redirections."""

import os
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

import pytest

from tests.support.cli import run_cli

ROOT = Path(__file__).parents[2]


def start_command(command, *, stdin=DEVNULL, stdout=PIPE):
    # A code page without box-drawing characters, as Windows gives to a redirection.
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUNBUFFERED": ""}
    arguments = [sys.executable, "-m", "mazegame", *command.split()]
    return Popen(arguments, cwd=ROOT, env=environment, stdin=stdin, stdout=stdout, stderr=PIPE)


@pytest.mark.parametrize("format", ["box", "png"])
def test_generate_pipes_into_solve(format):
    with start_command(f"generate --seed 1 --format {format}") as producer:
        consumer = start_command("solve -", stdin=producer.stdout)
        stdout, _ = consumer.communicate(timeout=60)
    assert (producer.returncode, consumer.returncode) == (0, 0)
    assert b"Route: " in stdout


def test_redirected_output_is_utf_8(tmp_path):
    with open(tmp_path / "a.txt", "wb") as file:
        start_command("generate --seed 1", stdout=file).communicate(timeout=60)
    assert (tmp_path / "a.txt").read_bytes() == run_cli("generate --seed 1").stdout.encode()


@pytest.mark.parametrize("command", ["generate", "solve --trace", "solve --all --loops 90"])
def test_closed_pipe_exits_silently(command):
    with start_command(f"{command} --size 150x150 --seed 1") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_full_disk_prints_one_line():
    with open("/dev/full", "wb") as full:
        process = start_command("generate --seed 1", stdout=full)
        _, stderr = process.communicate(timeout=60)
    assert (process.returncode, stderr.count(b"\n")) == (2, 1)


def test_dev_stdout_is_standard_output():
    assert run_cli("generate --seed 1 -o /dev/stdout") == run_cli("generate --seed 1")
