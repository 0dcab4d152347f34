"""What must hold of a box after every step, whatever is done to it."""

import json

import pygame

from console.director.quick_night import may_be_quick
from console.games import GAMES
from console.history.export import as_script
from console.history.recap import recap
from console.scenes import Dark, Keyboard, Menu, actions
from console.screen.painter import lay_out
from console.stage import PAUSE, Follower
from engine.protocol import Kind, Manner
from engine.script import read_script, referee, result
from hardware.wiring import OUTPUTS

LAID_OUT = 400  # one scene in so many
HELD = ("accused", "call", "yes_or_no", "confirm", "dial", "colour", "own_up")
SIZES = [(800, 480), (480, 320), (1280, 720)]


def outputs_on(rig):
    return [
        (port, line)
        for port, line, _ in rig.wiring.lines()
        if line in OUTPUTS and rig.is_on(port, line)
    ]


def refereed(saved):
    return referee(read_script(json.loads(as_script(saved)), GAMES))


class Watch(Follower):
    def __init__(self, box, tally):
        self.box, self.tally = box, tally
        self.sitting = self._scene = None
        self._ended = False
        self._cue = None
        self._nights = set()  # the kinds that this game has had
        box.on_sitting = self._begin
        box.stage.audience.append(self)
        pygame.font.init()

    def cue(self, now, cue):
        self._cue = cue
        self.tally[f"cue {cue.gesture}"] += 1
        if cue.gesture == "click":
            self.tally["clicks in quick nights"] += 1
            self._nights.add("quick")
        elif (
            cue.gesture == "dial"
            and self.sitting
            and cue.ask
            and cue.ask.manner is Manner.EYES_CLOSED
        ):
            is_chosen = self.box.settings.night == "sheet" and may_be_quick(self.sitting.room)
            self.tally["dials in sheet nights"] += is_chosen
            self._nights.add("sheet")

    @property
    def is_asking(self):
        """The table is at a step of a game that takes a hold."""
        scene = self.box.stage.scene
        return self._cue and self._cue.gesture in HELD and not isinstance(scene, Menu | Keyboard)

    def step(self, at_rest):
        box, scene = self.box, self.box.stage.scene
        if at_rest:
            assert set(actions(scene)) - {PAUSE}, f"hung: {scene}"
            teaches_the_lights = "next" in actions(scene) and self._is_practice(scene)
            assert teaches_the_lights or not outputs_on(box.ports.rig), f"left on at {scene}"
        if self.sitting and not self._ended and self.sitting.match.outcome:
            self._check_the_end()
        if scene is self._scene:
            return
        self._scene = scene
        self._check_secrecy(scene)
        self.tally["scenes"] += 1
        if self.tally["scenes"] % LAID_OUT == 0:
            self.tally["laid out"] += 1
            lay_out(box.picture(), SIZES[self.tally["laid out"] % len(SIZES)])

    def stopped(self):
        assert not outputs_on(self.box.ports.rig)
        assert not self.box.stage.speaker.covering
        assert isinstance(self.box.stage.scene, Dark)

    def _begin(self, sitting):
        self.sitting, self._ended, self._nights = sitting, False, set()

    def _is_practice(self, scene):
        return any(tool.action == PAUSE and tool.emblem != "pause" for tool in scene.tools)

    def _check_secrecy(self, scene):
        practice = self._is_practice(scene)
        if self.sitting is None or self.box.seated is None or practice:
            sample = practice and getattr(scene, "emblem", "") in ("back", "candle", "cards", "")
            secret = scene.eyes is not None and not isinstance(scene, Dark) and not sample
            assert not secret, f"a secret in the lobby: {scene}"
            return
        room, ask = self.sitting.room, self.sitting.match.ask
        if isinstance(scene, Dark):
            return
        if scene.eyes is None:
            is_a_lesson = room.lone_player is not None and isinstance(scene, Menu)
            assert is_a_lesson or not room.eyes_closed, f"a bright scene at night: {scene}"
        elif room.lone_player is not None:
            assert room.sees(scene.eyes), f"the lone player sees {scene}"
        elif not room.eyes_closed:  # only a hand of cards, from which the others look away
            assert ask and ask.manner in (Manner.PRIVATE, Manner.YES_OR_NO), scene
            assert len(scene.eyes) == 1 and scene.eyes[0] in ask.who, scene
            assert scene.emblem not in room.setup.cast, f"a role with eyes open: {scene}"

    def _check_the_end(self):
        sitting = self.sitting
        match, room = sitting.match, sitting.room
        if sitting.untold() or (saved := self.box.store.game(sitting.id)) is None:
            return
        self._ended = True
        assert saved.journal == match.journal
        assert result(refereed(saved)) == result(match)
        assert room.record.alive == list(match.alive)
        assert sorted(room.record.events) == sorted(e for e in sitting.story().values() if e.public)
        assert all(line.text for chapter in recap(saved, self.box.texts) for line in chapter.lines)
        people = [player for player in saved.players if not player.bot]
        for what, count in {
            "games": 1,
            f"games of {saved.game}": 1,
            **{f"games of {saved.game} with a {night} night": 1 for night in self._nights},
            f"{saved.game} won by {saved.winner}": 1,
            "leavers": sum(e.kind is Kind.OUT and e.name == "left" for e in saved.events),
            "games with bots": len(people) < len(saved.players),
            "games alone": len(people) == 1,
            "games of ten or more": len(saved.players) >= 10,
            "games with phones": any((player.port or 0) >= 1000 for player in people),
            "games with pads": any(self.box.ports.is_pad(player.port) for player in people),
            **{f"games with the role {role}": 1 for role in saved.roles},
            "games eyes-free": any(player.eyes_free for player in people),
            "games deaf": any(player.deaf for player in people),
        }.items():
            self.tally[what] += count
