"""The templates, of the pages and of the Settings dialog."""

from typing import get_args

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from minewise.play.players.keys import ACTIONS, LONGEST_KEY_NAME, MOST_KEYS_AN_ACTION
from minewise.play.players.settings import Group, shown_settings
from minewise.skins import SKINS
from minewise.text.messages import Message
from minewise.text.wording import to_text

templates = Environment(
    loader=ChoiceLoader([PackageLoader("minewise.web"), PackageLoader("minewise.modes", ".")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: to_text(value) if isinstance(value, Message) else value,
)


def render_settings_dialog() -> str:
    """The dialog's markup. It holds no player's values, so it is served as a static file."""
    return templates.get_template("settings.html").render(
        groups=get_args(Group),
        settings=shown_settings(),
        skins=SKINS,
        actions=ACTIONS,
        most_keys=MOST_KEYS_AN_ACTION,
        longest_key=LONGEST_KEY_NAME,
    )
