import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone import InputError, read_rules


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "mine.toml"

    def read(text, encoding="utf-8"):
        path.write_text(text, encoding=encoding)
        return read_rules(path)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "mac-roman"])
@pytest.mark.parametrize(
    "text",
    [
        "[M]\ndecks=2\npenetration = 0,5\nblackjack_pays = 1.2\ndouble_on = 9–11",
        "[A b]\nDecks\xa0= 2 # x\npenetration = 50%\nblackjack_pays = 1,2\ndouble-on = 9-11",
        "t.decks = 2\nt.penetration = 1/2\nt.blackjack_pays=6:5\nt.double_on = '9-11'\nt.decks = 2",
        "t = {decks = 2, penetration = 0.5, blackjack_pays = '6:5', double_on = '9-11'}",
        '{"decks": 2, "penetration": 0.5, "blackjack_pays": "6:5", "double_on": "9-11"}',
        '{"ev": 0, "rules": {"decks": 2, "penetration": 0.5, "blackjack_pays": "6:5",\n'
        '"double_on": "9-11", "charlie": null}}',
    ],
)
def test_files_as_people_type_them(read, text, encoding):
    assert read(text, encoding) == read_rules("2D 6:5 D9 penetration=0.5")


def test_comments_do_not_count_towards_the_limit(read):
    assert read("# \n" * 300_000 + "decks = 2 #" + "." * 100_000).decks == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("decks = 6\n\n# a note\nsurrender = soon", "line 4: surrender must be"),
        ("decks = 6\ndeks = 6", "line 2: there is no rule called 'deks'"),
        ("decks = 6\nDecks = 8", "line 2: 'decks' has another value on line 1"),
        ("[strip]\ndecks = 6\n[downtown]\nsurrender = late", "line 3: a file holds one set"),
        ("decks = 6 8", "line 1: decks must be"),
        ("decks = 6\n" * 300, "line 201: a rules file has at most 200 lines"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("start", ["", "'#'."])
def test_a_long_dotted_key_takes_little_memory(read, start):
    read("")
    tracemalloc.start()
    with pytest.raises(InputError, match="line 1: "):
        read(start + "a." * 20_000 + "a = 1")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


@given(
    st.lists(
        st.sampled_from([*"=.[]{}\"'#,\n 6", "decks", "charlie", "true"]) | st.text(max_size=2)
    )
)
def test_any_text_is_read_or_refused_in_one_line(read, parts):
    try:
        rules = read("".join(parts))
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert read_rules(str(rules)) == rules


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("3:2/S17/6D/DAS", "6D S17 DAS"),
        ("6:5 / H17 / 8 decks / NDAS / 75%", "8D H17 NDAS 6:5 75%"),
        ("H17/6D/4.5/6/6:5", "6D H17 6:5 75%"),
        ("6/5/2D/1.5/2/LS", "2D LS 6:5 75%"),
        ("vegas-strip/penetration=5/6/2D", "vegas-strip 2D 5/6"),
        ("H17|8D; LS", "8D H17 LS"),
        ("Blackjack Switch 8D", "switch 8D"),
        ("Free Bet Blackjack blackjack_pays=6:5", "free-bet 6:5"),
        ("British Pontoon", "pontoon"),
        ("8D H17 1.5 decks cut 6:5", "8D H17 6:5 6.5/8"),
        ("8D/1.5 decks cut off/H17", "8D H17 6.5/8"),
        ("eight decks cut 2 decks", "8D 75%"),
        ("2 decks cut 8 decks", "8D 75%"),
        ("double deck, half a deck cut", "2D 75%"),
        ("6D one deck cut", "6D 5/6"),
        ("6D cuts off a deck and a half", "6D 75%"),
        ("8D 1½ decks cut", "8D 6.5/8"),
        ("8D penetration=1.5 decks cut", "8D 6.5/8"),
        ("2D cut 26 cards", "2D 75%"),
        ("spanish-21 48 cards behind the cut card", "spanish-21 5/6"),
        ("6D deals 5 decks", "6D 5/6"),
        ("6D H17 80% pen", "6D H17 80%"),
        ("6D pen 5/6 H17", "6D H17 5/6"),
    ],
)
def test_rules_are_read_as_counters_write_them(text, meant):
    assert read_rules(text) == read_rules(meant)


@pytest.mark.parametrize("depth", ["1.5 decks cut", "cut 1.5", "78 cards cut", "6.5 of 8 decks"])
def test_a_cut_is_of_the_decks_in_force_wherever_each_is_given(tmp_path, depth):
    path = tmp_path / "game.toml"
    path.write_text(f"penetration = {depth}\ndecks = 8\n")
    ways = read_rules(path), read_rules("8D", penetration=depth), read_rules(path, decks="8")
    assert {rules.cut for rules in ways} == {338}
    assert read_rules("6D 1.5 decks cut", decks=8).cut == 338


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1D 1.5 decks cut", "does not fit 1-deck"),
        ("infinite 1 deck cut", "infinite deck"),
        ("6D 1.5 pen", "'1.5 decks cut' or '4.5 decks dealt'"),
        ("6D 1.5 decks", "'1.5 decks cut' or '4.5 decks dealt'"),
        ("6D 1 deck cut 80%", "'1 deck cut' and '80%' disagree"),
        ("S17/H17", "'S17' and 'H17' disagree"),
    ],
)
def test_a_depth_or_a_rule_that_is_unclear_is_refused_in_the_players_words(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_rules(text)
