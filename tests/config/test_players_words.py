import pytest
from internals import (
    BY_PLAYERS,
    SETTINGS,
    library,
    recipes,
    rule_at_this_table,
    search,
    sections,
    setting_words,
    topics_of,
)

import fortyfives_rules as ff

MEANT = {
    "bagged": "bagged-dealer",
    "If nobody bids the dealer has to take it for fifteen": "auction.stuck_bid",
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
# A sentence for each rule, written from what the rule means and not from its list of phrases.
ASKED_FOR = {
    "bid-to-score": "after 90 you must bid to score",
    "bidder-goes-out": "when both teams are over 90 only the bidder goes out",
    "defenders-stop": "the defenders stop at 115",
    "no-coasting": "you can't coast once you reach 100",
    "in-the-hole": "a team in the hole may not bid",
    "back-door": "we go out the back door at minus 120",
    "skunk": "getting skunked costs ten points",
    "no-late-bonus": "no bonus for the best trump after 85",
    "top-trump-bonus": "only a top trump gets the bonus",
    "too-many-sets": "get set three times and you lose",
    "sweep-wins": "taking all five tricks wins the game",
    "sweep-bonus": "ten extra points for taking all five tricks",
    "bagged-dealer": "the dealer gets bagged for 15",
    "blind-bid": "we allow bidding blind",
    "thirty-doubles": "a bid of thirty pays double",
    "thirty-for-sixty": "you can bid thirty for sixty",
    "slam": "we have a slam bid",
    "thirty-no-draw": "you can bid 30 with no draw",
    "sixty-for-120": "someone can go sixty for 120",
    "called-partner": "the bidder calls for a partner",
    "three-pairs": "six of us play in three pairs",
    "best-of": "we play best of five",
    "ordinary-order": "the cards go in their ordinary order for the children",
    "thirty-one": "we play thirty-one",
    "stakes": "we play for money",
    "misdeal": "what happens after a misdeal",
    "false-renege": "there is a penalty for reneging",
    "table-talk": "partners can't talk across the table",
    "table.players": "how many people can play",
    "table.teams": "we play cutthroat",
    "partner.play_by_trick": "the called card has to be played by the second trick",
    "partner.scores": "the partner scores the same as the bidder",
    "ranking.top_trumps": "we play with the joker",
    "ranking.red_trumps": "the order of the red trumps",
    "ranking.black_trumps": "the order of the black trumps",
    "ranking.off_suit": "aces are low in the off suits",
    "deal.packets": "we deal three and then two",
    "deal.kiddie": "we play without a kitty",
    "deal.reserve": "everyone is dealt two extra cards",
    "deal.cut": "nobody cuts the deck",
    "trump.chosen_by": "we turn up a card for trump",
    "robbing.holder": "the ace of trumps can rob",
    "robbing.dealer": "the dealer takes the ace if it is turned up",
    "robbing.penalty": "what if you forget to rob",
    "robbing.when": "you rob before the first lead",
    "robbing.may_announce": "you can announce the ace instead of robbing",
    "auction.bids": "the lowest bid is 20",
    "auction.rounds": "bidding only goes round once",
    "auction.dealer_hold": "the dealer can hold the bid",
    "auction.all_pass": "what happens when everybody passes",
    "auction.stuck_bid": "a stuck dealer has to bid 20",
    "auction.redeals_by_dealer": "the same dealer deals again",
    "auction.name_trump": "you name trump after seeing the kitty",
    "draw.who": "the bidder doesn't draw",
    "draw.keep_at_least": "you have to keep at least one card",
    "draw.order": "who draws first",
    "draw.keep_trumps": "you aren't allowed to discard a trump",
    "draw.dealer_takes_stock": "the dealer takes the rest of the pack",
    "play.first_lead": "the bidder leads first",
    "play.follow_off_suit": "you don't have to follow suit",
    "play.trump_in": "can I trump in when I could follow",
    "play.renege": "the five and jack can renege",
    "scoring.played_for": "we play for a pool",
    "scoring.trick": "each trick is worth ten points",
    "scoring.best_trump_bonus": "the highest trump gets five extra",
    "scoring.bonus_counted": "the bonus is counted at once",
    "scoring.back_to_zero": "hit 75 and you're back to zero",
    "pool.ante": "everyone antes two",
    "pool.after_spoil": "after a spoil everyone pays one",
    "pool.dealer_pays": "the dealer pays extra",
    "pool.cap": "there is a limit on the pool",
    "pool.tricks_to_win": "three tricks win the pool",
    "pool.jink": "we allow jinking",
    "match.target": "we play to 150",
    "match.must_bid_to_win": "you have to bid to go out",
    "match.checked": "the game ends in the middle of a hand",
    "match.ties": "who wins if both teams go out",
    "match.hands": "we play ten hands",
    "series.first_to": "the first team to win two games",
    "sixty-from-the-hole": "you can only go 30 for 60 when you're in the hole",
    "clean-sweep": "a clean sweep counts as two games",
    "auction.hold_from": "the dealer can only hold 20 or more",
    "auction.over_partner": "you can't bid over your own partner",
    "auction.must_hold_trump": "you must have a card of the suit you name",
    "play.trump_when_void": "if you can't follow you must trump",
    "play.follow_trump": "you don't have to follow trump",
    "play.renege_unless": "you can't renege once a higher trump is played",
    "play.hearts_on_the_ace": "when the ace of hearts is led you must play a heart",
    "series.first_dealer": "the losers deal the next game",
    "deal.kiddie_face_up": "the kitty is dealt face up",
    "draw.flip_fifth": "we play four and a flip",
    "deal.throw_in": "a hand with no face cards can be thrown in",
    "auction.go_on": "the bidder can go on the kitty",
    "partner.called": "you call your partner before you see the kitty",
    "draw.ace_digs": "the ace of trumps can dig for another trump",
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


def test_every_recipe_and_setting_of_the_game_is_asked_for():
    settings = {key for key in SETTINGS if key.count(".") == 1}
    assert ASKED_FOR.keys() == {*recipes(), *settings}


@pytest.mark.parametrize("rule", ASKED_FOR)
def test_a_rule_is_among_those_found_for_a_sentence_about_it(rule):
    assert rule in [hit.key for hit in search(ASKED_FOR[rule])]


def test_every_topic_named_is_on_some_rules_sheet():
    rare = {"draw.dealer_takes_stock": True, "draw.keep_trumps": "bidder"}
    rare |= {"play.hearts_on_the_ace": True, "auction.over_partner": False}
    rare |= {"series.first_dealer": "losers", "deal.throw_in": "no-face-cards"}
    rare |= {"auction.go_on": "kiddie", "draw.ace_digs": True}
    games = [*map(ff.load, library.bundled()), ff.load("pei", rare | {"scoring.back_to_zero": 75})]
    ids = {id_ for game in games for id_ in topics_of(sections(game))}
    named = {it for each in [*setting_words().values(), *recipes().values()] for it in each.topics}
    assert named - ids == set()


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
