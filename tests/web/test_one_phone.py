"""The pages as the phone app has them: one visitor, and a table that is passed round."""

import re

import pytest
from internals import library, moves
from playing import Player, play, saved, sit_down, to_move
from serving import Device

MENU = ["score", "tricks", "ranking", "rules", "about", "printed-rules", "seats"]


def passed_round(device, game="", people=2, **choices):
    seats = ["me", *["human"] * (people - 1)]
    names = {"name": "Mae", "name1": "Seán", "name2": "Pat"}
    return Player(device, sit_down(device, game, seats, players=people, **names, **choices))


def is_handing_over(player):
    return 'id="hand-over-' in player.html


def test_every_way_from_the_first_page_leads_somewhere(device):
    links = re.findall(r'class="entry" href="(.*?)"', device.get("/").text)
    assert {"/learn", "/record", "/send", "/backup", "/rules", "/pad"} <= set(links)
    for link in links:
        page = device.get(link, follow_redirects=True)
        assert page.status_code == 200 and "host" not in page.text
    assert [device.get(it).status_code for it in ("/invite", "/nothing", "/table/x")] == [404] * 3


@pytest.mark.parametrize("game", library.bundled())
def test_a_hand_of_each_game_against_the_computer(device, game):
    at = device.post("/new", data={"game": game, "pace": "fast"}).headers["location"]
    player = play([Player(device, at)], lambda it: 'id="result-' in it.html or is_handing_over(it))
    assert not is_handing_over(player) and saved().game.hands_played == 1


def test_each_page_of_the_menu_opens(device):
    player = to_move([passed_round(device)])
    assert [device.get(f"{player.at}/{page}").status_code for page in MENU] == [200] * len(MENU)
    assert device.post(f"{player.at}/options", data={"pace": "slow"}).status_code == 204
    assert player.tap("sit", seat=1).status_code == 404


@pytest.mark.parametrize(("game", "people"), [("merrimack-cutthroat", 3), ("irish-25", 2)])
def test_nobodys_cards_are_shown_until_they_have_the_phone(device, game, people):
    player, holder, handed = passed_round(device, game, people, hints="on"), None, 0
    while 'id="result-' not in player.look(wait=True):
        match = saved()
        hands = [{str(it) for it in match.game.view(seat).hand} for seat in range(people)]
        if is_handing_over(player):
            holder = match.seats.names.index(re.search(r"I am (\w+):", player.html)[1])
            assert not player.hand and device.get(f"{player.at}/hint").status_code != 200
            handed += 1
        elif 'name="move"' in player.html:
            assert set(player.hand) == hands[holder]
        player.act()
    assert handed >= 5


def test_a_restart_in_mid_trick_loses_nothing_and_hides_the_cards_again():
    with Device() as device:
        player = play([passed_round(device)], lambda it: 'value="play ' in it.html)
        hand, made, at = player.hand, moves(saved().game), player.at
    with Device() as device:
        assert device.get("/").extensions["unfinished"] == at
        player = to_move([Player(device, at)])
        assert is_handing_over(player) and not player.hand
        player.act()
        assert to_move([player]).hand == hand and moves(saved().game) == made


def test_the_others_are_asked_before_a_move_is_taken_back(device):
    player = play([passed_round(device)], lambda it: 'value="pass"' in it.html)
    player.tap("move", move="bid 20", sure="yes")
    player = play([player], is_handing_over)
    assert player.tap("undo").status_code == 204
    assert len(moves(saved().game)) == 1 and 'name="agree"' in player.look() and not player.hand
    player.tap("undo", agree="yes")
    assert moves(saved().game) == [] and saved().series.undone == {1}


def test_a_finished_match_is_on_the_record_and_holds_back_no_update(device):
    assert device.get("/").extensions["unfinished"] == ""
    player = play([Player(device, sit_down(device, "irish-25"))])
    assert 'href="/record"' in player.html and "/review" not in player.html
    record = device.get("/record")
    won = int(saved().game.outcome.winner == 0)
    assert f"<b>{won}</b> of 1" in record.text and record.extensions["unfinished"] == ""


def test_a_fault_is_a_plain_page_and_the_app_goes_on(device, monkeypatch, caplog):
    monkeypatch.setattr("fortyfives_rules.web.record.summaries", lambda _: 1 / 0)
    answer = device.get("/record")
    assert answer.status_code == 500 and "nothing that was saved is lost" in answer.text
    assert "ZeroDivisionError" in caplog.text and device.get("/").status_code == 200
