"""The errors that invalid input raises, and the validation of names."""

__lazy_modules__ = ["string.templatelib", "unicodedata"]

from collections.abc import Callable, Collection
from string.templatelib import Template, convert
from typing import NamedTuple, Self, override
from unicodedata import normalize

MIN_NAME_SIMILARITY = 0.65  # of difflib's ratio, for a name to be suggested
# Other names that courses use, keyed by the result of `_normalize_name_spelling`.
NAME_ALIASES = {
    "breadthfirst": "bfs",
    "depthfirst": "dfs",
    "dstar": "dstar-lite",
    "jps": "jump-point",
    "ucs": "dijkstra",
}


class Option(NamedTuple):
    """An option that an error message mentions, and that each interface spells in its own way."""

    name: str  # the library's keyword, such as "moves" or "start"
    value: object = None  # None mentions the option alone


def format_as_keyword_argument(option: Option) -> str:
    """Spell `option` as a Python keyword argument: `moves=8`, or `moves=` with no value."""
    return f"{option.name}={'' if option.value is None else repr(option.value)}"


class MazeError(ValueError):
    """Invalid input. The message is one line that names the cause.

    A message that mentions options is a t-string: `t"add {Option('moves', 8)}"`. `str(error)`
    spells them as keywords; other interfaces call `format_message`.
    """

    def __init__(self, message: str | Template) -> None:
        super().__init__(message)
        self.template = Template(message) if isinstance(message, str) else message

    @override
    def __str__(self) -> str:
        return self.format_message(format_as_keyword_argument)

    @override
    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def format_message(self, format_option: Callable[[Option], str]) -> str:
        """Return the message, with each `Option` in it spelled by `format_option`."""
        parts = []
        for part in self.template:
            if isinstance(part, str):
                parts.append(part)
            elif isinstance(part.value, Option):
                parts.append(format_option(part.value))
            elif isinstance(part.value, MazeError):
                parts.append(part.value.format_message(format_option))
            else:
                parts.append(format(convert(part.value, part.conversion), part.format_spec))
        return "".join(parts)

    def add_prefix(self, prefix: str) -> Self:
        """Put `prefix` before the message, keeping the error's type and data. Return the error."""
        self.template = Template(prefix) + self.template
        return self


class SizeLimitError(MazeError):
    """Input that exceeds a documented limit."""


class NewerVersionError(MazeError):
    """A file or code from a later release. Such a file must not be modified."""


class UnknownNameError(MazeError):
    """A name that this release does not define."""


# In a file that the game wrote, an unknown name is one that a later release has added.
NEWER_FILE_ERRORS = NewerVersionError, UnknownNameError


def validate_name(name: object, known_names: Collection[str], kind: str) -> str:
    """Return `name` if it is in `known_names`; else raise UnknownNameError with a suggestion."""
    if isinstance(name, str):
        if name in known_names:
            return name
        import difflib  # slow to import, and needed only for an error

        spellings = {_normalize_name_spelling(known): known for known in known_names}
        for match in difflib.get_close_matches(
            _normalize_name_spelling(name), spellings, n=1, cutoff=MIN_NAME_SIMILARITY
        ):
            raise UnknownNameError(f"unknown {kind} {name!r}: did you mean {spellings[match]}?")
    raise UnknownNameError(f"unknown {kind} {name!r}: choose from {', '.join(known_names)}")


def resolve_name(name: object, known_names: Collection[str], kind: str) -> str:
    """Return the known name that `name` denotes, ignoring case, accents and punctuation.

    "A*" resolves to "astar". Text with a path separator, such as "./astar", matches no name.
    Raise UnknownNameError as `validate_name` does.
    """
    if isinstance(name, str) and name not in known_names and {"/", "\\"}.isdisjoint(name):
        spellings = NAME_ALIASES | {_normalize_name_spelling(known): known for known in known_names}
        match = spellings.get(_normalize_name_spelling(name))
        if match is not None and match in known_names:
            return match
    return validate_name(name, known_names, kind)


def _normalize_name_spelling(name: str) -> str:
    letters = normalize("NFKD", name).lower().replace("*", "star")
    return "".join(filter(str.isalnum, letters))
