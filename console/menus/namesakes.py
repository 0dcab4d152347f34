"""Finds out which guest a typed name means. From then on they are known by their id."""

from collections.abc import Sequence
from dataclasses import replace

from console.box import Box
from console.menus import ask_menu
from console.menus.waiting import patiently
from console.players import Player, folded, free_name, is_namesake
from console.scenes import Button, Menu

_MOST_OFFERED = 5  # the latest to play; any other can type their name with its number


async def who_is(
    box: Box, typed: str, seat: Player, table: Sequence[Player], or_seated: Sequence[Player] = ()
) -> Player:
    """The guest who holds this seat's handset, once they have given this name.

    It may be one of `or_seated`, who has come with another phone. That is always asked.
    """
    if seat.bot:
        return replace(seat, name=typed, say_as="")
    everybody = box.store.known_players(None)
    others = [one for one in table if one.has_record and one.id != seat.id]
    known = [one for one in everybody if one.id != seat.id]
    has_played = len(known) < len(everybody)
    taken = [one.name for one in (*others, *known)]
    same = replace(seat, name=typed and free_name(typed, taken), say_as="")
    new = replace(same, id=Player().id) if has_played else same
    if not typed:
        return new
    if has_played and folded(typed) == folded(seat.name):
        return replace(seat, name=typed)
    seated = {one.id for one in others}
    absent = [one for one in known if one.id not in seated and is_namesake(one.name, typed)]
    offered = [(one, box.texts("menu.at_the_table")) for one in or_seated]
    if has_played:
        offered.append((same, box.texts("menu.renamed", name=seat.name)))
    found: Player | None
    if offered or any(folded(one.name) != folded(typed) for one in absent):
        found = await _ask_which(box, typed, [*offered, *await _with_scores(box, absent)])
    else:
        found = replace(absent[0], name=typed) if absent else None
    if found is None:
        return new
    holders = others if seat.sign else table  # in the lobby, a seat with no name gives way
    is_free = found.sign and all(one.sign != found.sign or one.id == found.id for one in holders)
    return box.ports.fit(replace(found, port=seat.port, sign=found.sign if is_free else seat.sign))


async def _with_scores(box: Box, guests: Sequence[Player]) -> list[tuple[Player, str]]:
    """They help people to tell which record is theirs."""
    records = await patiently(box, box.store.records) if guests else []
    scores = {
        folded(record.name): box.texts("menu.score", wins=record.wins, count=record.games)
        for record in records
    }
    return [(guest, scores.get(folded(guest.name), "")) for guest in guests]


async def _ask_which(box: Box, typed: str, guests: Sequence[tuple[Player, str]]) -> Player | None:
    """None for somebody new."""
    offered = {f"namesake:{number}": one for number, one in enumerate(guests[:_MOST_OFFERED])}
    menu = Menu(
        title=box.texts("menu.which_namesake", name=typed),
        items=tuple(Button(do, one.name, "person", note) for do, (one, note) in offered.items()),
        footer=(box.button("somebody_new", "plus"),),
    )
    action = await ask_menu(box, menu)
    return offered[action][0] if action in offered else None
