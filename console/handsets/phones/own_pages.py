"""The pages that are a guest's own affair: their name, their going home, and the last story."""

from dataclasses import replace
from functools import partial

from console.handsets.phones.phone import Doing, Page, Phone
from console.handsets.phones.view import Choice, View
from console.words.texts import Texts


def plain(texts: Texts, key: str) -> View:
    return View("Nattbord", texts(f"phone.{key}"), "candle")


def own_page(phone: Phone, texts: Texts, standing: str) -> Page | None:
    """None while the game has the phone. `standing` names the text on where its guest stands."""

    def choice(doing: Doing, word: str) -> Choice:
        return Choice(doing, texts(f"phone.{word}"))

    of_the_game = phone.asking or phone.resting
    if phone.doing is Doing.STORY and of_the_game and of_the_game.view.night:
        phone.doing = Doing.NOTHING  # it is bright
    if phone.doing is Doing.STORY and phone.story:
        done = choice(Doing.NOTHING, "to_the_game" if of_the_game else "story_done")
        note = texts("phone.table_waits") if phone.asking else ""
        view = replace(phone.story(texts), choices=(done,), note=note)
    elif phone.doing is Doing.LEAVE:
        # A second tap on the same spot stays.
        answers = (choice(Doing.LEFT, "leave"), choice(Doing.NOTHING, "stay"))
        view = View(texts("phone.leave_sure"), choices=answers)
    elif phone.doing is Doing.LEFT:
        view = plain(texts, "left")
    elif phone.doing is Doing.RENAME:
        view = replace(plain(texts, "rename"), form=True)
    elif phone.doing is Doing.TAKE_OVER:
        view = replace(plain(texts, "lend"), form=True, named=True)
    elif of_the_game:
        return None
    else:
        story = (choice(Doing.STORY, "last_story"),) if phone.story else ()
        choices = (choice(Doing.RENAME, "rename"), choice(Doing.LEAVE, "leave"), *story)
        view = replace(plain(texts, standing), choices=choices)
    return Page(view, partial(_do, phone))


def _do(phone: Phone, choice: str) -> None:
    phone.doing = Doing(choice)
