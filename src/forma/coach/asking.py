"""A request in words, such as "20 min EMOM tomorrow, no pull-ups", read into a Request."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from forma.coach.families import Family, is_lift
from forma.coach.names import match_movement
from forma.coach.readiness import Feeling
from forma.coach.request import MINUTES, Request
from forma.coach.terms import Term, terms_of, without_dates
from forma.errors import FormaError
from forma.library import Library
from forma.library.exercise import Equipment, Exercise, Pattern, Stress
from forma.library.match import Status
from forma.notation.characters import plain_characters
from forma.notation.dates import read_date
from forma.notation.folding import words
from forma.training.athlete import Division
from forma.training.fixing import all_movements
from forma.training.schedule import weekday
from forma.training.timeline import METCONS, Format
from forma.wods import Wod, read_wods

_LONGEST = 20_000
_FINISHER = 20  # minutes: no session with two parts is this short
_SHAPES = ("chipper", "ladder")
_BEFORE_A_METCON = ("then", "or", "with", "no", "filler", "comma", "stop", "minutes", "gentle")
# A joint that hurts today needs more rest than one that the profile spares as a habit.
_RESTED_FOR_PAIN: dict[Stress, tuple[Family | Equipment, ...]] = {
    Stress.SHOULDERS: (Family.PRESS, Equipment.PULL_UP_BAR),
    Stress.KNEES: (Family.SQUAT,),
    Stress.LOWER_BACK: (Family.HINGE,),
}


def read_request(
    text: str, library: Library, today: date, division: Division = Division.MEN
) -> Request:
    if len(text) > _LONGEST:
        raise FormaError("too_long", f"A request can be {_LONGEST:,} characters at most.")
    terms = terms_of(text)
    request = Request(day=day_named(terms, today), run_tomorrow=any(_asked(terms, "run_tomorrow")))
    if feeling := next(_asked(terms, "feeling"), None):
        request = replace(request, feeling=Feeling(feeling.value("feeling")))
    lifting, wishes = _lifting_first(text, terms, library, division)
    written = None if lifting else _spelled_out(without_dates(text), library, division)
    if written and not _only_refuses(terms):
        return replace(request, written=written)
    request = _with_format(request, wishes)
    if lifting:
        request = replace(request, lifting=lifting, strength=False)
    request = _with_length(request, wishes)
    for term in wishes:
        request = _with_name(request, term, library) if term.is_name else _with_trait(request, term)
    return request


def find_lift(name: str, library: Library) -> Exercise:
    """The exercise to build a session around. A doubtful name is an error, not a guess."""
    match = match_movement(name, library, loaded=True)
    if match.status is not Status.MATCHED or match.exercise is None:
        near = [each.name for each in (match.exercise, *match.alternatives) if each]
        hint = f" Did you mean {' or '.join(near[:3])}?" if near else ""
        raise FormaError("not_found", f"“{name}” is not a lift that Forma knows.{hint}")
    if not is_lift(match.exercise):
        raise FormaError("invalid", f"{match.exercise.name} is not a lift. Ask for it in a metcon.")
    return match.exercise


def _asked(terms: Sequence[Term], kind: str) -> Iterator[Term]:
    return (term for term in terms if term.has(kind) and not term.denied)


def day_named(terms: Sequence[Term], today: date) -> date | None:
    """The first day among the terms. A weekday is the next of its name, today included."""
    for term in terms:
        if term.has("day"):
            return today + timedelta(int(term.value("day")))
        if term.has("weekday"):
            return today + timedelta((int(term.value("weekday")) - weekday(today)) % 7)
        if term.has("date"):
            return read_date(term.text)
    return None


def _spelled_out(text: str, library: Library, division: Division) -> Wod | None:
    """A benchmark, or movements with their amounts. Movements without them are only wishes."""
    try:
        wods = read_wods(text, library, division=division)
    except FormaError as error:
        if error.code in ("empty", "no_workout"):
            return None
        raise
    movements = [x for wod in wods for x in all_movements(wod.blocks)]
    counted = [x for x in movements if x.work.reps or x.work.metres or x.work.calories]
    in_full = any(each.exercise_id for each in counted) and 2 * len(counted) > len(movements)
    if not (in_full or wods[0].benchmark):
        return None
    if len(wods) > 1:
        raise FormaError("invalid", f"That is {len(wods)} workouts. Give the coach one at a time.")
    return wods[0]


def _lifting_first(
    text: str, terms: list[Term], library: Library, division: Division
) -> tuple[Wod | None, list[Term]]:
    """Of "back squat 5x5, then a short metcon": the lifting, and the terms of the wish after it."""
    start = next((at for at, x in enumerate(terms) if x.has("metcon", *METCONS)), 0)
    while start and terms[start - 1].has(*_BEFORE_A_METCON):
        start -= 1
    wishes = terms[start:]
    if not start or any(term.has("stray") for term in wishes):
        return None, terms
    plain, cut = plain_characters(text), wishes[0].start
    head, tail = (
        _spelled_out(without_dates(x), library, division) for x in (plain[:cut], plain[cut:])
    )
    is_lifting = head and all(block.format is Format.STRENGTH for block in head.blocks)
    return (head, wishes) if is_lifting and not tail else (None, terms)


def _only_refuses(terms: Sequence[Term]) -> bool:
    """ "No 400 m runs" has a movement and its amount, but is no workout."""
    names = [term for term in terms if term.is_name]
    return bool(names) and all(term.denied for term in names)


def _with_format(request: Request, terms: Sequence[Term]) -> Request:
    named = next((each for each in METCONS if any(_asked(terms, each))), None)
    shape = next((each for each in _SHAPES if any(_asked(terms, each))), None)
    every = next((int(term.value("every")) for term in _asked(terms, "every")), 1)
    rounds = next((int(term.value("count")) for term in _asked(terms, "count")), None)
    named = Format.EMOM if every > 1 else named or (Format.FOR_TIME if shape or rounds else None)
    strength, metcon = (
        next((not term.denied for term in terms if term.has(kind)), None)
        for kind in ("strength", "metcon")
    )
    two_parts = (named or metcon) and any(term.has("then") for term in terms)
    return replace(
        request,
        strength=True if strength is None and two_parts else strength,
        metcon=True if named else metcon,
        format=named,
        shape=shape,
        every=every,
        rounds=rounds,
        gentle=any(_asked(terms, "gentle")),
    )


def _with_length(request: Request, terms: Sequence[Term]) -> Request:
    """One length is the metcon's if a format is named; of two, the longer is the session's."""
    timed = [term for term in terms if term.has("minutes")]
    figures = [term for term in timed if term.has("figure")] or timed
    lengths = sorted({int(term.value("minutes")) for term in figures})
    if not lengths:
        return request
    if not (lengths[0] in MINUTES and lengths[-1] in MINUTES):
        limits = f"{MINUTES.least} to {MINUTES.most} minutes"
        raise FormaError("invalid", f"The coach designs sessions of {limits}.")
    if len(lengths) > 1:
        request = replace(request, strength=request.strength is not False, metcon=True)
        return replace(request, metcon_minutes=lengths[0], session_minutes=lengths[-1])
    if request.format or (request.metcon and (not request.strength or lengths[0] <= _FINISHER)):
        return replace(request, metcon_minutes=lengths[0])
    return replace(request, session_minutes=lengths[0])


def _with_trait(request: Request, term: Term) -> Request:
    if term.has("stray"):
        return replace(request, unread=(*request.unread, term.text))
    if term.denied and (formats := {each for each in METCONS if term.has(each)}):
        return replace(request, refused=request.refused | formats)
    stresses = {Stress(each) for each in term.values("stress")}
    equipment = {Equipment(each) for each in term.values("equipment")}
    traits: set[Family | Equipment | Pattern] = {*map(Family, term.values("family")), *equipment}
    traits |= {Pattern.GYMNASTICS} if term.has("gymnastics") else set()
    if stresses and term.hurting:
        sore = (trait for each in stresses for trait in _RESTED_FOR_PAIN.get(each, ()))
        return replace(request, refused=request.refused | stresses | {*sore})
    if term.denied or (stresses and not traits):
        return replace(request, refused=request.refused | (traits or stresses))
    if term.has("bare") or (equipment and term.alone):
        request = replace(request, only=(request.only or frozenset()) | equipment)
    return replace(request, favoured=request.favoured | traits)


def _with_name(request: Request, term: Term, library: Library) -> Request:
    match = match_movement(term.text, library, loaded=bool(request.strength or not request.metcon))
    exercise = match.exercise if match.status is Status.MATCHED else None
    if term.denied:
        ids = set(_namesakes(term.text, library.match(term.text, wod=True).exercise, library))
        if ids:
            return replace(request, unwanted=request.unwanted | ids)
    elif exercise:
        return replace(request, wanted=tuple(dict.fromkeys((*request.wanted, exercise))))
    return replace(request, unread=(*request.unread, term.text))


def _namesakes(name: str, matched: Exercise | None, library: Library) -> Iterator[str]:
    """ "No pull-ups" rules out every kind of them."""
    stems = [_stems(name), *([_stems(matched.name)] if matched else [])]
    for exercise in library:
        known_as = (_stems(exercise.name), _stems(exercise.name_pt))
        if any(stem <= each for stem in stems if stem for each in known_as):
            yield exercise.id


def _stems(name: str) -> set[str]:
    return {word.rstrip("s").removesuffix("e") for word in words(name)}
