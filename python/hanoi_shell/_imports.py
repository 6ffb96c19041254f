"""Tells a library's things, which are imported, from the student's own, which are copied."""

from __future__ import annotations

import sys
import sysconfig
from pathlib import Path
from types import ModuleType


def import_of(name: str, value: object) -> str | None:
    """Return a statement that gives `name` this value, if it is a library's."""
    if isinstance(value, ModuleType):
        return (
            _renamed(f"import {value.__name__}", value.__name__, name)
            if _is_library(value)
            else None
        )
    # `random.random` is a method, and only its object knows the module.
    owners = (value, getattr(value, "__self__", None))
    for module_name in (getattr(owner, "__module__", None) for owner in owners):
        module = sys.modules.get(module_name or "")
        for own_name in (name, getattr(value, "__name__", name)):
            if module and _is_library(module) and getattr(module, own_name, None) is value:
                return _renamed(f"from {module_name} import {own_name}", own_name, name)
    return None


def _is_library(module: ModuleType) -> bool:
    if module.__name__ == "__main__":
        return False
    file = getattr(module, "__file__", None)
    if file is None:
        return True
    path = Path(file)
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    is_standard = module.__name__ in sys.builtin_module_names or any(
        path.is_relative_to(folder) for folder in _standard_folders()
    )
    return is_installed or is_standard


def _standard_folders() -> list[Path]:
    # Compiled modules are kept apart, in one place on Unix and another on Windows.
    compiled = sysconfig.get_config_var("DESTSHARED") or Path(sys.base_prefix, "DLLs")
    return [Path(sysconfig.get_path("stdlib")), Path(compiled)]


def _renamed(statement: str, own_name: str, name: str) -> str:
    return statement if own_name == name else f"{statement} as {name}"
