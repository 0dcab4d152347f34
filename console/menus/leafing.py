"""Pages to leaf through, or to have read aloud."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from console import pace
from console.menus import ROLE, Venue, ask_menu
from console.scenes import Button, Menu
from console.stage import Input
from console.words.wording import Utterance, unsigned


async def leaf_through(
    box: Venue,
    pages: Sequence[Menu],
    *,
    start: int = 0,
    aloud: bool = False,
    more: str = "",
    overhear: Callable[[Input], None] | None = None,
) -> str:
    """Gives `more` or a page's tool, if tapped. Pages that are read `aloud` turn by themselves."""
    place = start % len(pages)
    turning = aloud
    while place < len(pages):
        page = replace(pages[place], footer=_leafing_footer(box, place, len(pages), aloud, more))
        action = await _read_aloud(box, page) if aloud else ""
        if not action and turning:
            action = await ask_menu(box, page, box.stage.now + box.pace.news) or "next"
        box.stage.hush()
        while not action or action.startswith(ROLE):
            turning = False  # whoever tries a sound wants to stay on its page
            action = await ask_menu(box, page, overhear=overhear)
        if action in ("skip", "close"):
            return ""
        if action in (more, *(tool.action for tool in page.tools)):
            return action
        if action == "previous":
            turning = False
            place -= 1
        else:
            place += 1
    return ""


def _leafing_footer(
    box: Venue, place: int, count: int, aloud: bool, more: str
) -> tuple[Button, ...]:
    footer = [box.button("skip" if aloud else "close")]
    if more:
        footer.append(box.button(more, "trash"))
    footer.append(Button("previous", emblem="arrow_left", repeats=True) if place else Button(""))
    footer.append(Button("", f"{place + 1} / {count}" if count > 1 else ""))
    if place == count - 1:
        footer.append(box.button("finish", "check", lit=True))
    else:
        footer.append(replace(box.button("next", "arrow_right", lit=True), repeats=True))
    return tuple(footer)


async def _read_aloud(box: Venue, page: Menu) -> str:
    """Each line is lit as it is read, and a role's sound opens its line. A tap ends the reading."""
    stage = box.stage
    if page.text and (action := await _say(box, page, page.text)):
        return action
    for item in page.items:
        items = tuple(replace(other, lit=other is item) for other in page.items)
        marked = replace(page, items=items)
        if item.action.startswith(ROLE):
            stage.sound(item.action)
            if action := await ask_menu(box, marked, stage.now + pace.ROLE_SOUND):
                return action
        if action := await _say(box, marked, item.label):
            return action
    return ""


async def _say(box: Venue, page: Menu, text: str) -> str:
    stage = box.stage
    seconds = stage.begin_line(Utterance(text, unsigned(text)))
    action = await ask_menu(box, page, stage.now + seconds + pace.BREATH)
    patience = stage.now + pace.LATE_SPEECH
    while not action and stage.speaker.speaking() and stage.now < patience:
        action = await ask_menu(box, page, stage.now + pace.GLANCE)
    return action
