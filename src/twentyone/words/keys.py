"""The letters that stand for actions, at the table and in drills."""

from twentyone.game.plays import Action

KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
    Action.INSURE: "y",
    Action.DECLINE: "n",
    Action.SWITCH: "w",
    Action.KEEP: "k",
}
_OTHER_WORDS = {
    "hit me": "h",
    "twist": "h",
    "buy": "d",
    "swap": "w",
    "stay": "s",
    "stick": "s",
    "dd": "d",
    "double down": "d",
    "sp": "p",
    "sur": "r",
    "rescue": "r",
    "redouble": "d",
    "yes": "y",
    "insurance": "y",
    "no": "n",
}


def offered(legal: frozenset[Action]) -> dict[str, Action]:
    """The legal actions by their letters, in the order that they are shown."""
    return {key: action for action, key in KEYS.items() if action in legal}


def action_for(typed: str, legal: frozenset[Action]) -> Action | None:
    """The action that a letter or word names, legal or not. Early surrender takes "y" too."""
    typed = typed.removesuffix(" free").removesuffix(" for").removeprefix("free ")
    word = _OTHER_WORDS.get(typed, typed)
    if word == "y" and {Action.SURRENDER, Action.DECLINE} <= legal:
        return Action.SURRENDER
    return next((action for action, key in KEYS.items() if word in (key, action)), None)
