"""What to know of a game whose names may mislead."""

from twentyone.game.rules import Rules


def about_game(rules: Rules) -> str:
    if not rules.five_card_trick:
        return ""
    return "This is British Pontoon. The game called Pontoon in Australia is Spanish 21."


def other_names(rules: Rules) -> str:
    """What the plays are called at a table of this game, where that differs."""
    return "Twist is hit, stick is stand, and buy is double." if rules.five_card_trick else ""
