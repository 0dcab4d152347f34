"""Past games, their recaps, and each player's record."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil

from console.audio.cache import forget_speech
from console.box import Box
from console.history.age import when_saved
from console.history.recap import Chapter, StoryLine, recap
from console.history.standings import WIN, Score, counted, standings
from console.history.tale import tale
from console.lobby.champion import crown, has_a_champion, name_of
from console.menus import ask_menu, confirm, notice
from console.menus.leafing import leaf_through
from console.menus.pages import Pages
from console.menus.story import cast_pages, pages_of, story_pages
from console.menus.waiting import patiently
from console.players import folded
from console.scenes import Button, Menu
from console.store import PlayerRecord, SavedGame, Summary, files
from console.words.names import names
from console.words.signs import emblem_of

_PAGE = 5
_SCORES_A_PAGE = 8  # under the sentence that explains them
_EVERY_MOVE = "every_move"


async def _delete(box: Box, question: str, deletion: Callable[[], None]) -> bool:
    """Asks first. True if the answer was yes."""
    texts = box.texts
    means = texts("menu.for_good")
    if box.data and files.stores_set_aside(box.data):
        means += "\n" + texts("menu.set_aside_too")
    if not await confirm(box, question, means, "trash"):
        return False
    deletion()
    if not await patiently(box, lambda: box.store.is_scrubbed):
        await notice(box, texts("trouble.not_deleted"), texts("trouble.not_deleted_means"))
    return True


async def tell_recap(box: Box, id: int, *, deletable: bool = False) -> None:
    """The short story, from which every move is one tap away."""
    if (saved := box.store.game(id)) is None:
        await leaf_through(box, story_pages(box, [], "button.recap"))
        return
    box.stage.game = saved.game
    texts = box.texts
    more = "delete" if deletable else ""
    cast, story = await patiently(box, lambda: tale(saved, texts, with_signs=True))
    tools = (Button(""), box.button(_EVERY_MOVE, "history"))
    pages = [replace(page, tools=tools) for page in (*cast_pages(cast), *pages_of(story, 4))]
    action = await leaf_through(box, pages, more=more)
    if action == _EVERY_MOVE:
        chapters = await patiently(box, lambda: recap(saved, texts, with_signs=True))
        action = await leaf_through(box, story_pages(box, chapters, "button.recap"), more=more)
    if action:
        await _delete(box, texts("menu.delete_game"), lambda: box.store.delete_game(id))


class _Leafing:
    """The pages of a list of games, which is too long to be read whole."""

    def __init__(self) -> None:
        self.befores: list[int | None] = [None]  # where each page so far begins

    def arrows(self, games: Sequence[object]) -> tuple[Button, Button]:
        return (
            Button("previous", emblem="arrow_left") if len(self.befores) > 1 else Button(""),
            Button("next", emblem="arrow_right") if len(games) > _PAGE else Button(""),
        )

    def turn(self, action: str, games: Sequence[Summary | SavedGame]) -> None:
        if action == "next":
            self.befores.append(games[_PAGE - 1].id)
        elif action == "previous":
            self.befores.pop()


async def history(box: Box) -> int | None:
    """Gives the abandoned game that the host wants to go on with, if any."""
    texts = box.texts
    pages = _Leafing()
    while True:
        games = box.store.history(_PAGE + 1, pages.befores[-1])
        items = [
            Button(
                f"game:{game.id}",
                texts(
                    "menu.past_game",
                    date=game.started[:10]
                    if game.date_is_sure
                    else texts("menu.undated", id=game.id),
                    game=texts.title(game.game),
                    count=len(game.names),
                ),
                f"{game.game}/{game.game}",
                texts.in_game(game.game)(f"winner.{game.winner}", count=game.winners),
            )
            for game in games[:_PAGE]
        ]
        footer = [box.button("close"), box.button("players", "star")]
        if box.store.unfinished(1):
            footer.append(box.button("unfinished", "resume"))
        menu = _page(box, texts("button.history"), items, (*footer, *pages.arrows(games)))
        kind, _, id = (await ask_menu(box, menu)).partition(":")
        pages.turn(kind, games)
        if kind == "close":
            return None
        if kind == "players":
            await scoreboard(box, None)
        elif kind == "game":
            await tell_recap(box, int(id), deletable=True)
        elif kind == "unfinished" and (chosen := await _unfinished(box)) is not None:
            return chosen


async def _unfinished(box: Box) -> int | None:
    texts = box.texts
    pages = _Leafing()
    while games := box.store.unfinished(_PAGE + 1, pages.befores[-1]):
        items = tuple(
            Button(
                f"game:{place}",
                texts("menu.set_up", game=texts.title(g.game), count=len(g.players)),
                f"{g.game}/{g.game}",
                when_saved(box.store.age(g), texts),
            )
            for place, g in enumerate(games[:_PAGE])
        )
        footer = (box.button("back", "arrow_left"), *pages.arrows(games))
        menu = Menu(title=texts("button.unfinished"), items=items, footer=footer)
        kind, _, place = (await ask_menu(box, menu)).partition(":")
        pages.turn(kind, games)
        if kind == "back":
            break
        if kind == "game" and await _goes_on(box, games[int(place)], items[int(place)]):
            return games[int(place)].id
    return None


async def _goes_on(box: Box, game: SavedGame, line: Button) -> bool:
    texts = box.texts
    text = f"{line.value}\n{', '.join(names(game.players, texts))}"
    footer = (
        box.button("back", "arrow_left"),
        box.button("delete", "trash"),
        box.button("resume", "resume", lit=True),
    )
    action = await ask_menu(
        box, Menu(title=line.label, emblem=line.emblem, text=text, footer=footer)
    )
    if action == "delete":
        await _delete(box, texts("menu.delete_game"), lambda: box.store.delete_game(game.id))
    return action == "resume"


async def scoreboard(box: Box, evening: int | None) -> None:
    """Points for one evening, or wins of all time."""
    texts = box.texts
    title = texts("button.players" if evening is None else "menu.tonight")
    pages = Pages(2 * _PAGE if evening is None else _SCORES_A_PAGE)
    while True:
        records = await patiently(box, lambda: box.store.records(evening))
        footer = [box.button("close")]
        if evening is None:
            lines = pages.of(_by_wins(box, records))
        else:
            scores = await patiently(box, lambda: standings(counted(box.store.games_of(evening))))
            lines = pages.of(_by_points(box, scores, records))
            if has_a_champion(scores):
                footer.append(box.button("crown", "laurel"))
        menu = _page(box, title, lines, (*footer, *pages.arrows()))
        if lines and evening is not None:
            menu = replace(menu, text=texts("evening.points_mean", win=WIN))
        if len(lines) > (_PAGE if evening is None else _SCORES_A_PAGE // 2):
            menu = replace(menu, items=_down_two_columns(lines), columns=2)
        kind, _, number = (await ask_menu(box, menu)).partition(":")
        if kind == "close":
            return
        if kind == "crown" and evening is not None:
            await crown(box, evening)
        elif not pages.turn(kind):
            await _player(box, records[int(number)])


def _by_wins(box: Box, records: Sequence[PlayerRecord]) -> list[Button]:
    """Equal wins share a place, and the next place is skipped: 1, 2, 2, 4."""
    places = _places([record.wins for record in records])
    return [
        Button(
            f"player:{n}",
            f"{place}. {one.name}",
            "star" if place == 1 and one.wins else "person",
            _score(box, one.wins, one.games),
        )
        for n, (place, one) in enumerate(zip(places, records, strict=True))
    ]


def _by_points(box: Box, scores: Sequence[Score], records: Sequence[PlayerRecord]) -> list[Button]:
    actions = {folded(record.name): f"player:{n}" for n, record in enumerate(records)}
    return [
        Button(
            actions.get(folded(one.name), ""),
            f"{place}. {name_of(box, one)}",
            emblem_of(one.sign),
            box.texts("evening.points", count=one.points),
        )
        for place, one in zip(_places([one.rank for one in scores]), scores, strict=True)
    ]


def _places(ranks: Sequence[object]) -> list[int]:
    firsts: dict[object, int] = {}
    return [firsts.setdefault(rank, place) for place, rank in enumerate(ranks, start=1)]


def _down_two_columns(lines: Sequence[Button]) -> tuple[Button, ...]:
    """A menu fills row by row, but a ranking is read downwards."""
    half = ceil(len(lines) / 2)
    return tuple(line for start in range(half) for line in lines[start::half])


async def _player(box: Box, record: PlayerRecord) -> None:
    texts = box.texts
    chapters = []
    for game, roles in record.by_game.items():
        own = texts.in_game(game)
        wins, games = map(sum, zip(*roles.values(), strict=True))
        total = f"{texts.title(game)}: {_score(box, wins, games)}"
        lines = [StoryLine(total, f"{game}/{game}", turning=True)]
        lines += [
            StoryLine(f"{own.role(role)}: {_score(box, *score)}", f"{game}/{role}")
            for role, score in roles.items()
        ]
        chapters.append(Chapter(record.name, tuple(lines)))
    pages = story_pages(box, chapters, "button.players")
    question = texts("menu.delete_player", name=record.name)
    if not await leaf_through(box, pages, more="delete"):
        return
    if await _delete(box, question, lambda: box.store.delete_player(record.name)):
        await patiently(box, forget_speech)


def _score(box: Box, wins: int, games: int) -> str:
    return box.texts("menu.score", wins=wins, count=games)


def _page(box: Box, title: str, items: Sequence[Button], footer: tuple[Button, ...]) -> Menu:
    if items:
        return Menu(title=title, items=tuple(items), footer=footer)
    return Menu(title=title, emblem="hourglass", text=box.texts("menu.no_history"), footer=footer)
