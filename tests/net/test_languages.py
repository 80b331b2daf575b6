"""The game's own words cross the network translatable, and nothing else does."""

import json

import pytest

from tests.net.table import Table
from tests.net.test_sealing import answered_by
from tests.net.test_sockets import Room
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.content.languages import Language
from tetris_ecs.net import messages as wire
from tetris_ecs.net.text import MOST_CHARACTERS, MOST_DEPTH
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import Translatable, tr, tr_context, tr_join, tr_plural

GERMAN = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "The room is full, with {count} seat taken."
msgid_plural "The room is full, with {count} seats taken."
msgstr[0] "Voll: {count} Platz."
msgstr[1] "Voll: {count} Plätze."

msgid "You can still watch."
msgstr "Zuschauen geht noch."

msgid "{name} has joined."
msgstr "Neu dabei: {name}."

msgid "{name} is out. {reason}"
msgstr "{name} ist raus. {reason}"

msgid "Removed by the host."
msgstr "Vom Host entfernt."

msgctxt "a test"
msgid "Left"
msgstr "Übrig"
"""


@pytest.fixture
def german():
    LANGUAGES.user_folder.mkdir(parents=True)
    (LANGUAGES.user_folder / "de.po").write_text(GERMAN, "utf-8")
    return Language("de").translate


@pytest.fixture
def room():
    yield (room := Room())
    room.close()


def received(reason):
    return wire.decode(json.dumps(["Refused", {"reason": reason}]), wire.TO_CLIENT).reason


def crossed(words):
    return wire.decode(wire.encode(wire.Refused(reason=words)), wire.TO_CLIENT).reason


def test_a_refusal_and_a_notice_are_translatable_after_a_real_connection(room, german):
    for name in ("Bo", "Cy", "Left {name}"):
        room.join(name)
    refusal = room.join("Eve").problem
    assert refusal == "The room is full, with 4 seats taken. You can still watch."
    assert german(refusal) == "Voll: 4 Plätze. Zuschauen geht noch."
    lines = room.friend.chat.lines
    room.until(lambda: lines[-1].text == "Left {name} has joined.")
    assert german(lines[-1].text) == "Neu dabei: Left {name}."


def test_a_reason_inside_a_notice_is_translated_too(german):
    table = Table(3)
    table.start()
    table.host.remove(3)
    table.run(0.2)
    assert german(table.clients[0].round.out[2]) == "Ana 3 ist raus. Vom Host entfernt."


def test_chat_that_reads_like_the_games_words_stays_text(german):
    table = Table()
    table.clients[1].say("You can still watch.")
    table.run(0.2)
    assert german(table.clients[0].chat.lines[-1].text) == "You can still watch."
    said = {"member": 1, "name": "Bo", "text": {"message": "You can still watch."}}
    with pytest.raises(TetrisError, match="malformed"):
        wire.decode(json.dumps(["Said", said]), wire.TO_CLIENT)


def test_contexts_and_numerals_cross_and_the_rest_falls_back_on_english(german):
    parts = tr_context("a test", "Left"), tr_plural("{count} gnu", "{count} gnus", 1200)
    words = crossed(tr_join(" · ", parts))
    assert (words, german(words)) == ("Left · 1,200 gnus", "Übrig · 1.200 gnus")


def test_a_peers_phrase_is_no_format_string_and_has_no_control_characters():
    values = {"a": "\x1b[2J{b}", "b": "never"}
    phrase = {"message": "{a.__class__} {a!r} %s {0}\n {a}", "values": values}
    assert received(phrase) == "{a.__class__} {a!r} %s {0} [2J{b}"


def nested(depth, message="{a}", **fields):
    inner = nested(depth - 1, message, **fields) if depth > 1 else ""
    return {"message": message, "values": {"a": inner}, **fields}


@pytest.mark.parametrize(
    "phrase",
    [
        {"message": "Hello", "source": "mine/bundle.toml"},
        {"message": "{a}", "values": {"a": 7}},
        {"message": "a", "plural": "b", "count": "many"},
        "x" * (MOST_CHARACTERS + 1),
        nested(MOST_DEPTH + 1),
        nested(3, "{a}" * 50),
        nested(3, "{a}" * 50, plural="short", count=2),
    ],
    ids=["a file", "a value", "a count", "long", "deep", "repeated", "repeated in one form"],
)
def test_a_phrase_that_is_malformed_or_past_a_limit_is_refused(phrase):
    with pytest.raises(TetrisError, match="malformed"):
        received(phrase)


def test_our_own_words_go_as_english_if_they_are_past_a_limit():
    words = "Ana"
    for _ in range(MOST_DEPTH + 1):
        words = tr("{words}!", words=words)
    assert (crossed(words), type(crossed(words))) == (words, str)


@pytest.mark.parametrize(("step", "words"), [(-1, "an older release"), (1, "a newer release")])
def test_a_host_of_another_release_is_named_in_translatable_words(monkeypatch, step, words):
    def refuse(link, hello):
        monkeypatch.setattr(wire, "PROTOCOL", wire.PROTOCOL + step)
        with pytest.raises(wire.OtherRelease) as refusal:
            wire.decode(json.dumps(["Hello", hello]), (wire.Hello,))
        link.send(json.dumps(["Refused", {"reason": str(refusal.value)}]))

    problem = answered_by(refuse)[0].problem
    assert isinstance(problem, Translatable)
    assert problem.startswith(f"The host has {words}")
