"""A registry whose names can be listed at start-up without importing its modules."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import override


class LazyRegistry[Value](Mapping[str, Value]):
    """An ordered mapping that imports each value on first use."""

    def __init__(self, package: str, locations: Mapping[str, str]) -> None:
        """`locations` maps each name to "module.ATTRIBUTE", relative to `package`."""
        self._package = package
        self._locations = locations
        self._values: dict[str, Value] = {}

    @override
    def __getitem__(self, name: str) -> Value:
        if name not in self._values:
            module_name, attribute = self._locations[name].split(".")
            self._values[name] = getattr(import_module(f"{self._package}.{module_name}"), attribute)
        return self._values[name]

    @override
    def __contains__(self, name: object) -> bool:
        return name in self._locations

    @override
    def __iter__(self) -> Iterator[str]:
        return iter(self._locations)

    @override
    def __len__(self) -> int:
        return len(self._locations)
