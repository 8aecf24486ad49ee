"""A process in which a bot plays, so that whatever the bot does, the run can end and say where it was.

It is a plain subprocess, since `multiprocessing` would run the caller's script again in it. Games and results
go by pipe. The position that the bot is thinking about goes in a mapped file, which costs a move almost
nothing and outlives a crash.
"""

import mmap
import os
import pickle
import signal
import struct
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import IO

from minewise.core.game import GameState, Rules
from minewise.core.grid import Bits
from minewise.core.visible import position_of
from minewise.simulation.boards import Boards
from minewise.simulation.referee import Bot, BotError, BotGame, OwnBot, describe_error, play

OWN_BOT = "minewise"
_LOADING_SECONDS = 120
_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(sys.argv[1])"
_HEADER = struct.Struct("<?Q")
"""Whether the bot is loaded, and the game's number. The open squares follow."""


class BotProcess:
    """The process of a bot, named or pickled. One thread waits in `play` while another calls `check_time`."""

    def __init__(self, boards: Boards, name: str, bot: str | bytes, timeout: float, file: Path) -> None:
        self._boards, self._name, self._timeout = boards, name, timeout
        self._setup: tuple[Boards, str | bytes] | None = (boards, bot)
        file.write_bytes(bytes(_HEADER.size + boards.size.grid.everything.bit_length() // 8 + 1))
        self._progress = _map(file)
        self._seen, self._since = self._progress[:], time.monotonic()
        self._stalled = self._killed = False
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-c", _PROGRAM, file, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A set of strings must have the same order in every process.
            env={"PYTHONHASHSEED": "0", **os.environ},
            start_new_session=True,
        )

    def play(self, numbers: range) -> list[BotGame]:
        """Have the bot play these games. Raises `BotError`, after which the process plays no more."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        # A process that has ended may still have said why.
        with suppress(OSError):
            if self._setup:
                _send(requests, self._setup)
                self._setup = None
            _send(requests, numbers)
        try:
            answer: list[BotGame] | str = pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            answer = f"ended its process with status {self._process.wait()}"
            if self._stalled:
                answer = f"gave no answer within {self._limit:g} s"
        if isinstance(answer, str):
            self.kill()
            raise self._explain(answer)
        return answer

    def check_time(self) -> None:
        """Kill the process if the bot has been loading, or thinking about one position, for too long."""
        if (progress := self._progress[:]) != self._seen:
            self._seen, self._since = progress, time.monotonic()
        is_loaded, _, opened = self._read_progress()
        if (opened or not is_loaded) and time.monotonic() - self._since > self._limit:
            self._stalled = self._stalled or self._process.poll() is None
            self.kill()

    def kill(self) -> None:
        """Kill the process, with any that the bot has started, which could hold the pipe open."""
        if self._killed:
            return
        self._killed = True
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        with suppress(OSError), self._progress, self._process:
            self.kill()

    @property
    def _limit(self) -> float:
        return self._timeout if self._progress[0] else max(self._timeout, _LOADING_SECONDS)

    def _read_progress(self) -> tuple[bool, int, Bits]:
        is_loaded, number = _HEADER.unpack_from(self._progress)
        return is_loaded, number, int.from_bytes(self._progress[_HEADER.size :], "little")

    def _explain(self, fault: str) -> BotError:
        is_loaded, number, opened = self._read_progress()
        fault, _, details = fault.partition("\n\n")
        if not is_loaded:
            return BotError(f"Cannot load the bot {self._name}: it {fault}.\n\n{details}".rstrip())
        size, seed = self._boards.size, self._boards.seed
        words = f"The bot {self._name} {fault}, in game {number + 1} of seed {seed}"
        if not opened:
            return BotError(f"{words}.")
        position = position_of(GameState(Rules(size.grid, size.mines), self._boards.deal(number), opened))
        return BotError(f"{words}, at this position.\n\n{position}\n\n{details}".rstrip())


def serve(file: str) -> None:
    """The other end of a `BotProcess`."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the bot prints or reads must not meet the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    del sys.argv[1:]
    boards, source = pickle.load(requests)
    batches = SimpleQueue[range]()
    threading.Thread(target=_listen, args=(requests, batches), daemon=True).start()
    progress = _map(Path(file))

    def watch(number: int, opened: Bits) -> None:
        progress[:] = _HEADER.pack(True, number) + opened.to_bytes(len(progress) - _HEADER.size, "little")

    try:
        bot = None if source == OWN_BOT else _load(source)
        watch(0, 0)
        while True:
            _send(answers, [play(boards, number, bot or OwnBot(), watch) for number in batches.get()])
    except BotError as error:
        _send(answers, str(error))


def _listen(requests: IO[bytes], batches: SimpleQueue[range]) -> None:
    """Take requests. The pipe closes when the parent dies, and this process then ends, even in mid-game."""
    with suppress(EOFError, OSError):
        while True:
            batches.put(pickle.load(requests))
    os._exit(0)


def _load(source: str | bytes) -> Bot:
    sys.path.insert(0, str(Path.cwd()))
    try:
        bot: Bot = pickle.loads(source) if isinstance(source, bytes) else resolve_name(source)
    except BaseException as error:
        module, _, function = source.partition(":") if isinstance(source, str) else ("", "", "")
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise BotError(f"needs a module {error.name}, and there is none in {Path.cwd()}") from None
        if isinstance(error, AttributeError) and error.obj is sys.modules.get(module, False):
            raise BotError(
                f"needs a function {function}, and {getattr(error.obj, '__file__', module)} has none"
            ) from None
        raise BotError(f"raised {describe_error(error)}") from None
    if not callable(bot):
        raise BotError(f"is of type {type(bot).__name__}, and not a function")
    return bot


def _send(pipe: IO[bytes], value: object) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _map(file: Path) -> mmap.mmap:
    with file.open("r+b") as opened:
        return mmap.mmap(opened.fileno(), 0)
