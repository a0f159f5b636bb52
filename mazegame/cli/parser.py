"""Declares options as typed fields of a record, and parses a command line into that record."""

from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, Never, NoReturn, Self, override

from mazegame.model.errors import MazeError

HELP_WIDTH = 79
HELP_INDENT = 22


class InvalidValueError(Exception):
    """Raised by a value parser with its requirement, such as "must be 4 or 8"."""


class Flag[Value](NamedTuple):
    """One entry of a command's help."""

    names: str  # separated by spaces, as in "-o --output"; empty for a positional argument
    metavar: str  # empty for a flag that takes no value
    help: str
    parse: Callable[[str], Value]
    listed_names: Collection[str] = ()  # valid values, listed at the end of the help


class Field[Value]:
    """A read-only attribute of `Arguments`, which any of `flags` sets."""

    def __init__(
        self, default: Value, *flags: Flag[Any], is_list: bool = False, is_repeatable: bool = False
    ) -> None:
        self.default = default
        self.flags = flags
        self.is_list = is_list
        self.is_repeatable = is_repeatable

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, args: Arguments, owner: type) -> Value:
        value: Value = args.given_values.get(self.name, self.default)
        return value

    def __set__(self, args: Arguments, value: Never) -> NoReturn:
        raise AttributeError(f"{self.name} is read-only: use replace()")


def declare_switch(name: str, help: str) -> Field[bool]:
    return Field(False, Flag(name, "", help, bool))


def declare_option[Value](
    names: str,
    metavar: str,
    help: str,
    parse: Callable[[str], Value],
    listed_names: Collection[str] = (),
) -> Field[Value | None]:
    """Declare an option that may be given once, and is None if it is absent."""
    return Field(None, Flag(names, metavar, help, parse, listed_names))


def declare_list_option[Value](*flags: Flag[Value], is_repeatable: bool) -> Field[Sequence[Value]]:
    """Declare a list of the values of `flags`, in the order given."""
    return Field((), *flags, is_list=True, is_repeatable=is_repeatable)


class Arguments:
    """The base of the immutable records of parsed arguments.

    A subclass with a `group_title` is a section of the help, which commands share by inheriting it.
    A field that is overridden stays in the section that first declared it.
    """

    group_title: ClassVar[str] = ""
    command: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    examples: ClassVar[Sequence[str]] = ()

    def __init__(self, argv: Sequence[str], given_values: Mapping[str, object]) -> None:
        self.argv = argv
        self.given_values: Mapping[str, Any] = given_values

    @property
    def reads_stdin(self) -> bool:
        """Whether the command consumes standard input, so that keys must come from the terminal."""
        return False

    def replace(self, **changes: object) -> Self:
        return type(self)(self.argv, {**self.given_values, **changes})

    def list_given_flags(self, group: type[Arguments]) -> list[str]:
        """Return the flags that were given, out of those that `group` itself declares."""
        return [
            field.flags[0].names
            for field in _iter_fields_declared_by(group)
            if field.flags and field.name in self.given_values
        ]


def _iter_fields_declared_by(group: type) -> Iterator[Field[Any]]:
    return (value for value in vars(group).values() if isinstance(value, Field))


class CommandParser(ArgumentParser):
    """A parser for the fields of `record_type`. It raises MazeError in place of exiting."""

    def __init__(self, record_type: type[Arguments], usage: str, description: str) -> None:
        examples = "".join(f"\n  mazegame {example}".rstrip() for example in record_type.examples)
        super().__init__(
            prog=f"mazegame {record_type.command}".rstrip(),
            usage=usage,
            description=description,
            epilog=f"examples:{examples}",
            formatter_class=partial(
                RawDescriptionHelpFormatter, max_help_position=HELP_INDENT, width=HELP_WIDTH
            ),
            allow_abbrev=False,
            add_help=False,
        )
        # Adding an argument to the parser itself, instead of to a section, creates a help
        # formatter. On Python 3.14, its imports take as long as starting the interpreter.
        self.general_section = self.add_argument_group("options")
        self.general_section.add_argument("-h", "--help", action="help", help="show this help")
        self.option_names = ["--help", "--version"]
        self._record_type = record_type
        self._add_declared_options()

    def parse_known_arguments(
        self, words: Sequence[str], full_argv: Sequence[str]
    ) -> tuple[Arguments, list[str]]:
        """Return the record for `words`, which are part of `full_argv`, and the unknown words."""
        namespace, unknown_words = self.parse_known_args(words)
        values = {name: value for name, value in vars(namespace).items() if value is not None}
        return self._record_type(full_argv, values), unknown_words

    @override
    def error(self, message: str) -> NoReturn:
        raise MazeError(message)

    def _add_declared_options(self) -> None:
        fields: dict[str, Field[Any]] = {}
        declaring_groups: dict[str, type] = {}
        for group in reversed(self._record_type.__mro__):
            for field in _iter_fields_declared_by(group):
                fields[field.name] = field
                declaring_groups.setdefault(field.name, group)
        for group in self._record_type.__mro__:
            title = vars(group).get("group_title")
            section = self.add_argument_group(title) if title else self.general_section
            for name, field in fields.items():
                if declaring_groups[name] is group:
                    for flag in field.flags:
                        self._add_flag(section.add_argument, field, flag)

    def _add_flag(
        self, add_argument: Callable[..., Action], field: Field[Any], flag: Flag[Any]
    ) -> None:
        names = flag.names.split()
        self.option_names += names
        add_argument = partial(add_argument, *names, dest=field.name, help=flag.help)
        if not names:
            add_argument(nargs="?", metavar=flag.metavar)
        elif flag.metavar:
            add_argument(metavar=flag.metavar, action=_StoreAction, field=field, flag=flag)
        else:
            add_argument(action="store_true", default=None)
        if flag.listed_names:
            self._append_choices_to_epilog(f"{names[-1].removeprefix('--')}s", flag.listed_names)

    def _append_choices_to_epilog(self, title: str, names: Collection[str]) -> None:
        lines = [" "]  # wrapped here, because importing textwrap would slow every command
        for name in names:
            if len(lines[-1]) + len(name) >= HELP_WIDTH:
                lines.append(" ")
            lines[-1] += f" {name}"
        self.epilog = "\n".join([f"{self.epilog}\n\n{title}:", *lines])


class _StoreAction(Action):
    """Stores a value. argparse's action would accept a second one, and hide why one is invalid."""

    def __init__(self, *, field: Field[Any], flag: Flag[Any], **settings: Any) -> None:
        super().__init__(**settings)
        self._field = field
        self._flag = flag

    @override
    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, text: Any, name: str | None = None
    ) -> None:
        try:
            value = self._flag.parse(text)
        except InvalidValueError as requirement:
            raise MazeError(f"{name} {requirement}, not {text!r}") from None
        field = self._field
        previous = getattr(namespace, field.name)
        if previous is not None and not field.is_repeatable:
            noun = field.name.removesuffix("s") if len(field.flags) > 1 else name
            raise MazeError(f"{parser.prog.split()[-1]} takes one {noun}: {text!r} is a second")
        setattr(namespace, field.name, [*(previous or ()), value] if field.is_list else value)
