"""Hit or stand, against the computer. Run it with: python3 blackjack_game.py [--seed N]

A card is an integer from 0 to 51: clubs, diamonds, hearts, spades, each from ace to king.
A deck or a hand is a list of cards.
"""

import argparse
import contextlib
import errno
import io
import random
import sys
from typing import NamedTuple

SUITS = ["clubs", "diamonds", "hearts", "spades"]
RANKS = [
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
]
DECK_SIZE = len(SUITS) * len(RANKS)

HIGH_ACE_VALUE = 11
LOW_ACE_VALUE = 1
FACE_VALUE = 10
DEALER_STAND_VALUE = 17
MAX_HAND_VALUE = 21
STARTING_CARDS = 2
CARDS_PER_LINE = 3

PLAYER_WON = "Player won"
DEALER_WON = "Dealer won"
DRAW = "It was a draw"


class Result(NamedTuple):
    """How one hand ended. The outcome is PLAYER_WON, DEALER_WON or DRAW."""

    player_total: int
    dealer_total: int
    outcome: str


def card_rank(n: int) -> str:
    """Return the rank of card n, such as "ace". Raise ValueError unless n is from 0 to 51."""
    if n not in range(DECK_SIZE):
        raise ValueError(f"{n!r} is not a card: use 0 to {DECK_SIZE - 1}")
    return RANKS[n % len(RANKS)]


def define_cards(n: int) -> str:
    """Return the name of card n: 0 is "ace of clubs" and 51 is "king of spades"."""
    rank = card_rank(n)
    suit = SUITS[n // len(RANKS)]
    return f"{rank} of {suit}"


def card_value(n: int) -> int:
    """Return the value of card n: 11 for an ace, 10 for a jack, queen or king, else its number."""
    rank = card_rank(n)
    if rank == "ace":
        return HIGH_ACE_VALUE
    if rank in ("jack", "queen", "king"):
        return FACE_VALUE
    return RANKS.index(rank) + 1  # Positions in a list start from 0.


def card_display(n: int) -> str:
    """Return the name and value of card n in one string, such as "ace of clubs (11)"."""
    return f"{define_cards(n)} ({card_value(n)})"


def hand_value(hand: list[int]) -> int:
    """Return a hand's best total: as many aces drop to 1 as it takes to reach 21 or less."""
    total = sum(card_value(card) for card in hand)
    for card in hand:
        if total > MAX_HAND_VALUE and card_rank(card) == "ace":
            total -= HIGH_ACE_VALUE - LOW_ACE_VALUE
    return total


def create_deck(deck: list[int]) -> None:
    """Make the given list [0, 1, ..., 51], in place."""
    deck[:] = range(DECK_SIZE)


def shuffle_deck(deck: list[int]) -> None:
    """Shuffle the deck with random.shuffle, in place."""
    random.shuffle(deck)


def deal_cards(deck: list[int]) -> int:
    """Remove the first card of the deck, and return it."""
    return deck.pop(0)


def deal_from_deck(deck: list[int]) -> int:
    """Remove and return the first card, after refilling and shuffling the deck if it is empty."""
    if not deck:
        create_deck(deck)
        shuffle_deck(deck)
    return deal_cards(deck)


def print_game_rules() -> None:
    """Print the rules of the game."""
    print("Welcome to blackjack! The rules:")
    print(f"- Get closer to {MAX_HAND_VALUE} than the dealer, without going over.")
    print(f"- Two to ten count as themselves. A jack, queen or king counts {FACE_VALUE}.")
    print(f"- An ace counts {HIGH_ACE_VALUE}, or {LOW_ACE_VALUE} to keep you from going over.")
    print(f"- You each get {STARTING_CARDS} cards, and you see one of the dealer's.")
    print("- Hit to take another card, as often as you like. Stand to stop.")
    print(f"- Over {MAX_HAND_VALUE} is a bust, and loses at once.")
    print(f"- When you stand, the dealer draws until she has {DEALER_STAND_VALUE} or more.")
    print("- The higher total wins, and equal totals are a draw.")
    print(f"- There is no betting, and no bonus for {MAX_HAND_VALUE} on your first cards.")


def show_cards(hand: list[int]) -> None:
    """Print the card_display of each card in the hand, three to a line."""
    for start in range(0, len(hand), CARDS_PER_LINE):
        cards = hand[start : start + CARDS_PER_LINE]
        print(", ".join(card_display(card) for card in cards))


def show_hand(owner: str, hand: list[int]) -> None:
    """Print a blank line, then whose hand this is, its cards and its total."""
    print(f"\n{owner}'s cards:")
    show_cards(hand)
    total = hand_value(hand)
    if total > MAX_HAND_VALUE:
        print(f"{owner}'s total: {total}, a bust")
    else:
        print(f"{owner}'s total: {total}")


def show_summary(results: list[Result]) -> None:
    """Print that the game is over, the last finished hand if there was one, and the score."""
    print("\nThe game is over.")
    if results:
        last = results[-1]
        print(f"Last hand: Player {last.player_total}, Dealer {last.dealer_total}. {last.outcome}.")
    outcomes = [result.outcome for result in results]
    print(f"Player wins: {outcomes.count(PLAYER_WON)}")
    print(f"Dealer wins: {outcomes.count(DEALER_WON)}")
    print(f"Draws: {outcomes.count(DRAW)}")


def ask_choice(question: str, first: str, second: str) -> str:
    """Ask until the answer is one of the two words or its first letter, and return that word.

    Letter case, and spaces around the answer, do not matter.
    """
    while True:
        answer = input(f"{question} [{first[0]}/{second[0]}] ").strip().lower()
        for word in (first, second):
            if answer in (word, word[0]):
                return word
        print(f"Please type {first[0]} for {first}, or {second[0]} for {second}.")


def play_player_turn(deck: list[int], hand: list[int]) -> None:
    """Add cards to the player's hand until she stands or busts. She is asked even at 21."""
    while hand_value(hand) <= MAX_HAND_VALUE:
        show_hand("Player", hand)
        if ask_choice("Hit or stand?", "hit", "stand") == "stand":
            return
        hand.append(deal_from_deck(deck))


def play_dealer_turn(deck: list[int], hand: list[int]) -> None:
    """Add cards to the dealer's hand until it reaches 17. She stands on every 17."""
    while hand_value(hand) < DEALER_STAND_VALUE:
        hand.append(deal_from_deck(deck))


def get_outcome(player_total: int, dealer_total: int) -> str:
    """Return PLAYER_WON, DEALER_WON or DRAW. A bust loses; otherwise the higher total wins."""
    if player_total > MAX_HAND_VALUE:
        return DEALER_WON
    if dealer_total > MAX_HAND_VALUE or player_total > dealer_total:
        return PLAYER_WON
    if player_total < dealer_total:
        return DEALER_WON
    return DRAW


def play_hand(deck: list[int]) -> Result:
    """Deal and play one hand, show both sides' cards, and return how it ended."""
    player_hand = [deal_from_deck(deck) for _ in range(STARTING_CARDS)]
    dealer_hand = [deal_from_deck(deck) for _ in range(STARTING_CARDS)]
    print(f"\nNew hand. Dealer shows the {card_display(dealer_hand[0])}.")

    play_player_turn(deck, player_hand)
    player_total = hand_value(player_hand)
    if player_total <= MAX_HAND_VALUE:
        play_dealer_turn(deck, dealer_hand)
    dealer_total = hand_value(dealer_hand)

    show_hand("Player", player_hand)
    show_hand("Dealer", dealer_hand)
    return Result(player_total, dealer_total, get_outcome(player_total, dealer_total))


def play_game() -> None:
    """Print the rules, play hands from one deck until the player leaves, and show the summary.

    End of input or Ctrl-C also leaves the game. A hand that was not finished does not count.
    """
    deck: list[int] = []
    results: list[Result] = []
    try:
        print_game_rules()
        while True:
            result = play_hand(deck)
            results.append(result)
            print(f"\n{result.outcome}!")
            if ask_choice("Play another hand?", "yes", "no") == "no":
                break
    except (EOFError, KeyboardInterrupt):
        print()  # Finish the line that was cut short.
    show_summary(results)


def main() -> None:
    """Read --seed from the command line, and play the game."""
    parser = argparse.ArgumentParser(description="Play blackjack against the computer.")
    parser.add_argument("--seed", type=int, metavar="N", help="the same N repeats the same game")
    seed = parser.parse_args().seed
    if seed is not None:
        random.seed(seed)

    sys.stdin = sys.stdin or io.StringIO()  # Input that is closed has simply ended.
    # Bytes that are not text become one more bad answer, instead of an error.
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    try:
        play_game()
        sys.stdout.flush()
    except OSError as error:
        # In `blackjack_game.py | head` the reader leaves early: EPIPE, or EINVAL on Windows.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        with contextlib.suppress(OSError):
            sys.stdout.close()  # Or Python would try to write the rest as it exits.


if __name__ == "__main__":
    main()
