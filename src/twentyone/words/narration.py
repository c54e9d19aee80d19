"""A round in words, one line to an event, that read well aloud."""

from fractions import Fraction

from twentyone.coach.decision import Position
from twentyone.flow.prompts import AskBuyIn, AskCount, AskPlay, Prompt
from twentyone.flow.scene import Scene, SideBetScene
from twentyone.flow.stake import Stake
from twentyone.game import events
from twentyone.game.cards import ACE, SPADES, TEN, common_suit
from twentyone.game.hand import Hand, is_blackjack, standing
from twentyone.game.payout import (
    BONUS_HANDS,
    DEALER_PUSHES_WITH,
    Outcome,
    dealer_pushes,
    insurance_net,
    settle,
)
from twentyone.game.plays import Action
from twentyone.game.side_bets import KINDS
from twentyone.game.view import HandView
from twentyone.text.errors import either
from twentyone.words.counting import bets_words, count_question
from twentyone.words.figures import counted, money, odds
from twentyone.words.hand_words import (
    TRICK,
    blackjack_name,
    card_name,
    dealer_worth,
    must_draw,
    switch_makes,
    worth,
)

RESCUE = "Surrender (rescue)"


def narrate(scene: Scene) -> str | None:
    """What has just happened, if it needs saying."""
    match scene.event:
        case events.Shuffled():
            return "The shoe has run out, and the discards are shuffled."
        case events.DealerDrew() | events.HoleShown():
            return _dealers_card(scene)
        case events.Peeked(blackjack=False):
            return f"The dealer peeks, and has no {blackjack_name(scene.rules)}."
        case events.PlayerDrew(place, _, seat):
            return _drawn(scene, seat, place)
        case events.Acted(_, Action.SWITCH, seat):
            return _switched(scene, seat)
        case events.Acted(place, action, seat) if scene.seats[seat].own:
            return _acted(scene, seat, place, action)
        case events.Acted(_, Action.DOUBLE | Action.SPLIT | Action.SURRENDER as action, seat):
            return f"{seat_name(scene, seat)} {action}s."
        case events.InsuranceSettled(net, seat):
            return _on_spot(scene, seat, f"Insurance {_won(net)}.")
        case events.HandSettled(place, _, _, seat) if scene.seats[seat].own:
            name, settled = hand_name(scene, seat, place), _settled(scene, seat, place)
            return f"{name} ({hand_worth(scene, seat, place)}): {settled}" if name else settled
        case events.SideBetSettled(seat, name, outcomes, stake, net):
            said = side_bet_result(SideBetScene(name, stake, outcomes, net))
            return _on_spot(scene, seat, f"{said}.")
    return None


def question(prompt: Prompt) -> str | None:
    """What the dealer asks, where the answers on offer do not say it all."""
    match prompt.ask:
        case AskPlay(position, kind="insurance", bet=bet):
            cost = bet * position.played.cost(Action.INSURE, position.rules)
            sure = f" That is even money: a sure {money(bet)}." if _is_even_money(position) else ""
            return f"Insurance for {money(cost)}?{sure}"
        case AskPlay(kind="early-surrender"):
            return "Surrender now, for half your bet?"
        case AskPlay(kind="switch", seat=seat):
            first, second = (place.hands[0].cards for place in prompt.scene.seats[seat : seat + 2])
            return switch_makes(first, second, prompt.scene.rules)
        case AskPlay(kind="doubled", legal=legal) if Action.SURRENDER in legal:
            return "Keep your double, or rescue it for half its stake?"
        case AskCount(asked):
            return count_question(asked)
        case AskBuyIn(amount):
            return f"You are broke. Take a new bankroll of {money(amount)}?"
    return None


def resumed(prompt: Prompt) -> str:
    scene = prompt.scene
    bets = _bets(scene.own_bets, scene.rules.first_hands)
    said = f"Your unfinished round resumes, with a bet of {bets}."
    if scene.rules == prompt.settings.rules:
        return said
    return f"{said}\nIt ends by the rules that it began with: {scene.rules}."


def label(action: Action, ask: AskPlay) -> str:
    """What an action's button says."""
    if action is Action.DECLINE:
        return "No insurance" if ask.kind == "insurance" else "Play on"
    if ask.kind == "doubled" and action in (Action.DOUBLE, Action.SURRENDER):
        return "Double again" if action is Action.DOUBLE else RESCUE
    name = "Insurance" if action is Action.INSURE else action.capitalize()
    return f"{name} free" if action in ask.free else name


def ruled_out(prompt: Prompt) -> str:
    """Why a play is not on offer, such as "To double takes $10, and you have $4."; or ""."""
    if not isinstance(prompt.ask, AskPlay):
        return ""
    said = [must_draw(prompt.ask.position)]
    if costs := prompt.ask.unaffordable:
        cost = money(min(costs.values()))
        said.append(f"To {either(costs)} takes {cost}, and you have {money(prompt.bankroll)}.")
    return " ".join(filter(None, said))


def seat_name(scene: Scene, seat: int) -> str:
    """Such as "Spot 2" or "Player 1", and "" for the player's only spot."""
    own = scene.seats[seat].own
    alike = scene.spots(own=own)
    if own and len(alike) == 1:
        return ""
    return f"{'Spot' if own else 'Player'} {alike.index(scene.spot_of(seat)) + 1}"


def hand_name(scene: Scene, seat: int, place: int) -> str:
    """Such as "Hand 2" or "Spot 1, hand 2", and "" for the player's only hand."""
    hands = scene.hands_on(scene.spot_of(seat))
    which = f"hand {hands.index((seat, place)) + 1}" if len(hands) > 1 else ""
    return ", ".join(filter(None, [seat_name(scene, seat), which])).capitalize()


def hand_worth(scene: Scene, seat: int, place: int) -> str:
    hands = scene.seats[seat].hands
    hand = hands[place]
    return worth(hand.cards, scene.rules, len(hands) > 1, hand.switched) if hand.cards else ""


def hand_stake(hand: HandView) -> str:
    """Such as "$10", "$10 free" or "$10 + $10 free"."""
    real, free = hand.stake - hand.free, hand.free
    parts = {money(real): real, f"{money(free)} free": free}
    return " + ".join(said for said, amount in parts.items() if amount)


def hand_result(scene: Scene, seat: int, place: int) -> str:
    """Such as "win $10", "push on 22" or "suited 6-7-8 $20"; "" until the hand is settled."""
    hand = scene.seats[seat].hands[place]
    if hand.net is None:
        return ""
    said = str(hand.outcome)
    if hand.outcome is Outcome.BONUS:
        said = bonus_name(hand, scene)
    elif hand.outcome is Outcome.BLACKJACK:
        said = blackjack_name(scene.rules)
    elif hand.outcome is Outcome.SURRENDER and hand.doubles:
        said = "rescue"
    elif hand.outcome is Outcome.PUSH and _dealer_pushes(scene):
        said = f"push on {DEALER_PUSHES_WITH}"
    return f"{said} {money(abs(hand.net))}" if hand.net else said


def bonus_name(hand: HandView, scene: Scene) -> str:
    """Such as "5-card 21" or "7-7-7 in spades"."""
    values = tuple(sorted(card.value for card in hand.cards))
    if values not in BONUS_HANDS:
        return f"{len(values)}-card {hand.total}"
    name = "-".join(map(str, values))
    suit = common_suit(hand.cards) if scene.rules.suited_bonuses else ""
    return {"": name, SPADES: f"{name} in spades"}.get(suit, f"suited {name}")


def side_bet_title(name: str) -> str:
    """A record may hold a side bet that only a later version knows."""
    return KINDS[name].title if name in KINDS else name


def side_bet_result(side: SideBetScene) -> str:
    """Such as "21+3 wins $25 (flush)", or until it is settled "21+3 $5"."""
    title = side_bet_title(side.name)
    if side.net is None:
        return f"{title} {money(side.stake)}"
    paid = " and ".join(_win_name(side.name, outcome) for outcome in side.outcomes)
    return f"{title} {_won(side.net)}{f' ({paid})' if paid else ''}"


def stake_words(stake: Stake) -> str:
    """Such as "$10" or "$10 + $5 on 21+3, on 2 spots"."""
    sides = [
        f"{money(amount)} on {side_bet_title(name)}{' at your pays' if name in stake.pays else ''}"
        for name, amount in stake.side_bets.items()
    ]
    if not sides:
        return _bets(stake.bets, stake.hands)
    if not stake.is_even or stake.hands > 1:
        return f"{_bets(stake.bets, stake.hands)}, each + {' + '.join(sides)}"
    each = " + ".join([money(stake.bet), *sides])
    return f"{each}, on {counted(stake.spots, 'spot')}" if stake.spots > 1 else each


def result(net: Fraction) -> str:
    """Such as "You win $10"."""
    return f"You {'win' if net > 0 else 'lose'} {money(abs(net))}" if net else "You break even"


def in_all(scene: Scene) -> str | None:
    """The result of a finished round in which the player had several bets."""
    own = [seat for seat in scene.seats if seat.own]
    bets = sum(len(seat.hands) + len(seat.side_bets) + bool(seat.insurance) for seat in own)
    return f"In all: {result(scene.net)}." if scene.over and bets > 1 else None


def extras(scene: Scene) -> dict[str, Fraction | None]:
    """The player's side bets and insurance, each summed over the spots, and what it has won."""
    own = [seat for seat in scene.seats if seat.own]
    said = {}
    for placed in zip(*(seat.side_bets for seat in own), strict=True):
        nets = [side.net for side in placed if side.net is not None]
        whole = SideBetScene(
            placed[0].name,
            placed[0].stake * len(placed),
            tuple(dict.fromkeys(outcome for side in placed for outcome in side.outcomes)),
            sum(nets, Fraction(0)) if len(nets) == len(placed) else None,
        )
        said[side_bet_result(whole)] = whole.net
    if insured := sum((seat.insurance for seat in own), Fraction(0)):
        net = sum(filter(None, (seat.insurance_net for seat in own)), Fraction(0))
        settled = any(seat.insurance_net is not None for seat in own)
        said[f"Insurance {_won(net) if settled else money(insured)}"] = net if settled else None
    return said


def facing(prompt: Prompt, ask: AskPlay) -> str:
    """Such as "Hand 2: Soft 18 against a 9."."""
    scene = prompt.scene
    name, held = hand_name(scene, ask.seat, ask.hand), hand_worth(scene, ask.seat, ask.hand)
    if ask.kind == "switch":
        name, held = seat_name(scene, ask.seat), f"{held} and {hand_worth(scene, ask.seat + 1, 0)}"
    if len(scene.shown.values) == 1:
        held = f"{held} against {card_name(next(filter(None, scene.dealer)))}"
    elif scene.shown.values:
        held = f"{held} against the dealer's {dealer_worth(scene.dealer, scene.rules)}"
    elif not name:
        held = f"you have {held}"
    return f"{name}: {held.capitalize()}." if name else f"{held.capitalize()}."


def _bets(bets: tuple[Fraction, ...], hands: int) -> str:
    """On spots that are each dealt so many hands."""
    if hands == 1:
        return bets_words(bets)
    if len(set(bets)) > 1:
        return f"{bets_words(bets)}, on {hands} hands apiece"
    return f"{money(bets[0])} on each of {hands * len(bets)} hands"


def _is_even_money(position: Position) -> bool:
    """Whether an insured blackjack wins just its bet, whatever the dealer has."""
    played, rules = position.played, position.rules
    dealers = Hand((ACE, TEN)), Hand((ACE, TEN - 1))
    nets = {settle(played, dealer, rules)[1] + insurance_net(dealer, rules) for dealer in dealers}
    return is_blackjack(position.hand, rules) and nets == {1}


def _win_name(side_bet: str, outcome: str) -> str:
    (cards,) = (win.dealer_busts_with for win in KINDS[side_bet].wins if win.name == outcome)
    if not cards:
        return outcome.replace("_", " ")
    return f"{cards[0]}+ cards" if len(cards) > 1 else f"{cards[0]} cards"


def _dealers_card(scene: Scene) -> str | None:
    """A total is said once it is of the whole hand."""
    if not (showing := [card for card in scene.dealer if card]):
        return "The dealer has two cards face down." if scene.dealer[1:] else None
    if isinstance(scene.event, events.HoleShown):
        verb = "turns over"
    elif scene.dealer[-1] is None:
        return None
    else:
        verb = "shows" if len(showing) <= scene.rules.dealer_shows else "draws"
    now = f": {dealer_worth(scene.dealer, scene.rules)}" if showing[1:] else ""
    return f"The dealer {verb} {card_name(showing[-1])}{now}."


def _switched(scene: Scene, seat: int) -> str:
    name, now = seat_name(scene, seat), [hand_worth(scene, at, 0) for at in scene.spot_of(seat)]
    who = f"{name} switches, and has" if name else "You switch, and have"
    return f"{who} {' and '.join(now)}."


def _drawn(scene: Scene, seat: int, place: int) -> str | None:
    cards, name = scene.seats[seat].hands[place].cards, hand_name(scene, seat, place)
    now = hand_worth(scene, seat, place)
    if len(cards) > 2:
        return f"{f'{name} draws' if name else 'You draw'} {card_name(cards[-1])}: {now}."
    if len(cards) == 2:
        both = " and ".join(map(card_name, cards))
        return f"{f'{name} has' if name else 'You have'} {both}: {now}."
    return None


def _acted(scene: Scene, seat: int, place: int, action: Action) -> str | None:
    hands = scene.seats[seat].hands
    if action is Action.DOUBLE:
        return f"You double your bet to {hand_stake(hands[place])}."
    if action is Action.SPLIT:
        free = " for free" if hands[place + 1].free else ""
        return f"You split{free}, and now have {len(scene.hands_on(scene.spot_of(seat)))} hands."
    if action is Action.INSURE:
        return f"You put up {money(scene.seats[seat].insurance)} for insurance."
    return None


def _settled(scene: Scene, seat: int, place: int) -> str:
    hand = scene.seats[seat].hands[place]
    net = hand.net or Fraction(0)
    if hand.outcome is Outcome.PUSH:
        push = f"The dealer's {DEALER_PUSHES_WITH} pushes." if _dealer_pushes(scene) else "Push."
        return f"{push} You keep your bet." if hand.stake > hand.free else push
    if hand.outcome is Outcome.RETURNED:
        return "Your bet is returned."
    if not net:
        return "The free bet is lost, and costs you nothing."
    if hand.outcome is Outcome.BONUS:
        name, pays = bonus_name(hand, scene).capitalize(), odds(net / hand.stake)
        return f"Bonus! {name} pays {pays}. {result(net)}."
    why: dict[Outcome | None, str] = {
        Outcome.BLACKJACK: f"{blackjack_name(scene.rules).capitalize()}! ",
        Outcome.TRICK: f"A {TRICK}! ",
        Outcome.LOSE: "The dealer wins ties. " if _is_tied(scene, seat, place) else "",
        Outcome.CHARLIE: "A Charlie! ",
        Outcome.SURRENDER: "Rescued. " if hand.doubles else "Surrendered. ",
    }
    return f"{why.get(hand.outcome, '')}{result(net)}."


def _is_tied(scene: Scene, seat: int, place: int) -> bool:
    hands, rules = scene.seats[seat].hands, scene.rules
    own = Hand(
        tuple(card.value for card in hands[place].cards), len(hands) > 1, hands[place].switched
    )
    ranks = {(is_blackjack(hand, rules), standing(hand, rules)) for hand in (own, _dealer(scene))}
    return len(ranks) == 1


def _dealer(scene: Scene) -> Hand:
    return Hand(tuple(card.value for card in scene.dealer if card))


def _dealer_pushes(scene: Scene) -> bool:
    return dealer_pushes(_dealer(scene), scene.rules)


def _on_spot(scene: Scene, seat: int, said: str) -> str:
    name = hand_name(scene, seat, 0) if scene.spot_of(seat)[1:] else seat_name(scene, seat)
    return f"{name}: {said}" if name else said


def _won(net: Fraction) -> str:
    return f"{'wins' if net > 0 else 'loses'} {money(abs(net))}" if net else "breaks even"
