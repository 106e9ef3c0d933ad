from ..errors import IllegalMoveError
from .room import Room


class UndoRequest:
    """Taking a move back, once the other people agree. It lapses if the game moves on."""

    def __init__(self, room: Room, seat: int) -> None:
        if not room.has_moved(seat):
            raise IllegalMoveError("there is no move of yours to take back")
        self.seat = seat
        self.waiting_for = set(room.seats.humans)
        self._room, self._version = room, room.version
        self.answer(seat, agrees=True)

    @property
    def is_open(self) -> bool:
        return bool(self.waiting_for) and self._version == self._room.version

    def answer(self, seat: int, *, agrees: bool) -> None:
        """Whoever asked withdraws by disagreeing."""
        room = self._room
        if not self.is_open:
            raise IllegalMoveError("nobody is asking to take a move back")
        if not agrees:
            self.waiting_for.clear()
            room.news.append(f"{room.seats.names[seat]} let the move stand.")
            return
        self.waiting_for.discard(seat)
        if not self.waiting_for:
            room.undo(self.seat)
