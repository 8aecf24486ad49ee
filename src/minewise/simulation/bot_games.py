"""Shares a bot's games among processes, and hands back the outcomes in the games' order."""

import re
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import cloudpickle

from minewise.simulation.boards import Boards
from minewise.simulation.bot_process import OWN_BOT, BotProcess
from minewise.simulation.referee import Bot, BotError, BotGame

_SQUARES_A_BATCH = 2000
_BATCHES_AHEAD = 8
"""The batches queued for each process, so that one slow game leaves none of the others idle."""
_CHECK_SECONDS = 0.05


def pack_bot(bot: Bot | str) -> tuple[str, str | bytes]:
    """The bot's name, and what a process loads it from. Raises `BotError`."""
    if isinstance(bot, str):
        source = bot.replace(".py:", ":")
        if bot != OWN_BOT and not re.fullmatch(r"[\w.]+:[\w.]+", source):
            raise BotError(
                f"A bot is named as module:function, such as bot:play, or is {OWN_BOT}, not {bot!r}."
            )
        return bot, source
    if not callable(bot):
        raise TypeError(f"Expected a function or its name as a bot, not {type(bot).__name__}.")
    name = getattr(bot, "__name__", type(bot).__name__)
    try:
        return name, cloudpickle.dumps(bot)
    except Exception as error:
        raise BotError(
            f"The bot {name} cannot be sent to its process ({error}): put it in a module, "
            "and name it as 'module:function'."
        ) from None


def generate_outcomes(
    boards: Boards, name: str, source: str | bytes, games: int, jobs: int, timeout: float
) -> Generator[BotGame, None, None]:
    """Each game, in order. Raises `BotError` for the first in which the bot fails, whatever `jobs` is."""
    length = max(1, _SQUARES_A_BATCH // (boards.size.width * boards.size.height))
    firsts = range(0, games, length)
    jobs = min(jobs, len(firsts))
    processes: list[BotProcess] = []
    local = threading.local()
    unclaimed = iter(processes)

    def play(numbers: range) -> list[BotGame]:
        # A thread keeps to one process, so one that has failed is never given an earlier batch.
        if not hasattr(local, "process"):
            local.process = next(unclaimed)
        process: BotProcess = local.process
        return process.play(numbers)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="minewise-")))
        for job in range(jobs):
            process = stack.enter_context(
                closing(BotProcess(boards, name, source, timeout, folder / str(job)))
            )
            processes.append(process)
        threads = ThreadPoolExecutor(jobs)
        stack.callback(threads.shutdown, cancel_futures=True)
        # These run first, and free the threads that wait for an answer.
        for process in processes:
            stack.callback(process.kill)

        pending = deque[Future[list[BotGame]]]()
        for first in firsts:
            pending.append(threads.submit(play, range(first, min(first + length, games))))
            while pending and (len(pending) > jobs * _BATCHES_AHEAD or first == firsts[-1]):
                for process in processes:
                    process.check_time()
                if wait([pending[0]], _CHECK_SECONDS).done:
                    yield from pending.popleft().result()
