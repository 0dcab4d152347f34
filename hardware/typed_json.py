"""Changes entries of a JSON file that people edit, and leaves its comments and its layout."""

import json
import re
from typing import Any

_TOKEN = re.compile(
    r"""
      (?P<comment> //[^\n]* | /\*.*?\*/ | ^```[^\n]* )
    | " (?: [^"\\] | \\. )* " | ' (?: [^'\\] | \\. )* '
    | [][{}:,] | [^][{}:,\s/]+
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)

Token = re.Match[str]


def with_entry(text: str, key: str, value: Any) -> str:
    """`text` is one that `read_json` takes. None removes the entry. Plain JSON stays plain."""
    import json5

    signs, entries = _outermost(text)
    written = "" if value is None else f"{json.dumps(key)}: {json.dumps(value)}"
    for place, entry in enumerate(entries):
        if not entry or key not in json5.loads(f"{{{entry[0][0]}: 0}}"):
            continue
        start, end = entry[0].start(), entry[-1].end()
        inside = _TOKEN.finditer(text, start, end)
        comments = "".join(f"{token[0]}\n  " for token in inside if token["comment"])
        edits = [(start, end, comments + written)]
        if not written:
            commas = [sign for sign in signs[place : place + 2] if sign[0] == ","]
            edits += [(*comma.span(), "") for comma in commas[-1:]]
        return _edited(text, edits)
    if not written:
        return text
    end = len(text[: signs[-1].start()].rstrip())
    text = _edited(text, [(end, signs[-1].start(), f"\n  {written}\n")])
    return _edited(text, [(last.end(), last.end(), ",") for last in entries[-1][-1:]])


def _outermost(text: str) -> tuple[list[Token], list[list[Token]]]:
    """The outer braces with the commas between them, and the tokens in each gap."""
    signs: list[Token] = []
    gaps: list[list[Token]] = []
    depth = 0
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            continue
        depth -= token[0] in ("]", "}")
        if depth == 0 or (depth == 1 and token[0] == ","):
            signs.append(token)
            gaps.append([])
        else:
            gaps[-1].append(token)
        depth += token[0] in ("[", "{")
    return signs, gaps[:-1]


def _edited(text: str, edits: list[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text
