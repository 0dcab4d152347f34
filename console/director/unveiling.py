"""Who was who, for a table that gives its game up."""

from contextlib import suppress

from console.director.sitting import Sitting
from console.history.recap import who_was_who
from console.menus import confirm
from console.menus.leafing import leaf_through
from console.menus.story import cast_pages
from console.stage import Interrupted
from engine.hindsight import cards_after


def has_roles(sitting: Sitting) -> bool:
    """Until printed cards have been called, the box does not know them."""
    return sitting.progress.draw is None


async def give_up_and_show(sitting: Sitting) -> bool:
    """Asks first. False if the answer was no."""
    room = sitting.room
    texts = room.texts
    if not await confirm(room, texts("menu.show_all"), texts("menu.show_all_means"), "mask"):
        return False
    sitting.note_aside("all_shown", 0)  # whoever takes the game up again is told
    sitting.finish()
    cards = cards_after(sitting.match.events)
    with suppress(Interrupted):  # there is no game left to pause
        await sitting.settle()
        await leaf_through(room, cast_pages(who_was_who(cards, room.setup.game.sides, room.words)))
    return True
