"""A lesson in words: its title, each step, and what the teacher says to an answer."""

from collections.abc import Iterable

from twentyone.coach.decision import Evaluation
from twentyone.coach.reasons import reason_for
from twentyone.exact.short_pay import FULL_PAY
from twentyone.flow.lessons.lesson import LessonPrompt, PlayMark, QuizMark
from twentyone.flow.lessons.steps import BET, Page, Quiz, StackedHand
from twentyone.flow.lessons.syllabus import SHORT_PAY, TRIP_HOURS, TRIP_MONEY
from twentyone.flow.scene import Scene
from twentyone.game.cards import ACE, Card
from twentyone.game.hand import Hand, is_bust, total
from twentyone.game.payout import Outcome, dealer_pushes, wins_at_once
from twentyone.game.plays import Action, dealer_hits
from twentyone.game.rules import Rules
from twentyone.words.coaching import Remark, price
from twentyone.words.figures import money, odds
from twentyone.words.hand_words import card_name, dealer_worth, deed, worth
from twentyone.words.lesson_advice import ADVICE_PAGES, SIGNALS
from twentyone.words.lesson_pages import RULE_PAGES
from twentyone.words.lesson_text import StepText
from twentyone.words.narration import hand_name, hand_worth, label, result
from twentyone.words.reasons import why
from twentyone.words.simple import step_taken, steps_in_words
from twentyone.words.trips import SYSTEM_NAMES

TITLES = {
    "game": ("The game", "Beat the dealer without going over 21."),
    "totals": ("Totals", "What each card counts."),
    "soft-hands": ("Soft hands", "How an ace counts both 1 and 11."),
    "hit-or-stand": ("Hit or stand", "Let the dealer's card decide."),
    "double": ("Doubling", "Twice the bet, when you are ahead."),
    "split": ("Splitting", "One pair becomes two hands."),
    "surrender": ("Surrender", "When half a loss is the best you can do."),
    "insurance": ("Insurance and even money", "Two offers to turn down."),
    "bonuses": ("Winning 21s", "What a 21 is worth in this game."),
    "rescue": ("More ways to double", "What this game adds to a double."),
    "free-bets": ("Free bets", "When the house puts up the stake."),
    "dealer-22": ("The dealer's 22", "Over 21, and still no win for you."),
    "two-cards-seen": ("Two cards seen", "How to play when the hole card shows."),
    "pontoon": ("Pontoon", "No upcard, and five cards that beat 21."),
    "switch": ("Switch", "Trade cards between your two hands."),
    "simple": ("A simple strategy", "A few rules, and their exact cost."),
    "signals": ("Hand signals", "How to play at a real table."),
    "bad-bets": ("Bets to avoid", "Short pays and side bets, priced."),
    "systems": ("Betting systems", "What raising your bet after a loss really does."),
    "evening": ("An evening out", "How much to bring, and what to expect."),
}
# A hand's title, what is said before it, and what is said once it is over.
_HANDS = {
    "first-stand": ("Your first hand", "To keep a good total, you stand: no more cards.", ""),
    "first-hit": ("Take a card", "A low total needs help, so you hit: one more card.", ""),
    "tie": ("Now you choose", "Think how many cards would take you over 21.", ""),
    "blackjack": ("The best hand", "", "With a blackjack there is nothing to decide."),
    "add-up": ("Add as you go", "Each new card adds to your total.", ""),
    "soft-draw": (
        "Watch the ace",
        "See what happens to your total as you draw.",
        "A card that would have bust a hard hand only made the ace count 1.",
    ),
    "soft-test": ("Soft is not hard", "Remember what one card can and cannot do to it.", ""),
    "weak-upcard": ("A weak upcard", "Your total is poor, but the dealer must draw.", ""),
    "strong-upcard": ("A strong upcard", "This time the dealer is likely to do well.", ""),
    "your-call": ("Your call", "", ""),
    "right-and-lost": (
        "Your call",
        "",
        "You played it right, and still lost. That happens all the time: judge a play by its odds, "
        "and never by one result.",
    ),
    "first-double": ("A hand to raise on", "A ten-value card would make this very strong.", ""),
    "first-split": ("Make two hands of it", "", "Each hand was settled by itself."),
    "split-aces": (
        "Two aces",
        "",
        "The ace and the king were 21, but no blackjack, since they were not the two cards first "
        "dealt. So they won only as much as the bet.",
    ),
    "first-surrender": ("One of the worst hands", "", ""),
    "first-insurance": ("A tempting offer", "A good hand does not make it a better bet.", ""),
    "insured-blackjack": ("A blackjack against an ace", "", ""),
    "sure-21": ("Draw to 21", "", "Your 21 was paid at once, and the dealer never drew."),
    "long-21": ("Count your cards", "", "Five cards made your 21, so it paid a bonus."),
    "three-card-21": ("Look at the suits", "", "6-7-8 pays a bonus."),
    "late-double": ("A double after a hit", "Keep an eye on your total as it grows.", ""),
    "rescue": ("When a double goes wrong", "", "The rescue saved half of the doubled stake."),
    "free-double": ("A double on the house", "", "The hand lost, but the double cost you nothing."),
    "free-split": ("A split on the house", "", "Only the first hand carried your own money."),
    "pushed-by-22": ("A sure thing?", "", "In the ordinary game you would have won that hand."),
    "already-beaten": ("A good hand that has lost", "Compare your total with the dealer's.", ""),
    "tie-loses": ("All square?", "Remember who wins a tie here.", ""),
    "stiff-dealer": ("The dealer is in trouble", "This is the time to get more money out.", ""),
    "nothing-seen": ("By your own cards", "There is no upcard to weigh.", ""),
    "trick": ("Go for five cards", "Count your cards as you draw.", "Your five cards beat 20."),
    "hit-on": (
        "A double that can go on",
        "",
        "The double drew only a 2, so the hand went on and hit.",
    ),
    "first-switch": ("Two poor hands", "See what each would be with the other's second card.", ""),
    "switched-21": (
        "Your call",
        "",
        "The ace and the king came together by a switch, so they were 21, and no blackjack.",
    ),
    "by-the-steps": ("Use the strategy", "", ""),
    "short-pay": (
        "At the other table",
        "",
        f"That is all that a blackjack wins at {odds(SHORT_PAY)}.",
    ),
}
_QUESTIONS = {
    "total": ("Add it up", "What is the total of this hand?"),
    "softness": ("Soft or hard?", "Is this hand soft, with an ace that counts 11, or hard?"),
    "signal": ("Read the signal", "Which play is this?"),
    "goes-broke": (
        "Make a guess",
        f"You take {money(TRIP_MONEY)} to a {money(BET)} table for {TRIP_HOURS} hours. Which goes "
        f"broke more often: flat bets of {money(BET)}, or Martingale?",
    ),
    "table": (
        "Pick your table",
        "Two tables are alike, but for what a blackjack pays. Which do you choose?",
    ),
}


def step_text(prompt: LessonPrompt) -> StepText:
    step, rules = prompt.step, prompt.lesson.rules
    if isinstance(step, Page):
        if step.topic in ADVICE_PAGES:
            return ADVICE_PAGES[step.topic](step, rules)
        title, paragraphs = RULE_PAGES[step.topic]
        return StepText(title, tuple(paragraphs(rules)))
    if isinstance(step, Quiz):
        title, asked = _QUESTIONS[step.topic]
        return StepText(title, (asked,))
    title, before, after = _HANDS[step.topic]
    if prompt.scene and prompt.scene.over:
        ending = f"{_what_decided(prompt.scene)} {result(prompt.scene.net)}. {after}"
        return StepText(title, (ending.strip(),))
    items = tuple(steps_in_words(step.simple)) if step.simple else ()
    is_first = prompt.ask and not prompt.mark and prompt.ask.position == step.asked[0].position
    question = _question(prompt)
    return StepText(title, (f"{before} {question}".strip() if is_first else question,), items)


def choice_label(choice: str) -> str:
    return (
        odds(choice)
        if choice in (FULL_PAY, SHORT_PAY)
        else SYSTEM_NAMES.get(choice, choice.capitalize())
    )


def feedback(prompt: LessonPrompt) -> Remark | None:
    """On the last answer to this step."""
    match prompt.mark, prompt.step:
        case PlayMark(evaluation, action) as mark, StackedHand(simple=simple):
            said = _on_a_play(evaluation, action, right=mark.right)
            if simple:
                return said._replace(
                    reason=f"The strategy says: {step_taken(simple, evaluation.position)}"
                )
            return said
        case QuizMark(right), Quiz() as quiz:
            headline = "Right." if right else "Not quite. Try again."
            return Remark(
                "right" if right else "wrong",
                headline,
                "",
                _on_a_choice(quiz, prompt.lesson.rules, right),
            )
    return None


def _what_decided(scene: Scene) -> str:
    """Nothing is said of several hands, or of a hand that did not go by its total."""
    (hand, *others), rules = [one for seat in scene.seats for one in seat.hands], scene.rules
    dealer = _hand_of(card for card in scene.dealer if card)
    points = total(dealer, rules)
    if others:
        return ""
    if hand.outcome is Outcome.BUST:
        return f"You bust with {hand.total}."
    if hand.outcome not in (Outcome.WIN, Outcome.LOSE, Outcome.PUSH):
        return ""
    if wins_at_once(_hand_of(hand.cards), rules):
        return f"You have {hand.total}."
    if dealer_pushes(dealer, rules):
        return f"The dealer's {points} is a push."
    if is_bust(dealer, rules):
        return f"The dealer busts with {points}."
    return f"You have {hand.total}, and the dealer has {dealer_worth(scene.dealer, rules)}."


def _hand_of(cards: Iterable[Card]) -> Hand:
    return Hand(tuple(card.value for card in cards))


def example_label(topic: str, cards: tuple[Card, ...], rules: Rules) -> str:
    """What stands under a hand that a page shows."""
    if topic in ("dealer", "two-cards-seen"):
        draws = dealer_hits(_hand_of(cards), rules)
        return f"{worth(cards, rules)}: must {'hit' if draws else 'stand'}"
    if cards[1:]:
        return (dealer_worth if topic == "dealer-22" else worth)(cards, rules)
    return worth(cards, rules).replace("soft", f"{ACE} or")


def _question(prompt: LessonPrompt) -> str:
    if not (prompt.ask and prompt.scene):
        return ""
    position, ups = prompt.ask.position, [card for card in prompt.scene.dealer if card]
    held = hand_worth(prompt.scene, prompt.ask.seat, prompt.ask.hand)
    if position.about_switch:
        held += f" and {hand_worth(prompt.scene, 1, 0)}"
    elif Action.SPLIT in position.legal:
        held += ", as a pair"
    if position.doubles:
        held = f"doubled to {held}"
    elif position.free:
        held += ", as a free hand"
    name = (
        "" if position.about_switch else hand_name(prompt.scene, prompt.ask.seat, prompt.ask.hand)
    )
    whose = f"{name} has" if name else "You have"
    shows = card_name(ups[0]) if len(ups) == 1 else dealer_worth(ups, position.rules)
    dealer = f", and the dealer shows {shows}" if ups else ""
    asks = f"Choose “{label(prompt.hint.best, prompt.ask)}”." if prompt.hint else "What do you do?"
    return f"{whose} {held}{dealer}. {asks}"


def _on_a_play(evaluation: Evaluation, action: Action, *, right: bool) -> Remark:
    did, reason = deed(evaluation.position, action), why(reason_for(evaluation, action))
    if right:
        return Remark("right", f"{did} was right.", "", reason)
    if evaluation.allows(action):
        return Remark("plain", f"{did} is as good, but this hand is set up for another play.")
    cost = price(evaluation, action, BET).replace(" cost ", " would cost ").removesuffix(".")
    return Remark("wrong", "Not quite. Try again.", f"{cost} on average.", reason)


def _on_a_choice(quiz: Quiz, rules: Rules, right: bool) -> str:
    if quiz.signal:
        return f"{quiz.signal.capitalize()}: {SIGNALS[quiz.signal]}" if right else ""
    if quiz.topic == "goes-broke":
        return (
            "Martingale's bets soon outgrow your money."
            if right
            else "Think of five losses in a row."
        )
    if not quiz.cards:
        return (
            f"Look for {odds(FULL_PAY)} on the felt."
            if right
            else f"Work out what each pays on {money(BET)}."
        )
    counts = " + ".join(map(str, _counts(quiz.cards, rules)))
    return f"{counts} makes {worth(quiz.cards, rules)}." if right else f"The cards count {counts}."


def _counts(cards: tuple[Card, ...], rules: Rules) -> list[int]:
    """What each card counts. The first aces count high, as far as the total needs."""
    values = [card.value for card in cards]
    spare, bonus = total(Hand(tuple(values)), rules) - sum(values), total(Hand((ACE,)), rules) - ACE
    for place, value in enumerate(values):
        if value == ACE and spare:
            values[place], spare = value + bonus, spare - bonus
    return values
