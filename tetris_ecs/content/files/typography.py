"""Makes TOML of text that has been through a word processor or a web page.

Those put curly quotes, no-break spaces and minus signs where TOML wants plain ones. Inside a string
or a comment they are the author's own, and stay.
"""

import re

_MARKS = re.compile("[“”„‘’\u00a0−]")
_PLAIN = str.maketrans({"\u00a0": " ", "−": "-"})
# A quote closes a string only if what follows it could follow a value or a key.
_END = r"(?=[ \t\u00a0]*+(?:[,\]}#=.\n]|\Z))"
# The first that fits is taken. One that is never closed is taken whole, so it is scanned only once.
_TOKEN = re.compile(
    rf'''\#[^\n]*
    | """(?:[^"\\]|\\.|"(?!""))*+"{{3,5}}
    | \'\'\'(?:[^']|'(?!''))*+'{{3,5}}
    | "(?:[^"\\\n]|\\.)*+"{_END}
    | '[^'\n]*+'{_END}
    | ["“”„]{{3}}(?P<long>.*?)(?:["“”]{{3}}|(?P<open>\Z))
    | ['‘’]{{3}}(?P<long_literal>.*?)(?:['‘’]{{3}}|(?P<open_literal>\Z))
    | “(?P<nested>(?:[^“”\n]|“[^“”\n]*+”)*+)”{_END}
    | ["“”„](?P<short>[^\n]*?)["“”]{_END}
    | ['‘’](?P<literal>[^\n]*?)['‘’]{_END}
    | ["“”„'‘’][^\n]*
    | (?P<between>[\u00a0−])''',
    re.VERBOSE | re.DOTALL,
)


def straightened(text: str) -> str:
    """The text with plain marks round and between its values. Sound TOML comes back as it is."""
    return _TOKEN.sub(_plain, text) if _MARKS.search(text) else text


def _plain(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "between":
            return token[0].translate(_PLAIN)
        case "long":
            return f'"""{token["long"]}"""'
        case "long_literal":
            return f"'''{token['long_literal']}'''"
        case "literal":
            return f"'{token['literal']}'"
        case "short" | "nested" as kind:
            return '"' + re.sub(r'(?<!\\)"', r'\\"', token[kind]) + '"'
    return token[0]
