"""Learn and Your record, under `serve`."""

import re
from html import unescape

import pytest
from internals import library, saved_matches
from playing import Player, own_game, play, saved, seat_everyone, sit_down, to_move
from serving import check_screen

import fortyfives_rules as ff

SUITS = {"Spades": "S", "Hearts": "H", "Diamonds": "D", "Clubs": "C"}


class Learner:
    def __init__(self, client, game=""):
        self.client, self.address = client, f"/learn?game={game}"
        self.press()

    def press(self, command="", **fields):
        path, _, query = self.address.partition("?")
        answer = self.client.post(f"{path}?{query}", data={"do": command} | fields)
        if answer.status_code == 303:
            self.address = answer.headers["location"]
            self.html = self.client.get(self.address).text
        return answer

    def skip(self, parts):
        for _ in range(parts):
            self.press("skip")


@pytest.mark.parametrize("game", [*library.bundled()][::4])
def test_a_whole_lesson(guest, game):
    learner = Learner(guest, game)
    assert ff.load(game).name in unescape(learner.html)
    for _ in range(3):
        learner.press("go-on")
    guest.post(f"{learner.address}/options", data={"pace": "fast"})
    player = to_move([Player(guest, learner.address)])
    assert 'id="advice"' in player.html
    play([player], lambda it: "Go on with the lesson" in it.html)
    learner.address = unescape(re.search(r'href="(/learn.*?)"', player.html)[1])
    for _ in range(3):
        learner.press("go-on")
        learner.press("give-up")
        assert "Here is the answer" in learner.html
        learner.press("skip")
    assert "That is the whole lesson" in learner.html
    assert not saved_matches() and "/table/" not in guest.get("/").text


def test_the_lesson_is_in_the_tables_own_rules_and_marked_by_them(guest):
    learner = Learner(guest, own_game('match.target = 95\nranking.top_trumps = ["J", "5"]'))
    assert "95" in learner.html
    learner.skip(3)
    learner.press("go-on")
    assert learner.press("answer").status_code == 400
    for _ in range(5):
        trump = SUITS[re.search(r"(\w+) are trump", learner.html)[1]]
        cards = re.findall(r'name="reply" value="(\w+)"', learner.html)
        learner.press("answer", reply=cards[ff.load("ours").trick_winner(cards, trump)])
        assert "<b>Right.</b>" in learner.html
        learner.press("go-on")
    learner.skip(2)
    assert "5 of 5 right first time" in learner.html


def test_a_lessons_hand_is_nobody_elses(served, guest):
    learner = Learner(guest)
    learner.skip(2)
    learner.press("go-on")
    other = Player(served.client(), learner.address)
    assert to_move([Player(guest, learner.address)]).hand and other.look() and not other.hand
    assert other.tap("sit", seat=0).status_code == 409


def wins(client):
    found = re.search(r"Matches won</dt><dd><b>(\d+)</b> of (\d+)", client.get("/record").text)
    return found and (int(found[1]), int(found[2]))


def test_each_browser_has_the_record_of_its_own_seat(served):
    players = seat_everyone(served, own_game("match.target = 15", "irish-25"), people=2, players=2)
    play(players)
    winner = saved().game.outcome.winner
    assert [wins(it.client) for it in players] == [(seat == winner, 1) for seat in range(2)]
    assert wins(served.client()) is None
    assert "Whose record" not in players[1].client.get("/record").text
    players[0].look()
    players[0].tap("next-match")
    players[0].client.post(f"{players[0].at}/put-away")
    assert wins(players[1].client) == (winner == 1, 1)


def test_a_match_with_an_undo_is_said_to_be_left_out(host):
    player = to_move([Player(host, sit_down(host, "irish-25"))])
    player.act()
    assert to_move([player]).tap("undo").status_code == 204
    play([player])
    assert wins(host) is None and "that leaves out 1 match" in host.get("/record").text


def test_the_pages_fit_a_phone(served, host, phone):
    play([Player(host, sit_down(host, "irish-25"))])
    page = phone(served.link("/record", host=True))
    check_screen(page)
    learner = Learner(host)
    learner.skip(3)
    for command in ("", "go-on", "give-up", "skip", "go-on", "skip", "go-on"):
        if command:
            learner.press(command)
        page.goto(served.address + learner.address)
        check_screen(page)
