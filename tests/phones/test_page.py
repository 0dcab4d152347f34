"""The page in real Chromium, with a phone's size and touch, against the real server."""

import io
import json
from pathlib import Path
from random import Random

import pygame
import pytest

from console.handsets.phones import server
from console.handsets.phones.wire import digest
from console.scenes import actions
from console.stand_ins.on_phones import MockPhone, mock_behind
from console.store import open_store
from console.words.signs import SIGN_FOR
from tests.phones.browser import HOST, NAME, Tab
from tests.phones.gallery import SCREENS, VOYAGE, views
from tests.phones.served import Guest
from tests.phones.thumbs import asked, taps

pytestmark = [pytest.mark.slow, pytest.mark.browser]

NAMES = ["Åsa", "<img src=x>", "Bo & 'Cy'", "{name}", "Ed"]
FITS = """[...document.querySelectorAll("body :not(symbol, symbol *)")].every(part => {
    const box = part.getBoundingClientRect();
    const isSmall = part.matches("button:not(.unseen)") && box.width > 0 && box.height < 44;
    const isControl = part.matches("footer button, #choices") && box.width > 0;
    const isHidden = isControl && (box.bottom > innerHeight + 1 || box.height < 44);
    const spills = part.matches("h1, p, span") && part.scrollWidth > part.clientWidth + 1;
    const isAmiss = isSmall || isHidden || spills;
    return part.matches(".unseen") || (!isAmiss && box.left > -1 && box.right < innerWidth + 1);
})"""
SENTENCES = """[...document.querySelectorAll("body :not(#advice *, :has(*))")]
    .map(part => part.textContent).filter(text => text.split(" ").length > 3)"""


def sit_down(browser, party, game, names=NAMES):
    """The first guest has a browser. The others have mock phones, which cost far less."""
    party.open().tap(f"game:{game}")
    tab = Tab(browser, party).scan().join(names[0])
    party.mocks = [MockPhone(party.board) for _ in names[1:]]
    for mock, name in zip(party.mocks, names[1:], strict=True):
        mock.say("join", name=name)
        party.wait(0.1)
    return tab


def start(party):
    return party.tap("next", "start", "deal")


def play(tab, until, look=lambda view: None):
    """Each guest taps whatever they may. `look` comes before each of the browser's answers."""
    party = tab.party
    own = tab.phone
    luck = Random(1)
    while party.until(lambda: until() or any(map(asked, party.board))) and not until():
        phone = next(filter(asked, party.board))
        choices = taps(phone, party.box.texts, luck)
        party.wait(0)
        if phone is own:
            look(phone.page.view)
        for choice in choices:
            if phone is own:
                tab.choose(choice)
            else:
                mock_behind(phone).tap(choice)
                party.wait(0.01)


def must_choose(phone):
    return lambda: len(asked(phone)) > 1


def is_picking(phone):
    return any(choice.label == "Propose" for choice in asked(phone))


def shown(tab):
    return tab.catch_up().page.evaluate("[view.name, view.title, view.choices, view.card]")


@pytest.mark.parametrize(
    ("game", "language"), [("mafia", "nb"), ("traitor", "sv"), ("voyage", "en"), ("midnight", "sv")]
)
def test_a_whole_game_with_a_reload_lost_sockets_and_a_restart(browser, served, game, language):
    store = open_store(None, threaded=False)
    party = served("touch", store=store, language=language)
    tab = sit_down(browser, party, game)
    assert not tab.page.evaluate("isSecureContext")
    seen = []
    kinds = set()

    def look(view):
        if view.layout == "role":
            with tab.catch_up().holding():
                seen.append(tab.page.inner_text("#card-title"))
            assert tab.page.is_hidden("#card")
        if (kind := (view.layout, view.lock, view.night, len(view.choices))) not in kinds:
            kinds.add(kind)
            tab.page.evaluate("line.socket.close(); inStep = false")
            assert tab.catch_up().page.evaluate(FITS), view.title

    start(party)
    play(tab, must_choose(tab.phone), look)
    (title,) = seen
    assert party.box.texts.role(party.sitting.role_of(1).roles[0]) in title
    before = shown(tab)
    tab.page.reload()
    assert shown(tab.until("inStep")) == before

    party.close()
    mocks = party.mocks
    tab.party = party = served("touch", store=store, language=language, port=party.port).open()
    for mock in mocks:
        MockPhone(party.board, mock.token)
    party.settle(lambda: not party.board.lost)
    party.tap("resume")
    play(tab, must_choose(tab.phone), look)
    assert shown(tab) == before

    play(tab, lambda: "rematch" in actions(party.scene), look)
    assert all(name in tab.until("view.story.length").text() for name in NAMES)
    assert tab.page.locator("#story .sign:visible").count() >= len(NAMES)
    assert not SIGN_FOR.keys() & set(tab.text())
    assert tab.page.locator("img").count() == 0
    old_words = set(tab.page.evaluate(SENTENCES))
    other = "sv" if language == "en" else "en"
    party.tap("home", f"language:{other}")
    tab.until(f"document.documentElement.lang === '{other}' && view.story.length")
    assert old_words & set(tab.page.evaluate(SENTENCES)) == set()
    assert tab.choose("nothing").catch_up().page.text_content("#story") == ""
    assert tab.page.is_hidden("#keep")

    tab.choose("story").catch_up()
    party.close()  # the story can be kept once the box is off
    with tab.page.expect_download() as download:
        tab.tap("#keep")
    assert download.value.suggested_filename == "nattbord.txt"
    page = Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert all(name in page for name in NAMES)
    assert not SIGN_FOR.keys() & set(page)
    assert tab.page.evaluate("token") not in page
    assert tab.faults == []


def test_a_team_is_ticked_off_in_a_list_that_stays_put(browser, served):
    party = served("touch")
    party.deal("voyage", VOYAGE, seats="phone").until(lambda: any(map(is_picking, party.board)))
    leader = mock_behind(next(filter(is_picking, party.take_over().board)))
    tab = Tab(browser, party)
    tab.context.add_init_script(f"localStorage.token = '{leader.token}'")
    tab.context.add_init_script(f"localStorage.key = '{digest(leader.token)}'")
    tab.scan().enlarge(200).choose("7").catch_up()
    assert tab.page.evaluate("document.getElementById('choices').scrollTop") > 0
    ticked = tab.choose("6").catch_up().page.get_by_role("button", pressed=True)
    assert ticked.all_inner_texts() == ["Player 6", "Player 7"]


def test_a_page_that_is_woken_opens_a_new_socket_and_sends_the_answer_that_was_lost(
    browser, served
):
    party = served("touch")
    tab = sit_down(browser, party, "mafia")
    phone = tab.phone
    start(party).until(lambda: asked(phone))
    tab.catch_up().page.evaluate("line.socket.send = () => {}; 0")  # dead, though it looks open
    tab.tap("#choices button").until("sent")
    assert not party.wait(1).board[phone.port].page.view.chosen
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert party.settle(lambda: phone.page.view.chosen) == "press"


def test_a_screen_reader_gets_the_question_the_names_and_the_role(browser, served):
    party = served("touch")
    tab = sit_down(browser, party, "mafia")
    phone = tab.phone
    start(party)
    play(tab, must_choose(phone))
    page = tab.catch_up().page
    heard = page.locator("body").aria_snapshot()
    assert f'heading "{phone.page.view.title}"' in heard
    assert all(f'button "{name}"' in heard for name in NAMES)
    assert phone.card.text not in heard
    page.get_by_role("button", name="Read out my role").dispatch_event("click")
    tab.until("document.getElementById('spoken').textContent")
    assert phone.card.text in page.locator("body").aria_snapshot()
    assert page.is_hidden("#card")


def test_at_night_all_phones_have_the_same_layout_and_light(browser, served):
    party = served("touch")
    tab = sit_down(browser, party, "mafia", ["Ada", "Bo", "Cy", "Di", "Ed"])
    start(party)
    play(tab, must_choose(tab.phone))
    page = tab.catch_up().page
    places = "[...document.querySelectorAll('button')].map(one => one.getBoundingClientRect())"
    titles, layouts, lights = set(), [], []
    for view in [page.evaluate("view"), *(mock.view for mock in party.mocks)]:
        party.wait(0)  # or the page takes the box for lost
        page.evaluate("show", view)
        titles.add(page.inner_text("#title"))
        layouts.append(page.evaluate(f"JSON.stringify({places})"))
        picture = pygame.image.load(io.BytesIO(page.screenshot()))
        lights.append(sum(pygame.transform.average_color(picture)[:3]) / (3 * 255))
    assert len(titles) > 1
    assert all(layout == layouts[0] for layout in layouts)
    assert max(lights) < 0.05
    assert max(lights) - min(lights) < 0.006


def test_every_view_fits_with_large_text_and_on_its_side(browser, served):
    found = views("sv", ["arabic", "midnight"]) | views(
        "sv", ["traitor", "voyage", "long"], rounds=1
    )
    alike = {(view["title"], view["text"], str(view["choices"])): view for view in found.values()}
    assert {view["night"] for view in alike.values() if len(view["choices"]) > 20} == {True, False}
    assert {view["layout"] for view in alike.values()} == {"names", "button", "cards", "role"}
    tab = Tab(browser, served()).scan()
    tab.page.evaluate("text => { window.views = JSON.parse(text) }", json.dumps([*alike.values()]))
    amiss = []
    for width, height, percent in SCREENS[:3]:
        tab.enlarge(percent).page.set_viewport_size({"width": width, "height": height})
        check = f"views.filter(one => (show(one), !{FITS})).map(one => one.title)"
        amiss += [(width, percent, title) for title in tab.page.evaluate(check)]
    assert amiss == []


def test_an_open_page_finds_its_seat_at_the_boxs_new_address(browser, served, monkeypatch):
    monkeypatch.setattr(server, "local_name", lambda host: NAME)
    store = open_store(None, threaded=False)
    party = served("touch", store=store)
    tab = sit_down(browser, party, "mafia", ["Ada"])
    for name in "Bo", "Cy", "Di":
        Guest(party).join(name)
    start(party).close()
    tab.party = served("touch", store=store, host="127.0.0.2", port=party.port).open()
    tab.until("line.socket.url.includes('.local') && inStep && view.question >= 0")
    assert tab.phone.connection
    assert tab.faults == []


def test_a_page_stays_awake_and_keeps_to_the_beat_while_eyes_are_closed(browser, served):
    party = served("touch")
    party.open().tap("game:mafia")
    tab = Tab(browser, party)
    sizes = []
    tab.page.on("websocket", lambda one: one.on("framesent", lambda sent: sizes.append(len(sent))))
    tab.scan().join("Ada").until("awake.state === 'on' && !awake.film.paused")
    assert party.settle(lambda: tab.phone.connection.is_awake)
    party.board.wire.hush(party.stage.now)
    tab.until("line.isHushed")
    at_once = "(() => { const n = line.sent; line.send({type: 'keep'}); return line.sent - n })()"
    assert tab.page.evaluate(at_once) == 0
    before = len(sizes)
    tab.until(f"!line.held.length && line.sent > {before + 1}")
    assert len(set(sizes[1:])) == 1


def test_words_are_fitted_again_when_a_font_comes_with_no_event_as_in_safari(browser, served):
    party = served("touch")
    tab = Tab(browser, party, script="document.fonts.addEventListener = () => {}")
    slow = []
    tab.page.route("**/*.ttf", lambda route: slow.append(route))
    tab.page.route_web_socket("**/socket", lambda socket: None)  # a view would fit them too
    tab.page.goto(party.board.url.replace("127.0.0.1", HOST), wait_until="domcontentloaded")
    tab.until("part('title').style.fontSize = '1px'")
    party.settle(lambda: tab.until("true") and slow)
    for route in slow:
        route.continue_()
    assert tab.until("!part('title').style.fontSize").faults == []


def test_an_older_safari_also_hides_what_is_for_a_screen_reader(browser, served):
    tab = Tab(browser, served()).scan()
    tab.page.evaluate("""() => {
        const [sheet] = document.styleSheets;
        for (let n = sheet.cssRules.length; n--; )
            if (sheet.cssRules[n].cssText.includes(":focus-visible")) sheet.deleteRule(n);
        setText("spoken", "You are the Mafia");
    }""")
    assert tab.page.locator("#spoken").bounding_box()["width"] == 1
