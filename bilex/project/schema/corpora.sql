CREATE TABLE corpora (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    languages TEXT NOT NULL,  -- one code, or two with a space between
    sentences INTEGER NOT NULL,
    added_at TEXT NOT NULL,
    directory TEXT NOT NULL  -- under corpora/, and never used again
);
