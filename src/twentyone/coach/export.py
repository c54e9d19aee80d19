"""Every finished round, as CSV."""

import csv
import io

from twentyone.coach import stored
from twentyone.coach.stats import local_time, reading
from twentyone.game.cards import SUITS
from twentyone.game.rules import Rules

COLUMNS = (
    *("round", "time", "rules", "hands", "dealer", "actions", "bet", "staked", "net", "bankroll"),
    *("decisions", "mistakes", "mistake_cost"),
)

# A spreadsheet that guesses the encoding would garble the suits, and no rule looks at them.
_NO_SUITS = str.maketrans("", "", SUITS)


def rounds_csv(only: Rules | None = None) -> str:
    """A header, and a row for each round, or for each under the rules `only`."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    with reading(only) as db:
        known = db.execute("SELECT id, fields FROM rules")
        names = {key: str(stored.load_rules(fields)) for key, fields in known}
        rows = db.execute(
            "SELECT at, rules, r.hands, dealer, actions, bet, staked, net, bankroll,"
            " count(turn), count(nullif(action != best, 0)), round(total(cost), 6)"
            " FROM rounds r LEFT JOIN decisions ON round = id WHERE net IS NOT NULL"
            " GROUP BY id ORDER BY id"
        )
        for number, (at, rules, hands, dealer, *rest) in enumerate(rows, start=1):
            cards = hands.translate(_NO_SUITS), dealer.translate(_NO_SUITS)
            writer.writerow([number, local_time(at), names[rules], *cards, *rest])
    return text.getvalue()
