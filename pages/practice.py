import streamlit as st

from oddsmith.ui.practice import show_practice

with st.container(key="reading"):
    show_practice()
