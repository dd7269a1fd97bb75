import pytest
from hypothesis import given
from hypothesis import strategies as st

from forma.notation.loads import Basis, Load, Unit
from forma.notation.quantities import read_quantities
from forma.notation.tokens import tokenize
from forma.notation.vocabulary import Vocabulary
from forma.notation.weekdays import read_weekdays


def shown(quantity):
    spans = (
        f"{least:g}" if least == most else f"{least:g}–{most:g}" for least, most in quantity.spans
    )
    measure = "" if quantity.measure == "number" else f" {quantity.unit or quantity.measure}"
    return "/".join(spans) + measure


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("3x10kg", "3 x 10 kg"),
        ("60kgx8", "60 kg x 8"),
        ("3xmax", "3 x max"),
        ("22,5", "22,5"),
        ("12,10,8", "12 , 10 , 8"),
        ("1x12,1x10", "1 x 12 , 1 x 10"),
        ("supinoRemada", "supino Remada"),
    ],
)
def test_tokens(text, tokens):
    assert [token.text for token in tokenize(text)] == tokens.split()


@given(st.text("019.,x XaLé-ºª'²٣_\t"))
def test_tokens_hold_every_character_in_its_place(text):
    tokens = tokenize(text)
    assert "".join(token.text for token in tokens) == text.replace(" ", "")
    for token in tokens:
        assert text[token.start : token.end] == token.text
        assert token.spaced == (token.start == 0 or text[token.start - 1] == " ")


@pytest.mark.parametrize(
    ("text", "quantities"),
    [
        ("8-12", ["8–12"]),
        ("08 a 12", ["8–12"]),
        ("entre 8 e 12", ["8–12"]),
        ("doze", ["12"]),
        ("12/10/8", ["12/10/8"]),
        ("15-12-10", ["15/12/10"]),
        ("12.10.8", ["12/10/8"]),
        ("12, 10 e 8", ["12/10/8"]),
        ("12 → 10 → 8", ["12/10/8"]),
        ("4-6,8,10", ["4–6/8/10"]),
        ("22,5kg", ["22.5 kg"]),
        ("135#", ["135 lb"]),
        ("20/25/30 kg", ["20/25/30 kg"]),
        ("1.200 m", ["1200 metres"]),
        ("5k", ["5000 metres"]),
        ("75%", ["75 percent"]),
        ("45°", ["45 degrees"]),
        ("1'30", ["90 seconds"]),
        ("1:30", ["90 seconds"]),
        ("1min30", ["90 seconds"]),
        ("1 minuto e meio", ["90 seconds"]),
        ("45\" a 1'", ["45–60 seconds"]),
        ("2-3 min", ["120–180 seconds"]),
        ("3x10, 60s", ["3", "10", "60 seconds"]),
        ("3x8-12, 60-90s", ["3", "8–12", "60–90 seconds"]),
        ("3x10 ou 4x8", ["3", "10", "4", "8"]),
        ("1x12, 1x10", ["1", "12", "1", "10"]),
        ("10 @ 25, 8 @ 30", ["10", "25", "8", "30"]),
        ("12.10.8 - 20/25/30kg", ["12/10/8", "20/25/30 kg"]),
    ],
)
def test_quantities(text, quantities):
    assert [shown(each) for each in read_quantities(tokenize(text))] == quantities


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Segunda-feira e quinta", [1, 4]),
        ("SEG/QUA/SEX", [1, 3, 5]),
        ("3ª feira", [2]),
        ("miércoles, Sunday", [3, 0]),
        ("30 seg", []),
    ],
)
def test_weekdays(text, days):
    assert [each.day for each in read_weekdays(tokenize(text))] == days


def test_the_longest_phrase_wins_with_or_without_its_hyphen():
    words = Vocabulary([("rest", "rest"), ("technique", "rest pause")])
    phrases = words.scan(tokenize("Rest-Pause, then rest"))
    assert [(each.start, each.end, *each.meanings) for each in phrases] == [
        (0, 3, "technique"),
        (5, 6, "rest"),
    ]


def test_a_load_is_shown_in_another_unit_and_kept_in_its_own():
    load = Load(135, Unit.LB, Basis.EACH)
    assert (str(load), str(load.shown_in(Unit.KG))) == ("135 lb each", "61.2 kg each")
