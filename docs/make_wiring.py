"""Makes the guides' pin tables, parts lists and wiring pictures from the wiring files.

python docs/make_wiring.py                   brings docs/ up to date with the presets
python docs/make_wiring.py my.toml FOLDER    does the same for a wiring of your own
"""

import re
import sys
from math import ceil
from pathlib import Path

import schemdraw
import schemdraw.elements as elm

from console.errors import BadInput
from console.handsets.wiring import PRESETS, load_wiring
from hardware.pin_names import GPIO_AT_PLACE
from hardware.wiring import Line, Pin, Wiring

DOCS = Path(__file__).parent
BLUE = "#1558b0"
RED = "#c0261d"
BROWN = "#7a4a12"
GREEN = "#13693a"
PURPLE = "#7030a0"
GREY = "#777777"
COLOURS = dict(zip(Line, (BLUE, RED, BLUE, RED, BROWN), strict=True))
NAMES = {line: line.replace("_", " ").replace("led", "LED") for line in Line}
POWER_AT_PLACE = {1: "3.3 V", 17: "3.3 V", 2: "5 V", 4: "5 V"}  # the others are ground
DISPLAY_PLACES = (2, 4, 6)  # Touch Display 2's plug covers all three, and so both 5 V pins
OUR_PLACES = (1, 9)  # where the handsets get their 3.3 V and ground
OHMS = dict(zip(Line, (220, 220, 220, 470, 18), strict=True))
MILLIAMPS = {Line.BLUE_LED: 2.5, Line.RED_LED: 3.0, Line.BUZZER: 0.7}  # from the line's own pin
PULL_UP_MILLIAMPS, MOTOR_MILLIAMPS = 0.33, 60
# The RJ45 contact of each line, and its wire in a T568B patch cable.
CONTACTS = {
    Line.BLUE_BUTTON: "5 white-blue",
    Line.RED_BUTTON: "1 white-orange",
    Line.BLUE_LED: "4 blue",
    Line.RED_LED: "2 orange",
}

Leg = tuple[int, str, str, str]  # a leg's number and name, where it goes, and that label's colour


def table(head: list[str], rows: list[list[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def pin_table(wiring: Wiring) -> str:
    places = {Pin(None, gpio): place for place, gpio in GPIO_AT_PLACE.items()}

    def cell(pin: Pin | None) -> str:
        return f"{pin} ({places[pin]})" if pin in places else str(pin or "")

    lines = [line for line in Line if any(line in handset.pins for handset in wiring.handsets)]
    rows: list[list[object]] = [
        [port, *(cell(handset.pins.get(line)) for line in lines)]
        for port, handset in enumerate(wiring.handsets, 1)
    ]
    return table(["Port", *(NAMES[line] for line in lines)], rows)


def count(wiring: Wiring, *lines: Line) -> int:
    return sum(line in lines for _, line, _ in wiring.lines())


def parts(wiring: Wiring) -> list[tuple[str, float, int]]:
    """Each part, its rough price in euros, and how many it takes."""
    seats = len(wiring.handsets)
    buzzers = count(wiring, Line.BUZZER)
    return [
        ("Blue push button, normally open", 0.8, seats),
        ("Red push button, normally open", 0.8, seats),
        ("Blue LED, 3 mm", 0.1, count(wiring, Line.BLUE_LED)),
        ("Red LED, 3 mm", 0.1, count(wiring, Line.RED_LED)),
        ("Coin motor, 3 V, or active piezo", 1.0, buzzers),
        ("Handset case", 2.0, seats),
        ("RJ45 jack on a breakout board", 1.2, 2 * seats),
        ("Cat5 patch cable, straight, 2–3 m", 2.0, seats),
        ("Resistor, 10 kΩ", 0.03, 2 * seats),
        ("Resistor, 220 Ω", 0.03, 2 * seats + count(wiring, Line.BLUE_LED)),
        ("Resistor, 470 Ω", 0.03, count(wiring, Line.RED_LED)),
        ("Resistor, 18 Ω, 2 W", 0.2, buzzers),
        ("Capacitor, 100 nF", 0.05, buzzers + len(wiring.expanders)),
        ("Capacitor, 470 µF, 10 V", 0.3, ceil(buzzers / 8)),
        ("ULN2803A driver, with socket", 1.5, ceil(buzzers / 8)),
        ("MCP23017 expander, 28-pin DIP, with socket", 2.5, len(wiring.expanders)),
        ("Motor supply, 5 V 3 A, with jack and 3 A fuse", 14.0, int(buzzers > 0)),
        ("Stripboard and wire", 5.0, ceil(seats / 6)),
    ]


def parts_table(wirings: dict[str, Wiring]) -> str:
    lists = [parts(wiring) for wiring in wirings.values()]
    rows: list[list[object]] = [
        [same[0][0], f"{same[0][1]:.2f}", *(number or "" for _, _, number in same)]
        for same in zip(*lists, strict=True)
    ]
    totals = [sum(price * number for _, price, number in one) for one in lists]
    rows.append(["**About, in all**", "", *(f"**€{5 * round(total / 5)}**" for total in totals)])
    return table(["Part", "€ each", *(f"`{name}`" for name in wirings)], rows)


def power_table(wirings: dict[str, Wiring]) -> str:
    def draws(wiring: Wiring) -> list[float]:
        by_chip: dict[int | None, float] = dict.fromkeys([None, *wiring.expanders], 0.0)
        for _, line, pin in wiring.lines():
            by_chip[pin.chip] += MILLIAMPS.get(line, 0)
        pull_ups = 2 * len(wiring.handsets) * PULL_UP_MILLIAMPS
        return [
            by_chip[None],
            max((by_chip[chip] for chip in wiring.expanders), default=0),
            sum(by_chip.values()) + pull_ups + len(wiring.expanders),
            count(wiring, Line.BUZZER) * MOTOR_MILLIAMPS,
        ]

    loads = (
        ("Header pins together", "50"),
        ("The busiest expander", "125"),
        ("The Pi's 3.3 V in all", "keep under 250"),
        ("Motors, at 5 V", "3000, from a supply of their own"),
    )
    columns = zip(*map(draws, wirings.values()), strict=True)
    rows: list[list[object]] = [
        [load, *map(round, column), limit]
        for (load, limit), column in zip(loads, columns, strict=True)
    ]
    return table(["Load, in mA", *(f"`{name}`" for name in wirings), "Limit"], rows)


def canvas() -> schemdraw.Drawing:
    drawing = schemdraw.Drawing(canvas="svg", show=False)
    drawing.config(unit=2, fontsize=12, lw=1.3, bgcolor="white", margin=0.5)
    return drawing


def write(
    drawing: schemdraw.Drawing, x: float, y: float, text: str, align: str, colour: str = "black"
) -> None:
    shift = 0 if align == "center" else 0.1  # schemdraw sets a label up and to the right
    place = x - shift, y - 0.08
    drawing.add(elm.Label().at(place).theta(0).label(text, halign=align, color=colour, ofst=0))


def package(
    drawing: schemdraw.Drawing, x: float, y: float, title: str, left: list[Leg], right: list[Leg]
) -> None:
    """A chip or the header from above. Legs with the same label are joined."""
    pitch = 0.52
    bottom = y - pitch * (len(left) + 1)
    drawing.add(elm.Rect((x - 2.6, bottom), (x + 2.6, y), fill="#f2f2f2").at((0, 0)).theta(0))
    write(drawing, x, y + 0.4, title, "center")
    for side, legs in (-1, left), (1, right):
        inward = "left" if side < 0 else "right"
        outward = "right" if side < 0 else "left"
        for row, (number, name, goes_to, colour) in enumerate(legs, 1):
            level = y - pitch * row
            text = f"({number}) {name}" if side < 0 else f"{name} ({number})"
            write(drawing, x + side * 2.45, level, text, inward, "black" if goes_to else GREY)
            if goes_to:
                ends = (x + side * 2.6, level), (x + side * 3.0, level)
                drawing.add(elm.Line().endpoints(*ends).color(colour))
                write(drawing, x + side * 3.15, level, goes_to, outward, colour)


def box_picture(wiring: Wiring) -> str:
    uses = {
        pin: (f"port {port} {NAMES[line]}", COLOURS[line]) for port, line, pin in wiring.lines()
    }
    if wiring.expanders:
        uses |= {Pin(None, 2): ("SDA", GREEN), Pin(None, 3): ("SCL", GREEN)}
    unused = ("", GREY)

    def header_leg(place: int) -> Leg:
        if place in GPIO_AT_PLACE:
            pin = Pin(None, GPIO_AT_PLACE[place])
            return (place, str(pin), *uses.get(pin, unused))
        name = POWER_AT_PLACE.get(place, "ground")
        if place in DISPLAY_PLACES:
            return place, name, "kept for the display", PURPLE
        return place, name, name if place in OUR_PLACES else "", "black"

    def expander_legs(chip: int) -> list[Leg]:
        pins = [Pin(chip, number) for number in range(16)]
        gpio = [(f"GP{str(pin)[-2:]}", *uses.get(pin, unused)) for pin in pins]
        high = ("3.3 V", "black")
        low = ("ground", "black")
        others = [
            *(("VDD", *high), ("VSS", *low), ("NC", *unused)),
            *(("SCL", "SCL", GREEN), ("SDA", "SDA", GREEN), ("NC", *unused)),
            *((f"A{bit}", *(high if chip >> bit & 1 else low)) for bit in range(3)),
            *(("RESET", *high), ("INTB", *unused), ("INTA", *unused)),
        ]
        return [(number, *leg) for number, leg in enumerate(gpio[8:] + others + gpio[:8], 1)]

    drawing = canvas()
    legs = [header_leg(place) for place in range(1, 41 if wiring.header_pins else 11)]
    title = "The Pi's header" + ("" if wiring.header_pins else ", first five rows")
    package(drawing, 0, 0, title, legs[::2], legs[1::2])
    row_height = 12.6 if wiring.header_pins else 9.4
    for place, chip in enumerate(wiring.expanders, 1):
        legs = expander_legs(chip)
        x = 14.5 * (place % 2)
        y = -row_height * (place // 2)
        package(drawing, x, y, f"MCP23017 at {chip:#x}", legs[:14], legs[:13:-1])
    return svg(drawing)


def handset_picture() -> str:
    drawing = canvas()
    add = drawing.add
    box_edge = 6.5
    handset_edge = 11.5
    ground_rail = 16
    ground_level = -9.2

    def wire(*points: tuple[float, float], colour: str = "black") -> None:
        for ends in zip(points, points[1:], strict=False):  # noqa: RUF007
            add(elm.Line().endpoints(*ends).color(colour))

    def cable(y: float, contact: str, colour: str) -> None:
        wire((box_edge, y), (handset_edge, y), colour=colour)
        for x in box_edge, handset_edge:
            add(elm.Dot(open=True).at((x, y)).zorder(5))
        write(drawing, (box_edge + handset_edge) / 2, y + 0.3, contact, "center", colour)

    for x, title in (2, "IN THE BOX"), (9, "CABLE (RJ45 contact)"), (14, "IN THE HANDSET"):
        write(drawing, x, 3.2, title, "center")
    for y, line in zip((0, -3.2, -5.4, -7.4), CONTACTS, strict=True):
        write(drawing, -0.2, y, f"{NAMES[line]} pin", "right", COLOURS[line])
        wire((0, y), (3, y))
        add(elm.ResistorIEC().endpoints((3, y), (box_edge, y)).label(f"{OHMS[line]} Ω"))
        cable(y, CONTACTS[line], COLOURS[line])
        part = elm.Button() if "button" in line else elm.LED()
        add(part.endpoints((handset_edge, y), (ground_rail, y)))
        if "button" in line:
            add(elm.Dot().at((1.5, y)))
            add(elm.ResistorIEC().endpoints((1.5, y), (1.5, y + 1.5)).label("10 kΩ", "bottom"))
            add(elm.Vdd().at((1.5, y + 1.5)).theta(0).label("3.3 V"))
        if y:
            add(elm.Dot().at((ground_rail, y)))
    wire((ground_rail, 0), (ground_rail, ground_level), (handset_edge, ground_level))
    cable(ground_level, "3 white-green, 6 green", GREEN)
    wire((box_edge, ground_level), (4.75, ground_level))
    add(elm.Ground().at((4.75, ground_level)).theta(0))

    plus = -11.4
    minus = -14.4
    write(drawing, -0.2, plus, "motor supply, 5 V", "right")
    wire((0, plus), (3, plus))
    add(elm.ResistorIEC().endpoints((3, plus), (box_edge, plus)).label(f"{OHMS[Line.BUZZER]} Ω"))
    cable(plus, "7 white-brown", BROWN)
    cable(minus, "8 brown", BROWN)
    for y in plus, minus:
        wire((handset_edge, y), (15, y))
        add(elm.Dot().at((13, y)))
    add(elm.Motor().endpoints((13, plus), (13, minus)).label("motor"))
    add(elm.Capacitor().endpoints((15, plus), (15, minus)).label("100 nF", "bottom"))
    write(drawing, -0.2, minus, "buzzer pin", "right", BROWN)
    add(elm.Rect((0.8, minus - 0.9), (4.6, minus + 1.6), fill="#f2f2f2").at((0, 0)).theta(0))
    write(drawing, 2.7, minus + 0.65, "ULN2803A", "center")
    write(drawing, 0.95, minus, "in 1–8", "left")
    write(drawing, 4.45, minus, "out 18–11", "right")
    write(drawing, 2.7, minus + 1.25, "COM 10", "center")
    write(drawing, 2.7, minus - 0.6, "GND 9", "center")
    wire((0, minus), (0.8, minus))
    wire((4.6, minus), (box_edge, minus))
    wire((2.7, minus + 1.6), (2.7, plus))
    add(elm.Dot().at((2.7, plus)))
    add(elm.Ground().at((2.7, minus - 0.9)).theta(0))
    return svg(drawing)


def svg(drawing: schemdraw.Drawing) -> str:
    """Rounded, so that the file is the same on every machine."""
    text = drawing.get_imagedata("svg").decode()
    return re.sub(r"-?\d+\.\d{3,}(e-\d+)?", lambda n: f"{round(float(n[0]), 2) + 0:g}", text) + "\n"


def generated() -> dict[Path, str]:
    """What each file under docs/ should hold."""
    wirings = {name: wiring for name in PRESETS if (wiring := load_wiring(name)).handsets}
    blocks = {"parts": parts_table(wirings), "power": power_table(wirings)}
    files = {DOCS / "pictures/wiring-handset.svg": handset_picture()}
    for name, wiring in wirings.items():
        blocks[name] = pin_table(wiring)
        files[DOCS / f"pictures/wiring-{name}.svg"] = box_picture(wiring)
    for page in DOCS / "building.md", DOCS / "wiring.md":
        files[page] = re.sub(
            r"(?s)(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
            lambda block: f"{block[1]}{blocks[block[2]]}\n{block[3]}",
            page.read_text(encoding="utf-8"),
        )
    return files


def for_own_wiring(name: str, folder: Path) -> dict[Path, str]:
    wiring = load_wiring(name)
    named = {Path(name).stem: wiring}
    tables = [pin_table(wiring), parts_table(named), power_table(named), "![](wiring.svg)\n"]
    return {folder / "wiring.svg": box_picture(wiring), folder / "wiring.md": "\n\n".join(tables)}


if __name__ == "__main__":
    if len(sys.argv) not in (1, 3):
        sys.exit(__doc__)
    try:
        made = for_own_wiring(sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else generated()
        for path, content in made.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, encoding="utf-8", newline="\n")
    except (BadInput, OSError) as error:
        sys.exit(str(error))
