import contextlib
import dataclasses
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import any_game
from twentyone import InputError, Rules, RulesError, read_rules
from twentyone.game.presets import WORDS
from twentyone.game.rules import FIELDS
from twentyone.record.stored import dump_rules, load_rules


def test_rules_are_frozen_hashable_and_keyword_only():
    assert len({Rules(), Rules(penetration=3 / 4), Rules(decks=2)}) == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        Rules().decks = 2
    with pytest.raises(TypeError):
        Rules(6)


@pytest.mark.parametrize(
    ("field", "value", "allowed"),
    [
        ("decks", 0, "1 to 12 or infinite"),
        ("decks", True, "1 to 12"),
        ("decks", 2.5, "1 to 12"),
        ("decks", "infinit", "did you mean 'infinite'"),
        ("max_hands", None, "1 to 4"),
        ("charlie", 2, "3 to 10 or none"),
        ("max_cards", 12, "2 to 11"),
        ("penetration", 0.96, "0 to 0.95"),
        ("penetration", float("nan"), "0 to 0.95"),
        ("penetration", 10**400, "0 to 0.95"),
        ("blackjack_pays", "3:0", "1 to 100"),
        ("blackjack_pays", "101:2", "1 to 100"),
        ("blackjack_pays", 1.5, "3:2"),
        ("surrender", "lat", "did you mean 'late'"),
        ("insurance", "no", "true or false"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nonsense_is_refused_with_the_allowed_values(field, value, allowed):
    with pytest.raises(ValueError, match=f"{field} must be .*{allowed}"):
        Rules(**{field: value})


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (
            "6D H17 DAS LS 6:5",
            Rules(dealer_hits_soft_17=True, surrender="late", blackjack_pays="6:5"),
        ),
        ("2 decks, ndas, es10", Rules(decks=2, double_after_split=False, surrender="early-10")),
        ("enhc obo d10 hsa", Rules(hole_card="none-obo", double_on="10-11", hit_split_aces=True)),
        ("8D CSM", Rules(decks=8, penetration=0)),
        ("4.5/6", Rules()),
        ("80% charlie=none", Rules(penetration=0.8)),
        ("European", Rules(double_on="9-11", hole_card="none", max_hands=2)),
        ("max_hands=2 decks = 4", Rules(decks=4, max_hands=2)),
        ("downtown S17", Rules(decks=2)),
        ("atlantic city NLS", Rules(decks=8)),
        ("blackjack_pays=1.2", Rules(blackjack_pays="6:5")),
        ("Free Bet S17 NRSA dealer_22_pushes=no free_splits=off", Rules(free_doubles=True)),
    ],
)
def test_shorthand(text, rules):
    assert read_rules(text) == rules


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("H17 S17", "'H17' and 'S17' disagree"),
        ("vegas-stirp", "did you mean 'vegas-strip'"),
        ("Vegas", "vegas-strip .*vegas-6-5 .*downtown"),
        ("blackjack_pays=2.5", "blackjack_pays must be like '3:2'"),
        ("6D DASS", "did you mean 'DAS'"),
        ("surender=late", "did you mean 'surrender'"),
        ("penetration=1/0", "penetration must be"),
        ("nowhere.toml", "cannot read nowhere.toml"),
    ],
)
def test_bad_shorthand_names_its_fault(text, message):
    with pytest.raises(InputError, match=message):
        read_rules(text)


@given(any_game(penetration=st.floats(0, 0.95)))
def test_rules_read_back_from_their_text(rules):
    assert read_rules(str(rules)) == rules


@given(st.lists(st.sampled_from([*WORDS, *FIELDS, *"=:/% "]) | st.text(max_size=4)).map("".join))
def test_any_text_gives_rules_or_a_clear_error(text):
    with contextlib.suppress(InputError):
        assert isinstance(read_rules(text), Rules)


@given(any_game(), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_rules_read_back_from_toml(tmp_path_factory, rules, newline, encoding):
    lines = [
        f"{name} = {f'{value!r}' if isinstance(value, str) else str(value).lower()}"
        for name, value in dataclasses.asdict(rules).items()
    ]
    path = tmp_path_factory.getbasetemp() / "rules.toml"
    path.write_bytes(newline.join(lines).replace("= none", '= "none"').encode(encoding))
    assert read_rules(path) == read_rules(str(path)) == rules


def test_a_file_as_people_type_it(tmp_path):
    path = tmp_path / "my casino"
    path.write_text('[Rules]\nDecks = "2"\nmax-hands = 2\nSurrender = "Late"\nace = 11\n')
    assert read_rules(str(path)) == Rules(decks=2, max_hands=2, surrender="late", ace="11")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"deks = 6", "did you mean 'decks'"),
        (b"decks = [6]", "decks must be"),
        (b"decks: 6", "line 1.*not TOML"),
        (b"PK\3\4\0\0", "not a text file"),
        (b"#" * 2**21, "larger than"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, message):
    (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.toml.*{message}"):
        read_rules(tmp_path / "bad.toml")


def test_rules_cannot_come_from_just_anything():
    with pytest.raises(RulesError):
        read_rules(6)


def test_a_file_with_its_quotes_left_off_or_curled(tmp_path):
    lines = [
        "decks = 2  # pitch",
        "dealer_hits_soft_17 = True",
        "blackjack_pays\u00a0= 6:5",
        "double_on=10-11",
        "surrender = “late”",
        "charlie = none",
        "penetration = 1.5/2",
    ]
    (tmp_path / "table.toml").write_text("\n".join(lines), encoding="utf-8")
    assert read_rules(tmp_path / "table.toml") == read_rules("2D H17 6:5 D10 LS 75%")


@pytest.mark.parametrize("text", ["double deck H17 6/5", "6 to 5, two decks, h17", "6to5 downtown"])
def test_shorthand_in_words(text):
    assert read_rules(text) == Rules(decks=2, dealer_hits_soft_17=True, blackjack_pays="6:5")


@pytest.mark.parametrize(("decks", "usual"), [(1, 0.5), (2, 0.6), (3, 0.75), (8, 0.75)])
@pytest.mark.parametrize("start", ["6D", "downtown", "single-deck", "spanish-21"])
def test_a_penetration_never_chosen_follows_the_decks(start, decks, usual):
    rules = read_rules(start)
    copies = [rules, pickle.loads(pickle.dumps(rules)), load_rules(dump_rules(rules))]
    games = [dataclasses.replace(copy, decks=decks) for copy in copies]
    games += [read_rules(start, decks=decks), Rules(decks=decks), read_rules(f"{decks}D")]
    assert {game.penetration for game in games} == {usual}
    assert "penetration" not in str(games[0])


def test_a_chosen_penetration_stays(tmp_path):
    (tmp_path / "table.toml").write_text("penetration = 0.75\ndecks = 2")
    games = [
        Rules(decks=2, penetration=Rules().penetration),
        dataclasses.replace(Rules(penetration=0.75), decks=2),
        dataclasses.replace(Rules(), decks=2, penetration=0.75),
        dataclasses.replace(Rules(decks=2), penetration=Rules().penetration),
        read_rules("6D 75%", decks=2),
        read_rules(tmp_path / "table.toml"),
        load_rules(dump_rules(read_rules("2D 75%"))),
    ]
    assert {str(game) for game in games} == {"2D S17 DAS 3:2 penetration=0.75"}


def test_a_hash_is_not_pickled_since_another_process_would_have_another():
    assert hash(rules := Rules(decks=2)) == hash(read_rules("2D"))
    assert pickle.dumps(rules) == pickle.dumps(Rules(decks=2))
