-- Seed and gold files. What is imported as accepted or rejected is in the log of decisions.
CREATE TABLE word_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('seed', 'gold')),
    made_at TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    summary TEXT NOT NULL
);
CREATE TABLE listed_pairs (
    list INTEGER NOT NULL REFERENCES word_lists ON DELETE CASCADE,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    band TEXT NOT NULL
);
CREATE INDEX listed_pairs_by_list ON listed_pairs (list);
