"""The close of an evening: its best moments, and then its champion."""

from collections.abc import Sequence
from itertools import groupby
from math import inf

from console import pace
from console.box import Box
from console.history.standings import Score, best_moments, counted, standings
from console.menus import ask_menu
from console.menus.leafing import leaf_through
from console.menus.waiting import patiently
from console.scenes import Button, Menu
from console.words.wording import Utterance

_MOST_NAMED = 3
_LEAST_GAMES = 2  # that make an evening of it, unless the host asks


def name_of(box: Box, score: Score) -> str:
    return score.name or box.texts("player", number=score.seat)


def has_a_champion(scores: Sequence[Score]) -> bool:
    return len(scores) > 1 and scores[0].points > 0


async def close_the_evening(box: Box) -> None:
    """Before the box is switched off, unless the champion has been crowned since the last game."""
    evening = box.store.tonight()
    games = await patiently(box, lambda: counted(box.store.games_of(evening)))
    if len(games) >= _LEAST_GAMES and games[-1].id != box.crowned_after:
        await crown(box, evening, stays=pace.APPLAUSE)


async def crown(box: Box, evening: int, stays: float = inf) -> None:
    """The scores stand, in case somebody calls for one more game."""
    texts = box.texts
    games = await patiently(box, lambda: counted(box.store.games_of(evening)))
    scores = await patiently(box, lambda: standings(games))
    if not has_a_champion(scores):
        return
    moments = await patiently(box, lambda: best_moments(games, texts))
    box.crowned_after = games[-1].id
    if moments:
        items = tuple(Button("", line.text, line.emblem) for line in moments)
        page = Menu(title=texts("evening.best_moments"), items=items)
        await leaf_through(box, [page], aloud=True)
    page = _champion(box, scores)
    box.stage.sound("award")
    seconds = box.stage.begin_line(Utterance(page.text, page.text))
    await ask_menu(box, page, box.stage.now + seconds + stays)
    box.stage.hush()


def _champion(box: Box, scores: Sequence[Score]) -> Menu:
    """With those who came next, if they are few enough to name."""
    texts = box.texts
    lines: list[str] = []
    named: list[str] = []
    for _, equals in groupby(scores, lambda score: score.rank):
        level = list(equals)
        names = [name_of(box, one) for one in level]
        named += names
        points = texts("evening.points", count=level[0].points)
        facts = {"count": len(names), "names": texts.listed(names), "points": points}
        if not lines:
            title = names[0] if len(names) == 1 else texts("evening.champions")
            line = "champion" if len(names) <= _MOST_NAMED else "tied"
            lines.append(texts(f"evening.{line}", **facts))
        elif len(named) <= _MOST_NAMED:
            line = "fewer_wins" if level[0].points == scores[0].points else "runner_up"
            lines.append(texts(f"evening.{line}", **facts))
    footer = (box.button("finish", "check", lit=True),)
    return Menu(title=title, emblem="laurel", text="\n".join(lines), footer=footer)
