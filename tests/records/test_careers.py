"""A person's record: what counts, the rating and the badges."""

import os
from pathlib import Path

import pytest
from internals import deals, matches_folder, read_record, saved_matches

import fortyfives_rules as ff
from fortyfives_rules.analysis import summaries
from fortyfives_rules.analysis.badges import BADGES, badges_earned
from fortyfives_rules.analysis.rating import BOT_RATINGS, RatedMatch, rating
from fortyfives_rules.records import autosave

TWO = {"table.players": 2, "table.teams": "none"}


def played(ruleset="merrimack-cutthroat", seed=1, changes=None, **options):
    game, bot = ff.Game(ff.load(ruleset, TWO | (changes or {})), seed, **options), ff.bot("steady")
    while game.outcome is None:
        game.apply(bot.choose(game.view(game.turn)))
    return game


def keep(name, game, played_by=("human", "human"), more=""):
    matches_folder().mkdir(parents=True, exist_ok=True)
    text = ff.match_to_text(game, names=["Ann", "Bea"])
    (matches_folder() / name).write_text(f"played_by = {[*played_by]}\n{more}\n{text}", "utf-8")


def results(game, seat):
    bids = [deal.score.made for deal in deals(game) if deal.score and deal.bidder == seat]
    return {"matches": 1, "won": game.outcome.winner == seat, "bids": len(bids), "made": sum(bids)}


def counted(run):
    ran = run("stats", "--json")
    assert ran.err == ""
    return sum(person["matches"] for person in ran.json)


def test_stats_by_ruleset_and_opponent(run):
    assert "No match has been finished" in run("stats").out
    usual, ours = played(), played(seed=2, changes={"name": "[Ours]"})
    keep("a.toml", usual, ["human", "random"])
    keep("copy-of-a.toml", usual, ["human", "random"])
    keep("b.toml", ours)
    keep("unfinished.toml", ff.Game(usual.rules, 3), ["human", "expert"])
    (matches_folder() / "torn.toml").write_text("rules = ")
    ran = run("stats", "--json")
    ann, bea = sorted(ran.json, key=lambda person: person["name"])
    assert ann["opponents"] == {"random bot": results(usual, 0), "Bea": results(ours, 0)}
    assert len(ann["rulesets"]) == 2 and bea["rulesets"] == {"[Ours]": results(ours, 1)}
    assert ann["rating"] and bea["rating"] is None and "torn.toml" in ran.err
    words = run("stats", "ann").words
    assert f"Ann won {ann['won']} of 2 matches" in words and "Bea won" not in words
    assert "[Ours] 1" in words and run("stats", "Zed").status == 2


@pytest.mark.parametrize(("scores", "people"), [([0, 0], 2), ([40, 0], 0), ([0, -5], 0)])
def test_only_a_match_played_from_its_start_is_on_anyones_record(run, scores, people):
    keep("match.toml", played("irish-45", scores=scores))
    assert counted(run) == people


def test_a_match_with_cards_that_were_given_does_not_count(run):
    keep("match.toml", ff.match_from_text(ANN_TAKES_ALL))
    assert counted(run) == 0


def test_a_match_with_an_undo_does_not_count_even_in_a_copy_from_before_it(run):
    keep("a.toml", played())
    keep("b.toml", played(), more="undo_in = [1]")
    keep("c.toml", played(seed=2))
    assert [(it["matches"], it["not_counted"]) for it in run("stats", "--json").json] == [
        (1, 1)
    ] * 2


def test_an_undo_is_saved_with_the_match_and_outlasts_resuming(run):
    run("play", "--seed", 1, typing=["pass", "quit"])
    assert read_record(saved_matches()[0]).series.undone == set()
    run("play", "--resume", typing=["undo", "quit"])
    run("play", "--resume", typing=["pass", "quit"])
    assert [read_record(path).series.undone for path in saved_matches()] == [{1}]


def test_the_record_follows_the_files_and_not_what_was_kept_of_them(run):
    keep("a.toml", played())
    keep("b.toml", played(seed=2))
    assert counted(run) == counted(run) == 4
    keep("a.toml", played(), ["human", "steady"])
    os.utime(matches_folder() / "a.toml", (1, 1))
    assert counted(run) == 3
    (matches_folder() / "b.toml").unlink()
    assert counted(run) == 1
    (matches_folder() / ".summaries").write_text("{ torn")
    assert counted(run) == 1


def test_what_was_summed_up_before_an_interruption_is_kept():
    for name in "abc":
        keep(f"{name}.toml", played())
    paths, waited_for = saved_matches(), []

    def tiring(files):
        yield from files[:2]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        summaries.summaries(paths, tiring)
    found, unread = summaries.summaries(paths, lambda files: waited_for.extend(files) or files)
    assert waited_for == paths[2:] and [*found] == paths and not unread


def against(bot, won, lost, partners=()):
    rivals = ((bot,) * (1 + len(partners)),)
    return [RatedMatch(is_won, partners, rivals) for is_won in [True] * won + [False] * lost]


def test_a_rating_is_on_elos_scale():
    standard = BOT_RATINGS["standard"]
    assert rating([]) is None
    assert rating(against("standard", 500, 500)) == pytest.approx(standard, abs=5)
    # Odds of ten to one are 400 points; with a partner, the person makes half the difference.
    assert rating(against("standard", 5000, 500)) == pytest.approx(standard + 400, abs=5)
    paired = against("standard", 5000, 500, ("standard",))
    assert rating(paired) == pytest.approx(standard + 800, abs=15)


def test_beating_the_random_bot_earns_next_to_nothing():
    assert rating(against("random", 20, 0)) < rating(against("steady", 1, 0))


def typed(*hands, scores="[0, 0]", target=25):
    return (
        f'names = ["Ann", "Bea"]\nscores = {scores}\n[rules]\nextends = "merrimack-cutthroat"\n'
        f"table.players = 2\ndeal.kiddie = 0\nmatch.target = {target}\n{''.join(hands)}"
    )


def hand(bidder, bid, ann, bea, dealer="Bea"):
    """Hearts are trump, nobody draws, and each plays their cards in the order given."""
    cards, order = {"Ann": ann.split(), "Bea": bea.split()}, ["Ann", "Bea"]
    speaking = order if dealer == "Bea" else order[::-1]
    moves = [f"bid {bid}" if name == bidder else "pass" for name in speaking]
    moves += ["trump H", "Ann: discard none", "Bea: discard none"]
    leader = order.index(bidder)
    for place in range(5):
        trick = [cards[order[(leader + n) % 2]][place] for n in range(2)]
        moves += trick
        leader = (leader + ff.load().trick_winner(trick, "H")) % 2
    dealt = f'cards.Ann = "{ann}"\ncards.Bea = "{bea}"'
    return f'[[deals]]\ndealer = "{dealer}"\n{dealt}\nmoves = {moves}\n'


BEST, GOOD, JUNK = "5H JH AH KH QH", "KH QH 10H 9H 8H", "2S 3S 4S 6S 7S"
ANN_TAKES_ALL = typed(hand("Ann", 20, BEST, JUNK))
A_SWEEP = "first-win all-five top-three bid-and-out"


@pytest.mark.parametrize(
    ("text", "badges"),
    [
        (ANN_TAKES_ALL, f"{A_SWEEP} skunk"),
        (typed(hand("Ann", 30, BEST, JUNK), scores="[0, 5]"), f"{A_SWEEP} made-thirty"),
        (
            typed(hand("Ann", 20, GOOD, JUNK), scores="[0, 20]"),
            "first-win all-five bid-and-out without-the-best",
        ),
        (
            typed(hand("Ann", 20, BEST, JUNK), scores="[10, 35]", target=40),
            f"{A_SWEEP} close-finish",
        ),
        (
            typed(
                hand("Ann", 15, JUNK, BEST),
                hand("Ann", 20, BEST, JUNK, "Ann"),
                hand("Ann", 20, BEST, JUNK),
                target=45,
            ),
            f"{A_SWEEP} from-the-hole comeback",
        ),
        (
            typed(*(hand("Ann", 15, BEST, JUNK, it) for it in ("Bea", "Ann", "Bea")), target=90),
            f"{A_SWEEP} never-set skunk",
        ),
        (
            typed(hand("Bea", 25, BEST, JUNK), hand("Ann", 15, BEST, JUNK, "Ann"), target=60),
            f"{A_SWEEP} set-them skunk",
        ),
        (
            typed(hand("Bea", 20, BEST, JUNK), hand("Ann", 15, BEST, JUNK, "Ann"), target=60),
            f"{A_SWEEP} skunk",
        ),
        (typed(hand("Bea", 20, JUNK, BEST)), ""),
    ],
)
def test_badges(text, badges):
    assert set(badges_earned(ff.match_from_text(text), 0)) == set(badges.split())


def test_the_manual_lists_the_dozen_badges():
    manual = (Path(__file__).parents[2] / "docs/playing.md").read_text(encoding="utf-8")
    assert len(BADGES) == 12
    assert all(f"| {it.name} | `{id}` | {it.how} |" in manual for id, it in BADGES.items())


def test_a_match_that_ended_at_a_table_is_not_played_through_again(run, monkeypatch):
    run("play", "pei", "--seed", 2, typing=["quit"])
    every_card = [str(card) for card in ff.load().deck]
    short = ["irish-25", "--players", 2, "--seed", 1, "--target", 5]
    run("play", *short, typing=["decline", "yes", *every_card, "yes"] * 6)
    read = []
    for module in (summaries, autosave):
        monkeypatch.setattr(module, "read_record", lambda it: read.append(it) or read_record(it))
    assert counted(run) == 1 and "PEI" in run("play", "--resume", typing=["quit"]).out
    assert read and all("pei" in path.name for path in read)
