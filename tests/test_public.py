"""What is promised to users' programs: names, arguments, attributes and flags.

`public.txt` has a line for each. A line may be added, and never changed or removed. To add the new
ones, run `python -m tests.test_public`.
"""

import dataclasses
import inspect
import typing

import twentyone
import twentyone.gym
from tests.cases import ROOT
from twentyone.cli.app import COMMANDS, build

PROMISED = ROOT / "tests" / "public.txt"


def arguments(name, function):
    """A positional argument is promised in its place, and any argument by its name."""
    for place, (key, argument) in enumerate(inspect.signature(function).parameters.items()):
        yield (
            f"{name}({key})"
            if argument.kind is argument.KEYWORD_ONLY
            else f"{name}({place}: {key})"
        )


def keys(name, kind):
    """A record's attributes, which are its JSON's keys, and those of the records inside it."""
    for inner in typing.get_args(kind):
        yield from keys(name, inner)
    if dataclasses.is_dataclass(kind):
        for key, inner in typing.get_type_hints(kind).items():
            yield f"{name}.{key}"
            if key != "rules":
                yield from keys(f"{name}.{key}", inner)


def surface():
    for module in (twentyone, twentyone.gym):
        for key in module.__all__:
            name, thing = f"{module.__name__}.{key}", getattr(module, key)
            yield name
            yield from keys(name, thing)
            if inspect.isfunction(thing) or key in ("Round", "Shoe", "CasinoEnv"):
                yield from arguments(name, thing)
            if inspect.isclass(thing):
                yield from (f"{name}.{member}" for member in vars(thing) if member[0] != "_")
    app = build()
    for command in COMMANDS:
        for argument in app[command].assemble_argument_collection():
            yield from (f"{command} {flag}" for flag in argument.names if flag.startswith("--"))


def promised():
    return set(PROMISED.read_text().splitlines())


def test_every_promise_is_kept():
    assert promised() - set(surface()) == set()


def test_nothing_is_public_by_accident():
    assert set(surface()) - promised() == set()


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted({*promised(), *surface()})))
