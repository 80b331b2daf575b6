"""A mod's changes of presentation, and the cards of a question that are locked or in focus."""

import pytest

from tetris_ecs import Card, Game, Mod, Phase, TetrisError
from tetris_ecs.content.presentations import presentation_of
from tetris_ecs.engine.board.messages import CardPicked
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.questions import IGNORE_KEYS_STEPS, Asking
from tetris_ecs.rules.errors import ModError


def game_that(act, mod=None, on=1, **options):
    mod = mod or Mod(name="mine")
    mod.system(Phase.SCORE)(lambda board: act(board) if board.ticks == on else None)
    game = Game(mods=[mod], seed=1, **options)
    game.tick(on)
    return game


def test_the_beat_starts_again_at_the_new_tempo_and_a_copy_keeps_it():
    mod = Mod(name="mine")
    slow = mod.presentation("Slow", tempo=60)
    game = game_that(lambda board: board.present(slow), mod, on=45).copy()
    beats = []
    for _ in range(130):
        game.tick()
        beats += [game.ticks] * game.board.on_beat()
    assert beats == [46, 105, 165]
    assert (game.board.beat, presentation_of(game.board).title) == (130 / 60, "Slow")


def test_what_a_presentation_leaves_out_is_the_modes(write):
    mode = write("home/modes/mine.toml", 'tune = "lanterns"\nbackdrop = "stars"\ntempo = 90')
    for declared, wanted in (
        ({"tune": "extra-life"}, ("", "extra-life", "stars")),
        ({"theme": "green"}, ("green", "lanterns", "")),
    ):
        mod = Mod(name="mine")
        part = mod.presentation(**declared)
        game = game_that(lambda board, part=part: board.present(part), mod, mode=mode)
        game.tick(40)
        shown = presentation_of(game.board)
        assert ((shown.theme, shown.tune, shown.backdrop), game.board.beat) == (wanted, 1)


def test_the_checksum_has_the_beat_and_nothing_that_only_the_scenery_reads():
    def checksum(tempo, cue):
        mod = Mod(name="mine")
        part = mod.presentation(tempo=tempo)
        return game_that(lambda b: (b.present(part), b.set_scenery(cue=cue)), mod).checksum()

    assert checksum(60, 0.5) == checksum(60, -1) != checksum(61, 0.5)


def test_the_scenery_is_kept_within_its_range():
    state = game_that(lambda board: board.set_scenery(progress=7, cue=-3)).board[Presenting]
    assert (state.progress, state.cue) == (1, -1)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda board: board.present("meadow"), "not what mod.presentation gave back"),
        (lambda board: board.present(Mod().presentation("A")), "not what mod.presentation"),
        (lambda board: board.set_scenery(cue=float("nan")), "cue is a number from -1 to 1"),
        (lambda board: board.set_scenery(progress="half"), "progress is a number from 0 to 1"),
        (lambda board: board.unlock(3), "the name of a theme or a tune"),
        (lambda board: board.ask("?", [Card("a", locked=True)]), "every card is locked"),
        (lambda board: board.ask("?", ["a", "b"], focus=2), "up to 1, not 2"),
    ],
)
def test_a_mistake_is_named(act, words):
    with pytest.raises(ModError, match=words):
        game_that(act)


@pytest.mark.parametrize("given", [{"tempo": 5}, {"tempo": "fast"}, {"theme": None}, {"title": 3}])
def test_a_bad_declaration_is_refused(given):
    with pytest.raises(TetrisError, match=f"{next(iter(given))} is "):
        Mod().presentation(**given)


def test_the_focus_passes_over_locked_cards_and_none_can_be_picked():
    cards = [Card(title, locked=title in "acf") for title in "abcdef"]
    game = game_that(lambda board: (board.ask("1", cards, focus=2), board.ask("2", cards)))
    asking, seen = game.board[Asking], []
    game.tick(IGNORE_KEYS_STEPS)
    for key in ("right", "right", "right", "left", "left"):
        seen.append(asking.focus)
        game.tap(key)
    assert seen == [3, 4, 1, 3, 1]
    game.tell(CardPicked(0))  # As a peer might send it.
    game.tick()
    assert game.question.title == "1"
    game.tap("hard_drop")
    assert (game.question.title, asking.focus) == ("2", 1)
