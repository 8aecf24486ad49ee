"""Drives the system's Firefox and WebKit, as Playwright cannot.

Both take WebDriver's commands: WebKit over HTTP, and Firefox on its own socket, as Debian has no geckodriver.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

from tests.support.postgres import free_port
from tests.support.programs import need

LEFT, RIGHT = 0, 2
_PATIENCE = 60
_ROUTES = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "TakeScreenshot": "screenshot",
}
_CENTRE = """
    const element = [...document.querySelectorAll(arguments[0])].find((it) => it.checkVisibility());
    if (!element || element.matches(":disabled")) return null;
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
"""


class Window:
    def __init__(self, send):
        self.send = send

    def visit(self, url):
        self.send("Navigate", {"url": url})

    def reload(self):
        self.send("Refresh", {})

    def evaluate(self, expression):
        return self._run(f"return {expression}")

    def screenshot(self):
        """The window as a PNG, in base 64."""
        return self.send("TakeScreenshot", None)

    def until(self, expression):
        return wait_for(lambda: self.evaluate(expression), expression)

    def click(self, selector, *buttons):
        """Press these mouse buttons together on an element, once nothing covers it, and let them go."""
        point = wait_for(lambda: self._run(_CENTRE, selector), selector)
        presses = [
            {"type": f"pointer{way}", "button": it} for way in ("Down", "Up") for it in buttons or [LEFT]
        ]
        self._act("pointer", [{"type": "pointerMove", "duration": 0, **point}, *presses])

    def press(self, *keys):
        self._act("key", [{"type": f"key{way}", "value": key} for key in keys for way in ("Down", "Up")])

    def _run(self, script, *arguments):
        return self.send("ExecuteScript", {"script": script, "args": arguments})

    def _act(self, device, actions):
        self.send("PerformActions", {"actions": [{"type": device, "id": device, "actions": actions}]})


def wait_for(condition, name, seconds=_PATIENCE):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {name}"
        time.sleep(0.02)
    return value


@contextmanager
def firefox(folder):
    (folder / "user.js").write_text('user_pref("marionette.port", 0);')
    port_file = folder / "MarionetteActivePort"
    with _running(
        [need("firefox"), "--headless", "--marionette", "--no-remote", "--profile", folder], folder
    ):
        port = int(wait_for(lambda: port_file.exists() and port_file.read_text(), "Firefox"))
        with socket.create_connection(("127.0.0.1", port), _PATIENCE) as link, link.makefile("rb") as stream:

            def receive():
                length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(length)))

            def send(command, parameters):
                message = json.dumps([0, 0, f"WebDriver:{command}", parameters or {}]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result and result.get("value")

            receive()
            send("NewSession", {})
            yield Window(send)


@contextmanager
def webkit(folder):
    port = free_port()
    screen = [need("xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with (
        _running(screen, folder, subprocess.PIPE) as display,
        _running(
            [need("webkit"), "--host=127.0.0.1", f"--port={port}"],
            folder,
            DISPLAY=f":{int(display.stdout.readline())}",
            GDK_BACKEND="x11",
            # There is no graphics card to composite with.
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        ),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=_PATIENCE) as client,
    ):

        def ask(path, body):
            response = client.get(path) if body is None else client.post(path, json=body)
            assert response.is_success, response.text
            return response.json()["value"]

        def answers():
            with suppress(httpx.ConnectError):
                return client.get("/status")

        wait_for(answers, "WebKitWebDriver")
        session = ask("/session", {"capabilities": {}})["sessionId"]
        yield Window(lambda command, parameters: ask(f"/session/{session}/{_ROUTES[command]}", parameters))


@contextmanager
def _running(command, folder, stdout=None, **environment):
    """A program with a home of its own, which ends with all that it started."""
    with (
        (folder / "log").open("a") as log,
        subprocess.Popen(
            command,
            stdout=stdout or log,
            stderr=log,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **environment},
            start_new_session=True,
        ) as process,
    ):
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
