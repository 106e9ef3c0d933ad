from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...cards import COLOURS, RANKS, SUITS
from ...terms import EFFECTS, HAND_SIZE, TRICKS, Stage, fits
from ...words import counted, listed
from ..merging.merged import AlreadyToldError, Merged
from ..merging.what_applies import cards_each, deck_size
from ..schema.card_kinds import cards_listed
from .bids import check_bids, check_blind_bids, check_contracts
from .house_rules import check_house_rules
from .reachable_scores import can_fall, effect_values, score_step, wins_can_be_barred
from .unwinnable import check_winnable


def check(merged: Merged) -> None:
    for each in _CHECKS:
        with suppress(AlreadyToldError):
            each(merged)


def _teams(merged: Merged) -> None:
    players, teams = merged["table.players"], merged["table.teams"]
    if teams == "called":
        fix = 'write teams = "none" for each to play alone'
        if merged["trump.chosen_by"] == "turn-up":
            problem = "a turn-up game has no bidder to call for a partner"
            merged.error(["table.teams", "trump.chosen_by"], problem, fix)
        elif players < 3:
            problem = "a called partner needs three or more players"
            merged.error(["table.teams", "table.players"], problem, fix)
    elif teams != "none" and (players % teams or players < 2 * teams):
        even = [f"teams = {n}" for n in range(2, players // 2 + 1) if players % n == 0]
        fix = "write " + listed([*even, 'teams = "none" for each to play alone'], "or")
        problem = f"{players} players cannot form {teams} equal teams of two or more"
        merged.error(["table.teams", "table.players"], problem, fix)


def _ranking_lists(merged: Merged) -> None:
    top = merged["ranking.top_trumps"].split()
    # Lists that lack the same ranks are one mistake: most often a rank taken from the top trumps.
    lacking: dict[tuple[str, ...], list[str]] = {}
    for colour in ("red", "black"):
        suits = [suit for suit in SUITS if COLOURS[suit] == colour]
        always = [rank for rank in RANKS if all(rank + suit in top for suit in suits)]
        for name, exempt in ((f"{colour}_trumps", always + top), (f"off_suit.{colour}", always)):
            with suppress(AlreadyToldError):
                ranked = _ranks(merged, f"ranking.{name}", top) + exempt
                if missing := tuple(rank for rank in RANKS if rank not in ranked):
                    lacking.setdefault(missing, []).append(f"ranking.{name}")
    for missing, keys in lacking.items():
        verb = "is" if len(missing) == 1 else "are"
        problem = f"{listed(missing)} {verb} not ranked in {listed(keys, 'or')}"
        blamed = [*keys, "ranking.top_trumps"] if keys[0].endswith("trumps") else keys
        merged.error(blamed, problem, f"give every rank a place in {listed(keys)}")


def _ranks(merged: Merged, key: str, top: list[str]) -> list[str]:
    ranked: list[str] = merged[key].split()
    # A file that takes a card out of the top trumps need not rewrite the lists it inherits.
    strays = [card for card in ranked if card not in RANKS and card not in top]
    if strays and merged.is_own(key, "ranking.top_trumps"):
        fix = "write ranks alone here; a card that is always a trump goes in ranking.top_trumps"
        merged.error([key], f"{key} cannot rank {listed(strays)}", fix, strays[0])
        raise AlreadyToldError
    # Whole cards are skipped here, being top trumps or having lapsed.
    ranked = [card for card in ranked if card in RANKS]
    merged[key] = " ".join(ranked or RANKS)
    return ranked


def _privileged_cards(merged: Merged) -> None:
    top = merged["ranking.top_trumps"].split()
    for key in ("play.renege", "play.trump_in"):
        cards = cards_listed(merged[key] or "none")
        if strays := [card for card in cards if card not in RANKS and card not in top]:
            fix = "write a rank alone for a card of the trump suit, or add it to ranking.top_trumps"
            merged.error([key], f"{key} lists {strays[0]}, which is not a trump", fix, strays[0])
        elif merged[key] == "top-trumps" and top == ["none"] and merged.is_own(key):
            merged.warn([key], f"{key} has no effect: there are no top trumps", 'write "none"')


def _enough_cards(merged: Merged) -> None:
    players, kiddie = merged["table.players"], merged["deal.kiddie"] or 0
    merged.rely_on("ranking.top_trumps")
    dealt, deck = players * cards_each(merged) + kiddie, deck_size(merged)
    if dealt > deck:
        reserve = f" with reserves of {merged['deal.reserve']}" if merged["deal.reserve"] else ""
        problem = (
            f"there are too few cards: {players} players{reserve} and a kiddie of {kiddie} "
            f"need {dealt}, and the deck has {deck}"
        )
        spare = deck - dealt + kiddie
        less = f"make the kiddie {spare} or less" if spare >= 0 else "make the reserve smaller"
        blamed = ["deal.kiddie", "table.players", *["deal.reserve"] * bool(reserve)]
        merged.error(blamed, problem, f"{less}, or seat fewer players")
    elif merged["draw.who"] in ("everyone", "defenders"):
        drawers = players - (merged["draw.who"] == "defenders" or merged["draw.dealer_takes_stock"])
        drawn = drawers * (HAND_SIZE - _fewest_kept(merged))
        if dealt + drawn > deck:
            problem = (
                f"the stock can run out: it has {counted(deck - dealt, 'card')}, "
                f"and the draw can take {drawn}"
            )
            fix = "the discards are then shuffled and drawn; raise draw.keep_at_least to avoid it"
            merged.warn(
                ["table.players", "draw.keep_at_least", "deal.kiddie", "draw.who"], problem, fix
            )


def _fewest_kept(merged: Merged) -> int:
    fewest: int = merged["draw.keep_at_least"]
    for rule in (merged["house_rules"] or {}).values():
        when, keep = rule.get("when", {}), rule.get("then", {}).get("keep_at_least")
        if keep is not None and fits(merged["table.players"], when.get("players", {})):
            fewest = keep if set(when) <= {"players"} else min(fewest, keep)
    return fewest


def _mid_hand_ending(merged: Merged) -> None:
    if merged["match.checked"] != "after-trick":
        return
    movers: dict[Any, str] = {}
    if merged["trump.chosen_by"] == "auction":
        movers["trump.chosen_by"] = "a bid"
    if merged["scoring.back_to_zero"] is not False:
        movers["scoring.back_to_zero"] = "Back to Zero"
    for name, rule in merged.get("house_rules", {}).items():
        if any(EFFECTS[effect] in (Stage.POINTS, Stage.TOTAL) for effect in rule.get("then", ())):
            movers["house_rules", name] = f'the house rule "{name}"'
    if movers:
        problem = (
            'match.checked = "after-trick" needs a game where only tricks and the bonus move the '
            f"score, but here {listed(movers.values())} can move it too"
        )
        merged.error(
            ["match.checked", *movers], problem, 'write checked = "after-hand" under [match]'
        )


def _back_to_zero(merged: Merged) -> None:
    key = "scoring.back_to_zero"
    score, target = merged[key], merged["match.target"]
    if score is False or score is None:
        return
    step = score_step(merged)
    hand = TRICKS * merged["scoring.trick"] + merged["scoring.best_trump_bonus"]
    plain_race = merged["trump.chosen_by"] == "turn-up" and not merged["house_rules"]
    if score == 0:
        merged.warn([key], "Back to Zero on 0 has no effect", "write false to turn it off")
    elif score == target:
        problem = f"Back to Zero is on the target: a side landing exactly on {score} does not win"
        merged.warn([key, "match.target"], problem, "if that is not meant, change one of them")
    elif score % step:
        problem = f"no one can reach {score} for Back to Zero: scores go in steps of {step}"
        merged.warn([key], problem, f"write a multiple of {step}")
    elif score < 0 and not can_fall(merged):
        problem = f"no one can reach {score} for Back to Zero: scores never fall in this game"
        merged.warn([key], problem, "write a score above 0")
    elif target and score >= target + hand * (1 if plain_race else 4):
        problem = f"no one is likely to reach {score} for Back to Zero: the match ends at {target}"
        merged.warn([key, "match.target"], problem, "write a score below the target")


def _idle_settings(merged: Merged) -> None:
    something_to_bar = merged["scoring.played_for"] == "pool" or wins_can_be_barred(merged)
    if merged["auction.name_trump"] == "after-kiddie" and merged["deal.kiddie"] == 0:
        merged.warn_idle("auction.name_trump", "deal.kiddie", "there is no kiddie")
    if merged["robbing.penalty"] not in (None, "none") and merged["robbing.holder"] != "may":
        merged.warn_idle(
            "robbing.penalty", "robbing.holder", "the ace's holder has no choice to make"
        )
    elif merged["robbing.penalty"] == "cannot-win" and not something_to_bar:
        merged.warn_idle("robbing.penalty", "match.hands", "there is no target to go out on")
    if merged["scoring.bonus_counted"] == "at-once":
        in_order = "trick-order" in (merged["match.ties"] or ())
        if not any(
            [merged["scoring.best_trump_bonus"], *effect_values(merged, "best_trump_bonus")]
        ):
            merged.warn_idle(
                "scoring.bonus_counted", "scoring.best_trump_bonus", "there is no bonus"
            )
        elif merged["match.checked"] != "after-trick" and not in_order:
            why = "the match does not end in mid-hand, nor are ties settled trick by trick"
            merged.warn_idle("scoring.bonus_counted", "match.checked", why)
    nothing_extra = not merged["deal.kiddie"] and not merged["deal.reserve"]
    if merged["draw.who"] == "nobody" and nothing_extra and merged["draw.keep_trumps"] != "nobody":
        merged.warn_idle("draw.keep_trumps", "draw.who", "nobody discards")
    if merged["pool.jink"] and merged["pool.tricks_to_win"] == TRICKS:
        merged.warn_idle("pool.jink", "pool.tricks_to_win", "no trick is left to go on for")


def _customs(merged: Merged) -> None:
    for name in list(merged.get("customs", ())):
        with suppress(AlreadyToldError):
            if not merged["customs", name].get("text"):
                problem = f'the custom "{name}" has no text'
                merged.error([("customs", name)], problem, 'add text = "..." in your own words')


_CHECKS: tuple[Callable[[Merged], None], ...] = (
    _teams,
    _ranking_lists,
    _privileged_cards,
    _enough_cards,
    check_bids,
    check_contracts,
    check_blind_bids,
    check_house_rules,
    _mid_hand_ending,
    _back_to_zero,
    _idle_settings,
    _customs,
    check_winnable,
)
