"""Translating a kernel, and the functions that it calls, to LLVM's language.

The Python that can be translated is that of loops over arrays: see `docs/architecture.md`.
Anything else is a `TypeError` that names its line.
"""

import ast
from functools import cache
from types import FunctionType
from typing import Any

from twentyone.compiled.expressions import SYMBOLS, Expressions
from twentyone.compiled.instructions import Code
from twentyone.compiled.marks import INNER, INTRINSIC, Kernel, source_of
from twentyone.compiled.values import (
    INT,
    Array,
    Number,
    Value,
    lifted,
    operands,
    type_of,
    with_operands,
)

_RESULT = "return"
"""The result is kept as a variable, under a name that no other can have."""


def translated(kernel: Kernel, types: tuple[Value, ...]) -> str:
    """A module whose `kernel` takes each array as an address and a shape, and returns an i64."""
    module = _Module(kernel)
    code = Code(module.lines, "")
    arguments, listed = _parameters(types)
    result = module.call(code, kernel.function, arguments)
    code.do(f"ret {lifted(0) if result is None else code.cast(result, INT)}")
    return "\n".join([*module.lines, f"define i64 @kernel({listed}) nounwind {{", code.text(), "}"])


class _Module:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.fastmath = kernel.function, " ".join(sorted(kernel.fastmath))
        self.lines: dict[str, None] = {}
        self._defined: dict[object, tuple[str, Value]] = {}

    def call(
        self, code: Code, function: FunctionType, arguments: tuple[Value, ...], how: str = ""
    ) -> Value:
        """A function is translated once for each mix of types that it is given."""
        key = function, type_of(arguments)
        if key not in self._defined:
            self._defined[key] = self._define(*key)
        name, result = self._defined[key]
        listed = ", ".join(map(" ".join, operands(arguments)))
        record, places = _record_type(result), range(len(operands(result)))
        whole = code.let(f"call {record} @{name}({listed}) {how}")
        parts = [code.let(f"extractvalue {record} {whole}, {place}") for place in places]
        return with_operands(result, iter(parts))

    def _define(self, function: FunctionType, types: tuple[Value, ...]) -> tuple[str, Value]:
        arguments, listed = _parameters(types)
        body = _Body(self, function)
        result = body.translate(arguments)
        name = f"{function.__name__}.{len(self._defined)}"
        head = f"define internal {_record_type(result)} @{name}({listed}) nounwind"
        self.lines[f"{head} {{\n{body.code.text()}\n}}"] = None
        return name, type_of(result)


class _Body:
    def __init__(self, module: _Module, function: FunctionType) -> None:
        self._module, self._function = module, function
        self.code = Code(module.lines, module.fastmath)
        self._read = Expressions(self.code, function.__globals__, self._variable, self._call)
        self._variables: dict[str, Value] = {}
        """Each is its type, with the slots that hold it as its operands."""
        self._loops: list[tuple[str, str]] = []
        """Where `continue` and `break` go."""
        self._end = self.code.new_block()

    def translate(self, arguments: tuple[Value, ...]) -> Value:
        code, node = self.code, _definition(self._function)
        if len(arguments) != len(node.args.args):
            raise TypeError(f"{node.name} takes {len(node.args.args)} arguments")
        for parameter, argument in zip(node.args.args, arguments, strict=True):
            self._set(parameter.arg, argument)
        self._statements(node.body)
        code.jump(self._end)
        result, whole = self._variable(_RESULT), "zeroinitializer"
        for place, (kind, name) in enumerate(operands(result)):
            whole = code.let(f"insertvalue {_record_type(result)} {whole}, {kind} {name}, {place}")
        code.do(f"ret {_record_type(result)} {whole}")
        return result

    def _call(self, function: Any, *arguments: Value) -> Value:
        if function in INTRINSIC:
            return function(self.code, *arguments)
        if function in INNER:
            # A kernel's own steps stay apart: as one function, they take twice as long to compile.
            is_step = self._function is self._module.kernel and _has_a_loop(function)
            return self._module.call(self.code, function, arguments, "noinline" * is_step)
        raise TypeError(f"compiled code cannot call {function.__name__}")

    def _statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            try:
                self._statement(node)
            except Exception as error:
                error.add_note(f"{self._function.__code__.co_filename}:{node.lineno}")
                raise

    def _statement(self, node: ast.stmt) -> None:
        code, read = self.code, self._read
        match node:
            case ast.Expr(expression):
                read.value(expression)
            case ast.Assign(targets, expression):
                value = read.value(expression)
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, ast.expr() as expression):
                self._assign(target, read.value(expression))
            case ast.AugAssign(ast.Name() as target, how, expression):
                self._assign(target, read.value(ast.BinOp(target, how, expression)))
            case ast.AugAssign(ast.Attribute() | ast.Subscript() as target, how, expression):
                place = read.place(target)
                old, given = code.read(place), read.number(expression)
                self._store(place, code.operate(SYMBOLS[type(how)], old, given))
            case ast.If(test, body, others):
                otherwise, after = code.branch(read.test(test)), code.new_block()
                self._statements(body)
                code.jump(after, otherwise)
                self._statements(others)
                code.jump(after)
            case ast.While(test, body, []):
                code.jump(top := code.new_block())
                self._loop(body, top, code.branch(read.test(test)))
            case ast.For(target, ast.Call(ast.Name("range"), bounds, []), body, []):
                self._count(target, [code.cast(read.number(each), INT) for each in bounds], body)
            case ast.Continue() | ast.Break():
                code.jump(self._loops[-1][isinstance(node, ast.Break)], code.new_block())
            case ast.Return(result):
                if result:
                    self._set(_RESULT, read.value(result))
                code.jump(self._end, code.new_block())
            case _:
                raise TypeError(f"compiled code has no such {type(node).__name__} statement")

    def _count(self, target: ast.expr, bounds: list[Number], body: list[ast.stmt]) -> None:
        code = self.code
        start, stop = bounds[:2] if bounds[1:] else (lifted(0), bounds[0])
        step = bounds[2] if bounds[2:] else lifted(1)
        self._set(counter := f"counter {code.block}", start)
        code.jump(top := code.new_block())
        now = self._variable(counter)
        rises = code.operate(">", step, lifted(0))
        goes_on = code.select(rises, code.operate("<", now, stop), code.operate(">", now, stop))
        after = code.branch(goes_on)
        self._set(counter, code.operate("+", now, step))
        self._assign(target, now)
        self._loop(body, top, after)

    def _loop(self, body: list[ast.stmt], top: str, after: str) -> None:
        self._loops.append((top, after))
        self._statements(body)
        self._loops.pop()
        self.code.jump(top, after)

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self._set(name, value)
            case ast.Tuple(targets):
                for each, part in zip(targets, value, strict=True):
                    self._assign(each, part)
            case ast.Attribute() | ast.Subscript():
                self._store(self._read.place(target), value)
            case _:
                raise TypeError(f"compiled code cannot assign to `{ast.unparse(target)}`")

    def _store(self, place: Value, number: Value) -> None:
        if not isinstance(place, Array) or place.shape or number.width:
            raise TypeError("an assignment writes one number to one place")
        self.code.store(place, number)

    def _variable(self, name: str) -> Value:
        slots = self._variables.get(name)
        loads = [self.code.let(f"load {kind}, ptr {slot}") for kind, slot in operands(slots)]
        return with_operands(slots, iter(loads))

    def _set(self, name: str, value: Value) -> None:
        if name not in self._variables:
            new = (self.code.new_slot(kind) for kind, _ in operands(value))
            self._variables[name] = with_operands(value, new)
        slots = self._variables[name]
        value = self.code.fit(value, slots)
        for (kind, operand), (_, slot) in zip(operands(value), operands(slots), strict=True):
            self.code.do(f"store {kind} {operand}, ptr {slot}")


def _parameters(types: tuple[Value, ...]) -> tuple[tuple[Value, ...], str]:
    arguments = with_operands(types, (f"%p{place}" for place in range(len(operands(types)))))
    return arguments, ", ".join(map(" ".join, operands(arguments)))


def _record_type(result: Value) -> str:
    return "{" + ", ".join(kind for kind, _ in operands(result)) + "}"


def _has_a_loop(function: FunctionType) -> bool:
    return any(isinstance(node, ast.For | ast.While) for node in ast.walk(_definition(function)))


def _definition(function: FunctionType) -> ast.FunctionDef:
    return _definitions(source_of(function))[function.__name__]


@cache
def _definitions(source: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}
