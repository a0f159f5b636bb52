"""The examples in the README and the manual match the program, and their links resolve.

A `python` block is a doctest. In a `console` block, `$ cat FILE` creates the file that it shows,
and `$ mazegame generate|solve|stats` is run, with pipes to more of those or to `head -N`. Lines on
stderr are optional, and `...` matches anything. Each page runs in order, in a temporary directory.
Any other `mazegame` command, in a block or inline, is parsed but not run.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from mazegame.cli.options import parse_arguments
from mazegame.model.errors import MazeError
from tests.support.cli import run_cli
from tests.support.formats import SAMPLES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CODE_BLOCK_PATTERN = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND_PATTERN = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK_PATTERN = re.compile(r"\]\((?!https://)([^)#]*)#?([^)]*)\)")
HEADING_PATTERN = re.compile(r"^#+ (.*)", re.MULTILINE)
INVOCATION_PATTERN = re.compile(
    r"(?:^|`|[$|&] )mazegame ((?:[a-z]+ |[a-z]+$|--).*?)(?=`| [|>#] |$)", re.MULTILINE
)


def find_example_failures(text):
    namespace = {}
    for language, block in CODE_BLOCK_PATTERN.findall(text):
        if language == "python":
            yield from run_doctest_block(block, namespace)
        elif language == "console":
            yield from run_console_block(block)


def run_doctest_block(block, namespace):
    test = doctest.DocTestParser().get_doctest(block, namespace, "example", None, 0)
    failures = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    runner.run(test, out=failures.append, clear_globs=False)
    namespace.update(test.globs)
    return failures if test.examples else [f"not written as a doctest:\n{block}"]


def run_console_block(block):
    for command, documented_output in COMMAND_PATTERN.findall(block):
        if file := re.fullmatch(r"cat (\S+)", command):
            Path(file[1]).write_text(documented_output, encoding="utf-8")
        elif re.match(r"mazegame (generate|solve|stats)\b", command):
            stdout, stderr_lines = run_pipeline(command)
            stderr_lines = list(map(strip_quotes, stderr_lines))
            expected_stdout = "".join(
                line
                for line in documented_output.splitlines(True)
                if strip_quotes(line) not in stderr_lines
            )
            undocumented_errors = [
                line
                for line in stderr_lines
                if line.startswith("mazegame:") and line not in strip_quotes(documented_output)
            ]
            if undocumented_errors or not doctest.OutputChecker().check_output(
                expected_stdout, stdout, doctest.ELLIPSIS
            ):
                yield f"$ {command}\n{''.join(stderr_lines)}{stdout}"


def strip_quotes(text):
    """Remove quotes, since a suggested command is quoted differently on Windows."""
    return text.replace('"', "").replace("'", "")


def run_pipeline(command):
    stdout = ""
    stderr_lines = []
    for stage in command.partition("  #")[0].strip().split(" | "):
        if head := re.fullmatch(r"head -(\d+)", stage):
            stdout = "".join(stdout.splitlines(True)[: int(head[1])])
        else:
            _, stdout, stderr = run_cli(stage.removeprefix("mazegame "), stdin=stdout)
            stderr_lines += stderr.splitlines(True)
    return stdout, stderr_lines


def list_anchors(page):
    """Return the anchors that GitHub derives from the headings of `page`."""
    text = CODE_BLOCK_PATTERN.sub("", page.read_text(encoding="utf-8"))
    return [
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in HEADING_PATTERN.findall(text)
    ]


def find_broken_links(page):
    text = CODE_BLOCK_PATTERN.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in LINK_PATTERN.findall(text):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in list_anchors(target)):
            yield f"{path}#{anchor}".removesuffix("#")


def find_invalid_commands(text):
    for command in INVOCATION_PATTERN.findall(text):
        try:
            parse_arguments(shlex.split(command))
        except MazeError as error:
            yield f"mazegame {command}: {error}"


@pytest.fixture(autouse=True)
def working_directory_with_samples(tmp_path, monkeypatch):
    # Wine lacks the system call that the default copy function uses.
    shutil.copytree(SAMPLES, tmp_path / SAMPLES.relative_to(ROOT), copy_function=shutil.copyfile)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_documented_examples_match_actual_output(page):
    failures = list(find_example_failures(page.read_text(encoding="utf-8")))
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize(
    "text",
    [
        "```python\n>>> 1 + 1\n3\n```",
        "```python\nprint(1)\n```",
        "```console\n$ mazegame stats --size 2x2\nSize 3x3\n```",
        "```console\n$ mazegame solve missing.txt\n```",
    ],
    ids=["doctest", "plain", "output", "failure"],
)
def test_incorrect_example_is_detected(text):
    assert len(list(find_example_failures(text))) == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_and_anchors_resolve(page):
    assert list(find_broken_links(page)) == []


def test_broken_link_is_detected(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A* and `h`\n```sh\n# comment\n```\n"
        "[a](#a-and-h) [b](page.md#a-and-h) [c](#comment) [d](page.md#b) ![e](missing.png)"
    )
    assert list(find_broken_links(page)) == ["#comment", "page.md#b", "missing.png"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_documented_commands_parse(page):
    assert list(find_invalid_commands(page.read_text(encoding="utf-8"))) == []


def test_invalid_command_is_detected():
    text = "`mazegame play --fog`, `mazegame play --mist`\nmazegame race --size big  # comment"
    assert len(list(find_invalid_commands(text))) == 2
