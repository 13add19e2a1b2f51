import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.basics.limits import MAX_SCRIPT_BYTES
from oddsmith.gradebook.submissions import open_files
from tests.course.handing_in import typed, zipped

DIRECTORY = b"PK\x01\x02"


def opened(files):
    pile = open_files(files.items())
    return [one.file for one in pile.submissions], {one.file: one.text for one in pile.unreadable}


def patched(raw, offset, layout, value):
    """A zip with one field of its first index entry changed."""
    raw = bytearray(raw)
    struct.pack_into(layout, raw, raw.index(DIRECTORY) + offset, value)
    return bytes(raw)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_any_editor_saves_it(encoding):
    raw = "# Q1\r\n# “café”\r\n#\xa0Q2\r\nx\r\n# Q3\r\n".encode(encoding)
    (one,) = open_files([("a_b_03.R", raw)]).submissions
    assert one.script.attempted == {1, 2}


def test_unreadable_files_are_listed_and_the_rest_are_read():
    bad = {
        "a.docx": (zipped({"word/document.xml": "# Q1"}), "Word"),
        "b.pdf": (b"%PDF-1.7\n# Q1\nx", "PDF"),
        "c.txt": (b"{\\rtf1\\ansi\n# Q1\\\nx}", "rich text"),
        "d.zip": (zipped({"d.txt": typed(3)}), "zip inside"),
        "e.txt": (zipped({"word/document.xml": "# Q1"}), "not plain text"),
        "f.txt": (b" \n", "empty"),
        "g.csv": (b"a,b\n1,2\n", "not a script"),
        "h_1_text.html": (b"<p>\n# Q1\n</p>", "web page"),
        "i.txt": (b"x" * (MAX_SCRIPT_BYTES + 1), "too large"),
        "j.txt": (typed(301), "over 300 headings"),
    }
    litter = {"__MACOSX/._z.txt": b"\0\5", "class/.DS_Store": b"\0", "class/": b""}
    files = {name: raw for name, (raw, _) in bad.items()} | litter | {"class/z.txt": typed(1)}
    read, unreadable = opened({"all.zip": zipped(files), "broken.zip": b"PK\3\4"})
    assert read == ["class/z.txt"]
    assert list(unreadable) == [*bad, "broken.zip"]
    assert all(reason in unreadable[name] for name, (_, reason) in bad.items())


def test_one_students_own_zip_is_not_unpacked_as_if_it_were_the_class():
    read, unreadable = opened({"lastfirst_LATE_1_2_work.zip": zipped({"a.txt": typed(1)})})
    assert (read, list(unreadable)) == ([], ["lastfirst_LATE_1_2_work.zip"])


@pytest.mark.parametrize(
    ("field", "reason"),
    [((8, "<H", 1), "password"), ((16, "<I", 0), "damaged"), ((10, "<H", 12), "unusual")],
)
def test_a_bad_member_does_not_stop_the_next(field, reason):
    raw = patched(zipped({"a.txt": typed(1), "b.txt": typed(2)}), *field)
    read, unreadable = opened({"all.zip": raw})
    assert read == ["b.txt"]
    assert reason in unreadable["a.txt"]


def test_a_name_in_utf8_is_read_without_its_flag():
    raw = patched(zipped({"é_1_2_a.txt": typed(1)}), 8, "<H", 0)
    assert opened({"all.zip": raw[:6] + b"\0\0" + raw[8:]})[0] == ["é_1_2_a.txt"]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: zipped({f"{n}.txt": b"x" * 10**6 for n in range(53)}), "over 50 MB"),
        (lambda: zipped({f"{n}.txt": b"x" for n in range(2001)}), "over 2,000 files"),
        (lambda: zipped({f"{n}": b"" for n in range(41_000)}, zipfile.ZIP_STORED), "over 2,000"),
        (lambda: patched(zipped({"a.txt": b"x" * 30 * 10**6}), 24, "<I", 10), "damaged"),
    ],
)
def test_limits_are_enforced_before_memory_is_spent(make, reason):
    raw = make()
    tracemalloc.start()
    read, unreadable = opened({"all.zip": raw})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not read
    assert reason in "".join(unreadable.values())
    assert peak < 5 * 10**6


@given(st.lists(st.tuples(st.integers(0, 10**4), st.integers(0, 255)), min_size=1, max_size=6))
def test_a_damaged_zip_never_raises_or_loses_the_next_file(changes):
    raw = bytearray(zipped({"é.txt": typed(2), "b.txt": typed(3)}))
    for position, byte in changes:
        raw[position % len(raw)] = byte
    read, unreadable = opened({"all.zip": bytes(raw), "next.txt": typed(1)})
    assert read[-1] == "next.txt"
    assert read[:-1] or unreadable
