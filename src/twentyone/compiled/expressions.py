"""Translating Python's expressions."""

import ast
import builtins
from collections.abc import Callable
from dataclasses import replace
from enum import EnumType
from functools import partial, reduce
from typing import Any

import numpy as np

from twentyone.compiled.instructions import Code, common_type
from twentyone.compiled.library import LIBRARY
from twentyone.compiled.values import (
    BOOL,
    INT,
    Array,
    Number,
    Value,
    lifted,
    operands,
    with_operands,
)

SYMBOLS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
}


class Expressions:
    """`variable` reads a local, or gives `None`. `call` calls another function of ours."""

    def __init__(
        self,
        code: Code,
        constants: dict[str, Any],
        variable: Callable[[str], Value],
        call: Callable[..., Value],
    ) -> None:
        self.code, self._variable, self._call = code, variable, call
        self._constants = vars(builtins) | constants

    def value(self, node: ast.expr) -> Value:
        code = self.code
        match node:
            case ast.Constant(constant):
                return lifted(constant)
            case ast.Name(name):
                local = self._variable(name)
                return lifted(self._constants[name]) if local is None else local
            case ast.Tuple(parts):
                return tuple(map(self.value, parts))
            case ast.Attribute() | ast.Subscript():
                place = self.place(node)
                return code.read(place) if isinstance(place, Array) else place
            case ast.UnaryOp(ast.Not(), operand):
                return code.operate("^", self.test(operand), lifted(True))
            case ast.UnaryOp(ast.Invert(), operand):
                number = self.number(operand)
                return code.operate("^", number, code.cast(lifted(-1), number.element))
            case ast.UnaryOp(ast.USub(), operand):
                return self._negative(self.number(operand))
            case ast.BinOp(ast.Constant(int(base)), ast.Pow(), ast.Constant(int(power))):
                return lifted(base**power)
            case ast.BinOp(left, how, right) if type(how) in SYMBOLS:
                return code.operate(SYMBOLS[type(how)], self.number(left), self.number(right))
            case ast.Compare(first, hows, others) if all(type(how) in SYMBOLS for how in hows):
                numbers = list(map(self.number, [first, *others]))
                each = map(code.operate, (SYMBOLS[type(how)] for how in hows), numbers, numbers[1:])
                return reduce(partial(code.operate, "&"), each)
            case ast.BoolOp(how, parts):
                return self._and_or(how, parts, self.number)
            case ast.IfExp(test, yes, no):
                ways = partial(self.value, yes), partial(self.value, no)
                return self._either(self.test(test), *ways)
            case ast.Call(called, arguments, []):
                function, given = self.value(called), list(map(self.value, arguments))
                if function in LIBRARY:
                    return lifted(LIBRARY[function](code, *given))
                return self._call(function, *given)
        raise TypeError(f"compiled code has nothing like `{ast.unparse(node)}`")

    def number(self, node: ast.expr) -> Number:
        if not isinstance(value := self.value(node), Number):
            raise TypeError(f"`{ast.unparse(node)}` is not a number")
        return value

    def test(self, node: ast.expr) -> Number:
        if isinstance(node, ast.BoolOp):
            holds: Number = self._and_or(node.op, node.values, self.test)
            return holds
        return self.code.cast(self.number(node), BOOL)

    def place(self, node: ast.Attribute | ast.Subscript) -> Value:
        """Where a field or an entry is kept, if it is in memory. Otherwise, its value."""
        whole = self.value(node.value)
        match node, whole:
            case ast.Attribute(attr="shape"), Array(shape=[_, *_]):
                return whole.shape
            case ast.Attribute(attr=name), Array():
                return self.code.field(whole, name)
            case ast.Attribute(attr=name), _ if whole is np or isinstance(whole, EnumType):
                return lifted(getattr(whole, name))
            case ast.Subscript(slice=ast.Slice(ast.expr() as lower, None, None)), Array():
                first = self._index(self.number(lower))
                shape = self.code.operate("-", whole.shape[0], first), *whole.shape[1:]
                return replace(self.code.at(whole, first), shape=shape)
            case ast.Subscript(slice=index), Array():
                given = self.value(index)
                indexes = map(self._index, given if isinstance(given, tuple) else [given])
                return reduce(self.code.at, indexes, whole)
            case ast.Subscript(slice=index), tuple():
                return self._picked(whole, self._index(self.number(index)))
        raise TypeError(f"compiled code has nothing like `{ast.unparse(node)}`")

    def _negative(self, number: Number) -> Number:
        if number.element == INT and number.operand.isdigit():  # So that its sign can be seen.
            return Number(INT, str(-int(number.operand)))
        if number.element.kind == "f":
            return self.code.like(number, f"fneg {number}")
        return self.code.operate("-", lifted(0), number)

    def _index(self, number: Number) -> Number:
        if number.operand.startswith("-"):
            raise TypeError("compiled code does not count from the end")
        return number

    def _picked(self, parts: tuple[Value, ...], index: Number) -> Value:
        if index.operand.isdigit():
            return parts[int(index.operand)]
        picked = parts[0]
        for place, part in enumerate(parts[1:], 1):
            picked = self.code.select(self.code.operate("==", index, lifted(place)), part, picked)
        return picked

    def _and_or(
        self, how: ast.boolop, parts: list[ast.expr], read: Callable[[ast.expr], Number]
    ) -> Value:
        first = read(parts[0])
        if len(parts) == 1:
            return first
        ways = [lambda: first, lambda: self._and_or(how, parts[1:], read)]
        yes, no = ways if isinstance(how, ast.Or) else ways[::-1]
        return self._either(self.code.cast(first, BOOL), yes, no)

    def _either(self, condition: Number, *ways: Callable[[], Value]) -> Value:
        """The first way if the condition holds, or else the second. Only one is taken."""
        code, ends = self.code, {}
        otherwise, after = code.branch(condition), code.new_block()
        for way, start in zip(ways, (code.block, otherwise), strict=True):
            code.block = start
            value = way()
            ends[code.block] = value
        kind, arrivals = _joined(*ends.values()), []
        for block, value in ends.items():
            code.block = block
            arrivals.append([f"[{name}, %{block}]" for _, name in operands(code.fit(value, kind))])
            code.jump(after)
        each = zip(operands(kind), *arrivals, strict=True)
        return with_operands(kind, (code.let(f"phi {t} {a}, {b}") for (t, _), a, b in each))


def _joined(one: Value, other: Value) -> Value:
    if isinstance(one, tuple):
        return tuple(map(_joined, one, other))
    return common_type(one, other) if isinstance(one, Number) else one
