"""The upgrades and their synergies, and how they are offered and taken.

What each one does is in stages.py, lines.py, pieces.py or stack.py.
"""

from typing import NamedTuple

from tetris_ecs import Board, Card, CardChosen, tr, tr_context, tr_join

from .run import Record, Run, mod

click, chime = mod.sound("take.wav"), mod.sound("unlock.wav")

CARDS_OFFERED = 3


class Upgrade(NamedTuple):
    title: str
    about: str
    price: str = ""
    stage: int = 1  # It is offered once any run has reached this stage.
    stacks: bool = True  # It can be taken again, and then does more.

    @property
    def sentences(self) -> list[str]:
        return [self.about, tr("Price: {price}", price=self.price)] if self.price else [self.about]


UPGRADES = [
    FEATHER := Upgrade(
        tr_context("upgrade", "Feather"),
        tr("Pieces fall a third more slowly."),
    ),
    GLUE := Upgrade(
        tr_context("upgrade", "Glue"),
        tr("A piece can slide for longer before it locks."),
    ),
    BROOM := Upgrade(
        tr_context("upgrade", "Broom"),
        tr("The bottom three rows go now, and count as lines."),
    ),
    DAM := Upgrade(
        tr_context("upgrade", "Dam"),
        tr("Junk waits four pieces longer to rise."),
    ),
    RULER := Upgrade(
        tr_context("upgrade", "Ruler"),
        tr("You get an extra long piece in every twelve."),
    ),
    CROWN := Upgrade(
        tr_context("upgrade", "Crown"),
        tr("A clear of four rows counts three lines more."),
    ),
    SHOVEL := Upgrade(
        tr_context("upgrade", "Shovel"),
        tr("Each row of junk counts one line more."),
    ),
    DRUM := Upgrade(
        tr_context("upgrade", "Drum"),
        tr("A clear straight after a clear counts two lines more."),
    ),
    ANVIL := Upgrade(
        tr_context("upgrade", "Anvil"),
        tr("Each clear counts a line more."),
        price=tr("Pieces fall twice as fast."),
    ),
    PLUMB := Upgrade(
        tr_context("upgrade", "Plumb"),
        tr("The gaps in the junk line up."),
        stage=2,
        stacks=False,
    ),
    HEART := Upgrade(
        tr_context("upgrade", "Heart"),
        tr("Once, a stack near the top loses its upper half."),
        stage=3,
    ),
    LEAP := Upgrade(
        tr_context("upgrade", "Leap"),
        tr("Skip this stage."),
        price=tr("Five rows of junk rise."),
        stage=4,
        stacks=False,
    ),
    LIGHTNING := Upgrade(
        tr_context("upgrade", "Lightning"),
        tr("Clear two rows, and the top four blocks go."),
        stage=4,
    ),
    EMBER := Upgrade(
        tr_context("upgrade", "Ember"),
        tr("One piece in ten burns away all that it touches."),
        stage=5,
    ),
    BLINDFOLD := Upgrade(
        tr_context("upgrade", "Blindfold"),
        tr("Pieces fall half as fast."),
        price=tr("They have no ghost."),
        stage=6,
        stacks=False,
    ),
    MORTAR := Upgrade(
        tr_context("upgrade", "Mortar"),
        tr("Every eighth piece fills the lowest hole."),
        stage=6,
    ),
    SHORTCUT := Upgrade(
        tr_context("upgrade", "Shortcut"),
        tr("Every stage asks for two lines fewer."),
        stage=7,
    ),
    SIEVE := Upgrade(
        tr_context("upgrade", "Sieve"),
        tr("No more S or Z pieces."),
        price=tr("Junk rises sooner."),
        stage=8,
        stacks=False,
    ),
    HOURGLASS := Upgrade(
        tr_context("upgrade", "Hourglass"),
        tr("A clear slows the fall for two seconds."),
        stage=8,
    ),
    QUAKE := Upgrade(
        tr_context("upgrade", "Quake"),
        tr("As a stage begins, blocks fall into holes."),
        stage=9,
        stacks=False,
    ),
]
BY_TITLE = {upgrade.title: upgrade for upgrade in UPGRADES}
PICTURES = {title: mod.image(f"{title.lower()}.png") for title in BY_TITLE}


class Synergy(NamedTuple):
    """A further effect, for a run that has both of two upgrades."""

    name: str
    about: str
    parts: tuple[Upgrade, Upgrade]


SYNERGIES = [
    CORONATION := Synergy(
        tr_context("synergy", "Coronation"),
        tr("A clear of four brings a long piece."),
        (RULER, CROWN),
    ),
    GALILEO := Synergy(
        tr_context("synergy", "Galileo"),
        tr("Anvils no longer make pieces fall faster."),
        (FEATHER, ANVIL),
    ),
    MINESHAFT := Synergy(
        tr_context("synergy", "Mineshaft"),
        tr("Junk counts yet another line more."),
        (SHOVEL, PLUMB),
    ),
    WILDFIRE := Synergy(
        tr_context("synergy", "Wildfire"),
        tr("Fire spreads one block further."),
        (EMBER, LIGHTNING),
    ),
    PHOENIX := Synergy(
        tr_context("synergy", "Phoenix"),
        tr("Hearts come back with each stage."),
        (EMBER, HEART),
    ),
    LANDSLIDE := Synergy(
        tr_context("synergy", "Landslide"),
        tr("Every clear is a quake."),
        (DRUM, QUAKE),
    ),
]


def count(board: Board, upgrade: Upgrade) -> int:
    return board[Run].taken.count(upgrade.title)


def has(board: Board, synergy: Synergy) -> bool:
    return all(count(board, part) for part in synergy.parts)


def completed_by(upgrade: Upgrade, taken: list[str]) -> list[Synergy]:
    """The synergies that this upgrade would add to those that have been taken."""
    return [
        synergy
        for synergy in SYNERGIES
        if [part for part in synergy.parts if part.title not in taken] == [upgrade]
    ]


def offer(board: Board, unlocked: list[Upgrade]) -> None:
    """Ask for a choice of upgrades. Those that have just been `unlocked` are sure to be there."""
    pool = [
        each
        for each in UPGRADES
        if each.stage <= board[Record].best_stage
        and each not in unlocked
        and (each.stacks or not count(board, each))
    ]
    offered = unlocked[:CARDS_OFFERED]
    while len(offered) < CARDS_OFFERED:
        offered.append(pool.pop(board.roll(len(pool))))
    board.ask(question_for(unlocked), [card_for(board, upgrade) for upgrade in offered])


def question_for(unlocked: list[Upgrade]) -> str:
    if not unlocked:
        return tr("Choose an upgrade")
    if unlocked[1:]:
        return tr("Two upgrades are unlocked for good")
    return tr("{upgrade} is unlocked for good", upgrade=unlocked[0].title)


def card_for(board: Board, upgrade: Upgrade) -> Card:
    """Its card hints at a synergy that it would make, and names one that has been made before."""
    lines = upgrade.sentences
    for synergy in completed_by(upgrade, board[Run].taken)[:1]:
        [other] = [part for part in synergy.parts if part != upgrade]
        if synergy.name in board[Record].synergies:
            lines.append(tr("It makes {synergy}.", synergy=synergy.name))
        else:
            lines.append(tr("It goes with {upgrade}.", upgrade=other.title))
    return Card(upgrade.title, tr_join("\n", lines), PICTURES[upgrade.title])


@mod.on(CardChosen)
def take(board: Board, event: CardChosen) -> None:
    """The other modules import this one, so their handlers come later, and see the new upgrade."""
    if event.title not in BY_TITLE:  # Another mod has asked.
        return
    made, known = completed_by(BY_TITLE[event.title], board[Run].taken), board[Record].synergies
    board[Run].taken.append(event.title)
    board.play(chime if made else click)
    for synergy in made:
        board.announce(synergy.name)
        if synergy.name not in known:
            known.append(synergy.name)
