"""One spelling for the characters that keyboards and apps write in many ways."""

import re
import unicodedata

PICTURE = "\ufffc"  # stands for any emoji or ornament
TIMER = "⏱"  # stands for any clock, which people write in place of "rest" or "time"
KEYCAP = "\u20e3"

_SPELLINGS = {
    "-": "‐‑‒–—―−﹘﹣－➖─━═",
    "'": "‘’‚‛′´ʹʼ",
    '"': "“”„‟″¨ʺ",
    "x": "×✕✖⨯",
    "+": "➕🔗",
    "•": "·●○◦▪▫■□‣⁃∙◾◽⦁・",
    "→": "➡➔➜➝➞⇒⟶▶►▸⮕",
    "|": "│┃¦",
    "°": "˚",
    TIMER: "⏲⏰⏳⌛⌚",
    "10" + KEYCAP: "🔟",
    ".5": "½",
    "A ": "🅰",
    "B ": "🅱",
}
_BOXED_LETTER = re.compile("(?<![🇦-🇿])[🇦-🇿](?![🇦-🇿])")  # two in a row are a flag
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}m")  # copied from a terminal
_SCIENTIFIC = re.compile(r"(?<![\w.,])\d[.,]\d{1,9}[Ee]\+0[0-4]\b")  # a spreadsheet's 2.25E+01
_SUSPECT = re.compile(r"[^ -&(-*,-~À-ÖØ-öø-ÿ]")  # a plus or a quote, or no plain Latin character
_LONGEST_LIGATURE = 4  # one sign can stand for 18 letters, and would make a text as much longer
_KEPT = "\t\nºª°♀♂" + TIMER + KEYCAP


class _Plain(dict[int, str]):
    """A table for `str.translate` that works each character out when it first meets it."""

    def __missing__(self, code: int) -> str:
        self[code] = _plain(chr(code))
        return self[code]


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character in _KEPT:
        return character
    if character.isspace():
        return " "
    if category[0] in "CM" or "\U0001f3fb" <= character <= "\U0001f3ff":  # skin tones
        return PICTURE if category in ("Co", "Cn") else ""
    compatible = unicodedata.normalize("NFKC", character)
    if category == "No" and "CIRCLED" in unicodedata.name(character, ""):
        return f"{unicodedata.numeric(character):g}{KEYCAP}"
    if category == "So" or len(compatible) > _LONGEST_LIGATURE:
        return PICTURE
    return compatible


_PLAIN = _Plain({ord(each): plain for plain, many in _SPELLINGS.items() for each in many})


def plain_characters(text: str) -> str:
    """Plain dashes, quotes, spaces and letters; no invisible marks; one sign for every emoji."""
    if not _SUSPECT.search(text):
        return text
    text = COLOUR_CODE.sub("", text)
    text = _SCIENTIFIC.sub(lambda figure: f"{float(figure[0].replace(',', '.')):g}", text)
    text = _BOXED_LETTER.sub(lambda box: f"{unicodedata.name(box[0])[-1]} ", text)
    return unicodedata.normalize("NFC", text).translate(_PLAIN).replace("''", '"')
