import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timetiles_dagster.readers import delimited
from timetiles_dagster.readers.delimited import blocks
from timetiles_dagster.readers.delimited.quoting import Quoting
from timetiles_dagster.readers.delimited.tidy import count_tidy_lines

CELLS = st.sampled_from(["", " ", "\u3000", "a", "é ", "x^", "#", '""', '"a""b"', '" "', '"a|b"'])
ROWS = st.lists(CELLS, min_size=3, max_size=3).map("|".join)
ODD_LINES = st.sampled_from(
    ["", "a|b", "a|b|c|", "a|b|c|d", '"a|b|c"||', 'a|"b|c', 'a|b"|c', "a|\udcff|c", "a|b\rc|d"]
)


@settings(max_examples=50)
@given(
    lines=st.lists(st.one_of(ROWS, ROWS.map(str), ROWS.map(str), ODD_LINES), min_size=6),
    separator=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n"]),
)
def test_tidy_blocks_read_as_they_do_line_by_line(files, lines, separator, end):
    start = ["date|title|note", "2024-03-13|é|é", "2024-03-14|é|é"]
    text = end.join([*start, *lines, ""]).replace("|", separator).encode(errors="surrogateescape")

    def outcome():
        table = files.read(text, separator=separator, header_row=1, encoding="utf-8")
        return table.layout, table.rows, table.numbers, table.faults

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK_BYTES", 36)
        quick = outcome()
        patch.setattr(delimited, "count_tidy_lines", lambda *_: 0)
        assert quick == outcome()


def test_a_block_as_programs_write_it_is_tidy():
    block = '1,"a, ""b""",\r\n"2",é,c\n'.encode()
    assert count_tidy_lines(block, Quoting(","), 3) == 2
