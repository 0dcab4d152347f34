"""A game's log as pages: lines of text, and each ballot as a picture."""

from collections.abc import Callable, Sequence
from itertools import groupby

from console.history.recap import Chapter, StoryLine, public_story
from console.menus import Venue
from console.menus.leafing import leaf_through
from console.room import Room
from console.scenes import Bar, Button, Ledger, Menu
from console.stage import Input
from engine.protocol import EVERYONE, Event, Kind

_LINES = 5
_BARS = 4
_POLLS = 9
RECORD = Button("record", emblem="history")


async def show_record(room: Room, overhear: Callable[[Input], None] | None = None) -> None:
    """All that the table has been told, opened at the latest page."""
    events = list(room.as_it_was().events)
    for aside in reversed(room.takeovers.asides()):
        events.insert(aside.after, Event(Kind.NEWS, aside.name, EVERYONE, (aside.seat,)))
    story = public_story(events, room.words.with_signs())
    pages = story_pages(room, story, "menu.record") + _ledgers(room)
    await leaf_through(room, pages, start=-1, overhear=overhear)


def _ledgers(room: Room) -> list[Menu]:
    """The last page is the full one, since it is the one that opens."""
    polls = tuple(room.narrator.polls(room.record))
    texts = room.texts
    return [
        Menu(
            title=texts("ledger.title"),
            ledger=Ledger(
                tuple(room.words.with_signs().names),
                polls[max(0, end - _POLLS) : end],
                texts("ledger.round"),
                (texts("ledger.team"), texts("ledger.leader")),
            ),
        )
        for end in reversed(range(len(polls), 0, -_POLLS))
    ]


def with_the_record(room: Room) -> tuple[Button, ...]:
    """The tools of a question, in a game whose past teams bear on every answer."""
    return (*room.open_tools, RECORD) if room.narrator.polls(room.record) else room.open_tools


def story_pages(box: Venue, chapters: Sequence[Chapter], empty_title: str) -> list[Menu]:
    pages = [page for chapter in _with_no_lone_line(chapters) for page in pages_of(chapter)]
    nothing = box.texts("menu.nothing_yet")
    return pages or [Menu(title=box.texts(empty_title), emblem="hourglass", text=nothing)]


def _with_no_lone_line(chapters: Sequence[Chapter]) -> list[Chapter]:
    """A line that would have a page to itself joins the text beside it, under its own heading."""
    parts: list[Chapter] = []
    for chapter in chapters:
        for _, lines in groupby(chapter.lines, lambda line: line.ballot):
            part = Chapter(chapter.title, tuple(lines))
            last = parts[-1] if parts else None
            if last is None or last.lines[0].ballot or part.lines[0].ballot:
                parts.append(part)
            elif len(part.lines) == 1:
                parts[-1] = Chapter(last.title, (*last.lines, _headed(part)))
            elif len(last.lines) == 1:
                parts[-1] = Chapter(part.title, (_headed(last), *part.lines))
            else:
                parts.append(part)
    return parts


def _headed(lone: Chapter) -> StoryLine:
    (line,) = lone.lines
    return line._replace(text=f"{lone.title.partition(':')[0]}: {line.text}")


def cast_pages(cast: Chapter) -> list[Menu]:
    """In two columns, if one will not hold it."""
    items = tuple(Button("", line.text, line.emblem) for line in cast.lines)
    columns = 1 if len(items) <= _LINES else 2
    parts = _even(len(items), columns * _LINES)
    return [Menu(title=cast.title, items=items[part], columns=columns) for part in parts]


def pages_of(chapter: Chapter, most: int = _LINES) -> list[Menu]:
    pages = []
    for ballot, lines in groupby(chapter.lines, lambda line: line.ballot):
        if ballot:
            bars = tuple(Bar(*row) for row in ballot.rows)
            pages += [Menu(title=ballot.title, bars=bars[part]) for part in _even(len(bars), _BARS)]
        else:
            items = tuple(Button("", line.text, line.emblem, lit=line.turning) for line in lines)
            parts = _even(len(items), most)
            pages += [Menu(title=chapter.title, items=items[part]) for part in parts]
    return pages


def _even(count: int, most: int) -> list[slice]:
    """So that the last page is not a single line."""
    pages = -(-count // most)
    return [slice(n * count // pages, (n + 1) * count // pages) for n in range(pages)]
