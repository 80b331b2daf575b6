"""The matches that a room's rounds add up to."""

from tetris_ecs.net.member import Member


class Scoreboard:
    """Keeps the members' `wins` and `matches`, and knows whether a match is under way."""

    def __init__(self, first_to: int) -> None:
        self.first_to = first_to
        self.first_round = 0  # Of the match under way, or else the last.
        self.rivals: list[Member] = []  # Those of its latest round who are still in the room.
        self.forfeit = ""  # The words on the last match, if it ended between two rounds.

    @property
    def is_under_way(self) -> bool:
        return bool(self.rivals)

    def prepare_round(self, number: int, members: list[Member]) -> None:
        """It opens a new match, unless one is under way."""
        if not self.is_under_way:
            self.first_round, self.forfeit = number, ""
            for member in members:
                member.wins = 0

    def end_round(self, winner: Member | None, members: list[Member]) -> bool:
        """Whether that has ended the match."""
        if winner is None:
            is_over = self.first_to == 1 and not any(member.wins for member in members)
        else:
            winner.wins += 1
            # The goal can be lowered in the middle of a match, so others may have passed it too.
            leads = all(each.wins < winner.wins for each in members if each is not winner)
            is_over = winner.wins >= self.first_to and leads
        if is_over or len(self.rivals) < 2:
            self._end_match(winner)
        return not self.is_under_way

    def leave(self, member: Member, *, is_between_rounds: bool) -> None:
        """The last rival to go forfeits the match, or going would be a way not to lose it."""
        if member not in self.rivals:
            return
        self.rivals.remove(member)
        if is_between_rounds and len(self.rivals) == 1:
            self.forfeit = f"{self.rivals[0].name} wins, since {member.name} has gone."
            self._end_match(self.rivals[0])

    def _end_match(self, winner: Member | None) -> None:
        self.rivals = []
        if winner is not None:
            winner.matches += 1
