import streamlit as st

from bilex.project.corpora import list_corpora
from bilex.review.lookup import find_words
from bilex.review.profile import Profile
from bilex.text.languages import language_name
from bilex.ui import typeset
from bilex.ui.session import current_folder, reviewer
from bilex.ui.word_profile import show_profile
from bilex.ui.word_search import prepare_in_background, search_box, word_links

top = st.container(horizontal=True, vertical_alignment="center")
top.title("Word", anchor=False)
folder = current_folder()
typeset.use_style()
languages = f"{language_name(folder.source)} or {language_name(folder.target)}"
with top:
    typed = search_box(f"A word in {languages}, in any form, or its first letters")

if matches := find_words(folder, typed, st.query_params.get("language")):
    with st.container():
        word_links("Other matches", matches[1:])
    show_profile(Profile(folder, matches[0]), reviewer())
elif not list_corpora(folder):
    st.info("There are no words to look up yet.")
    st.page_link("pages/corpora.py", label="Load a corpus")
elif typed:
    st.info(
        f"No {languages} corpus holds {typeset.label(typed)}, or a word that starts so: "
        "check the spelling, or add text that uses it."
    )
else:
    st.write(
        "Type a word and press Enter to see its neighbours, its candidates and their evidence."
    )
    prepare_in_background(folder)
