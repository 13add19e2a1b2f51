import json
import random
import tracemalloc
import zlib
from base64 import b64encode
from pathlib import Path

import pytest

from oddsmith import InputError
from oddsmith.basics import limits
from oddsmith.basics.limits import MAX_BYTES, MAX_WORK_TEXT_BYTES
from oddsmith.course.grading import pose
from oddsmith.course.progress import Entry, Progress
from oddsmith.course.scope import Scope
from oddsmith.course.work_file import CarriedFile, SavedWork, read_work_file, write_work_file
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.tables.corrections import Corrected
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.replica import Replica
from oddsmith.ui.workbench.model_fit import PINNED
from oddsmith.ui.workbench.source import SOURCE
from oddsmith.ui.workbench.state import FITTED, THRESHOLD, stored_spec
from tests.lessons.studying import lesson

VERSION_1 = Path(__file__).parents[1] / "reference" / "work_version_1.json"
# Saved from My work, after answering Q3, uploading SIMULATED, counting -99 as missing, pinning
# y ~ g, adding age, and dragging the threshold to 0.3.
VERSION_2 = VERSION_1.with_name("work_version_2.json")
SIMULATED = b"y,g,age\n1,a,31\n0,a,45\n0,a,-99\n0,a,28\n1,b,52\n1,b,39\n0,b,47\n1,b,33\n"
AT = "2027-01-02T13:32:52.602290+00:00"


def outcomes_of_q3(progress):
    step = lesson("pre-class").step("q3")
    posed = pose(step.questions[0], Scope(step))
    tries = [entry for entry in progress.answers("pre-class", "q3") if entry.basis == posed.basis]
    return [posed.grade(entry.text).outcome for entry in tries]


def carried(name, content):
    return CarriedFile(name, "workbench", AT, {}, content)


def noise(size):
    """It cannot be compressed, so it takes 4/3 of its size in base 64."""
    return random.Random(size).randbytes(size)


def test_work_saved_in_version_1_opens_whole_and_still_grades():
    saved = read_work_file(VERSION_1.read_bytes())
    assert not saved.workbench and not saved.files
    progress = Progress(saved.entries)
    again, _ = write_work_file(SavedWork(list(progress.entries.values())))
    assert json.loads(again)["entries"] == json.loads(VERSION_1.read_text())["entries"]
    assert progress.text("code", "pre-class", "q3") == "predict(linear_model)"
    assert outcomes_of_q3(progress) == ["wrong", "right"]


def test_work_saved_in_version_2_opens_with_its_upload_and_its_project():
    saved = read_work_file(VERSION_2.read_bytes())
    assert outcomes_of_q3(Progress(saved.entries)) == ["right"]
    (file,) = saved.files
    assert (file.name, file.use, file.content) == ("simulated.csv", "workbench", SIMULATED)
    table = read_file(file.content, file.name, Corrected.from_json(file.reading).options).table
    assert list(table["age"].dropna()) == [31, 45, 28, 52, 39, 47, 33]
    bench = Choices(Replica(), "")
    bench.unpack(saved.workbench)
    assert bench[SOURCE] == "upload:simulated.csv"
    project, outcome = bench.within("projects", bench[SOURCE]), {"outcome": "y", "positive": "1"}
    assert project.within("model")["predictors"] == ["g", "age"]
    assert stored_spec(project, FITTED) == ModelSpec.build(**outcome, predictors=["g", "age"])
    assert stored_spec(project, PINNED) == ModelSpec.build(**outcome, predictors=["g"])
    assert project[THRESHOLD] == 0.3


def test_what_is_saved_comes_back_the_same():
    entries = [
        Entry.new("answer", "−0,5", lesson="a", step="b", question="c", variant=2, basis="d"),
        Entry.new("note", 'Côte "北"\n\t🎲\\', replaces=("one", "two")),
    ]
    reading = {"options": {"missing": ["-99"]}}
    files = [carried("empty", b""), CarriedFile("é.sav", "other", AT, reading, bytes(range(256)))]
    work = SavedWork(entries, {"projects/upload%3Aé.sav/threshold": "0.3"}, files)
    raw, left_out = write_work_file(work)
    assert left_out == [] and read_work_file(raw) == work


def test_the_largest_files_are_left_out_so_that_the_rest_can_be_uploaded_again():
    sizes = {"large": MAX_BYTES // 2, "medium": MAX_BYTES // 3, "small": 10}
    files = [carried(name, noise(size)) for name, size in sizes.items()]
    entries = [Entry.new("answer", "1")]
    raw, left_out = write_work_file(SavedWork(entries, {}, files))
    saved = read_work_file(raw)
    assert left_out == ["large"] and len(raw) <= MAX_BYTES and saved.entries == entries
    assert [(file.name, len(file.content)) for file in saved.files] == [
        (name, sizes[name]) for name in ("small", "medium")
    ]


def test_a_file_that_only_just_fits_still_opens(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORK_BYTES", 2000)
    counts = set()
    for size in range(400, 1400):
        files = [carried("one", noise(size)), carried("other", noise(size))]
        raw, left_out = write_work_file(SavedWork([], {"tab": '"Code"'}, files))
        assert len(read_work_file(raw).files) + len(left_out) == 2
        counts.add(len(left_out))
    assert counts == {0, 1, 2}


def test_files_that_pack_well_are_left_out_if_they_could_not_be_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORK_UNPACKED_BYTES", 3000)
    files = [carried(name, bytes(1000)) for name in "abcd"]
    raw, left_out = write_work_file(SavedWork([], {}, files))
    assert left_out == ["d"] and read_work_file(raw).files == files[:3]


ENTRY = Entry.new("answer", "1").to_json()


def document(**changes):
    whole = {"entries": [ENTRY], "workbench": {}, "files": [packed()]}
    return json.dumps({"format": "oddsmith-work", "version": 2, **whole, **changes}).encode()


def packed(deflated=None, **changes):
    content = b64encode(deflated or zlib.compress(SIMULATED)).decode()
    return vars(carried("simulated.csv", content)) | changes


DAMAGED = {
    "empty": b"",
    "not text": b"\xff\xfe\x00",
    "nested": b"[" * 100_000,
    "cut short": document()[:-5],
    "a list": b"[]",
    "another format": document(format="other"),
    "version as text": document(version="1"),
    "version 0": document(version=0),
    **{
        f"version {version}, {fault}": document(version=version, entries=entries)
        for version in (1, 2)
        for fault, entries in {
            "no list of entries": {},
            "half an entry": [ENTRY, {"id": "a"}],
            "text as a number": [ENTRY | {"text": 5}],
            "variant as text": [ENTRY | {"variant": "x"}],
        }.items()
    },
    "no workbench": document(workbench=None),
    "a choice that is not text": document(workbench={"tab": 5}),
    "half a character": document(workbench={"tab": "\ud800"}),
    "no files": document(files=None),
    "half a file": document(files=[packed(), {"content": ""}]),
    "name as a number": document(files=[packed(name=5)]),
    "reading as a number": document(files=[packed(reading=5)]),
    "not base 64": document(files=[packed(content="é")]),
    "not compressed": document(files=[packed(SIMULATED)]),
    "content cut short": document(files=[packed(zlib.compress(SIMULATED)[:-1])]),
    "wrong checksum": document(files=[packed(zlib.compress(SIMULATED)[:-4] + bytes(4))]),
}


def test_the_file_that_the_others_damage_is_sound():
    assert read_work_file(document()).files == [carried("simulated.csv", SIMULATED)]


@pytest.mark.parametrize("fault", DAMAGED)
def test_a_damaged_file_is_refused(fault):
    with pytest.raises(InputError, match="damaged"):
        read_work_file(DAMAGED[fault])


def test_a_newer_file_is_refused():
    with pytest.raises(InputError, match="newer Oddsmith"):
        read_work_file(document(version=4))


def test_a_file_over_the_upload_limit_is_refused():
    with pytest.raises(InputError, match="larger than any saved work"):
        read_work_file(document(files=[packed(content="A" * MAX_BYTES)]))


@pytest.mark.parametrize("version", [1, 2])
def test_more_text_than_a_browser_stores_is_refused(version):
    entries = [ENTRY | {"text": "x" * MAX_WORK_TEXT_BYTES}]
    with pytest.raises(InputError, match="larger than any saved work"):
        read_work_file(document(version=version, entries=entries))


def zeros(size):
    packer, block = zlib.compressobj(1), bytes(1 << 20)
    blocks = [block] * (size // len(block)) + [bytes(size % len(block))]
    return packed(b"".join(map(packer.compress, blocks)) + packer.flush())


def test_a_zip_bomb_is_refused_without_being_unpacked():
    raw = document(files=[zeros(6 * MAX_BYTES)])
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="damaged"):
            read_work_file(raw)
        # zlib holds what it has unpacked twice, as it joins the pieces.
        assert tracemalloc.get_traced_memory()[1] < 3 * MAX_BYTES
    finally:
        tracemalloc.stop()


def test_unpacked_files_are_limited_singly_and_together():
    four = [zeros(MAX_BYTES)] * 4
    sizes = [len(file.content) for file in read_work_file(document(files=four)).files]
    assert sizes == [MAX_BYTES] * 4
    for files in ([zeros(MAX_BYTES + 1)], [*four, zeros(1)]):
        with pytest.raises(InputError, match="damaged"):
            read_work_file(document(files=files))
