"""A player's settings, and their last choices on the start screen."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictBool, StrictInt

from minewise.core.size import Size
from minewise.dealer.grade import Grade
from minewise.modes.base.sizes import check_size
from minewise.modes.classic.rules import FirstOpen
from minewise.play.fields import StrictModel
from minewise.play.players.identity import writing
from minewise.play.players.keys import ChosenKeys
from minewise.skins import SKINS
from minewise.store import outcomes, players
from minewise.store.database import Database, Transaction


def check_size_fields(fields: Any) -> Any:
    """Check a size ahead of its types, so that every bad width, height or mine count is told its range."""
    if isinstance(fields, dict):
        check_size(fields.get("width"), fields.get("height"), fields.get("mines"))
    return fields


Skin = Literal[*SKINS]  # type: ignore[valid-type]
Group = Literal["look", "touch", "mouse", "keys"]
BoardName = Literal["beginner", "intermediate", "expert", "custom"]
CustomSize = Annotated[Size, BeforeValidator(check_size_fields)]


def _shown(default: Any, title: str, *groups: Group, note: str | None = None, **control: Any) -> Any:
    """A setting that these groups of the dialog show, with what its control needs beyond its type.

    A number takes a `step`, a `unit`, the amount that makes one unit (`per`), and the name of its `null`.
    A choice may take `labels`.
    """
    return Field(default, title=title, description=note, json_schema_extra={"groups": [*groups], **control})


class Settings(StrictModel):
    """A player's settings. One with a title has a control in the Settings dialog."""

    skin: Skin = _shown("auto", "Skin", "look")
    square_px: Annotated[StrictInt, Field(ge=16, le=84)] | None = _shown(
        None,
        "Square size",
        "look",
        "mouse",
        note="Fit fills the screen. Each device keeps its own size.",
        unit="px",
        null="Fit",
    )
    dim_finished: StrictBool = _shown(
        False, "Dim finished numbers", "look", note="A number fades once all its mines are flagged."
    )
    show_pace: StrictBool = _shown(
        False,
        "Show my speed",
        "look",
        note="In 3BV a second. 3BV is the fewest clicks that clear the board without flags.",
    )
    turn: Literal["auto", "wide", "tall"] = _shown(
        "auto", "Board direction", "look", note="Auto turns the board to fit the screen."
    )
    sound: StrictBool = _shown(True, "Sound", "look")
    hold_ms: Annotated[int, Field(ge=200, le=1000)] = _shown(
        500, "Hold to flag", "touch", note="How long to hold a square.", step=50, unit="s", per=1000
    )
    click_chords: StrictBool = _shown(
        True,
        "Click a number to open around it",
        "mouse",
        note="Once its mines are flagged. Both buttons together, or the middle one, always do it.",
    )
    auto_flag: StrictBool = _shown(
        False,
        "Auto-flag",
        "touch",
        "mouse",
        note="Pressing a number flags the squares that must be its mines. Such games have their own records.",
    )
    left_hand: StrictBool = _shown(False, "Buttons for the left hand", "touch")
    select_first: Literal["auto", "on", "off"] = _shown(
        "auto",
        "Select before opening",
        "touch",
        note="One tap selects a square, and a second opens it. Auto does this only when squares are small.",
    )
    first_open: FirstOpen = _shown(
        "opening",
        "First move",
        "touch",
        "mouse",
        note="In an ordinary game. Each choice has its own records.",
        labels=["Opens an area", "Is only safe"],
    )
    question_marks: StrictBool = _shown(
        True,
        "Question marks",
        "touch",
        "mouse",
        note="Marking a flag again turns it into a ?, for a square that you are unsure of.",
    )
    keys_at_pointer: StrictBool = _shown(
        False,
        "Keys act under the pointer",
        "keys",
        note="Point at a square with the mouse, and press keys with the other hand.",
    )
    keys: ChosenKeys = _shown({}, "Keys", "keys", note="The keys of each action that the player has changed.")
    whole_result: StrictBool = False
    offer_lesson: StrictBool = Field(
        True, description="Whether to offer the first lesson. It is false for anyone who has won a game."
    )
    board: BoardName = "beginner"
    custom: CustomSize = Size(20, 20, 70)
    relax_board: BoardName = "beginner"
    relax_custom: CustomSize = Size(20, 20, 70)
    no_guess: StrictBool = False
    fair: StrictBool = False
    strict: StrictBool = False
    grade: Grade | None = None
    marked_start: StrictBool = False


def shown_settings() -> dict[str, Any]:
    """The JSON schema of each, from which its control is drawn."""
    schemas = Settings.model_json_schema()["properties"]
    return {name: schemas[name] for name, field in Settings.model_fields.items() if field.title}


def read_settings(database: Database, player: str) -> Settings:
    return database.read(_find_settings, player)


def change_settings(database: Database, player: str, changes: Settings) -> Settings:
    """Save the fields that `changes` was given, and keep the rest."""
    with writing(database, player) as transaction:
        saved = players.find_settings(transaction, player)
        saved |= changes.model_dump(mode="json", exclude_unset=True)
        players.save_settings(transaction, player, saved)
        return _find_settings(transaction, player)


def _find_settings(transaction: Transaction, player: str) -> Settings:
    saved = players.find_settings(transaction, player)
    if saved.get("offer_lesson", True) and outcomes.has_won(transaction, player):
        saved["offer_lesson"] = False
    return Settings.model_validate(saved)
