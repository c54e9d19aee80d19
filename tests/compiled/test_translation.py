"""Compiled code gives what Python gives for the same source, or is refused."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from twentyone.compiled import compiled, inner

PRIMES = 2, 3, 5
RECORD = np.dtype([("flag", "?"), ("small", "i1", (2, 3)), ("single", "f4")], align=True)


@inner
def _ordered(a, b):
    if a <= b:
        return a, b
    return b, a


@inner
def _write(out, first, numbers):
    for place in range(len(numbers)):
        out[first + place] = numbers[place]


def arithmetic(a, b, x, out):
    low, high = _ordered(a, b)
    _write(out[0], 0, (a + b, a - b, a * b, a & b, a | b, a ^ b, a << 3, a >> 3, ~a, -a, abs(a)))
    _write(out[1], 0, (a < b, a <= b, a > b, a >= b, a == b, a != b, low < 0 < high, not a, x < a))
    _write(out[2], 0, (a and b, a or b or 7, min(a, b, 4), max(a, x), (a > 0) + (b > 0), low, high))
    _write(out[3], 0, (x * a, x - b, -x, abs(x), int(x), np.floor(x), np.ceil(x), bool(x), 2**5))
    _write(out[4], 0, (a // b, a % b, a / b, PRIMES[a % 3]) if b else (0, 0, x, PRIMES[1]))
    out[5, 0], out[5, 1] = np.sqrt(abs(x)), np.float32(x) * np.float32(3)


def loops(a, b, x, out):
    total = 0.0
    for step in range(-3, 4):
        if not step:
            continue
        for each in range(a, b, step):
            total += each * x
            if each == 11:
                break
        out[0, step + 3] = total
    while a > b and a % 5:
        a -= 1
        out[1:][2][a % 11] += 1
    a, b = b, a
    return a - b


@pytest.mark.parametrize("function", [arithmetic, loops])
def test_it_agrees_with_python(function):
    kernel = compiled()(function)

    @given(st.integers(-40, 40), st.integers(-40, 40), st.floats(-1e6, 1e6))
    @example(-6, 3, 0.0)
    @example(7, -2, -0.5)
    def agrees(a, b, x):
        ours, theirs = np.zeros((2, 6, 11))
        assert kernel(a, b, x, ours) == (function(a, b, x, theirs) or 0)
        assert ours.tolist() == theirs.tolist()

    agrees()


@compiled()
def narrow(records, unsigned, out):
    record = records[1]
    record.flag, record.single = 256, 0.1
    record.small[1, 2] = 200
    out[0], out[1] = record.small[1][2], unsigned[0] - unsigned[1]
    out[2], out[3] = np.uint64(-1) >> 60, np.uint64(-1) > 1
    out[4], out[5] = np.uint8(257), record.flag + record.flag


def test_numbers_are_cut_to_fit_memory_and_widen_as_they_are_read():
    records, out = np.zeros(2, RECORD), np.zeros(6)
    narrow(records, np.array([1, 255], np.uint8), out)
    assert out.tolist() == [-56, -254, 15, 1, 1, 2]
    assert (records[1]["single"], records[1]["small"][1, 2]) == (np.float32(0.1), -56)
    assert not any(records[0].tobytes())


def changes_type(row):
    total = 0
    total += row[0]


def counts_from_the_end(row):
    return row[-1]


def calls_python(row):
    print(row)


def makes_a_list(row):
    return [row]


def fills_a_row(row):
    row[1:] = 0


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (changes_type, "must keep the type"),
        (counts_from_the_end, "from the end"),
        (calls_python, "cannot call print"),
        (makes_a_list, r"nothing like `\[row\]`"),
        (fills_a_row, "one number to one place"),
    ],
)
def test_the_rest_of_python_is_refused_by_its_line(function, fault):
    with pytest.raises(TypeError, match=fault) as caught:
        compiled()(function)(np.zeros(2))
    *_, (_, _, last_line) = function.__code__.co_lines()
    assert caught.value.__notes__ == [f"{__file__}:{last_line}"]
