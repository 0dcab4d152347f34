"""The host's choice between the sheet's night and the quick one."""

from console.box import Box
from console.director.night import dial_time, steps_of
from console.director.quick_night import may_be_quick
from console.menus import ask_menu
from console.pace import LATE
from console.room import Room
from console.scenes import Button, Menu

NIGHT = "night"
# Seconds of narration, fitted to the traces of `nattbord demo`.
_DUSK = 11
_EACH_CALL = 7.5
_ALL_AT_ONCE = 16
_EACH_AT_ONCE = 2.5


def seconds_of(room: Room) -> dict[str, float]:
    """About how long the first night of each kind lasts at this table, with prompt hands."""
    steps = steps_of(room)
    names = (room.setup.players + 1) * (room.pace.call + LATE)
    return {
        "sheet": _DUSK + sum(_EACH_CALL + dial_time(room, step) for step in steps),
        "quick": _ALL_AT_ONCE + names + _EACH_AT_ONCE * len(steps),
    }


def button(room: Room) -> list[Button]:
    """None where there is nothing to choose."""
    if not (steps_of(room) and may_be_quick(room)) or room.all_have_screens():
        return []
    night = "sheet" if _by_touch(room) else room.settings.night
    return [Button(NIGHT, room.texts("setting.night"), "moon", room.texts(f"choice.{night}"))]


def _by_touch(room: Room) -> list[int]:
    return [seat for seat in room.people if not room.can(seat).is_in_hand]


async def choose(box: Box, room: Room) -> None:
    texts = room.texts
    by_touch = _by_touch(room)
    items = [
        Button(
            "" if by_touch else night,
            texts(f"choice.{night}"),
            "moon" if night == "sheet" else "skip",
            value=texts("night.length", count=5 * round(seconds / 5)),
            note=texts(f"night.{night}"),
            lit=night == ("sheet" if by_touch else room.settings.night),
        )
        for night, seconds in seconds_of(room).items()
    ]
    text = texts("night.no_touch", count=len(by_touch)) if by_touch else ""
    footer = (box.button("back", "arrow_left"),)
    menu = Menu(title=texts("setting.night"), text=text, items=tuple(items), footer=footer)
    if (night := await ask_menu(box, menu)) != "back":
        box.change(night=night)
