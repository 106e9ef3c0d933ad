from .setting import Scope

AUCTION = Scope("trump.chosen_by", "auction", True, "in auction games")
TURN_UP = Scope("trump.chosen_by", "turn-up", True, "in turn-up games")
DRAWING = Scope("draw.who", "nobody", False, "when someone draws")
TARGET = Scope("match.hands", False, True, "when the match is played to a target")
POINTS = Scope("scoring.played_for", "pool", False, "when the game is played for points")
POOL = Scope("scoring.played_for", "pool", True, "when the game is played for a pool")
CALLED = Scope("table.teams", "called", True, "when the bidder calls for a partner")
STUCK = Scope("auction.all_pass", "dealer-bids", True, "when the dealer can be stuck")
REDEALT = Scope("auction.all_pass", "redeal", True, "when everyone may pass")
ROBBED = Scope("robbing.holder", "no", False, "when the ace's holder can rob")
FOLLOWED = Scope("play.follow_off_suit", True, True, "when an off-suit lead must be followed")
