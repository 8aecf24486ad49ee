"""A web server that is not Minewise, to put on a port that Minewise has used."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def stranger(port, status=200, body="<h1>Recipes</h1>", headers=()):
    """It gives every request the same answer, and lists their paths in `asked`."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(status)
            for header in {"Content-Type": "text/html", **dict(headers)}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())
            server.asked.append(self.path)

        do_GET = do_POST = do_PUT = do_PATCH = answer  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.shutdown()
