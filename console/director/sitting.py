"""One game under way: the match, how much of it the table has been told, and its saving."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from console import pace
from console.box import Box
from console.choosers import Bots, Chooser, StandIn
from console.director.progress import BallotBox, Floor, Progress
from console.players import Player, with_player
from console.room import Room
from console.store import SavedGame
from console.store.evenings import Age
from console.words.takeovers import TOOK_OVER, Aside
from engine.debate import Debate
from engine.game import Setup
from engine.journal import Leave, Move, Shuffle
from engine.match import Diverged, Match, shuffler
from engine.protocol import SIGHTINGS, VOTE, Event, Kind, Manner, Refused, Seat
from engine.table import Chance, Exit
from engine.views import Record


def is_urgent(event: Event) -> bool:
    """A leaver or a claim is told at once, though the rules may have run further."""
    return event.kind is Kind.CLAIM or (event.kind is Kind.OUT and event.name == Exit.LEFT)


class Sitting:
    """One match at one table: what joins the rules, the room and the store."""

    def __init__(
        self,
        box: Box,
        match: Match,
        players: Sequence[Player],
        id: int,
        progress: Progress | None = None,
    ) -> None:
        self.box = box
        self.match = match
        self.id = id
        self.progress = progress or Progress()
        if self.progress.seed is None:
            self.progress.seed = box.luck.getrandbits(52)
        self.room = Room(box.stage, box.preferences, match.setup, players)
        self.room.seed = self.progress.seed
        self.room.variety += id - 1
        self.room.asides = self.progress.asides
        self.room.gone_home |= self.progress.leaving
        self.age: Age | None = None  # of the save that it was resumed from
        self.awake = ""  # the night step whose players have their eyes open
        self.skipping = False  # a lone player is skipping this night
        self._heard: set[int] = set()  # places
        self._story: dict[int, Event] = {}
        self._story_of: tuple[Match, int] | None = None  # and so many of its events
        self._levels: dict[Seat, str] = {}
        self.bots: Chooser = Bots(lambda: self.match, self._levels, self.progress.seed)
        self.room.bot_choice = lambda seat, ask: self.bots.choose(seat, ask)
        self.stand_ins: list[StandIn] = []  # for people, in a game with nobody there
        self.debate = Debate(self.room.narrator.evidence, lambda: self.room.takeovers.seats)
        self.bot_lines: Counter[str] = Counter()  # how often each has been said
        self.on_finish: Callable[[], None] = lambda: None
        self._seat_bots()
        for place in self.story():
            if place in self.progress.told or place in self.progress.shown:
                self.hear(place)

    @classmethod
    def begin(cls, box: Box, match: Match, players: Sequence[Player], evening: int) -> "Sitting":
        if waiting := box.store.waiting():
            box.store.finish(waiting.id)  # a new deal must not erase a result
        id = box.store.begin(match.setup, players, match.journal, evening)
        sitting = cls(box, match, players, id)
        sitting.save()
        return sitting

    @classmethod
    def resume(cls, box: Box, saved: SavedGame, chance: Chance | None = None) -> "Sitting":
        """Raises Diverged if this release cannot play the saved game on."""
        game = box.games.get(saved.game)
        if game is None or game.version != saved.version:
            raise Diverged(f"it was played by other rules for {saved.game}")
        try:
            setup: Setup = game.set_up(len(saved.players), saved.rules)
        except Refused as refusal:
            raise Diverged(str(refusal)) from None
        for entry in saved.journal:
            if chance and isinstance(entry, Shuffle):
                chance(entry.name, entry.result)  # a script's shuffles go on from where they were
        match = Match.replay(setup, saved.journal, chance or shuffler(box.luck))
        progress = Progress.from_notes(saved.notes)
        box.bring_back_phones(saved.players)
        players = [box.ports.fit(player) for player in saved.players]
        sitting = cls(box, match, players, saved.id, progress)
        sitting.room.earlier = list(saved.earlier)
        sitting.age = box.store.age(saved)
        return sitting

    @property
    def leaving(self) -> set[Seat]:
        return self.progress.leaving

    # Telling

    def story(self) -> dict[int, Event]:
        """The events as the table hears them, by their places in `match.events`."""
        if self._story_of != (self.match, len(self.match.events)):
            self._story_of = self.match, len(self.match.events)
            self._story = self.room.narrator.story(self.match.events, self.match.setup.rules)
        return self._story

    def untold(self) -> list[int]:
        """Places in `match.events`, in the order in which to tell them."""
        places = [place for place in self.story() if place not in self.progress.told]
        return sorted(places, key=lambda place: not is_urgent(self.match.events[place]))

    def next_untold(self, kind: Kind) -> Event | None:
        events = (self.match.events[place] for place in self.untold())
        return next((event for event in events if event.kind is kind), None)

    def as_it_was(self) -> list[Event]:
        """The match's events, with each seat worded as whoever sat in it then."""
        return self.room.takeovers.in_match(self.match.events, self.story())

    def hear(self, place: int, *, veiled: bool = False) -> None:
        """Puts an event in the room's record, once. `veiled` holds back a role that it shows."""
        if place in self._heard:
            return
        self._heard.add(place)
        if place not in self.progress.told:
            self.progress.shown.add(place)
        event = self.match.events[place]
        if event.public:
            told = self.story()[place]
            self.room.hear(told._replace(roles=()) if veiled else told)
        elif event.kind in SIGHTINGS:
            self._remind()

    def note_told(self, place: int) -> None:
        self.progress.note_told(place)

    def note_aside(self, name: str, seat: Seat) -> None:
        self.progress.asides.append(Aside(len(self.room.record.events), name, seat))
        self.save()

    def role_of(self, seat: Seat) -> Event:
        return next(e for e in self.match.events if e.kind is Kind.ROLE and e.seats[0] == seat)

    def heard_by(self, seat: Seat) -> list[Event]:
        """The secrets that this seat has been told so far."""
        events = (self.match.events[place] for place in sorted(self._heard))
        return [event for event in events if not event.public and event.reaches(seat)]

    def shown_by_night(self) -> list[Event]:
        """To anybody, so far. How many these are is public."""
        events = (self.match.events[place] for place in sorted(self._heard))
        return [event for event in events if event.kind in (Kind.MEETING, Kind.ANSWER)]

    def _remind(self) -> None:
        """With nobody else to see the screen, it keeps what a lone player knows in sight."""
        lone = self.room.lone_player
        lasting = {Kind.ROLE} if self.room.setup.game.cards_move else SIGHTINGS
        self.room.known = {}
        for event in (self.match.events[place] for place in sorted(self._heard)):
            if lone and event.kind in lasting and event.reaches(lone):
                self.room.known = (
                    dict(zip(event.seats, event.roles, strict=False)) | self.room.known
                )

    # Saving

    def save(self) -> None:
        self.box.store.save(self.id, self.match.journal, self.progress.notes())

    def finish(self) -> None:
        """Moves the game into the history, or among the unfinished if it has no end."""
        self.on_finish()
        self.box.store.finish(self.id)

    async def settle(self) -> None:
        """Nothing is shown before it is on the disk. The buttons stay alive meanwhile."""
        while not self.box.store.settled:
            await self.box.stage.sleep(pace.DISK)

    # The seats

    def chooser_of(self, seat: Seat) -> Chooser | None:
        """None for a real person."""
        if self.room.player(seat).bot:
            return self.bots
        return next((one.chooser for one in self.stand_ins if seat in one.seats), None)

    def called_by(self, step: str) -> list[Seat]:
        """Also the dead and the spent, or the table could hear that no long buzz came."""
        setup = self.room.setup
        roles = zip(setup.seats, self.match.roles, strict=True)
        return [seat for seat, role in roles if setup.game.call_of(role) == step]

    def move(self, seat: Seat, player: Player, aside: str) -> None:
        """The seat gets another guest or another handset, and the table will be told."""
        room = self.room
        table = with_player(room.players, seat, player)
        if (old := room.player(seat).port) != player.port and old in self.progress.lenders:
            table = self._given_back(table, old)
            del self.progress.lenders[old]
        for lender in room.present():
            if player.port and lender != seat and room.player(lender).port == player.port:
                self.progress.lenders[player.port] = lender
        note = Aside(len(room.record.events), aside, seat)
        if aside == TOOK_OVER:
            note = note._replace(
                made=len(self.match.events), suspicions=len(self.progress.suspects)
            )
            room.earlier.append(replace(room.player(seat), port=None, key=""))
        self.progress.asides.append(note)
        self.reseat(table)

    def table_afterwards(self) -> list[Player]:
        """Without the leavers, and with each lent phone given back."""
        table = self.room.players
        for port in self.progress.lenders:
            table = self._given_back(table, port)
        return [one for seat, one in enumerate(table, start=1) if seat not in self.room.gone_home]

    def _given_back(self, table: list[Player], port: int) -> list[Player]:
        seat = self.progress.lenders[port]
        if table[seat - 1].port:  # they have got another since
            return table
        return with_player(table, seat, self.box.ports.fit(replace(table[seat - 1], port=port)))

    def reseat(self, players: Sequence[Player]) -> None:
        box = self.box
        box.store.save(
            self.id, self.match.journal, self.progress.notes(), players, self.room.earlier
        )
        left = {one.port for one in self.room.players} - {one.port for one in players}
        self.room.reseat(players)
        if box.ports.phones:
            for port in left - box.ports.away:  # one that is out of reach may yet return
                box.ports.phones.dismiss(port, "moved")
        box.seat_phones(players, self.room.words.names)
        self._seat_bots()
        self._remind()

    def _seat_bots(self) -> None:
        self.box.seated = self.room.names_by_port
        self._levels.clear()
        self._levels.update({n: p.bot for n, p in enumerate(self.room.players, start=1) if p.bot})

    def may_leave(self) -> list[Seat]:
        """Those still in, and one who is out but has a parting shot to take."""
        ask = self.match.ask
        parting = ask.who if ask and ask.manner is Manner.OPEN else ()
        seats = sorted({*self.room.alive, *parting})
        return [seat for seat in seats if seat not in self.leaving]

    def leave(self, seat: Seat) -> None:
        self.progress.leaving.add(seat)
        self.room.gone_home.add(seat)
        self.progress.night.answers = {}
        if (place := self._last_pick_of_the_night()) is not None:
            self._leave_before(place, seat)
        elif (ask := self.match.ask) and seat in (*self.match.alive, *ask.who):
            self.match.leave(seat)
            self.progress.ballot = BallotBox()
        # Else the rules have put them out or ended the game already, which is about to be told.
        self.save()

    def may_vote_again(self) -> bool:
        """From a ballot's count until something has come of it that cannot be unseen."""
        journal = self.match.journal
        reply = self._last_reply()
        if reply is None or not isinstance(move := journal[reply], Move) or move.ask != VOTE:
            return False
        first = sum(isinstance(entry, Event) for entry in journal[:reply])
        heard = [self.match.events[place] for place in sorted(self._heard) if place >= first]
        kinds = [event.kind for event in heard if event.public]
        if Kind.OUT in kinds:
            (out,) = heard[-1].seats if kinds[-1] is Kind.OUT else (None,)
            return (
                out is not None and kinds.count(Kind.OUT) == 1 and out not in self.room.record.roles
            )
        return bool(kinds) and set(kinds) <= {Kind.COUNT, Kind.NEWS, Kind.TALK, Kind.CLAIM}

    def vote_again(self) -> None:
        room = self.room
        self._rewind(self._last_reply() or 0)
        self.progress.ballot = BallotBox()
        self.progress.floor = Floor()
        del self.progress.guesses[self.progress.older_guesses :]
        story = self.story()
        room.record = Record(room.setup, [story[place] for place in story if place in self._heard])
        self.note_aside("voted_again", 0)

    def _last_reply(self) -> int | None:
        replies = [
            n for n, entry in enumerate(self.match.journal) if isinstance(entry, Move | Leave)
        ]
        return replies[-1] if replies else None

    def _last_pick_of_the_night(self) -> int | None:
        """Its place in the journal, while the rules are at dawn and the table is not."""
        reply = self._last_reply() if self.next_untold(Kind.DAWN) else None
        return reply if reply is not None and isinstance(self.match.journal[reply], Move) else None

    def _leave_before(self, place: int, seat: Seat) -> None:
        """So that the night's choices by or of the leaver lapse, however late in it they go."""
        move = self.match.journal[place]
        assert isinstance(move, Move)
        answer_due = self.next_untold(Kind.ANSWER) is not None
        self._rewind(place)
        self.match.leave(seat)
        if (ask := self.match.ask) and ask.name == move.ask:
            self.match.pick(move.pick if set(move.pick) <= set(ask.options) else ())
        for n in self.untold():
            if self.match.events[n].kind is Kind.ANSWER and not answer_due:
                self.hear(n)
                self.note_told(n)

    def _rewind(self, place: int) -> None:
        before = self.match
        self.match = Match.replay(before.setup, before.journal[:place], shuffler(self.box.luck))
        kept = len(self.match.events)
        self.progress.forget_from(kept)
        self._heard = {heard for heard in self._heard if heard < kept}
