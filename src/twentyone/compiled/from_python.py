"""The way from Python into a kernel, in LLVM's language: ctypes would take longer than most calls.

`run` takes the tuple of arguments, and a tuple of what `expected` gave for those that the kernel
was compiled for. It checks and unpacks them, and releases the GIL while the kernel works.
"""

from twentyone.compiled.instructions import Code
from twentyone.compiled.values import INT, UINT, Array, Number, operands

OTHER_TYPES = -(2**63)
"""What `run` returns, having done nothing, if an argument is of another type."""

PYTHON_CALLS = {
    "PyTuple_Size": "i64 (ptr)",
    "PyTuple_GetItem": "ptr (ptr, i64)",
    "PyObject_RichCompareBool": "i32 (ptr, ptr, i32)",
    "PyLong_AsLongLong": "i64 (ptr)",
    "PyLong_AsUnsignedLongLongMask": "i64 (ptr)",
    "PyFloat_AsDouble": "double (ptr)",
    "PyErr_Occurred": "ptr ()",
    "PyEval_SaveThread": "ptr ()",
    "PyEval_RestoreThread": "void (ptr)",
}
_READERS = {INT: "PyLong_AsLongLong", UINT: "PyLong_AsUnsignedLongLongMask"}
_EQUAL, _CONTIGUOUS, _WRITABLE = 2, 0x1, 0x400
"""Python's `Py_EQ`, and two of NumPy's flags."""

# An object's header ends with its type. After it come the fields of NumPy's `PyArrayObject`.
_TYPE, _DATA, _DIMENSIONS, _SHAPE, _, _, _DTYPE, _FLAGS = (
    object.__basicsize__ + 8 * word for word in range(-1, 7)
)


def expected(arguments: tuple[object, ...]) -> tuple[object, ...]:
    pairs = ((type(each), getattr(each, "dtype", None)) for each in arguments)
    return tuple(part for pair in pairs for part in pair)


def way_in(types: tuple[Number | Array, ...]) -> str:
    lines = [f"declare {kind.replace(' ', f' @{name}', 1)}" for name, kind in PYTHON_CALLS.items()]
    code = Code({}, "")
    refusal = code.new_block()

    def python(name: str, *arguments: str) -> str:
        return code.let(f"call {PYTHON_CALLS[name]} @{name}({', '.join(arguments)})")

    def field(address: str, offset: int, kind: str) -> str:
        place = code.let(f"getelementptr i8, ptr {address}, i64 {offset}")
        return code.let(f"load {kind}, ptr {place}")

    def require(kind: str, given: str, wanted: object) -> None:
        same, onward = code.let(f"icmp eq {kind} {given}, {wanted}"), code.new_block()
        code.do(f"br i1 {same}, label %{onward}, label %{refusal}")
        code.block = onward

    def unpacked(place: int, kind: Number | Array) -> Number | Array:
        given = python("PyTuple_GetItem", "ptr %arguments", f"i64 {place}")
        its_type, dtype = (
            python("PyTuple_GetItem", "ptr %expected", f"i64 {2 * place + at}") for at in (0, 1)
        )
        require("ptr", field(given, _TYPE, "ptr"), its_type)
        if isinstance(kind, Number):
            reader = _READERS.get(kind.element, "PyFloat_AsDouble")
            return Number(kind.element, python(reader, f"ptr {given}"))
        compared = f"ptr {field(given, _DTYPE, 'ptr')}", f"ptr {dtype}", f"i32 {_EQUAL}"
        require("i32", python("PyObject_RichCompareBool", *compared), 1)
        require("i32", field(given, _DIMENSIONS, "i32"), len(kind.shape))
        flags = _CONTIGUOUS | _WRITABLE * kind.writable
        require("i32", code.let(f"and i32 {field(given, _FLAGS, 'i32')}, {flags}"), flags)
        lengths = field(given, _SHAPE, "ptr")
        shape = (Number(INT, field(lengths, 8 * axis, "i64")) for axis in range(len(kind.shape)))
        return Array(kind.element, field(given, _DATA, "ptr"), tuple(shape), kind.writable)

    require("i64", python("PyTuple_Size", "ptr %arguments"), len(types))
    arguments = tuple(unpacked(place, kind) for place, kind in enumerate(types))
    require("ptr", python("PyErr_Occurred"), "null")  # A number was too large: ctypes raises it.
    thread = python("PyEval_SaveThread")
    result = code.let(f"call i64 @kernel({', '.join(map(' '.join, operands(arguments)))}) noinline")
    code.do(f"call void @PyEval_RestoreThread(ptr {thread})")
    code.do(f"ret i64 {result}")
    code.block = refusal
    code.do(f"ret i64 {OTHER_TYPES}")
    return "\n".join([*lines, "define i64 @run(ptr %arguments, ptr %expected) {", code.text(), "}"])
