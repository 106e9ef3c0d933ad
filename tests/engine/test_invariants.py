"""What holds in every match: random play over every bundled game and random rulesets."""

import copy
import dataclasses
import pickle
import random
from collections.abc import Sequence
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import (
    LiveMatch,
    Pack,
    Seating,
    Series,
    TableController,
    TableOptions,
    bundled,
    deals,
    moves,
    named_seats,
    rewound,
)
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules import events
from fortyfives_rules.table import sheets

SEEDS = st.integers(0, 2**32)
DEALS = 3
MOST_MOVES_A_DEAL = 150


@pytest.mark.parametrize("name", bundled())
@settings(max_examples=3)
@given(seed=SEEDS)
def test_bundled_games(name, seed):
    check_match(ff.load(name), seed)


@settings(max_examples=120)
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
    places = [
        *deal.hands,
        *deal.reserves,
        deal.kiddie,
        deal.stock,
        deal.discards,
        deal.trick,
        *played,
    ]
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
        if type(event) in (events.Played, events.Turned, events.Announced, events.PartnerCalled):
            public.add(event.card)
        elif type(event) is events.Shown:
            public.update(event.cards)
        elif type(event) is events.Dealt and seat not in event.unseen:
            own.update(event.hands[seat])
        elif type(event) in (events.Received, events.Looked) and event.seat == seat:
            own.update(event.cards)
    # A bidder may call any card that they lack, and the discards are too many to go through.
    offered = () if view.phase in ("call", "discard") else view.legal_actions()
    assert set(cards_in(dataclasses.replace(view, _legal=offered))) <= public | own
    holder = next((s for s, hand in enumerate(deal.hands) if deal.called in hand), None)
    if holder not in (None, seat):
        assert view.partner is None and view.teams == game.rules.table.teams
        # A called card that is dug up is seen by all, and makes no partner.
        is_dug = any(type(it) is events.Shown and deal.called in it.cards for it in view.events)
        assert is_dug or not any(type(event) is events.PartnerShown for event in view.events)
    assert set(cards_in([event.seen_by(None) for event in deal.events])) <= public
    assert view.demoted is None or view.demoted in public | set(view.hand)
    assert view.legal_actions() == (game.legal_actions() if seat == game.turn else ())


def snapshot(game):
    deal = deals(game)[-1]
    return game.view(game.turn), len(deal.moves), [*map(tuple, deal.hands)], tuple(deal.stock)


def other_actions_are_refused(game, rng):
    hand, stray = game.view(game.turn).hand, rng.choice(game.rules.deck)
    bids = game.rules.bidding.playable if game.rules.bidding else ()
    actions = [
        *(kind(card) for kind in (ff.Play, ff.Rob) for card in (*hand, stray)),
        *map(ff.Bid, (*bids, "no such bid")),
        *(ff.Pass(), ff.Hold(), ff.Decline(), ff.NameTrump("S"), ff.DealIn([3, 3]), ff.DealIn([5])),
        *(ff.Discard(hand[:count]) for count in range(len(hand) + 1)),
        ff.Discard([*hand[1:4], stray]),
    ]
    actions += map(ff.Call, (*hand, stray))
    actions += [kind() for kind in get_args(ff.Action) if not dataclasses.fields(kind)]
    before, legal = snapshot(game), game.legal_actions()
    assert len(set(legal[:50])) == len(legal[:50]) > 0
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
        # Only declining to dig is kept from the table.
        assert rewound(game, len(moves(game))).apply(action) or action == ff.Decline()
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
    if rules.pool:
        counters_are_conserved(deal, before)
        return
    assert len(deal.tricks) == 5 or (rules.ending.mid_hand and score.winner is not None)
    if not rules.house.rules and not deal.teams.pair:
        at_once = rules.scoring.bonus_at_once and best is deal.following().order.trumps[0]
        bonus = rules.scoring.bonus if best and (len(deal.tricks) == 5 or at_once) else 0
        assert sum(score.taken) == len(deal.tricks) * rules.scoring.trick + bonus


def counters_are_conserved(deal, before):
    [staked] = [event for event in deal.events if type(event) is events.Staked]
    assert staked.pool == sum(staked.paid) - sum(before)
    assert deal.score.pool in (0, staked.pool)
    assert sum(deal.score.scores) + deal.score.pool == 0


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


def all_that_is_given(game, seat):
    """View, prompt, hint, scene, English, reactions, and the refusal of every move not offered."""
    seats = named_seats(["human"] * game.rules.players)
    seating = Seating(set_by="", holders=[*seats.names])
    table = TableController(LiveMatch(Series(game), seats), TableOptions(hints=True), seating)
    viewer = table.playback.viewers[seat]
    given = [game.view(seat), table.prompt(seat), viewer.happenings, vars(viewer.scene)]
    given.append(sheets.scores(viewer))
    if seat == game.turn:
        given.append(table.hint_job(seat).run())
        for move in (
            "pass",
            "hold",
            "discard all",
            "keep 5",
            "rob 5",
            *map(ff.Play, game.rules.deck),
        ):
            if isinstance(move, str) or move not in game.legal_actions():
                try:
                    copy.deepcopy(game).apply(move)
                except ff.FortyFivesError as error:
                    given.append(str(error))
    return given


def nothing_tells_them_apart(rules, deals, moves, seats):
    games = [ff.Game(rules, 1, dealer=rules.players - 1, cards=hands) for hands in deals]
    for move in (*moves.split(","), None):
        for seat in seats:
            assert all_that_is_given(games[0], seat) == all_that_is_given(games[1], seat)
        for game in games if move else ():
            game.apply(move)


def test_nothing_gives_away_a_hidden_partner():
    rules = ff.load("nova-scotia-five", {"deal.kiddie": 0, "draw.who": "nobody"})
    hands = [
        "JS AH 2D 3D 4D",
        "2S 3S 2C 3C 4C",
        "4S 6H 7H 8H {}",
        "6S 6C 7C 8C {}",
        "7S 6D 7D 8D 9D",
    ]
    deals = [",".join(hands).format(*last).split(",") for last in (("5S", "KS"), ("KS", "5S"))]
    moves = "bid 20,pass,pass,pass,pass,trump S,call 5S,2S,4S,6S,7S,JS,AH,3S"
    nothing_tells_them_apart(rules, deals, moves, seats=(0, 1, 4))


def test_nothing_gives_away_cards_not_yet_looked_at():
    others = ["2D 3D 4D 6D 7D", "2C 3C 4C 6C 7C", "2H 3H 4H 6H 7H", "8D 9D 10D JD QD"]
    two = ["5S JS AH AS KS", "2S 3S 4S 6S 7S"]
    deals = [[*others[:2], *order, *others[2:]] for order in (two, two[::-1])]
    nothing_tells_them_apart(ff.load("six-handed"), deals, "look,bid 15,look,pass", range(6))


def test_nothing_gives_away_an_ace_that_is_not_robbed_before_the_lead():
    changes = {"robbing.when": "before-lead", "table.players": 3}
    for seed_card in ("AS", "AH", "AD", "AC"):  # One of them is the ace of whatever is turned.
        hands = ["2S 3S 2C 3C 4C", "4S 6H 7H 8H {}", "6S 6C 7C 8C {}"]
        lasts = ((seed_card, "9D"), ("9D", seed_card))
        deals = [",".join(hands).format(*last).split(",") for last in lasts]
        rules = ff.load("nova-scotia", changes | {"table.teams": "none"})
        nothing_tells_them_apart(rules, deals, "decline,decline,decline", seats=[0])


TWO_WAYS = ["2S 3S 2C 3C KC", "4S 6H 7H 8H {}", "6S 6C 7C 8C {}"]
NO_DRAW = {"table.players": 3, "deal.kiddie": 0, "draw.who": "nobody"}


def either_way(one, other):
    return [",".join(TWO_WAYS).format(*last).split(",") for last in ((one, other), (other, one))]


def test_nothing_gives_away_an_ace_that_does_not_dig():
    rules = ff.load("merrimack-cutthroat", NO_DRAW | {"draw.ace_digs": True})
    moves = "bid 15,pass,pass,trump S,2S,4S,6S"
    nothing_tells_them_apart(rules, either_way("AS", "9D"), moves, seats=[0])


def test_nothing_gives_away_a_hand_that_could_be_thrown_in():
    rules = ff.load("merrimack-cutthroat", NO_DRAW | {"deal.throw_in": "no-face-cards"})
    nothing_tells_them_apart(rules, either_way("KD", "9D"), "bid 15,pass,pass", seats=[0])


def test_nothing_gives_away_a_partner_who_must_keep_the_called_card():
    early = {"table.players": 3, "table.teams": "called", "partner.called": "before-kiddie"}
    rules = ff.load("merrimack-cutthroat", early | {"deal.kiddie": 0})
    moves = "bid 15,pass,pass,trump S,call 5S,discard none,discard 6H,discard 6C"
    nothing_tells_them_apart(rules, either_way("5S", "9D"), moves, seats=[0])
