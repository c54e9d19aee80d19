"""Every reason is checked against figures that are worked out here, apart from the coach's."""

import re
from dataclasses import replace
from zlib import crc32

import pytest

from twentyone.coach.cells import chart_reasons, explain_cell
from twentyone.coach.decision import Position, TargetStrategy
from twentyone.coach.judge import evaluate
from twentyone.coach.reasons import Claim, reason_for
from twentyone.game.cards import VALUES, parse_values
from twentyone.game.hand import Hand, is_soft, total
from twentyone.game.plays import SWITCH_OR_KEEP, Action, legal_plays
from twentyone.game.presets import PRESETS
from twentyone.game.rules_file import read_rules
from twentyone.game.shown import COLUMN_NAMED, SEEN_21, Shown, columns
from twentyone.strategy.indices import PUBLISHED
from twentyone.strategy.rows import ROW_NAMED
from twentyone.words.reasons import chance, why

HIT, STAND, DOUBLE, SPLIT = Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT
MIXES = ["6D ES ENHC", "infinite charlie=3 OBO ES10", "spanish-21 max_doubles=3"]
MIXES += ["1D H17 ES dealer_shows=2 max_hands=1"]
INSURANCE = frozenset({Action.INSURE, Action.DECLINE})


def position(game, cards, up, seen=None, legal=None, **more):
    rules, hand, up = read_rules(game), Hand(parse_values(cards)), Shown(parse_values(up))
    unseen = seen and rules.shoe_without((*hand.values, *up.values, *parse_values(seen)))
    legal = legal or legal_plays(hand, up, rules, doubles=more.get("doubles", 0))
    return Position(rules, hand, up, legal, 1, unseen, **more)


def reason(*facing, basis="basic", instead_of=None, **more):
    return reason_for(evaluate(position(*facing, **more), TargetStrategy(basis)), instead_of)


def share_of_cards(evaluation, holds):
    """Of the next card, before any peek, which moves it by less than 2 points."""
    hand, rules, shoe = evaluation.position.hand, evaluation.position.rules, evaluation.shoe
    return sum(shoe[v - 1] for v in VALUES if holds(total(hand.plus(v), rules))) / sum(shoe)


def check(evaluation, found):
    """That the figures are right, and that they bear out what the reason's words claim."""
    at, odds, play, rival = found.position, found.chances, found.play, found.rival
    rules, played, ev = at.rules, at.played, evaluation.ev
    points, cards, shown = total(at.hand, rules), len(at.hand.values), Hand(at.up.values)
    said, dealer = why(found), total(shown, rules)
    assert said.endswith(".")
    assert "upcard" not in said
    assert shown.values or not re.search(r"gainst (an? |the dealer)|(?<!no card) showing", said)
    if at.up.column == SEEN_21 and rules.has_blackjacks:
        assert found.kind is Claim.BLACKJACK_IN_SIGHT
        assert (play == "decline") == ("insure" in said) == (rules.insurance and at.up.upcard == 1)
        return
    draws = dealer < 17 or (dealer == 17 and is_soft(shown, rules) and rules.dealer_hits_soft_17)
    pat = len(shown.values) == 2 and not draws
    stiff = len(shown.values) == 2 and 12 <= dealer <= 16 and not is_soft(shown, rules)
    if rules.five_card_trick and cards == 4:
        assert odds.trick == pytest.approx(1 - odds.bust)
    assert odds.bust == pytest.approx(share_of_cards(evaluation, lambda t: t > 21), abs=0.02)
    assert odds.short == pytest.approx(share_of_cards(evaluation, lambda t: t < 17), abs=0.02)
    assert odds.strong == pytest.approx(share_of_cards(evaluation, lambda t: 18 < t < 22), abs=0.02)
    if STAND in ev:
        stands = odds.stand_wins * played.stake - odds.stand_loses * played.at_risk
        refunded = rules.hole_card == "none-obo" and (played.doubles or played.free)
        assert refunded or stands == pytest.approx(ev[STAND], abs=1e-9)
        assert odds.stand_wins + odds.stand_pushes + odds.stand_loses == pytest.approx(1)
    assert (ev[play] < ev[rival] - 1e-12) == (found.kind is Claim.RULE_OF_THUMB)
    raises, together = {DOUBLE, SPLIT}, max(ev[one] for one in ev if one is not SPLIT)
    claims = {
        Claim.RULE_OF_THUMB: True,
        Claim.ON_BALANCE: True,
        Claim.HOPELESS: play == "surrender" and ev[rival] < -0.5 and not played.doubles,
        Claim.BEFORE_THE_PEEK: ev[play] == -0.5
        and "early" in rules.surrender
        and at.up.upcard in (1, 10),
        Claim.RESCUE: play == "surrender" and played.doubles,
        Claim.WORTH_PLAYING: rival == "surrender" and ev[play] >= ev[rival],
        Claim.FREE_DOUBLE: play is DOUBLE and rules.free_doubles and points in (9, 10, 11),
        Claim.FREE_SPLIT: play is SPLIT and rules.free_splits and at.hand.values[0] != 10,
        Claim.FREE_HAND_DOUBLES: play is DOUBLE and not played.at_risk,
        Claim.BLACKJACK_TAKES_ALL: rules.hole_card == "none"
        and at.up.upcard in (1, 10)
        and rival in raises,
        Claim.BETTER_TOGETHER: rival is SPLIT,
        Claim.TWO_LOSERS: rival is SPLIT and ev[rival] <= together < 0,
        Claim.MUST_HIT: play is HIT and points < (rules.must_hit_under or 0),
        Claim.SPLIT_FOR_BLACKJACK: play is SPLIT and points == 12 and rules.blackjack_after_split,
        Claim.RAISE_ON_A_STIFF: play in raises and stiff and ev[play] > 0,
        Claim.DOUBLE_FOR_TRICK: play is DOUBLE and rules.five_card_trick and cards > 2,
        Claim.TRICK_DRAW: play is HIT and rules.five_card_trick and cards > 2,
        Claim.DOUBLE_AND_DRAW: play is DOUBLE and rules.hit_after_double and ev.get(HIT, 0) > 0,
        Claim.DOUBLE_LATER: rival is DOUBLE and rules.double_any_cards and cards < 4,
        Claim.ALREADY_BEATEN: play is HIT and pat and points < dealer,
        Claim.TIE_LOSES: play is HIT and pat and points == dealer and rules.ties == "dealer",
        Claim.BETTER_THAN_A_PUSH: play is HIT and pat and points == dealer and ev.get(STAND) == 0,
        Claim.ALREADY_WON: play is STAND and pat and points > dealer,
        Claim.TAKE_THE_PUSH: play is STAND and pat and points == dealer and rules.ties == "push",
        Claim.DEALER_IS_STIFF: play is STAND and stiff and odds.bust,
        Claim.SPLIT_ACES: play is SPLIT and at.hand.values == (1, 1),
        Claim.SPLIT_TO_WIN: play is SPLIT and together < 0 < ev[play],
        Claim.SPLIT_TO_WIN_MORE: play is SPLIT and 0 <= together <= ev[play],
        Claim.SPLIT_TO_LOSE_LESS: play is SPLIT and together <= ev[play] <= 0,
        Claim.REDOUBLE: play is DOUBLE and played.doubles and HIT not in ev,
        Claim.DOUBLE_STRONG_DRAW: play is DOUBLE and ev[play] > 0 and odds.strong > 1 / 3,
        Claim.DOUBLE_WEAK_DEALER: play is DOUBLE and not odds.bust and odds.dealer_busts > 0.3,
        Claim.DOUBLE_AHEAD: play is DOUBLE and ev[play] > 0 and not rules.hit_after_double,
        Claim.PUSH_IS_WORTHLESS: play is HIT and not played.at_risk and odds.stand_pushes,
        Claim.CHARLIE_DRAW: play is HIT and len(at.hand.values) + 1 == rules.charlie,
        Claim.BONUS_DRAW: play is HIT and odds.bonus and not rules.pip_tens,
        Claim.NO_EDGE_TO_DOUBLE: rival is DOUBLE and max(ev.values()) < 0,
        Claim.ONE_CARD_ONLY: play is HIT
        and rival is DOUBLE
        and odds.short
        and not rules.hit_after_double,
        Claim.CANNOT_BUST: play is HIT and points <= 11 and not odds.bust,
        Claim.SOFT_DRAW: play is HIT and is_soft(at.hand, rules),
        Claim.DEALER_22: play is HIT and rules.dealer_22_pushes and odds.dealer_22,
        Claim.FEW_CARDS_BUST: play is HIT and odds.bust < 1 / 3 < odds.stand_loses,
        Claim.STANDING_LOSES: play is HIT and odds.stand_loses > odds.stand_wins,
        Claim.ALREADY_AHEAD: play is STAND and odds.stand_wins > odds.stand_loses,
        Claim.DEALER_MAY_BUST: play is STAND and odds.bust and points <= 17,
        Claim.TOO_RISKY: play is STAND and odds.bust > 0.5 and odds.stand_wins <= odds.stand_loses,
        Claim.LITTLE_TO_GAIN: play is STAND and odds.higher < 1 / 3,
    }
    assert claims[found.kind], (found.kind, at)


@pytest.mark.parametrize("game", [*PRESETS, *MIXES])
def test_every_cell_has_a_true_reason_and_so_has_every_other_play(game):
    """Of a large chart's cells, a third that differs by game is tried against every rival."""
    reasons = chart_reasons(rules := read_rules(game))
    assert {up for _, up in reasons} == set(columns(rules))
    for cell, found in reasons.items():
        check(evaluation := evaluate(found.position, TargetStrategy()), found)
        if game != "vegas-strip" and len(reasons) > 200 and crc32(f"{game} {cell}".encode()) % 3:
            continue
        for rival in set(evaluation.ev) - {evaluation.best, found.rival}:
            check(evaluation, reason_for(evaluation, rival))
        if game not in ("vegas-strip", "european", "spanish-21", "free-bet"):
            continue  # The simple strategy's steps differ little among the others.
        by_the_steps = evaluate(found.position, TargetStrategy("simple"))
        for rival in set(by_the_steps.ev) - {by_the_steps.best}:
            check(by_the_steps, reason_for(by_the_steps, rival))
    vague = [cell for cell, found in reasons.items() if found.kind is Claim.ON_BALANCE]
    assert len(vague) <= len(reasons) / 100
    if game == "double-exposure":  # Against her likeliest cards alone, two cells are exceptions.
        assert Claim.RULE_OF_THUMB not in {found.kind for found in reasons.values()}


@pytest.mark.parametrize(
    ("game", "row", "up", "kind"),
    [
        ("vegas-strip", "hard 14", 6, Claim.DEALER_MAY_BUST),
        ("vegas-strip", "hard 14", 10, Claim.STANDING_LOSES),
        ("vegas-strip", "hard 12", 2, Claim.FEW_CARDS_BUST),
        ("vegas-strip", "hard 16", 10, Claim.HOPELESS),
        ("vegas-strip", "hard 11", 10, Claim.DOUBLE_STRONG_DRAW),
        ("vegas-strip", "soft 18", 9, Claim.SOFT_DRAW),
        ("vegas-strip", "pair T", 6, Claim.BETTER_TOGETHER),
        ("european", "hard 11", 10, Claim.BLACKJACK_TAKES_ALL),
        ("european", "pair 8", 10, Claim.BLACKJACK_TAKES_ALL),
        ("european", "hard 11", 1, Claim.NO_EDGE_TO_DOUBLE),
        ("spanish-21", "hard 15 with 4 cards", 2, Claim.BONUS_DRAW),
        ("spanish-21", "doubled hard 14", 9, Claim.RESCUE),
        ("spanish-21 decks=1", "hard 11 with 5 cards", 1, Claim.BONUS_DRAW),
        ("spanish-21", "hard 13 as 6-7 spades", 6, Claim.BONUS_DRAW),
        ("spanish-21", "hard 14 as 7-7", 4, Claim.BONUS_DRAW),
        ("free-bet", "pair 5", 6, Claim.FREE_DOUBLE),
        ("free-bet", "hard 13", 2, Claim.DEALER_22),
        ("free-bet", "hard 16", 10, Claim.STANDING_LOSES),
        ("free-bet", "free hard 17", 8, Claim.PUSH_IS_WORTHLESS),
        ("free-bet", "free soft 20", 6, Claim.FREE_HAND_DOUBLES),
        ("6D ES ENHC", "hard 14", 1, Claim.BEFORE_THE_PEEK),
        ("double-exposure", "hard 18", "hard 19", Claim.ALREADY_BEATEN),
        ("double-exposure", "hard 19", "hard 19", Claim.TIE_LOSES),
        ("double-exposure", "hard 18", "hard 17", Claim.ALREADY_WON),
        ("double-exposure", "hard 12", "hard 16", Claim.DEALER_IS_STIFF),
        ("double-exposure", "pair T", "hard 15", Claim.RAISE_ON_A_STIFF),
        ("pontoon", "hard 16 with 4 cards", "any", Claim.DOUBLE_FOR_TRICK),
        ("pontoon", "hard 17 with 4 cards", "any", Claim.TRICK_DRAW),
        ("pontoon", "hard 11", "any", Claim.DOUBLE_AND_DRAW),
        ("pontoon", "pair A", "any", Claim.SPLIT_FOR_BLACKJACK),
    ],
)
def test_the_reason_is_the_one_that_a_teacher_would_give(game, row, up, kind):
    column = COLUMN_NAMED.get(up) or Shown.of(up)
    assert explain_cell(read_rules(game), ROW_NAMED[row], column, None).reason.kind is kind


@pytest.mark.parametrize(
    ("first", "second", "up", "kind", "words"),
    [
        ("T 6", "5 T", "6", Claim.BOTH_HANDS_GAIN, "switching gives 20 and 11, worth +0."),
        ("T 8", "8 T", "T", Claim.ONE_STRONG_HAND, "gives 20 and a pair of 8s"),
        ("T 9", "9 T", "8", Claim.MEND_THE_WEAK_HAND, "keeping gives 19 and 19"),
        ("A T", "A 5", "7", Claim.KEEP_BLACKJACK, "keeping gives a blackjack and soft 16"),
        ("9 4", "7 4", "7", Claim.SAME_HANDS, "nothing new"),
    ],
)
def test_a_switch_is_explained_by_the_hands_that_it_makes(first, second, up, kind, words):
    found = reason("switch", first, up, None, SWITCH_OR_KEEP, partner=Hand(parse_values(second)))
    assert (found.kind, sum(found.worths[found.play])) == (kind, found.ev)
    assert words in why(found)


def test_a_dealer_blackjack_is_blamed_only_where_a_refund_would_change_the_play():
    rules = read_rules("european")
    refunding = replace(rules, hole_card="none-obo")
    blamed = [one for one in chart_reasons(rules).values() if one.kind is Claim.BLACKJACK_TAKES_ALL]
    assert len(blamed) >= 4
    for found in blamed:
        ev = evaluate(replace(found.position, rules=refunding), TargetStrategy()).ev
        assert ev[found.rival] > ev[found.play]


@pytest.mark.parametrize(
    ("game", "kind", "without"),
    [
        (
            "spanish-21",
            Claim.BONUS_DRAW,
            {"long_21_bonuses": False, "three_card_bonuses": False},
        ),
        ("free-bet", Claim.DEALER_22, {"dealer_22_pushes": False}),
    ],
)
def test_a_rule_is_given_as_the_reason_only_where_the_play_turns_on_it(game, kind, without):
    rules = read_rules(game)
    blamed = [one for one in chart_reasons(rules).values() if one.kind is kind]
    assert len(blamed) >= 3
    for found in blamed:
        ev = evaluate(replace(found.position, rules=replace(rules, **without)), TargetStrategy()).ev
        assert ev[found.rival] > ev[found.play]


def test_the_peek_changes_the_chance_of_the_next_card():
    # Only a ten busts 12. The hole card is no ten, so all 16 are among the 48 other cards.
    assert reason("single-deck", "9 3", "A").chances.bust == pytest.approx(16 / 48)
    # With none shown, the dealer holds any two of the 50 but the 4 * 16 blackjacks.
    left = sum(ways * (16 - tens) for tens, ways in enumerate([34 * 33 / 2, 16 * 30, 16 * 15 / 2]))
    hidden = reason("single-deck dealer_shows=0", "9 3", "").chances.bust
    assert hidden == pytest.approx(left / 48 / (50 * 49 / 2 - 4 * 16))


def test_playing_on_is_not_taken_for_standing():
    early = frozenset({Action.SURRENDER, Action.DECLINE})
    assert reason("6D ES dealer_shows=0", "A 8", "", None, early).kind is Claim.WORTH_PLAYING


def test_a_charlie_in_reach_is_the_reason_to_hit():
    found = reason("6D charlie=5", "4 4 3 2", "6", basis="perfect")
    assert (found.play, found.kind) == (HIT, Claim.CHARLIE_DRAW)
    assert "A hand of 5 cards wins" in why(found)


def test_an_exception_to_the_chart_is_owned_up_to():
    found = reason("6D", "7 5 4", "T")
    assert found.kind is Claim.RULE_OF_THUMB
    assert why(found).endswith("With these very cards standing does better.")


@pytest.mark.parametrize(
    ("game", "cards", "seen", "kind"),
    [
        ("single-deck", "9 8", None, Claim.INSURANCE_LOSES),
        ("single-deck", "9 8", "2 3 4", Claim.INSURANCE_PAYS),
        ("single-deck", "A K", None, Claim.EVEN_MONEY_LOSES),
        ("single-deck", "A K", "2 3 4 5 6", Claim.EVEN_MONEY_PAYS),
        ("vegas-6-5", "A K", None, Claim.INSURANCE_LOSES),
        ("spanish-21", "A K", None, Claim.INSURANCE_LOSES),
    ],
)
def test_insurance_is_even_money_only_where_it_comes_to_that(game, cards, seen, kind):
    assert reason(game, cards, "A", seen, INSURANCE, basis="perfect").kind is kind


def test_insurance_quotes_the_cards_left():
    said = why(reason("single-deck", "9 8", "A", "2 3 4", INSURANCE, basis="perfect"))
    assert "That comes 34.8% of the time, and the bet needs 33.3%" in said  # 16 of 46.


@pytest.mark.parametrize("seen", ["2 3 4 5 6 " * 9, "T T T T A " * 7])
def test_index_plays_have_true_reasons_that_name_the_shift(seen):
    target = TargetStrategy("count", indices=PUBLISHED["illustrious-18"])
    shifted = 0
    for cards, ups in [("T 6", "9T"), ("T 2", "2346"), ("T 3", "23"), ("T T", "56"), ("6 4", "TA")]:
        for up in ups:
            evaluation = evaluate(position("6D", cards, up, seen), target)
            check(evaluation, found := reason_for(evaluation))
            assert bool(found.shift) == (found.play is not reason("6D", cards, up).play)
            if found.shift:
                shifted += 1
                assert (found.shift.tens > 4 / 13) == seen.startswith("2")
                assert "of them are tens, against 31% in a full shoe" in why(found)
    assert shifted >= 4


def test_a_chance_is_never_rounded_to_a_certainty():
    assert list(map(chance, [0, 0.001, 0.5, 0.999, 1])) == [
        "0%",
        "under 1%",
        "50%",
        "over 99%",
        "100%",
    ]


def test_the_chart_command_gives_the_reasons(cli):
    assert "--why" in cli.text("chart", "--rules", "european")
    text = cli.text("chart", "--rules", "european", "--why")
    assert "Stand: Let the dealer take the risk" in text
    assert "hard 13-16 v 2-6" in text
    reasons = cli.json("chart", "--rules", "european", "--why")["reasons"]
    (eleven,) = (one for one in reasons if (one["hand"], one["up"]) == ("hard 11", "T"))
    assert (eleven["action"], eleven["kind"]) == ("hit", "blackjack_takes_all")
