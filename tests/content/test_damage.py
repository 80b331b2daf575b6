"""Every reader is given seeded damaged input. It may refuse it, but only with a `TetrisError`."""

import base64
import copy
import gzip
import json
import os
import random
import zlib

import pytest

from tests.app.editor.support import save
from tests.net.table import FOUR, WELL, Table, tap
from tests.support import DATA
from tetris_ecs import Action, Game, TetrisError
from tetris_ecs.ai.weights import read_weights
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files import places
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.files.toml_writer import retyped
from tetris_ecs.content.share_codes import import_text
from tetris_ecs.content.themes import load_theme
from tetris_ecs.net import messages as wire
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.settings import SettingsFile

TRIES = int(os.environ.get("DAMAGE_TRIES", 150))
STORED = DATA / "stored"
ODD = [0, -1, 1, 17, 201, 10**30, 0.5, 1e308, True, "", " ", "x", "#", "../x", "\n", "李" * 99]
ODD += [[], [[]], [0], [1, 2], ["a"], [[0, 0]], {}, {"a": 1}, [{}]]


def torn(data, dice):
    """Bytes that are cut short, changed, repeated or lost."""
    at, span = dice.randrange(len(data)), dice.choice((1, 1, 2, 9, 60))
    middle = dice.choice(
        (b"", dice.randbytes(span), data[at : at + span] * 2, bytes([dice.choice(data)]))
    )
    return data[:at] + middle + data[at + span :] * (dice.random() < 0.9)


def twisted(value, dice):
    """Well-formed data with one value that is wrong, or gone."""
    holder = value = copy.deepcopy(value)
    while holder:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.8:
            holder = holder[key]
        elif dice.random() < 0.15:
            del holder[key]
            break
        else:
            holder[key] = dice.choice(ODD)
            break
    return value


def outcomes(attempt):
    """Some damage must be refused, or the test would be feeding in nothing that matters."""
    dice, refused = random.Random(1), 0
    for _ in range(TRIES):
        try:
            attempt(dice)
        except TetrisError:
            refused += 1
    return refused


def briefly_played(game):
    for action in [*Action, Action.HARD_DROP]:
        game.tap(action)
    game.checksum()
    [each.presses for each in game.placements()[:2]]


def edited(path):
    document = Document.open(path)
    document.set(name="Edited")
    save(document, path)


def settings(path):
    places.home().mkdir(exist_ok=True)
    path.replace(places.home() / "settings.toml")
    file = SettingsFile()
    file.save(file.settings.model_copy(update={"calm": not file.settings.calm}))
    if file.problem is not None:
        raise file.problem


TYPED = {
    "shapes": (
        places.SHAPES.built_in["tetrominoes"],
        lambda p: (briefly_played(Game(shapes=p)), edited(p)),
    ),
    "puzzle": (STORED / "puzzle.toml", lambda p: (briefly_played(Game.from_puzzle(p)), edited(p))),
    "modern": (places.RULES.built_in["modern"], lambda path: briefly_played(Game(path))),
    "nes": (places.RULES.built_in["nes"], lambda path: briefly_played(Game(path))),
    "mode": (places.MODES.built_in["b-type"], lambda path: briefly_played(Game(mode=path))),
    "theme": (places.THEMES.built_in["green"], load_theme),
    "campaign": (
        STORED / "studio" / "campaign.toml",
        lambda path: (load_campaign(path), edited(path)),
    ),
    "weights": (places.WEIGHTS.built_in["dt10"], read_weights),
    "settings": (STORED / "home" / "settings.toml", settings),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", TYPED)
def test_a_typed_file(write, kind):
    sample, read = TYPED[kind]
    data, tables = sample.read_bytes(), read_toml(sample)

    def attempt(dice):
        damaged = torn(data, dice) if dice.random() < 0.3 else retyped("", twisted(tables, dice))
        read(write("damaged.toml", damaged))

    assert outcomes(attempt) > TRIES / 4


@pytest.mark.slow
def test_a_replay(write):
    data = (STORED / "match.replay").read_bytes()
    lines = [json.loads(line) for line in gzip.decompress(data).splitlines()]

    def attempt(dice):
        text = "".join(json.dumps(line) + "\n" for line in twisted(lines, dice))
        damaged = torn(data, dice) if dice.random() < 0.2 else gzip.compress(text.encode(), 1)
        playback = Playback(write("damaged.replay", damaged))
        playback.step(100)

    assert outcomes(attempt) > TRIES / 4


def test_a_share_code():
    code = (STORED / "share-code.txt").read_bytes()

    def attempt(dice):
        packed = zlib.compress(json.dumps(twisted(list(import_text(code.decode())), dice)).encode())
        damaged = (
            torn(code, dice)
            if dice.random() < 0.3
            else b"tetris-ecs-1:" + base64.urlsafe_b64encode(packed)
        )
        Document(*import_text(damaged.decode("latin-1")))

    assert outcomes(attempt) > TRIES / 4


def test_a_fumen():
    cases = json.loads((DATA / "fumen.json").read_text())

    def attempt(dice):
        case = dice.choice(cases)
        Document(*import_text(torn(case["code"].encode(), dice).decode("latin-1"), case["page"]))

    assert outcomes(attempt) > TRIES / 4


def test_the_scores(home, write):
    data = (STORED / "home" / "scores.db").read_bytes()

    def attempt(dice):
        write("home/scores.db", torn(data, dice))
        [(each.merit, each.replay_path) for each in high_scores.records()]

    assert outcomes(attempt) > TRIES / 10


@pytest.mark.slow
def test_network_messages_end_at_most_a_connection(monkeypatch):
    dice, encode, dropped = random.Random(1), wire.encode, 0

    def damaging(message):
        text = encode(message)
        if dice.random() < (0.01 if "Played" in text or "Relay" in text else 0.08):
            text = (
                torn(text.encode(), dice).decode("latin-1")
                if dice.random() < 0.2
                else json.dumps(twisted(json.loads(text), dice))
            )
        return text

    monkeypatch.setattr(wire, "encode", damaging)
    for _ in range(TRIES // 4):
        table = Table(3, **WELL)
        for game in table.start()[:1]:
            tap(game, *FOUR)
        table.run(0.5)
        dropped += any(client.problem for client in table.clients)
    assert dropped
