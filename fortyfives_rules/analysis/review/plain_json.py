from typing import Any

from ...cards import Style
from .decisions import Decision
from .matches import Review, ReviewedDeal
from .reasons import reason

_PLACES = 4


def as_json(review: Review) -> dict[str, Any]:
    return {
        "ruleset": review.rules.name,
        "names": review.names,
        "seats": review.seats,
        "decisions": [_decision(deal, each) for deal, each in review.decisions],
        "hands": [
            {
                **_place(each),
                "before": [round(chance, _PLACES) for chance in each.before],
                "after": [round(chance, _PLACES) for chance in each.after],
            }
            for each in review.deals
            if each.deal.score
        ],
    }


def _place(deal: ReviewedDeal) -> dict[str, int]:
    return {"match": deal.match, "hand": deal.deal.standing.hand_number}


def _decision(deal: ReviewedDeal, decision: Decision) -> dict[str, Any]:
    return {
        **_place(deal),
        "phase": decision.view.phase,
        "seat": decision.view.seat,
        "move": str(decision.move),
        "best": str(decision.best.action),
        "loss": round(decision.loss, _PLACES),
        "mistake": decision.mistake,
        "reason": reason(decision, Style.WORDS) if decision.mistake else None,
        "chances": {str(it.action): round(it.chance, _PLACES) for it in decision.alternatives},
    }
