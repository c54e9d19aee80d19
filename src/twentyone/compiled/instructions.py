"""Writing one LLVM function: its blocks, its arithmetic, and its reads and writes of memory."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

import numpy as np

from twentyone.compiled.values import (
    BOOL,
    DOUBLE,
    INT,
    SINGLE,
    UINT,
    WIDENING,
    Array,
    Element,
    Number,
    Value,
    lifted,
    type_of,
)

# For signed numbers, unsigned ones and floats.
_INSTRUCTIONS = {
    "+": ("add nsw", "add", "fadd"),
    "-": ("sub nsw", "sub", "fsub"),
    "*": ("mul nsw", "mul", "fmul"),
    "/": ("", "", "fdiv"),
    "//": ("sdiv", "udiv", ""),
    "%": ("srem", "urem", ""),
    "&": ("and", "and", ""),
    "|": ("or", "or", ""),
    "^": ("xor", "xor", ""),
    "<<": ("shl", "shl", ""),
    ">>": ("ashr", "lshr", ""),
}
_COMPARISONS = {
    "<": ("icmp slt", "icmp ult", "fcmp olt"),
    "<=": ("icmp sle", "icmp ule", "fcmp ole"),
    ">": ("icmp sgt", "icmp ugt", "fcmp ogt"),
    ">=": ("icmp sge", "icmp uge", "fcmp oge"),
    "==": ("icmp eq", "icmp eq", "fcmp oeq"),
    "!=": ("icmp ne", "icmp ne", "fcmp une"),
}


class Code:
    """`fastmath` is LLVM's flags for what it may do to the arithmetic of floats."""

    def __init__(self, declarations: dict[str, None], fastmath: str) -> None:
        self._declarations, self._fastmath, self._numbers = declarations, fastmath, count()
        self._slots: list[str] = []
        self._blocks: dict[str, list[str]] = {}
        self.block = self.new_block()

    def text(self) -> str:
        blocks = (f"{name}:\n" + "\n".join(lines) for name, lines in self._blocks.items())
        return "\n".join([*self._slots, "br label %b0", *blocks])

    def do(self, instruction: str) -> None:
        self._blocks[self.block].append(instruction)

    def let(self, instruction: str) -> str:
        name = f"%v{next(self._numbers)}"
        self.do(f"{name} = {instruction}")
        return name

    def like(self, kind: Number, instruction: str) -> Number:
        return Number(kind.element, self.let(instruction), kind.width)

    def new_slot(self, kind: str) -> str:
        """Room for a variable, which begins as 0. LLVM turns these into registers."""
        name = f"%v{next(self._numbers)}"
        self._slots += [f"{name} = alloca {kind}", f"store {kind} zeroinitializer, ptr {name}"]
        return name

    def new_block(self) -> str:
        self._blocks[name := f"b{len(self._blocks)}"] = []
        return name

    def jump(self, to: str, go_on_in: str = "") -> None:
        self.do(f"br label %{to}")
        self.block = go_on_in or to

    def branch(self, condition: Number) -> str:
        """Goes on where the condition holds. Returns the block where it does not."""
        yes, no = self.new_block(), self.new_block()
        self.do(f"br {condition}, label %{yes}, label %{no}")
        self.block = yes
        return no

    def call(self, name: str, result: Number, *arguments: Number) -> Number:
        """Calls one of LLVM's own functions."""
        types = ", ".join(each.type for each in arguments)
        self._declarations[f"declare {result.type} @llvm.{name}({types})"] = None
        listed = ", ".join(map(str, arguments))
        return self.like(result, f"call {result.type} @llvm.{name}({listed})")

    def cast(self, given: Number, element: Element, width: int = 0) -> Number:
        """As C does. With a `width`, a lone number is repeated in every lane."""
        old, new, wanted = given.element, element, Number(element, "", given.width)
        if wanted.type == given.type:
            wanted = replace(wanted, operand=given.operand)
        elif new == BOOL:
            wanted = self.operate("!=", self.widened(given), lifted(0))
        else:
            wider = old == BOOL or new.itemsize > old.itemsize
            if old.kind == "f" == new.kind:
                how = "fpext" if wider else "fptrunc"
            elif old.kind == "f":
                how = "fptosi" if new.kind == "i" else "fptoui"
            elif new.kind == "f":
                how = "sitofp" if old.kind == "i" else "uitofp"
            else:
                how = ("sext" if old.kind == "i" else "zext") if wider else "trunc"
            wanted = self.like(wanted, f"{how} {given} to {wanted.type}")
        if given.width or not width:
            return wanted
        one = Number(element, "poison", 1)
        return self.shuffle(self.like(one, f"insertelement {one}, {wanted}, i32 0"), [0] * width)

    def fit(self, value: Value, kind: Value) -> Value:
        """The value as one of that type, to which its numbers may widen but never narrow."""
        if isinstance(value, tuple) and isinstance(kind, tuple):
            return tuple(self.fit(*pair) for pair in zip(value, kind, strict=True))
        are_lone = all(isinstance(each, Number) and not each.width for each in (value, kind))
        if are_lone and WIDENING.index(value.element) <= WIDENING.index(kind.element):
            return self.cast(value, kind.element)
        if type_of(value) != type_of(kind):
            raise TypeError("a name, or a result, must keep the type that it was first given")
        return value

    def shuffle(self, vector: Number, lanes: Iterable[int]) -> Number:
        """Those lanes of the vector. Beyond its last are zeros."""
        picks = [f"i32 {lane}" for lane in lanes]
        sources = f"{vector}, {vector.type} zeroinitializer"
        made = self.let(f"shufflevector {sources}, <{len(picks)} x i32> <{', '.join(picks)}>")
        return Number(vector.element, made, len(picks))

    def widened(self, number: Number) -> Number:
        return number if number.width or number.element in WIDENING else self.cast(number, INT)

    def select(self, condition: Number, yes: Number, no: Number) -> Number:
        yes, no = self.alike(yes, no)
        return self.like(yes, f"select {condition}, {yes}, {no}")

    def alike(self, left: Number, right: Number, least: Element = BOOL) -> tuple[Number, Number]:
        kind = common_type(left, right, least)
        return self.cast(left, kind.element, kind.width), self.cast(right, kind.element, kind.width)

    def operate(self, symbol: str, left: Number, right: Number) -> Number:
        left, right = self.alike(left, right, BOOL if symbol in "&|^" else INT)
        if symbol == "/" and left.element.kind != "f":
            left, right = self.cast(left, DOUBLE), self.cast(right, DOUBLE)
        place = {"i": 0, "f": 2}.get(left.element.kind, 1)
        if symbol in _COMPARISONS:
            compared = self.let(f"{_COMPARISONS[symbol][place]} {left}, {right.operand}")
            return Number(BOOL, compared, left.width)
        if not (how := _INSTRUCTIONS[symbol][place]):
            raise TypeError(f"compiled code has no {symbol} for {left.element}")
        if left.width:  # Lanes that nobody reads may overflow.
            how = how.removesuffix(" nsw")
        flags = self._fastmath if left.element.kind == "f" else ""
        result = self.like(left, f"{how} {flags} {left}, {right.operand}")
        return self._floored(symbol, left, right, result) if how in ("sdiv", "srem") else result

    def _floored(self, symbol: str, left: Number, right: Number, result: Number) -> Number:
        """LLVM divides towards 0, and Python downwards."""
        rest = self.like(left, f"srem {left}, {right.operand}")
        unlike = self.operate("<", self.operate("^", rest, right), lifted(0))
        mended = self.operate("+", result, right if symbol == "%" else lifted(-1))
        return self.select(self.operate("&", unlike, self.cast(rest, BOOL)), mended, result)

    def at(self, array: Array, index: Number) -> Array:
        if not array.shape or index.width or index.element.kind == "f":
            raise TypeError("an index must be a whole number, and there must be an axis for it")
        place = self.cast(index, INT)
        for length in array.shape[1:]:
            place = self.operate("*", place, length)
        step = f"[{array.element.itemsize} x i8]"
        address = self.let(f"getelementptr inbounds {step}, ptr {array.address}, {place}")
        return Array(array.element, address, array.shape[1:], array.writable)

    def field(self, record: Array, name: str) -> Array:
        if record.shape or not record.element.fields or name not in record.element.fields:
            raise TypeError(f"there is no field {name}")
        kind, offset, *_ = record.element.fields[name]
        address = self.let(f"getelementptr inbounds i8, ptr {record.address}, i64 {offset}")
        return Array(kind.base, address, lifted(kind.shape), record.writable)

    def read(self, place: Array) -> Value:
        """A row or a record stays where it is."""
        return place if place.shape or place.element.names else self.widened(self.load(place))

    def load(self, place: Array, width: int = 0) -> Number:
        kind = _in_memory(place, width)
        loaded = self.like(kind, f"load {kind.type}, ptr {place.address}, align 1")
        return self.cast(loaded, place.element)

    def store(self, place: Array, number: Number) -> None:
        if not place.writable:
            raise TypeError("the array is read-only")
        number = self.cast(self.cast(number, place.element), _in_memory(place, 0).element)
        self.do(f"store {number}, ptr {place.address}, align 1")


def common_type(left: Number, right: Number, least: Element = BOOL) -> Number:
    """A vector's type never widens. Single precision lasts only among its own kind."""
    if vectors := {Number(each.element, "", each.width) for each in (left, right) if each.width}:
        if len(vectors) > 1:
            raise TypeError("the vectors are of different types")
        return vectors.pop()
    element = max(left.element, right.element, least, key=WIDENING.index)
    whole = {left.element, right.element} & {INT, UINT}
    return Number(DOUBLE if element == SINGLE and whole else element)


def _in_memory(place: Array, width: int) -> Number:
    if place.element.kind not in "biuf":
        raise TypeError(f"compiled code has no numbers of type {place.element}")
    return Number(np.dtype("u1") if place.element == BOOL else place.element, "", width)
