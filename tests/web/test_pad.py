import pytest
from internals import bundled
from pad_taps import Scorer, names_for, played, tap_deal

import fortyfives_rules as ff

NAMES = ("Murphys", "Kellys")
CUSTOMS = {
    "customs.renege": {"text": "A side that reneges scores nothing.", "penalty": {"points": 0}}
}


@pytest.fixture
def lend(served):
    return lambda name, changes: served.site.catalog.lend(ff.load(name, changes))


def test_taps_reach_the_engines_scores_in_every_bundled_game(served):
    for name in sorted(bundled()):
        rules = ff.load(name)
        deals = played(rules, seed=1, most_deals=6)
        fields = {"naming": "players", "dealer": deals[0].dealer}
        scorer = Scorer.begin(served.client(), name, names_for(rules), **fields)
        for deal in deals:
            tap_deal(scorer, deal)
            assert scorer.scores == [*deal.next_standing.scores], name
        winner = deals[-1].score and deals[-1].score.winner
        assert (scorer.topic == "won") == (winner is not None), name


def test_a_usual_hand_is_three_taps_of_what_is_possible(guest):
    scorer = Scorer.begin(guest, "", NAMES, dealer=1)
    assert "First to 120" in scorer.words and "Hand 1: Kellys to deal" in scorer.words
    assert scorer.tap(0).answers == ["15", "20", "25", "30", "30 for 60"]
    assert scorer.tap(25, "back", 20).answers == ["0", "5", "10", "15", "20", "25", "30"]
    assert "15 set 20 made" in scorer.words
    assert scorer.tap(25).scores == [25, 5] and "Murphys made the 20." in scorer.words
    # With no bonus, the five tricks make only 25.
    assert scorer.tap(1, 20, "no-trump").answers[-1] == "25"
    assert scorer.tap(20).scores == [30, 25]
    assert scorer.tap(0, 20, "recount", 3).question == "Who had the best trump?"
    assert scorer.tap(1).scores == [10, 40]


def test_a_bid_that_a_house_rule_bars_is_not_offered(guest, lend):
    rule = {"when": {"score": {"at_least": 100}}, "then": {"min_bid": 25}}
    game = lend("merrimack-traditional", {"house_rules.up": rule, "auction.stuck_bid": 10})
    assert f'value="{game}" selected' in guest.get(f"/pad/new?game={game}").text
    scorer = Scorer.begin(guest, game, NAMES, score1=100)
    assert "Kellys must bid 25 or more" in scorer.words
    assert scorer.tap(1).answers == ["25", "30"]
    assert scorer.tap("back", 0).answers == ["10", "15", "20", "25", "30"]


def test_a_side_not_yet_asked_may_have_gone_out_first(guest):
    scorer = Scorer.begin(guest, "irish-25", score0=20, score1=20)
    assert scorer.tap(5).question == "How many points did B take?"
    assert scorer.tap(20).question == "Who took trick 1?"
    assert scorer.tap(1, 0).scores == [20, 25, 0, 0] and scorer.question == "B won the match"


@pytest.mark.parametrize(
    ("taps", "scores"),
    [  # Five stake 2, and the dealer 1 more.
        ((1, "no"), [-3, 9, -2, -2, -2]),
        ((1, "made"), [-5, 17, -4, -4, -4]),
        ((1, 4), [-3, -2, -2, -2, -2]),
    ],
)
def test_a_jink(guest, taps, scores):
    assert Scorer.begin(guest, "spoil-five").tap(*taps).scores == scores


def test_a_correction_is_scored_afresh_and_undone_first(guest):
    scorer = Scorer.begin(guest).tap(0, 20, 25, 1, 20, 20)
    assert scorer.tap("more", "correct", 1, 0, 20, 15).scores == [-10, 35]
    assert "The correction" in scorer.tap("undo").words
    assert scorer.tap("yes").scores == [35, 25]
    assert "Them bid 20, took 20" in scorer.tap("undo").words
    assert scorer.tap("yes", "undo", "yes").scores == [0, 0] and "undo" not in scorer.offered


def test_a_correction_may_raise_a_question_about_a_later_hand(guest):
    scorer = Scorer.begin(guest, "irish-25", players=3).tap(10, 0, 10, 15)
    assert scorer.scores == [20, 15, 15]
    scorer.tap("more", "correct", 1, 15, 10)
    assert "Now about hand 2" in scorer.words and scorer.scores == [20, 15, 15]
    # Both now reach 25, and B takes the first three tricks.
    assert scorer.tap("back", 10, 1, 1, 1).scores == [15, 25, 0]


def test_a_penalty_with_the_hand_or_after_it(guest, lend):
    scorer = Scorer.begin(guest, lend("merrimack-valley", CUSTOMS))
    assert scorer.tap(0, 20, "penalty renege", 1, 20).scores == [20, 0]
    assert scorer.tap(0, 20, 20).scores == [40, 10]
    assert scorer.tap("more", "penalty renege", 0).scores == [20, 10]


def test_a_series_and_another_after_it(guest, lend):
    scorer = Scorer.begin(guest, lend("pei", {"series.first_to": 2, "match.target": 30}))
    assert scorer.tap(0, 30, 30).question == "Us won the match"
    assert scorer.tap("again").scores == [0, 0] and "Us 1; Them 0" in scorer.words
    assert scorer.tap(0, 30, 30).question == "Us won the series"
    assert scorer.tap("again", 1, 15, 15, "more", "again", "yes").scores == [0, 0]


def test_only_numbers_of_players_that_the_game_can_seat_are_offered(guest):
    page = guest.get("/pad/new?game=six-handed").text
    assert "<option selected>6<" in page and "<option>7<" not in page


def test_bad_input_gets_a_sentence(guest):
    for fields, words in [
        ({"game": "../rulesets/pei.toml"}, "not on offer"),
        ({"players": "11"}, "cannot be played"),
        ({"players": "four"}, "not a number"),
        ({"name0": "Ann", "name1": "ann"}, "Two players are called"),
        ({"name0": "x" * 41}, "1 to 40 letters"),
        ({"dealer": "2"}, "no seat 2"),
        ({"game": "spoil-five", "score0": "5"}, "more counters"),
    ]:
        answer = guest.post("/pad/new", data=fields)
        assert answer.is_client_error and words in answer.text, fields
    assert guest.get("/pad").headers["location"] == "/pad/new"
    scorer = Scorer.begin(guest)
    assert scorer.send("2").text == "That is not one of the choices here."
    assert scorer.tap(0, 20).send("35").status_code == 400


def test_names_stay_text(guest):
    scorer = Scorer.begin(guest, "", ["<i>Ann</i>", 'O’Neill "Co"']).tap(0, 20)
    assert "<i>" not in scorer.page and "<i>Ann</i>" in scorer.question
    assert "<i>" not in scorer.tap(25).page + guest.get("/pad").text
