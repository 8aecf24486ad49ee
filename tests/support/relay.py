"""A way to a server on which event streams can die without a word, as when a router forgets them."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Relay(ThreadingTCPServer):
    daemon_threads = True
    block_on_close = False

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.streams = set()
        """The connections on which the browser is following a stream."""
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def silence_streams(self):
        for stream in list(self.streams):
            stream.is_dead = True

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    is_dead = False

    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.target) as onward:
            threading.Thread(target=self._answer, args=[onward], daemon=True).start()
            try:
                while data := self.request.recv(1 << 16):
                    if b"/events" in data.partition(b"\r\n")[0]:
                        self.server.streams.add(self)
                    onward.sendall(data)
            finally:
                self.server.streams.discard(self)
                onward.shutdown(socket.SHUT_RDWR)

    def _answer(self, onward):
        with suppress(OSError):
            while data := onward.recv(1 << 16):
                if not self.is_dead:
                    self.request.sendall(data)
            if not self.is_dead:
                self.request.shutdown(socket.SHUT_WR)
