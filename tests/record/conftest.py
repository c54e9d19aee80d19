import pytest

from twentyone.record.database import record_path
from twentyone.record.record import Record


@pytest.fixture
def saved():
    """Opens the record, as each new game does."""
    opened = []

    def open_record():
        opened.append(Record(record_path()))
        return opened[-1]

    yield open_record
    for record in opened:
        record.close()
