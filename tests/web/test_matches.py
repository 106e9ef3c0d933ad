import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from internals import autosave, bundled, expert_installed, hints, moves, saved_matches
from playing import Player, own_game, play, saved, seat_everyone, sit_down, to_move

import fortyfives_rules as ff
from fortyfives_rules.bots.standard import Standard

ONE_HAND = "match.hands = 1"


def alone(client, game="", **choices):
    return Player(client, sit_down(client, game, **choices))


@pytest.mark.parametrize("game", bundled())
def test_every_bundled_game_is_played_to_its_end_by_what_the_page_offers(guest, game):
    is_long = game != "merrimack-valley" and ff.load(game).settings.get("auction")
    player = play([alone(guest, own_game("match.hands = 2", game) if is_long else game)])
    record = saved()
    assert record.game.outcome is not None
    totals = re.findall(r'"now">(-?\d+)<', player.html)
    assert [*map(int, totals)] == [*record.game.scores]


@pytest.mark.parametrize("players", range(2, 11))
def test_two_to_ten_can_play(guest, players):
    play([alone(guest, "irish-25", players=players)], lambda it: "result-1" in it.html)
    assert saved().game.rules.players == players
    assert saved().game.hands_played == 1


@pytest.mark.parametrize(
    ("rule", "extends", "offer", "made"),
    [
        ('deal.packets = "dealers-choice"', "pei", "<option", "deal"),
        ("", "nova-scotia-five", "Call", "call"),
        ("", "irish-25", 'value="rob"', "rob"),
        ("", "spoil-five", 'value="jink"', "jink"),
        ("", "nova-scotia-auction", 'value="hold"', "hold"),
    ],
)
def test_the_rarer_moves_are_offered_and_made(served, rule, extends, offer, made):
    count = 5 if made == "call" else 2
    players = seat_everyone(served, own_game(rule, extends), count, count)
    player = play(players, lambda it: offer in it.html.partition('id="choices"')[2], again=True)
    fields = {"move": made} if made in ("jink", "hold") else player.choice()
    assert player.tap("move", sure="yes", **fields).status_code == 204
    assert str(moves(saved().game)[-1][1]).startswith(made)


def test_giving_up_the_rob_is_asked_about_first(served):
    game = own_game('robbing.holder = "may"', "irish-25")
    player = play(seat_everyone(served, game, 4), lambda it: ">Play it<" in it.html, again=True)
    before = len(moves(saved().game))
    assert "Pick one of your cards" in player.tap("move", move="play").text
    answers = [player.tap("move", move="play", card=card) for card in player.hand]
    assert any("gives up your chance to rob" in it.text and it.status_code == 202 for it in answers)
    assert len(moves(saved().game)) == before


def test_a_double_tap_or_a_stale_page_makes_one_move(guest):
    player = to_move([alone(guest, "irish-25")], 'value="play ')
    stale, choice = player.stamp, player.choice()
    assert player.tap("move", **choice).status_code == 204
    to_move([player], 'value="play ')
    before = moves(saved().game)
    for fields in (choice, player.choice()):
        assert "moved on" in player.tap("move", stamp=stale, **fields).text
    assert moves(saved().game) == before


def test_a_card_that_may_not_be_played_is_dimmed_and_refused_with_one_reason(guest):
    player = play([alone(guest, "pei")], lambda it: "dimmed" in it.html and '"play ' in it.html)
    card, about = re.search(
        r'held-(\w+)" class="[^"]*dimmed.*?about="(.*?)"', player.html, re.S
    ).groups()
    refusal = player.tap("move", move=f"play {card}")
    assert refusal.status_code == 400
    assert re.match(r"You may not play it: (.*?)\. The", about)[1].lower() in refusal.text.lower()


def test_alone_an_undo_needs_nobodys_leave(guest):
    player = to_move([alone(guest)])
    assert "no move of yours" in player.tap("undo").text
    before, hand = moves(saved().game), player.hand
    player.act()
    to_move([player]).tap("undo")
    assert (moves(saved().game), to_move([player]).hand) == (before, hand)


@pytest.mark.parametrize(("answers", "undone"), [("yes yes", True), ("yes no", False)])
def test_an_undo_needs_everyone_elses_consent(served, answers, undone):
    players = seat_everyone(served, "irish-25", 3, 3)
    asker = to_move(players)
    asker.act()
    to_move(players), asker.look()
    assert asker.tap("undo").status_code == 204
    asker.tap("undo", agree="yes")  # One's own consent counts for nothing.
    for other, answer in zip(
        [it for it in players if it is not asker], answers.split(), strict=True
    ):
        assert len(moves(saved().game)) == 1
        assert "asks to take back" in other.look()
        other.tap("undo", agree=answer)
    assert len(moves(saved().game)) == (not undone)
    assert (to_move(players) is asker) == undone


@pytest.mark.parametrize("allowed", [True, False])
def test_among_several_people_hints_are_the_hosts_choice(served, allowed):
    _, guest = players = seat_everyone(served, "pei", 2, hints="on" if allowed else "")
    assert guest.client.post(f"{guest.at}/options", data={"hints": "on"}).status_code == 403
    player = to_move(players)
    answer = player.client.get(f"{player.at}/hint")
    assert ('id="hint"' in player.html) == allowed == (answer.status_code == 200)
    assert ("Hint: " if allowed else "Hints are off") in answer.text


def test_the_next_hand_waits_for_one_reader_and_the_others_keep_their_sheet(served):
    first, second = players = seat_everyone(served, "irish-45", 2)
    while sum(">Next hand<" in it.look() for it in players) < 2:
        for player in players:
            if player.choice():
                player.act()
    first.act()
    play([first], lambda it: "Hand 2," in it.html and len(it.hand) == 5)
    assert "result-1" in second.look() and second.hand == []


def test_another_match_has_its_own_file_and_seed_and_comes_once(guest):
    player = play([alone(guest, own_game(ONE_HAND))])
    seed = saved().game.seed
    assert "match is over" in player.tap("undo").text
    assert [player.tap("next-match").status_code for _ in range(2)] == [204, 400]
    assert len(saved_matches()) == 2
    assert min(seed, saved().game.seed).bit_length() > 56 and saved().game.seed != seed


def test_a_series_goes_on_in_one_file(guest):
    player = play([alone(guest, own_game(f"{ONE_HAND}\nseries.first_to = 2"))])
    while ">Next match<" in player.html:
        player.tap("next-match")
        play([player])
    assert max(saved().series.wins) == 2 and len(saved_matches()) == 1


@pytest.mark.skipif(not expert_installed(), reason="needs numba")
def test_there_is_a_review_of_finished_matches_only(guest):
    def review():
        while (answer := guest.get(f"{player.at}/review/body")).status_code == 202:
            pass
        return answer

    player = to_move([alone(guest, own_game(f"{ONE_HAND}\nseries.first_to = 2"))])
    assert review().status_code == 409
    play([player]).tap("next-match")
    hands = saved().series.games[0].hands_played
    play([player], lambda it: len(it.hand) == 1)
    assert review().text.count('<th scope="col">Trick 1') == hands


def test_a_bot_that_is_thinking_holds_up_no_other_table(served, monkeypatch):
    thinking, may_answer, choose = threading.Event(), threading.Event(), Standard.choose

    def slowly(bot, view):
        if view.rules.players == 2 and view.seat == 1:
            thinking.set()
            may_answer.wait()
        return choose(bot, view)

    monkeypatch.setattr(Standard, "choose", slowly)
    held_up = alone(served.client(), "irish-25", players=2)
    try:
        while not thinking.is_set():
            held_up.look(), held_up.act()
        assert play([alone(served.client(), own_game(ONE_HAND))]).is_over
        assert held_up.look()
    finally:
        may_answer.set()


@pytest.mark.parametrize("page", ["hint", "review/body"])
def test_one_guests_slow_job_holds_up_no_other_guests(served, monkeypatch, page):
    started, may_finish = threading.Event(), threading.Event()

    def held_if_first():
        if not started.is_set():
            started.set()
            assert may_finish.wait(120)

    def hint(view):
        held_if_first()
        return hints.Hint(view.legal_actions()[0], "it is the first", {})

    def review(*args, **options):
        held_if_first()

    def fetch(player):
        while (answer := player.client.get(f"{player.at}/{page}")).status_code == 202:
            pass
        return answer.status_code

    monkeypatch.setattr(hints, "hint", hint)
    monkeypatch.setattr("fortyfives_rules.analysis.review.review", review)
    monkeypatch.setattr("fortyfives_rules.table.controller.require_expert", lambda: None)
    monkeypatch.setattr("fortyfives_rules.web.table.menu.html_body", lambda review: "A review")
    reach = to_move if page == "hint" else play
    slow, quick = (reach([alone(served.client(), own_game(ONE_HAND))]) for _ in range(2))
    with ThreadPoolExecutor(2) as threads:
        try:
            slow_answer = threads.submit(fetch, slow)
            assert started.wait(120)
            assert threads.submit(fetch, quick).result(60) == 200
            assert slow.look() and not slow_answer.done()  # Nor is its own table held up.
        finally:
            may_finish.set()
        assert slow_answer.result() == 200


def test_a_full_disk_is_told_and_play_goes_on(guest, monkeypatch):
    def full(path, text):
        raise OSError(28, "No space left on device")

    player = to_move([alone(guest)])
    with monkeypatch.context() as broken:
        broken.setattr(autosave.SaveFile, "save", full)
        player.act()
        assert "not being saved" in to_move([player]).html
    player.act()
    assert "not being saved" not in to_move([player]).html
    assert [seat for seat, _ in moves(saved().game)].count(0) == 2


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "../ours.toml"},
        {"game": "/etc/passwd"},
        {"game": "rulesets/pei.toml"},
        {"seat": ["me", "os:getcwd", "standard", "standard"]},
        {"seat": ["me", "me", "standard", "standard"]},
        {"seat": ["standard"] * 4},
        {"seat": ["me"]},
        {"players": "11"},
        {"players": "four hundred"},
        {"pace": "-1"},
        {"name": "x" * 41},
    ],
)
def test_a_table_is_set_up_only_from_what_is_on_offer(guest, fields):
    assert guest.post("/new", data=fields).status_code in (400, 404)
    assert saved_matches() == []


def test_a_side_that_is_set_is_shown_going_down_by_its_bid(host):
    player = Player(host, sit_down(host))
    while "Set: " not in play([player], lambda it: 'class="result' in it.html, again=True).html:
        player.tap("next-match") if player.is_over else player.act()
    words = " ".join(re.sub("<.*?>", "", player.html).split())
    bid = re.search(r"Set: .*? bid (\d+) and", words)[1]
    assert re.search(rf"Was -?\d+, set -{bid} ", words)
