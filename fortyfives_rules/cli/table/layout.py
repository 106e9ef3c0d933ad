"""The parts of the screen, each as lines of Rich text.

Only the terminal's own foreground and red are used, which suit light and dark alike, and nothing
is marked by colour alone. Text is never parsed as markup.
"""

from collections.abc import Mapping, Sequence

from rich.align import AlignMethod
from rich.text import Text

from ...cards import COLOURS, SUIT_NAMES, SUIT_SYMBOLS, Card, in_symbols
from ...table import captions
from ...table.reactions import ANGRY, FACES, LAUGHING, SAD
from ...table.scene import Scene, sorted_hand
from ...table.sheets import hand_sums
from ...words import counted, printable

WIDTH = 79
_CELL, _FACE = 15, 7
# Each seat's (row, column) on a grid of three by five, clockwise from the viewer at the bottom.
_PLACES = {
    2: "22 02",
    3: "22 01 03",
    4: "22 10 02 14",
    5: "22 10 01 03 14",
    6: "22 20 00 02 04 24",
    7: "22 20 10 01 03 14 24",
    8: "22 20 10 01 02 03 14 24",
    9: "22 21 10 00 01 03 04 14 23",
    10: "22 21 10 00 01 02 03 04 14 23",
}
_TYPED_FACES = {SAD: ":(", ANGRY: ">:(", LAUGHING: ":D"}
# Corners, then the flat and the upright: for most terminals, and for those with only ASCII.
_PLAIN_BOX = "┌┐└┘─│", "++++-|"
_TRUMP_BOX = "╔╗╚╝═║", "####=#"
_TABLE_BOX = "╭╮╰╯─│", "++++-|"


def fitted(text: Text | str, width: int, align: AlignMethod = "center") -> Text:
    """The text, cut or padded to exactly this width."""
    line = Text.assemble(text)
    line.truncate(width, overflow="ellipsis")
    line.align(align, width)
    return line


def _coloured(text: str, suit: str) -> Text:
    return Text(text, "bold red" if COLOURS.get(suit) == "red" else "bold")


class Layout:
    def __init__(
        self, scene: Scene, names: Sequence[str], moods: Mapping[int, str], ascii_only: bool
    ) -> None:
        self.scene, self.names, self.moods, self.ascii_only = scene, names, moods, ascii_only
        self.rules = scene.rules

    def heading(self, matches_won: Sequence[int]) -> Text:
        right = f"{captions.matches_won(self.scene, matches_won)}   ".lstrip()
        right += captions.progress(self.scene)
        name = Text(printable(self.rules.name), "bold")
        return Text.assemble(fitted(name, WIDTH - len(right), "left"), right)

    def side(self, side: int, width: int) -> str:
        return captions.side_name(self.scene, self.names, side, width)

    def scores(self) -> list[Text]:
        """Each side's score, and its tricks this hand."""
        scene, sides = self.scene, self.rules.sides
        across = sides if sides <= 5 else -(-sides // 2)
        width, cells = WIDTH // across, []
        for side, (score, tricks) in enumerate(zip(scene.scores, scene.tricks, strict=True)):
            taken = counted(tricks, "trick") if across <= 3 else f"{tricks}t"
            figures = Text.assemble(" ", (str(score), "bold"), f" ({taken})" if tricks else "")
            room = width - figures.cell_len - 1
            name = Text(self.side(side, width - 16))
            name.truncate(max(room, 1), overflow="ellipsis")
            cells.append(fitted(name + figures, width, "left"))
        return [Text().join(cells[start : start + across]) for start in range(0, sides, across)]

    def table(self, turn: int | None) -> list[Text]:
        players = self.rules.players
        seats = self.rules.table.starting_with[self.scene.viewer or 0]
        at = dict(zip(_PLACES[players].split(), seats, strict=True))
        left, right, low_left, low_right, flat, upright = list(_TABLE_BOX[self.ascii_only])
        lines = [Text(left + flat * (WIDTH - 2) + right)]
        for row in range(3):
            cells = [self._seat(at.get(f"{row}{column}"), turn) for column in range(5)]
            if row == 1:
                cells[1:4] = [[fitted(line, 3 * _CELL) for line in self._centre()]]
            for parts in zip(*cells, strict=True):
                lines.append(Text.assemble(upright, " ", *parts, " ", upright))
        return [*lines, Text.assemble(low_left, self._bids_along(flat), low_right)]

    def _bids_along(self, flat: str) -> Text:
        """The table's near edge, which keeps the bids in sight at no cost in lines."""
        room, text = WIDTH - 6, Text(captions.bids(self.scene, self.names))
        if text.cell_len > room:
            text = Text(captions.bids(self.scene, self.names, with_passes=False))
        text.truncate(room, overflow="ellipsis")
        text.pad(1 if text else 0)
        text.align("center", WIDTH - 2, flat)
        return text

    def _seat(self, seat: int | None, turn: int | None) -> list[Text]:
        scene = self.scene
        if seat is None:
            return [fitted("", _CELL)] * 3
        face = f" {self.face(self.moods[seat])}" if seat in self.moods else ""
        name = Text(self.names[seat], "bold")
        name.truncate(_CELL - 3 - len(face), overflow="ellipsis")
        roles = captions.roles(scene, seat)[:2]
        showing = Text(scene.said.get(seat, ""))
        if card := scene.trick.get(seat):
            led = " led" if seat == next(iter(scene.trick)) else ""
            note = " wins" if seat == scene.trick_winner else led
            showing = Text.assemble("[", _coloured(in_symbols(card), card.suit), "]", note)
        pointer = "> " if seat == turn else ""
        lines = (Text.assemble(pointer, name, face), " ".join(roles), showing)
        return [fitted(line, _CELL) for line in lines]

    def face(self, mood: str) -> str:
        return (_TYPED_FACES if self.ascii_only else FACES)[mood]

    def _centre(self) -> list[Text]:
        scene = self.scene
        trump = Text("No trump yet")
        if scene.trump:
            symbol = "" if self.ascii_only else f"{SUIT_SYMBOLS[scene.trump]} "
            suit = symbol + SUIT_NAMES[scene.trump]
            trump = Text.assemble("Trump: ", _coloured(suit, scene.trump))
        second = Text(captions.contract(scene, self.names))
        if scene.turned and scene.bidder is None:
            second = Text.assemble(
                "Turned up: ", _coloured(in_symbols(scene.turned), scene.turned.suit)
            )
        third = [captions.trick_number(scene)] if scene.trick else []
        third += [f"Called: {in_symbols(scene.called)}"] if scene.called else []
        third += [] if scene.pool is None else [f"Pool: {scene.pool}"]
        parts, (label, cards) = [*map(Text, third)], captions.face_up(scene)
        if cards:
            faces = Text(" ").join(_coloured(in_symbols(card), card.suit) for card in cards)
            parts.append(Text.assemble(f"{label}: ", faces))
        return [trump, second, Text("   ").join(parts)]

    def hand(self, open_cards: Sequence[Card], demoted: Card | None) -> list[Text]:
        """Card faces. Trumps have a double edge, and a card that may be chosen has its number."""
        scene = self.scene
        trumps = self.rules.trumps(scene.trump) if scene.trump else ()
        cards, faces = sorted_hand(self.rules, scene.hand, scene.trump, demoted), []
        if len(cards) > WIDTH // _FACE:
            return self._in_rows(cards, trumps)
        for number, card in enumerate(cards, start=1):
            box = (_TRUMP_BOX if card in trumps else _PLAIN_BOX)[self.ascii_only]
            left, right, low_left, low_right, flat, upright = list(box)
            label = f"#{number}" if card in open_cards else "no" if open_cards else ""
            faces.append(
                (
                    Text(left + ("new" if card in scene.fresh else "").center(5, flat) + right),
                    Text.assemble(
                        upright, fitted(_coloured(in_symbols(card), card.suit), 5), upright
                    ),
                    Text(low_left + ("trump" if card in trumps else flat * 5) + low_right),
                    fitted(Text(label, "bold" if card in open_cards else ""), 7),
                )
            )
        gap = Text(" " if len(faces) < 10 else "")
        return [fitted(gap.join(row), WIDTH) for row in zip(*faces, strict=True)]

    def _in_rows(self, cards: Sequence[Card], trumps: Sequence[Card]) -> list[Text]:
        """The hand as a row for each suit, where there is no room to draw its cards."""
        rows: dict[str, list[Text]] = {}
        for card in cards:
            kind = "Trumps" if card in trumps else SUIT_NAMES.get(card.suit, "joker").title()
            rows.setdefault(kind, []).append(_coloured(in_symbols(card), card.suit))
        return [Text.assemble(f"{kind:>12}: ", Text(" ").join(row)) for kind, row in rows.items()]

    def in_brief(self, demoted: Card | None) -> list[str]:
        """The table in a few lines, for a small window. The most needed comes first."""
        scene = self.scene
        hand = sorted_hand(self.rules, scene.hand, scene.trump, demoted)
        cards = " ".join(f"#{n}:{in_symbols(card)}" for n, card in enumerate(hand, start=1))
        played = ", ".join(f"{self.names[s]} {in_symbols(c)}" for s, c in scene.trick.items())
        scores = ", ".join(f"{self.side(side, 22)} {n}" for side, n in enumerate(scene.scores))
        centre = [line.plain for line in self._centre()[: 3 if scene.shown else 2]]
        lines = [scores] if scene.scored else [cards, played, *centre, scores]
        lines += [] if scene.scored else [captions.bids(scene, self.names)]
        return [*filter(None, lines), "Enlarge the window to see the table."]

    def score_sheet(self) -> list[Text]:
        rows = hand_sums(self.scene, self.names)
        sheet = [
            Text.assemble(
                fitted(name, min(22, WIDTH - 8 * len(cells)), "left"),
                *(fitted(c, 8, "right") for c in cells),
            )
            for name, *cells in rows
        ]
        sheet[0].stylize("bold")
        return sheet

    def faces(self) -> str:
        moods = sorted(self.moods.items())
        return "   ".join(f"{self.names[seat]} {self.face(mood)}" for seat, mood in moods)
