"""What to know on choosing a game whose name may mislead."""

from twentyone.game.rules import Rules


def about_game(rules: Rules) -> str:
    if not rules.five_card_trick:
        return ""
    return "This is British Pontoon. The game called Pontoon in Australia is Spanish 21."
