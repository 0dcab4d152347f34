"""The maker's screen: try every button, LED and motor, and put the handsets in order."""

from typing import Any

from console.box import Box
from console.handsets import signals
from console.handsets.pads.numbering import label
from console.handsets.signals import LEDS
from console.handsets.source import OtherButton
from console.lobby.buzzers import find_out_buzzers
from console.menus import ask_menu, handset_press
from console.menus.pads import buttons_of, greet, is_unlearnt, learn
from console.pace import GLANCE
from console.room import seat_of
from console.scenes import Button, Chip, Menu, Ring
from console.stage import tapped
from console.words.wording import SIGN_OF
from hardware.patterns import Pattern
from hardware.wiring import Line

# Blue, then red, then the motor: one at a time shows a swapped wire.
_EXERCISE = {
    Line.BLUE_LED: Pattern(((0.0, 0.4),)),
    Line.RED_LED: Pattern(((0.5, 0.4),)),
    Line.BUZZER: Pattern(((1.0, 0.4),)),
}
_EXERCISE_SECONDS = 1.6


async def service(box: Box) -> None:
    stage = box.stage
    texts = box.texts
    ports = box.ports
    headline = texts("button.service")
    queue: list[int] = []  # the ports that are still to be exercised
    next_at = 0.0
    seen: dict[int, set[str]] = {}
    lit = 0
    while True:
        listed = sorted({*ports.numbers, *ports.pads.connected})  # pads come and go
        seen = {port: seen.get(port, set()) for port in listed}
        if queue and stage.now >= next_at:
            lit = queue.pop(0)
            next_at = stage.now + _EXERCISE_SECONDS
            headline = texts("service.exercising", number=_name(box, lit))
            for line, pattern in _EXERCISE.items():
                ports.show(lit, line, pattern, stage.now)
        stage.update(_scene(box, headline, lit, seen))
        heard = await stage.listen(stage.now + GLANCE)  # a button gets stuck without an edge
        if press := handset_press(box, heard):
            lit = press.port
            queue = []
            seen.setdefault(lit, set()).add(press.colour)
            card = texts(f"card.{press.colour}.name")
            headline = texts("service.pressed", number=_name(box, lit), card=card)
            greet(box, lit, press.colour)
        elif isinstance(heard, OtherButton):
            lit = heard.port
            if is_unlearnt(box, lit):
                await learn(box, lit)
        elif (action := tapped(heard)) == "back":
            return
        elif (port := seat_of(action)) and port in seen:
            queue = [port]
            next_at = stage.now
        elif action == "test_all":
            queue = list(ports.numbers)
            next_at = stage.now
        elif action == "test_sound":
            stage.sound("chime")
            stage.speaker.say(texts("say.sound_check"))
        elif action == "test_touch":
            await _test_touch(box)
        elif action == "buzzers":
            await find_out_buzzers(box, anew=True)
        elif action == "relearn":
            await learn(box, lit)
        elif action == "order":
            await order_handsets(box)


def _is_wired(box: Box, port: int) -> bool:
    return box.ports.abilities(port).is_wired


def _name(box: Box, port: int) -> str:
    return str(port) if _is_wired(box, port) else label(port)


def _about_a_pad(box: Box, port: int) -> str:
    pad = box.ports.pads.connected[port]
    no_motor = "" if pad.has_motor else box.texts("pad.no_motor")
    return f"{pad.joystick.name}\n{buttons_of(box, port)} {no_motor}".strip()


def _scene(box: Box, headline: str, lit: int, seen: dict[int, set[str]]) -> Ring:
    texts = box.texts
    stuck = sorted(box.ports.stuck)
    lost = sorted(box.ports.lost)
    ailing = {*lost, *(port for port, _ in stuck)}
    chips = []
    for port, colours in seen.items():
        look: Any = "ticked" if len(colours) == len(LEDS) else "plain"
        if port == lit:
            look = "lit"
        name = " ".join([_name(box, port), *(SIGN_OF[colour] for colour in sorted(colours))])
        emblem = "" if _is_wired(box, port) else box.ports.abilities(port).kind
        if port in ailing:
            emblem = "warning"
        chips.append(Chip(name, look, emblem, action=f"seat:{port}"))
    hint = texts("service.hint" if seen else "service.no_handsets")
    if lost:
        hint = texts("service.lost", ports=texts.listed(map(str, lost)))
    elif stuck:
        leant_on = (f"{_name(box, port)}\u00a0{SIGN_OF[colour]}" for port, colour in stuck)
        hint = texts("service.stuck", buttons=texts.listed(leant_on))
    elif lit in box.ports.pads.connected:
        hint = _about_a_pad(box, lit)
    elif trouble := box.stage.speaker.trouble:
        hint += " " + texts(f"trouble.{trouble}")
    buttons = [box.button("test_sound", "speaker"), box.button("test_touch", "touch")]
    if seen:
        buttons += [box.button("test_all", "handset"), box.button("order", "dial")]
    if box.ports.wires.as_written.unknown_buzzers:
        buttons.append(box.button("buzzers", "ear"))
    if lit in box.ports.pads.connected:
        buttons.append(Button("relearn", texts("pad.relearn"), "pad"))
    return Ring(
        chips=tuple(chips),
        headline=headline,
        emblem="wrench",
        hint=hint,
        buttons=tuple(buttons),
        tools=(Button("back", emblem="arrow_left"),),
        mirrored=False,
    )


async def _test_touch(box: Box) -> None:
    """A field that lights up somewhere else than under the finger shows a wrong rotation."""
    touched: set[str] = set()
    footer = (box.button("finish", "check", lit=True),)
    while "finish" not in touched:
        fields = tuple(Button(str(n), str(n), lit=str(n) in touched) for n in range(1, 21))
        menu = Menu(title=box.texts("service.touch"), items=fields, columns=5, footer=footer)
        touched.add(await ask_menu(box, menu))


async def order_handsets(box: Box) -> bool:
    """Learns where each handset lies, so that the cables may go in any port. False for back."""
    stage = box.stage
    texts = box.texts
    order: list[int] = []
    stage.speaker.say(texts("service.order"))
    while True:
        scene = Ring(
            chips=tuple(Chip(_name(box, port), "ticked") for port in order),
            headline=texts("button.order"),
            emblem="dial",
            hint=texts("service.order"),
            buttons=(box.button("finish", "check", lit=True), box.button("again", "rotate")),
            tools=(Button("back", emblem="arrow_left"),),
            mirrored=False,
        )
        stage.update(scene)
        heard = await stage.listen()
        if press := handset_press(box, heard):
            if press.port not in order:
                order.append(press.port)
            box.ports.play(press.port, Line.BUZZER, signals.TICK, stage.now)
        elif tapped(heard) == "again":
            order = []
        elif tapped(heard) == "finish" and order:
            box.ports.ring = tuple(order)
            if wired := tuple(port for port in order if _is_wired(box, port)):
                box.change(ring=wired)
            return True
        elif tapped(heard) in ("finish", "back"):
            return False
