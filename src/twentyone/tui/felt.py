"""A scene of the game, laid out on the felt."""

from fractions import Fraction

from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from twentyone.coach.scene import Scene
from twentyone.game.rules import Rules
from twentyone.report.figures import money
from twentyone.tui.widgets.hands import Dealer, Hands, Spot
from twentyone.tui.widgets.legend import Legend

GOLD, WON, LOST = "bold #ffd75f", "bold #9dffb0", "bold #ffb0a6"


def tone(net: Fraction) -> str:
    return WON if net > 0 else LOST if net < 0 else "bold"


class Felt(Widget):
    def compose(self) -> ComposeResult:
        yield Dealer()
        yield Legend()
        yield Static(id="banner")
        yield Hands()

    def announce(self, banner: Text) -> None:
        self.query_one("#banner", Static).update(banner, layout=False)

    def lay(self, rules: Rules, dealer: Spot, *hands: Spot) -> None:
        self.query_one(Legend).show(rules)
        self.query_one(Dealer).show(dealer)
        self.query_one(Hands).show(*hands)

    def show(self, scene: Scene) -> None:
        worth = scene.dealer_worth if scene.dealer else ""
        dealer = Spot(scene.dealer, (Text("Dealer"), Text(worth, "bold")))
        hands = [_spot(scene, place) for place in range(len(scene.hands))]
        self.lay(scene.rules, dealer, *(hands or [Spot(())]))


def _spot(scene: Scene, place: int) -> Spot:
    hand = scene.hands[place]
    worth = Text(scene.worth(place) if hand.cards else "", "bold")
    if hand.net is not None:
        won = f" {money(abs(hand.net))}" if hand.net else ""
        return Spot(hand.cards, (worth, Text(f"{hand.outcome}{won}", tone(hand.net))))
    if len(scene.hands) > 1 and place == scene.active:
        worth = Text(f"▶ {worth} ◀", GOLD)
    insured = (
        f", insured for {money(scene.insurance)}" if scene.insurance and not scene.hands[1:] else ""
    )
    return Spot(hand.cards, (worth, Text(f"{money(hand.stake)}{insured}", GOLD)))
