"""Makes Airflow's task-side imports work, and sends `logging` to the task's log once something imports it."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any


def own(name: str) -> Any:
    """Import one of this package's modules. Its bytecode is kept for the next task, whatever the user's setting."""
    module = f"{__package__}.{name}"
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, False
    try:
        __import__(module)
    finally:
        sys.dont_write_bytecode = before
    return sys.modules[module]


class _Adjusting:
    """A loader that lets the real one run, and then changes the module."""

    def __init__(self, loader: Any, adjust: Callable[[ModuleType], None]) -> None:
        self._loader = loader
        self._adjust = adjust

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        self._adjust(module)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "logging" and name.partition(".")[0] != "airflow":
            return None
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        # A folder that merely has the name, such as ~/airflow, is found too, but has no origin.
        if spec and spec.origin:
            spec.loader = _Adjusting(spec.loader, _log_to_task if name == "logging" else own("airflow").redirect)
            return spec  # type: ignore[no-any-return]
        return own("airflow").stand_in(name, spec)  # type: ignore[no-any-return]


def _log_to_task(logging: ModuleType) -> None:
    logging.basicConfig(level=logging.INFO, stream=sys.stdout, format="%(levelname)s - %(message)s")


def install() -> None:
    """Watch the imports from here on."""
    sys.meta_path.insert(0, _Finder())
    if "logging" in sys.modules:
        _log_to_task(sys.modules["logging"])
