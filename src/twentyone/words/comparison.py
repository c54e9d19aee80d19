"""What is said of games side by side."""

from twentyone.study.comparison import Comparison, Lead
from twentyone.study.simulation import Simulation
from twentyone.words import notes, stakes
from twentyone.words.figures import counted, money
from twentyone.words.notes import Note
from twentyone.words.short_pay import short_pay_warning
from twentyone.words.stakes import Fact, amount, score_text

_OTHER_RULES = Note("Those indices were published for other rules.", ("indices",))


def setup(result: Comparison) -> list[Fact]:
    """What all the games share."""
    best = result.games[0]
    spread = stakes.spread_text(best)
    if any(game.wider_spread_gain for game in result.games):
        spread += ", which limits the win"
    stake = f'"Needs" is the bankroll for a {stakes.share_text(best.risk)} risk of ruin'
    rounds = counted(sum(game.rounds for game in result.games), "round")
    seconds = max(game.seconds for game in result.games)
    return [
        ("Play", f"{best.strategy}; {f'{best.indices} indices' if best.indices else 'no indices'}"),
        *_shared(result),
        ("Spread", spread),
        (
            "Money" if stakes.in_money(best) else "In units",
            f"a bankroll of {money(best.bankroll)}" if best.bankroll else stake,
        ),
        ("Played", f"{rounds} in {seconds:.1f} s; seed {result.seed}"),
    ]


def ranking(result: Comparison) -> list[list[str]]:
    """A table: its headings, and then a row for each game."""
    risk = "Ruin" if result.games[0].bankroll else "Needs"
    games = enumerate(zip(result.names, result.games, strict=True), start=1)
    return [
        ["", "Game", "Dealt", "Game's SCORE", "As bet", "Per hour", risk],
        *([str(rank), name, *_cells(game)] for rank, (name, game) in games),
    ]


def details(result: Comparison) -> list[Fact]:
    """Each game's rules, whatever else is its own, and its ramp."""
    shared, lines = _shared(result), []
    for rank, game in enumerate(result.games, start=1):
        own = [fact[1] for fact in _assumed(game) if fact not in shared]
        lines += [(str(rank), "; ".join([str(game.rules), *own])), ("", stakes.ramp_in_words(game))]
    return lines


def verdicts(result: Comparison) -> list[str]:
    """Whether the ranking is real, and which game is best for the money if that is another."""
    if any(game.side_frequency for game in result.games):
        scores = [game.score or 0 for game in result.games]
        at = scores.index(max(scores))
        leader = f"game {at + 1} ({result.names[at]}) has the highest SCORE as bet"
        with_it = leader if scores[at] else "none of these games wins as bet"
        return [f"The ranking is of the main bet alone. With the side bet, {with_it}."]
    if all(game.beatable is False for game in result.games):
        return ["None of these games can be beaten with this count and spread."]
    if result.games[0].game_score is None:
        return ["No ramp was found that beats any of these games."]
    leads = {at: lead for at, lead in enumerate(result.leads, 1) if lead.game_score is not None}
    lines = [_too_close(rank, lead) for rank, lead in leads.items() if not lead.real]
    if not lines and leads:
        lines.append("The ranking is real: every lead is more than twice its standard error.")
    elif len(lines) < len(leads):
        lines.append("The rest of the ranking is real.")
    if best := result.best_per_hour:
        game = result.games[best]
        lines.append(
            f"With your bankroll and these tables, game {best + 1} ({result.names[best]}) wins "
            f"most an hour within your risk: {amount(game, game.win_per_hour)}."
        )
    return lines


def warnings(result: Comparison) -> list[Note]:
    """Each once, with the games that it is about unless that is all of them."""
    about: dict[Note, list[str]] = {}
    for rank, game in enumerate(result.games, 1):
        first = filter(None, (notes.headline(game), short_pay_warning(game.rules)))
        for note in (*map(Note, first), *notes.warnings(game)):
            about.setdefault(_OTHER_RULES if note.text == game.indices_note else note, []).append(
                str(rank)
            )
    return [
        note
        if len(ranks) == len(result.games)
        else Note(f"{', '.join(ranks)}: {note.text}", note.see)
        for note, ranks in about.items()
    ]


def _assumed(game: Simulation) -> list[Fact]:
    pace = f"{round(game.rounds_per_hour, 1):g} rounds an hour"
    return [("Count", stakes.count_in_words(game)), *stakes.assumptions(game), ("Pace", pace)]


def _shared(result: Comparison) -> list[Fact]:
    first, *others = map(_assumed, result.games)
    return [fact for fact in first if all(fact in other for other in others)]


def _too_close(rank: int, lead: Lead) -> str:
    if not lead.game_score:
        return f"{rank} and {rank + 1} have the same SCORE as games."
    gap = score_text(lead.game_score, lead.standard_error)
    return f"Too close to call: {rank} leads {rank + 1} by {gap}."


def _cells(game: Simulation) -> list[str]:
    if game.bankroll:
        risk = f"{game.risk_of_ruin or 0:.1%}"
    else:
        risk = amount(game, game.bankroll_for_risk, bare=True) if game.bankroll_for_risk else "-"
    best = game.game_score
    return [
        stakes.share_text(game.rules.penetration),
        "none" if best is None else score_text(best, game.game_score_standard_error),
        "-" if game.score is None else f"{game.score:,.1f}",
        amount(game, game.win_per_hour, game.win_per_hour_standard_error, signed=True, bare=True),
        risk,
    ]
