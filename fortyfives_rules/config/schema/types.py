from typing import Annotated, TypeAlias

from pydantic import StrictBool

from ...terms import HAND_SIZE
from .kinds import Whole

Flag: TypeAlias = StrictBool
Points: TypeAlias = Annotated[int, Whole()]
FromZero: TypeAlias = Annotated[int, Whole(0)]
FromOne: TypeAlias = Annotated[int, Whole(1)]
UpToAHand: TypeAlias = Annotated[int, Whole(0, HAND_SIZE)]
Bid: TypeAlias = FromOne | str
Mentions: TypeAlias = tuple[str, ...]  # Whole cards, and bare ranks of the trump suit.
