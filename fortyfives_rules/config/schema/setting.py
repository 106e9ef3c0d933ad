"""What a setting is declared with: `Setting`, `SettingsTable`, the scopes and the common types."""

from collections.abc import Callable, Iterator, Mapping
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, StrictBool, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from ...terms import HAND_SIZE
from .kinds import Choice, Kind, Number, Switch, Text, Whole, or_any
from .written_values import ANY, word_of


class Scope(NamedTuple):
    """When a setting applies: while `key` is (or is not) `value`."""

    key: str
    value: object
    wanted: bool
    words: str


class Setting:
    """Marks a field of a `SettingsTable` as a setting, which applies only within its `scopes`.

    The field's own default is what the rules see where the setting does not apply. `default` is
    for where it does, if that differs. The kind follows from the field's type, unless given.
    """

    kind: Kind

    def __init__(
        self,
        meaning: str,
        example: object,
        *scopes: Scope,
        default: object = None,
        kind: Kind | None = None,
        off: int | None = None,
        also: Mapping[str, str] | None = None,
    ) -> None:
        self.meaning, self.example, self.scopes, self.default = meaning, example, scopes, default
        self._kind, self._off, self._also = kind, off, also

    def bind(self, field: FieldInfo) -> None:
        members = [*field.metadata, *_members(field.annotation)]
        words = [word for it in members if get_origin(it) is Literal for word in get_args(it)]
        choice = Choice(*words, also=self._also) if words else None
        limits = next((each for each in members if isinstance(each, Whole)), None)
        number = Number(limits, choice, self._off) if limits else None
        self.kind = self._kind or number or choice or (Switch() if bool in members else Text())

    def plain(self, value: Any) -> Any:
        return self.kind.plain(value)

    def json_schema(self) -> dict[str, Any]:
        return self.kind.json_schema()

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return core_schema.no_info_wrap_validator_function(self._read, handler(source))

    def _read(self, raw: object, judge: Callable[[object], object]) -> object:
        try:
            return judge(self.kind.tidy(raw))
        except ValidationError as failure:
            # Each member of a union complains. The one that got furthest found the item to blame.
            error = max(failure.errors(), key=lambda each: len(each["loc"]))
            refusal = self.kind.refusal(error["input"])
            refusal.part = next((str(at) for at in error["loc"] if at in self.kind.parts), "")
            raise refusal from None


class Condition(Setting):
    """A setting under a house rule's `when`, which may also be "any". The model holds None."""

    def plain(self, value: Any) -> Any:
        return ANY if value is None else super().plain(value)

    def json_schema(self) -> dict[str, Any]:
        return or_any(super().json_schema())

    def _read(self, raw: object, judge: Callable[[object], object]) -> object:
        return None if word_of(raw) == ANY else super()._read(raw, judge)


def _members(annotation: object) -> Iterator[object]:
    if get_origin(annotation) in (Union, UnionType, Annotated):
        for each in get_args(annotation):
            yield from _members(each)
    else:
        yield annotation


def setting_of(field: FieldInfo) -> Setting | None:
    return next((each for each in field.metadata if isinstance(each, Setting)), None)


class SettingsTable(BaseModel):
    """A table of a rules file. A file gives only its differences, so no key is required."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **keywords: Any) -> None:
        for field in cls.model_fields.values():
            if setting := setting_of(field):
                setting.bind(field)

    def plain(self) -> dict[str, Any]:
        """The settings that were given, shaped like a rules file, in the schema's order."""
        table = {}
        for name, field in type(self).model_fields.items():
            if name in self.model_fields_set:
                value, setting = getattr(self, name), setting_of(field)
                if setting:
                    table[name] = setting.plain(value)
                elif isinstance(value, SettingsTable):
                    table[name] = value.plain()
                else:
                    table[name] = {key: each.plain() for key, each in value.items()}
        return table


def empty() -> Any:
    """The default of a field that is a table. It is validated into one when a model is built."""
    return FieldInfo(default={}, validate_default=True)


AUCTION = Scope("trump.chosen_by", "auction", True, "in auction games")
TURN_UP = Scope("trump.chosen_by", "turn-up", True, "in turn-up games")
DRAWING = Scope("draw.who", "nobody", False, "when someone draws")
TARGET = Scope("match.hands", False, True, "when the match is played to a target")
POINTS = Scope("scoring.played_for", "pool", False, "when the game is played for points")
POOL = Scope("scoring.played_for", "pool", True, "when the game is played for a pool")
CALLED = Scope("table.teams", "called", True, "when the bidder calls for a partner")
IN_TEAMS = (
    Scope("table.teams", "none", False, "when there are partners"),
    Scope("table.teams", "called", False, "when partners are known before the bidding"),
)
KIDDIE = Scope("deal.kiddie", 0, False, "when there is a kiddie")
TRUMP_FIRST = Scope(
    "auction.name_trump", "before-kiddie", True, "when trump is named before the kiddie"
)
HELD = Scope("auction.dealer_hold", "no", False, "when the dealer may hold")
STUCK = Scope("auction.all_pass", "dealer-bids", True, "when the dealer can be stuck")
REDEALT = Scope("auction.all_pass", "redeal", True, "when everyone may pass")
ROBBED = Scope("robbing.holder", "no", False, "when the ace's holder can rob")
FOLLOWED = Scope("play.follow_off_suit", True, True, "when an off-suit lead must be followed")
TRUMP_FOLLOWED = Scope("play.follow_trump", True, True, "when a trump lead must be followed")


Flag: TypeAlias = StrictBool
Points: TypeAlias = Annotated[int, Whole()]
FromZero: TypeAlias = Annotated[int, Whole(0)]
FromOne: TypeAlias = Annotated[int, Whole(1)]
UpToAHand: TypeAlias = Annotated[int, Whole(0, HAND_SIZE)]
Bid: TypeAlias = FromOne | str
Mentions: TypeAlias = tuple[str, ...]  # Whole cards, and bare ranks of the trump suit.
