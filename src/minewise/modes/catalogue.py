"""The modes that a game can be stored under: each package here, but `base`, whose `PACKAGE` is not None."""

import operator
import pkgutil
from functools import reduce
from importlib import import_module
from typing import TYPE_CHECKING, Any

from minewise import modes
from minewise.modes.base.mode import Mode
from minewise.modes.base.package import ModePackage


def _load(name: str) -> ModePackage | None:
    package: ModePackage | None = import_module(f"minewise.modes.{name}").PACKAGE
    if package and getattr(package.mode, "mode", None) != name:
        field = f'mode: Literal["{name}"] = "{name}"'
        raise ValueError(f"{package.mode.__name__} is in modes/{name}, so it needs the field `{field}`.")
    return package


_NAMES = [
    found.name for found in pkgutil.iter_modules(modes.__path__) if found.ispkg and found.name != "base"
]
_FOUND = {name: package for name in _NAMES if (package := _load(name))}

PACKAGES = dict(sorted(_FOUND.items(), key=lambda named: named[1].order))
"""By the package's name, which must also be its mode's `mode` field."""
MODES = {name: package.mode for name, package in PACKAGES.items()}
DEFAULT_MODE = next(iter(MODES))

if TYPE_CHECKING:
    AnyMode = Mode[Any, Any]
else:
    AnyMode = reduce(operator.or_, MODES.values())
