import json
import unicodedata
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.cases import REFERENCE, reference
from twentyone import Action, InputError, read_rules
from twentyone.flow.settings import Settings
from twentyone.game.shown import ONE_CARD, Shown
from twentyone.strategy.count import read_count
from twentyone.strategy.files.index_file import indices_csv, parse_indices
from twentyone.strategy.index_sources import read_indices
from twentyone.strategy.indices import PUBLISHED, Index, Indices
from twentyone.strategy.rows import ROWS, Row
from twentyone.study.index_choice import indices_for
from twentyone.text.files import as_text
from twentyone.text.typed import plain

I18, FAB_4 = PUBLISHED.values()
CLEAN = Indices(tuple(replace(play, below=None) for play in I18.plays), insurance=3)
HEADER = "hand,up,action,index\n"
GRID = "hand,2,3,4,5,6,7,8,9,T,A\n"
KO = read_count("ko")


def lines(header, form, insurance):
    rows = [
        form.format(
            **row,
            short=row["hand"].replace("hard ", "").replace("pair T", "10,10"),
            ten=row["up"].replace("T", "10"),
            signed=f"{int(row['index']):+}",
            letter={"stand": "S", "double": "D", "split": "P"}[row["action"]],
            place=place,
        )
        for place, row in enumerate(reference("indices.csv"), start=2)
    ]
    return "\n".join([header, insurance, *rows, "", "Stand at or above the index"])


LAYOUTS = {
    "plain": lines(HEADER, "{hand},{up},{action},{index}", "insurance,,,3"),
    "no header": lines("", "{short},{up},{action},{index}", "insurance,3"),
    "spaces": lines("hand up action index", "{hand} {up} {action} {index}", "insurance 3"),
    "spaces alone": lines("", "{hand} {ten} {signed} {letter}", "Insurance +3"),
    "unquoted pairs": lines(HEADER, "{short},{ten},{letter},{signed}", "any,A,insure,3"),
    "other order": lines(
        "My indices\n\nTrue Count;Dealer's Upcard;Your Hand;Play;Notes",
        "{signed};{ten};{short};{action};learn it",
        "+3;A;Insurance;Take",
    ),
    "versus": lines(
        "#,Play,Index,Action", "{place},{short} vs. {ten},{signed},{action}", "1,Insurance,3,Take"
    ),
    "markdown": lines(
        "| Hand | TC | Action |\n|--|--|--|",
        "| {short}v{up} | ≥ {index} | {action} |",
        "| Insurance | ≥ 3 | |",
    ),
    "phrases": lines("Hi-Lo indices", "{short} v {ten}: {action} at {signed}", "Insure at +3"),
    "verb first": lines("", "{place}. {action} {short} vs {up} at TC {index} or more", "Ins 3+"),
    "direction": lines(
        "hand,up,action,when,index", "{hand},{up},{action},>=,{index}", "insurance,A,,>,2"
    ),
    "usual play": lines(
        "Hand;Dealer;Basic strategy;Deviation;TC",
        "{short};{ten};Hit;{action};{signed}",
        "Ins;A;;;3",
    ),
    "sentences": lines(
        "", "{action} {short} against a {ten} at {signed}", "Always take insurance at a count of +3"
    ).replace("a A", "an ace"),
    "count first": lines("", "TC {signed}: {action} {short} v {up}", "Insurance (TC +3)"),
    "pandas": pd.DataFrame([*reference("indices.csv"), {"hand": "insurance", "index": 3}]).to_csv(),
    "json": json.dumps({"insurance": 3, "indices": reference("indices.csv"), "count": "hi-lo"}),
}


def test_the_reference_file():
    assert set(read_indices(REFERENCE / "indices.csv").plays) == set(CLEAN.plays)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    read = parse_indices(LAYOUTS[layout], read_count("hi-lo"))
    assert (set(read.plays), read.insurance) == (set(CLEAN.plays), 3)


@pytest.mark.parametrize(
    "text", ["both", "illustrious-18,fab-4", "Fab 4 + Illustrious 18", "i18 fab4", list(PUBLISHED)]
)
def test_both_published_sets(text):
    read = read_indices(text, read_count("1 1 1 1 1 0 0 0 -1 -1", "half"))
    assert (set(read.plays), read.insurance) == (set(I18.plays + FAB_4.plays), 3)


@pytest.mark.parametrize("index", ["<-1", "<= -2", "-2 or less", "-2-", "below -1"])
def test_a_play_for_low_counts(index):
    [play] = parse_indices(f"{HEADER}13,2,hit,{index}").plays
    assert play == Index(Row("hard", 13), Shown.of(2), Action.STAND, -1)


def test_a_heading_can_give_the_action():
    [play] = parse_indices("Late surrender\nhand,up,index\n14,10,3").plays
    assert play == Index(Row("hard", 14), Shown.of(10), Action.SURRENDER, 3)


@pytest.mark.parametrize(
    "text",
    [
        "hand,up,action,index,,hand,up,action,index\n12,3,stand,2,,9,2,double,1\n16,T,stand,0",
        "Stand:\n12 v 3: +2\n16 v 10: 0\nDouble:\n9 v 2: +1",
        f"{GRID}9,D 1+,D,D,D,D,H,H,H,H,H\n12,H,S +2,S,S,S,H,H,H,H,H\n16,,,,,,,,,S 0,",
        f"Stand\n{GRID}12,,2\n16,,,,,,,,,0,\nDouble\n{GRID}9,1",
    ],
)
def test_lists_side_by_side_and_grids(text):
    plain = parse_indices(f"{HEADER}12,3,stand,2\n9,2,double,1\n16,T,stand,0")
    assert set(parse_indices(text).plays) == set(plain.plays)


def test_the_usual_play_is_the_one_above_an_index_for_low_counts():
    [play] = parse_indices("hand,up,basic,deviation,index\nA2,5,double,hit,<0").plays
    assert play == Index(Row("soft", 13), Shown.of(5), Action.DOUBLE, 0, Action.HIT)


def test_the_usual_play_is_the_one_under_an_index_that_gives_it_up():
    [play] = parse_indices("hand,up,basic,deviation,index\n99,7,split,stand,>=3").plays
    assert play == Index(Row("pair", 9), Shown.of(7), Action.STAND, 3, Action.SPLIT)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "hard 16,T,stand,soon", "line 2: hard 16 against T: the index .* 'soon'"),
        (HEADER + "hard 16,T,stand,", "the index must be"),
        (HEADER + "hard 16,T,stand,1.5", "whole number"),
        (HEADER + "hard 16,T,stand,999", "whole number"),
        (HEADER + "hard 16,T,dance,0", "'dance' is not"),
        (HEADER + "hard 16,T,,0", "action is missing"),
        (HEADER + "hard 16,Z,stand,0", "'Z' is not an upcard"),
        (HEADER + "hard 36,T,stand,0", "'hard 36' is not a hand"),
        (HEADER + "hard 16,T,split,0", "only a pair"),
        (HEADER + "TT,5,S,5", "stand or split"),
        (HEADER + "13,2,hit,-1", "on which side"),
        (HEADER + "15,T,hit,<0", "play at higher counts is missing"),
        ("hand,up,basic,action,index\nA8,6,double,stand,0", "on which side to stand"),
        ("16 v 10: stand at 0\n15 v 10: stand", "line 2: .* is missing"),
        ("16 v 10: stand at 0\n12 v Z: stand at 2", "line 2: 'Z' is not an upcard"),
        ("16 v 10: stand at 0\nInsurance at about 3", "line 2: the index must be"),
        (GRID + "16,,,,,,,,,0,", "line 2: hard 16 against T: the action is missing"),
        (GRID.replace(",", " ") + "16 S5 S0", "line 2: its cells do not match"),
        (HEADER + "16,T,stand,0\n16,T,stand,1", "clash"),
        (HEADER + "insurance,A,,3\ninsurance,A,,2", "two indices for insurance"),
        ("hand,up,action,index,format\n16,T,stand,0,4", "later version"),
        ("# count: zen\n" + LAYOUTS["plain"], "made for the count zen, not ko"),
        (LAYOUTS["phrases"], "made for the count hi-lo"),
        (LAYOUTS["json"], "made for the count hi-lo"),
        (HEADER + "13,2,stand,-1,5", "not '-1 5'"),
        (HEADER + "13,2,stand,²-1", "not '²-1'"),
        (HEADER + "13,2,stand,?1", "not '.1'"),
        (HEADER + "insurance,A,insure,\n16,T,stand,0", "line 2: the index for insurance is"),
        ("hand,up,action,index S17,index H17\n16,9,stand,5,4", "not '5 4'"),
        ('hand,up,note,action,index\n16,T,"two\nlines",stand,0\n15,T,,stand,z', "line 4: "),
        ("13 v 2 - stand - 2", "'- 2' may be either side of 0"),
        ("12 v 3: stand (2)", "may be either side of 0"),
        ("16 v 10: stand at 0\nSplit tens at +5", "line 2: "),
        ("16 v 10: stand at 0\n15 stand 4", "line 2: "),
        ("16 (3+ cards) v 9: stand at 4", "is not a hand"),
        (f"Stand\n{GRID}12,3,2\nhrad 13,-1,-2", "line 4: 'hrad 13' is not a hand"),
        (f"Stand\n{GRID}13,?1,?2", "line 3: hard 13 against 2"),
        (f"{GRID}16,S,S,S,S,S,H,H,5,R,R", "the action is missing"),
        ("[Hi-Lo]\n16 v 10: stand at 0", "made for the count hi-lo"),
        ('[{"hand": 16, "up": 10, "action": "S", "index": 0}, {"a": 1}]', "entry 2: name its hand"),
        ('[{"hand": 16, "up": 10, "action": "S", "index": 0, "index": 4}]', "not '0 4'"),
        ('[{"hand": 13, "up": 2, "action": "S", "index": 0, "above": false}]', "above: False"),
        ('{"insurance": "", "indices": []}', "the index for insurance is missing"),
        ((REFERENCE / "reported/indices-json-direction.json").read_text(), "direction"),
        ("hand,up,action,index\n13,2,stand,_1", "line 2: .*not '_1'"),
        ("hand,up,action,index\n13,2,stand,-+1", "line 2: .*must be a count"),
        ("hand,up,action,index\n13,2,stand,(1", "line 2: .*must be a count"),
        ("hand,up,action,index\n12,3,stand,2\nhard 132,stand,-1", "line 3: "),
        ("hand,up,action,index\n12,3,stand,2\nhard 13x2,stand,-1", "line 3: "),
        ("a note\n" * 5001, "over 5,000 lines"),
        ("[]", "no indices"),
        (HEADER, "no indices"),
        ("hand,up,action,index,below,gain,system,format\n", "no indices"),
        ("hand,up,action,index,below,gain,system,count_by,format\n", "no indices"),
        ('{"indices": []}', "no indices"),
        ("hand,up,action,index,count_by\n16,T,stand,0,both", "line 2: count_by must be true or"),
        ("", "no indices"),
        ('{"indices": [1]}', "no indices found"),
    ],
    ids=lambda value: value[-24:],
)
def test_the_part_at_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_indices(text, KO)


def said(indices):
    return {
        f"{play.hand} {play.up.column_name} {play.action} {play.index}" for play in indices.plays
    }


THIRTEEN = "hard 13 2 stand -1;hard 13 3 stand -2"


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("brackets.csv", THIRTEEN),
        ("decimal-comma.csv", THIRTEEN),
        ("windows-dash.txt", THIRTEEN),
        ("json-other-keys.json", "hard 16 T stand 0;hard 12 3 stand 2"),
        ("play-with-else.md", "hard 14 T stand 9;hard 8 6 double 2"),
        ("play-under-index.md", "hard 14 T stand 9;hard 8 6 double 2"),
        ("hit-no-side.csv", "hard 12 2 stand 3;hard 13 2 stand -1"),
        (
            "bare-grid.csv",
            "hard 16 9 stand 5;hard 16 T stand 1;hard 12 2 stand 3;hard 12 3 stand 2",
        ),
    ],
)
def test_reported_indices(name, meaning):
    assert said(read_indices(REFERENCE / "reported" / f"indices-{name}")) == {*meaning.split(";")}


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("hand,up,action,index,x\n19,6,double,1,soft", "soft 19 6 double 1"),
        ("hand,up,action,max tc\n13,2,hit,-2", "hard 13 2 stand -1"),
        ("hand,up,action,index,x\n13,2,hit,-1,below", "hard 13 2 stand -1"),
        (
            HEADER.replace("\n", ",note\n") + '16,T,S,0,"a\n12,2,S,3',
            "hard 16 T stand 0;hard 12 2 stand 3",
        ),
        ("hand,up,index,deviation\n13,2,-1,Hit (otherwise stand)", "hard 13 2 stand -1"),
        ("hand,up,index,deviation\n12,2,3,Stand instead of hit", "hard 12 2 stand 3"),
        (HEADER + "12,3,stand,TC 2\npair 9,7,split,TC 3", "hard 12 3 stand 2;pair 9 7 split 3"),
        ("hand;dealer;tc;index\n9;2;1+;D", "hard 9 2 double 1"),
        (f"Split\n{GRID}10,10,,,,5,4,,,,,", "pair T 5 split 5;pair T 6 split 4"),
        (f"{GRID}10,D,D,D,D,D,D,D,D,4+,D\nTT,N,N,N,5+,N", "hard 10 T double 4;pair T 5 split 5"),
        ('[{"total": 20, "isPair": true, "dealer": 5, "play": "P", "tc": 5}]', "pair T 5 split 5"),
        (
            '{"type": "soft", "rows": [{"total": 19, "up": 6, "do": "D", "tc": 1}]}',
            "soft 19 6 double 1",
        ),
        ('{"surrender": [{"hand": 15, "up": 10, "index": 0}]}', "hard 15 T surrender 0"),
        (HEADER + "free hard 17 with 4 cards,A,stand,2", "free hard 17 with 4 cards A stand 2"),
    ],
)
def test_whatever_bears_on_an_index_is_heeded(text, meaning):
    assert said(parse_indices(text)) == {*meaning.split(";")}


@given(
    st.integers(1, 30),
    st.sampled_from(["-{}", "- {}", "({})", "−{}", "–{}", "—{}", "– {}", "-{},00", "-{}.0"]),
    st.sampled_from(
        ["hand;up;action;index\n13;2;stand;{}", "13 v 2: stand at {}", "Stand\n;2;3;4\n13;{};;"]
    ),
    st.sampled_from(["utf-8", "utf-16", "cp1252", "mac-roman"]),
)
def test_a_minus_is_never_lost(size, sign, layout, encoding):
    assume("−" not in sign or encoding.startswith("utf"))
    saved = as_text(layout.format(sign.format(size)).encode(encoding), "mine")
    assert said(parse_indices(saved)) == {f"hard 13 2 stand {-size}"}


@given(
    st.characters(codec="utf-8", exclude_characters="\n#"),
    st.sampled_from(["13,2,S,{}1", "13,2,S,1{}"]),
)
def test_a_character_beside_a_count_is_understood_or_refused(noise, row):
    with suppress(InputError):
        [play] = parse_indices(HEADER + row.format(noise)).plays
        is_inert = (
            unicodedata.category(noise)[0] in "CZ" or plain(noise) in " +=@:;,.|()'\"*`_aA†‡¹²³"
        )
        assert play.index != 1 or is_inert or plain(noise) in ("0", ">=")


ONE_PLAY = [{"hand": "hard 16", "up": "T", "action": "stand", "index": -9, "below": "hit"}]
FORMAT_1 = "hand,up,action,index,below,gain,system,format\nhard 16,T,stand,-9,hit,0.001,hi-lo,1\n"
BY_COUNT = {
    "format 1": FORMAT_1,
    "true": indices_csv(ONE_PLAY, "hi-lo", by_true=True),
    "running": indices_csv(ONE_PLAY, "hi-lo", by_true=False),
    "true json": json.dumps({"balanced": True, "indices": ONE_PLAY}),
    "running json": json.dumps({"balanced": False, "indices": ONE_PLAY}),
    "running typed": "hand,up,action,RC,below\n16,T,stand,-9,hit",
    "typed": "hand,up,action,index,below\n16,T,stand,-9,hit",
}


@pytest.mark.parametrize("kind", BY_COUNT)
@pytest.mark.parametrize("game", ["6D", "spanish-21"])
@pytest.mark.parametrize("count_by", [None, "true", "running"])
def test_true_and_running_counts_are_never_taken_for_each_other(kind, game, count_by):
    rules, count = read_rules(game), read_count("hi-lo", count_by=count_by)
    by_true = count.for_rules(rules).by_true
    read = parse_indices(BY_COUNT[kind], count)
    if kind.startswith("running" if by_true else "true"):
        with pytest.raises(InputError, match=f"are {kind.split()[0]} counts"):
            indices_for(read, rules, count)
    elif (kind, game, count_by, by_true) == ("format 1", "spanish-21", None, True):
        with pytest.raises(InputError, match=r"format 1, does not .* used to go by its running"):
            indices_for(read | FAB_4, rules, count)
    else:
        expected = Index(Row("hard", 16), Shown.of(10), Action.STAND, -9, Action.HIT)
        assert indices_for(read, rules, count) == Indices((expected,))


def test_the_table_refuses_running_counts_for_a_true_count():
    with pytest.raises(InputError, match="are running counts"):
        Settings().changed(coach="count", indices=parse_indices(BY_COUNT["running"]))


def test_names_that_do_not_serve():
    with pytest.raises(InputError, match="hi-lo alone, not ko"):
        read_indices("fab-4", KO)
    with pytest.raises(InputError, match="did you mean 'illustrious-18'"):
        read_indices("ilustrious-18")


PLAYS = st.sampled_from([Action.STAND, Action.HIT, Action.DOUBLE, Action.SURRENDER])
INDEX = st.builds(
    Index, st.sampled_from(ROWS), st.sampled_from(ONE_CARD), PLAYS, st.integers(-99, 99), PLAYS
).filter(lambda index: index.action != index.below)


@given(
    st.lists(INDEX, unique_by=lambda index: (index.hand, index.up)),
    st.sampled_from(["ko", "halves", "-1 1/2 1 1 1 0 0 0 -1 1"]).map(read_count),
)
def test_what_is_written_reads_back_for_its_count_only(plays, count):
    records = [vars(play) | {"up": play.up.column_name} for play in plays]
    text = indices_csv(records, count.name, by_true=count.by_true)
    assert parse_indices(text, count) == Indices(tuple(plays))
    with pytest.raises(InputError, match="made for the count"):
        parse_indices(text, read_count("zen"))


@given(st.sampled_from(list(LAYOUTS)), st.integers(0, 300), st.integers(0, 20), st.text(max_size=6))
def test_a_damaged_file_is_read_or_refused(layout, place, cut, noise):
    text = LAYOUTS[layout]
    with suppress(InputError):
        assert len(parse_indices(text[:place] + noise + text[place + cut :], KO).plays) <= 18
