"""Each example of `diff` is played out with real cards, from the first hand, in both games."""

import copy
import random
from itertools import islice

import pytest
from internals import Stack, StackedPack, bundled, deals, from_pack
from random_rules import random_overrides, random_rules

import fortyfives_rules as ff
from fortyfives_rules.situations.contrasts import contrasts
from fortyfives_rules.situations.side_by_side import trials


def stacked(rules, hand):
    """Seats 0 and 1 share the best trumps in play. Gives the pack, and their plays."""
    trump = hand.trump or "S"
    ranking = [*rules.trumps(trump)]
    better = ranking[: ranking.index(hand.best_trump) if hand.best_trump else 0]
    rest = [card for card in rules.deck if card not in ranking]
    cards = iter(ranking[len(better) :] + rest)
    winners = [*hand.trick_winners, 0, 0, 0, 0][:5]
    best = hand.best_trump_trick
    best = winners.index(hand.best_trump_side) if best is None else best
    plays = [[None] * 5, [None] * 5]
    for trick in sorted(range(5), key=lambda trick: trick != best):
        plays[winners[trick]][trick] = next(cards)
    left, turned = [*cards], []
    if rules.robbing:  # Between the winners and the losers, so that a robber can use it as either.
        turned = [next(card for card in left if card.suit == trump and card.rank != "A")]
        left.remove(turned[0])
    for trick in range(5):
        plays[1 - winners[trick]][trick] = left.pop(0)
    left = reversed(left)
    table = rules.table
    hands = [*map(list, plays), *([*islice(left, 5)] for _ in range(rules.players - 2))]
    reserves = [[*islice(left, table.reserve)] for _ in hands]
    return Stack(hands, [*islice(left, table.kiddie)], turned, (), reserves), plays


def bidding(game, seen):
    """Every point that the engine's auction reaches while the other seats keep out of it."""
    deal, view = deals(game)[-1], game.view(game.turn)
    point = game.turn, deal.bidder, deal.contract, view.phase, *map(str, game.legal_actions())
    if (point := (*point, passes(deal), deal.unseen)) in seen or deal.number > 1:
        return
    seen.add(point)
    yield game
    for action in game.legal_actions() if view.phase == "bid" else ():
        if game.turn < 2 or action in (ff.Pass(), ff.Look()):
            after = copy.deepcopy(game)
            after.apply(action)
            yield from bidding(after, seen)


def passes(deal):
    return frozenset(seat for seat, action in deal.moves if action == ff.Pass())


def dealt(rules, standing, stack):
    game = from_pack(rules, StackedPack(0, {1: stack}), standing, 2)
    if game.view(0).phase == "deal":
        game.apply("deal 3 2")
    return game


def played(rules, standing, hand):
    """The engine's deal, once it has gone as this hand says."""
    stack, plays = stacked(rules, hand)
    game = dealt(rules, standing, stack)
    if rules.bidding:
        game = next(
            each
            for each in bidding(game, set())
            for view in [each.view(0)]
            if view.phase != "bid" and (view.bidder, view.contract) == (hand.bidder, hand.contract)
        )
    deal = deals(game)[0]
    while deal.score is None:
        seat, view, legal = game.turn, game.view(game.turn), game.legal_actions()
        dull = sorted(view.hand, key=lambda card: card in view.rules.trumps(view.trump or "S"))
        if view.phase == "trump":
            game.apply(ff.NameTrump(hand.trump or "S"))
        elif view.phase == "discard":
            game.apply(ff.Discard([card for card in view.hand if card not in stack.hands[seat]]))
        elif view.phase == "call":
            held = [card for cards in deal.hands for card in cards]
            out = next(card for card in rules.deck if card not in held)
            due = (rules.partner.play_by_trick or 5) - 1
            game.apply(ff.Call(out if hand.partner is None else plays[hand.partner][due]))
        elif view.phase == "jink":
            game.apply(ff.Jink() if hand.jinked else ff.Stop())
        elif robs := [action for action in legal if isinstance(action, ff.Rob)]:
            # The turned card stands in for the lowest of those that the robber was to lose with.
            trick = max(range(5), key=lambda n: order_of(rules, view.trump, plays[seat][n]))
            game.apply(next(rob for rob in robs if rob.discard == plays[seat][trick]))
            plays[seat][trick] = stack.turned[0]
        elif view.phase == "play" and seat < 2:
            game.apply(ff.Play(plays[seat][len(view.tricks)]))
        elif view.phase == "play":
            game.apply(next(ff.Play(card) for card in dull if ff.Play(card) in legal))
        else:
            game.apply(legal[0])
    assert deal.as_played().trick_winners == hand.trick_winners
    assert deal.as_played().best_trump_side == hand.best_trump_side
    assert hand.best_trump in (None, deal.best_trump())
    return deal


def order_of(rules, trump, card):
    return [*rules.trumps(trump), card].index(card)


def is_meant(spot, standing):
    """Whether the example fits this standing, whose history is then the one to play."""
    return (
        spot.scores in (None, standing.scores)
        and spot.sets in (None, standing.sets)
        and spot.hand_number in (1, standing.hand_number)
        and spot.dealer in (None, standing.dealer % len(standing.scores))
    )


def reached(rules, which, position):
    first = position.standings[which]
    standing = rules.standing(dealer=(first.dealer - len(position.earlier)) % rules.players)
    for hands in position.earlier:
        deal = played(rules, standing, hands[which])
        assert deal.score.winner is None
        standing = deal.next_standing
    assert standing == first
    return standing


def tells_of(spot, trial):
    hand = max(trial.hands, key=lambda each: (len(each.trick_winners), bool(each.contract)))
    winners, bids = hand.trick_winners, [(it.bidder, str(it.contract)) for it in trial.hands]
    return (
        spot.trick_winners in ((), winners)
        and all(winners.count(side) == count for side, count in enumerate(spot.tricks or ()))
        and (spot.bid is None or (spot.bidder, spot.bid) in bids)
        and (spot.partner if spot.partner != -1 else None) == hand.partner
        and spot.best_trump_side in (None, hand.best_trump_side)
        and spot.best_trump in (None, str(hand.best_trump))
        and spot.trump in (None, hand.trump)
        and spot.best_trump_trick in [None, *((it.best_trump_trick or 0) + 1 for it in trial.hands)]
    )


def check_score(games, spots):
    answers = [spot.answer(rules) for spot, rules in zip(spots, games, strict=True)]
    expected = [(tuple(answer["scores"]), answer["winner"]) for answer in answers]

    def result(trial, which):
        rules = games[which]
        score = played(rules, reached(rules, which, trial.position), trial.hands[which]).score
        return score.scores, score.winner

    meant = (
        trial
        for trial in trials(games)
        if is_meant(spots[0], trial.position.standings[0])
        and all(tells_of(spot, trial) for spot in spots)
        and [(it.score.scores, it.score.winner) for it in trial.settlements] == expected
    )
    trial = next(meant)
    assert [result(trial, 0), result(trial, 1)] == expected


def check_bids(games, spots):
    trial = next((it for it in trials(games) if is_meant(spots[0], it.position.standings[0])), None)
    for which, (rules, spot) in enumerate(zip(games, spots, strict=True)):
        standing = reached(rules, which, trial.position) if spot.scores else rules.standing()
        dealer = rules.players - 1 if spot.dealer is None else spot.dealer
        game = dealt(rules, standing._replace(dealer=dealer), Stack([()] * rules.players))
        deal = deals(game)[0]
        for call in spot.bids:
            if game.view(0).phase == "bid" and call not in calls_open(game, looking=False):
                game.apply(ff.Look())
            game.apply(call if call in ("pass", "hold") else ff.Bid(call))
        is_on = deals(game)[-1] is deal and game.view(0).phase == "bid"
        assert {*spot.answer(rules)["legal"]} == (calls_open(game) if is_on else set())


def calls_open(game, looking=True):
    legal = [*game.legal_actions()]
    if looking and ff.Look() in legal:
        (looked := copy.deepcopy(game)).apply(ff.Look())
        legal += looked.legal_actions() if looked.turn == game.turn else ()
    return {str(action).removeprefix("bid ") for action in legal} - {"look"}


def check(*games):
    """Returns the examples."""
    found = [*contrasts(*games)]
    for spots in found:
        if spots.first.ask == "score":
            check_score(games, spots)
        elif spots.first.ask == "bid":
            check_bids(games, spots)
    return found


def neighbours(seed):
    """Rules that differ in one late-acting setting, so that the example lies deep in a match."""
    rng = random.Random(seed)
    while True:
        settings, other = random_overrides(rng), random_overrides(rng)
        part = rng.choice(["house_rules.rule-0", "match.t", "scoring.back", "match.must"])
        changed = {key: value for key, value in settings.items() if not key.startswith(part)}
        changed |= {key: value for key, value in other.items() if key.startswith(part)}
        try:
            games = ff.load(overrides=settings), ff.load(overrides=changed)
        except ff.RulesetError:
            continue
        if games[0] != games[1]:
            return games


@pytest.mark.parametrize("seed", range(25))
def test_unrelated_rules(seed):
    check(random_rules(seed), random_rules(seed + 100))


@pytest.mark.parametrize("seed", range(25))
def test_rules_that_differ_a_little(seed):
    check(*neighbours(seed))


@pytest.mark.parametrize("name", sorted(set(bundled()) - {"pei"}))
def test_bundled_games(name):
    check(ff.load("pei"), ff.load(name))


@pytest.mark.parametrize(
    "change",
    [
        {"match.target": 150},
        {"match.hands": 4},
        {"house_rules.x": {"when": {"sets": 3}, "then": {"outcome": "lose"}}},
        {"house_rules.x": {"when": {"new_score": {"at_most": -120}}, "then": {"outcome": "lose"}}},
        {"house_rules.x": {"when": {"score": {"at_least": 100}}, "then": {"min_bid": 25}}},
        {"house_rules.x": {"when": {"best_trump": "JD"}, "then": {"best_trump_bonus": 10}}},
    ],
)
def test_a_rule_that_bites_late_or_seldom_has_its_example(change):
    assert check(ff.load(), ff.load(overrides=change))


def test_a_position_that_no_match_reaches_is_no_example():
    """Nobody is on 100 in the second hand."""
    when = {"hand_number": 2, "score": {"at_least": 100}}
    assert not check(
        ff.load(), ff.load(overrides={"house_rules.x": {"when": when, "then": {"add": 5}}})
    )
