import pickle
import random
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_game
from tests.seats import StalledWorker, asked, finish, only, outcomes, play, seat
from twentyone import Action, IllegalActionError, InputError, Round, Rules, Shoe, read_rules
from twentyone.coach.counting import BetCheck, CountMark
from twentyone.coach.decision import SideBetVerdict, Verdict
from twentyone.flow.prompts import (
    AskBet,
    AskBuyIn,
    AskCount,
    BuyIn,
    Change,
    CountReply,
    Deal,
    Hint,
    Notice,
    Place,
    Skip,
    StaleAnswerError,
    WantHint,
)
from twentyone.flow.scene import CountNow, Scene
from twentyone.flow.stake import SideStake, Stake
from twentyone.game import events
from twentyone.game.side_bets import KINDS
from twentyone.words.coaching import remark
from twentyone.words.figures import money
from twentyone.words.narration import facing, narrate, question, ruled_out

side_bets = st.lists(st.sampled_from(sorted(KINDS)), max_size=2, unique=True)
SILENT = (events.DealerDrew, events.PlayerDrew, events.Acted, events.Peeked)


def change(table, **texts):
    return table.answer(Change(table.prompt().settings.changed(**texts)))


def refereed(scenes, stake, players, bankroll):
    """The round that the scenes show, played again by the referee alone."""
    rules, happened = scenes[0].rules, [scene.event for scene in scenes]
    hole = (event.card for event in only(events.HoleShown, happened))
    drawn = [
        event.card or next(hole) for event in only(events.PlayerDrew | events.DealerDrew, happened)
    ]
    game = Round(
        rules, Shoe.stacked(drawn), stake.seats(rules, players), bankroll=bankroll, in_cents=True
    )
    for acted in only(events.Acted, happened):
        game.act(acted.action)
    return game


@settings(max_examples=50)
@given(any_game(), st.integers(0, 2**32), st.integers(1, 3), st.integers(0, 3), side_bets)
def test_scenes_and_money_agree_with_the_referee(rules, seed, spots, players, names):
    luck = random.Random(seed)
    bankroll = Fraction(luck.randint(50, 200))
    table = seat("", rules, seed=seed, bankroll=bankroll, players=players, worker=StalledWorker())
    fitting = (SideStake(name) for name in names if KINDS[name].fits(rules))
    table.answer(Place("6.25" if rules.switch else "10.25", spots, tuple(fitting)))

    def choose(ask):
        prompt = table.prompt()
        assert facing(prompt, ask)
        assert prompt.scene.is_in_play(ask.seat, ask.hand)
        assert "stand" in ask.legal or question(prompt) or ruled_out(prompt)
        return luck.choice(ask.legal)

    for _ in range(5):
        before = table.prompt()
        if isinstance(before.ask, AskBuyIn):
            break
        followed = [*table.answer(Deal()), *finish(table, choose)]
        scenes, after = only(Scene, followed), table.prompt()
        game = refereed(scenes, before.stake, players, before.bankroll)
        assert after.scene == scenes[-1]
        assert [place.hands for place in after.scene.seats] == [
            game.view_of(place).hands for place in range(len(game.seats))
        ]
        assert after.scene.dealer == game.view.dealer
        assert after.bankroll == before.bankroll + game.net == before.bankroll + after.scene.net
        assert len(game.seats) == rules.first_hands * len(after.scene.spots()) <= 7
        assert game.staked >= before.stake.total
        assert all((scene.bankroll * 100).denominator == 1 for scene in scenes)
        assert min(scene.bankroll for scene in scenes) >= 0
        for scene in scenes:
            theirs = not scene.seats[getattr(scene.event, "seat", scene.own_seats[0])].own
            assert narrate(scene) or theirs or isinstance(scene.event, SILENT)


@pytest.mark.parametrize("basis", ["basic", "count", "perfect"])
def test_nothing_depends_on_the_hole_card_or_the_cards_to_come(basis):
    def told(hidden):
        table = seat(f"Ks Qh 2d {hidden}", coach=basis, indices="both", counting="show")
        followed = outcomes(table, side_bets=(SideStake("21+3"),))
        return pickle.loads(pickle.dumps((followed, table.answer(WantHint()), table.prompt())))

    assert told("5c 9d") == told("Js 3h")


def test_what_is_said_to_be_won_is_what_is_added():
    table = seat("A 9 K 9 " * 2, worker=StalledWorker())
    for bankroll in ("$1,015.38", "$1,030.76"):
        last = only(Scene, outcomes(table, bet="10.25"))[-1]
        assert (narrate(last), money(last.bankroll)) == ("Blackjack! You win $15.38.", bankroll)


def test_winnings_do_not_show_before_the_last_card():
    table = seat("T 6 T T T")
    table.answer(Deal())
    scenes = only(Scene, table.answer(Action.STAND))
    assert [scene.bankroll for scene in scenes] == [990, 990, 990, 1010]
    assert [scene.over for scene in scenes] == [False, False, False, True]


def test_nothing_is_offered_that_the_bankroll_cannot_cover_unless_it_is_free():
    table, free = (seat("5 6 5 6", game, bankroll=Fraction(14)) for game in (None, "free-bet"))
    for each in (table, free):
        each.answer(Deal())
    assert asked(table).legal == ("hit", "stand")
    assert (asked(table).unaffordable, asked(free).unaffordable) == (
        {"double": 10, "split": 10},
        {},
    )
    assert ruled_out(table.prompt()) == "To double or split takes $10, and you have $4."
    assert (asked(free).legal[2:], asked(free).free) == (("double", "split"),) * 2


def test_the_stake_shrinks_to_the_bankroll_and_then_the_player_is_broke():
    table = seat("T T T 7 7 T  T T 7 T", bankroll=Fraction(25))
    play(table, "stand", "stand", spots=2, side_bets=(SideStake("under-13"),))
    assert table.prompt().stake == Stake((3,))
    play(table, "stand")
    assert table.prompt().ask == AskBuyIn(25)
    table.answer(BuyIn())
    assert table.prompt().ask == AskBet(1, 25, None)


def test_a_new_bankroll_is_added_to_the_cents_left():
    table = seat("T T 7 T", bankroll=Fraction("10.75"))
    play(table, "stand")
    table.answer(BuyIn())
    assert table.prompt().bankroll == Fraction("11.50")


@pytest.mark.parametrize(
    ("rules", "count", "start"),
    [("6D", "hi-lo", 0), ("6D", "ko", -20), ("2D", "red-7", -4), ("spanish-21", "hi-lo", -24)],
)
def test_every_new_shoe_is_announced_with_where_its_count_starts(rules, count, start):
    game = read_rules(rules, penetration=0.1)
    table = seat("", game, count=count, counting="show", worker=StalledWorker())
    assert table.news() == (Notice("new-shoe", running=start),) == (table.prompt().ask.new_shoe,)
    shuffles = 0
    for _ in range(8):
        told = only(Notice, [*table.answer(Deal()), *finish(table)])
        prompt = table.prompt()
        assert told == ([] if prompt.tray.discards else [Notice("shuffled", running=start)])
        assert prompt.ask.new_shoe == next(iter(told), None)
        assert prompt.tray.discards or prompt.count.running == start
        shuffles += len(told)
    assert shuffles


def test_a_change_of_rules_brings_a_new_shoe_now_or_after_the_round():
    table = seat("T 9 T T", count="ko", counting="ask", worker=StalledWorker())
    table.answer(Deal())
    assert change(table, rules=Rules(decks=2)) == ()
    assert only(Notice, finish(table)) == [Notice("new-shoe", running=-4)]
    assert change(table, rules=Rules(decks=8)) == (Notice("new-shoe", running=-28),)
    assert change(table, players=2) == ()
    assert change(table, rules=Rules(decks="infinite"), counting="hide") == ()


def test_a_count_taken_up_in_mid_shoe_is_given_once():
    table = seat("T 9 T T", worker=StalledWorker())
    assert only(Notice, outcomes(table, "stand")) == [Notice("new-shoe")]
    assert change(table, counting="ask") == (Notice("count", running=-3),)
    assert change(table, counting="show") == ()
    assert change(table, count="ko") == (Notice("count", running=-23),)


def test_a_refused_reply_changes_nothing():
    table = seat("T T 6 7")
    for ask, refused in (
        (Deal(), [Action.HIT, WantHint(), BuyIn(), Skip(), Deal(5000), Deal(600, 2), Place(0)]),
        (Action.STAND, [Deal(), Action.SPLIT, CountReply("1"), BuyIn(), Place(spots=4)]),
    ):
        before = table.prompt()
        for reply in refused:
            with pytest.raises((IllegalActionError, InputError)):
                table.answer(reply)
        assert table.prompt() == before
        table.answer(ask)


def test_an_answer_sent_many_times_acts_once():
    table = seat("2 T 3 7 2 2 2 2", worker=StalledWorker())
    table.answer(Deal())
    turn = table.prompt().turn

    def hit(_):
        with suppress(StaleAnswerError):
            return table.answer(Action.HIT, turn)

    assert sum(map(bool, map(hit, range(16)))) == 1
    assert asked(table).position.hand.values == (2, 3, 2)


def test_new_rules_wait_for_the_end_of_the_round():
    table = seat("T 9 T T")
    table.answer(Deal())
    change(table, rules=Rules(decks=1, pip_tens=False))
    assert asked(table).position.rules.decks == 6
    table.answer(Action.STAND)
    assert (table.prompt().tray.in_shoe, table.prompt().tray.discards) == (48, 0)


def test_the_count_leaves_out_the_hole_card_and_the_tray_fills_after_the_round():
    table = seat("2 3 4 5 T", "1D", counting="show")
    table.answer(Deal())
    during = table.prompt()
    assert (during.count, during.tray.discards, during.tray.in_shoe) == (CountNow(3, 3), 0, 48)
    table.answer(Action.STAND)
    assert (table.prompt().count, table.prompt().tray.discards) == (CountNow(3, 3), 5)
    change(table, counting="hide")
    assert table.prompt().count is table.prompt().scene.count is None


@pytest.mark.parametrize(("rules", "running"), [("pontoon", 2), ("double-exposure", 4)])
def test_the_count_takes_in_just_the_cards_that_are_face_up(rules, running):
    table = seat("2 3 4 5", f"{rules} 1D", counting="show", worker=StalledWorker())
    table.answer(Deal())
    assert (table.prompt().count.running, table.prompt().tray.in_shoe) == (running, 48)


def test_a_lone_hit_is_asked_and_is_no_decision():
    table = seat("T 9 4 9 6", "pontoon", bankroll=Fraction(10), worker=StalledWorker())
    table.answer(Deal())
    assert (asked(table).legal, asked(table).unaffordable) == (("hit",), {"double": 10})
    table.answer(Action.HIT)
    assert (asked(table).position.hand.values, table.summary().decisions) == ((10, 4, 6), 0)


def test_a_stake_follows_the_game_or_is_refused_by_name():
    table = seat(bankroll=Fraction(50), worker=StalledWorker())
    on_the_upcard = Place(15, side_bets=(SideStake("21+3"),))
    table.answer(on_the_upcard)
    assert Notice("side-bet-off", "21+3") in change(table, rules="pontoon")
    with pytest.raises(InputError, match="shows no card"):
        table.answer(on_the_upcard)
    table.answer(Change(table.prompt().settings.changed(rules="switch"), on_the_upcard))
    assert (table.prompt().stake.total, table.prompt().ask.most) == (32, 24)
    with pytest.raises(InputError, match="2 hands"):
        table.answer(Deal(25))
    assert isinstance(seat("", "switch", bankroll=Fraction("1.50")).prompt().ask, AskBuyIn)


def test_other_players_hold_pairs_and_switch_well():
    table = seat("T 5 9 9  6  6 T 9 9  T  9", "switch", players=1)
    table.answer(Deal())
    theirs = table.prompt().scene.seats[:2]
    assert [(hand.total, hand.doubles) for place in theirs for hand in place.hands] == [
        (20, 0),
        (20, 1),
    ]


def test_red_7_counts_by_colour():
    table = seat("7h 7s 7d 9c", "1D", counting="show", count="red-7", worker=StalledWorker())
    table.answer(Deal())
    assert table.prompt().count == CountNow(-2 + 2, None)


def test_the_count_is_asked_for_at_times_with_the_players_own_rounding():
    table = seat("T 9 T T " * 4, counting="ask", deck_rounding="whole", count_rounding="truncate")
    while not isinstance(table.prompt().ask, AskCount):
        play(table, "stand")
    marks = [only(CountMark, table.answer(CountReply(text)))[0] for text in ("-11", "-2")]
    assert [(mark.question.accepted[0], mark.correct) for mark in marks] == [
        (-12, False),
        (-2, True),
    ]
    assert marks[1].question.decks == 6
    assert isinstance(table.prompt().ask, AskBet)
    assert table.summary().counts == (2, 1)


def test_each_bet_is_checked_against_the_ramp():
    table = seat("2 3 4 5 6 6  T 9 T T  T T 9 T T T", "1D", bets="0:1,2:2x4", unit="5")
    rounds = [
        outcomes(table, "stand", bet=5),
        outcomes(table, "stand", bet=20),
        outcomes(table, "stand", "stand", bet=20, spots=2),
    ]
    assert [only(BetCheck, followed) for followed in rounds] == [
        [BetCheck(0, (5,), 5, 1, True)],
        [BetCheck(6, (20,), 20, 2, False)],
        [BetCheck(3, (20, 20), 20, 2, True)],
    ]
    assert table.summary().bets == (3, 1)


def test_other_players_play_basic_strategy_and_are_neither_judged_nor_paid_for():
    table = seat("8 T T  6  8 T 3  T  T T  T", players=2)
    assert len(play(table, "stand")) == 1
    before, own, after = table.prompt().scene.seats
    assert [[hand.total for hand in place.hands] for place in (before, after)] == [[18, 18], [13]]
    assert (own.own, table.prompt().bankroll) == (True, 1010)


def test_play_goes_on_while_the_solver_compiles_and_says_so():
    worker = StalledWorker()
    table = seat("T T T 6 6 7 5", worker=worker, players=1)
    assert Notice("stand-in") in table.answer(Deal())
    assert table.answer(WantHint()) == (Notice("warming"),)
    table.answer(Action.STAND)
    assert not table.prompt().coach.warm
    assert table.prompt().coach.behind
    assert table.summary().breakdown is None
    worker.wake()
    (verdict,) = table.news()
    assert (verdict.mistake, verdict.decision.hinted) == (True, False)
    assert (table.prompt().coach.warm, table.prompt().coach.behind) == (True, False)
    assert table.summary().breakdown is not None


def test_a_rounds_remarks_stay_until_the_next_deal():
    table = seat("T 6 3 T 2 T  T 9 T T")
    table.answer(Deal())
    (hint,) = table.answer(WantHint())
    assert table.prompt().remarks == (hint,) == (Hint(hint.evaluation, 10),)
    first, second = (only(Verdict, table.answer(Action.HIT))[0] for _ in range(2))
    assert table.prompt().remarks == (first, second)
    assert (first.decision.hinted, second.decision.hinted) == (True, False)
    table.answer(Deal())
    assert table.prompt().remarks == ()


def test_side_bets_are_priced_and_kept_apart():
    table = seat("Ks 9h Ks Td")
    followed = outcomes(table, "stand", side_bets=(SideStake("perfect-pairs", 5),))
    # Of the 311 other cards, 5 are perfect, 6 of one colour and 12 mixed.
    ev = (5 * 26 + 6 * 13 + 12 * 7) / 311 - 1
    assert only(SideBetVerdict, followed) == [
        SideBetVerdict("perfect-pairs", 5, pytest.approx(ev), live=False)
    ]
    summary = table.summary()
    assert (summary.wagered, summary.side_wagered, summary.side_net, summary.net) == (
        10,
        5,
        125,
        135,
    )
    assert (float(summary.breakdown.side_bets), summary.mistakes) == (round(5 * ev, 2), 0)


def test_for_a_counter_a_side_bet_with_an_edge_is_no_mistake():
    table = seat("2 3 2 3 2 3 2 3 4  4 4 4 5 5 5", "1D", coach="perfect")
    play(table, "stand")
    play(table, "stand")
    followed = outcomes(table, side_bets=(SideStake("over-13"),))
    (verdict,) = only(SideBetVerdict, followed)
    assert (verdict.live, remark(verdict).mood) == (True, "right")


def test_a_side_bets_price_is_no_mistake_and_is_told_when_it_changes():
    table = seat("K 9 K T " * 3)
    rounds = [
        outcomes(table, "stand", side_bets=(SideStake("over-13", amount),)) for amount in (5, 5, 6)
    ]
    moods = [[remark(told).mood for told in only(SideBetVerdict, each)] for each in rounds]
    assert moods == [["plain"], [], ["plain"]]
    summary = table.summary()
    assert summary.breakdown.side_bets == pytest.approx(
        16 * only(SideBetVerdict, rounds[0])[0].ev, abs=0.01
    )


def test_published_indices_under_other_rules_are_noted():
    for rules, noted in ((None, False), ("european", True)):
        news = seat("", rules, coach="count", indices="both").news()
        assert ("indices" in [notice.kind for notice in news]) is noted
