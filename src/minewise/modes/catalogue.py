"""Every mode that there is."""

from typing import get_args

from minewise.modes.adventure import Adventure
from minewise.modes.boss import BossFight
from minewise.modes.classic import Classic
from minewise.modes.daily import Daily
from minewise.modes.practice import Practice
from minewise.modes.relax import Relax

Setup = Classic | Daily | Relax | Adventure | BossFight | Practice
MODES: dict[str, type[Setup]] = {kind.mode: kind for kind in get_args(Setup)}
