"""Five-card blackjack, which plays itself. Run it with: python3 blackjack.py

The cards 2 to 10 count as themselves, J, Q and K count 10, and an ace is always 11.
Player and Dealer both draw while under 17, and stop at five cards whatever their total.
The same seed always gives the same rounds.
"""

import contextlib
import errno
import io
import random
import sys

JACK = "J"
QUEEN = "Q"
KING = "K"
ACE = "A"
LOWER_CARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10"]
FACE_CARDS = [JACK, QUEEN, KING]
NUMBER_OF_SUITS = 4

FACE_VALUE = 10
ACE_VALUE = 11
STAND_VALUE = 17
MAX_HAND_VALUE = 21
MAX_HAND_CARDS = 5

WINNER_PLAYER = 0
WINNER_DEALER = 1


def create_deck() -> list[str]:
    """Return a new deck of 52 cards: 2 to 10, J, Q, K, A four times over, shuffled once."""
    one_suit = [*LOWER_CARDS, *FACE_CARDS, ACE]
    deck = one_suit * NUMBER_OF_SUITS
    random.shuffle(deck)
    return deck


def initialize_deck() -> list[str]:
    """Return a new, shuffled deck of 52 cards. This is another name for create_deck."""
    return create_deck()


def get_card_value(card: str) -> int:
    """Return a card's value: its number for 2 to 10, 10 for J, Q and K, and 11 for an ace.

    Raise ValueError for anything that is not a card.
    """
    if card in LOWER_CARDS:
        return int(card)
    if card in FACE_CARDS:
        return FACE_VALUE
    if card == ACE:
        return ACE_VALUE
    raise ValueError(f"{card!r} is not a card: use '2' to '10', 'J', 'Q', 'K' or 'A'")


def get_hand_value(hand: list[str]) -> int:
    """Return the total of a hand. An ace is always 11, so two aces make 22, a bust."""
    return sum(get_card_value(card) for card in hand)


def deal(deck: list[str]) -> list[str]:
    """Draw one whole hand from the right end of the deck, and return it in the order drawn.

    The hand draws while it is under 17 and has fewer than five cards.
    The cards drawn are removed from the deck.
    """
    hand: list[str] = []
    while get_hand_value(hand) < STAND_VALUE and len(hand) < MAX_HAND_CARDS:
        hand.append(deck.pop())
    return hand


def get_winner(player_hand: list[str], dealer_hand: list[str]) -> int:
    """Return WINNER_PLAYER or WINNER_DEALER.

    A bust Player loses, even when Dealer busts too. Otherwise a bust Dealer loses.
    Otherwise the higher total wins, and Dealer wins a tie.
    """
    player_value = get_hand_value(player_hand)
    dealer_value = get_hand_value(dealer_hand)
    if player_value > MAX_HAND_VALUE:
        return WINNER_DEALER
    if dealer_value > MAX_HAND_VALUE or player_value > dealer_value:
        return WINNER_PLAYER
    return WINNER_DEALER


def show_hand(name: str, hand: list[str]) -> None:
    """Print one side's total and cards, such as "Player: 23 -> 3 Q K"."""
    cards = " ".join(hand)
    print(f"{name}: {get_hand_value(hand)} -> {cards}")


def play_rounds(rounds: int) -> None:
    """Play and print that many rounds, each from a new deck, then how often each side won."""
    player_wins = 0
    dealer_wins = 0
    for _ in range(rounds):
        deck = create_deck()
        player_hand = deal(deck)
        dealer_hand = deal(deck)
        show_hand("Player", player_hand)
        show_hand("Dealer", dealer_hand)
        if get_winner(player_hand, dealer_hand) == WINNER_PLAYER:
            print("Player won!")
            player_wins += 1
        else:
            print("Dealer won!")
            dealer_wins += 1
    print(f"Player won {player_wins} times")
    print(f"Dealer won {dealer_wins} times")


def ask_integer(question: str) -> int:
    """Ask the question until the answer is a whole number, and return that number."""
    while True:
        try:
            return int(input(question))
        except ValueError:
            print("Please type a whole number, such as 8.")


def ask_rounds() -> int:
    """Ask for the number of rounds until the answer is 0 or more, and return it."""
    while True:
        rounds = ask_integer("Number of rounds: ")
        if rounds >= 0:
            return rounds
        print("Please type a whole number that is 0 or more.")


def play_game() -> None:
    """Ask the two questions and play. End of input or Ctrl-C just ends the game."""
    try:
        random.seed(ask_integer("Random seed: "))
        play_rounds(ask_rounds())
    except (EOFError, KeyboardInterrupt):
        print()  # Finish the line that was cut short.


def main() -> None:
    """Ask for an integer seed, give it to random.seed, ask for the number of rounds, play them."""
    sys.stdin = sys.stdin or io.StringIO()  # Input that is closed has simply ended.
    # Bytes that are not text become one more bad answer, instead of an error.
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    try:
        play_game()
        sys.stdout.flush()
    except OSError as error:
        # In `blackjack.py | head` the reader leaves early: EPIPE, or EINVAL on Windows.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        with contextlib.suppress(OSError):
            sys.stdout.close()  # Or Python would try to write the rest as it exits.


if __name__ == "__main__":
    main()
