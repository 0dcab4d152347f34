import codecs
import random
import re

import pytest

from console.handsets.wiring import PRESETS, load_wiring, preset_file
from hardware.pin_names import parse_pin
from hardware.typed_file import MAX_BYTES
from hardware.wiring import Pin, WiringError
from hardware.wiring_file import read_wiring, wiring_text
from tests.hardware.helpers import wiring_of

CLEAN = """\
# Låda två
[[seat]]
blue_button = "GPIO5"
red_button = "GPIO6"
blue_led = "0x20:B0"
red_led = "0x20:B1"
buzzer = "0x20:B2"

[[seat]]
blue_button = "0x21:A0"
red_button = "GPIO17"
"""
WIRING = wiring_of("5 6 0x20:B0 0x20:B1 0x20:B2", "0x21:A0 17")


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "wiring.toml"
        path.unlink(missing_ok=True)  # writing over a file waits for the disk
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_wiring(path)

    return read


AS_TYPED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")},
    **{name: CLEAN.encode(name) for name in ("utf-16-le", "utf-16-be", "mac-roman")},
    "big-endian with a mark": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "a mark on cp1252": codecs.BOM_UTF8 + CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n") + "\x1a",
    "pasted from the guide": f"```toml\n{CLEAN}```\n",
    "CR": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper(),
    "small letters": CLEAN.lower(),
    "one capital heading": CLEAN.replace("[[seat]]", "[[ Seat ]]  # Anna", 1),
    "stray spaces": CLEAN.replace('"', ' " ').replace("\n", " \t\n  "),
    "hard spaces": CLEAN.replace(" ", "\xa0\u200b"),
    "curly quotes": re.sub('"(.*)"', r"“\1”  # it's here", CLEAN),
    "Swedish quotes": CLEAN.replace('"', "”"),
    "no quotes": CLEAN.replace('"', ""),
    "spaces in keys": CLEAN.replace("_", " "),
    "hyphens in keys": CLEAN.replace("_", "-"),
    "bare numbers": CLEAN.replace('"GPIO5"', "05").replace('"GPIO6"', "6"),
    "an unwired line": CLEAN + 'buzzer = "None"\nred_led = ""',
}


@pytest.mark.parametrize("name", AS_TYPED)
def test_a_typed_file_reads_like_the_clean_one(read, name):
    assert read(AS_TYPED[name]) == WIRING


@pytest.mark.parametrize(
    ("pin", "spellings"),
    [
        ("GPIO17", "17|gpio17|GPIO 17|GPIO_17|BCM17|GP17|BOARD11|J8:11|j8: 11|WPI0"),
        ("0x21:B3", "0X21:b3|0x21:GPB3|0x21 : GPB 3|0x21 B3|0x21.PB3|21:B3|33:B3|0x21:11"),
    ],
)
def test_the_usual_spellings_of_a_pin(pin, spellings):
    assert {str(parse_pin(typed)) for typed in spellings.split("|")} == {pin}


def test_every_name_that_gpiozero_has_for_a_pin_means_the_same_here():
    from gpiozero.pins.mock import MockFactory

    for info in MockFactory("c03114").board_info.headers["J8"].pins.values():
        if re.fullmatch(r"GPIO\d+", info.name) and info.name not in ("GPIO0", "GPIO1"):
            assert {parse_pin(str(name)) for name in info.names} == {Pin(None, int(info.name[4:]))}
        else:
            with pytest.raises(WiringError):
                parse_pin(f"BOARD{info.number}")


@pytest.mark.parametrize(
    ("last_line", "message"),
    [
        ('red_button = "BOARD29"', "seat 2: red_button GPIO5 is already used by seat 1's blue_b"),
        ('red_button = "0x21:A0"', "already used by seat 2's blue_button. Give"),
        ("red_button = 28", 'seat 2: red_button "28" does not exist. Use one of GPIO2'),
        ("red_button = 1", "seat 2: .*HAT"),
        ('red_button = "BOARD6"', "seat 2: .*power or ground"),
        ('red_button = "pin 11"', 'seat 2: .*"GPIO11".*"BOARD11"'),
        ('red_button = "0x28:A0"', "seat 2: .*0x20 to 0x27"),
        ('red_button = "0x20:A8"', "seat 2: .*A0 to A7"),
        ('red_button = "0x20:C1"', "seat 2: .*A0 to A7"),
        ('red_button = "GPA1"', 'seat 2: .*"0x20:A1"'),
        ("red_button = 3", "seat 2: red_button GPIO3 carries the I2C bus"),
        ('red_button = "0x21:A7"', r"seat 2: red_button 0x21:A7 \(GPA7\) can only be an output"),
        ('red_button = "0x21:15"', "seat 2: .*GPB7.*Swap"),
        ("red_button = 17\nbuzzer = 8", "seat 2: buzzer GPIO8 is high while the Pi boots.*GPIO9"),
        ("red_buton = 17", 'seat 2: "red_buton" is not a known key. Did you mean "red_button"'),
        ("", "seat 2: red_button is missing"),
        ("red_button = true", 'seat 2: red_button "true" is not a pin'),
        ("red_button = 17.5", "seat 2: .*is not a pin"),
        ("red_button = -5", "seat 2: .*is not a pin"),
        ("red_button = [17]", "seat 2: .*is not a pin"),
        ("red_button = 17\nbuzzer_kind = bell", 'seat 2: buzzer_kind "bell".*"piezo"'),
        ("red_button = 17\nRed Button = 18", "line 12.*red_button a second time in seat 2"),
        ('red_button = "GPIO1', "line 11.*cannot be read"),
        ("red_button: 17", 'line 11.*name = "value"'),
        ("red_button = 17\n[seat]", "line 12.*two brackets"),
        ("red_button = 17\n[[seats]]", r'"seats" is not known.*\[\[seat\]\]'),
    ],
)
def test_a_mistake_is_refused_by_name_with_the_mend(read, last_line, message):
    with pytest.raises(WiringError, match=f"wiring.toml: .*{message}"):
        read(CLEAN.replace('red_button = "GPIO17"', last_line))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no seats"),
        ("blue_button = 5", "before the first seat"),
        ("seat = 5", "two brackets"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01", "not plain text"),
        ("{\\rtf1 [[seat]]}", "not plain text"),
        ("seat = " + "[" * 5000, "too many brackets"),
        ("seat = [" + "9" * 5000 + "]", "too long"),
        ("[[seat]]\nblue_button = 0x" + "f" * 5000, "not a pin"),
        (CLEAN.encode().ljust(MAX_BYTES + 1), "256 KB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_wiring_is_refused(read, content, message):
    with pytest.raises(WiringError, match=message):
        read(content)


KEY = "a." * 2000 + "a"  # short enough that the test ends even if the limit is broken


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{KEY} = 1", "line 1, .* too many dots"),
        (f"# it's\n[{KEY}]", "line 2, .* too many dots"),
        (f"[[{KEY}]]", "too many dots"),
        (f"seat = {{{KEY} = 1}}", "too many dots"),
        (KEY.replace("a", ' "=,#" ') + " = 1", "too many dots"),
        (KEY.replace("a", "''") + " = 1", "too many dots"),
        (f'seat = ["""\n"#"""", {{{KEY} = 1}}]', "too many dots"),
        (f"seat = ['\\', {{{KEY} = 1}}]", "too many dots"),
        ("seat = " + "{a = " * 9 + "1" + "}" * 9, "too many brackets"),
        ("seat = " + "[\n" * 9, "too many brackets"),
        ("".join(f"k{n} = 1\n" for n in range(10_001)), "over 10000 entries"),
    ],
    ids=range(11),
)
def test_what_would_swamp_the_parser_is_refused_before_it(read, content, message):
    with pytest.raises(WiringError, match=message):
        read(content)


def test_dots_and_brackets_in_comments_are_not_counted(read):
    assert read(f"# {KEY} {'[' * 99}\n{CLEAN}") == WIRING


def test_a_file_of_just_256_kb_is_read(read):
    assert read(CLEAN.encode().ljust(MAX_BYTES)) == WIRING


def test_a_folder_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(WiringError, match="is a folder"):
        read_wiring(tmp_path)
    with pytest.raises(WiringError, match="does not exist"):
        read_wiring(tmp_path / "gone")


def test_a_piezo_may_go_where_a_motor_may_not_and_the_bus_pins_are_free_without_a_bus(read):
    wiring = read("seat = [{Blue_Button = 2, red_button = 3, buzzer = 4, buzzer_kind = ' Piezo'}]")
    (handset,) = wiring.handsets
    assert (handset.has_buzzer, handset.has_motor, handset.has_leds) == (True, False, False)
    assert read(wiring_text(wiring)) == wiring


def test_the_presets():
    def shape(wiring):
        full = sum(handset.has_leds and handset.has_motor for handset in wiring.handsets)
        return len(wiring.handsets), full, len(wiring.expanders)

    shapes = [shape(load_wiring(name)) for name in PRESETS]
    assert shapes == [(5, 5, 0), (12, 0, 0), (21, 21, 7), (0, 0, 0)]
    assert all(load_wiring(name, real=True) == read_wiring(preset_file(name)) for name in PRESETS)


def mangled(clean, count, seed=3):
    """Seeded damage to a file, for both readers."""
    dice = random.Random(seed)
    scraps = [
        *"[]{}=\"'#.,:\\\n\r\0 -_0179x“²٣İ\ufeff",
        "inf",
        "nan",
        '"""',
        "1979-05-27",
        "\\u0000",
    ]
    for _ in range(count):
        text = clean
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(len(text) + 1)
            text = text[:at] + dice.choice([*scraps, ""]) + text[at + dice.choice([0, 0, 1, 7]) :]
        raw = text.encode(dice.choice(["utf-8"] * 4 + ["utf-16", "utf-16-be", "cp1252"]), "replace")
        yield raw[: dice.randrange(len(raw) + 1)] if dice.random() < 0.1 else raw


def test_a_mangled_file_is_a_sound_wiring_or_one_line_of_refusal(read):
    accepted = 0
    for raw in mangled(CLEAN, 1500):
        try:
            wiring = read(raw)
        except WiringError as error:
            assert str(error).isprintable()
        else:
            accepted += 1
            assert read(wiring_text(wiring)) == wiring
    assert 20 < accepted < 1000
