import random
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import comb, prod
from pathlib import Path

import pytest
from internals import deals

import fortyfives_rules as ff
from fortyfives_rules.analysis import bot_matches
from fortyfives_rules.analysis.estimates import Rate
from fortyfives_rules.analysis.measures import measure, reneges
from fortyfives_rules.analysis.simulation import Simulation

SAMPLES = Path(__file__).parent.parent / "promises" / "format-1"


def rate(counts):
    total = Rate()
    for count in counts:
        total.add(count)
    return total


def test_a_mean_has_students_interval():
    # 1 to 10: mean 5.5, standard error 0.9574, and t = 2.262 at nine degrees of freedom.
    mean = rate((n, 1) for n in range(1, 11)).mean()
    assert [mean[end] for end in ("value", "low", "high")] == pytest.approx(
        [5.5, 3.334, 7.666], abs=0.005
    )


def test_a_share_has_wilsons_interval():
    half = rate((n % 2, 1) for n in range(1000)).share()
    assert (half["low"], half["high"]) == pytest.approx((0.469, 0.531), abs=0.001)
    never = rate([(0, 1)] * 1000).share()
    assert (never["low"], never["high"]) == pytest.approx((0, 0.0038), abs=0.0001)


def test_intervals_cover_the_truth_when_hands_come_in_clumps():
    rng, covered = random.Random(1), 0
    for _ in range(300):
        sizes = [rng.randint(1, 9) for _ in range(60)]
        share = rate((size * (rng.random() < 0.3), size) for size in sizes).share()
        covered += share["low"] <= 0.3 <= share["high"]
    assert 275 <= covered <= 295


def test_pairing_finds_a_small_steady_difference_and_no_false_one():
    rng, steady, same = random.Random(1), Rate(), Rate()
    for _ in range(50):
        base = rng.randint(0, 100)
        steady.add((base + rng.randint(0, 1), 1), (base, 1))
        same.add((base, 1), (base, 1))
    assert steady.differs(0.05) and not same.differs(0.05)


def test_a_rare_event_is_not_starred_on_a_handful_of_cases():
    rare = Rate()
    for match in range(1000):
        rare.add((1, 1) if match == 0 else (0, 0), (0, 1) if match == 1 else (0, 0))
    assert not rare.differs(0.05)


@pytest.mark.parametrize("risk", [0.05, 0.05 / 15])
@pytest.mark.parametrize("made", [0.9, 0.98])
@pytest.mark.parametrize("taken", [(20, 100), (100, 20)])
def test_a_rare_bid_that_is_usually_made_is_starred_no_more_than_the_risk(taken, made, risk):
    # Both rulesets make it equally often, so every star is false. RandomBot alone makes all 20 of
    # the rarer one 0.9 ** 20 = 12% of the time. The sum is over all but the least likely outcomes.
    def chance(failed, bids):
        return comb(bids, failed) * (1 - made) ** failed * made ** (bids - failed)

    false_alarms = covered = 0
    for failed in product(*(range(bids + 1) for bids in taken)):
        if (likelihood := prod(map(chance, failed, taken))) > 1e-6:
            bid = rate((n >= failed[0], 1) for n in range(taken[0]))
            for n in range(taken[1]):
                bid.add((0, 0), (n >= failed[1], 1))
            false_alarms += likelihood * bid.differs(risk)
            covered += likelihood
    assert false_alarms + (1 - covered) <= risk


def test_false_stars_are_as_rare_when_some_bids_are_on_the_same_cards():
    rng, starred = random.Random(1), 0
    for _ in range(300):
        bid = Rate()
        for match in range(120):
            usual = (rng.random() < 0.9, 1)
            ours = usual if match < 5 else (rng.random() < 0.9, 1) if match < 20 else (0, 0)
            bid.add(ours, usual)
        starred += bid.differs(0.05)
    assert starred <= 0.05 * 300


@pytest.mark.parametrize(("gained", "lost", "starred"), [(12, 2, True), (9, 5, False)])
def test_paired_wins_are_judged_by_the_matches_that_changed(gained, lost, starred):
    # McNemar: (12 - 2) / sqrt(14) = 2.7 and (9 - 5) / sqrt(14) = 1.1. Unpaired, both are below 0.5.
    wins = Rate()
    for ours, usual in [(1, 0)] * gained + [(0, 1)] * lost + [(0, 0), (1, 1)] * 500:
        wins.add((ours, 1), (usual, 1))
    assert wins.differs(0.05) == starred


@pytest.mark.parametrize("matches", [1, 2, 3])
def test_always_and_never_in_a_few_matches_leave_room_for_an_even_chance(matches):
    always, never = (rate([(made, 1)] * matches).share() for made in (1, 0))
    assert always["low"] < 0.5 < always["value"] == always["high"] == 1
    assert never["high"] > 0.5 > never["value"] == 0 == pytest.approx(never["low"])


def test_a_percentage_from_one_match_is_shown_with_its_interval(run):
    report = run("duel", "standard", "random", "--matches", 1).words
    assert re.search(r"Matches won [\d.]+% \([\d.]+ to [\d.]+\)", report)


@pytest.mark.parametrize(("values", "margin"), [((0, 2), 12.706), ((0, 1, 2), 4.303 / 3**0.5)])
def test_intervals_from_two_or_three_matches(values, margin):
    assert rate((value, 1) for value in values).mean()["high"] == pytest.approx(
        1 + margin, abs=0.001
    )


def test_a_joker_changes_at_most_one_card_of_a_deal():
    plain, with_joker = ff.load(), ff.load(overrides={"ranking.top_trumps": "5 J Joker AH"})
    changed = []
    for seed in range(60):
        hands = [sum(ff.Game(rules, seed).events[1].hands, ()) for rules in (plain, with_joker)]
        changed += [str(ours) for usual, ours in zip(*hands, strict=True) if ours != usual]
    assert set(changed) == {"Joker"} and 10 < len(changed) < 35  # 20 cards in 53 are dealt.


def test_a_bot_may_be_a_class_or_a_function_but_not_an_instance():
    def helper(seed):
        return ff.bot("random", seed)

    assert ff.duel(helper, "random", "nova-scotia", matches=2)["bots"] == ["helper", "random"]
    with pytest.raises(ff.BotError, match="give the bot's class"):
        ff.duel(helper(1), "random", matches=2)


def test_one_known_match_is_measured():
    counts = measure(ff.load_match(SAMPLES / "typed-auction.toml")).counts
    assert counts["hands_per_match",] == counts["bids", "20", "taken"] == (1, 1)
    assert counts["bids", "20", "made"] == (1, 1)
    assert counts["first_dealer_wins",] == counts["stuck_dealers",] == (0, 1)
    assert counts["comebacks",] == counts["reneges_per_hand",] == (0, 1)


def test_reneges_are_counted_as_they_are_made():
    rules, bot, seen = ff.load(), ff.bot("random"), 0
    game = ff.Game(rules, 3, max_deals=40)
    while game.outcome is None:
        view = game.view(game.turn)
        action = bot.choose(view)
        if view.led and view.led in (trumps := rules.trumps(view.trump)):
            seen += action.card not in trumps and any(card in trumps for card in view.hand)
        game.apply(action)
    assert sum(map(reneges, deals(game))) == seen > 0


@pytest.mark.parametrize("game", ["nova-scotia", "irish-45", "pei-rec-hall"])
@pytest.mark.parametrize("bot", ["random", "standard"])
def test_a_bot_against_itself_comes_to_exactly_zero(game, bot):
    result = ff.duel(bot, bot, game, matches=8)
    assert result["net_points_per_hand"] == {"value": 0, "low": 0, "high": 0}
    assert result["matches_won"]["value"] == 1 / result["sides"]


def test_swapping_the_bots_turns_a_duel_round():
    one = ff.duel("standard", "random", "nova-scotia", matches=60)
    other = ff.duel("random", "standard", "nova-scotia", matches=60)
    assert one["net_points_per_hand"]["value"] == -other["net_points_per_hand"]["value"] > 0


def test_the_figures_are_the_same_wherever_the_work_is_done(run):
    games, options = ["nova-scotia", "irish-45"], {"matches": 21, "bots": "random"}
    alone = ff.simulate(games, **options)
    with ThreadPoolExecutor(3) as executor:
        assert ff.simulate(games, executor=executor, **options) == alone
    ran = run("simulate", *games, "--matches", 21, "--bots", "random", "--jobs", 2, "--json")
    assert ran.json == alone
    assert [sum(each["hands_histogram"].values()) for each in alone["rulesets"]] == [21, 21]


def test_real_differences_are_starred_and_others_are_not(run):
    common = ("simulate", "nova-scotia", "Canadian", "--matches", 30, "--jobs", 1)
    assert "No difference from Nova Scotia #1 is more than noise" in run(*common).words
    longer = run(*common, "--set", "match.target=90").out
    assert next(line for line in longer.splitlines() if "Hands a match" in line).endswith("*")
    assert "Bots: standard" in longer and "█" in longer


def test_rulesets_of_one_name_get_different_headings(run):
    for file, target in (("a.toml", 5), ("b.toml", 10)):
        Path(file).write_text(f'name = "Ours"\nextends = "nova-scotia"\nmatch.target = {target}\n')
    command = ("simulate", "a.toml", "b.toml", "--matches", 2, "--jobs", 1)
    report = run(*command).words
    assert report.startswith("Ours #1 Ours #2 ") and "from Ours #1 " in report
    assert [each["name"] for each in run(*command, "--json").json["rulesets"]] == ["Ours", "Ours"]


def test_a_figure_that_one_game_lacks_is_a_dash(run):
    ran = run("simulate", "nova-scotia", "nova-scotia-auction", "--matches", 2, "--jobs", 1)
    assert "Bid of 20 taken -" in ran.words and '"no-coasting" fires -' in ran.words


def test_set_changes_every_ruleset_named_once(run):
    ran = run(
        "simulate", "pei", "irish-45", "--set=match.target=5", "--matches=2", "--jobs=1", "--json"
    )
    assert [each["hands_histogram"] for each in ran.json["rulesets"]] == [{"1": 2}, {"1": 2}]


def test_a_match_that_reaches_the_limit_is_unfinished(run):
    options = ("--matches", 2, "--max-deals", 2, "--jobs", 1)
    (column,) = run("simulate", "pei", *options, "--json").json["rulesets"]
    assert (column["unfinished"], column["hands_histogram"]) == (2, {})
    for command in (("simulate", "pei"), ("duel", "random", "random")):
        assert "2 of the matches reached the limit of 2 deals" in run(*command, *options).words


def test_an_interruption_reports_what_was_played(run, monkeypatch):
    whole = Simulation.play

    def cut_short(self, executor):
        played = whole(self, executor)
        yield from (next(played) for _ in range(3))
        raise KeyboardInterrupt

    monkeypatch.setattr(Simulation, "play", cut_short)
    ran = run("simulate", "nova-scotia", "--jobs", 1, "--json")
    assert (ran.status, ran.json["rulesets"][0]["matches"]) == (130, 3)
    assert "Interrupted" in ran.err


def test_memory_does_not_grow_with_the_matches():
    rules, peaks = ff.load("nova-scotia", {"match.target": 5}), []
    for matches in (300, 30, 300):  # The first run fills the caches.
        tracemalloc.start()
        ff.simulate(rules, matches=matches, bots="random")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 200_000


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("cheat", 'return "bid 99"', 'chose "bid 99", but'),
        ("silent", "pass", 'chose "None", but'),
        ("broken", "return 1 / 0", "raised ZeroDivisionError: division by zero ("),
    ],
)
def test_a_users_bot_that_fails_is_named(run, monkeypatch, name, body, message):
    Path(f"{name}.py").write_text(f"class Mine:\n    def choose(self, view):\n        {body}\n")
    monkeypatch.syspath_prepend(".")
    ran = run("duel", f"{name}:Mine", "random", "--jobs", 1)
    assert ran.status == 2 and "the bot Mine in seat" in ran.err and message in ran.err


def test_trials_of_endless_rules_stop_when_their_work_is_done(monkeypatch):
    never = {"when": {"role": "bidder"}, "then": {"may_win": False}}
    tables = [{"table.players": n, "deal.kiddie": 2, "house_rules.no": never} for n in (10, 9, 8)]
    monkeypatch.setattr(bot_matches, "MOST_WORK", 2500)
    trials = bot_matches.Trials()
    played = [trials.of(ff.load("merrimack-cutthroat", changes)).endless for changes in tables]
    assert played == [2, 0, 0]  # A match of 200 deals to ten players is 2,000.
