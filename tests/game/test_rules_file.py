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
