import random

from oddsmith.course.progress import Entry, Progress
from oddsmith.course.work_file import SavedWork, read_work_file, write_work_file

NOTE = {"kind": "note", "lesson": "pre-class", "step": "q1"}


def write(progress, text):
    """As the browser does, given the versions that the server names."""
    entry = Entry.new(text=text, replaces=tuple(progress.versions(**NOTE)), **NOTE)
    progress.merge([entry])
    return entry


def saved(progress):
    raw, _ = write_work_file(SavedWork(list(progress.entries.values())))
    return read_work_file(raw).entries


def test_restoring_an_old_copy_does_not_bring_back_an_old_note():
    progress = Progress()
    write(progress, "first")
    old = saved(progress)
    write(progress, "second")
    write(progress, "third")
    progress = Progress(saved(progress))
    assert progress.merge(old) == []
    assert progress.text(**NOTE) == "third"


def test_notes_written_apart_are_both_kept_in_any_order():
    here = Progress()
    entries = [write(here, "start")]
    there = Progress(entries)
    entries += [write(here, "from here"), write(there, "from there")]
    for seed in range(6):
        random.Random(seed).shuffle(entries)
        assert Progress(entries).text(**NOTE) == "from here\n\nfrom there"


def test_the_next_version_replaces_all_that_were_written_apart():
    apart = [write(Progress(), "from here"), write(Progress(), "from there")]
    joined = write(Progress(apart), "joined")
    assert Progress([*apart, joined]).text(**NOTE) == "joined"
    assert Progress([joined, *apart]).text(**NOTE) == "joined"
