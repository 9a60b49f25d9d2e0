"""Small files that unfold to more than there is memory for."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from timetiles_dagster.domain.errors import BadInputError
from timetiles_dagster.domain.files.file_options import Limits
from timetiles_dagster.readers.json import width

pytestmark = pytest.mark.slow

LONG = "x" * 100_000


def refusal_under_a_cap(home, path):
    home.prefix = ["sh", "-c", 'ulimit -d 1500000; exec "$@"', "sh"]
    [report] = home.json("preview", path, status=1)["files"]
    path.unlink()
    return report["message"]


def repeating(value, count, kind=None):
    """After a hundred empty rows, which are all that a glance at the start would see."""
    return pa.DictionaryArray.from_arrays([None] * 100 + [0] * count, pa.array([value], kind))


def in_lists(values, length):
    return pa.ListArray.from_arrays(list(range(0, len(values) + 1, length)), values)


SHAPES = {
    "600 MB": lambda: (repeating(LONG, 6_000), {}),
    "5 GB": lambda: (repeating(LONG, 50_000), {}),
    "in lists": lambda: (in_lists(repeating(LONG, 50_000), 100), {}),
    "of fixed size": lambda: (repeating(LONG, 4_000, pa.binary(len(LONG))), {}),
    "by difference": lambda: (
        pa.chunked_array([[LONG] * 100] * 60),
        {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY", "data_page_size": 10**9},
    ),
    "plain numbers": lambda: (pa.chunked_array([pa.repeat(7, 10**6)] * 50), {}),
    "numbers": lambda: (pa.chunked_array([in_lists(pa.repeat(7, 10**6), 10**6)] * 50), {}),
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_parquet_file_that_repeats_one_value_is_refused(sqlite_home, shape):
    values, options = shape()
    path = sqlite_home.folder / "things.parquet"
    pq.write_table(
        pa.table({"text": values}), path, store_schema=False, compression="zstd", **options
    )
    assert "limits.unpacked_ratio" in refusal_under_a_cap(sqlite_home, path)


@pytest.mark.parametrize(
    ("start", "item", "end", "words"),
    [
        (b"[", b"{},", b"{}]", "limits.document_items"),
        (b'{"items": [{"date": "2024-03-01"},', b"{},", b"{}]}", "limits.document_items"),
        (b'{"n": 1}\n{"n": [', b"[],", b"[]]}\n", "limits.document_items"),
        (b"", b"{}\n", b"", "no list of objects"),
    ],
    ids=["array", "envelope", "in a line", "lines"],
)
def test_eighty_million_empty_records_are_refused(sqlite_home, start, item, end, words):
    path = sqlite_home.write(start + item * 80_000_000 + end, "things.json")
    assert words in refusal_under_a_cap(sqlite_home, path)


@pytest.mark.parametrize(("item", "count"), [(b"[],", 10), (b"{},", 1)])
def test_they_are_refused_in_one_nested_cell_too(sqlite_home, item, count):
    lists = (b"[" + item * 8_000_000 + b"{}],") * count
    path = sqlite_home.write(b'[{"date": "2024-03-01", "x": [' + lists + b"[]]}]", "things.json")
    assert "limits.cell_characters" in refusal_under_a_cap(sqlite_home, path)


def widest(value):
    members = list(value.values()) if isinstance(value, dict) else value
    return max([len(members), *map(widest, members)]) if isinstance(members, list) else 0


texts = st.text('\\",[]{}é', max_size=4)
documents = st.recursive(texts, lambda inner: st.lists(inner) | st.dictionaries(texts, inner))


@given(documents, st.integers(1, 9), st.integers(1, 4))
def test_members_are_counted_exactly_wherever_the_text_is_cut(document, block, limit):
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(width, "_BLOCK_CHARACTERS", block)
        try:
            width.check_width(
                json.dumps(document, ensure_ascii=False), Limits(document_items=limit)
            )
        except BadInputError:
            assert widest(document) > limit
        else:
            assert widest(document) <= limit
