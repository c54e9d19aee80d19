"""Rounds, side bets, decisions and answers, into their tables and out again."""

import time
from dataclasses import replace
from fractions import Fraction
from sqlite3 import Connection
from typing import Any

from twentyone.coach.decision import Decision, Position
from twentyone.game.cards import parse_cards, parse_values
from twentyone.game.events import Acted, SideBetSettled
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.record import stored
from twentyone.record.entries import PastAnswer, SavedSideBet, topic
from twentyone.record.saved_round import SavedRound
from twentyone.text.numbers import number

BETWEEN_HANDS, BETWEEN_SPOTS = " | ", " / "
_KEYS = {
    "deals": ("round",),
    "open_rounds": ("round",),
    "decisions": ("round", "turn"),
    "side_bets": ("round", "seat", "name"),
    "settings": ("name",),
    "lessons": ("name",),
    "plans": ("folded_name",),
}


def put(db: Connection, table: str, keep: tuple[str, ...] = (), **columns: object) -> int:
    """Adds a row and gives its id. If its key is taken, updates all these columns but `keep`."""
    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
    updates = ", ".join(f"{name} = excluded.{name}" for name in columns if name not in keep)
    key = ", ".join(_KEYS.get(table, ("id",)))
    query = (
        f"INSERT INTO {table} ({names}) VALUES ({marks})"
        f" ON CONFLICT ({key}) DO UPDATE SET {updates}"
    )
    return db.execute(query, tuple(columns.values())).lastrowid or 0


def id_of(db: Connection, table: str, fields: str) -> int:
    row = db.execute(f"SELECT id FROM {table} WHERE fields = ?", (fields,)).fetchone()
    return int(row[0]) if row else put(db, table, fields=fields)


def rules_id(db: Connection, rules: Rules) -> int:
    return id_of(db, "rules", stored.dump_rules(rules))


def ids_of_game(db: Connection, game: Rules) -> list[int]:
    """There may be several, as earlier versions had fewer rules, and another usual depth."""
    known = (
        (key, stored.load_rules(text)) for key, text in db.execute("SELECT id, fields FROM rules")
    )
    return [key for key, rules in known if game in (rules, stored.game_of(rules))]


def write_round(
    db: Connection, saved: SavedRound, game: Round, bankroll: Fraction, owner: str
) -> int:
    own = {place: game.view_of(place) for place, seat in enumerate(saved.seats) if seat.own}
    side_stakes: dict[tuple[int, str], Fraction] = {}
    for place in own:
        for side_bet, stake in saved.seats[place].side_bets:
            key = place, side_bet.name
            side_stakes[key] = side_stakes.get(key, 0) + number("a side bet", stake)
    added = put(
        db,
        "rounds",
        keep=("at",),
        id=saved.id,
        at=time.time(),
        rules=rules_id(db, saved.rules),
        bet=float(sum(view.bet for view in own.values())),
        staked=float(game.staked - sum(side_stakes.values())),
        hands=BETWEEN_SPOTS.join(
            BETWEEN_HANDS.join(stored.words(hand.cards) for hand in view.hands)
            for view in own.values()
        ),
        dealer=stored.words(game.view.dealer),
        actions=stored.words(
            e.action for e in game.events if isinstance(e, Acted) and e.seat in own
        ),
        net=float(game.net - game.side_net) if game.over else None,
        bankroll=float(bankroll) if game.over else None,
    )
    round_id = saved.id or added
    put(
        db,
        "deals",
        round=round_id,
        seats=stored.dump_seats(saved.seats),
        bankroll=str(saved.bankroll),
        drawn=stored.words(saved.drawn),
        actions=stored.words(saved.actions),
    )
    settled = [event for event in game.events if isinstance(event, SideBetSettled)]
    for (place, name), amount in side_stakes.items():
        won = sum(event.net for event in settled if (event.seat, event.name) == (place, name))
        net = float(won) if game.over else None
        put(db, "side_bets", round=round_id, seat=place, name=name, stake=float(amount), net=net)
    if game.over:
        db.execute("DELETE FROM open_rounds WHERE round = ?", (round_id,))
    else:
        put(db, "open_rounds", round=round_id, owner=owner, discards=stored.words(saved.discards))
    return round_id


def read_round(db: Connection, round_id: int) -> SavedRound | None:
    """`None` if there is no such round, or if it was finished in format 1."""
    row = db.execute(
        "SELECT fields, seats, d.bankroll, discards, drawn, d.actions FROM deals d"
        " JOIN rounds ON rounds.id = d.round JOIN rules ON rules.id = rounds.rules"
        " LEFT JOIN open_rounds USING (round) WHERE d.round = ?",
        (round_id,),
    ).fetchone()
    if row is None:
        return None
    fields, seats, bankroll, discards, drawn, actions = row
    rules = stored.load_rules(fields)
    return SavedRound(
        rules,
        stored.load_seats(seats, rules),
        Fraction(bankroll),
        parse_cards(discards or ""),
        parse_cards(drawn),
        stored.load_actions(actions),
        round_id,
    )


def write_decision(db: Connection, decision: Decision) -> None:
    """`hand` is followed by any partner, and `unseen` by any suited cards that are judged by."""
    position, played = decision.position, decision.position.played
    unseen = position.unseen if decision.target.watches_the_shoe else None
    suited = position.suited if decision.target.basis == "perfect" else ()
    put(
        db,
        "decisions",
        round=decision.round_id,
        turn=decision.turn,
        seat=decision.seat,
        seat_bet=str(decision.bet),
        standard=id_of(db, "standards", stored.dump_target(decision.target)),
        cell=position.cell,
        up=stored.shown_number(position.up),
        hand=_with_more(str(played.hand), str(position.partner or "")),
        hands=position.hands,
        doubles=played.doubles,
        free=played.free,
        suit=played.suit,
        extra=played.extra,
        legal=stored.words(sorted(position.legal)),
        unseen=unseen and _with_more(stored.words(unseen), stored.words(suited)),
        action=decision.action,
        hinted=decision.hinted,
        running=None if position.running is None else str(position.running),
    )


def decisions(db: Connection, condition: str, *values: object, index: str = "") -> list[Decision]:
    """`condition` is SQL, and may end with an order and a limit."""
    found = db.execute(
        "SELECT round, turn, rules.fields, hand, doubles, extra, free, suit, up, legal, d.hands,"
        " unseen, standards.fields, action, coalesce(seat_bet, bet), hinted, seat, running"
        f" FROM main.decisions d {index} JOIN main.rounds ON rounds.id = round"
        " JOIN rules ON rules.id = rounds.rules"
        f" JOIN standards ON standards.id = standard WHERE {condition}",
        values,
    )
    return list(map(_decision, found))


def unpriced_decisions(db: Connection) -> list[Decision]:
    return decisions(db, "best IS NULL ORDER BY round, turn", index="INDEXED BY unpriced_decisions")


def unpriced_side_bets(db: Connection) -> list[SavedSideBet]:
    rows = db.execute(
        "SELECT round, seat, name FROM side_bets INDEXED BY unpriced_side_bets WHERE ev IS NULL"
    ).fetchall()
    return [
        SavedSideBet(round_id, seat, saved.rules, side_bet)
        for round_id, seat, name in rows
        if (saved := read_round(db, round_id))
        for side_bet, _ in saved.seats[seat].side_bets
        if side_bet.name == name
    ]


def answers_to(db: Connection, drill: str, most: int) -> list[tuple[float, PastAnswer]]:
    """The latest first, each with its time."""
    found = db.execute(
        "SELECT at, topic, correct, cost, expected FROM answers WHERE drill = ?"
        " ORDER BY id DESC LIMIT ?",
        (drill, most),
    )
    return [(at, PastAnswer(name, bool(right), *rest)) for at, name, right, *rest in found]


def answers_at_the_table(db: Connection, most: int) -> list[tuple[float, PastAnswer]]:
    """The same for decisions that were judged by a chart, and made without a hint."""
    found = db.execute(
        "SELECT at, cell, up, hand, action, best, cost, coalesce(seat_bet, bet)"
        " FROM (SELECT * FROM decisions ORDER BY round DESC, turn DESC LIMIT ?)"
        " JOIN rounds ON rounds.id = round"
        " WHERE best IS NOT NULL AND NOT hinted AND unseen IS NULL",
        (most,),
    )
    timed = []
    for at, cell, up, hand, action, best, cost, bet in found:
        is_long = len(hand.partition(BETWEEN_SPOTS)[0].split()) > 2
        name = topic(cell, stored.load_shown(up), "long" if is_long else "")
        timed.append((at, PastAnswer(name, action == best, cost / Fraction(bet), best)))
    return timed


def _with_more(text: str, more: str) -> str:
    return f"{text}{BETWEEN_SPOTS}{more}" if more else text


def _decision(row: tuple[Any, ...]) -> Decision:
    round_id, turn, rules, hand, doubles, extra, free, suit, up, legal, hands, *rest = row
    unseen, target, action, bet, hinted, seat, running = rest
    hand, _, partner = hand.partition(BETWEEN_SPOTS)
    unseen, _, suited = (unseen or "").partition(BETWEEN_SPOTS)
    cards = Hand(parse_values(hand), from_split=hands > 1)
    played = Played(cards, doubles, extra=bool(extra), free=free, suit=suit)
    plays = frozenset(stored.load_actions(legal))
    position = replace(
        Position.holding(played, stored.load_shown(up), plays, stored.load_rules(rules), hands),
        unseen=tuple(map(int, unseen.split())) if unseen else None,
        running=None if running is None else Fraction(running),
        partner=Hand(parse_values(partner)) if partner else None,
        suited=parse_cards(suited),
    )
    return Decision(
        round_id,
        turn,
        position,
        stored.load_target(target),
        Action(action),
        Fraction(str(bet)),
        bool(hinted),
        seat,
    )
