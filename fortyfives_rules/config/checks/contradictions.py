"""Checks on settings that are each fine alone, but contradict each other or would surprise."""

from collections.abc import Callable
from contextlib import suppress

from ...cards import COLOURS, RANKS, SUITS
from ...findings import Finding
from ...terms import EFFECTS, HAND_SIZE, TRICKS, Stage, fits
from ..merging import AlreadyToldError, Merged, cards_each, deck_size
from ..schema.card_kinds import cards_listed
from .bids import check_bids, check_blind_bids, check_contracts, check_hold_from
from .house_rules import check_house_rules
from .scores import can_fall, check_winnable, effect_values, score_step, wins_can_be_barred


def check(merged: Merged) -> None:
    for each in _CHECKS:
        with suppress(AlreadyToldError):
            each(merged)


def _teams(merged: Merged) -> None:
    players, teams = merged["table.players"], merged["table.teams"]
    if teams == "called":
        if merged["trump.chosen_by"] == "turn-up":
            merged.error(["table.teams", "trump.chosen_by"], Finding("partner-without-bidder"))
        elif players < 3:
            merged.error(["table.teams", "table.players"], Finding("too-few-for-partner"))
    elif teams != "none" and (players % teams or players < 2 * teams):
        even = [n for n in range(2, players // 2 + 1) if players % n == 0]
        finding = Finding("uneven-teams", players=players, teams=teams, choices=[*even, "none"])
        merged.error(["table.teams", "table.players"], finding)


def _early_call(merged: Merged) -> None:
    keys = ["partner.called", "auction.name_trump"]
    if [merged[key] for key in keys] == ["before-kiddie", "after-kiddie"] and merged["deal.kiddie"]:
        merged.warn(keys, Finding("call-after-kiddie"))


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
        blamed = [*keys, "ranking.top_trumps"] if keys[0].endswith("trumps") else keys
        merged.error(blamed, Finding("unranked-cards", ranks=[*missing], keys=keys))


def _ranks(merged: Merged, key: str, top: list[str]) -> list[str]:
    ranked: list[str] = merged[key].split()
    # A file that takes a card out of the top trumps need not rewrite the lists it inherits.
    strays = [card for card in ranked if card not in RANKS and card not in top]
    if strays and merged.is_own(key, "ranking.top_trumps"):
        merged.error([key], Finding("card-among-ranks", key=key, cards=strays), strays[0])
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
            merged.error([key], Finding("not-a-trump", key=key, card=strays[0]), strays[0])
        elif merged[key] == "top-trumps" and top == ["none"] and merged.is_own(key):
            merged.warn([key], Finding("no-top-trumps", key=key))


def _enough_cards(merged: Merged) -> None:
    players, kiddie = merged["table.players"], merged["deal.kiddie"] or 0
    merged.rely_on("ranking.top_trumps")
    dealt, deck = players * cards_each(merged) + kiddie, deck_size(merged)
    if dealt > deck:
        reserve, spare = merged["deal.reserve"] or None, deck - dealt + kiddie
        finding = Finding(
            "too-few-cards",
            players=players,
            reserve=reserve,
            kiddie=kiddie,
            needed=dealt,
            deck=deck,
            largest_kiddie=spare if spare >= 0 else None,
        )
        blamed = ["deal.kiddie", "table.players"]
        merged.error([*blamed, "deal.reserve"] if reserve else blamed, finding)
    elif merged["draw.who"] in ("everyone", "defenders"):
        drawers = players - (merged["draw.who"] == "defenders" or merged["draw.dealer_takes_stock"])
        drawn = drawers * (HAND_SIZE - _fewest_kept(merged))
        if dealt + drawn > deck:
            blamed = ["table.players", "draw.keep_at_least", "deal.kiddie", "draw.who"]
            merged.warn(blamed, Finding("stock-can-run-out", stock=deck - dealt, drawn=drawn))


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
    keys = []
    if merged["trump.chosen_by"] == "auction":
        keys.append("trump.chosen_by")
    if merged["scoring.back_to_zero"] is not False:
        keys.append("scoring.back_to_zero")
    names = [
        name
        for name, rule in merged.get("house_rules", {}).items()
        if any(EFFECTS[effect] in (Stage.POINTS, Stage.TOTAL) for effect in rule.get("then", ()))
    ]
    if keys or names:
        rules = [("house_rules", name) for name in names]
        merged.error(
            ["match.checked", *keys, *rules], Finding("mid-hand-ending", movers=keys + names)
        )


def _bonus_with_its_trick(merged: Merged) -> None:
    keys = ["scoring.bonus_counted", "match.checked"]
    if [merged[key] for key in keys] == ["with-its-trick", "after-trick"]:
        merged.error(keys, Finding("bonus-needs-whole-hand"))


def _penalties(merged: Merged) -> None:
    if isinstance(penalties := merged["robbing.penalty"], list) and "none" in penalties:
        merged.error(["robbing.penalty"], Finding("penalty-and-none", penalty=penalties[1]), "none")


def _back_to_zero(merged: Merged) -> None:
    key = "scoring.back_to_zero"
    score, target = merged[key], merged["match.target"]
    if score is False or score is None:
        return
    step = score_step(merged)
    hand = TRICKS * merged["scoring.trick"] + merged["scoring.best_trump_bonus"]
    plain_race = merged["trump.chosen_by"] == "turn-up" and not merged["house_rules"]
    if score == 0:
        merged.warn([key], Finding("back-to-zero-on-zero"))
    elif score == target:
        merged.warn([key, "match.target"], Finding("back-to-zero-on-target", score=score))
    elif score % step:
        merged.warn([key], Finding("back-to-zero-between-steps", score=score, step=step))
    elif score < 0 and not can_fall(merged):
        merged.warn([key], Finding("back-to-zero-below-zero", score=score))
    elif target and score >= target + hand * (1 if plain_race else 4):
        finding = Finding("back-to-zero-past-target", score=score, target=target)
        merged.warn([key, "match.target"], finding)


def _idle_settings(merged: Merged) -> None:
    something_to_bar = merged["scoring.played_for"] == "pool" or wins_can_be_barred(merged)
    if merged["auction.name_trump"] == "after-kiddie" and merged["deal.kiddie"] == 0:
        merged.warn_idle("auction.name_trump", "deal.kiddie", reason="no-kiddie")
    if merged["robbing.penalty"] not in (None, "none") and merged["robbing.holder"] != "may":
        merged.warn_idle("robbing.penalty", "robbing.holder", reason="no-choice")
    elif merged["robbing.penalty"] == "cannot-win" and not something_to_bar:
        merged.warn_idle("robbing.penalty", "match.hands", reason="no-target")
    if merged["scoring.bonus_counted"] not in (None, "last"):
        in_order = "trick-order" in (merged["match.ties"] or ())
        bonuses = [merged["scoring.best_trump_bonus"], *effect_values(merged, "best_trump_bonus")]
        if not any(bonuses):
            merged.warn_idle("scoring.bonus_counted", "scoring.best_trump_bonus", reason="no-bonus")
        elif merged["match.checked"] != "after-trick" and not in_order:
            merged.warn_idle("scoring.bonus_counted", "match.checked", reason="order-unused")
    nothing_extra = not merged["deal.kiddie"] and not merged["deal.reserve"]
    if merged["draw.who"] == "nobody" and nothing_extra and merged["draw.keep_trumps"] != "nobody":
        merged.warn_idle("draw.keep_trumps", "draw.who", reason="no-discards")
    if merged["draw.flip_fifth"] and _fewest_kept(merged) > 0:
        merged.warn_idle("draw.flip_fifth", "draw.keep_at_least", reason="nobody-draws-five")
    if (
        merged["draw.ace_digs"]
        and merged["draw.dealer_takes_stock"]
        and merged["draw.who"] == "everyone"
    ):
        merged.warn_idle("draw.ace_digs", "draw.dealer_takes_stock", reason="no-stock")
    if merged["pool.jink"] and merged["pool.tricks_to_win"] == TRICKS:
        merged.warn_idle("pool.jink", "pool.tricks_to_win", reason="no-trick-left")


def _idle_duties(merged: Merged) -> None:
    top, renege = merged["ranking.top_trumps"].split(), merged["play.renege"]
    none_reneges = renege == "none" or (renege == "top-trumps" and top == ["none"])
    if merged["play.renege_unless"] not in (None, "higher-led") and none_reneges:
        merged.warn_idle("play.renege_unless", "play.renege", reason="no-renege")
    elif merged["play.renege_unless"] == "higher-played" and merged["table.players"] == 2:
        merged.warn_idle("play.renege_unless", "table.players", reason="only-the-lead")
    if merged["play.hearts_on_the_ace"] and "AH" not in top:
        merged.warn_idle("play.hearts_on_the_ace", "ranking.top_trumps", reason="ace-is-a-heart")


def _customs(merged: Merged) -> None:
    for name in list(merged.get("customs", ())):
        with suppress(AlreadyToldError):
            if not merged["customs", name].get("text"):
                merged.error([("customs", name)], Finding("custom-without-text", name=name))


_CHECKS: tuple[Callable[[Merged], None], ...] = (
    _teams,
    _early_call,
    _ranking_lists,
    _privileged_cards,
    _enough_cards,
    check_bids,
    check_hold_from,
    check_contracts,
    check_blind_bids,
    check_house_rules,
    _mid_hand_ending,
    _bonus_with_its_trick,
    _penalties,
    _back_to_zero,
    _idle_settings,
    _idle_duties,
    _customs,
    check_winnable,
)
