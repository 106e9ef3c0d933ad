"""What Windows and macOS do differently, acted out on loopback."""

import asyncio
import errno
import importlib.util
import mimetypes
import selectors
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import ifaddr
import pyte
import pytest
from serving import Served

from fortyfives_rules import web
from fortyfives_rules.web import limits
from fortyfives_rules.web.server import listening
from fortyfives_rules.web.server.addresses import network_addresses

STATIC = Path(web.__file__).parent / "static"


def test_every_static_file_has_its_type_whatever_the_registry_says(monkeypatch):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    mimetypes.init()
    for suffix in types:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    with Served() as served:
        guest = served.client()
        for file in STATIC.iterdir():
            sent = guest.get(f"/static/{file.name}").headers["content-type"]
            assert sent.partition(";")[0] == types[file.suffix]


def test_a_phone_that_hangs_up_while_connecting_troubles_nobody(monkeypatch, caplog):
    accept = socket.socket.accept
    failures = [OSError(errno.ECONNRESET, "reset"), OSError(errno.ENOTCONN, "not connected")]

    def failing(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    # uvicorn picks its loop by the platform, and Windows's would close the listener.
    monkeypatch.setattr("uvicorn.loops.asyncio.asyncio_loop_factory", None, raising=False)
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    monkeypatch.setattr(socket.socket, "accept", failing)
    with Served() as served:
        assert served.client().get("/").status_code == 200
    assert not failures and not caplog.records


def test_a_crowd_never_gives_windows_more_sockets_than_it_can_watch(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        on_windows = importlib.util.module_from_spec(limits.__spec__)
        limits.__spec__.loader.exec_module(on_windows)
    limit = on_windows.CONNECTIONS
    watched, register = [], selectors.DefaultSelector.register

    def counting(selector, *args):
        watched.append(len(selector.get_map()) + 1)
        return register(selector, *args)

    monkeypatch.setattr(limits, "CONNECTIONS", limit)
    monkeypatch.setattr(limits, "SECONDS_TO_SEND", 300)
    monkeypatch.setattr(selectors.DefaultSelector, "register", counting)
    with Served() as served, ExitStack() as lines:
        served.client()
        address = ("127.0.0.1", served.port)
        *_, last = [lines.enter_context(socket.create_connection(address, 60)) for _ in range(600)]
        assert last.recv(1) == b""
    assert limit < max(watched) <= 512


def test_lan_refuses_a_port_that_another_program_has_on_loopback(run, monkeypatch):
    create = socket.create_server

    def sharing(address):
        """As on Windows and macOS, where all networks and loopback do not clash."""
        return create(("127.0.0.1", 0) if address[0] == "0.0.0.0" else address)

    monkeypatch.setattr(listening.Server, "run", lambda *_: None)
    with create(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(socket, "create_server", sharing)
        ran = run("serve", "--no-browser", "--lan", "--port", other.getsockname()[1])
    assert ran.status == 2 and "is in use" in ran.err and "key=" not in ran.out


def test_two_servers_that_get_one_port_do_not_share_its_folder(run, monkeypatch):
    with Served() as first:

        class SamePort(socket.socket):
            def getsockname(self):
                return "0.0.0.0", first.port

        def serve_with_lan():
            with monkeypatch.context() as windows:
                windows.setattr(listening.Server, "run", lambda *_: None)
                windows.setattr(listening, "warm_up", lambda: None)
                windows.setattr(socket, "create_server", lambda _: SamePort())
                return run("serve", "--no-browser", "--lan", "--port", first.port)

        second = serve_with_lan()
        assert second.status == 2 and f"port {first.port} is in use" in second.err
        assert first.client().get("/").status_code == 200
    assert serve_with_lan().status == 0


def pretend(monkeypatch, *adapters):
    """Each is `address/prefix`, the connection's name, and on Windows the device's."""
    found = []
    for address, *names in adapters:
        ip, prefix = address.split("/")
        ips = [ifaddr.IP(("fe80::1", 0, 1), 64, names[0]), ifaddr.IP(ip, int(prefix), names[0])]
        found.append(ifaddr.Adapter("id", names[-1], ips))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


NO_USE_TO_A_PHONE = [
    ("192.168.16.1/20", "vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter"),
    ("172.17.80.1/20", "vEthernet (Default Switch)", "Hyper-V Virtual Ethernet Adapter #2"),
    ("192.168.56.1/24", "Ethernet 2", "VirtualBox Host-Only Ethernet Adapter"),
    ("192.168.0.1/24", "Connexion au réseau local", "Carte inconnue"),
    ("10.0.0.6/24", "Local Area Connection", "TAP-Windows Adapter V9"),
    ("100.64.0.9/32", "Tailscale", "Tailscale Tunnel"),
    ("10.0.0.4/255", "Dial-up", "WAN Miniport"),
    ("192.168.64.1/24", "bridge100"),
    ("10.211.55.2/24", "bridge101"),
    ("192.168.0.7/24", "utun4"),
    ("10.0.0.2/32", "office"),
    ("192.168.122.1/24", "virbr0"),
    ("10.0.3.1/24", "lxcbr0"),
]


@pytest.mark.parametrize(
    "real",
    [
        ("10.0.0.23/24", "Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("192.168.86.40/24", "Ethernet", "Realtek PCIe GbE Family Controller"),
        ("172.20.10.2/28", "en0"),
        ("192.168.5.1/22", "wlp3s0"),
        ("10.1.1.9/24", "br0"),
    ],
)
def test_the_real_network_comes_before_virtual_ones(monkeypatch, real):
    pretend(monkeypatch, *NO_USE_TO_A_PHONE, real)
    assert network_addresses()[0] == real[0].split("/")[0]


@pytest.mark.parametrize(
    "real",
    [
        ("10.0.0.23/24", "vEthernet (External)", "Hyper-V Virtual Ethernet Adapter #3"),
        ("10.42.0.1/24", "wlan0"),  # The computer is the hotspot.
    ],
)
def test_a_real_network_that_looks_virtual_still_comes_first(monkeypatch, real):
    pretend(monkeypatch, *NO_USE_TO_A_PHONE[:3], real)
    assert network_addresses()[0] == real[0].split("/")[0]


def test_the_terminals_qr_code_has_its_own_colours(run, monkeypatch):
    pretend(monkeypatch, ("192.168.1.20/24", "en0"))
    create = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda _: create(("127.0.0.1", 0)))
    monkeypatch.setattr(listening.Server, "run", lambda *_: None)
    monkeypatch.setattr(listening, "warm_up", lambda: None)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    screen = pyte.Screen(100, 50)
    pyte.Stream(screen).feed(run("serve", "--no-browser", "--lan").out.replace("\n", "\r\n"))
    blocks = [it for row in screen.buffer.values() for it in row.values() if it.data in "█▀▄"]
    assert {(it.fg, it.bg) for it in blocks} == {("brightwhite", "black")}


def test_invitations_give_the_address_at_which_a_phone_has_come_in(monkeypatch):
    pretend(monkeypatch, ("192.168.1.20/24", "eth0"), ("10.42.0.1/24", "wlan0"))
    with Served(lan=True) as served:

        async def visit(device, link):
            app = httpx.ASGITransport(served.app, client=(device, 50000))
            async with httpx.AsyncClient(transport=app, follow_redirects=True) as browser:
                await browser.get(link)
            return served.site.guest_links()[0]

        wired, hotspot = served.site.guest_links()
        assert asyncio.run(visit("10.42.0.1", hotspot)) == wired  # The host's own browser.
        assert asyncio.run(visit("10.42.0.7", hotspot.partition("?")[0])) == wired  # A stranger.
        assert asyncio.run(visit("10.42.0.7", hotspot)) == hotspot
