"""A scene of the game, laid out on the felt."""

from fractions import Fraction

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from twentyone.flow.scene import Scene
from twentyone.game.rules import Rules
from twentyone.tui.widgets.hands import CaptionedHand, DealerHand, PlayerHands
from twentyone.tui.widgets.legend import MainRules, SmallPrint
from twentyone.tui.widgets.neighbours import Neighbour, Neighbours
from twentyone.words import narration
from twentyone.words.figures import money
from twentyone.words.hand_words import dealer_worth

GOLD, WON, LOST = "bold #ffd75f", "bold #9dffb0", "bold #ffb0a6"


def tone(net: Fraction) -> str:
    return WON if net > 0 else LOST if net < 0 else "bold"


class Felt(Widget):
    def compose(self) -> ComposeResult:
        with Horizontal(id="far-side"):
            yield from (Neighbours(id="before"), DealerHand(), Neighbours(id="after"))
        yield from (MainRules(), Static(id="banner"), PlayerHands(), SmallPrint())

    def announce(self, banner: Text) -> None:
        self.query_one("#banner", Static).update(banner, layout=False)

    def lay(
        self,
        rules: Rules,
        dealer: CaptionedHand,
        *hands: CaptionedHand,
        extras: tuple[str, ...] = (),
    ) -> None:
        """`extras` are the bets beside the hands."""
        self.query_one(MainRules).show(rules, extras)
        self.query_one(SmallPrint).show(rules, main_too=bool(extras))
        self.query_one(DealerHand).show(dealer)
        self.query_one(PlayerHands).show(*hands)

    def show(self, scene: Scene, empty: int = 1) -> None:
        """`empty` is how many empty places to draw before the first deal."""
        worth = dealer_worth(scene.dealer, scene.rules)
        dealer = CaptionedHand(scene.dealer, (Text("Dealer"), Text(worth, "bold")))
        own, places = scene.spots(own=True), scene.hands_on(scene.own_seats)
        hands = [_spot(scene, *at, marked=len(places) > 1) for at in places] or [
            CaptionedHand(())
        ] * empty
        if len(places) > len(own) > 1:
            firsts = (at == (scene.spot_of(at[0])[0], 0) for at in places)
            hands = [hand._replace(parted=first) for hand, first in zip(hands, firsts, strict=True)]
        self.lay(scene.rules, dealer, *hands, extras=tuple(narration.extras(scene)))
        others = scene.spots(own=False)
        self.set_class(bool(others), "crowded")
        for side, before in (("#before", True), ("#after", False)):
            seated = (_neighbour(scene, at) for at in others if (at[0] < own[0][0]) == before)
            self.query_one(side, Neighbours).show(*seated)


def _spot(scene: Scene, seat: int, place: int, *, marked: bool) -> CaptionedHand:
    hand = scene.seats[seat].hands[place]
    worth = Text(narration.hand_worth(scene, seat, place), "bold")
    points = Text(str(hand.total) if hand.cards else "", "bold")
    if hand.net is not None:
        result, net = narration.hand_result(scene, seat, place), money(hand.net, signed=True)
        style = tone(hand.net)
        return CaptionedHand(hand.cards, (worth, Text(result, style)), (points, Text(net, style)))
    if marked and scene.is_in_play(seat, place):
        worth, points = Text(f"▶ {worth} ◀", GOLD), Text(f"▶{points}◀", GOLD)
    stake, whole = Text(narration.hand_stake(hand), GOLD), Text(money(hand.stake), GOLD)
    return CaptionedHand(hand.cards, (worth, stake), (points, whole))


def _neighbour(scene: Scene, seats: range) -> Neighbour:
    hands = (hand for seat in seats for hand in scene.seats[seat].hands)
    return tuple((hand.cards, str(hand.total) if hand.cards[1:] else "") for hand in hands)
