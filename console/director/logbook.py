"""The teams that were voted on, for a guest who cannot see the screen. The latest comes first."""

from console.room import Room
from console.words.wording import Utterance, joined
from engine.story import Poll


def every_team(room: Room) -> list[Utterance]:
    return [
        joined(_team(room, poll), _votes(room, poll), _result(room, poll))
        for poll in reversed(room.narrator.polls(room.record))
    ]


def rounds_played(room: Room) -> list[Utterance]:
    """Without the votes, since the table waits meanwhile."""
    played = (poll for poll in reversed(room.narrator.polls(room.record)) if poll.colour)
    return [joined(_team(room, poll), _result(room, poll)) for poll in played]


def _team(room: Room, poll: Poll) -> Utterance:
    title = room.texts("ledger.round")
    return room.line("poll.picked", poll.leader, *sorted(poll.team), round=title, number=poll.round)


def _votes(room: Room, poll: Poll) -> Utterance:
    """The fewer are named."""
    noes = [seat for seat in room.setup.seats if seat not in poll.ayes]
    if not (noes and poll.ayes):
        return room.line("answers", yes=len(poll.ayes), no=len(noes))
    if len(noes) <= len(poll.ayes):
        return room.line("said_no", *noes)
    return room.line("said_yes", *sorted(poll.ayes))


def _result(room: Room, poll: Poll) -> Utterance:
    result = "refused" if not poll.colour else "noes" if poll.noes else "no_noes"
    return room.line(f"poll.{result}", count=poll.noes)
