"""A failed write leaves the old file intact."""

import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mazegame.formats.writers import write_output_file
from mazegame.model.errors import MazeError

ROOT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def existing_file(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_bytes(b"old")
    return path


def read_directory(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def test_existing_file_is_replaced(existing_file):
    write_output_file(str(existing_file), [b"n", b"ew"])
    assert read_directory(existing_file.parent) == {"maze.txt": b"new"}


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_full_disk_keeps_old_file(existing_file, monkeypatch, call):
    def raise_disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, call, raise_disk_full)
    with pytest.raises(MazeError, match=r"cannot write .*maze\.txt: No space left"):
        write_output_file(str(existing_file), [b"new"])
    assert read_directory(existing_file.parent) == {"maze.txt": b"old"}


def test_keyboard_interrupt_keeps_old_file(existing_file):
    def iter_chunks():
        yield b"half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_output_file(str(existing_file), iter_chunks())
    assert read_directory(existing_file.parent) == {"maze.txt": b"old"}


@posix_only
def test_links_and_permissions_survive(existing_file):
    existing_file.chmod(0o640)
    link = existing_file.with_name("link.txt")
    link.symlink_to(existing_file)
    write_output_file(str(link), [b"new"])
    assert link.is_symlink()
    assert (existing_file.read_bytes(), existing_file.stat().st_mode & 0o777) == (b"new", 0o640)


@posix_only
def test_named_pipe_is_written_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_output_file(str(pipe), [b"new"])
        assert reader.read() == b"new"


def test_permanently_busy_file_is_not_overwritten_in_place(existing_file, monkeypatch):
    def deny_access(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", deny_access)
    with pytest.raises(MazeError, match="another program may have the file open"):
        write_output_file(str(existing_file), [b"n"])
    assert read_directory(existing_file.parent) == {"maze.txt": b"old"}


def test_briefly_busy_file_is_replaced(existing_file, monkeypatch):
    replace = os.replace
    errors = [PermissionError(errno.EACCES, "Access is denied")] * 3

    def replace_after_errors(*paths):
        if errors:
            raise errors.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_after_errors)
    write_output_file(str(existing_file), [b"new"])
    assert read_directory(existing_file.parent) == {"maze.txt": b"new"}


SIGNAL_DURING_WRITE_SCRIPT = """
import signal, sys
from mazegame.formats.atomic_write import write_atomically
number = getattr(signal, sys.argv[2])
signal.signal(number, signal.SIG_DFL)
def chunks():
    yield b"half"
    signal.raise_signal(number)
    yield b"rest"
write_atomically(sys.argv[1], chunks())
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_fatal_signal_removes_temporary_file_and_ends_process(existing_file, name):
    process = subprocess.run(
        [sys.executable, "-c", SIGNAL_DURING_WRITE_SCRIPT, existing_file, name], cwd=ROOT
    )
    assert process.returncode == -getattr(signal, name)
    assert read_directory(existing_file.parent) == {"maze.txt": b"old"}


def test_write_restores_signal_handlers_and_works_in_any_thread(existing_file):
    original_handler = signal.getsignal(signal.SIGTERM)
    write_output_file(str(existing_file), [b"main"])
    assert signal.getsignal(signal.SIGTERM) == original_handler
    with ThreadPoolExecutor() as pool:
        pool.submit(write_output_file, str(existing_file), [b"new"]).result()
    assert read_directory(existing_file.parent) == {"maze.txt": b"new"}
