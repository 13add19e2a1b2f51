import streamlit as st

from oddsmith.course.library import library
from oddsmith.datasets.catalog import served
from oddsmith.datasets.links import example
from oddsmith.display.parts import Text
from oddsmith.topics.curves import fit_curves
from oddsmith.ui.addresses import page
from oddsmith.ui.keeping import ask_for_a_copy
from oddsmith.ui.lesson_path import show_path, start_button
from oddsmith.ui.live.parts import link_to_join
from oddsmith.ui.parts import show
from oddsmith.ui.store.work import saved_work

work = saved_work()

with st.container(key="reading"):
    st.title("Oddsmith", anchor=False)
    st.markdown(
        "Learn **logistic regression**, the usual way to predict a yes or a no, by doing it. "
        "Fit a line and a curve side by side, see where each goes wrong, and get the same "
        "numbers as R. There is no account: your work is saved in this browser."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        start_button(work.progress)
        st.page_link(page("workbench"), label="Or try your own data")
        link_to_join()
    with st.container():
        ask_for_a_copy()

    rats = served("rats")
    picture, _ = fit_curves(rats.both_models(example("rats").spec), together=True)
    story = (
        "Do flats far from the centre have fewer rats? A line can fall below 0; the curve cannot."
    )
    show([picture, Text(story + " Simulated data." * rats.simulated, "caption")], "picture")

    st.header("The lessons", anchor=False)
    show_path(work.progress)
    for name in library().broken:
        st.caption(
            f"The lesson `{name}` has a fault and is not shown. `oddsmith check` says where."
        )

    st.header("Beyond the lessons", anchor=False)
    others = {
        "workbench": ("Workbench", "Upload a file, compare the two models and drag the threshold."),
        "practice": ("Practice", "Fresh problems for as long as you like, weakest skills first."),
        "my-work": ("My work", "See your progress, make your hand-in or move to another computer."),
        "gradebook": (
            "Gradebook",
            "For instructors: grade the hand-ins and see the class's mistakes.",
        ),
    }
    for column, (address, (label, about)) in zip(st.columns(4), others.items(), strict=True):
        with column, st.container(gap=None):
            st.page_link(page(address), label=label)
            st.caption(about)
