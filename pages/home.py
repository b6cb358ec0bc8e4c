import streamlit as st

st.title("bilex")
