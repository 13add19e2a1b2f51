import streamlit as st

from oddsmith.course.library import library
from oddsmith.ui.lesson import show_lesson
from oddsmith.ui.parts import say

lesson_id = st.session_state["address"]

with st.container(key="reading"):
    if lesson_id in library().broken:
        st.title("This lesson needs mending")
        st.markdown("The other lessons still work. Please pass this on to your instructor:")
        for problem in library().broken[lesson_id]:
            say(
                f"{problem.place.file.name}, line {problem.place.line}: {problem.reason}", "warning"
            )
    else:
        show_lesson(library().lessons[lesson_id])
