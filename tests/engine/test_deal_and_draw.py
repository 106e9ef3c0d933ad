"""The deal, the discard, the draw and the first lead."""

import pytest
from internals import Pack, deals
from staging import finish_hand, only, refuses, run, staged

import fortyfives_rules as ff
from fortyfives_rules import events


def at_the_draw(name="merrimack-valley", overrides=None):
    """Seat 2 is the bidder."""
    game = staged(name, overrides)
    run(game, ",".join(["pass", "pass", "15", *["pass"] * (game.rules.players - 3), "trump S"]))
    return game


def discard_most(game):
    seats, followed = [], []
    while game.view(0).phase == "discard":
        seats.append(game.turn)
        followed += game.apply(game.legal_actions()[-1])
    return seats, followed


def test_three_each_then_the_kiddie_then_two_each_from_the_dealers_left():
    rules, pack = ff.load(), Pack(5)
    deck = pack.shuffled(rules.deck, 1)
    hands, kiddie, _, stock = pack.lay_out(rules, 1, 1, (3, 2))
    assert hands[2] == deck[0:3] + deck[15:17]
    assert hands[1] == deck[9:12] + deck[21:23]
    assert (kiddie, stock[::-1]) == (deck[12:15], deck[23:])


def test_the_shuffle_and_the_first_dealer_are_even():
    cards, seeds = ff.load().deck[:3], range(3000)
    orders = [tuple(Pack(seed).shuffled(cards, 1)) for seed in seeds]
    assert len(set(orders)) == 6
    assert all(420 < orders.count(order) < 580 for order in set(orders))
    dealers = [Pack(seed).first_dealer(4) for seed in seeds]
    assert all(660 < dealers.count(seat) < 840 for seat in range(4))


def test_the_dealers_right_cuts_and_the_dealer_chooses_the_packets():
    game = staged("nova-scotia")
    assert only(events.Cut, game.events) == [events.Cut(2)]
    assert (game.turn, len(game.legal_actions()), game.view(3).hand) == (3, 16, ())
    refuses(game, "deal 3 3", "add up to five")
    assert game.apply("1 2 2")[0].packets == (1, 2, 2)


def test_the_deal_moves_left():
    game = staged("merrimack-valley")
    finish_hand(game)
    assert (game.view(0).dealer, game.view(0).hand_number) == (0, 2)


@pytest.mark.parametrize(
    ("order", "seats"), [("bidder-first", [2, 3, 0, 1]), ("dealers-left", [0, 1, 2, 3])]
)
def test_all_discard_before_anyone_is_filled(order, seats):
    game = at_the_draw(overrides={"draw.order": order})
    top = deals(game)[-1].stock[::-1]
    turns, followed = discard_most(game)
    assert [type(event) for event in followed] == [events.Discarded] * 4 + [events.Received] * 4
    assert turns == [event.seat for event in followed[4:]] == seats
    assert [card for event in followed[4:] for card in event.cards] == top[:16]


def test_a_player_keeps_one_to_five():
    game = at_the_draw()
    hand = game.view(2).hand
    assert {len(action.cards) for action in game.legal_actions()} == {3, 4, 5, 6, 7}
    refuses(game, ff.Discard(hand), "keep at least 1 card")
    refuses(game, ff.Discard(hand[:2]), "discard at least 3")
    refuses(game, ff.Discard([hand[0]] * 3), "only once")
    refuses(game, ff.Discard([*hand[:2], game.view(0).hand[0]]), "do not hold")


@pytest.mark.parametrize(
    ("overrides", "turns", "drew"),
    [
        ({}, [0, 1, 2, 3], [0, 1, 3]),
        ({"deal.kiddie": 0}, [0, 1, 3], [0, 1, 3]),
        ({"draw.who": "nobody"}, [2], []),
        ({"draw.who": "nobody", "deal.kiddie": 0}, [], []),
        ({"auction.contracts.15.draw": False}, [2], []),
    ],
)
def test_who_draws(overrides, turns, drew):
    game = at_the_draw("pei", overrides)
    seats, followed = discard_most(game)
    assert (seats, [event.seat for event in only(events.Received, followed)]) == (turns, drew)
    assert [len(game.view(seat).hand) for seat in range(4)] == [5] * 4


def test_a_keep_rule_binds_both_partners_and_is_announced_once():
    rule = {"when": {"role": "defender"}, "then": {"keep_at_least": 3}}
    game = at_the_draw(overrides={"house_rules.keep": rule})
    assert only(events.HouseRuleFired, game.events) == [
        events.HouseRuleFired("keep", 1, "keep_at_least", 3)
    ]
    drawn = {e.seat: e.count for e in only(events.Received, discard_most(game)[1])}
    assert drawn == {0: 4, 1: 2, 2: 4, 3: 2}


@pytest.mark.parametrize(("players", "kiddie"), [(6, 3), (10, 2)])
def test_the_discards_are_shuffled_when_the_stock_runs_out(players, kiddie):
    game = at_the_draw(overrides={"table.players": players, "deal.kiddie": kiddie})
    stock = deals(game)[-1].stock[::-1]
    _, followed = discard_most(game)
    drawn = [card for event in only(events.Received, followed) for card in event.cards]
    thrown = {card for event in only(events.Discarded, followed) for card in event.cards}
    assert len(only(events.Reshuffled, followed)) == 1
    assert drawn[: len(stock)] == stock
    assert set(drawn[len(stock) :]) <= thrown
    assert len(set(drawn)) == 4 * players


@pytest.mark.parametrize(
    ("rule", "seat"), [("bidder", 2), ("bidders-left", 3), ("dealers-left", 0)]
)
def test_the_first_lead(rule, seat):
    game = at_the_draw(overrides={"play.first_lead": rule})
    discard_most(game)
    assert game.turn == seat


@pytest.mark.parametrize(
    ("rule", "moves", "leader"),
    [("bidders-right", "", 0), ("bidders-choice", ",lead", 1), ("bidders-choice", ",pass lead", 2)],
)
def test_the_bidders_right_leads_or_the_bidder_chooses_after_the_draw(rule, moves, leader):
    game = staged("merrimack-valley", {"play.first_lead": rule, "deal.kiddie": 0})
    run(game, f"pass,bid 20,pass,pass,trump S{',discard none' * 4}{moves}")
    assert (game.view(0).phase, game.turn) == ("play", leader)
