import pytest

from oddsmith.gradebook.canvas import sender_of


@pytest.mark.parametrize(
    ("file", "name", "late", "canvas_id"),
    [
        ("lastfirst_1234_56789_first_last_03.txt", "lastfirst", False, "1234"),
        ("a/lastfirst_LATE_1234_56789_first_last_03-1.txt", "lastfirst", True, "1234"),
        ("lastfirst_late_1234_56789_work.R", "lastfirst", True, "1234"),
        ("last--first_1234_56789_work.txt", "last--first", False, "1234"),
        ("last--first-late_1234_56789_work.txt", "last--first", True, "1234"),
        ("last_first_1234_56789_work.txt", "last_first", False, "1234"),
        ("lastfirst_1234_56789_sorry_LATE_7_8_03.txt", "lastfirst", False, "1234"),
        ("slate_1234_56789_work.txt", "slate", False, "1234"),
        ("lastfirst_LATE_1234_text.html", "lastfirst", True, "1234"),
        ("LATE_anon_aB3xZ_56789_work.txt", "anon_aB3xZ", True, ""),
        ("anon_12345_56789_work.txt", "anon_12345", False, ""),
        ("first_last_03.txt", "first last", False, ""),
        ("first_late_03.txt", "first late", False, ""),
        ("first_last_LATE_03.txt", "first last", True, ""),
        ("first_last_03 (1).txt", "first last", False, ""),
        ("first_last_03.R.txt", "first last", False, ""),
        ("first_last_03_2027_v2.txt", "first last 03 2027 v2", False, ""),
        ("ana_lee_608_03_preclass.txt", "ana lee 608 03 preclass", False, ""),
        ("first_last_608_3_preclass.txt", "first last 608 3 preclass", False, ""),
        ("first_last_2027_10_15_final.txt", "first last 2027 10 15 final", False, ""),
        ("group_1_123_456_a.txt", "group_1", False, "123"),
        ("group_1_LATE_123_456_a.txt", "group_1", True, "123"),
        ("group_1_123_text.html", "group_1", False, "123"),
        ("group1_123_456_7_a.txt", "group1", False, "123"),
        ("lastfirst_1234_56789_608_03_preclass.txt", "lastfirst", False, "1234"),
        ("lastfirst_1234_56789_20270105_work.txt", "lastfirst", False, "1234"),
        ("lastfirst_LATE_7_456_2027_work.txt", "lastfirst", True, "7"),
    ],
)
def test_the_file_name_gives_the_student_and_their_lateness(file, name, late, canvas_id):
    sender = sender_of(file, "03")
    assert (sender.name, sender.late, sender.canvas_id) == (name, late, canvas_id)


@pytest.mark.parametrize(
    ("file", "is_unsure"),
    [
        ("lastfirst_1234_56789_first_last_03.txt", False),
        ("lastfirst_1234_56789_608_preclass.txt", False),
        ("group_1_LATE_123_456_a.txt", False),
        ("group_1_123_456_a.txt", True),
        ("team_2027_123_456_a.txt", True),
        ("first_2027_10_15.txt", True),
    ],
)
def test_numbers_that_can_be_read_in_two_ways_are_noted(file, is_unsure):
    assert sender_of(file, "03").is_unsure == is_unsure
