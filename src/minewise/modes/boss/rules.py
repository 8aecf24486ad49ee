"""Boss battles: open squares to do damage before a countdown ends, under attack.

Everything follows from the seed and the timed moves. Whatever falls due between two moves is played out, in
order, before the second, so it makes no difference whether or when the page sends ticks.
"""

from dataclasses import dataclass, replace
from datetime import date, datetime
from math import dist
from typing import ClassVar, Literal
from zlib import crc32

from minewise.core.errors import IllegalMoveError, InvalidBoardError
from minewise.core.game import GameState, Rules, Status, apply_move
from minewise.core.grid import Bits, Grid, Square
from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.modes.base.deals import DealRequest, DealResult, NoGuessRequest
from minewise.modes.base.mode import Mode, ModeState, UnavailableError
from minewise.modes.base.outlook import Outlook
from minewise.modes.base.scene import Battle, Effect, EffectKind, Scene, Story
from minewise.modes.base.sizes import check_range
from minewise.modes.boss.roster import Attack, Boss, all_bosses
from minewise.text.messages import Message, say, sentences, verbatim

_LEAD_MS = 1500
"""An attack is aimed this long before it is announced, which gives it time to reach the page."""
_AFTERMATH_MS = 2500
_MOST_TAKEN = 5

_EFFECTS: dict[Attack, EffectKind] = {
    Attack.FOG: "hide",
    Attack.ICE: "lock",
    Attack.THEFT: "unflag",
    Attack.STRIKE: "strike",
    Attack.RUBBLE: "cover",
}


@dataclass(frozen=True)
class AimedAttack:
    """An attack that has been aimed."""

    attack: Attack
    squares: tuple[Square, ...]
    announce_ms: int
    land_ms: int
    until_ms: int
    guard: int = 0
    """The damage still needed to interrupt it; 0 if it cannot be."""
    landed: bool = False


@dataclass(frozen=True)
class Fight:
    boss: Boss
    health: int
    deadline_ms: int
    announce_ms: int
    """When the next attack that is not aimed yet will be announced."""
    seed: int = 0
    layouts: tuple[tuple[str, ...], ...] = ()
    boards_cleared: int = 0
    attacks_made: int = 0
    blows: tuple[AimedAttack, ...] = ()
    combo: int = 0
    combo_until_ms: int = 0
    best_combo: int = 0
    last_open: Square = (0, 0)

    @property
    def fierce(self) -> bool:
        return 100 * self.health <= self.boss.fierce_percent * self.boss.health


@dataclass(frozen=True)
class BossCareer:
    beaten: int = 0


@dataclass(frozen=True)
class BossFight(Mode[Fight, BossCareer]):
    boss: int
    mode: Literal["boss"] = "boss"

    extra_type: ClassVar[type[Fight]] = Fight
    career_type: ClassVar[type[BossCareer]] = BossCareer

    def __post_init__(self) -> None:
        check_range("The boss", self.boss, 1, len(all_bosses()))

    @property
    def data(self) -> Boss:
        return all_bosses()[self.boss - 1]

    @property
    def has_pace(self) -> bool:
        return False

    @property
    def slot(self) -> str:
        return f"boss/{self.boss}"

    @property
    def title(self) -> Message:
        return say("boss.title", number=self.boss, name=self.data.name)

    @property
    def may_be_stocked(self) -> bool:
        return True

    def begin(self, career: BossCareer, now: datetime) -> ModeState[Fight]:
        if self.boss > career.beaten + 1:
            raise UnavailableError(
                f"{self.data.name} is locked: beat {all_bosses()[self.boss - 2].name} first."
            )
        return _begin(self.data)

    def preview(self, career: BossCareer, now: datetime) -> ModeState[Fight]:
        return _begin(self.data)

    def outlook(self, career: BossCareer) -> Outlook:
        return Outlook(after=f"boss/{self.boss - 1}" if self.boss > career.beaten + 1 else None)

    def request_deal(self, state: ModeState[Fight], start: Square) -> DealRequest:
        boss = state.extra.boss
        return NoGuessRequest(state.board.rules.grid, boss.mines, start, boss.grade, boss.most_boards)

    def receive(self, state: ModeState[Fight], dealt: DealResult) -> ModeState[Fight]:
        layouts = tuple(tuple(layout.rows) for layout in dealt.layouts)
        return ModeState(
            super().receive(state, dealt).board, replace(state.extra, seed=dealt.seed, layouts=layouts)
        )

    def apply(self, state: ModeState[Fight], move: Move) -> ModeState[Fight]:
        if move.kind is MoveKind.ASSIST:
            raise IllegalMoveError("There are no hints in a boss fight.")
        state = _run_until(state, move.clock_ms)
        before, fight = state.board, state.extra
        if before.status is not Status.PLAYING:
            return state
        if _is_blocked(state, move):
            move = Move(MoveKind.TICK, None, move.clock_ms)
        after = apply_move(before, move)
        fight = _score(fight, before, after, move)
        if not fight.health:
            return ModeState(replace(after, status=Status.WON, ended_by=move.kind), replace(fight, blows=()))
        if after.status is Status.WON:
            return _run_until(_next_board(after, fight), move.clock_ms)
        return _run_until(ModeState(after, fight), move.clock_ms)

    def rewind(self, state: ModeState[Fight]) -> ModeState[Fight]:
        fight = state.extra
        boss, layouts = fight.boss, tuple(map(Layout.from_rows, fight.layouts))
        sizes = {(layout.grid.width, layout.grid.height, len(layout.mines)) for layout in layouts}
        if len(layouts) < boss.most_boards or sizes != {(boss.width, boss.height, boss.mines)}:
            raise InvalidBoardError("The fight's boards do not fit its boss.")
        return self.receive(_begin(boss), DealResult(layouts, fight.seed))

    def note(
        self, career: BossCareer, state: ModeState[Fight], began_on: date | None
    ) -> tuple[BossCareer, ModeState[Fight]]:
        won = state.board.status is Status.WON
        return (BossCareer(max(career.beaten, self.boss)) if won else career), state

    @classmethod
    def merge_careers(cls, ours: BossCareer, theirs: BossCareer, now: datetime) -> BossCareer:
        return BossCareer(
            max(ours.beaten, check_range("The bosses beaten", theirs.beaten, 0, len(all_bosses())))
        )

    def why_unranked(self, state: ModeState[Fight]) -> None:
        return None

    def share_done(self, state: ModeState[Fight]) -> float:
        return 1 - state.extra.health / state.extra.boss.health

    @classmethod
    def summarise(cls, career: BossCareer, today: date) -> Message:
        return say("boss.progress", beaten=career.beaten, all=len(all_bosses()))

    def scene(self, state: ModeState[Fight]) -> Scene:
        fight = state.extra
        boss = fight.boss
        battle = Battle(
            fight.health,
            boss.health,
            fight.fierce,
            fight.combo,
            fight.combo_until_ms,
            fight.deadline_ms,
            boss.mine_cost_ms,
            tuple(_tell(blow, boss) for blow in fight.blows),
            fight.announce_ms - _LEAD_MS,
            min(fight.announce_ms, fight.deadline_ms),
            next(iter(fight.layouts[fight.boards_cleared + 1 :]), None),
        )
        tip = say("boss.tip", cost=boss.mine_cost_ms // 1000)
        return Scene(tip if state.board.clicks else verbatim(boss.threat), battle=battle)

    def story(self, state: ModeState[Fight], career: BossCareer) -> Story:
        fight = state.extra
        name, combo = fight.boss.name, say("boss.combo", combo=fight.best_combo)
        if state.board.status is Status.LOST:
            left = say("boss.left", name=name, percent=-(-100 * fight.health // fight.boss.health))
            return Story(say("boss.lost"), sentences(left, combo))
        spare = say("boss.spare", seconds=(fight.deadline_ms - state.board.clock_ms) // 1000)
        last = self.boss == len(all_bosses())
        onward = (say("boss.last"), "boss") if last else (say("boss.next"), f"boss/{self.boss + 1}")
        return Story(say("boss.won", name=name), sentences(spare, combo), onward=onward)


def _begin(boss: Boss) -> ModeState[Fight]:
    grid = Grid(boss.width, boss.height)
    fight = Fight(boss, boss.health, boss.countdown_ms, boss.interval_ms // 2, last_open=grid.middle)
    return ModeState(GameState(Rules(grid, boss.mines, grid.middle, lives=None)), fight)


def _is_blocked(state: ModeState[Fight], move: Move) -> bool:
    """Whether the move is on ice, or is a late click meant for the board that was just cleared."""
    if (
        move.kind is MoveKind.OPEN
        and state.board.first_open is None
        and move.square != state.board.rules.start
    ):
        return True
    return any(
        blow.attack is Attack.ICE and blow.landed and move.square in blow.squares
        for blow in state.extra.blows
    )


def _score(fight: Fight, before: GameState, after: GameState, move: Move) -> Fight:
    boss, now = fight.boss, move.clock_ms
    combo = fight.combo if now <= fight.combo_until_ms else 0
    blasts = (after.exploded & ~before.exploded).bit_count()
    if blasts:
        combo = 0
        fight = replace(fight, combo=0, deadline_ms=fight.deadline_ms - blasts * boss.mine_cost_ms)
    # Squares dug out of rubble were scored when they were first opened.
    squares = (after.opened & ~before.opened & ~before.scanned).bit_count()
    if not squares or move.square is None:
        return fight
    combo += not blasts
    damage = squares * (boss.square_damage + min(boss.square_damage, combo // boss.combo_step))
    reward = boss.combo_reward_ms if combo and combo % boss.combo_step == 0 else 0
    blows = []
    for blow in fight.blows:
        charging = blow.guard and not blow.landed and now >= blow.announce_ms
        if not charging or blow.guard > damage:
            blows.append(replace(blow, guard=blow.guard - damage) if charging else blow)
    return replace(
        fight,
        health=max(0, fight.health - damage),
        deadline_ms=fight.deadline_ms + reward,
        combo=combo,
        combo_until_ms=now + boss.combo_window_ms,
        best_combo=max(fight.best_combo, combo),
        last_open=move.square,
        blows=tuple(blows),
    )


def _next_board(cleared: GameState, fight: Fight) -> ModeState[Fight]:
    """Attacks on the old board's squares go with it."""
    number = fight.boards_cleared + 1
    board = GameState(
        cleared.rules,
        Layout.from_rows(fight.layouts[number]),
        clock_ms=cleared.clock_ms,
        clicks=cleared.clicks,
        used_flags=cleared.used_flags,
    )
    blows = tuple(blow for blow in fight.blows if blow.attack is Attack.STRIKE)
    return ModeState(board, replace(fight, boards_cleared=number, blows=blows))


def _run_until(state: ModeState[Fight], now: int) -> ModeState[Fight]:
    while state.board.status is Status.PLAYING:
        board, fight = state.board, state.extra
        blow = min(
            (blow for blow in fight.blows if not blow.landed), key=lambda blow: blow.land_ms, default=None
        )
        aim_ms = fight.announce_ms - _LEAD_MS
        due = min(fight.deadline_ms, aim_ms, blow.land_ms if blow else aim_ms)
        if due > now:
            return ModeState(
                board, replace(fight, blows=tuple(blow for blow in fight.blows if blow.until_ms > now))
            )
        board = replace(board, clock_ms=max(board.clock_ms, due))
        if due == fight.deadline_ms:
            state = ModeState(
                replace(board, status=Status.LOST, ended_by=MoveKind.TICK), replace(fight, blows=())
            )
        elif blow and due == blow.land_ms:
            state = _land(board, fight, blow)
        else:
            state = ModeState(board, _aim(board, fight))
    return state


def _aim(board: GameState, fight: Fight) -> Fight:
    boss, announce_ms = fight.boss, fight.announce_ms
    attack = boss.attacks[fight.attacks_made % len(boss.attacks)]
    squares = _choose_squares(board, fight, attack)
    # An attack with nothing to aim at, such as a raid on a player who uses no flags, is a strike instead.
    attack = attack if squares else Attack.STRIKE
    charged = attack in (Attack.STRIKE, Attack.RUBBLE)
    land_ms = announce_ms + (boss.strike_warning_ms if charged else boss.warning_ms)
    until_ms = land_ms + (boss.lasts_ms if attack in (Attack.FOG, Attack.ICE) else _AFTERMATH_MS)
    blow = AimedAttack(
        attack, tuple(squares), announce_ms, land_ms, until_ms, boss.strike_guard if charged else 0
    )
    interval = boss.interval_ms * 2 // 3 if fight.fierce else boss.interval_ms
    return replace(
        fight,
        blows=(*fight.blows, blow),
        attacks_made=fight.attacks_made + 1,
        announce_ms=announce_ms + interval,
    )


def _choose_squares(board: GameState, fight: Fight, attack: Attack) -> list[Square]:
    """Aim at the frontier near where the player is working."""
    grid = board.rules.grid

    def nearest(bits: Bits, count: int) -> list[Square]:
        return sorted(grid.squares(bits), key=lambda square: dist(square, fight.last_open))[:count]

    blank = board.opened & board.layout.zero_bits if board.layout else 0
    if attack is Attack.THEFT:
        return nearest(board.flags, _MOST_TAKEN + 2 * fight.fierce)
    if attack is Attack.RUBBLE:
        return nearest(board.opened & grid.spread(board.openable) & ~blank, _MOST_TAKEN + 2 * fight.fierce)
    if attack is Attack.STRIKE or not (centres := nearest(board.openable & grid.spread(board.opened), 4)):
        return []
    area = grid.bit(centres[crc32(f"{fight.seed}:{fight.attacks_made}".encode()) % len(centres)])
    for _ in range(2 + fight.fierce):
        area = grid.spread(area)
    return grid.squares(area & ~blank)


def _land(board: GameState, fight: Fight, blow: AimedAttack) -> ModeState[Fight]:
    squares, cost = board.rules.grid.bits(blow.squares), 0
    if blow.attack is Attack.STRIKE:
        cost = fight.boss.strike_cost_ms
    elif blow.attack is Attack.THEFT:
        cost = fight.boss.theft_cost_ms * (board.flags & squares).bit_count()
        board = replace(board, flags=board.flags & ~squares)
    elif blow.attack is Attack.RUBBLE:
        # They stay known as safe, so that no guess is forced.
        board = replace(board, opened=board.opened & ~squares, scanned=board.scanned | squares)
    blows = tuple(replace(other, landed=True) if other is blow else other for other in fight.blows)
    return ModeState(board, replace(fight, blows=blows, deadline_ms=fight.deadline_ms - cost))


def _tell(blow: AimedAttack, boss: Boss) -> Effect:
    warning = say(f"boss.{blow.attack}.warning", guard=blow.guard)
    aftermath = say(f"boss.{blow.attack}.aftermath", cost=boss.strike_cost_ms // 1000)
    return Effect(
        _EFFECTS[blow.attack], blow.squares, blow.announce_ms, blow.land_ms, blow.until_ms, warning, aftermath
    )
