"""Whole evenings from the title to the champion: `python -m tests.accidents.evenings SEED`.

Every game that fits the table is played, each with a lost connection and a power cut.
"""

import sys
from collections import Counter
from contextlib import ExitStack, closing
from itertools import cycle, islice, product
from random import Random

from console.games import GAMES
from console.handsets.pads.hub import Pads
from console.handsets.pads.virtual import VirtualPads
from console.handsets.phones.switchboard import Switchboard
from console.scenes import Title, actions
from console.stand_ins import stand_in
from console.stand_ins.on_phones import MockPhone
from console.store import open_store
from console.words.texts import languages
from tests.accidents.monkey import Voice, quick_meter
from tests.accidents.watch import Watch
from tests.console.gallery import EVERYDAY
from tests.console.party import KINDS, Party

TABLES = [*((kind,) for kind in KINDS), KINDS, ("handset", "pad", "phone")]
SIZES = (3, 9, 10, 12, 21)  # the least, the usual, and each game's most
SLOW = 12  # seconds that a guest thinks
AWAY = 40  # seconds that a connection is lost for


class WholeEvening:
    """One table of guests, who outlast the box's restarts. The `kinds` go round it."""

    def __init__(self, kinds, count, seed, tally, **settings):
        self.kinds = list(islice(cycle(kinds), count))
        self.luck, self.tally, self.settings = Random(seed), tally, settings
        self.store = open_store(None, threaded=False)
        self.virtual = VirtualPads()
        self.pages = []
        self.pads = {}  # by seat
        self.said = []
        self._while_on = ExitStack()
        self._switch_on()

    def close(self):
        self._switch_off()
        self.virtual.close()
        self.store.close()

    def play(self):
        """Gives the games that were played."""
        games = [name for name, game in GAMES.items() if len(self.kinds) in game.sizes]
        games = games * 2 if len(games) == 1 else games  # a champion takes two
        for nth, game in enumerate(games):
            self.party.tap(f"game:{game}")
            if nth == 0:
                self._sit_down()
            self._deal()
            self._play_a_game()
            if "home" in actions(self.party.scene):
                self.party.tap("home")
        self.party.tap("power", "yes").until(lambda: self.party.box.finished)
        return games

    def _switch_on(self):
        self.party = Party(store=self.store, seed=self.luck.getrandbits(32), **self.settings)
        box = self.party.box
        box.stage.speaker = Voice()
        watch = self.watch = Watch(box, self.tally)
        begin_watching = box.on_sitting

        def on_sitting(sitting):
            self.party.sitting = sitting
            begin_watching(sitting)
            stand_in(sitting, think=self.luck.choice([0, 4, SLOW]))

        def turn_on_phones():
            if box.ports.phones is None:
                box.ports.add_phones(Switchboard(lambda: box.texts))
                box.ports.phones.address = "127.0.0.1:1"  # nothing listens
            return ""

        box.on_sitting, box.turn_on_phones = on_sitting, turn_on_phones
        self.party.watchers.append(lambda: watch.step(at_rest=False))
        self.party.virtual = self.virtual
        self.party.pads = self._while_on.enter_context(closing(Pads(only=self.virtual)))
        box.ports.use_pads(self.party.pads)
        for player in getattr(self.store.waiting(), "players", ()):
            box.ports.fit(player)
        self.party.pads.open()
        self.party.open()
        self.pages = [MockPhone(box.ports.phones, page.token) for page in self.pages]

    def _switch_off(self):
        self.said += self.party.said()
        self.party.box.stop()
        self.watch.stopped()
        assert not any(pad.rumbling for pad in self.pads.values())
        self._while_on.close()

    def _sit_down(self):
        party = self.party
        if "phone" in self.kinds:
            party.tap("phones")
        devices = {}
        for port, kind in enumerate(self.kinds, start=1):
            if kind == "handset":
                party.press(port)
            elif kind == "pad":
                party.wait(0.1)
                device = self.virtual.plug()
                devices[party.wait(1).click(device).port_of(device)] = device
            elif kind == "phone":
                self.pages.append(MockPhone(party.box.ports.phones))
                self.pages[-1].say("join", name=EVERYDAY[port - 1])
            else:
                party.tap("add_player")
            party.wait(0.5)
        seated = enumerate(self.store.seating().seated, start=1)
        self.pads = {seat: devices[one.port] for seat, one in seated if one.port in devices}

    def _deal(self):
        for pad in self.pads.values() if self.party.pads.lost else ():  # asked in turn
            self.party.click(pad)
        self.party.tap("next", "start", "deal")
        assert len(self.party.sitting.room.people) == len(self.kinds)

    def _play_a_game(self):
        accidents = [self._lose_a_connection, self._cut_the_power]
        for accident in self.luck.sample(accidents, k=2):
            self._play_on(self.luck.uniform(5, self.luck.choice([40, 400])))
            if not self._is_over():
                accident()
        self._play_on(20_000)
        assert self._is_over(), f"after {self.party.said()[-3:]} it stops at {self.party.scene}"

    def _is_over(self):
        """The power may have gone in the replay."""
        return "rematch" in actions(self.party.scene) or isinstance(self.party.scene, Title)

    def _play_on(self, seconds):
        """The host resumes, and each guest who is asked for wakes their own pad."""
        party = self.party
        ends = party.stage.now + seconds
        while party.stage.now < ends and not self._is_over():
            party.wait(2)
            if "resume" in actions(party.scene):
                party.tap("resume")
            elif "by_touch" in actions(party.scene) and party.scene.emblem == "pad":
                seat = [chip.look for chip in party.scene.chips].index("lit") + 1
                party.confirm(self.pads[seat])

    def _lose_a_connection(self):
        party = self.party
        room = party.sitting.room
        seat = self.luck.choice(room.living_people() or room.people)
        kind = room.can(seat).kind
        self.tally["lost connections"] += room.can(seat).is_in_hand
        if kind == "phone":
            open_again = party.sitting.stand_ins[-1].close_page(seat)
            party.wait(AWAY)
            open_again()
        elif kind == "pad":
            self.virtual.unplug(self.pads[seat])
            party.wait(AWAY)
            self.pads[seat] = self.virtual.plug()
        elif room.can(seat).is_wired:
            chip = self.luck.choice(sorted(party.rig.bus.chips))
            party.rig.unplug_chip(chip)
            party.wait(AWAY)
            party.rig.plug_chip(chip)

    def _cut_the_power(self):
        journal = list(self.party.match.journal)
        self.tally["power cuts"] += 1
        self._switch_off()
        self._switch_on()
        if self.store.waiting():
            assert self.party.wait(3).match.journal == journal
        else:
            assert self.store.game(self.store.last_table().id).journal == journal


def evening(kinds, count, seed, tally, **settings):
    with quick_meter(), closing(WholeEvening(kinds, count, seed, tally, **settings)) as table:
        games = table.play()
        assert [one.game for one in table.store.games_of(table.store.tonight())] == games
    return table.said


def main(seed):
    tally = Counter()
    every = product(TABLES, SIZES, ("sheet", "quick"))
    for (kinds, count, night), language in zip(every, cycle(languages())):
        print(*kinds, count, night, language, file=sys.stderr)
        evening(kinds, count, seed := seed + 1, tally, night=night, language=language)
        tally["evenings"] += 1
    print(*(f"{what}: {count}" for what, count in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
