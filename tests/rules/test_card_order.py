"""Ranking tables written out, the duty to follow, and how cards are read."""

import copy
import pickle
from itertools import pairwise

import pytest
from internals import ALL_CARDS, cards_text, in_symbols, in_words, read_cards

import fortyfives_rules as ff

TRUMPS = {
    "S": "5S JS AH AS KS QS 2S 3S 4S 6S 7S 8S 9S 10S",
    "C": "5C JC AH AC KC QC 2C 3C 4C 6C 7C 8C 9C 10C",
    "D": "5D JD AH AD KD QD 10D 9D 8D 7D 6D 4D 3D 2D",
    "H": "5H JH AH KH QH 10H 9H 8H 7H 6H 4H 3H 2H",
}
ACE_HIGH = {
    "S": "AS KS QS JS 2S 3S 4S 5S 6S 7S 8S 9S 10S",
    "C": "AC KC QC JC 2C 3C 4C 5C 6C 7C 8C 9C 10C",
    "D": "AD KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D 2D",
    "H": "KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H",
}
CLASSICAL = {
    "S": "KS QS JS AS 2S 3S 4S 5S 6S 7S 8S 9S 10S",
    "C": "KC QC JC AC 2C 3C 4C 5C 6C 7C 8C 9C 10C",
    "D": "KD QD JD 10D 9D 8D 7D 6D 5D 4D 3D 2D AD",
    "H": "KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H",
}


@pytest.mark.parametrize("trump", TRUMPS)
@pytest.mark.parametrize(
    ("ruleset", "top", "off_suits"),
    [
        ("merrimack-valley", "AH", ACE_HIGH),
        ("merrimack-classical", "AH", CLASSICAL),
        ("nova-scotia", "AH", CLASSICAL),
        ("irish-45", "AH Joker", CLASSICAL),
        ("irish-110", "Joker AH", CLASSICAL),
    ],
)
def test_ranking_tables(ruleset, top, off_suits, trump):
    rules, trumps = ff.load(ruleset), TRUMPS[trump].replace("AH", top)
    assert cards_text(rules.trumps(trump)) == trumps
    assert rules.off_suit(trump, trump) == ()
    for suit in set(off_suits) - {trump}:
        assert cards_text(rules.off_suit(suit, trump)) == off_suits[suit]
        order = trumps.split() + off_suits[suit].split()
        for higher, lower in pairwise(order):
            assert rules.trick_winner([lower, higher], trump) == 1
            assert rules.trick_winner([higher, lower], trump) == 0


def test_a_demoted_ace_is_the_lowest_trump_and_cannot_renege():
    rules = ff.load("irish-25")
    assert cards_text(rules.trumps("H", demoted="AH")).endswith("3H 2H AH")
    assert rules.trick_winner("AH 2H", "H", demoted="AH") == 1
    assert rules.trick_winner("KS AH", "H", demoted="AH") == 1
    assert cards_text(rules.legal_plays("AH 2S", "3H", trump="H", demoted="AH")) == "AH"


def test_any_card_can_be_made_a_trump_in_every_hand():
    rules = ff.load(overrides={"ranking.top_trumps": "2C 5 J"})
    assert cards_text(rules.trumps("D")).startswith("2C 5D JD AD KD")
    assert cards_text(rules.trumps("C")).startswith("2C 5C JC AC KC QC 3C")
    assert cards_text(rules.off_suit("H", "D")).startswith("AH KH")
    assert ff.Card("2C") not in rules.off_suit("C", "D")


@pytest.mark.parametrize(
    ("trump_in", "may_play"),
    [("none", "9D"), ("any", "9D 5S KS AH"), ("top-trumps", "9D 5S AH"), ("K AH", "9D KS AH")],
)
def test_trumping_in(trump_in, may_play):
    rules = ff.load(overrides={"play.trump_in": trump_in})
    assert cards_text(rules.legal_plays("9D 5S KS AH 2C", "KD", trump="S")) == may_play


@pytest.mark.parametrize(
    ("ask", "why"),
    [
        (lambda r: r.legal_plays("Joker 2S", trump="S"), "no joker"),
        (lambda r: r.trick_winner("2S 2S", "S"), "given twice"),
        (lambda r: r.trick_winner("", "S"), "at least one card"),
        (lambda r: r.trumps("stars"), "not a suit"),
        (lambda r: r.trumps("S", demoted="AD"), "not a trump"),
        (lambda r: r.legal_bids(17), "not a bid"),
        (lambda r: r.legal_bids(side=2), "no side"),
        (lambda r: r.legal_bids(scores=[0]), "each of 2 sides"),
        (lambda r: r.legal_bids(scores=5), "each of 2 sides"),
        (lambda r: r.legal_bids(hand_number=0), "count from 1"),
        (lambda r: r.score_hand(trick_winners=[0] * 5), "needs a bidder"),
        (lambda r: r.score_hand(trick_winners=5, bidder=0, bid=15), "list of sides"),
        (lambda r: r.score_hand(trick_winners=[0] * 4, bidder=0, bid=15), "makes 4 tricks"),
        (lambda r: r.score_hand(trick_winners=[0] * 6, bidder=0, bid=15), "makes 6 tricks"),
    ],
)
def test_an_impossible_question_is_refused(ask, why):
    with pytest.raises(ff.FortyFivesError, match=why):
        ask(ff.load())


def test_every_card_reads_back_from_each_way_of_writing_it():
    for card in ALL_CARDS:
        for text in (str(card), str(card).lower(), in_words(card), in_symbols(card)):
            assert ff.Card(text) is card
        assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_lists_of_cards_are_read_as_people_write_them():
    cards = read_cards("ts, A♥\ufe0f; the Five of Clubs and 10 d")
    assert cards_text(cards) == "10S AH 5C 10D"


@pytest.mark.parametrize("text", ["", "5", "1H", "11S", "5H 6H", "AX", "5HH", None, 5])
def test_what_is_not_one_card_is_refused(text):
    with pytest.raises(ff.UnreadableError):
        ff.Card(text)
