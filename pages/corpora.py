import streamlit as st

from bilex.ui.corpus_files import file_panel, local_paths, uploaded_paths
from bilex.ui.corpus_list import corpus_list
from bilex.ui.corpus_opus import opus_panel
from bilex.ui.jobs import job_panel
from bilex.ui.session import current_folder, may_read_server_files

st.title("Corpora")
folder = current_folder()
with st.container():
    job_panel(folder)
with st.container():
    corpus_list(folder)

st.subheader("Add a corpus")
origins = ["Upload", *(["This computer"] if may_read_server_files() else []), "OPUS"]
origin = st.segmented_control(
    "From", origins, default="Upload", required=True, label_visibility="collapsed"
)
if origin == "OPUS":
    opus_panel(folder)
elif origin == "Upload":
    file_panel(folder, uploaded_paths())
else:
    file_panel(folder, local_paths())
