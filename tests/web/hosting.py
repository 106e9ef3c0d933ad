"""A plain web host for the phone app's files, in a sub-folder, on loopback."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_FOLDER = "/our%20club/45s/"


class Hosted:
    """With `is_cut`, it drops every connection, as a phone with no network finds."""

    def __init__(self, folder):
        self.folder, self.is_cut, self.asked = folder, False, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *_: None  # A browser hangs up when it likes.
        self.address = f"http://127.0.0.1:{self._server.server_port}{SUB_FOLDER}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *given):
        self._host = host
        super().__init__(*given)

    def do_GET(self):
        if self._host.is_cut:
            return
        self._host.asked.append(self.path)
        if not self.path.startswith(SUB_FOLDER):
            self.send_error(404)
            return
        self.directory = str(self._host.folder)
        self.path = "/" + self.path.removeprefix(SUB_FOLDER)
        super().do_GET()

    def log_message(self, *_):
        pass
