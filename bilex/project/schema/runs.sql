CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    settings TEXT NOT NULL,  -- JSON
    measured_on TEXT NOT NULL,
    started_at TEXT NOT NULL,
    seconds REAL,  -- NULL until the run has finished
    kept_epoch INTEGER,
    directory TEXT NOT NULL  -- under runs/
);

CREATE TABLE epochs (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    epoch INTEGER NOT NULL,
    change REAL,  -- the share of frequent headwords whose first candidate changed
    bands TEXT NOT NULL,  -- JSON: each band's figures
    PRIMARY KEY (run, epoch)
);
