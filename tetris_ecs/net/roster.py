"""Who is in a room, and what each of them is called."""

import itertools
import unicodedata

from tetris_ecs.net import messages as wire
from tetris_ecs.net.member import Member
from tetris_ecs.net.session import Session
from tetris_ecs.net.text import chat_line
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_SPECTATORS
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

_BLANKS = "\u115f\u1160\u2800"  # Letters and a symbol to Unicode, but nothing to the eye.


def _likeness(name: str) -> str:
    """A name without its case, its spaces and its invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    seen = (each for each in folded if unicodedata.category(each) not in ("Zs", "Cf", "Mn"))
    return "".join(each for each in seen if each not in _BLANKS)


class Roster(list[Member]):
    """The members of a room, in the order in which they came."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers = itertools.count(1)

    def numbered(self, number: int) -> list[Member]:
        """The member who has this number, or none if they have gone."""
        return [member for member in self if member.number == number]

    def has_place(self, seats: int, *, watching: bool) -> bool:
        """Whether a room of so many seats can take one more player, or one more spectator."""
        others = sum(member.watching == watching for member in self)
        return others < (MAX_SPECTATORS if watching else seats)

    def admit(self, session: Session, join: wire.Join, seats: int) -> Member:
        """Add a newcomer to a room of so many seats. Raises if it is full."""
        if not self.has_place(seats, watching=join.watching):
            raise TetrisError(self._full_words(seats, watching=join.watching))
        name = self.free_name(join.name)
        self.append(member := Member(next(self._numbers), name, join, session, join.watching))
        return member

    def _full_words(self, seats: int, *, watching: bool) -> str:
        if watching:
            return tr("The room is full, with {spectators} watching.", spectators=MAX_SPECTATORS)
        full = tr_plural(
            "The room is full, with {count} seat taken.",
            "The room is full, with {count} seats taken.",
            seats,
        )
        remedy = tr("You can still watch.") if self.has_place(seats, watching=True) else ""
        return tr_join(" ", (full, remedy))

    def free_name(self, wanted: str, asker: Member | None = None) -> str:
        """The name that was asked for, with a number if it could pass for someone else's."""
        wanted = chat_line(wanted[:56])
        wanted = wanted if _likeness(wanted) else "Player"
        taken = {_likeness(other.name) for other in self if other is not asker}
        names = itertools.chain([wanted], (f"{wanted} {number}" for number in itertools.count(2)))
        return next(name for name in names if _likeness(name) not in taken)
