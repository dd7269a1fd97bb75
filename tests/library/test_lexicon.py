import pytest

from forma.library.concepts import load_concepts
from forma.library.lexicon import Lexicon, load_lexicon
from forma.library.spelling import load_speller
from forma.notation.folding import words


def scanned(lexicon, text):
    folded = words(text)
    return [(" ".join(folded[t.start : t.end]), t.kind, t.value) for t in lexicon.scan(folded)]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        (
            "Supino inclinado c/ halteres, até a falha",
            [
                ("supino", "movement", "bench-press"),
                ("inclinado", "qualifier", "incline"),
                ("c", "filler", "link"),
                ("halteres", "equipment", "dumbbell"),
                ("ate a falha", "technique", "technique"),
            ],
        ),
        ("Treino: peito", [("peito", "muscle", "chest")]),
        ("21 T2B", [("21", "qualifier", "twenty-one"), ("t2b", "movement", "toes-to-bar")]),
        ("Push day", [("push", "muscle", "push")]),
        ("Elevações da pelve", [("elevacoes da pelve", "movement", "hip-thrust")]),
        ("pullups", [("pullups", "movement", "pull-up")]),
        ("Beber água", []),
    ],
)
def test_this_text_has_these_terms(text, terms):
    assert scanned(load_lexicon(), text) == terms


def test_a_new_language_is_only_data():
    italian = [("bench-press", "panca piana"), ("dumbbell", "manubrio"), ("plural", "i>io")]
    assert scanned(Lexicon(load_concepts(), {"it": italian}), "Panca piana manubri") == [
        ("panca piana", "movement", "bench-press"),
        ("manubri", "equipment", "dumbbell"),
    ]


@pytest.mark.parametrize("word", ["curl", "squat", "supino", "kettlebell"])
def test_one_slip_is_mended_wherever_it_falls_after_the_first_letter(word):
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        slips = {f"{head}j{tail}", f"{head}j{tail[1:]}", head + tail[1::-1] + tail[2:]} - {word}
        assert [slip for slip in slips if word not in load_speller().guesses(slip)] == []
