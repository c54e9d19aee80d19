import pickle

import pytest

from tests.cases import reference
from twentyone import side_bet

BUSTER = "bust_8_plus=200 bust_7=100 bust_6=30 bust_5=6 bust_4=3 bust_3=1"


@pytest.mark.parametrize("row", reference("side-bets.csv"), ids=lambda row: row["bet"])
def test_reference_figures(row):
    result = side_bet(row["rules"], row["bet"], row["pays"], row["seen"])
    assert result.ev == pytest.approx(float(row["ev"]), abs=1e-9)
    assert sum(outcome.chance for outcome in result.outcomes) == pytest.approx(1)
    squares = sum(outcome.chance * outcome.pays**2 for outcome in result.outcomes)
    assert result.variance == pytest.approx(squares - result.ev**2)


def test_counting_buster_agrees_with_the_published_figures():
    """Jacobson has these tags, +4, 13.3% and 0.70; `reference/README.md` has a second run."""
    result = side_bet("H17 5/6", "buster", BUSTER, count="proposed")
    assert result.count == "-3,-2,0,0,0,1,1,1,1,-2"
    assert result.trigger == 4
    assert result.frequency == pytest.approx(0.126, abs=0.007)
    assert result.win_per_100 == pytest.approx(0.66, abs=0.04)
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_count_that_never_gives_an_edge_says_so(cli):
    result = cli.json("side-bet", "21+3", "--count", "hi-lo", "--penetration", "0.3")
    assert (result["trigger"], result["win_per_100"]) == (None, 0)
    assert "never" in cli.text("side-bet", "over-13", "--count", "hi-lo", "--rules", "CSM")


def test_with_no_name_all_are_ranked_for_the_rules_in_force(cli):
    bets = cli.json("side-bet", "--rules", "spanish-21")["bets"]
    assert [bet["ev"] for bet in bets] == sorted((bet["ev"] for bet in bets), reverse=True)
    matching = next(bet for bet in bets if bet["name"] == "match-the-dealer")
    assert matching["ev"] == pytest.approx(-0.030554811043, abs=1e-9)
    text = cli.text("side-bet", "--count", "proposed", "--decks", "1")
    assert all(bet["name"] in text for bet in bets)
    unseen = {bet["name"] for bet in bets} - {bet.name for bet in side_bet("pontoon").bets}
    assert unseen == {"21+3", "lucky-lucky", "match-the-dealer"}


def test_suits_may_be_left_out_where_they_make_no_difference():
    assert side_bet("1D", "buster", seen="K K K K K 2").ev == pytest.approx(
        side_bet("1D", "buster", seen="Ks Qh Td Jc Js 2d").ev, abs=1e-12
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("21+3 --seen Ks,Q", "the card Q has none"),
        ("21+3 --seen Ts --rules spanish-21", "holds no T♠"),
        ("21+3 --seen Ks,Ks --decks 1", "only 1 of the K♠"),
        ("21+3 --pays flush=-1", "pay for flush"),
        ("21+3 --pays pair=2", "no outcome called 'pair'"),
        ("lucky-lady", "did you mean 'lucky-ladies'"),
        ("21+3 --rules pontoon", "21+3 is a bet on the upcard"),
        ("--pays flush=9", "give its name"),
        ("buster --count hi-lo --decks infinite", "infinite deck"),
        ("buster --seen 5 --decks infinite", "infinite deck"),
        ("buster --decks 1 --seen " + "6789TJQK" * 4 + "55554444333", "could run out"),
    ],
)
def test_refusals_name_their_cause(cli, arguments, message):
    assert message in cli.refusal("side-bet", *arguments.split())
