import gc
import json
import tracemalloc
from random import Random

import pytest

import forma as package


def test_the_public_names_are_these():
    assert package.__all__ == ["FormaError", "read_plan", "read_wod"]


def test_a_wod_is_read_as_the_command_reads_it(forma):
    printed = forma("wod", "--json", "--text", "Fran", "--division", "women").stdout
    assert package.read_wod("Fran", division="women") == json.loads(printed)
    assert package.read_wod("Fran") != json.loads(printed)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: package.read_plan(" "), "empty"),
        (lambda: package.read_plan("💪"), "no_workout"),
        (lambda: package.read_wod("Good morning, everyone!"), "no_workout"),
        (lambda: package.read_wod("Fran", division="masters"), "invalid"),
    ],
)
def test_bad_input_raises_an_error_with_a_code(call, code):
    with pytest.raises(package.FormaError) as raised:
        call()
    assert raised.value.code == code


@pytest.mark.parametrize("enabled", [True, False])
def test_reading_leaves_the_garbage_collector_as_it_was(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        package.read_wod("Fran")
        with pytest.raises(package.FormaError):
            package.read_plan(" ")
        assert gc.isenabled() is enabled
    finally:
        gc.enable()


@pytest.mark.parametrize("joint", [" ", ""])
def test_long_texts_are_not_kept_in_memory(joint):
    def read(seed):
        words = ("".join(seed.choices("abcdefgh", k=3)) for _ in range(2000))
        package.read_plan(f"Dip 3x8\nzz{joint.join(words)}")

    read(Random(0))
    tracemalloc.start()
    for seed in (1, 2, 3):
        read(Random(seed))
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert kept < 20_000
