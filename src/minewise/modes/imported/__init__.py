"""Imported games, which were played in another program and can only be watched."""

from minewise.modes.base.package import ModePackage
from minewise.modes.imported.rules import Imported

PACKAGE = ModePackage(Imported, 95)
