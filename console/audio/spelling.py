"""Respells foreign letters, so that a voice says a name and does not spell it out."""

import re
import unicodedata
from functools import cache
from itertools import groupby

# The first word of a letter's Unicode name, for each script that a translation may be in.
_ALPHABETS = {
    "Latn": (),
    "Cyrl": ("CYRILLIC",),
    "Grek": ("GREEK",),
    "Arab": ("ARABIC",),
    "Hebr": ("HEBREW",),
    "Deva": ("DEVANAGARI",),
    "Thai": ("THAI",),
    "Hans": ("CJK",),
    "Hant": ("CJK",),
    "Jpan": ("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"),
    "Kore": ("CJK", "HANGUL"),
}
# Latin letters that a voice misreads, as that language would write their sounds.
_NORDIC = {"ái": "aj", "ž": "sj", "š": "sj", "ş": "sj", "ș": "sj", "ñ": "nj", "ł": "v"}
_EVERYWHERE = {"ŋ": "ng", "đ": "d", "ð": "d", "ŧ": "t", "þ": "t"}
_LATIN = {
    "sv": _EVERYWHERE | _NORDIC | {"ø": "ö", "æ": "ä", "č": "tj", "ć": "tj"},
    "nb": _EVERYWHERE | _NORDIC | {"ái": "ai", "ö": "ø", "ä": "æ", "č": "tsj", "ć": "tsj"},
    "en": _EVERYWHERE
    | {"ái": "eye", "ø": "ö", "å": "aw", "č": "ch", "ć": "ch", "š": "sh", "ş": "sh", "ș": "sh"}
    | {"ž": "zh", "ł": "w", "þ": "th", "ŧ": "th"},
}
_RARE_LATIN = re.compile("[\u0100-\u02af\u1e00-\u1eff]")  # espeak-ng spells out many of these
# anyascii spells as English does.
_FROM_ENGLISH = {
    "sv": {"ch": "tj", "zh": "sj", "kh": "h", "ya": "ja", "ye": "je", "yo": "jo", "yu": "jo"},
    "nb": {"ch": "tsj", "zh": "sj", "sh": "sj", "kh": "h"}
    | {"ya": "ja", "ye": "je", "yo": "jo", "yu": "ju"},
}
# Arabic and Hebrew write few vowels. These letters stand for one, except at a word's start.
_LONG_VOWELS = str.maketrans(
    dict.fromkeys("اآأىةعאע", "a") | dict.fromkeys("يیإי", "i") | dict.fromkeys("وו", "u")
)
_FIRST_LETTERS = str.maketrans(dict.fromkeys("يیי", "y") | dict.fromkeys("وו", "w"))
_CONSONANT = re.compile(r"([cdgkstz]h|[^aeiou])([aeiou]?)")


def speakable(text: str, language: str) -> str:
    """The text as the voice of a language should get it. Its own letters stay."""
    if text.isascii():
        return text
    code = re.split("[-_]", language)[0].lower()
    text = unicodedata.normalize("NFC", text)
    if code in _LATIN:
        text = _respell(text, _LATIN[code])
        text = _RARE_LATIN.sub(lambda letter: _ascii(letter[0]), text)
    own = _ALPHABETS.get(_script_of(language))
    if own is None:  # its letters cannot be told from foreign ones
        return text
    return _romanise(text, own, _FROM_ENGLISH.get(code, {}))


def in_latin(text: str) -> str:
    """With every other alphabet in Latin letters, which is a measure of its length when said."""
    if text.isascii():
        return text
    return _romanise(unicodedata.normalize("NFC", text), (), {})


def _ascii(text: str) -> str:
    from anyascii import anyascii  # late: it costs megabytes, and few names need it

    return anyascii(text)


@cache
def _script_of(language: str) -> str:
    from babel.core import get_global

    code, *details = re.split("[-_]", language)
    likely = get_global("likely_subtags").get(code.lower(), "").split("_")
    return next((part.title() for part in [*details, *likely] if len(part) == len("Latn")), "")


@cache
def _alphabet(char: str) -> str:
    """Empty for a Latin letter, and for what is no letter."""
    if unicodedata.category(char)[0] not in "LM":
        return ""
    alphabet = unicodedata.name(char, "").partition(" ")[0]
    return "" if alphabet in ("LATIN", "COMBINING", "MODIFIER", "VARIATION") else alphabet


def _romanise(text: str, own: tuple[str, ...], spellings: dict[str, str]) -> str:
    parts = []
    for foreign, chars in groupby(text, lambda char: _alphabet(char) not in ("", *own)):
        word = "".join(chars)
        parts.append(_respell(_romanise_word(word), spellings) if foreign else word)
    return "".join(parts)


def _romanise_word(word: str) -> str:
    lacks_vowels = _alphabet(word[0]) in ("ARABIC", "HEBREW", "THAI")
    if lacks_vowels:
        word = word[0].translate(_FIRST_LETTERS) + word[1:]
        word = word.translate(_LONG_VOWELS)
    latin = re.sub("[^a-z]", "", _ascii(word).lower())
    if lacks_vowels:
        latin = _CONSONANT.sub(_with_a_vowel, latin)
    return latin.capitalize() if word[0].isupper() else latin


def _with_a_vowel(consonant: re.Match[str]) -> str:
    is_last = consonant.end() == len(consonant.string)
    return consonant[0] if consonant[2] or is_last else f"{consonant[0]}a"


def _respell(text: str, spellings: dict[str, str]) -> str:
    for letters, sound in spellings.items():
        text = text.replace(letters, sound)
        text = text.replace(letters.capitalize(), sound.capitalize())
    return text
