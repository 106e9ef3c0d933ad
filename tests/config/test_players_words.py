import pytest

import fortyfives_rules as ff
from fortyfives_rules.config import library
from fortyfives_rules.config.lookup.recipes import recipes
from fortyfives_rules.config.lookup.search import search
from fortyfives_rules.config.lookup.setting_words import setting_words
from fortyfives_rules.config.schema.outline import BY_PLAYERS, SETTINGS
from fortyfives_rules.english.looking_up import rule_at_this_table
from fortyfives_rules.english.rulebook import sections, topics_of

MEANT = {
    "bagged": "bagged-dealer",
    "If nobody bids the dealer has to take it for fifteen": "bagged-dealer",
    "stick the dealer": "bagged-dealer",
    "skunkd": "skunk",
    "if you get skunked you go back ten": "skunk",
    "a team that gets no tricks goes down 15": "skunk",
    "partner": "table.teams",
    "bidder counts first": "match.ties",
    "bidder draws first": "draw.order",
    "left of the bidder leads": "play.first_lead",
    "we play best 2 out of 3": "best-of",
    "first to win 3 games": "series.first_to",
    "you can bid 30 without looking at your cards and it pays 60": "blind-bid",
    "minus 120 and you're out": "back-door",
    "when you’re 120 in the hole you lose": "back-door",
    "can't bid if you're in the hole": "in-the-hole",
    "once you have 100 you have to bid at least 25": "no-coasting",
    "no points after 100 unless you bid": "bid-to-score",
    "with five of us the bidder calls a card for a partner": "called-partner",
    "game is one hundred and ten": "match.target",
    "the kitty has 4 cards": "deal.kiddie",
    "the dealer gets the rest of the deck": "draw.dealer_takes_stock",
    "no renigging": "play.renege",
    "if you're caught reneging you lose 25": "false-renege",
    "10 cents a point": "stakes",
    "you can trump any time": "play.trump_in",
    "if everyone passes we throw the cards in": "auction.all_pass",
    "land on 75 exactly and you go back to zero": "scoring.back_to_zero",
    "you can't throw away trumps": "draw.keep_trumps",
}
UNRELATED = [
    "my partner is in hospital",
    "a skunk got into the garage",
    "we bagged three deer",
    "the cat is blind",
    "losers wash the dishes",
    "we meet at a quarter past seven",
    "youngest player deals first",
    "best of luck",
    "the pool is closed on Monday",
    "the game is at 7 o'clock",
    "dealer cannot bid on the first hand",
    "partner must lead trump back",
    "",
    "# ²٣ \x1b " + "9" * 5000,
]


@pytest.mark.parametrize("said", MEANT)
def test_a_players_words_find_the_rule(said):
    assert search(said)[0].key == MEANT[said]


@pytest.mark.parametrize("said", UNRELATED, ids=lambda said: ascii(said[:40]))
def test_other_words_find_nothing(said):
    assert search(said) == []
    assert rule_at_this_table(ff.load(), said) is None


def test_every_setting_has_words():
    assert setting_words().keys() == {*SETTINGS, BY_PLAYERS}
    assert all(each.words for each in setting_words().values())


def test_every_phrase_finds_its_own_rule():
    lost = [
        (key, phrase)
        for key, each in [*setting_words().items(), *recipes().items()]
        for phrase in each.words
        if key not in [hit.key for hit in search(phrase.replace("#", "4"))]
    ]
    assert lost == []


def test_every_topic_named_is_on_some_rules_sheet():
    rare = {"draw.dealer_takes_stock": True, "draw.keep_trumps": "bidder"}
    games = [*map(ff.load, library.bundled()), ff.load("pei", rare | {"scoring.back_to_zero": 75})]
    labels = {label for game in games for label in topics_of(sections(game))}
    named = {it for each in [*setting_words().values(), *recipes().values()] for it in each.topics}
    assert named - labels == set()


@pytest.mark.parametrize(
    ("written", "fix"),
    [
        ("skunk = 10", "see: fortyfives explain skunk"),
        ("[auction]\nbagged = 15", "see: fortyfives explain bagged-dealer"),
        ("play_to = 150", "target = 150 under [match]"),
        ("bidder_counts_first = true", "under [match]"),
        ("[by_player.5]\ndeal.kiddie = 2", "by_players"),
        ("[match]\ntea_break = 10", "a newer release may know it"),
        ("[scoring]\npartner_swap_fee = 10", "a newer release may know it"),
    ],
)
def test_the_validator_knows_players_words(tmp_path, written, fix):
    (tmp_path / "ours.toml").write_text(written)
    assert fix in ff.validate(tmp_path / "ours.toml", quick=True)[0].fix


OURS = {
    "auction.stuck_bid": 20,
    "house_rules.goose-egg": {"when": {"role": "defender", "tricks": 0}, "then": {"add": -15}},
    "customs.loser": {"text": "The loser makes the \x1b tea."},
}


@pytest.mark.parametrize(
    ("game", "changes", "said", "answer"),
    [
        ("merrimack-valley", OURS, "bagged", "must bid exactly 20"),
        ("merrimack-valley", OURS, "skunk", "loses 15 points"),
        ("merrimack-valley", OURS, "what is a goose egg", "loses 15 points"),
        ("merrimack-valley", OURS, "tea", "(not enforced): The loser makes the ? tea."),
        ("merrimack-valley", {}, "skunk", "This table has no rule like"),
        ("merrimack-valley", {}, "robbing", "does not play that"),
        ("merrimack-valley", {}, "bidder counts first", "the winner is the bidder's side"),
        ("merrimack-valley", {}, "30 for 60", "scores 60 if made"),
        ("irish-110", {}, "bagged", "the next dealer deals again"),
        ("nova-scotia-five", {}, "partner", "names aloud any card"),
        ("nova-scotia-125", {}, "back door", "-125 or less"),
        ("six-handed", {}, "blind", "before looking"),
        ("spoil-five", {}, "jink", "may stop, or go on"),
    ],
)
def test_help_at_the_table_gives_this_tables_rule(game, changes, said, answer):
    assert answer in " ".join(rule_at_this_table(ff.load(game, changes), said))
