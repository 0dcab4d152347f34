"""A game in a few pages: who was who, and what decided it."""

from console.history.drama import drama_of
from console.history.recap import Chapter, retelling, who_was_who, wording_of
from console.store import SavedGame
from console.words.texts import Texts

_MOST_LINES = 12


def tale(saved: SavedGame, texts: Texts, *, with_signs: bool = False) -> tuple[Chapter, Chapter]:
    """Slow for a long game, so never on the loop."""
    words = wording_of(saved, texts, with_signs=with_signs)
    lines = retelling(saved, drama_of(saved), words, _MOST_LINES)
    cast = who_was_who(dict(enumerate(saved.roles, start=1)), saved.sides, words)
    return cast, Chapter(words.text("head", "replay"), tuple(lines.values()))
