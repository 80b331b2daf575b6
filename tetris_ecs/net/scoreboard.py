"""Adds a room's rounds up into matches."""

from tetris_ecs.net.member import Member
from tetris_ecs.rules.translatable import tr


class Scoreboard:
    """The state of a room's match, which also updates each member's `wins` and `matches`.

    A round that is called off is never passed to `end_round`, so it changes nothing here.
    """

    def __init__(self, first_to: int) -> None:
        self.first_to = first_to
        self.first_round = 0  # Of the match under way, or else the last.
        self.rivals: list[Member] = []  # Those who have played in it, and still can.
        self.forfeit = ""  # Who won the last match and why, if it was won by a forfeit.
        self._last_to_leave = ""  # The name of the last rival who gave up their seat,
        self._stayed_to_watch = False  # and whether they stayed in the room.

    @property
    def is_under_way(self) -> bool:
        return bool(self.rivals)

    def waits_for_a_return(self) -> bool:
        """Whether the match cannot go on without a rival whose seat is being held."""
        return self.is_under_way and sum(not rival.is_held for rival in self.rivals) < 2

    def prepare_round(self, number: int, players: list[Member], members: list[Member]) -> None:
        """Start a new match, unless at least two rivals of the present one play in this round."""
        if sum(player in self.rivals for player in players) < 2:
            self.first_round, self.rivals, self.forfeit = number, [], ""
            for member in members:
                member.wins = 0

    def end_round(
        self, winner: Member | None, players: list[Member], members: list[Member]
    ) -> bool:
        """Count a round's result, and return whether it has ended the match."""
        missed = [rival for rival in self.rivals if not rival.sits_out]  # Their seats were held.
        self.rivals = [each for each in members if each in players or each in missed]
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

    def unseat(self, member: Member) -> None:
        """Take a member out of the match, and clear their wins."""
        if member in self.rivals:
            self.rivals.remove(member)
            member.wins = 0
            self._last_to_leave, self._stayed_to_watch = member.shown_name, member.watching

    def award_forfeit(self) -> None:
        """Give the match to a rival who is left alone, or leaving would be a way not to lose.

        Call this only between rounds.
        """
        if len(self.rivals) == 1:
            self.forfeit = self._forfeit_words(self.rivals[0].shown_name)
            self._end_match(self.rivals[0])

    def _forfeit_words(self, winner: str) -> str:
        rival = self._last_to_leave
        if self._stayed_to_watch:
            return tr("{name} wins, since {rival} is only watching.", name=winner, rival=rival)
        return tr("{name} wins, since {rival} has gone.", name=winner, rival=rival)

    def _end_match(self, winner: Member | None) -> None:
        self.rivals = []
        if winner is not None:
            winner.matches += 1
