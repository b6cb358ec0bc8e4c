import streamlit as st

from bilex.project.runs import open_run
from bilex.review.lookup import Word, find_words
from bilex.review.profile import Profile
from bilex.review.walkthrough import runs_to_follow, telling_words
from bilex.text.languages import language_name
from bilex.ui import typeset
from bilex.ui.method_steps import Walk, show_steps
from bilex.ui.run_choice import choose_run
from bilex.ui.session import current_folder
from bilex.ui.word_search import search_box, word_links

top = st.container(horizontal=True, vertical_alignment="center")
top.title("Method", anchor=False)
folder = current_folder()
typeset.use_style()
if not (runs := runs_to_follow(folder)):
    st.info("This page follows a word through a run of the Iterative or Best method: make one.")
    st.page_link("pages/extract.py", label="Extract candidates →")
    st.stop()

with top:
    run = open_run(folder, choose_run(runs, "followed").id)
    language = run.languages[0]
    typed = search_box(f"A {language_name(language)} word to follow")
suggested = [Word(text, language) for text in telling_words(run)]
found = [
    word
    for word in find_words(folder, typed, language, only=language)
    if run.headwords.find(word.text) is not None
]
if words := found if typed else suggested:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(width="content"):
            typeset.show(typeset.tag("h2", typeset.word(*words[0])))
        word_links("Or follow", list(dict.fromkeys([*words, *suggested]))[1:9])
    show_steps(Walk(Profile(folder, words[0]), run))
elif typed:
    st.info(f"{typeset.label(typed)} is not a {language_name(language)} headword of this run.")
    word_links("Try one of these", suggested)
else:
    st.info("Type a word to follow it from its sentences to its candidates.")
