"""A server to test, and the browsers that visit it. All of it stays on loopback."""

import asyncio
import os
import threading
from itertools import count
from pathlib import Path

import httpx
import pytest
from measuring import set_text_size

from fortyfives_rules.web.catalog import RulesetCatalog
from fortyfives_rules.web.device.app import DeviceApp
from fortyfives_rules.web.server.addresses import Addresses
from fortyfives_rules.web.server.listening import Server, listening_socket
from fortyfives_rules.web.server.site import ServerSite

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--disable-gpu",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
UPRIGHT, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_ILL_FITTING = """async () => {
  await Promise.allSettled(document.getAnimations().map((it) => it.finished));
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  for (const each of document.querySelectorAll("a, button, input, select, textarea, summary")) {
    if (!each.checkVisibility()) continue;
    const ticked = each.matches("[type=checkbox], [type=radio], [type=file]");
    const box = ((ticked && each.closest("label")) || each).getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) faults.push(`small: ${each.outerHTML}`);
  }
  return faults;
}"""


class Served:
    """`lan` makes it answer as it would with --lan, though it listens on loopback alone."""

    def __init__(self, ruleset=None, port=0, lan=False, changes=None, public=""):
        self._socket = listening_socket(port, lan=False)
        self.port = self._socket.getsockname()[1]
        self.site = ServerSite(Addresses(self.port, lan, public), RulesetCatalog(ruleset, changes))
        self.address = self.site.addresses.for_host()
        self._server = Server(self.site)
        self.app = self._server.config.app
        self._thread = threading.Thread(target=self._server.run, args=[[self._socket]], daemon=True)
        self._clients = []

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self._server.should_exit = True
        self._thread.join(30)
        assert not self._thread.is_alive()

    def link(self, path="/", host=False):
        keys = self.site.keys
        return f"{self.address}{path}?key={keys.host if host else keys.guest}"

    def client(self, host=False):
        """A browser without the drawing, which has opened the link."""
        self._clients.append(client_of(self.link(host=host)))
        return self._clients[-1]


def client_of(link):
    address = "/".join(link.split("/")[:3])
    client = httpx.Client(
        base_url=address, headers={"origin": address}, trust_env=False, verify=False, timeout=120
    )
    assert client.get(link).status_code == 303
    return client


class Device(httpx.BaseTransport):
    """The phone app's Python side, asked as its worker asks it, with no browser or Pyodide."""

    ADDRESS = "https://example.org/cards/"

    def __enter__(self):
        self._loop, self._ids = asyncio.new_event_loop(), count()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._app = DeviceApp(self.ADDRESS)
        return httpx.Client(transport=self, base_url="http://app")

    def __exit__(self, *_):
        self._run(self._app.site.closing.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(30)
        self._loop.close()

    def handle_request(self, request):
        asked = request.method, request.url.raw_path.decode(), request.headers, request.read()
        answer = self._run(self._app.answer(next(self._ids), *asked))
        facts = {"unfinished": answer.unfinished}
        return httpx.Response(
            answer.status, headers=answer.headers, content=answer.body, extensions=facts
        )

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()


class Phone:
    def __init__(self, browser, link, size=UPRIGHT, text=1, **options):
        self.faults = []
        self._address = "/".join(link.split("/")[:3]) + "/"
        options = {"reduced_motion": "reduce"} | options
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(60_000)
        context.on("request", self._requested)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._logged)
        self.page = context.new_page()
        if text != 1:
            set_text_size(self.page, text)
        self.page.goto(link)

    def _requested(self, request):
        if not request.url.removeprefix("blob:").startswith(self._address):
            self.faults.append(f"asked for {request.url}")

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def check_screen(page):
    """It fits, its targets are 44 px, and axe finds nothing, in light and in dark."""
    assert not (faults := page.evaluate(_ILL_FITTING)), faults
    if not _AXE.exists():
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("axe is not installed: it needs npm")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8") + ";0")
    # Only contrast differs in the dark. Preloading would fetch the styles again.
    for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        getattr(page, "page", page).emulate_media(color_scheme=scheme)  # It may be a frame.
        found = page.evaluate("options => axe.run(options)", {"preload": False} | only)
        violations = [
            (scheme, violation["id"], node["html"], node["failureSummary"])
            for violation in found["violations"]
            for node in violation["nodes"]
        ]
        assert not violations, violations
