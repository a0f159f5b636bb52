"""The interpreter state in which a script runs."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

PLOTTING_PACKAGES = frozenset({"matplotlib", "mpl_toolkits", "pylab", "seaborn"})


class _PlotStub:
    """Accepts the calls of plotting code, and draws nothing."""

    def __init__(self, length: int = 2) -> None:  # as in `figure, axes = pyplot.subplots()`
        self._length = length

    def subplots(self, nrows: int = 1, ncols: int = 1, **keywords: object) -> tuple[object, ...]:
        """Return axes that unpack like Matplotlib's, as in `figure, (a, b, c) = subplots(1, 3)`."""
        return self, _PlotStub(nrows if nrows > 1 else ncols)

    def _return_self(self, *arguments: object, **keywords: object) -> _PlotStub:
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = _return_self

    def __getattr__(self, name: str) -> _PlotStub:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[_PlotStub]:
        return iter([_PlotStub()] * self._length)

    def __exit__(self, *exception: object) -> None:
        return None


class _PlotStubImporter(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        is_plotting = fullname.partition(".")[0] in PLOTTING_PACKAGES
        return ModuleSpec(fullname, self, is_package=True) if is_plotting else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=_PlotStub().__getattr__, subplots=_PlotStub().subplots)


class UserModuleImporter(MetaPathFinder, Loader):
    """Passes each imported module that is the user's own to `execute_module`."""

    def __init__(
        self, is_user_file: Callable[[str], bool], execute_module: Callable[[ModuleType], None]
    ) -> None:
        self._is_user_file = is_user_file
        self._execute_module = execute_module

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path)
        origin = (spec and spec.origin) or ""
        if spec and origin.endswith(".py") and self._is_user_file(origin):
            spec.loader = self
            return spec
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._execute_module(module)


@contextmanager
def enter_script_environment(
    module: ModuleType, argv: Sequence[str], user_importer: UserModuleImporter
) -> Iterator[None]:
    """Register `module`, set `sys.argv`, and disable `time.sleep` and plotting, until exit."""
    importer = _PlotStubImporter()
    original = sys.argv, time.sleep, sys.modules.get(module.__name__)
    sys.argv, time.sleep = list(argv), lambda seconds: None
    sys.modules[module.__name__] = module
    sys.meta_path.insert(0, importer)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), user_importer)
    try:
        yield
    finally:
        sys.meta_path.remove(user_importer)
        sys.meta_path.remove(importer)
        sys.argv, time.sleep, original_module = original
        for name, loaded in list(sys.modules.items()):
            if loaded is module or getattr(loaded, "__loader__", None) is importer:
                del sys.modules[name]
        if original_module:
            sys.modules[module.__name__] = original_module
