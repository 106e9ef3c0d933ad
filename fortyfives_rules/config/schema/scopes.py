from .setting import Scope

AUCTION = Scope("trump.chosen_by", "auction", True, "in auction games")
TURN_UP = Scope("trump.chosen_by", "turn-up", True, "in turn-up games")
DRAWING = Scope("draw.who", "nobody", False, "when someone draws")
TARGET = Scope("match.hands", False, True, "when the match is played to a target")
