"""The kernel plays tricks in its own code, so it is held to the engine."""

import random

import pytest
from bot_views import AS_DEALT, turns, view_after
from internals import Memory, PlayedHand, following, match_chances
from random_rules import random_rules

import fortyfives_rules as ff

pytest.importorskip("numba")

import numba
import numpy as np

from fortyfives_rules.bots.expert.hidden_cards import lay_out
from fortyfives_rules.bots.expert.kernel.bits import legal, shown_to_lack
from fortyfives_rules.bots.expert.kernel.network import UNITS, begin, finish
from fortyfives_rules.bots.expert.kernel.playout import play_out
from fortyfives_rules.bots.expert.kernel.solver import solve
from fortyfives_rules.bots.expert.payoff import Search, payoff, worth
from fortyfives_rules.bots.expert.playing import NO_TRICKS, Position, tallies
from fortyfives_rules.bots.expert.playouts import PlayedOut, Playouts
from fortyfives_rules.bots.expert.tables import Tables, tables_for

SPADES = "bid 15,pass,pass,pass,trump S"


def any_tables(rules, rng):
    trump = rng.choice("SHDC")
    demoted = rng.choice([None, None, ff.Card("A" + trump)])
    return Tables(rules.following(trump, demoted)), {"trump": trump, "demoted": demoted}


def dealt(cards, players, each, rng):
    cards = rng.sample(cards, players * each)
    return [cards[seat::players] for seat in range(players)]


@pytest.mark.parametrize("seed", range(30))
def test_legal_cards_are_the_engines(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    tables, asked = any_tables(rules, rng)
    for led in rules.deck:
        for pool in (rules.deck, [*tables.order.trumps[:4], *tables.cards[:4]]):
            played, *hand = rng.sample([it for it in pool if it is not led], rng.randint(2, 6))
            trick, mask = [led, played], tables.mask(hand)
            so_far = tables.bit[led], tables.bit[trick[tables.order.winner(trick)]]
            expected = tables.mask(rules.legal_plays(hand, led, played=played, **asked))
            assert legal(tables.play, mask, *so_far) == expected
            lacks = tables.mask(tables.following.shown_to_lack(hand[0], trick))
            # The winning card is in the trick, so it makes no difference whether it is counted.
            in_kernel = shown_to_lack(tables.play, tables.bit[hand[0]], *so_far)
            assert in_kernel & ~tables.mask(trick) == lacks & ~tables.mask(trick)


@pytest.mark.parametrize("seed", range(30))
def test_playouts_are_legal_and_give_each_trick_to_its_winner(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    tables, asked = any_tables(rules, rng)
    players, count = rules.players, 6
    for play_seed in (0, 1 + seed):
        deals = [dealt(rules.deck, players, 5, rng) for _ in range(count)]
        masks = np.array([[tables.mask(hand) for hand in hands] for hands in deals])
        plays, winners = np.empty((count, 5 * players), int), np.empty((count, 5), int)
        first, guesses = rng.randrange(players), np.ones((count, players))
        play_out(
            table=tables.play,
            trumps=tables.trumps,
            teams=np.arange(players)[None],
            leader=first,
            bidder=0,
            called=np.zeros(1, int),
            due=-1,
            deals=masks,
            guesses=guesses,
            script=np.empty(0, int),
            seed=play_seed,
            plays=plays,
            winners=winners,
            fits=np.empty(0),
        )
        for hands, played, taken in zip(deals, plays, winners, strict=True):
            leader = first
            for bits, winner in zip(played.reshape(5, players), taken, strict=True):
                trick = [tables.cards[bit] for bit in bits]
                for place, card in enumerate(trick):
                    hand = hands[(leader + place) % players]
                    assert card in tables.following.legal(hand, trick[:place])
                    hand.remove(card)
                leader = (leader + rules.trick_winner(trick, **asked)) % players
                assert winner == leader


def test_the_network_agrees_with_plain_arithmetic():
    @numba.njit
    def output(weights, shared, own):
        return finish(weights[len(shared) :], begin(weights, shared), own)

    weights = np.random.default_rng(0).normal(size=(6, UNITS)).astype(np.float32)
    expected = np.maximum([0.5, 1, -3, 0, 1.25] @ weights[:-1], 0) @ weights[-1]
    assert output(weights, (0.5, True, -3), (False, 1.25)) == pytest.approx(expected, rel=1e-4)


def minimax(rules_of_play, hands, leader, trick, won, worth):
    """The value to the even seats, trying every legal card with no short cut."""
    if len(trick) == len(hands):
        winner = (leader + rules_of_play.order.winner(trick)) % len(hands)
        won = (*won, 1 - winner % 2)
        return minimax(rules_of_play, hands, winner, [], won, worth) if hands[0] else worth(won)
    seat = (leader + len(trick)) % len(hands)
    values = [
        minimax(rules_of_play, without(hands, card), leader, [*trick, card], won, worth)
        for card in rules_of_play.legal(hands[seat], trick)
    ]
    return min(values) if seat % 2 else max(values)


def without(hands, card):
    return [[each for each in hand if each is not card] for hand in hands]


@pytest.mark.parametrize("seed", range(60))
def test_the_solver_agrees_with_plain_minimax(seed):
    rules, rng = random_rules(seed % 30), random.Random(seed)
    tables, _ = any_tables(rules, rng)
    players, each = [(2, 5), (4, 3), (4, 3), (6, 2), (4, 4)][seed % 4 if seed > 3 else 4]
    after = tallies(ordered=seed % 3 == 0)
    # Any payoffs at all, since a house rule can make a trick worth avoiding.
    payoffs = np.array([[rng.random() for _ in range(64)]])

    def tally(won):
        now = NO_TRICKS
        for trick in won:
            now = int(after[now, trick])
        return now

    for pool in (rules.deck, tables.cards[-20:]):
        hands, leader, trick = dealt(pool, players, each, rng), rng.randrange(players), []
        won = tuple(rng.randrange(2) for _ in range(5 - each))
        for place in range(rng.randrange(players) + 1):
            cards = tables.following.legal(hands[(leader + place) % players], trick)
            trick.append(rng.choice(cards))
            before, hands = hands, without(hands, trick[-1])
        trick.pop()
        values = np.empty((1, len(cards)))
        solve(
            table=tables.play,
            ours=1 - np.arange(players) % 2,
            after=after,
            payoffs=payoffs,
            tally=tally(won),
            leader=leader,
            trick=np.array([tables.bit[card] for card in trick], int),
            deals=np.array([[tables.mask(hand) for hand in before]]),
            stakes=np.zeros(1, int),
            choices=np.array([tables.bit[card] for card in cards]),
            values=values,
        )
        assert values[0].tolist() == [
            minimax(
                tables.following,
                without(before, card),
                leader,
                [*trick, card],
                won,
                lambda won: payoffs[0, tally(won)],
            )
            for card in cards
        ]


def sampled(view, count):
    """Likely hands for every seat as play began, as lists of masks."""
    tables = tables_for(following(view))
    memory = Memory(view, tables.following)
    mine = tables.mask([*view.hand, *memory.played[view.seat]])
    layouts = lay_out(view, memory, count, 7)
    return tables, Playouts(view, tables, view.bidder).deal(
        layouts, mine, [5] * view.rules.players
    )[0]


@pytest.mark.parametrize("seed", range(25))
def test_every_sampled_deal_allows_the_cards_played_so_far(seed):
    rules = random_rules(seed)
    for game in turns(rules, seed, ff.bot("standard")):
        view = game.view(game.turn)
        if view.phase != "play":
            continue
        tables, deals = sampled(view, 3)
        plays = [event for event in view.events if type(event) is ff.events.Played]
        for masks in deals.tolist():
            hands = [[card for card in tables.cards if tables.mask([card]) & m] for m in masks]
            assert len({card for hand in hands for card in hand}) == 5 * rules.players
            for turn, play in enumerate(plays):
                so_far = [each.card for each in plays[turn - turn % rules.players : turn]]
                trick, hand = turn // rules.players + 1, hands[play.seat]
                is_due = rules.partner and rules.partner.is_due(view.called, hand, trick)
                allowed = [view.called] if is_due else tables.following.legal(hand, so_far)
                # A layout is not held to this duty. The next test shows that the search is.
                duty = tables.following.binding(hand, so_far)
                assert play.card in allowed or duty.kind == "play-a-heart"
                hands[play.seat].remove(play.card)


def test_whoever_put_no_heart_on_the_ace_is_searched_with_no_heart_or_a_trump_to_renege():
    hands = ["AH KS QS 2S 3H", "2D 4D 6C 7C 8C", "3S 9H 10H 9C 9D", ""]
    view = view_after(
        f"{SPADES},AH,2D", hands, overrides=AS_DEALT | {"play.hearts_on_the_ace": True}
    )
    tables = tables_for(following(view))
    held = Position(view, tables, Search(200, 1, worth)).hands[:, 1]
    has_heart = held & tables.mask(tables.order.off_suits["H"]) > 0
    may_renege = held & tables.mask(map(ff.Card, ["5S", "JS"])) > 0
    assert has_heart.any() and may_renege[has_heart].all()


def test_not_following_a_trump_lead_rules_out_only_the_trumps_that_cannot_renege():
    hands = ["9S KS QS 2S 3H", "5S 4H 6H 7H 8H", "3S 9H 10H 9C 8C", ""]
    tables, deals = sampled(view_after(f"{SPADES},9S,4H", hands, overrides=AS_DEALT), 500)
    may_renege = tables.mask(map(ff.Card, ["5S", "JS", "AH"]))
    assert np.bitwise_or.reduce(deals[:, 1]) & tables.trumps == may_renege


def test_a_card_that_was_seen_to_go_to_a_player_is_dealt_to_nobody_else():
    hands = ["9S KS 2D 3D 3H", "2H 4H 6H 7H 8H", "3S 9H 10H 9C 8C", "2C 3C 4C 6C 7C"]
    shown = {"deal.kiddie_face_up": "when-taken", "draw.flip_fifth": True, "draw.keep_at_least": 0}
    moves = "bid 15,pass,pass,pass,trump C,keep 9S KS,keep 2H,keep 3S,discard all,9S"
    view = view_after(moves, hands, overrides=shown)
    kiddie, fifth = (event.cards for event in view.events if type(event) is ff.events.Shown)
    tables, deals = sampled(view, 200)
    assert (deals[:, 3] & tables.mask(fifth)).all()
    assert (
        not (deals[:, 1:] & tables.mask(kiddie)).any() and (deals[:, 0] & tables.mask(kiddie)).any()
    )


def test_a_player_who_draws_few_cards_is_dealt_more_trumps():
    hands = ["9S KS 2D 3D 3H", "2H 4H 6H 7H 8H", "3S 9H 10H 9C 8C", "2C 3C 4C 6C 7C"]
    moves = f"{SPADES},keep 9S KS,discard 2H,keep 3S,keep 2C"
    tables, deals = sampled(view_after(moves, hands, overrides={"deal.kiddie": 0}), 500)
    trumps = np.bitwise_count(deals & tables.trumps).mean(axis=0)
    assert trumps[1] > trumps[3] + 1


def test_a_bid_shows_less_when_it_is_made_to_stop_the_other_side_going_out():
    def fives_and_jacks(scores):
        view = view_after("bid 20,bid 25", ["", "", "2D 3C 4H 7S 8S", ""], scores=scores)
        layouts = lay_out(view, Memory(view), 2000, 7)
        tops = [ff.Card(rank + suit).index for rank in "5J" for suit in "SHDC"]
        return np.isin(layouts.cards[:, np.flatnonzero(layouts.holders == 1)], tops).mean()

    assert fives_and_jacks((0, 0)) > 1.15 * fives_and_jacks((115, 60))


@pytest.mark.parametrize("seed", range(40))
def test_an_ending_is_worth_what_the_rules_score_it(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    views = [game.view(game.turn) for game in turns(rules, seed, ff.bot("random", seed), 3)]
    for view in [view for view in views if view.phase == "play" and rules.sides <= 4][::15]:
        tables = tables_for(following(view))
        hands = dealt(rules.deck, rules.players, 5, rng)
        winners = [rng.randrange(rules.sides) for _ in range(5)]
        held = [
            (card, seat)
            for card in tables.order.trumps
            for seat in range(rules.players)
            if card in hands[seat]
        ]
        best, side = (held[0][0], held[0][1] % rules.sides) if held else (None, None)
        bidder = None if view.bidder is None else view.bidder % rules.sides
        hand = PlayedHand(tuple(winners), side, bidder, view.contract, best, view.trump)
        hand = hand._replace(jinked=any(getattr(it, "jinked", False) for it in view.events))
        expected = match_chances(view).result(hand).worths

        pay = payoff(view, tables, view.bidder, view.contract)
        deals = np.array([[tables.mask(hand) for hand in hands]])
        nobody = np.array([-1])
        played = PlayedOut(
            np.array([winners]), deals, deals.max(axis=1) & tables.trumps, nobody, nobody
        )
        [[found]] = pay.figures(played, worth, view.side)
        # Tricks after the one that ends a match move the points a little, but not the result.
        slack = 0.05 if rules.ending.mid_hand else 1e-9
        assert found == pytest.approx(expected[view.side], abs=slack)
