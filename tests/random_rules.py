"""Random rulesets that between them use every setting, contract term, fact and effect."""

import random

from internals import FACTS, SETTINGS

import fortyfives_rules as ff
from fortyfives_rules.cards import RANKS, SUITS
from fortyfives_rules.terms import EFFECTS

AUCTION_ONLY = {"role", "contract", "result", "sets"}
AUCTION_ONLY |= {"min_bid", "max_bid", "may_bid", "keep_at_least"}
PENALTIES = ["lowest-trump", "cannot-win"]


def random_rules(seed: int) -> ff.Rules:
    """Valid rules, the same for the same seed."""
    rng = random.Random(seed)
    while True:
        try:
            return ff.load(overrides=random_overrides(rng))
        except ff.RulesetError as error:
            if any("trial hand" in each.problem for each in error.diagnostics):
                raise


def random_overrides(rng: random.Random) -> dict:
    """Dotted-key overrides for `ff.load`. Most are valid; some contradict themselves."""
    players = rng.choice([2, 3, 4, 4, 4, 5, 6, 6, 7, 8, 9, 10])
    teams = [n for n in range(2, players // 2 + 1) if players % n == 0]
    trick, bonus = rng.choice([5, 5, 5, 5, 1, 6, 10]), rng.choice([5, 5, 0, 6, 10])
    settings = {
        "table.players": players,
        "table.teams": rng.choice(["none", *teams, *teams]),
        "deal.packets": rng.choice([[3, 2], [2, 3], [5], [1, 2, 2], [1] * 5, "dealers-choice"]),
        "deal.cut": rng.random() < 0.3,
        "deal.throw_in": rng.choice(["never", "never", "never", "no-face-cards"]),
        "scoring.trick": trick,
        "scoring.best_trump_bonus": bonus,
        "scoring.back_to_zero": rng.choice([False, False, False, 4 * trick, 15 * trick, -15]),
        "scoring.bonus_counted": rng.choice(["last", "at-once", "with-its-trick"]),
        "play.follow_off_suit": rng.random() < 0.85,
        "play.follow_trump": rng.random() < 0.85,
        "play.renege_unless": rng.choice(["higher-led", "higher-played", "never"]),
        "play.hearts_on_the_ace": rng.random() < 0.4,
        "play.trump_when_void": rng.random() < 0.3,
        **_cards(rng),
    }
    if rng.random() < 0.6:
        settings |= _auction(rng, players, trick, bonus)
    else:
        settings |= _turn_up(rng)
    settings["series.first_to"] = rng.choice([1, 1, 1, 2])
    settings["series.first_dealer"] = rng.choice(["next", "winners", "losers"])
    if rng.random() < 0.2:
        penalty = {"points": 0, "multiply": 2, "add": -5, "cap": 40, "score_becomes": 0}
        penalty |= {"may_win": False, "outcome": "lose"}
        effect = rng.choice([*penalty])
        settings |= {
            "customs.ours.text": "No talking.",
            f"customs.ours.penalty.{effect}": penalty[effect],
        }
    if rng.random() < 0.15:
        count = rng.choice([players, 3, 5])
        settings[f"by_players.{count}"] = {"table.teams": "none", "deal.cut": True}
    bids = settings.get("auction.bids")
    settings |= _match(rng, trick, bids)
    if settings.get("match.checked") == "after-trick":
        settings["scoring.back_to_zero"] = False
    for number in range(rng.choice([0, 0, 1, 2, 4])):
        for part, values in _house_rule(rng, settings).items():
            settings |= {f"house_rules.rule-{number}.{part}.{k}": v for k, v in values.items()}
    return settings


def _shuffled(rng, items):
    return rng.sample(list(items), len(items))


def _cards(rng):
    top = rng.choice(
        ["5 J AH", "5 J AH", "5 J AH Joker", "5 J Joker AH", "none", None]
    ) or " ".join(
        rng.sample([*RANKS, "Joker", "AH", *(r + s for r in "AJ2" for s in SUITS[2:])], 4)
    )
    free = rng.random() < 0.3
    listable = sorted({*top.split(), "5", "J", "A", "2"} - {"none"})
    orders = {colour: " ".join(_shuffled(rng, RANKS)) for colour in ("red", "black")}
    return {
        "ranking.top_trumps": top,
        "ranking.red_trumps": _shuffled(rng, RANKS) if free else "5 J A K Q 10 9 8 7 6 4 3 2",
        "ranking.black_trumps": _shuffled(rng, RANKS) if free else "5 J A K Q 2 3 4 6 7 8 9 10",
        "ranking.off_suit": rng.choice(["ace-high", "classical", orders]),
        "play.renege": rng.choice(["top-trumps", "none", rng.sample(listable, 2)]),
        "play.trump_in": rng.choice(["top-trumps", "any", "none", rng.sample(listable, 2)]),
    }


def _turn_up(rng):
    pool = {
        "scoring.played_for": "pool",
        "pool.ante": rng.randint(1, 3),
        "pool.after_spoil": rng.randint(0, 2),
        "pool.dealer_pays": rng.randint(0, 2),
        "pool.cap": rng.choice([False, 10]),
        "pool.tricks_to_win": rng.choice([2, 2, 3, 3, 4, 5]),
        "pool.jink": rng.random() < 0.7,
    }
    return (pool if rng.random() < 0.35 else {}) | {
        "robbing.when": rng.choice(["own-turn", "before-lead"]),
        "robbing.may_announce": rng.random() < 0.4,
        "trump.chosen_by": "turn-up",
        "robbing.holder": rng.choice(["may", "may", "must", "no"]),
        "robbing.dealer": rng.choice(["may", "must", "no"]),
        "robbing.penalty": rng.choice(["none", *PENALTIES, PENALTIES]),
    }


def _auction(rng, players, trick, bonus):
    numbers = sorted(rng.sample(range(trick, 5 * trick + bonus + 1, trick), rng.randint(1, 4)))
    bids = [*numbers, *rng.sample(["Slam", "all or nothing"], rng.choice([0, 0, 1, 2]))]
    settings = {
        "trump.chosen_by": "auction",
        "deal.kiddie": rng.randint(0, 5 if players < 10 else 3),
        "auction.bids": bids,
        "auction.rounds": rng.choice(["once", "until-passed"]),
        "auction.dealer_hold": rng.choice(["no", "wins", "duel", "reopens"]),
        "auction.hold_from": rng.choice([False, numbers[-1]]),
        "auction.over_partner": rng.random() < 0.6,
        "auction.must_hold_trump": rng.random() < 0.4,
        "auction.go_on": rng.choice(["no", "kiddie", "top-card", "top-card"]),
        "auction.all_pass": rng.choice(["dealer-bids", "redeal"]),
        "auction.name_trump": rng.choice(["before-kiddie", "after-kiddie"]),
        "draw.who": rng.choice(["everyone", "everyone", "defenders", "nobody"]),
        "draw.keep_at_least": rng.choice([0, 0, *range(6)]),
        "draw.order": rng.choice(["bidder-first", "dealers-left", "dealer-first"]),
        "draw.keep_trumps": rng.choice(["nobody", "nobody", "bidder", "everyone"]),
        "draw.dealer_takes_stock": rng.random() < 0.2,
        "draw.flip_fifth": rng.random() < 0.6,
        "deal.kiddie_face_up": rng.choice(["never", "when-taken", "from-the-deal"]),
        "draw.ace_digs": rng.random() < 0.4,
        "deal.reserve": rng.choice([0, 0, 0, 1, 3]) if players < 7 else 0,
        "auction.stuck_bid": rng.choice([False, False, numbers[0], trick]),
        "auction.redeals_by_dealer": rng.choice([0, 0, 1, 2]),
        "play.first_lead": rng.choice(SETTINGS["play.first_lead"].setting.kind.words),
    }
    if players > 2 and rng.random() < 0.3:
        settings["table.teams"] = "called"
        settings["partner.play_by_trick"] = rng.choice([False, 1, 2, 2, 5])
        settings["partner.called"] = rng.choice(["before-lead", "before-kiddie", "before-kiddie"])
        settings["partner.scores"] = rng.choice(["with-bidder", "own-tricks"])
    for place, bid in enumerate(bids):
        if isinstance(bid, str) or rng.random() < 0.25:
            terms = {
                "needs": rng.choice(["all-tricks", rng.choice(numbers)]),
                "if_made": rng.choice(["points-taken", 12 * trick]),
                "if_set": rng.choice([0, 6 * trick, 12 * trick]),
                "only_over": rng.choice([False, *bids[:place][-1:]]),
                "draw": rng.random() < 0.7,
                "blind": place > 0 and rng.random() < 0.4,
            }
            settings |= {f"auction.contracts.{bid}.{term}": it for term, it in terms.items()}
    return settings


def _match(rng, trick, bids):
    if rng.random() < 0.2:
        return {"match.hands": rng.randint(1, 6)}
    ties = ["highest", "trick-order", *["bidder"] * bool(bids)]
    settings = {
        "match.target": trick * rng.choice([3, 5, 9, 12, 24]),
        "match.ties": rng.sample(ties, rng.randint(0, len(ties))),
    }
    if bids:
        return settings | {"match.must_bid_to_win": rng.random() < 0.4}
    return settings | {"match.checked": rng.choice(["after-hand", "after-trick"])}


def _house_rule(rng, settings):
    bids, trick = settings.get("auction.bids"), settings["scoring.trick"]

    def about(*values):
        bounds = rng.sample(["at_least", "at_most", "above", "below"], rng.choice([0, 1, 1, 1, 2]))
        several = [*dict.fromkeys(rng.choices(values, k=rng.randint(1, 3)))]
        return {bound: rng.choice(values) for bound in bounds} or several

    scores = [trick * n for n in (-6, 0, 2, 4, 8, 18)]
    values = {
        "players": about(3, 4, 6),
        "hand_number": about(1, 2, 3),
        "score": about(*scores),
        "rival_score": about(*scores),
        "role": rng.choice(["bidder", "defender", "partner", ["bidder", "partner"]]),
        "contract": about(*bids or [0]),
        "tricks": about(0, 1, 3, 5),
        "best_trump": rng.choice(["5", "5 J AH", "Joker AH", "A K Q", "5S JD"]),
        "result": rng.choice(["made", "set"]),
        "sets": about(0, 1, 2, 3),
        "new_score": about(*scores),
        "min_bid": rng.choice(bids or [0]),
        "max_bid": rng.choice(bids or [0]),
        "may_bid": rng.random() < 0.1,
        "keep_at_least": rng.randint(0, 5),
        "best_trump_bonus": rng.choice([0, 6, 20]),
        "points": rng.choice(scores),
        "multiply": rng.choice([-1, 0, 2, 3]),
        "add": rng.choice([-10, 1, 5]),
        "cap": rng.choice(scores),
        "score_becomes": rng.choice(scores),
        "may_win": rng.random() < 0.1,
        "counts_as": rng.choice([2, 3]),
        "outcome": rng.choice(["win", "lose"]),
    }
    barred = set() if bids else set(AUCTION_ONLY)
    if settings.get("match.checked") == "after-trick":
        barred |= {"points", "multiply", "add", "cap", "score_becomes"}
    effects = rng.sample([each for each in EFFECTS if each not in barred], rng.choice([1, 1, 2]))
    stage = min(EFFECTS[effect] for effect in effects)
    known = [fact for fact in FACTS if FACTS[fact] <= stage and fact not in barred]
    facts = rng.sample(known, rng.choice([0, 1, 1, 1, 2]))
    return {"when": {f: values[f] for f in facts}, "then": {e: values[e] for e in effects}}
