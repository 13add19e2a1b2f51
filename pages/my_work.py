import streamlit as st

from oddsmith.basics.wording import counted
from oddsmith.course.library import library
from oddsmith.ui.addresses import page
from oddsmith.ui.file_list import show_kept_files
from oddsmith.ui.hand_in import show_hand_in
from oddsmith.ui.keeping import ask_for_a_copy, say_if_cleared, show_keeping
from oddsmith.ui.own_work import show_notes, show_progress
from oddsmith.ui.parts import explained, say
from oddsmith.ui.practice import show_mastery
from oddsmith.ui.store.work import saved_work

work = saved_work()

with st.container(key="reading"):
    st.title("My work", anchor=False)
    with st.container():
        say_if_cleared()
        ask_for_a_copy()
        if work.unreadable:
            say(
                f"This browser also holds {counted(work.unreadable, 'saved item')} that cannot be "
                "read: damaged, or from a newer Oddsmith. What cannot be read is left as it is, "
                "and is not in your hand-in or your saved file.",
                "warning",
            )
    if lessons := {name: lesson for name, lesson in library().lessons.items() if lesson.numbered}:
        # A student who comes from the end of a lesson has come to hand it in.
        sections = (show_progress, show_hand_in)
        for section in reversed(sections) if "lesson" in st.query_params else sections:
            with explained():
                section(lessons, work.progress)
    st.header("Practice", anchor=False)
    with st.expander("How each skill stands"):
        show_mastery(work.progress)
    st.page_link(page("practice"), label="Practice your weakest skills", width="stretch")
    show_notes(library().lessons, work.progress)
    show_kept_files()
    show_keeping()
