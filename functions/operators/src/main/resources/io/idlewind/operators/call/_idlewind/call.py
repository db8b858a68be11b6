"""Finds the task's function, calls it by Airflow's rules, and tells the worker how it ended."""

from __future__ import annotations

import os
import sys

from .channel import ask
from .imports import own
from .values import UnstorableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TAKES_ANY_KEYWORD = 0x08
_ENDINGS = {
    "AirflowSkipException": "skipped",
    "AirflowFailException": "failed_for_good",
    "AirflowSensorTimeout": "failed_for_good",
}

given: dict[str, Any] = {}
"""The task's keyword arguments, which Airflow adds to the context."""


class _NotFoundError(Exception):
    """The function does not exist, so there is no traceback worth showing."""


def main() -> None:
    """Run the task."""
    process = os.getpid()
    call = ask("call")
    if call["work_in"]:
        os.chdir(call["work_in"])
    # Last, as in Airflow, so that a file named email.py does not break the standard library.
    sys.path.extend(call["folders"])
    given.update(call["kwargs"])
    try:
        function = _find(call["function"], call["folders"])
        try:
            result = _call(function, call["args"])
        finally:
            if os.getpid() == process and f"{__package__}.context" in sys.modules:
                own("context").offer_to_label()
        if os.getpid() == process:
            _report(result, push_entries=call["infer_outputs"] and _returns_dict(function))
    except BaseException as error:
        if os.getpid() != process:
            raise
        _report_raised(error)


def _find(reference: str, folders: list[str]) -> Any:
    if reference.startswith(("lambda ", "lambda:")):
        return eval(compile(reference, "<lambda>", "eval"), _LambdaScope())
    file, colon, name = reference.rpartition(":")
    if colon and file.endswith(".py"):
        found, names = _load_file(file, folders), name.split(".")
    else:
        found, names = _load_module(reference.replace(":", "."))
    for name in names:
        if not hasattr(found, name):
            raise _NotFoundError(f"cannot find {reference}: {found.__name__} has no '{name}'")
        found = getattr(found, name)
    # Under Airflow's @task, calling it would only declare a task.
    if getattr(found, "_airflow_is_task_decorator", False):
        found = found.function
    if not callable(found):
        raise _NotFoundError(f"{reference} is not a function")
    return found


class _LambdaScope(dict):  # type: ignore[type-arg]
    """A lambda has no place for imports, so a name that it does not know is taken for a module."""

    def __missing__(self, name: str) -> object:
        if name == "timedelta":
            return __import__("datetime").timedelta
        try:
            return getattr(sys.modules["builtins"], name, None) or __import__(name)
        except ModuleNotFoundError:
            raise KeyError(name) from None


def _load_module(reference: str) -> tuple[Any, list[str]]:
    """Import the longest leading part that is a module, and return it with the names that follow."""
    names = reference.split(".")
    for count in range(len(names) - 1, 0, -1):
        module = ".".join(names[:count])
        try:
            __import__(module)
        except ModuleNotFoundError as error:
            if not f"{module}.".startswith(f"{error.name}."):
                raise
        else:
            return sys.modules[module], names[count:]
    raise _NotFoundError(f"cannot find {reference}; write module.function, and put the module beside the DAG's file")


def _load_file(file: str, folders: list[str]) -> Any:
    # The path is from the top of the bundle, which comes last.
    path = next(filter(os.path.isfile, (os.path.join(folder, file) for folder in reversed(folders))), None)
    if path is None:
        raise _NotFoundError(f"there is no file {file} in the DAG's folder")
    from importlib.machinery import ModuleSpec, SourceFileLoader

    name = os.path.basename(path)[: -len(".py")]
    if name in sys.modules:
        name = f"_task_{name}"
    loader = SourceFileLoader(name, path)
    module = sys.modules[name] = type(sys)(name)
    module.__file__, module.__spec__ = path, ModuleSpec(name, loader, origin=path)
    sys.path.append(os.path.dirname(path))
    loader.exec_module(module)
    return module


def _parameters(function: Any) -> tuple[list[str], list[str], bool]:
    """Return the names that take a position, those that take a keyword, and whether any keyword will do."""
    if type(function) is type(main) and not vars(function):
        code = function.__code__
        names = list(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
        return names[: code.co_argcount], names[code.co_posonlyargcount :], bool(code.co_flags & _TAKES_ANY_KEYWORD)
    import inspect

    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return [], list(given), False
    return (
        [each.name for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)],
        [each.name for each in parameters if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD)],
        any(each.kind == each.VAR_KEYWORD for each in parameters),
    )


def _call(function: Any, args: list[Any]) -> Any:
    positional, keywords, takes_any = _parameters(function)
    if args == [{"__context__": True}]:
        args = [own("context").current()] if positional or not takes_any else []
    filled = positional[: len(args)]
    needs_context = takes_any or any(name not in given and name not in filled for name in keywords)
    offered = own("context").current() if needs_context else given
    kwargs = {
        name: value
        for name, value in offered.items()
        if (takes_any or name in keywords) and (name in given or name not in filled)
    }
    result = function(*args, **kwargs)
    if type(result).__name__ == "coroutine":
        import asyncio

        return asyncio.run(result)
    return result


def _returns_dict(function: Any) -> bool:
    annotation = getattr(function, "__annotations__", {}).get("return")
    if isinstance(annotation, str):
        outer = annotation.partition("[")[0]
        if "|" in annotation.rpartition("]")[2]:
            return False
        try:
            annotation = eval(outer, getattr(function, "__wrapped__", function).__globals__)
        except (NameError, AttributeError, SyntaxError):
            return outer in ("Dict", "Mapping", "MutableMapping")
    origin = getattr(annotation, "__origin__", annotation)
    return isinstance(origin, type) and issubclass(origin, sys.modules["_collections_abc"].Mapping)


def _report(result: Any, *, push_entries: bool) -> None:
    if any(kind.__name__ == "PokeReturnValue" for kind in type(result).__mro__):
        ask("end", how="done" if result.is_done else "not_yet", value=result.xcom_value if result.is_done else None)
        return
    if push_entries and result is not None:
        if not hasattr(result, "items") or not all(isinstance(key, str) for key in result):
            raise TypeError("the function is annotated to return a dict, so it must return one whose keys are text")
        for key, value in result.items():
            ask("push", name=key, value=value)
    try:
        ask("end", how="returned", value=result)
    except UnstorableError as error:
        try:
            truth = bool(result)
        except ValueError:  # A data frame will not say.
            truth = len(result) > 0
        ask("end", how="unstorable", reason=str(error), truth=truth)


def _report_raised(error: BaseException) -> None:
    if isinstance(error, SystemExit) and not error.code:
        ask("end", how="returned")
        return
    # By name, so that these are recognized whether they are Airflow's own or the stand-ins.
    how = next((_ENDINGS[kind.__name__] for kind in type(error).__mro__ if kind.__name__ in _ENDINGS), "failed")
    if how == "skipped" or isinstance(error, _NotFoundError):
        reason = str(error) or type(error).__name__
    else:
        _print_traceback(error)
        reason = f"{type(error).__name__}: {error}".removesuffix(": ")
    ask("end", how=how, reason=reason)


def _print_traceback(error: BaseException) -> None:
    import traceback

    hidden = (os.path.dirname(__file__), "<frozen importlib")
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link is not None:
        link.stack[:] = [frame for frame in link.stack if not frame.filename.startswith(hidden)]
        link = link.__cause__ or link.__context__
    print("".join(report.format()), end="", file=sys.__stderr__)
