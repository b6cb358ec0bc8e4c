import streamlit as st

from bilex.project import demo
from bilex.project.runs import finished_runs
from bilex.ui import typeset
from bilex.ui.evaluation_views import show_methods, show_misses, show_run
from bilex.ui.paper_figures import show_papers
from bilex.ui.session import current_folder
from bilex.ui.views import title_with_views

VIEWS = {"Run": show_run, "Methods": show_methods, "Misses": show_misses, "Papers": show_papers}

view = title_with_views("Evaluate", list(VIEWS))
folder = current_folder()
if runs := finished_runs(folder):
    with st.container():
        VIEWS[view](folder, runs)
    notice = demo.NOTICE if demo.is_demo(folder.path) else ""
    st.caption(f"{notice} To save a chart as a picture, point at it and use its toolbar.")
else:
    st.info("There is no run to evaluate yet.")
    st.page_link("pages/extract.py", label="Extract candidates →")
typeset.use_style()
