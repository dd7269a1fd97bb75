"""A request as terms: known phrases, figures and names, each marked by the words around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from forma.notation.characters import plain_characters
from forma.notation.numbers import Measure
from forma.notation.quantities import Quantity, quantity_at
from forma.notation.tokens import Token, tokenize
from forma.notation.vocabulary import load_vocabulary
from forma.notation.weekdays import weekday_at
from forma.training.timeline import METCONS

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_INSIDE_A_WORD = re.compile(r"(?<=[^\W\d])\d[^\W\d]")  # "T2B"
_TRAITS = ("family", "equipment", "stress", "gymnastics", "bare")
_FORMATS = (*METCONS, "every")
_DATES = ("day", "weekday", "date")


@dataclass(frozen=True, slots=True)
class Term:
    text: str
    start: int  # offsets in the request
    end: int
    meanings: frozenset[str] = frozenset()  # a kind, or a kind and its value: "day 1"
    denied: bool = False  # "no …"
    alone: bool = False  # "only …", "… only"
    hurting: bool = False  # "bad …", "… hurts"

    @property
    def is_name(self) -> bool:
        return self.meanings <= {"name"}

    def has(self, *kinds: str) -> bool:
        return any(meaning.partition(" ")[0] in kinds for meaning in self.meanings)

    def values(self, kind: str) -> list[str]:
        pairs = (meaning.partition(" ") for meaning in sorted(self.meanings))
        return [value for each, _, value in pairs if each == kind]

    def value(self, kind: str) -> str:
        return self.values(kind)[0]


def terms_of(text: str) -> list[Term]:
    plain = _plain(text)
    terms = list(_with_names(_with_bare_lengths(list(_scan(plain))), plain))
    sentences = (list(group) for stop, group in groupby(terms, lambda x: x.has("stop")) if not stop)
    return [term for sentence in sentences for term in _marked(sentence)]


def without_dates(text: str) -> str:
    plain = plain_characters(text)
    for term in reversed([each for each in _scan(_plain(text)) if each.has(*_DATES)]):
        plain = plain[: term.start] + plain[term.end :]
    return plain


def _plain(text: str) -> str:
    return plain_characters(text).replace("\n", ";").replace("\t", " ")


def _scan(text: str) -> Iterator[Term]:
    tokens = tokenize(text)
    index = 0
    while index < len(tokens):
        end, meanings = _at(tokens, index, text)
        start, stop = tokens[index].start, tokens[end - 1].end
        yield Term(text[start:stop], start, stop, frozenset(meanings))
        index = end


def _at(tokens: Sequence[Token], index: int, text: str) -> tuple[int, set[str]]:
    if written := _ISO_DATE.match(text, tokens[index].start):
        return index + len(tokenize(written[0])), {"date"}
    vocabulary = load_vocabulary("forma.coach", "words/request")
    if (day := weekday_at(tokens, index)) and not day.short:
        return day.end, {f"weekday {day.day}"}
    phrase = vocabulary.at(tokens, index)
    figure = None if _INSIDE_A_WORD.match(text, tokens[index].start) else quantity_at(tokens, index)
    after = vocabulary.at(tokens, figure.end) if figure else None
    if figure and after and "rounds" in after.meanings and figure.value >= 1:
        return after.end, {f"count {int(figure.value)}"}
    if figure and (figure.measure is Measure.SECONDS or not phrase):  # "um" is also "a"
        return figure.end, _figure_meanings(figure)
    if phrase:
        return phrase.end, set(phrase.meanings)
    return index + 1, {",": {"comma"}, ".": {"stop"}, ";": {"stop"}}.get(tokens[index].text, set())


def _figure_meanings(figure: Quantity) -> set[str]:
    if figure.measure is Measure.SECONDS and figure.most >= 60:
        return {"figure", f"minutes {round(figure.most / 60)}"}
    if not figure.is_list and (figure.measure is Measure.NUMBER or figure.written == "m"):
        return {f"number {int(figure.most)}"}
    return {"stray"}


def _with_bare_lengths(terms: list[Term]) -> Iterator[Term]:
    """The 20 of "EMOM 20" is minutes. Any other bare number is left to be reported."""
    for index, term in enumerate(terms):
        beside = (x for x in terms[max(index - 1, 0) : index + 2] if x.has(*_FORMATS))
        if term.has("number") and any(beside):
            yield replace(term, meanings=frozenset({"figure", f"minutes {term.value('number')}"}))
        else:
            yield replace(term, meanings=frozenset({"stray"})) if term.has("number") else term


def _with_names(terms: Iterator[Term], text: str) -> Iterator[Term]:
    """Unknown words make a name, together with the traits that touch them: "kettlebell swings"."""
    for joins, group in groupby(terms, lambda x: x.is_name or x.has("filler", *_TRAITS)):
        run = list(group)
        unknown = [index for index, term in enumerate(run) if term.is_name]
        if not joins or not unknown:
            yield from run
            continue
        first = unknown[0] - _touching(run[: unknown[0]][::-1])
        last = unknown[-1] + _touching(run[unknown[-1] + 1 :])
        start, end = run[first].start, run[last].end
        yield from (*run[:first], Term(text[start:end], start, end), *run[last + 1 :])


def _touching(terms: list[Term]) -> int:
    def may_be_in_a_name(term: Term) -> bool:
        return term.has(*_TRAITS) and len(term.values("family")) < 2 and not term.has("bare")

    return len(list(takewhile(may_be_in_a_name, terms)))


def _marked(sentence: list[Term]) -> Iterator[Term]:
    clauses = [list(x) for comma, x in groupby(sentence, lambda x: x.has("comma")) if not comma]
    denied = False
    for number, clause in enumerate(clauses):
        # "No running, rowing or burpees" is one list; "no running, dumbbells only" is not.
        denied = denied and _goes_on(clauses[number:])
        alone = any(term.has("only") for term in clause) or any(x.has("bare") for x in sentence)
        hurting = any(term.has("hurts") or "feeling sore" in term.meanings for term in clause)
        for term in clause:
            denied = term.has("no") or (denied and not term.has("with", "only"))
            yield replace(term, denied=denied, alone=alone, hurting=hurting)
            if not (term.is_name or term.has("no", "or", "filler", "stray", *_TRAITS)):
                denied = denied and term.has("strength")  # "no heavy deadlifts"


def _goes_on(clauses: list[list[Term]]) -> bool:
    terms = (term for clause in clauses for term in clause)
    listed = takewhile(lambda x: x.is_name or x.has("or", "filler", *_TRAITS), terms)
    return any(term.has("or") for term in listed)
