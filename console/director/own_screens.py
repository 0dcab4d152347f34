"""Keeps each seat's own screen up to date with what that seat knows."""

from collections.abc import Iterator
from contextlib import contextmanager

from console.director.sitting import Sitting
from console.gestures.look import role_card, with_sightings
from console.means.base import means_of
from console.scenes import Card
from console.stage import Follower
from engine.protocol import Kind, Seat


class OwnScreens(Follower):
    """Follows the stage, and tells each seat anew at every prompt."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def beat(self) -> None:
        room = self._sitting.room
        for seat in room.people:
            if room.can(seat).has_screen:
                means_of(room, seat).tell(room, seat, known_to(self._sitting, seat))


@contextmanager
def own_screens(sitting: Sitting) -> Iterator[None]:
    """For the length of a game."""
    stage = sitting.room.stage
    screens = OwnScreens(sitting)
    stage.audience.append(screens)
    sitting.box.seat_phones(sitting.room.players, sitting.room.words.names)
    try:
        with stage.ports.in_a_game():
            screens.beat()
            yield
    finally:
        stage.audience.remove(screens)


def known_to(sitting: Sitting, seat: Seat) -> Card | None:
    """The role, with all that the seat has learnt by night, for as long as it is at the table."""
    room = sitting.room
    heard = sitting.heard_by(seat)
    role = next((event for event in heard if event.kind is Kind.ROLE), None)
    if role is None and (draw := sitting.progress.draw) and draw.counted and not room.eyes_closed:
        noted = draw.cards.get(seat, room.setup.everybody_else)  # while it can still be put right
        return room.card((seat,), room.texts.role(noted), emblem=noted)
    if role is None or seat in room.gone_home or room.record.winner:
        return None
    return with_sightings(room, role_card(room, role), heard)
