"""The only package that uses curses. This module can be imported without it."""

import locale
import sys

MAX_WINDOWS_CURSES_PYTHON = 3, 14
# `py exec` installs a missing runtime, and --clear drops packages built for another version.
# Windows PowerShell 5 has no &&, so cmd runs the chain.
WINDOWS_SETUP_COMMAND = (
    'cmd /c "py exec -3.14 -m venv --clear .venv'
    r" && .venv\Scripts\pip install -qe .[images] windows-curses"
    r' && .venv\Scripts\mazegame"'
)


def has_unicode_terminal() -> bool:
    """Return whether curses can draw non-ASCII characters.

    The locale decides: under LC_ALL=C, Python's streams report UTF-8 but curses draws blanks.
    """
    return sys.platform == "win32" or locale.nl_langinfo(locale.CODESET).upper() == "UTF-8"


def get_curses_install_advice() -> str:
    if sys.platform != "win32":
        return "use a Python built with it"
    is_arm = "ARM" in sys.version
    is_too_new = sys.version_info[:2] > MAX_WINDOWS_CURSES_PYTHON
    if is_arm or "free-threading" in sys.version or is_too_new:
        command = WINDOWS_SETUP_COMMAND.replace("-3.14", "-3.14-64" if is_arm else "-3.14")
        return f"this Python has no windows-curses wheel. In the repository, run: {command}"
    return "pip install windows-curses"
