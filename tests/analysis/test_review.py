import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from internals import Style, in_symbols, read_record

import fortyfives_rules as ff
from fortyfives_rules.analysis.reasons import reason
from fortyfives_rules.analysis.review import Decision, is_a_choice, judge, review
from fortyfives_rules.analysis.review_text import as_it_comes
from fortyfives_rules.bots.evaluation import Figures, Valued

pytest.importorskip("numba")

NAMES = ["Ann", "<script>Bea", "Cal & Co", "[bold]Dot"]
NO_KIDDIE = {"deal.kiddie": 0}
WON = ["bid 20", "pass", "pass", "pass"]


def begun(*moves, scores=None, hand="5S JS AH 9S 2D", **options):
    cards = [hand, None, None, None]
    rules = ff.load("merrimack-valley", NO_KIDDIE)
    game = ff.Game(rules, 1, dealer=3, cards=cards, scores=scores, **options)
    for move in moves:
        game.apply(move)
    return game


def play_on(game, hands):
    while game.outcome is None and game.hands_played < hands:
        game.apply(ff.bot().choose(game.view(game.turn)))
    return game


@pytest.fixture
def blundered(run):
    """Ann throws away her three best trumps in the first hand, and the second is just dealt."""
    game = play_on(begun(*WON, "trump S", "discard 5S JS AH"), hands=1)
    ff.save_match(game, "m.toml", names=NAMES)
    return game


@pytest.mark.parametrize("scores", [(0, 0), (100, 100), (-60, 100), (100, -60)])
@pytest.mark.parametrize(
    ("before", "blunder"), [(WON, ff.NameTrump("C")), ([*WON, "trump S"], ff.Discard("5S JS AH"))]
)
def test_a_blunder_is_marked_at_any_score(scores, before, blunder):
    assert judge(begun(*before, scores=scores).view(0), blunder).mistake


def test_the_experts_own_choices_are_hardly_ever_marked():
    game, expert, marks = ff.Game(ff.load("nova-scotia"), 8, max_deals=3), ff.bot("expert", 8), []
    while game.outcome is None:
        move = expert.choose(view := game.view(game.turn))
        if is_a_choice(view):
            marks.append(judge(view, move).mistake)
        game.apply(move)
    assert len(marks) > 30 and sum(marks) < 0.03 * len(marks)


def test_a_bid_is_judged_however_it_was_typed():
    game = begun("bid 30")
    decision = judge(game.view(1), ff.Bid("30-FOR-60"))
    assert decision.played.action == ff.Bid("30 for 60")
    assert len(decision.alternatives) == len(game.legal_actions())


def between(better, played, batches=((0, 0), (0, 0)), moves=("4D", "JS")):
    view = begun(*WON, "trump S", *["discard none"] * 4).view(0)
    valued = map(Valued, map(ff.Play, moves), (better, played), batches)
    return Decision(view, ff.Play(moves[1]), [*valued])


def test_a_mistake_must_both_matter_and_be_clear_of_noise():
    assert between(Figures(0.55), Figures(0.5)).mistake
    assert not between(Figures(0.51), Figures(0.5)).mistake
    assert between(Figures(0.02), Figures(0.01)).mistake  # Half of all the hope there was.
    assert not between(Figures(0.55), Figures(0.5), ((0.7, 0.4), (0.5, 0.5))).mistake


@pytest.mark.parametrize(
    ("better", "played", "why"),
    [
        ({"sets": 0.4}, {"sets": 0.1}, "back sets the bidder 4 times in 10; playing the J♠, once"),
        ({"is_set": 0.2}, {"is_set": 0.7}, "Playing the J♠ ends in being set 7 times in 10"),
        ({"wins": 1.0}, {"wins": 0.99, "points": -3.2}, "does 3 points better"),
        ({"sets": 0.1, "points": -1}, {"sets": 0.4}, "leaves a better chance"),
    ],
)
def test_a_reason_quotes_only_a_figure_that_favours_the_better_move(better, played, why):
    assert why in reason(between(Figures(0.6, **better), Figures(0.5, **played)), Style.SYMBOLS)


@pytest.mark.parametrize(("passing", "ending"), [(0.0, "6 times in 10."), (0.3, "3 times in 10.")])
def test_that_a_pass_never_makes_a_bid_goes_without_saying(passing, ending):
    better = Valued(ff.Bid(20), Figures(0.6, makes=0.6), (0, 0))
    played = Valued(ff.Pass(), Figures(0.5, makes=passing), (0, 0))  # A partner may yet bid.
    why = reason(Decision(begun().view(0), ff.Pass(), [better, played]), Style.WORDS)
    assert why.endswith(ending) and ("passing" in why) == bool(passing)


def test_the_text_gives_the_position_the_better_move_the_cost_and_a_reason(run, blundered):
    ran = run("review", "m.toml")
    assert ran.status == 0 and not ran.err
    worst = ran.words.partition(" 1. Hand")[2].partition(" 2. Hand")[0]
    assert re.match(r" 1: Ann gave up [\d.]+ chances in 100", worst)
    assert "Held: 5♠ J♠ A♥ 9♠ 2♦" in worst and "Better: discard 2♦" in worst
    assert re.search(r"Why: .*(times in 10|always|every time)", worst)
    assert "[bold]Dot" in ran.out and max(map(len, ran.out.splitlines())) < 80


def test_the_json_has_every_real_choice_of_the_seats_asked_for(run, blundered):
    decisions = run("review", "m.toml", "--json", "--seat", "ann").json["decisions"]
    assert {each["seat"] for each in decisions} == {0}
    assert [each["phase"] for each in decisions[:3]] == ["bid", "trump", "discard"]
    assert decisions[2]["mistake"] and decisions[2]["best"] == "discard 2D"
    for each in decisions:
        chances = each["chances"]
        assert len(chances) > 1 and chances[each["best"]] == max(chances.values())
        assert each["loss"] == pytest.approx(
            chances[each["best"]] - chances[each["move"]], abs=2e-4
        )


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_page_has_a_chart_and_every_hand_and_stands_alone(run, blundered):
    html = run("review", "m.toml", "--format", "html").out
    page = Page(html)
    assert page.tags.count("polyline") == 2 and page.tags.count("table") == 1
    assert "script" not in page.tags and all(name in page.text for name in NAMES)
    assert not {"src", "href"} & page.attributes and not re.search(r"url\(|@import|http", html)
    dealt = next(event for event in blundered.events if type(event) is ff.events.Dealt)
    assert all(in_symbols(card) in page.text for hand in dealt.hands for card in hand)


def test_a_page_from_an_earlier_release_is_replaced_and_anything_else_is_not(run, blundered):
    earlier = Path(__file__).with_name("earlier-review.html").read_text(encoding="utf-8")
    Path("review.html").write_text(earlier, encoding="utf-8")
    assert run("review", "m.toml", "-o", "review.html").status == 0
    assert "Cal &amp; Co" in Path("review.html").read_text(encoding="utf-8")
    Path("mine.html").write_text("<h1>Review: my own notes</h1>", encoding="utf-8")
    assert "is not a review" in run("review", "m.toml", "-o", "mine.html").words


@pytest.mark.parametrize("form", [[], ["--json"], ["--format", "html"]])
def test_nothing_is_shown_of_a_deal_still_in_play(run, form):
    shown = []
    for hand in ("5S JS AH 9S 2D", "2C 3C 4C 6C 7C"):
        ff.save_match(begun(*WON, "trump S", "discard none", hand=hand), "m.toml")
        shown.append(run("review", "m.toml", *form))
    assert shown[0] == shown[1] and shown[0].status == 0


def test_by_default_the_people_of_the_latest_match_are_judged(run):
    assert "no match has been saved" in run("review").err
    run("play", "irish-25", "--seed", "1", "--names", "Old,B,C,D", typing=["quit"])
    run("play", "irish-25", "--seed", "1", "--names", "New,B,C,D", typing=["quit"])
    latest = run("review", "--json").json
    assert (latest["names"][0], latest["seats"]) == ("New", [0])
    assert run("review", "--json", "--all").json["seats"] == [0, 1, 2, 3]


def test_every_match_of_a_series_is_reviewed(run):
    short = ["--players", "2", "--target", "10", "--set", "series.first_to=2"]
    run("play", "irish-25", *short, "--watch", "--fast", "--seed", "2", "--save", "s.toml")
    played = sum(run("replay", "s.toml", "--json").json["matches_won"])
    hands = run("review", "s.toml", "--json").json["hands"]
    assert {hand["match"] for hand in hands} == {*range(1, played + 1)} and played >= 2
    assert sorted(hands[-1]["after"]) == [0, 1]
    assert "won the series" in run("review", "s.toml").words


def test_bad_input_is_named(run, blundered):
    Path("not.toml").write_text("hello = 1", encoding="utf-8")
    for arguments, status, cause in [
        (["missing.toml"], 1, "missing.toml"),
        (["not.toml"], 1, "not.toml"),
        (["m.toml", "--seat", "Zed"], 2, "not one of the players"),
        (["m.toml", "--json", "--format", "html"], 2, "not both"),
    ]:
        ran = run("review", *arguments)
        assert (ran.status, ran.out) == (status, "") and cause in ran.words


def test_without_the_expert_it_says_how_to_install_it(blundered):
    code = "import sys; sys.modules.update(numba=None, numpy=None)\n"
    code += "from fortyfives_rules.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "review", "m.toml"], capture_output=True, text=True
    )
    assert done.returncode == 2 and 'pip install ".[expert]"' in done.stderr


def test_a_bid_is_reviewed_with_its_suit_its_odds_and_a_players_reason(run):
    game = play_on(begun("bid 30", hand="2D 3H 10C 9S 4H"), hands=1)
    ff.save_match(game, "m.toml", names=NAMES)
    words = run("review", "m.toml", "--seat", "Ann").words
    assert "Odds: In hearts, the best suit, this makes 15 about" in words
    assert "Better: pass" in words and "you have nothing to bid on" in words
    bid, *later = run("review", "m.toml", "--seat", "Ann", "--json").json["decisions"]
    assert bid["suit"] == "H" and [*bid["making"]] == ["bid 15", "bid 20", "bid 25", "bid 30"]
    assert {(it["suit"], it["making"]) for it in later} == {(None, None)}


def test_each_hand_is_told_as_soon_as_it_is_judged(blundered):
    record, told = read_record(Path("m.toml")), []
    record.series.games[0] = play_on(blundered, hands=2)
    review(record.series, record.seats, [0], lambda it: told.append(as_it_comes(it, Style.WORDS)))
    first, second = (place for place, text in enumerate(told) if text)
    assert told[first].startswith("Hand 1: Ann gave up") and told[second].startswith("Hand 2")
    assert first < second == len(told) - 1
