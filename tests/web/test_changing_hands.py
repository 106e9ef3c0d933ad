"""Nobody comes to see another seat's cards, or not without the table knowing."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from internals import saved_matches
from playing import Player, own_game, play, saved, seat_everyone, set_seconds, sit_down, to_move
from serving import Served, check_screen

from fortyfives_rules.web import limits

IN_A_TERMINAL = ["play", "pei", "--humans=2", "--names=Mary,Pat"]


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    """A browser that is not waiting for a picture is away at once."""
    set_seconds(monkeypatch, away_after=0)


def reopen(host, place=0):
    ids = re.findall(r'name="id" value="(\w+)"', host.get("/matches").text)
    answer = host.post("/matches", data={"id": ids[place]})
    assert answer.status_code == 303, answer.text
    return answer.headers["location"]


def notices(player):
    return [*map(unescape, re.findall(r'id="notice-\d+">(.*?)<', player.look()))]


def hand(player):
    player.look()
    return sorted(player.hand)


def dealt(seat):
    return sorted(map(str, saved().game.view(seat).hand))


def post(player, what, **fields):
    return player.client.post(f"{player.at}/{what}", data=fields)


def two_at_a_table(served, game="pei"):
    players = seat_everyone(served, game, 2)
    to_move(players)
    return players


def after_a_restart(served, players):
    clients = [served.client() for _ in players]
    for client, player in zip(clients, players, strict=True):
        client.cookies = player.client.cookies
    return [Player(client, players[0].at) for client in clients]


def test_a_match_that_was_put_away_gives_each_browser_its_seat_back(served):
    mae, ann = two_at_a_table(served)
    for _ in range(2):
        post(mae, "put-away")
        assert mae.at not in ann.client.get("/").text
        assert reopen(mae.client) == mae.at and mae.at in ann.client.get("/").text
        assert (hand(mae), hand(ann)) == (dealt(0), dealt(1))
        assert saved().seats.names[:2] == ("Mae", "Guest 1") and notices(ann) == []


def test_it_does_so_after_a_restart():
    with Served() as served:
        players = two_at_a_table(served)
        post(players[0], "put-away")
    with Served(port=served.port) as served:
        mae, ann = after_a_restart(served, players)
        assert ann.client.get(ann.at).status_code == 404
        assert reopen(mae.client) == mae.at
        assert (hand(mae), hand(ann)) == (dealt(0), dealt(1))


def test_it_does_so_after_the_table_made_way_for_another(served, monkeypatch):
    mae, ann = two_at_a_table(served)
    hands = dealt(0), dealt(1)
    monkeypatch.setattr(limits, "TABLES", 1)
    set_seconds(monkeypatch, closes_after=0)
    sit_down(mae.client)
    assert ann.client.get(ann.at).status_code == 404
    assert reopen(mae.client, 1) == mae.at and (hand(mae), hand(ann)) == hands


def test_it_does_so_after_the_match_was_moved_in_a_terminal(served, run):
    mae, ann = two_at_a_table(served)
    post(mae, "put-away")
    run("play", "--resume", "--save=friday.toml")
    assert reopen(mae.client) == mae.at and (hand(mae), hand(ann)) == (dealt(0), dealt(1))


def test_a_double_tap_on_a_saved_match_opens_one_table(served):
    mae, _ = two_at_a_table(served)
    post(mae, "put-away")
    with ThreadPoolExecutor(2) as threads:
        assert [*threads.map(reopen, [mae.client] * 2)] == [mae.at] * 2


def test_a_copy_of_a_match_has_the_same_seats(served):
    mae, ann = two_at_a_table(served)
    shutil.copy(saved_matches()[0], saved_matches()[0].with_name("copy.toml"))
    mae.at = ann.at = reopen(mae.client)
    assert saved_matches()[0].name == "copy.toml"
    assert (hand(mae), hand(ann)) == (dealt(0), dealt(1))


def test_the_host_is_not_given_the_seat_of_a_guest_who_played_alone(host, guest):
    alone = to_move([Player(guest, sit_down(guest))])
    post(alone, "put-away")
    assert hand(Player(host, reopen(host))) == [] and hand(alone) == dealt(0)


def test_a_match_from_a_terminal_asks_who_is_who(run, host, guest):
    run(*IN_A_TERMINAL)
    at = reopen(host)
    mary, pat = Player(host, at), Player(guest, at)
    assert "I am Mary" in pat.look() and "I am Pat" in pat.html and "Free seat" not in pat.html
    post(pat, "sit", seat=0)
    assert hand(pat) == []
    post(pat, "sit", seat=1)
    assert "Two players are called" in post(mary, "sit", seat=0, name="Pat").text
    post(mary, "sit", seat=0)
    assert saved().seats.names[:2] == ("Mary", "Pat")
    assert (hand(mary), hand(pat)) == (dealt(0), dealt(1))


def test_carrying_on_without_someone_keeps_their_name_and_tells_them(run, host, guest):
    run(*IN_A_TERMINAL)
    keeper = Player(host, reopen(host))
    post(keeper, "sit", seat=1)
    post(keeper, "give-away")
    assert saved().seats.names[:2] == ("Mary", "Pat")
    assert notices(Player(guest, keeper.at)) == [
        "The host took the seat of Pat.",
        "The host (Pat) gave away the seat of Mary: it goes to the computer.",
    ]


def test_another_match_in_the_same_file_is_not_shown_to_the_old_seats(run, tmp_path):
    run(*IN_A_TERMINAL, "--save=friday.toml")
    with Served() as served:
        host = served.client(host=True)
        players = [Player(client, reopen(host)) for client in (host, served.client())]
        for seat, player in enumerate(players):
            post(player, "sit", seat=seat)
        assert hand(players[1])
    (tmp_path / "friday.toml").unlink()
    run("play", "pei", "--humans=2", "--names=Joe,Sue", "--save=friday.toml")
    with Served(port=served.port) as served:
        _, pat = after_a_restart(served, players)
        assert hand(pat) == [] and "I am Sue" in pat.html


@pytest.mark.parametrize("own_goes_to", ["human", "computer"])
@pytest.mark.parametrize("wanted", [1, 2])
@pytest.mark.parametrize("puts_away", [False, True])
def test_the_keeper_cannot_leave_one_seat_for_another(served, own_goes_to, wanted, puts_away):
    mae, _ = two_at_a_table(served)
    assert post(mae, "give-away", seat=wanted, to="human").status_code == 204
    assert post(mae, "give-away", seat=0, to=own_goes_to).status_code == 204
    if puts_away:
        post(mae, "put-away")
        mae.at = reopen(mae.client)
    assert "Take the seat" not in mae.client.get(f"{mae.at}/seats").text
    assert post(mae, "sit", seat=wanted).status_code == 409 and hand(mae) == []


def test_someone_who_was_away_is_told_who_took_their_seat_until_they_have_read_it():
    with Served() as served:
        mae, _ = players = two_at_a_table(served)
        second = Player(served.client(host=True), mae.at)
        post(mae, "give-away", seat=1, to="human")
        post(second, "sit", seat=1)
        post(second, "give-away", seat=1, to="human")
        post(second, "noted", notice=99)
        post(mae, "put-away")
    with Served(port=served.port) as served:
        mae, ann = after_a_restart(served, players)
        reopen(mae.client)
        assert ann.at in ann.client.get("/").text
        assert "Take your seat back" in ann.client.get(f"{ann.at}/seats").text
        post(ann, "sit", seat=1)
        told = [
            "The host (Mae) gave away the seat of Guest 1: it is free for a new phone.",
            "The host took the seat of Guest 1, and can see its cards.",
            "The host (Guest 1) gave away the seat of Guest 1: it is free for a new phone.",
        ]
        assert notices(ann) == told and hand(ann) == dealt(1)
        assert notices(mae) == [*told[1:], "Guest 1 is back in the same seat."]
        post(ann, "noted", notice=2)
        assert notices(ann) == told[2:]
        assert told[1] in ann.client.get(f"{ann.at}/seats").text


def test_a_move_taken_back_while_the_computer_has_a_seat_is_told_to_its_owner(served):
    mae, ann = two_at_a_table(served)
    post(mae, "give-away", seat=1)
    to_move([mae]).act()
    assert to_move([mae]).tap("undo").status_code == 204
    assert notices(ann)[-1] == "Mae took back a move while the computer played for Guest 1."
    assert notices(mae) == []


def test_in_another_match_any_free_seat_may_be_taken(served):
    mae, _ = players = seat_everyone(served, own_game("match.hands = 1"), 2)
    play(players)
    post(mae, "give-away", seat=1, to="human")
    mae.look()
    assert mae.tap("next-match").status_code == 204
    assert post(mae, "sit", seat=1).status_code == 204


def test_two_phones_come_back_and_are_told(served, phone):
    host = served.client(host=True)
    at = sit_down(host, "pei", ["human", "standard", "human", "standard"])
    pages = mae, ann = phone(served.link(at, host=True)), phone(served.link(at))
    for page, name in zip(pages, ("Mae", "Ann"), strict=True):
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Sit here").first.click()
        page.get_by_label("Your name").wait_for(state="detached")
    ann.wait_for_selector("#hand li")
    host.post(f"{at}/put-away")
    ann.get_by_text("put away").wait_for()
    ann.goto("about:blank")
    reopen(host)
    assert host.post(f"{at}/give-away", data={"seat": 2, "to": "human"}).status_code == 204
    ann.goto(served.address + at)
    ann.get_by_text("The host gave away the seat of Ann").wait_for()
    check_screen(ann)
    ann.get_by_role("button", name="OK").press("Enter")
    ann.locator("#noted").wait_for(state="detached")
    ann.get_by_role("button", name="Take a seat").press("Enter")
    ann.get_by_role("button", name="Take your seat back").press("Enter")
    mae.get_by_text("Ann is back in the same seat.").wait_for()
    ann.wait_for_selector("#hand li")
    held = ann.eval_on_selector_all("#hand li", "cards => cards.map((it) => it.id.slice(5))")
    assert sorted(held) == dealt(2)
