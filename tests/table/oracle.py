"""What really happened in a game, worked out from its deal and its moves by docs/rules.md.

Of the events it reads only where a night or a turn begins and ends, and who was voted out.
"""

from collections import defaultdict

from engine.journal import Leave, Move
from engine.protocol import Event, Kind

MAFIA = ("mafia", "godfather")


class Night:
    def __init__(self):
        self.asked = {}  # step: its move
        self.picks = defaultdict(tuple)  # those that stand
        self.gone = set()
        self.dawned = False
        self.harm = defaultdict(set)  # cause: seats
        self.spared = set()
        self.dead = set()

    def leave(self, seat):
        self.gone.add(seat)
        for step, move in self.asked.items():
            if seat in move.pick or self.gone.issuperset(move.who):
                self.picks[step] = ()

    def dawn(self, roles, rules):
        self.dawned = True
        picks, harm = self.picks, self.harm
        target = set(picks["mafia"])
        safe = {*picks["angel"], *target.intersection(picks["witch"])}
        harm["poisoned"] = set(picks["witch"]) - target
        if (target - safe) & set(picks["bodyguard"]):
            target = set(self.asked["bodyguard"].who)
        harm["killed"] = target - safe
        spouse = set(picks["priest"]) - target if harm["killed"] & set(picks["priest"]) else set()
        harm["widowed"] = spouse - safe
        stopped = safe.intersection(picks["sheriff"]) if rules["angel_stops_sheriff"] else set()
        harm["shot"] = set(picks["sheriff"]) - stopped
        if any(roles[seat - 1] not in MAFIA for seat in harm["shot"]):
            harm["penalty"] = set(self.asked["sheriff"].who)
        self.spared = (target | spouse) & safe | stopped
        self.dead = set().union(*harm.values())

    def stood(self, step, who, *seats):
        counts = step == "detective" or (self.dawned and self.picks[step])
        move = self.asked.get(step)
        return bool(move and counts) and {*who} <= {*move.who} and {*seats} == {*move.pick}


class Ballot:
    def __init__(self, move):
        self.voters = defaultdict(set)  # for each name
        for voter, name in move.votes:
            self.voters[name].add(voter)
        self.silent = set(move.who) - set(dict(move.votes))
        most = max(map(len, self.voters.values()), default=0)
        self.leaders = {name for name, voters in self.voters.items() if len(voters) == most}


class Truth:
    """The game so far."""

    def __init__(self, journal, roles, rules):
        self.roles = roles
        self.nights = []
        self.left, self.out, self.voted_out = set(), set(), set()
        self.held_fire = set()
        self.ballots = []
        self.pairs = {}  # turn: (giver, receiver, the two cards)
        self.is_over = False
        for entry in journal:
            if isinstance(entry, Leave):
                self.left.add(entry.seat)
                if self.nights and not self.nights[-1].dawned:
                    self.nights[-1].leave(entry.seat)
            elif isinstance(entry, Move):
                self._move(entry)
            elif isinstance(entry, Event):
                self._mark(entry, rules)

    def _move(self, move):
        if move.ask == "hunter":
            self.out.update(move.pick)
            self.held_fire.update(() if move.pick else move.who)
        elif move.ask == "vote":
            self.ballots.append(Ballot(move))
        elif move.ask == "play":
            self.pairs[self.turn.number] = (*self.turn.seats, *move.who, move.options)
        elif move.ask not in ("discard", "pass") and move.who:
            self.nights[-1].asked[move.ask] = move
            self.nights[-1].picks[move.ask] = move.pick

    def _mark(self, event, rules):
        if event.kind is Kind.DUSK and "cast" in rules:
            self.nights.append(Night())
        elif event.kind is Kind.DAWN and "cast" in rules:
            self.nights[-1].dawn(self.roles, rules)
            self.out |= self.nights[-1].dead
        elif event.kind is Kind.TURN:
            self.turn = event
        elif event.name == "voted_out":
            self.voted_out.update(event.seats)
        self.is_over |= event.kind is Kind.END

    def is_mafia(self, seat):
        return self.roles[seat - 1] in MAFIA
