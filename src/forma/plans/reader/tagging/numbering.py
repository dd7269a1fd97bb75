"""Numbers and letters that count nothing: "Dia 2", "Treino A", "A1", "Leg press 45"."""

from forma.notation.numbers import notation_words, scale_named
from forma.notation.quantities import Measure, quantity_at
from forma.notation.tokens import END, Kind, Token
from forma.notation.weekdays import weekday_at
from forma.plans.reader.tagging.tag import NOTHING, WORD, Found, Meanings, plan_words

COUNTED = frozenset({"sets", "rounds", "reps", "times"})
DAY_LETTERS = frozenset("abcdefg")
_MARKS = {"day": "day_mark", "week": "week_mark", "set_number": "index"}
_MARKS |= dict.fromkeys(("block", "superset", "pair", "trio", "circuit"), "block_mark")
NUMBERED = frozenset({*_MARKS, "split", "muscle", "ordinal"})
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_MOST_VARIANTS = 3  # "Legs 2" is a day, and "Panturrilha 15" an exercise
_ANGLES = frozenset({"15", "30", "45", "60", "90", "180"})


class Numbering:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens

    def at_number(self, index: int, before: Meanings) -> Found | None:
        """ "1º dia", "2nd set", "1a)", a tempo and an angle."""
        number, ending = self.tokens[index].text, self._token(index + 1)
        if "angled" in before and number in _ANGLES and self._stands_alone(index):
            degrees = "degrees" in notation_words().meanings(ending.folded)
            is_word = len(ending.text) == 1 and ending.kind is Kind.WORD
            return Found(index + 1 + (degrees and not is_word), WORD | {"qualifier"}, number)
        if ending.spaced or not number.isdigit():
            return None
        if ending.folded == "x":
            return self._tempo(index, before)
        found = None
        if "ordinal_ending" in plan_words().meanings(ending.folded):
            found = self._counted_by(index + 2, number) or self._ordinal(index)
        return found or (None if index else self._opening())

    def _ordinal(self, index: int) -> Found | None:
        """ "1ª 15 reps" is a set, and "2ª" with nothing after it is Monday."""
        number, ending, following = map(self._token, range(index, index + 3))
        if ending.kind is not Kind.SYMBOL:
            return None
        if (
            self._token(index + 2 + (following.text == ":")).kind is Kind.NUMBER
            and len(number.text) == 1
        ):
            return Found(index + 2, WORD | {"index"}, number.text)
        if ending.text == "ª" and 2 <= int(number.text) <= 6 and following.kind is Kind.SYMBOL:
            return Found(index + 2, WORD | {"weekday"}, str(int(number.text) - 1))
        is_weekday = weekday_at(self.tokens, index)
        return (
            Found(2, WORD | {"code"})
            if not index and len(number.text) == 1 and not is_weekday
            else None
        )

    def _opening(self) -> Found | None:
        """What starts a line: the "1:" of a set, or the "1a" of an exercise."""
        number, ending, following = map(self._token, range(3))
        if following.kind is Kind.NUMBER:
            return (
                Found(2, WORD | {"index"}, number.text)
                if ending.text == ":" and following.spaced
                else None
            )
        if ending.folded in DAY_LETTERS and not weekday_at(self.tokens, 0):
            return Found(2, WORD | {"code"}, number.text + ending.folded)
        return None

    def _tempo(self, index: int, before: Meanings) -> Found | None:
        """ "30X0" and "31X1". Only a label tells "20x1" from 20 singles."""
        last = self._token(index + 2)
        if len(self.tokens[index].text) != 2 or last.spaced:
            return None
        is_labelled = not before.isdisjoint({"@", "aside_before", "time"})
        is_tempo = last.text == "0" or (last.text in ("1", "2") and is_labelled)
        return Found(index + 3, WORD | {"technique"}) if is_tempo else None

    def code(self, index: int, before: Meanings) -> Found | None:
        """ "A1" and "T2", which number an exercise, a day or a set, and the two of "W1D2"."""
        letter, digit, after = self.tokens[index].folded, *map(self._token, (index + 1, index + 2))
        if digit.spaced or len(digit.text) != 1 or not digit.text.isdigit():
            return None
        if len(after.text) == 1 and after.folded == "d" and self._token(index + 3).text.isdigit():
            return Found(index + 2, WORD | {"week_mark"}, digit.text)
        if letter == "d" and "week_mark" in before:
            return Found(index + 2, WORD | {"day_mark"}, digit.text)
        if after.kind is Kind.WORD and not after.spaced:
            return None
        return Found(index + 2, WORD | {"code"}, letter + digit.text)

    def after_word(self, word: Found) -> Found | None:
        """ "Treino A", "Day 2", "Push B", "Semanas 1-4", "Set 3", "segunda série"."""
        if "ordinal" in word.means:
            return self._counted_by(word.end, word.key)
        opening = self._token(word.end).text
        is_parted = opening in ("-", ":", "→") and "day" in word.means  # "Treino: A"
        start = word.end + (is_parted or opening in ("_", "#", '"'))
        if not (key := self._key(start, is_week="week" in word.means)):
            return None
        end = key.end + (opening == '"' == self._token(key.end).text)
        ends_title = (
            self._token(end).kind is Kind.SYMBOL and self._token(end + 1).kind is not Kind.NUMBER
        )
        for meaning in word.means.intersection(_MARKS) if ends_title or not is_parted else ():
            is_day = meaning == "set_number" and not key.key.isdigit()  # "Série A"
            mark = "day_mark" if is_day else _MARKS[meaning]
            return Found(end, (word.means if mark == "block_mark" else WORD) | {mark}, key.key)
        if ends_title and (key.key[0] in DAY_LETTERS or int(key.key) <= _MOST_VARIANTS):
            return Found(end, WORD | {"day_mark"}, f"{word.key} {key.key}")
        return None

    def _counted_by(self, index: int, key: str) -> Found | None:
        if phrase := plan_words().at(self.tokens, index):
            for meaning in phrase.meanings.intersection(_MARKS):
                return Found(phrase.end, WORD | {_MARKS[meaning]}, key)
        return None

    def _key(self, index: int, *, is_week: bool) -> Found | None:
        token, following = self._token(index), self._token(index + 1)
        if token.kind is Kind.NUMBER:
            if not token.text.isdigit() or len(token.text) > 2 or not self._stands_alone(index):
                return None
            return Found(
                index + 1 + 2 * (is_week and self._spans(index)),
                NOTHING,
                token.text[-2:].lstrip("0") or "0",
            )
        if token.folded in DAY_LETTERS and token.text.isascii():
            if following.text.isdigit() and len(following.text) == 1 and not following.spaced:
                return Found(index + 2, NOTHING, token.folded + following.text)
            return None if self._is_small_word(index) else Found(index + 1, NOTHING, token.folded)
        if token.folded in _ROMAN and following.kind is not Kind.WORD:
            return Found(index + 1, NOTHING, str(_ROMAN.index(token.folded) + 1))
        spelled = quantity_at(self.tokens, index) if token.kind is Kind.WORD else None
        if spelled and spelled.measure is Measure.NUMBER and spelled.value >= 1:
            alone = self._token(spelled.end).kind is not Kind.WORD
            return Found(spelled.end, NOTHING, f"{spelled.value:g}") if alone else None
        return None

    def _spans(self, index: int) -> bool:
        """ "1-4" and "1 e 2", of weeks."""
        joint = self._token(index + 1).folded
        joins = joint in ("-", "/") or notation_words().meanings(joint) & {"to", "and"}
        return (
            bool(joins) and self._token(index + 2).text.isdigit() and self._stands_alone(index + 2)
        )

    def _is_small_word(self, index: int) -> bool:
        """Whether a letter is the "e" of "treino e dieta", and not that of "Treino E"."""
        letter = plan_words().at(self.tokens, index)
        following = self._token(index + 1)
        if not letter or following.kind is not Kind.WORD:
            return False
        means = plan_words().meanings(following.folded)
        if "and" in letter.meanings:
            return index > 1 or not means.isdisjoint({"talk", "glue", "digression", "rest"})
        return letter.end > index + 1 or ("glue" in letter.meanings and "talk" in means)

    def _stands_alone(self, index: int) -> bool:
        """Whether a number has no unit and counts nothing."""
        following = self._token(index + 1)
        if following.text == "/" and not following.spaced:
            return self._token(index + 2).kind is not Kind.NUMBER
        phrase = plan_words().at(self.tokens, index + 1)
        if phrase and not phrase.meanings.isdisjoint(COUNTED):
            return False
        scale = scale_named(following.folded)
        return not scale or scale.measure in (Measure.DEGREES, Measure.METRES)

    def _token(self, index: int) -> Token:
        return self.tokens[index] if index < len(self.tokens) else END
