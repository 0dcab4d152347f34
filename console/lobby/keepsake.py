"""After a game, each phone gets its story, to read and to keep."""

from functools import cache, partial

from console.box import Box
from console.handsets.phones.phone import Doing
from console.handsets.phones.view import Told, View
from console.history.drama import Drama, drama_of
from console.history.recap import recap, result_of
from console.menus.waiting import patiently
from console.store import SavedGame
from console.words.texts import Texts


async def hand_out_the_story(box: Box, id: int) -> None:
    """It stays up until its guest puts it away, even if the next game is dealt."""
    if box.ports.phones is None or (saved := box.store.game(id)) is None:
        return
    drama = await patiently(box, partial(drama_of, saved))
    story = cache(partial(_story, saved, drama))
    for phone in box.ports.phones:
        has_played = any(player.port == phone.port for player in saved.players)
        phone.story = story if has_played else None
        if has_played:
            phone.doing = Doing.STORY


def _story(saved: SavedGame, drama: Drama, texts: Texts) -> View:
    own = f"{saved.game}/"  # the phones keep it while the box turns to another game
    chapters = tuple(
        (one.title, tuple(Told(line.text, own + line.emblem, line.turning) for line in one.lines))
        for one in recap(saved, texts, drama, with_signs=True)
    )
    return View(result_of(saved, texts), emblem=f"{own}{saved.winner}", story=chapters)
