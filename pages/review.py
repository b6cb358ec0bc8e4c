import streamlit as st

from bilex.review.queues import chosen_run, stored_choice
from bilex.ui import desk
from bilex.ui.session import current_folder, reviewer
from bilex.ui.views import title_with_views

view = title_with_views("Review", ("Cards", "Table", "Progress"))
folder = current_folder()
run = chosen_run(folder, stored_choice(folder, reviewer()))
if run is None:
    st.info("There are no candidates to review yet.")
    st.page_link("pages/extract.py", label="Extract some from the corpora")
elif view == "Cards":
    desk.show("review", folder, reviewer())
elif view == "Table":
    from bilex.ui.review_table import review_table  # the cards need no pandas

    review_table(folder, run, reviewer())
else:
    from bilex.ui.review_progress import review_progress

    review_progress(folder, run, reviewer())
