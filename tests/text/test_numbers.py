from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone import InputError
from twentyone.text.numbers import number


@pytest.mark.parametrize(
    ("texts", "value"),
    [
        ("1,000;1_000;1k;1e3;$1,000;1000,0;\uff11000", 1000),
        ("0,75;0,750;.75;3/4", Fraction(3, 4)),
        ("-1,5;− 1.5;–1.5;—3/2;-$1.50", Fraction(-3, 2)),
    ],
)
def test_numbers_as_people_type_them(texts, value):
    assert {number("it", text) for text in texts.split(";")} == {value}


@pytest.mark.parametrize(
    "value",
    ["1000,000", "1,000,00", "1²", "(1)", "1 2", "--1", "nan", "", None, 10**5000],
    ids=type,
)
def test_what_may_be_two_numbers_or_none_is_refused(value):
    with pytest.raises(InputError, match="it must be a number"):
        number("it", value)


@given(st.fractions(-(10**9), 10**9, max_denominator=1000))
def test_any_number_reads_back(value):
    assert number("it", str(value)) == value


@given(st.text("0123456789+-−.,_/ek$ ") | st.text())
def test_any_text_is_refused_or_keeps_its_sign(text):
    try:
        value = number("it", text)
    except InputError:
        return
    assert value == 0 or (value < 0) == (text.strip(" _")[0] in "-−")
