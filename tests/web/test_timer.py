import time

import pytest
from internals import moves
from playing import MOVES, Player, play, press_next, saved, seat_everyone, sit_down, to_move

from fortyfives_rules.web.table import setting_up, timer


class Clock:
    """The timer's clock, which a test can put forward."""

    ahead = 0

    def monotonic(self):
        return time.monotonic() + self.ahead


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(timer, "time", clock := Clock())
    return clock


def seconds_left(player):
    return float(player.client.get(f"{player.at}/next").headers["seconds-left"])


def test_there_is_no_timer_unless_one_is_chosen(host):
    player = to_move([Player(host, sit_down(host))])
    assert 'role="timer"' not in player.html and seconds_left(player) == 0
    assert player.tap("options", timer=7).status_code == 400
    assert player.tap("options", timer=30).status_code == 204
    assert "The turn timer is now 30 seconds" in player.look()


def test_when_time_runs_out_a_bot_makes_that_one_move(served, clock):
    players = seat_everyone(served, "pei", 4, timer=120)
    mover = to_move(players)
    seat, made = players.index(mover), len(moves(saved().game))
    assert all('role="timer"' in it.look() and 60 < seconds_left(it) <= 120 for it in players)
    clock.ahead = 50
    players[0].tap("sit", seat=0, name="Maeve")  # Nothing but a move starts it again.
    assert seconds_left(mover) <= 70
    clock.ahead = 121
    players[0].tap("noted")
    while "ran out of time" not in mover.look(wait=True):
        pass
    assert [who for who, _ in moves(saved().game)[made:]] == [seat]
    assert saved().seats.humans == [0, 1, 2, 3]
    assert play(players, lambda it: it is mover and it.choice()).act()


def test_a_table_that_everyone_has_left_stops_at_the_end_of_the_hand(served, monkeypatch):
    monkeypatch.setattr(setting_up, "chosen_timer", lambda visit: 1)
    player = seat_everyone(served, "irish-25", 1, players=2)[0]
    while "Next hand" not in player.look(wait=True):
        pass
    assert 'role="timer"' not in player.html and saved().game.hands_played == 1


LISTENING = """window.heard = [];
navigator.vibrate = () => heard.push("vibration");
OscillatorNode.prototype.stop = () => heard.push("sound");"""
HIDE = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"));"""


def test_a_player_who_looks_elsewhere_is_told_of_their_turn(served, phone, host):
    at = sit_down(host, "irish-25", ["me", "human"], players=2, name="Mae", timer=120)
    page, mae = phone(served.link(at)), Player(host, at)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Sit here").click()
    page.locator(".timer:not(:empty)").wait_for()
    assert 60 < int(page.inner_text(".timer")) <= 120
    while saved().game.turn == 1:
        page.wait_for_selector(MOVES)
        press_next(page)
    page.evaluate(LISTENING + ";0")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Cards and sound").click()
    page.get_by_label("A sound").check()
    page.get_by_label("Vibrate").check()
    page.wait_for_function("() => heard.includes('vibration')")
    page.keyboard.press("Escape")
    page.evaluate(HIDE + "heard.length = 0")
    assert page.title() == "Irish 25"
    while saved().game.turn == 0:
        to_move([mae]).act()
    page.wait_for_function("() => document.title === 'Your turn: Irish 25'")
    assert {*page.evaluate("heard")} == {"sound", "vibration"}
