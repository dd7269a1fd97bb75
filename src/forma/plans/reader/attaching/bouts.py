"""An exercise's facts as bouts: a new one starts where a figure is given again."""

from collections.abc import Sequence

from forma.plans.reader.attaching.bout import Bout
from forma.plans.reader.attaching.loose import settle
from forma.plans.reader.structure.names import is_filler
from forma.plans.reader.tagging.dose import Dose, Flag
from forma.plans.reader.tagging.parts import FACT, WORDS, Part
from forma.plans.reader.tagging.tag import NOTHING, Meanings

_NOT_MORE_SETS = frozenset(
    {"talk", "condition", "or", "week", "week_mark", "last", "movement", "muscle", "aside_before"}
)
_MOST_BOUTS = 30


def read_bouts(parts: Sequence[Part], *, is_cardio: bool) -> list[Bout]:
    """The first bout, and those later ones that are more sets and not a note or an alternative."""
    bouts = _split(parts)
    for bout in bouts:
        if bout.loose:
            settle(bout, is_cardio=is_cardio)
    first, *later = [bout for bout in bouts if not bout.is_warm_up] or bouts
    return [first, *(bout for bout in later if _is_more_sets(bout, first))]


def _split(parts: Sequence[Part]) -> list[Bout]:
    bouts = [Bout()]
    context = NOTHING  # of the words since the last figure
    for index, part in enumerate(parts):
        if not part.is_figure:
            if part.has("warm_up") and bouts[-1].parts and _is_said_of_figures(parts[index - 1]):
                bouts[-1].context |= {"warm_up"}
            else:
                context = NOTHING if "\n" in part.means else context | part.means
        elif part.is_work or not part.dose.rest:
            if _starts_bout(bouts[-1], part.dose, context, parts[index + 1 : index + 3]):
                if len(bouts) == _MOST_BOUTS:
                    break
                bouts.append(Bout(context=context, bracketed=part.bracketed))
            if not bouts[-1].parts:
                bouts[-1].context |= (context | part.means) & {"warm_up"}
            _add(bouts[-1], parts, index)
            context = NOTHING
    return bouts


def _add(bout: Bout, parts: Sequence[Part], index: int) -> None:
    part = parts[index]
    if part.dose.loose:
        bout.loose[part] = _stands_free(parts, index)
    elif part.dose.is_scheme:
        # The time of "55s, 3x8" is no rest.
        bout.loose |= {each: False for each in bout.loose if each.dose.time}
        bout.take(part, part.dose)
    elif part.dose.flags != {Flag.FAILURE} or not bout.amount:
        bout.take(part, part.dose)


def _is_said_of_figures(before: Part) -> bool:
    return before.shape is FACT or before.has("(", "[")


def _starts_bout(bout: Bout, dose: Dose, context: Meanings, following: Sequence[Part]) -> bool:
    if Flag.INDEXED in dose.flags:
        return bool(bout.parts or bout.loose)
    if "or" in context and bout.has_amount and dose.is_work:
        return True
    if dose.loose:  # "12 (20kg), 10 (25kg)"
        has_pair = bout.loose and bout.load and not bout.amount
        return bool(has_pair) and any(part.dose.load for part in following)
    if dose.load and bout.load:
        return bool(dose.amount) or dose.load.unit is bout.load.unit  # not "14 kg (30 lb)"
    if dose.sets and bout.sets and (bout.has_amount or bout.is_warm_up):
        return True
    is_listed = any(part.dose.number and len(part.dose.number.spans) > 2 for part in bout.loose)
    if dose.amount and (bout.amount or (is_listed and not dose.sets)):
        return True
    return dose.is_scheme and bout.has_amount and bool(bout.sets or bout.load or bout.amount)


def _stands_free(parts: Sequence[Part], index: int) -> bool:
    """Whether no word beside a figure gives it another meaning: "2s no topo", "when >10"."""
    for after in parts[index + 1 : index + 2]:
        if after.shape is WORDS and not after.has("superset", "pair"):
            return False
    nearby = [part for part in parts[max(0, index - 2) : index] if not part.has(">", "<", "~")]
    for before in nearby[-1:]:
        if parts[index].dose.number:
            return not (before.has("+") or (before.shape is WORDS and not is_filler(before)))
        return not (before.shape is WORDS and before.has("talk", "last", "technique"))
    return True


def _is_more_sets(bout: Bout, first: Bout) -> bool:
    if Flag.INDEXED in bout.flags:
        return True
    if bout.context & _NOT_MORE_SETS or (bout.bracketed and not first.bracketed):
        return False
    if "code" in bout.context and bout.sets and bout.sets.value > 1:
        return False  # "W1 3x10, W2 3x8"
    if not bout.has_amount:
        return bout.load is not None and (bout.sets is None or first.load is not None)
    if first.amount and bout.amount and first.amount.measure is not bout.amount.measure:
        return False
    return bool(bout.sets or bout.load or (not first.sets and not bout.context & {"word", "+"}))
