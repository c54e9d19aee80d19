"""The game's terms, and text in which each is explained where it first appears."""

import re
from dataclasses import dataclass

from twentyone.game.payout import DEALER_PUSHES_WITH
from twentyone.game.rules import Rules
from twentyone.words.hand_words import blackjack_name

_BUST = "To go over 21. A player who busts loses at once."
_DOUBLE = "To raise your bet to twice its size, and take exactly one card."
_BLACKJACK = "An ace and a ten-value card as the two cards first dealt: the best hand."
_PEEK = "To check the dealer's hidden cards for a blackjack, before you play."
_FIRST_WORDS = {
    r"dealer": "The casino's player, who deals, and plays a hand by a fixed rule.",
    r"the house(?! edge)": "The casino.",
    r"bust(?:s|ed|ing)?": _BUST,
    r"hit(?:s|ting)?": "To take another card.",
    r"stand(?:s|ing)?": "To take no more cards.",
    r"doubl(?:e|es|ed|ing)": _DOUBLE,
    r"split(?:s|ting)?": "To play a pair as two hands, with a second bet as large as the first.",
    r"blackjacks?": _BLACKJACK,
    r"switch(?:es|ed|ing)?": "To trade the second cards of your two hands, before you play them.",
    r"^keep$": "To play your two hands as they were dealt.",
    r"pairs?": "Two first cards of the same value. Any two ten-value cards are a pair.",
    r"stakes?": "The money that rides on a hand.",
    r"chips": "The tokens that stand for money at the table.",
    r"rounds?": "One deal, from the bets to the pay.",
}
"""Each pattern's meaning. Only Learn and Chart mark these: elsewhere they are in every line."""

JARGON = {
    # The table and its rules.
    r"house edge": "The share of each bet that the casino keeps on average, over many rounds.",
    r"bankroll": "All the money that you have set aside to play with.",
    r"spots?": "A place for one bet and its hand. One player may play several.",
    r"upcards?": "The dealer's first card, which is dealt face up.",
    r"hole card": "The dealer's second card, which stays face down until you have played.",
    r"peek(?:s|ed|ing)?": _PEEK,
    r"original bets only|OBO": "A dealer blackjack takes your first bet, and no double or split.",
    r"soft": "Holding an ace that counts 11, and can drop to 1 if the hand needs it to.",
    r"hard": "Holding no ace that can still drop from 11 to 1.",
    r"push(?:es)?": "Nobody wins: you keep your bet.",
    r"ten-values?": "Any card that counts 10, such as a jack, a queen or a king.",
    r"pip tens": "The cards that are numbered 10. Jacks, queens and kings are not among them.",
    r"spanish decks?": "Decks of 48 cards: the 10s are out, and jacks, queens and kings stay.",
    r"infinite deck": "A deck in which the cards dealt never change the chances of the next.",
    r"shoe": "The box that holds the shuffled decks, from which the cards are dealt.",
    r"cut card": "A blank card in the shoe. When it comes out, the round is the shoe's last.",
    r"penetration": "The share of the cards that is dealt before they are shuffled again.",
    r"discards|discard tray": "The cards played since the shuffle, stacked beside the dealer.",
    r"off the top": "In the first round after a shuffle.",
    r"felt": "The cloth on the table, where the main rules are printed.",
    r"surrender(?:s|ing)?": "To give up a hand, and get half its bet back.",
    r"rescu(?:e|ed|ing)": "To give up a doubled hand, and get half of its whole stake back.",
    r"redoubl(?:e|ing)": "To double again a hand that has doubled, for one more card.",
    r"insur(?:ance|e|ing)": "A side bet, offered against an ace, that the dealer has blackjack.",
    r"even money": "A sure win of just your bet, offered for a blackjack against an ace.",
    r"no surrender": "A hand may not be given up for half its bet.",
    r"late surrender|LS": "Giving up a hand for half its bet, unless the dealer has blackjack.",
    r"early surrender": "Giving up a hand for half its bet, even to a dealer blackjack.",
    r"resplit(?:ting)?": "To split again, when a split hand becomes a pair once more.",
    r"free doubles?": "A double whose extra stake the casino puts up.",
    r"free splits?": "A split whose second stake the casino puts up.",
    r"free hands?": "A split hand that carries none of your own money.",
    r"side bets?": "An extra bet on the cards dealt, won or lost apart from your hand.",
    r"(?<=a )pontoon": "An ace and a ten-value card, after a split too: the best hand.",
    r"five-card tricks?": "Five cards that have not bust. They beat any total.",
    r"charlie": "A hand that wins by holding a set number of cards without busting.",
    r"3 to 2|3:2": "You win $3 for each $2 that you bet: $15 on a bet of $10.",
    r"6 to 5|6:5": "You win $6 for each $5 that you bet: $12 on a bet of $10.",
    r"2 to 1": "You win $2 for each $1 that you bet.",
    r"H17": "The dealer hits soft 17, which is a little worse for you.",
    r"S17": "The dealer stands on soft 17.",
    r"DAS": "You may double after a split.",
    r"NDAS": "You may not double after a split.",
    r"RSA": "You may split aces again.",
    r"ENHC": "The dealer's second card comes after you play. A blackjack then takes every stake.",
    r"CSM": "A machine that shuffles before every round.",
    r"flat bets?": "The same bet every round.",
    r"martingale": "Betting twice as much after each loss, until you win.",
    r"rebate": "A share of your losses that the casino gives back.",
    r"match[ -]play": "A coupon that is bet beside as much cash, and wins as cash does.",
    # Strategy and counting.
    r"basic strategy": "A chart of the best play for each total, by what the dealer shows.",
    r"EV": "Expected value: what a play wins or loses on average, as a share of the bet.",
    r"card counters?|counting cards|card counting": (
        "A counter keeps a tally of the cards dealt, to tell when the rest favour the player."
    ),
    r"the count": "A card counter's tally of the cards dealt. A high one favours the player.",
    r"illustrious 18": "The eighteen plays that gain most from changing with the count.",
    r"fab 4": "The four surrenders that gain most from changing with the count.",
    r"tags?": "What a card adds to the count, such as +1 for a 5 and -1 for a king.",
    r"running count": "The sum of the tags of all the cards seen since the shuffle.",
    r"true count": "The running count divided by the decks that are left.",
    r"index|indices": "The count at which the best play for a hand changes.",
    r"ramps?": "A plan of how much to bet at each count.",
    r"spread": "The largest bet as a multiple of the smallest.",
    r"wonging": "Watching a table, and playing only while the count is good.",
    r"hi-lo": "The commonest count: +1 for each 2 to 6, and -1 for each ten-value or ace.",
    r"units?": "The sum of money that bets are counted in, usually the smallest bet.",
    r"^cover": "Betting less well on purpose, so as to look less like a card counter.",
    r"kelly": "Bets sized to the edge and the bankroll, so that the bankroll grows fastest.",
    r"game's SCORE": "The SCORE of the best bets at this spread. It ranks games, at any bankroll.",
    r"SCORE": "What $10,000 would win in 100 rounds, at a 13.5% risk of ruin. Over 50 is good.",
    r"N0": "How long until the expected win is as large as one standard deviation of luck.",
    r"risk of ruin": "The chance of ever losing the whole bankroll, playing on at these stakes.",
    r"standard deviation|SD": "The usual size of luck: two results in three are this near average.",
    r"standard error": "How far a simulated figure may be off: two in three are this near.",
}
"""What is marked on every screen."""

_MEANINGS = _FIRST_WORDS | JARGON
# "3 to 2" is no term inside "13 to 21", nor is "hard" in "hard-won".
WHOLE_TERM = r"(?<![\w-])({})(?![\w-])"
_TERMS = re.compile("|".join(map(WHOLE_TERM.format, _MEANINGS)), re.IGNORECASE)
_IN_ORDER = list(_MEANINGS.values())


@dataclass(frozen=True)
class Term:
    word: str
    meaning: str


Explained = tuple[str | Term, ...]
"""A text in pieces, of which the terms carry their meanings."""


class Explainer:
    """Marks each term the first time that it comes in the texts of one page."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # Where a two-card 21 is nothing special, "blackjack" is only the name of the game.
        self._met = set() if rules.has_blackjacks else {_MEANINGS["blackjacks?"]}

    def __call__(self, text: str) -> Explained:
        pieces: list[str | Term] = []
        end = 0
        for found in _TERMS.finditer(text):
            meaning = _IN_ORDER[(found.lastindex or 0) - 1]
            if meaning not in self._met:
                self._met.add(meaning)
                pieces += [text[end : found.start()], Term(found[0], self._here(meaning))]
                end = found.end()
        return tuple(piece for piece in (*pieces, text[end:]) if piece)

    def _here(self, meaning: str) -> str:
        if meaning == _BUST and self._rules.dealer_22_pushes:
            return f"{meaning} Here a dealer's {DEALER_PUSHES_WITH} is no bust, but a push."
        if meaning == _DOUBLE and self._rules.hit_after_double:
            return "To raise your bet to twice its size, and take a card. Here you may then hit."
        if meaning == _BLACKJACK and self._rules.blackjack_after_split:
            return f"{meaning} Here a split hand can be one too."
        if meaning == _PEEK:
            return meaning.replace("blackjack", blackjack_name(self._rules))
        return meaning
