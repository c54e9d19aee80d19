"""Past mistakes in words, from what the record kept of them."""

from twentyone.coach.decision import Decision
from twentyone.game.plays import Action
from twentyone.record.backup import Contents
from twentyone.record.entries import Price
from twentyone.words.coaching import Remark, small_money
from twentyone.words.figures import counted, money
from twentyone.words.hand_words import deed, play_name


def habit_name(decision: Decision) -> str:
    """Such as "Standing on 16 against a 10", and its cards where the chart counts them."""
    position = decision.position
    cards = len(position.hand.values) if position.charted and position.row.cards else ""
    return deed(position, decision.action) + (f", with {cards} cards" if cards else "")


def better(decision: Decision, best: Action) -> str:
    when = {"count": " at that count", "perfect": " with the cards that were left"}
    return f"Better{when.get(decision.target.basis, '')}: {play_name(decision.position, best)}."


def past_remark(decision: Decision, price: Price | None) -> Remark:
    did = habit_name(decision)
    if price is None:
        return Remark("plain", f"{did} has not been priced yet.")
    if price.best is decision.action:
        return Remark("right", f"{did} was right.")
    return Remark("wrong", f"{did} cost {small_money(price.cost)}.", better(decision, price.best))


def contents_line(contents: Contents) -> str:
    """Such as "63 rounds, 12 answers and a bankroll of $990"."""
    amounts = {"round": contents.rounds, "answer": contents.answers, "lesson": contents.lessons}
    amounts |= {"plan": contents.plans, "casino visit": contents.visits}
    play = ", ".join(counted(amount, noun) for noun, amount in amounts.items() if amount)
    return f"{play or 'no finished rounds'} and a bankroll of {money(contents.bankroll)}"


def restore_warning(current: Contents, backup: Contents, *, unreadable: bool) -> list[str]:
    lines = [f"The backup has {contents_line(backup)}."]
    if current.last_played:
        lines.append(f"It replaces your record of {contents_line(current)}. You can undo this.")
    if unreadable:
        lines.append("The record that could not be opened is put aside, and not deleted.")
    return lines
