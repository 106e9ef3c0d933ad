"""Behind a proxy, and on another device."""

import html
import re

import httpx
import pytest
from playing import Player, seat_everyone, to_move
from serving import Served

from fortyfives_rules.web import limits
from fortyfives_rules.web.table import moving

PUBLIC = "https://cards.example.org"


@pytest.fixture
def proxied():
    with Served(public=PUBLIC) as served:
        yield served


@pytest.fixture(params=["cards.example.org", "127.0.0.1"], ids=["name kept", "name replaced"])
def proxy(proxied, request):
    """Asks as a proxy on this computer would."""
    headers = {"host": request.param, "x-forwarded-for": "127.0.0.1"}
    with httpx.Client(
        base_url=proxied.site.addresses.local, headers=headers, trust_env=False
    ) as it:
        yield it


def come_in(proxy, key):
    cookie = proxy.get(f"/?key={key}").headers["set-cookie"]
    proxy.headers["cookie"] = cookie.partition(";")[0]
    return cookie


def test_the_proxy_gives_a_stranger_nothing(proxy):
    for path in ("/", "/matches", "/pad", "/invite", "/?key=guess"):
        assert proxy.get(path).status_code == 403
    assert proxy.post("/new", headers={"origin": PUBLIC}).status_code == 403


def test_a_guest_gets_a_secure_cookie_public_links_and_no_more(proxied, proxy):
    assert "Secure" in come_in(proxy, proxied.site.keys.guest)
    at = proxy.post("/new", headers={"origin": PUBLIC}).headers["location"]
    assert at.startswith("/table/") and proxy.get("/matches").status_code == 403
    for path in ("/invite", f"{at}/invite"):
        page = proxy.get(path).text
        assert f'value="{PUBLIC}/' in page and "QR code" in page and "Wi-Fi" not in page
    for origin in ("http://cards.example.org", "https://cards.example.org.example.net", "null"):
        assert proxy.post("/new", headers={"origin": origin}).status_code == 403
    assert proxy.get("/", headers={"host": "elsewhere.example"}).status_code == 421


def test_strangers_at_the_proxy_cannot_keep_a_guest_out(proxied, proxy, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    monkeypatch.setattr(limits, "REQUESTS_IN_A_BURST", 3)
    assert [proxy.get("/").status_code for _ in range(4)] == [403, 403, 403, 429]
    come_in(proxy, proxied.site.keys.guest)
    assert proxy.get("/").status_code == 200


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("http://cards.example.org", "must begin https://"),
        ("cards.example.org", "needs an address like"),
        ("", "needs an address like"),
        ("https://example.org/cards", "only a name and perhaps a port"),
        ("https://me:secret@example.org", "only a name and perhaps a port"),
    ],
)
def test_an_address_that_will_not_do_is_refused(run, url, words):
    assert words in run("serve", "--no-browser", "--public-url", url).err


def seat_link(player):
    return html.unescape(re.search(r'value="(http.*?)"', player.tap("move-link").text)[1])


def open_link(served, link):
    """In a new browser. Gives it, the page that it comes to, and the code."""
    client = served.client()
    client.cookies.clear()
    return client, client.get(link, follow_redirects=True), link.rpartition("=")[2]


def test_a_player_moves_to_another_device_with_a_link_that_works_once(served):
    players = seat_everyone(served, "pei", 2)
    old = to_move(players)
    other = next(it for it in players if it is not old)
    hand, link = old.hand, seat_link(old)
    client, page, code = open_link(served, link)
    assert "Move my seat here" in page.text and "held-" not in page.text
    assert (old.look(), old.hand)[1] == hand  # A preview of the link takes nothing.
    other.look()
    assert "another seat" in other.tap("move-here", code=code).text
    assert client.post(f"{old.at}/move-here", data={"code": code}).status_code == 303
    assert to_move([Player(client, old.at)]).hand == hand
    assert (old.look(), old.hand)[1] == []
    assert "moved to another device" in old.html and "moved to another device" in other.look()
    assert open_link(served, link)[1].status_code == 410


def test_a_seats_link_runs_out_and_cannot_be_guessed(served, guest, monkeypatch):
    player = to_move(seat_everyone(served, "pei", 2))
    assert guest.post(f"{player.at}/move-link").status_code == 403
    seat_link(player)
    for code in ("", "é", "0" * 24):
        assert guest.post(f"{player.at}/move-here", data={"code": code}).status_code == 410
    monkeypatch.setattr(moving, "MINUTES", 0)
    assert open_link(served, seat_link(player))[1].status_code == 410
