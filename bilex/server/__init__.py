"""The web server around the pages: how it starts, whom it answers, and who is signed in."""
