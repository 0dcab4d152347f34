"""Turns a view into the message that the page draws."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import assets
from console.handsets.phones.own_pages import plain
from console.handsets.phones.phone import Doing, Phone
from console.handsets.phones.view import View
from console.handsets.phones.wire import Message
from console.words.signs import INK_OF, SIGN_FOR
from console.words.texts import Texts

_WORDS = ("name", "join", "lock", "hold", "read_role", "away", "keep", "may_lock")


def notice(texts: Texts, key: str) -> Message:
    return _message(texts, plain(texts, key))


def invitation(texts: Texts, key: str) -> Message:
    """A seat that moves to a new phone has its name already."""
    return _message(texts, replace(plain(texts, key), form=True, named=key == "take_over"))


def whole_page(texts: Texts, phone: Phone, view: View, sign: str) -> Message:
    """The view, with all that is this phone's own."""
    message: Message = _message(texts, view) | {
        "name": phone.shown_name,
        "sign": _sign(sign) if sign else None,
        "question": phone.question,
        "serial": phone.serial,
        "card": phone.card and _drawn(phone.card._asdict(), texts.game),
    }
    if view.story:
        message["signs"] = {letter: _sign(emblem) for letter, emblem in SIGN_FOR.items()}
    if phone.doing is Doing.RENAME:
        message["words"]["join"] = texts("button.finish")
    return message


def _sign(emblem: str) -> dict[str, Any]:
    return {"emblem": emblem, "ink": INK_OF[emblem]}


def _message(texts: Texts, view: View) -> Message:
    return {
        "type": "view",
        "language": texts.language,
        "words": {word: texts(f"phone.word.{word}") for word in _WORDS},
        **_drawn(vars(view), texts.game),
        "choices": [_drawn(choice._asdict(), texts.game) for choice in view.choices],
        "story": [
            {"title": title, "lines": [_drawn(line._asdict(), texts.game) for line in lines]}
            for title, lines in view.story
        ],
    }


def _drawn(fields: Mapping[str, Any], game: str) -> dict[str, Any]:
    """With the emblem's name as the page knows it."""
    emblem = fields["emblem"] and assets.symbol_id(assets.emblem(fields["emblem"], game))
    return {**fields, "emblem": emblem}
