import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone import InputError
from twentyone.text.files import as_text, check_writable, read_text, writing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and devices")


@given(
    st.lists(st.text("ab1,–é ", min_size=1), min_size=1),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_text_reads_the_same_however_it_is_saved(lines, end, encoding):
    lines = [f"{line} é." for line in lines]  # "é––" alone is good UTF-8 in Windows-1252 too.
    assert as_text(end.join(lines).encode(encoding), "it") == "\n".join(lines)


@pytest.mark.parametrize("name", ["", "a\0b", 3, None, "missing.csv", "."])
def test_what_is_no_file_is_refused(name):
    with pytest.raises(InputError):
        read_text(name)


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, fault):
    (old := tmp_path / "mine.csv").write_text("old")
    with pytest.raises((InputError, KeyboardInterrupt)), writing(old) as draft:
        draft.write_text("half")
        raise fault
    assert (old.read_text(), list(tmp_path.iterdir())) == ("old", [old])


def test_a_tilde_that_is_nobodys_home_is_part_of_the_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_writable("~mine.csv")
    with writing("~mine.csv") as draft:
        draft.write_text("new")
    assert (read_text("~mine.csv"), len(list(tmp_path.iterdir()))) == ("new", 1)


@posix_only
def test_a_link_and_a_mode_outlast_a_write(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with writing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@posix_only
def test_a_device_is_written_to_and_not_replaced():
    with writing(os.devnull) as target:
        assert target == Path(os.devnull)
