"""A screen of its own, with a window manager, on which programs are started and clicked."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

from benchmarks.screenshots.shot import Box

SCREEN = (1600, 1000)
PATIENCE_SECONDS = 30
STILL_SECONDS = 0.25
PLACING_TRIES = 20
FRAME = 4
SNAP = 32
"""How far a program may round its window's width, to fit whole tiles."""


class Desktop:
    def __init__(self, number: int, home: Path) -> None:
        self.home = home
        self._display = f":{number}"
        self._environment = {
            "PATH": f"{os.environ['PATH']}:/usr/games",
            "DISPLAY": self._display,
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/bus",
            "GSETTINGS_BACKEND": "keyfile",
            "NO_AT_BRIDGE": "1",
            "LANG": "C.UTF-8",
        }

    @contextmanager
    def running(self, command: Sequence[str], more: Mapping[str, str] | None = None) -> Iterator[None]:
        """Run a program until the block ends. `more` is added to its environment."""
        environment = self._environment | dict(more or {})
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process:
            try:
                yield
            finally:
                process.terminate()

    def ask(self, *words: object) -> str:
        """What xdotool answers, once it can. A screen or a window takes a moment to appear."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            command = ["xdotool", *map(str, words)]
            done = subprocess.run(
                command,
                env=self._environment,
                capture_output=True,
                text=True,
                timeout=PATIENCE_SECONDS,
                check=False,
            )
            if not done.returncode:
                return done.stdout.strip()
            if time.monotonic() > deadline:
                raise TimeoutError(f"{' '.join(command)} failed on {self._display}: {done.stderr}")
            time.sleep(0.1)

    def place_window(self, corner: tuple[int, int], size: tuple[int, int] | None) -> Box:
        """Move and size the new window. Returns where it is, with its title bar."""
        # A program that is still starting may put its window back.
        for _ in range(PLACING_TRIES):
            self.ask("getactivewindow", *(("windowsize", *size) if size else ()), "windowmove", *corner)
            # The window is all that is not the black background.
            box = self.look().getbbox()
            if (
                box
                and abs(box[0] - corner[0]) <= FRAME
                and (not size or abs(box[2] - box[0] - size[0]) <= SNAP)
            ):
                return box
        raise TimeoutError(f"The window on {self._display} would not stay in place.")

    def click(self, points: Iterable[tuple[float, float]], button: int) -> None:
        """Click each point, and take the pointer away so that nothing is lit by it."""
        steps = [
            word
            for x, y in points
            for word in ("mousemove", round(x), round(y), "click", "--delay", 15, button)
        ]
        self.ask(*steps, "mousemove", SCREEN[0] - 1, SCREEN[1] - 1)

    def look(self, watched: Box | None = None) -> Image.Image:
        """The screen, once it or the part that is watched has stopped changing."""
        deadline, before = time.monotonic() + PATIENCE_SECONDS, b""
        while time.monotonic() < deadline:
            image = ImageGrab.grab(xdisplay=self._display)
            if (now := image.crop(watched).tobytes()) == before:
                return image
            before = now
            time.sleep(STILL_SECONDS)
        raise TimeoutError(f"The screen {self._display} never stood still.")


@contextmanager
def open_desktop(number: int) -> Iterator[Desktop]:
    if Path(f"/tmp/.X{number}-lock").exists():
        raise SystemExit(f"The display :{number} is in use.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        desktop = Desktop(number, Path(folder))
        screen = "{}x{}x24".format(*SCREEN)
        stack.enter_context(
            desktop.running(["Xvfb", f":{number}", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"])
        )
        desktop.ask("getmouselocation")
        stack.enter_context(
            desktop.running(["dbus-daemon", "--session", f"--address=unix:path={folder}/bus"])
        )
        stack.enter_context(desktop.running(["openbox"]))
        desktop.ask("get_desktop")
        yield desktop
