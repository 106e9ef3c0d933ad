"""What holds in every match: random play over every bundled game and random rulesets."""

import copy
import dataclasses
import pickle
import random
from collections.abc import Sequence

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules import events
from fortyfives_rules.config.library import bundled
from fortyfives_rules.engine.game import deals, moves, rewound
from fortyfives_rules.engine.pack import Pack

SEEDS = st.integers(0, 2**32)
DEALS = 3
MOST_MOVES_A_DEAL = 150


@pytest.mark.parametrize("name", bundled())
@settings(max_examples=3)
@given(seed=SEEDS)
def test_bundled_games(name, seed):
    check_match(ff.load(name), seed)


@settings(max_examples=70)
@given(seed=SEEDS)
def test_random_rulesets(seed):
    check_match(random_rules(seed), seed)


def check_match(rules, seed):
    game, rng = ff.Game(rules, seed, max_deals=DEALS), random.Random(seed)
    history = list(game.events)
    while game.outcome is None:
        assert len(deals(game)[-1].moves) < MOST_MOVES_A_DEAL
        cards_are_conserved(game)
        nothing_hidden_shows(game, rng.randrange(rules.players))
        other_actions_are_refused(game, rng)
        if rng.random() < 0.02:
            offered_actions_apply_to_copies(game, rng)
        before = game.scores
        action = rng.choice(game.legal_actions())
        followed = game.apply(rng.choice([action, str(action)]))
        assert moves(game)[-1][1] == action
        history += followed
        for event in followed:
            if type(event) is events.HandScored:
                points_add_up(game, before, event)
    assert list(game.events) == history
    assert game.outcome.winner is not None or len(deals(game)) == DEALS
    assert rewound(game, len(moves(game))).events == game.events


def cards_are_conserved(game):
    deal = deals(game)[-1]
    played = [won.cards for won in deal.tricks]
    places = [*deal.hands, deal.kiddie, deal.stock, deal.discards, deal.trick, *played]
    cards = [card for place in places for card in place] + [deal.turned] * bool(deal.turned)
    assert len(cards) == len(game.rules.deck)
    assert set(cards) == set(game.rules.deck)


def cards_in(thing):
    if isinstance(thing, ff.Card):
        yield thing
    elif dataclasses.is_dataclass(thing):
        for field in dataclasses.fields(thing):
            yield from cards_in(getattr(thing, field.name))
    elif isinstance(thing, Sequence) and not isinstance(thing, str):
        for each in thing:
            yield from cards_in(each)


def nothing_hidden_shows(game, seat):
    deal, view = deals(game)[-1], game.view(seat)
    public, own = set(), set()
    for event in deal.events:
        if type(event) in (events.Played, events.Turned):
            public.add(event.card)
        elif type(event) is events.Dealt:
            own.update(event.hands[seat])
        elif type(event) is events.Received and event.seat == seat:
            own.update(event.cards)
    assert set(cards_in(view)) <= public | own
    assert set(cards_in([event.seen_by(None) for event in deal.events])) <= public
    assert view.demoted is None or view.demoted in public | set(view.hand)
    assert view.legal_actions() == (game.legal_actions() if seat == game.turn else ())


def snapshot(game):
    deal = deals(game)[-1]
    return game.view(game.turn), len(deal.moves), [*map(tuple, deal.hands)], tuple(deal.stock)


def other_actions_are_refused(game, rng):
    hand, stray = game.view(game.turn).hand, rng.choice(game.rules.deck)
    bids = game.rules.bidding.contracts if game.rules.bidding else ()
    actions = [
        *(kind(card) for kind in (ff.Play, ff.Rob) for card in (*hand, stray)),
        *map(ff.Bid, (*bids, "no such bid")),
        *(ff.Pass(), ff.Hold(), ff.Decline(), ff.NameTrump("S"), ff.DealIn([3, 3]), ff.DealIn([5])),
        *(ff.Discard(hand[:count]) for count in range(len(hand) + 1)),
        ff.Discard([*hand[1:4], stray]),
    ]
    before, legal = snapshot(game), set(game.legal_actions())
    assert len(legal) == len(game.legal_actions()) > 0
    for action in actions:
        if action not in legal:
            with pytest.raises(ff.IllegalMoveError):
                game.apply(action)
    assert snapshot(game) == before


def offered_actions_apply_to_copies(game, rng):
    before, legal = snapshot(game), game.legal_actions()
    thawed, copied = pickle.loads(pickle.dumps(game)), copy.deepcopy(game)
    assert snapshot(thawed) == snapshot(copied) == before
    assert thawed.apply(legal[0]) == copied.apply(legal[0])
    for action in rng.sample(legal, min(len(legal), 12)):
        assert rewound(game, len(moves(game))).apply(action)
    assert snapshot(game) == before


def points_add_up(game, before, scored):
    rules, score = game.rules, scored.score
    deal = next(deal for deal in deals(game) if deal.score is score)
    for side, began in enumerate(before):
        lines = [line.points for line in score.lines if line.side == side]
        assert began + sum(lines) == score.scores[side] == game.scores[side]
    played = {event.card: event.seat for event in deal.events if type(event) is events.Played}
    best = next((c for c in rules.trumps(deal.trump, demoted=deal.demoted) if c in played), None)
    assert (scored.best_trump, scored.best_trump_seat) == (best, played.get(best))
    assert len(deal.tricks) == 5 or (rules.ending.mid_hand and score.winner is not None)
    if not rules.house.rules:
        bonus = rules.scoring.bonus if best and len(deal.tricks) == 5 else 0
        assert sum(score.taken) == len(deal.tricks) * rules.scoring.trick + bonus


def random_match(rules, seed, play):
    game, rng = ff.Game(rules, seed, max_deals=5), random.Random(play)
    while game.outcome is None:
        game.apply(rng.choice(game.legal_actions()))
    return game


@settings(max_examples=15)
@given(seed=SEEDS)
def test_the_same_seed_and_moves_give_the_same_match(seed):
    first, again = (random_match(random_rules(seed), seed, 0) for _ in range(2))
    assert first.events == again.events


@settings(max_examples=15)
@given(seed=SEEDS)
def test_the_nth_deck_depends_on_the_seed_and_n_alone(seed):
    rules = random_rules(seed)
    for deal in deals(random_match(rules, seed, 1)):
        [dealt] = [event for event in deal.events if type(event) is events.Dealt]
        fresh = Pack(seed).lay_out(rules, deal.number, deal.dealer, dealt.packets)
        assert dealt.hands == tuple(map(tuple, fresh.hands))


def test_different_games_get_the_same_cards_from_a_seed():
    def hands(name, seed, play):
        game = random_match(ff.load(name, {"match.target": 500}), seed, play)
        return [event.hands for event in game.events if type(event) is events.Dealt]

    assert hands("pei", 7, 1) == hands("merrimack-valley", 7, 2) != hands("pei", 8, 1)
    assert len(set(hands("pei", 7, 1))) == 5


@pytest.mark.parametrize("seat", [-1, 4, 1.0, "0", None])
def test_a_view_needs_a_seat(seat):
    with pytest.raises(ff.PositionError, match="no seat"):
        ff.Game(ff.load()).view(seat)
