"""Each example of `diff` is played out with real cards, from the first hand, in both games."""

import copy
import random
import re
from itertools import islice

import pytest
from internals import Stack, StackedPack, bundled, deals, from_pack, positions
from random_rules import random_overrides, random_rules

import fortyfives_rules as ff
from fortyfives_rules.cards import SUIT_NAMES, SUIT_SYMBOLS
from fortyfives_rules.rules.side_by_side import trials

SIDES = "ABCDEFGHIJ"


def by_side(text, rules):
    found = {
        side: int(n) for side, n in re.findall(r"([A-J]) (?:is |goes )?(?:on|to) (-?\d+)", text)
    }
    return tuple(found.get(side, 0) for side in SIDES[: rules.sides])


def stacked(rules, hand):
    """Seats 0 and 1 share the best trumps in play. Gives the pack, and their plays."""
    trump = hand.trump or "S"
    ranking = [*rules.trumps(trump)]
    better = ranking[: ranking.index(hand.best_trump) if hand.best_trump else 0]
    rest = [card for card in rules.deck if card not in ranking]
    cards = iter(ranking[len(better) :] + rest)
    winners = [*hand.trick_winners, 0, 0, 0, 0][:5]
    best = hand.top_trump_trick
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


def is_meant(subject, trial, rules):
    """Whether the example's words describe this trial, whose history is then the one to play."""
    standing = trial.position.standings[0]
    sets = re.findall(r"([AB]) has been set (\d+)", subject)
    return (
        subject.startswith(f"In hand {standing.hand_number},")
        and by_side(subject.split(".")[0], rules) == standing.scores
        and all(standing.sets[SIDES.index(side)] == int(n) for side, n in sets)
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


def tells_of(subject, trial):
    hand = max(trial.hands, key=lambda each: len(each.trick_winners))
    words = [f"go to {', '.join(SIDES[side] for side in hand.trick_winners)}."]
    for each in trial.hands:
        if each.contract:
            words.append(f"{SIDES[each.bidder]} bids {each.contract}")
            words.append(f"calls {SIDES[each.partner]}" if each.partner is not None else "")
    if hand.best_trump:
        card = hand.best_trump.rank + SUIT_SYMBOLS.get(hand.best_trump.suit, "")
        words.append(f"{card} ({SUIT_NAMES[hand.trump]}")
    if "plays the best" in subject:
        words.append(f"{SIDES[hand.best_trump_side]} plays the best")
    if "on trick" in subject:
        trick = int(subject.split("on trick ")[1][0]) - 1
        if trick not in [each.top_trump_trick for each in trial.hands]:
            return False
    bids = re.search(r" bids (.*?)[,.]", subject)
    return (
        all(each in subject for each in words)
        and ("calls" in subject) == (hand.partner is not None)
        and (not bids or bids[1] in [str(each.contract) for each in trial.hands])
    )


def check_score(games, subject, says):
    trial = next(
        each
        for each in trials(games)
        if is_meant(subject, each, games[0]) and tells_of(subject, each)
    )
    for which, rules in enumerate(games):
        score = played(rules, reached(rules, which, trial.position), trial.hands[which]).score
        end = "Play goes on." if score.winner is None else f"{SIDES[score.winner]} wins the match."
        assert by_side(says[which], rules) == score.scores and says[which].endswith(end)


def check_bids(games, subject, says):
    turn = SIDES.index(re.search(r"It is (.)'s turn", subject)[1])
    high = "None" if "nobody" in subject else subject.split("stands at ")[1][:-1]

    def arises(which, position):
        rules = games[which]
        game = dealt(rules, reached(rules, which, position), Stack([()] * rules.players))
        for each in bidding(game, set()):
            view = each.view(turn)
            if (view.phase, view.turn, str(view.contract)) == ("bid", turn, high):
                legal, looked = [*view.legal_actions()], copy.deepcopy(each)
                if ff.Look() in legal:
                    looked.apply(ff.Look())
                    legal += looked.legal_actions()
                bids = {action.bid for action in legal if isinstance(action, ff.Bid)}
                named = says[which].partition("may bid ")[2][:-1].replace("all or ", "all/")
                named = {it.replace("/", " or ") for it in re.split(", | or ", named) if it}
                if bids == named:
                    return True
        return False

    meant = (each.position for each in trials(games) if is_meant(subject, each, games[0]))
    assert any(arises(0, position) and arises(1, position) for position in islice(meant, 20))


def check(*games):
    """Returns the examples."""
    found = positions(*games)
    for subject, *says in found:
        if "tricks go to" in subject:
            check_score(games, subject, says)
        elif subject.startswith("In hand"):
            check_bids(games, subject, says)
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
