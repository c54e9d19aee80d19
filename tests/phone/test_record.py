"""The record in the browser's storage. The host keeps NumPy back, so there is never a solver."""

import base64
import re
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

import pytest

from tests.cases import REFERENCE, ROOT
from tests.phone.asking import ask
from tests.web.browsing import expect
from twentyone.record.record import Record

_OPEN_THE_DATABASE = """
    const [{ name }] = await indexedDB.databases();
    const done = (asked) => new Promise((go) => (asked.onsuccess = () => go(asked.result)));
    const db = await done(indexedDB.open(name));
    const store = (name) => db.transaction(name, "readwrite").objectStore(name);
    const keys = await done(store("blocks").getAllKeys());
"""
_READ_THE_FILES = f"""async () => {{ {_OPEN_THE_DATABASE}
    const sizes = await done(store("files").get("sizes"));
    const blocks = await done(store("blocks").getAll());
    return [sizes, keys.map(([name], at) => [name, btoa(String.fromCharCode(...blocks[at]))])];
}}"""
_DAMAGE_EVERY_BLOCK = f"""async () => {{ {_OPEN_THE_DATABASE}
    await done(store("files").put("nobody", "owner"));
    for (const key of keys) await done(store("blocks").put(new Uint8Array(99).fill(7), key));
}}"""


@pytest.fixture
def open_table(phone, host):
    host.refuses = lambda path: "/python/numpy" in path

    def open_table():
        page = phone.new_page()
        page.goto("./#/table")
        page.get_by_role("button", name=re.compile("^(Deal|Stand|No insurance)")).first.wait_for()
        return page

    return open_table


def answer(page, reply):
    return ask(page, "POST", "/api/table/answer", turn=look(page)["turn"], reply=reply)


def look(page):
    return ask(page, "GET", "/api/table")


def finish_round(page):
    while (asked := look(page)["ask"])["kind"] == "play":
        offered = str(asked["offers"])
        answer(page, "decline" if "insure" in offered else "stand")


def play_round(page):
    answer(page, "deal")
    finish_round(page)


def deal_a_decision(page):
    while answer(page, "deal")["ask"]["kind"] != "play":
        pass


def position(page):
    table = look(page)
    return table["bankroll"], table["ask"]["kind"], table["scene"]["seats"]


def rounds_stored(page, folder):
    """As the desktop's code counts them, in the files that the browser holds."""
    folder = Path(mkdtemp(dir=folder))
    sizes, blocks = page.evaluate(_READ_THE_FILES)
    for name, size in sizes.items():
        content = b"".join(base64.b64decode(block) for owner, block in blocks if owner == name)
        (folder / name).write_bytes(content[:size])
    with closing(Record(folder / "record.sqlite")) as record:
        assert record.saving, record.take_warning()
        return record.read(lambda db: db.execute("SELECT count(*) FROM rounds").fetchone()[0])


def rounds_shown(page):
    return len(ask(page, "GET", "/api/record/rounds")["rounds"])


def test_a_round_outlives_its_tab_and_a_second_tab_takes_over(open_table, tmp_path):
    first = open_table()
    play_round(first)
    deal_a_decision(first)
    left = position(first)
    first.close()

    second = open_table()
    assert position(second) == left
    third = open_table()
    expect(second.get_by_role("alert")).to_contain_text("another tab")
    assert position(third) == left
    finish_round(third)
    assert rounds_stored(third, tmp_path) == rounds_shown(third) >= 2


def test_play_goes_on_while_storage_is_full_or_cleared_and_is_saved_later(
    open_table, phone, host, tmp_path
):
    page = open_table()
    play_round(page)
    tools, origin = phone.new_cdp_session(page), host.url.partition("/someone")[0]
    tools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    play_round(page)
    play_round(page)
    expect(page.get_by_text("storage is full")).to_have_count(1)

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    play_round(page)
    assert rounds_stored(page, tmp_path) == rounds_shown(page) == 4

    # The same visit shows that a casino log's dates can be read with no NumPy.
    content = (REFERENCE / "logs" / "semicolons.csv").read_bytes()
    file = {"name": "log.csv", "base64": base64.b64encode(content).decode()}
    found = ask(page, "POST", "/api/record/log/import", file=file, save=True)["preview"]
    assert (found["added"], dict(found["facts"])["Result"]) == (5, "+$382.50 in 14 hours")


def test_play_goes_on_where_storage_is_refused(open_table, phone):
    def refusing(route):
        refuse = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
        route.fulfill(response=(found := route.fetch()), body=found.text() + refuse)

    phone.route("**/app-worker.js", refusing)
    page = open_table()
    play_round(page)
    play_round(page)
    expect(page.get_by_text("refuses storage")).to_have_count(1)
    assert rounds_shown(page) == 2


def test_a_backup_mends_a_damaged_record_and_a_restore_can_be_undone(open_table, tmp_path):
    page = open_table()
    play_round(page)
    page.get_by_role("link", name="Record").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Back up").click()
    saving.value.save_as(mine := tmp_path / "mine.sqlite")
    page.evaluate(_DAMAGE_EVERY_BLOCK)
    page.close()

    page = open_table()
    expect(page.get_by_text("is damaged").first).to_be_visible()
    page.get_by_role("link", name="Record").click()
    for file in (mine, ROOT / "tests" / "fixtures" / "record-format-2.sqlite"):
        page.locator("input[type=file]").set_input_files(file)
        # By key: it lies over the link to Record, so a quick click would pass for a double tap.
        page.get_by_role("button", name="Replace my record").press("Enter")
        expect(page.get_by_text("Reading the record")).to_be_hidden()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert rounds_stored(page, tmp_path) > 1
    page.reload()
    page.get_by_role("button", name="Undo").click()
    page.get_by_text("That record is back").first.wait_for()
    assert rounds_stored(page, tmp_path) == 1
