"""Sending rules as a link, and opening one."""

import re
from html import unescape

from internals import user_folder
from playing import own_game
from serving import Device, Served, check_screen

import fortyfives_rules as ff
from fortyfives_rules.editor.sharing import make_link


def friday(**changes):
    return make_link(ff.load("pei", {"name": "Friday", "deal.kiddie": 2} | changes), "pei")


def keep(client, link, **fields):
    return client.post("/link/keep", data={"link": link} | fields)


def files():
    return {path.name: path.read_text(encoding="utf-8") for path in user_folder().glob("[!.]*")}


def link_sent(client, game):
    page = client.get("/send", params={"game": game}).text
    assert 'class="qr"' in page
    return unescape(re.search(r'id="link" readonly value="(.*?)"', page)[1])


def test_a_link_names_the_app_and_carries_no_key(served, host, device):
    game = own_game("deal.kiddie = 2")
    for client, address in ((device, Device.ADDRESS), (host, f"{served.address}/")):
        link = link_sent(client, game)
        assert link.startswith(f"{address}#rules=1.") and ff.load(link) == ff.load("ours")


def test_opening_one_shows_the_game_and_keeps_nothing(device):
    page = device.post("/link", data={"link": friday()}).text
    assert "Friday" in page and ff.load("pei").name in page and "differs in 1 way" in page
    to_play = device.post("/link/use", data={"link": friday(), "to": "play"}, follow_redirects=True)
    assert "selected>Friday" in to_play.text and files() == {}


def test_keeping_it_twice_keeps_it_once(device):
    for _ in range(2):
        assert "It is among the games here" in keep(device, friday()).text
    assert len(files()) == 1 and ff.load("friday") == ff.load(friday())


def test_the_link_that_a_server_was_started_with_can_be_kept():
    with Served(friday()) as served:
        host = served.client(host=True)
        assert "Keep it" in host.post("/link", data={"link": friday()}).text
        assert "It is among the games here, as “Friday”" in keep(host, friday()).text
    assert [*files()] == ["friday.toml"] and ff.load("friday") == ff.load(friday())


def test_a_game_of_the_same_name_is_replaced_only_on_a_yes(device):
    own_game('name = "Friday" # ours', name="friday")
    before = files()
    assert "Replace mine" in device.post("/link", data={"link": friday()}).text
    assert "“Friday (2)”" in keep(device, friday(), replace="yes").text
    assert before.items() < files().items()
    other = friday(**{"match.target": 90})
    keep(device, other, replace="yes", sure="yes")
    assert (
        ff.load("friday") == ff.load(other) and files()["friday.toml.bak"] == before["friday.toml"]
    )


def test_a_link_does_not_take_a_bundled_games_name(device):
    pei = ff.load("pei")
    keep(device, friday(name="pei"))
    keep(device, friday(name="../../up", **{"match.target": 90}))
    assert ff.load("pei") == pei and len(files()) == 2


def test_a_guest_may_play_it_but_not_keep_it(guest):
    assert "/link/keep" not in guest.post("/link", data={"link": friday()}).text
    assert keep(guest, friday()).status_code == 403 and files() == {}
    assert guest.post("/link/use", data={"link": friday(), "to": "play"}).status_code == 303


def test_in_a_browser_its_words_stay_words_and_a_damaged_one_is_named(served, phone):
    link = friday(name="<img src=x> & Co", description="<script>alert(1)</script>")
    fragment = link[link.index("#") :]
    page = phone(served.link(host=True))
    page.goto(f"{served.address}/{fragment}")
    assert page.inner_text("#game-name") == "<img src=x> & Co"
    check_screen(page)
    page.goto(f"{served.address}/send")
    check_screen(page)
    page.goto(f"{served.address}/{fragment[:-9]}")
    assert "cut short" in page.locator("#fault:visible").inner_text()
    page.fill("[name=link]", f"Our rules:\n{link}\nMary")
    page.click("text=Open it")
    page.click("text=Keep it")
    assert "<img src=x> & Co" in page.inner_text("#kept")
