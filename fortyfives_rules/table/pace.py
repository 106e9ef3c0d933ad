"""How long a table waits, in seconds, so that people can follow it."""

from ..engine import events

# How many times their usual length the pauses are.
PACES = {"slow": 2.0, "normal": 1.0, "quick": 0.5, "fast": 0.0}
BEFORE_FACES = 0.7
READING_A_RESULT = 4.0  # Where nobody is seated to say when they have read it.
_AFTER_OWN_MOVE = 0.3
_USUAL_PAUSE = 1.0  # Long enough to read a line, for any event that is not listed below.
_PAUSES = {
    events.Dealt: 0.6,
    events.Called: 0.8,
    events.Redeal: 1.5,
    events.TrumpSet: 0.9,
    events.Discarded: 0.4,
    events.PartnerCalled: 1.5,
    events.JinkDecided: 1.2,
    events.Played: 0.7,
    events.TrickWon: 1.6,
}
_NO_PAUSE = (
    events.NewDeal,
    events.Staked,
    events.Cut,
    events.Looked,
    events.AuctionWon,
    events.Turned,
    events.Received,
    events.Reshuffled,
    events.Declined,
    events.HandScored,
    events.MatchEnded,
)


def pause_after(event: events.AnyEvent, watcher: int | None) -> float:
    """`watcher` is the one seat that is watching, if only one is."""
    if watcher is not None and getattr(event, "seat", None) == watcher:
        return _AFTER_OWN_MOVE
    return 0 if isinstance(event, _NO_PAUSE) else _PAUSES.get(type(event), _USUAL_PAUSE)
