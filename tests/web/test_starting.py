import re
import socket

import ifaddr
import pytest
from playing import saved
from serving import Served

from fortyfives_rules.cli.commands import serve
from fortyfives_rules.web.server import listening
from fortyfives_rules.web.server.addresses import network_addresses


@pytest.fixture
def networks(monkeypatch):
    def adapter(name, address):
        return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "en1": "169.254.1.1"}
    found["wlan0"] = "192.168.1.20"
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*it) for it in found.items()])


@pytest.fixture
def asked_for(monkeypatch):
    """The addresses that `serve` asks to listen on. It is given loopback, and stops at once."""
    addresses, create = [], socket.create_server

    def on_loopback(address):
        addresses.append(address[0])
        return create(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(listening.Server, "run", lambda *_: None)
    monkeypatch.setattr("fortyfives_rules.bots.hints.warm_up", lambda: None)
    return addresses


def test_the_wifi_comes_before_other_networks(networks):
    assert network_addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_it_listens_on_loopback_unless_told(run, asked_for, networks):
    assert "192.168" not in run("serve", "--no-browser").out
    assert asked_for == ["127.0.0.1"]
    host, guests, *_ = re.findall(
        r"http://(\S+):\d+/\?key=(\w+)", run("serve", "--no-browser", "--lan").out
    )
    assert asked_for[-1] == "0.0.0.0"
    assert (host[0], guests[0]) == ("127.0.0.1", "192.168.1.20") and host[1] != guests[1]


def test_the_code_at_a_table_holds_the_guests_link_to_it(networks):
    with Served(lan=True) as served:
        host = served.client(host=True)
        at = host.post("/new", data={"seat": ["me", "human"], "players": 2}).headers["location"]
        page = host.get(at).text
    assert f'"http://192.168.1.20:{served.port}{at}?key={served.site.keys.guest}"' in page
    assert "QR code" in page and served.site.keys.host not in page


@pytest.mark.parametrize(("changes", "target"), [({}, 95), ({"match.target": 150}, 150)])
def test_play_now_plays_the_rules_that_were_given(tmp_path, changes, target):
    (tmp_path / "ours.toml").write_text('extends = "pei"\nmatch.target = 95')
    with Served(str(tmp_path / "ours.toml"), changes=changes) as served:
        guest = served.client()
        assert "ours, against the computer" in guest.get("/").text
        assert str(tmp_path) not in guest.get("/new").text
        guest.post("/new")
    assert saved().game.rules.settings["match"]["target"] == target


def test_a_port_in_use_is_told(run, served):
    ran = run("serve", "--no-browser", "--port", served.port)
    assert ran.status == 2 and f"port {served.port} is in use" in ran.err


def test_without_the_extra_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert 'pip install ".[web]"' in run("serve").words


def test_rules_with_a_fault_are_told_before_it_listens(run, tmp_path):
    (tmp_path / "ours.toml").write_text("match.targt = 120")
    ran = run("serve", "--no-browser", "--port", 0, "-r", "ours.toml")
    assert ran.status == 1 and "target" in ran.err and "http" not in ran.out


def test_with_a_public_address_every_link_gives_it(run, asked_for, networks):
    out = run("serve", "--no-browser", "--public-url", "HTTPS://Cards.Example.org:443/").out
    assert len(re.findall(r"https://cards.example.org/\?key=", out)) == 2
    assert asked_for == ["127.0.0.1"] and "on to http://127.0.0.1:" in out
