"""Runs the real `minewise play` in a process of its own."""

import re
import signal
import subprocess
import sys

import httpx


class Server:
    def __init__(self, database, port=0):
        self.database = database
        self.port = port
        self.start()

    def start(self):
        command = [sys.executable, "-m", "minewise", "play", "--no-browser", "--database", str(self.database)]
        if self.port is not None:
            command += ["--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        line = self.process.stdout.readline()
        address = re.search(r"http://127.0.0.1:(\d+)", line)
        assert address, line + self.process.communicate()[1]
        self.url, self.port = address[0], int(address[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        """Press Ctrl-C. Returns the exit status and whatever went to standard error."""
        if self.process.returncode is not None:
            return self.process.returncode, ""
        self.process.send_signal(signal.SIGINT)
        errors = self.process.communicate(timeout=30)[1]
        return self.process.returncode, errors

    def api(self, method, path, body=None):
        with httpx.Client(trust_env=False, verify=False, timeout=30) as client:
            return client.request(method, f"{self.url}/api/v1/{path}", json=body).raise_for_status().json()
