"""The host's screens: the title, menus, pages of text and the keyboard."""

from math import ceil

from pygame import FRect

from console.scenes import Balance, Button, Keyboard, Menu, Picture, Title
from console.screen import fonts, ledger, palette, widgets
from console.screen.canvas import GAP, TARGET, Canvas, centred, column, cut, row

INSTRUCTION = 27  # the least size whose capitals are 17 px high
_LINE = 33  # of an instruction
_FOOTER = 54
_TOOL = 214  # wide, beside the title
_TILES_FROM = 3  # columns
_GAMES_A_ROW = 3
_LANGUAGES_A_ROW = 6
_SILHOUETTE = (7, 5, 4)


def lay_out_menu(canvas: Canvas, area: FRect, menu: Menu, picture: Picture) -> None:
    heading(canvas, area, menu.title, picture.warning, menu.tools)
    footer(canvas, cut(area, "bottom", _FOOTER, 8), menu.footer)
    if menu.balance:
        height = 84 if menu.balance.caption else 53
        _balance(canvas, cut(area, "bottom", height, GAP), menu.balance)
    if menu.done is not None:
        _progress(canvas, cut(area, "bottom", 44, GAP), menu.done)
    if menu.ledger:
        ledger.lay_out(canvas, area, menu.ledger)
        return
    if not menu.items:
        _page_of_text(canvas, area.inflate(-40, -12), menu)
        return
    if menu.text:
        least = 2 if _are_tiles(menu) else 1  # tiles stay put while their text changes
        height = _LINE * (menu.text_lines or min(3, max(least, _lines(menu.text, area.width))))
        canvas.text(menu.text, cut(area, "top", height, GAP), INSTRUCTION, face="plain")
    _items(canvas, area, menu)


def _lines(text: str, width: float) -> int:
    """How many an instruction takes, with some room for where its words break."""
    font = fonts.main_file("plain")
    widths = [fonts.width(line, font, "") * INSTRUCTION for line in text.split("\n")]
    return sum(1 if each < width - 12 else ceil(each / (0.92 * width)) for each in widths)


def _page_of_text(canvas: Canvas, area: FRect, menu: Menu) -> None:
    if not menu.text:
        canvas.emblem(menu.emblem, centred(area, 220, min(220, area.height)))
        return
    if menu.emblem and _lines(menu.text, area.width - 200) * _LINE <= area.height:
        canvas.emblem(menu.emblem, cut(area, "left", 168, 32))
    canvas.text(menu.text, area, 30, face="plain", align="left")


def _are_tiles(menu: Menu) -> bool:
    return menu.columns >= _TILES_FROM and all(item.emblem for item in menu.items)


def _items(canvas: Canvas, area: FRect, menu: Menu) -> None:
    items = menu.items
    rows = [items[start : start + menu.columns] for start in range(0, len(items), menu.columns)]
    if _are_tiles(menu):
        for tiles, line in zip(rows, column(area, len(rows), 150), strict=True):
            for tile, place in zip(tiles, row(line, len(tiles), 150), strict=True):
                widgets.tile(canvas, tile, place)
        return
    is_read = not any(item.action or item.value for item in items)
    is_wordy = is_read or any(item.note or len(item.label) > 48 for item in items)
    listed = is_read or any(map(_has_more_than_a_label, items))
    size = INSTRUCTION if menu.columns == 1 or items[0].explains else 24
    for buttons, line in zip(rows, column(area, len(rows), 104 if is_wordy else 68), strict=True):
        stands_out = len(buttons) == 1 and buttons[0].lit and not buttons[0].explains
        for item, place in zip(buttons, row(line, 1 if stands_out else menu.columns), strict=False):
            widgets.button(canvas, item, place, size, listed=listed)


def _has_more_than_a_label(item: Button) -> bool:
    return bool(item.emblem or item.value or item.steps or item.note) or item.on is not None


def heading(
    canvas: Canvas, area: FRect, title: str, warning: str, tools: tuple[Button, ...]
) -> None:
    line = cut(area, "top", TARGET + 2 if tools else 46)
    for side, tool in zip(("left", "right"), tools, strict=False):
        widgets.button(canvas, tool, cut(line, side, _TOOL, GAP), 24)
    if warning:
        canvas.text(warning, cut(line, "right", 210, GAP), 18, palette.GOLD)
    canvas.text(title, line, 38, palette.GOLD, "title")
    rule = cut(area, "top", 10, 4)
    canvas.emblem("back", centred(rule, 10, 10))
    for side in ("left", "right"):
        half = cut(rule.copy(), side, rule.width / 2 - 12)
        canvas.panel(centred(half, half.width, 1.5), palette.EDGE, radius=0)


def footer(canvas: Canvas, area: FRect, buttons: tuple[Button, ...]) -> None:
    """The way back is always at the far left, and the way on at the far right."""
    widths = _footer_widths(buttons, area.width - 8 * (len(buttons) - 1))
    places = list(zip(buttons, widths, strict=True))
    if len(places) > 1 or (places and buttons[0].lit):
        last, width = places.pop()
        widgets.button(canvas, last, cut(area, "right", width, 8), 24)
    if places:
        first, width = places.pop(0)
        widgets.button(canvas, first, cut(area, "left", width, 8), 24)
    middle = centred(area, sum(width + 8 for _, width in places) - 8, area.height)
    for button, width in places:
        widgets.button(canvas, button, cut(middle, "left", width, 8), 24)


def _footer_widths(buttons: tuple[Button, ...], width: float) -> list[float]:
    """Arrows, gaps and page numbers are narrow, and the other buttons share the rest."""
    narrow = [_narrow_width(button) for button in buttons]
    share = (width - sum(narrow)) / max(1, narrow.count(0))
    return [each or min(share, 250) for each in narrow]


def _narrow_width(button: Button) -> float:
    if not button.label:
        return 64
    return 0 if button.action or button.lit else 104


def _progress(canvas: Canvas, area: FRect, done: float) -> None:
    done = min(max(done, 0), 1)
    area = area.inflate(-40, 0)
    canvas.text(f"{int(100 * done)} %", cut(area, "right", 96, GAP), 30, align="right")
    bar = centred(area, area.width, 26)
    canvas.panel(bar, palette.SHADE, palette.EDGE, radius=13)
    inside = bar.inflate(-8, -8)
    canvas.panel(cut(inside, "left", inside.width * done), palette.GOLD, radius=9)


def _balance(canvas: Canvas, area: FRect, balance: Balance) -> None:
    area = area.inflate(-8, 0)
    left, *middle, right = row(cut(area, "top", _LINE, 2), 3 if balance.third else 2)
    for place in middle:
        canvas.text(balance.third, place, INSTRUCTION, palette.GOLD)
    canvas.text(f"○ {balance.left}", left, INSTRUCTION, align="left")
    canvas.text(f"{balance.right} ✕", right, INSTRUCTION, align="right")
    bar = cut(area, "top", 16, 4)
    if balance.share is None:
        canvas.panel(bar, palette.PANEL, palette.EDGE, radius=8)
    else:
        whole = bar.width - 4
        canvas.panel(cut(bar, "left", whole * balance.share, 4), palette.BLUE, radius=8)
        if balance.third_share:
            canvas.panel(cut(bar, "left", whole * balance.third_share, 4), palette.GOLD, radius=8)
        canvas.panel(bar, palette.RED, radius=8)
    canvas.text(balance.caption, area, 22, palette.CREAM, "plain")


def lay_out_keyboard(canvas: Canvas, area: FRect, keyboard: Keyboard, picture: Picture) -> None:
    field = cut(area, "top", 56, GAP)
    canvas.text(keyboard.title, cut(field, "left", 330, 12), 30, palette.GOLD, align="left")
    canvas.panel(field, palette.SHADE, palette.GOLD)
    canvas.text(f"{keyboard.typed}|", field.inflate(-28, -8), 38, align="left")
    offers = cut(area, "top", TARGET + 1, GAP)
    for offer, place in zip(keyboard.offers, row(offers, len(keyboard.offers), 190), strict=True):
        widgets.button(canvas, offer, place, 24)
    footer(canvas, cut(area, "bottom", _FOOTER, 8), keyboard.footer)
    for keys, line in zip(keyboard.keys, column(area, len(keyboard.keys), gap=4), strict=True):
        widest = 72 if any(key.action for key in keys) else line.width
        for key, place in zip(keys, row(line, len(keys), widest, 4), strict=True):
            widgets.button(canvas, key, place, 30 if key.action else INSTRUCTION)


def lay_out_title(canvas: Canvas, area: FRect, title: Title, picture: Picture) -> None:
    rows = ceil(len(title.languages) / _LANGUAGES_A_ROW)
    foot = cut(area, "bottom", rows * (TARGET + 2 + GAP) - GAP, 12)
    _skyline(canvas, foot.top)
    _languages(canvas, foot, title.languages, rows)

    head = cut(area, "top", 84)
    tools = [tool for tool in title.tools if not tool.lit]
    name = centred(head, min(head.width - 2 * 62 * ceil(len(tools) / 2), 490), 84)
    _tools(canvas, head, tools)
    canvas.emblem("candle", cut(name, "left", 76, 4))
    canvas.text("Nattbord", name, 69, palette.GOLD, "title")
    motto = cut(area, "top", _LINE + 2, 12)
    canvas.text(picture.warning or title.motto, motto, INSTRUCTION, face="plain")
    _games(canvas, centred(area, area.width, min(area.height, 300)), title)


def _skyline(canvas: Canvas, horizon: float) -> None:
    whole = canvas.area
    skyline = FRect(0, 0, whole.width, whole.width / 5).move_to(bottom=horizon)
    canvas.art("skyline", skyline, (*_SILHOUETTE, 255))
    ground = FRect(0, horizon - 2, whole.width, whole.bottom - horizon + 2)
    canvas.panel(ground, _SILHOUETTE, radius=0)


def _languages(canvas: Canvas, area: FRect, languages: tuple[Button, ...], rows: int) -> None:
    for number, line in enumerate(column(area, rows)):
        some = languages[number * len(languages) // rows : (number + 1) * len(languages) // rows]
        for language, place in zip(some, row(line, len(some), 150), strict=True):
            widgets.button(canvas, language, place, 24)


def _tools(canvas: Canvas, area: FRect, tools: list[Button]) -> None:
    """Half of them in each upper corner."""
    half = len(tools) // 2
    for side, some in (("left", tools[:half]), ("right", tools[half:][::-1])):
        for tool in some:
            place = cut(area, side, 56, GAP)
            widgets.button(canvas, tool, cut(place, "top", 54))


def _games(canvas: Canvas, area: FRect, title: Title) -> None:
    """A lit tool, which is the game that waits, stands before the new games."""
    waiting = [tool for tool in title.tools if tool.lit]
    if len(title.games) > _GAMES_A_ROW:
        for tool in waiting:
            widgets.tile(canvas, tool, centred(cut(area, "left", 120, 12), 120, 150))
        _many_games(canvas, area, title)
        return
    places = row(area, len(waiting) + len(title.games), 260, 24)
    for tool in waiting:
        widgets.tile(canvas, tool, centred(places.pop(0), 170, 150))
    for solo, place in zip(title.solo, places, strict=False):
        widgets.button(canvas, solo, cut(place, "bottom", TARGET + 2, GAP), 24)
    for game, place in zip(title.games, places, strict=True):
        canvas.target(place, game.action)
        face = widgets.key(canvas, place, radius=18)
        canvas.panel(face.inflate(-12, -12), None, palette.GOLD, 1.5, 13)
        inside = face.inflate(-28, -26)
        for fact in filter(None, (game.note, game.value)):
            canvas.text(fact, cut(inside, "bottom", 29), 24, face="plain")
        canvas.text(game.label, cut(inside, "bottom", 42), 34, palette.GOLD, "title")
        canvas.emblem(game.emblem, inside)


def _many_games(canvas: Canvas, area: FRect, title: Title) -> None:
    """Two columns of low tiles. Playing alone is a small button beside each."""
    lines = column(area, ceil(len(title.games) / 2), gap=8)
    places = [place for line in lines for place in row(line, 2, line.width, 14)]
    for solo, place in zip(title.solo, places, strict=False):
        canvas.target(key := cut(place, "right", 84, 4), solo.action)
        inside = widgets.key(canvas, key).inflate(-6, -10)
        if inside.height > 92:  # else the emblem needs the room
            canvas.text(solo.label, cut(inside, "bottom", 54), 22)
        canvas.emblem(solo.emblem, centred(inside, 36, 36))
    labels = []
    for game, place in zip(title.games, places, strict=False):
        canvas.target(place, game.action)
        inside = widgets.key(canvas, place, radius=14).inflate(-16, -8)
        if inside.width > 260:  # else the words need the room
            canvas.emblem(game.emblem, cut(inside, "left", min(inside.height, inside.width / 4), 6))
        facts = [(game.value, "person"), (game.note, "hourglass")]
        facts = facts if game.note and inside.height > 90 else facts[:1]
        words = centred(inside, inside.width, min(inside.height, 44 + 30 * len(facts)))
        for fact, emblem in reversed(facts):
            line = cut(words, "bottom", 30)
            canvas.emblem(emblem, cut(line, "left", 24, 6))
            canvas.text(fact, line, 25, face="plain", align="left")
        labels.append((game.label, words))
    for label, words in labels:  # together, since each change of font slows the start
        canvas.text(label, words, 32, palette.GOLD, "title", "left")
