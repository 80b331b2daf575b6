"""What the results screen says of a game: all its words and numbers, and nothing of its drawing."""

from dataclasses import replace

from tetris_ecs.app.screens.options.offered import medal_marks, medals_won
from tetris_ecs.app.screens.solo.outcome import Outcome
from tetris_ecs.app.ui.live_figures import lead_words
from tetris_ecs.content.offers import MEDALS
from tetris_ecs.engine.board.state import Assists, Ending, Stats, Tally
from tetris_ecs.engine.board.watching import OwnResults, Reading, read_results
from tetris_ecs.play.game import Game
from tetris_ecs.play.pace import Split, course_in, course_of, speeds_of, splits_of
from tetris_ecs.play.score_records import assistance_of
from tetris_ecs.play.stored.record_words import part_words
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.errors import ModError
from tetris_ecs.rules.mode import Goal
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.sequence import Placed, marks_of, uncleared
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number, tr_plural
from tetris_ecs.rules.words import clear_word, clock_text, mode_title
from tetris_ecs.view.render.figures import key_of, with_readings

_CARDS = 4
_MOST_DRAWN = 30  # Pieces of a solution. A longer one gets a graph.


def kinds_of_clear(game: Game) -> dict[str, int]:
    """The count of each kind of clear and of perfect clears, and the longest combo."""
    stats, tally = game.board[Stats], game.board[Tally]
    ordered = sorted(stats.clears, key=lambda kind: kind[::-1], reverse=True)
    feats = {tr("Perfect clear"): tally.perfect_clears, tr("Longest combo"): stats.best_combo}
    kinds = {clear_word("", *kind): stats.clears[kind] for kind in ordered}
    return {name: count for name, count in (kinds | feats).items() if count}


def solution_of(game: Game) -> list[tuple[str, Cells]]:
    """A puzzle's pieces where they would lie if no row had cleared.

    There are none if anything else may have moved a block, such as a mod or the practice tools.
    """
    board, recipe = game.board, game.recipe
    setup, entries = recipe.setup, entries_of(game)
    is_plain = not (recipe.mods or board[Assists].practice or board.rules.bomb.count)
    if not (setup.is_puzzle and is_plain and len(entries) <= _MOST_DRAWN):
        return []
    placed = (Placed(entry.name, entry.cells) for entry in entries)
    pieces = uncleared(marks_of(setup.board), placed, setup.width)
    return [(piece.name, piece.cells) for piece in pieces]


def _cheer(medals: int) -> str:
    """The words for having just won the last of so many medals."""
    return tr("{medal}!", medal=MEDALS[medals - 1])


def _mark_words(goal: Goal, mark: int) -> str:
    """The point of a game at which a split is taken, in what its goal counts."""
    if goal.seconds:
        return tr_plural("{count} second", "{count} seconds", mark)
    if goal.garbage:
        return tr_plural("{count} row", "{count} rows", mark)
    return tr_plural("{count} line", "{count} lines", mark)


class Report:
    """The words and numbers of a game's results. `readings` are the figures of its mods."""

    def __init__(
        self, game: Game, outcome: Outcome, readings: list[Reading], shown: set[ScreenPart]
    ) -> None:
        self.game, self._readings, self.shown = game, readings, shown
        self._record, self._best = outcome.record or outcome.wanted, outcome.best_before
        board, record, best = game.board, self._record, self._best
        mode, rate = board.setup.mode, board.ticks_per_second
        own = course_of(game)
        before = course_in(best) if best else []
        self.speeds, self.best_speeds = speeds_of(own, rate), speeds_of(before, rate)
        has_splits = ScreenPart.PACE in self.shown and not (board.setup.is_puzzle or readings)
        splits = splits_of(game, own, before) if has_splits else []
        self.splits = [self._split_words(each) for each in splits]
        self.solution = solution_of(game)
        try:
            self.own, self.mod_problem = read_results(board), ""
        except ModError as error:  # It must not cost the player the rest of the results.
            self.own, self.mod_problem = OwnResults(), str(error)

        self.medal_marks = () if assistance_of(game) else medal_marks(game.recipe)
        medals_before = max(medals_won(self.medal_marks, best), outcome.former_medals)
        self.medals = max(medals_before, medals_won(self.medal_marks, record))
        self.is_best = bool(record.rank_by) and (best is None or self._gain(best) > 0)
        is_new_medal = self.medals > medals_before
        self.is_triumph = game.won or is_new_medal or (self.is_best and best is not None)

        main, is_limited = self._main_figure(), board.setup.queue_only
        usual = self._usual_figures(main)
        label, self.merit = usual.pop(main)
        # A puzzle that has only so many pieces is solved or not, whatever figures its mods have.
        if board.setup.is_puzzle and mode.goal.has_target and (is_limited or not readings):
            if readings:
                usual = {main: (label, self.merit)} | usual
            elif main in self.shown:
                usual["score"] = label, self.merit
            label, self.merit = "", tr("Solved") if game.won else tr("Not yet")
        elif label.lower() in ("score", "time") and game.over:  # The number says which it is.
            label = board[Ending].reason if game.won else tr("Game over")
        if board.setup.known_deal and game.won and label == board[Ending].reason:
            label = ""  # There is no room for both.
        marks = map(part_words, (assistance_of(game), board.setup.known_deal))
        self.heading = tr_join(" · ", (mode_title(mode.name), label, *marks))
        self.standing, self.next_medal = self._standing(), self._next_medal(is_new_medal)
        self.medal_count = len(self.medal_marks)
        if (award := outcome.award) is not None:
            self.medals, self.medal_count = award.medals, len(MEDALS)
            won = _cheer(award.medals) if award.is_new else ""
            self.next_medal = tr_join(" ", (won, award.next_medal))
        self.figures = [*self.own.cards[:_CARDS]] or self._cards()
        on_cards = {name.upper() for name, _, _ in self.own.cards}
        self.others = [(name, text) for name, text, _ in self.own.cards[_CARDS:]]
        self.others += [
            (name, text) for name, text in usual.values() if name.upper() not in on_cards
        ]
        spare = _CARDS - len(self.figures)  # The game's own figures fill the cards that are left.
        self.figures += [(name, text, "") for name, text in self.others[:spare]]
        del self.others[:spare]
        if award is not None:  # Par may be counted in these.
            self.others.append((tr_context("of keys", "Presses"), tr_number(record.presses)))
        if ScreenPart.SEED in self.shown:  # For playing the same deal again.
            self.others.append((tr("Seed"), str(game.seed)))
        if ScreenPart.CLEARS in self.shown:
            self.others += [
                (name, tr_number(count)) for name, count in kinds_of_clear(game).items()
            ]

    def _main_figure(self) -> str:
        """The key of the figure in the headline. A race that was not finished has no time."""
        rank_by = self.game.board.setup.mode.rank_by
        ranked = [key_of(each.figure) for each in self._readings if each.figure.rank]
        if not ranked and rank_by == "time" and not self.game.won:
            return "lines" if ScreenPart.LINES in self.shown else "score"
        return ranked[0] if ranked else rank_by

    def _usual_figures(self, main: str) -> dict[str, tuple[str, str]]:
        """The figures that the game shows, and the `main` one in any case."""
        game = self.game
        usual = {
            "score": (tr("Score"), tr_number(game.score, ",")),
            "time": (tr("Time"), self._record.time),
            "lines": (tr("Lines"), tr_number(game.lines, ",")),
        }
        if not game.board.setup.mode.fixed_level:
            usual["level"] = tr("Level"), str(game.level)
        shown = {part for part in ScreenPart if part in self.shown or part == main}
        return with_readings(usual, self._readings, shown)

    def _cards(self) -> list[tuple[str, str, str]]:
        """Up to four figures on how the game was played, each as a label, a value and a remark."""
        game, record, best, shown = self.game, self._record, self._best, self.shown
        journal, setup, performance = game.journal, game.board.setup, record.performance
        rates, before = performance.as_text(), tr("pieces a second")
        if best and best.pieces:
            before = tr("best game {rate}", rate=best.performance.as_text()["PPS"])
        ideal = replace(performance, presses=performance.presses - journal.wasted)
        has_waste = journal.wasted and ScreenPart.FINESSE in shown
        fewest = tr("could be {rate}", rate=ideal.as_text()["KEYS/PIECE"]) if has_waste else ""
        holds = tr_plural("{count} hold", "{count} holds", journal.holds)
        faults = tr_plural("{count} fault", "{count} faults", journal.faults)
        cards = {
            ScreenPart.PPS: (tr("PPS"), rates["PPS"], before),
            ScreenPart.KEYS: (tr("Keys a piece"), rates["KEYS/PIECE"], fewest),
            ScreenPart.FINESSE: (tr("Finesse"), rates["FINESSE"], faults),
        }
        if game.attack and setup.mode.rank_by != "time" and not setup.is_puzzle:
            cards[ScreenPart.APM] = tr("APM"), rates["APM"], tr("attack a minute")
        cards[ScreenPart.PIECES] = (
            tr("Pieces"),
            tr_number(game.pieces),
            holds if ScreenPart.HOLD in shown else "",
        )
        return [card for part, card in cards.items() if part in shown][:_CARDS]

    def _gain(self, over: Record) -> float:
        """The amount by which this game beats a record. It is negative if it does not."""
        change = self._record.value - over.value
        return -change if over.lower_is_better else change

    def _standing(self) -> str:
        record, best = self._record, self._best
        if not record.rank_by or self.game.board.setup.is_puzzle:
            return self.own.why_unranked or self.game.board[Ending].reason or tr("Not finished")
        if best is None:
            return tr("Your first, and the one to beat")
        if not self.is_best and record.rank:
            return tr("No. {rank} · best {result}", rank=record.rank, result=best.merit)
        if not self.is_best:
            return tr("Best {result}", result=best.merit)
        if record.figure_text:
            return tr("Personal best")
        gain = self._gain(best)
        if best.lower_is_better:
            return tr("Personal best, by {seconds} s", seconds=tr_number(gain, ".2f"))
        return tr("Personal best, by {points}", points=tr_number(gain, ",.0f"))

    def _next_medal(self, is_new: bool) -> str:
        words = [_cheer(self.medals)] if is_new else []
        if self.medals < len(self.medal_marks) and not self.own.why_unranked:
            mark = self.medal_marks[self.medals]
            figure = next((each.figure for each in self._readings if each.figure.rank), None)
            if figure is not None:
                text = figure.words(int(mark) if mark == int(mark) else mark)
            elif self.game.board.setup.mode.rank_by == "time":
                text = clock_text(round(mark * 100), 100)
            else:
                text = tr_number(mark, ",.0f")
            words.append(tr("{medal} at {amount}", medal=MEDALS[self.medals], amount=text))
        return tr_join(" ", words)

    def _split_words(self, split: Split) -> tuple[str, str, str, float]:
        """A split's mark, its figure and its difference from the best, and the lead as a number."""
        mode = self.game.board.setup.mode
        is_time = mode.rank_by == "time" and not mode.goal.seconds
        mark = _mark_words(mode.goal, split.mark)
        own = clock_text(round(split.own * 1000), 1000) if is_time else tr_number(split.own, ",.0f")
        if split.best is None:
            return mark, own, "", 0
        lead = split.best - split.own if is_time else split.own - split.best
        return mark, own, lead_words(lead, is_time=is_time), lead
