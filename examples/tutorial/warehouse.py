"""The warehouse of docs/tutorial.md. It prints each call, and fails while a file named `broken` exists."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Warehouse(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        status, answer = (500, b"the forklift is broken") if Path("broken").exists() else (200, b"shipped")
        print(status, body, "Idempotency-Key:", self.headers["Idempotency-Key"], flush=True)
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, format: str, *args: object) -> None:
        """The line that do_POST prints is enough."""


ThreadingHTTPServer(("127.0.0.1", 8000), Warehouse).serve_forever()
