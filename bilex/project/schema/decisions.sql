-- The log. Rows are only ever added: an undo is an action that names the one it cancels.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    made_at TEXT NOT NULL,
    summary TEXT NOT NULL,
    token TEXT UNIQUE,  -- chosen by a browser, so that an action sent twice is kept once
    undoes INTEGER UNIQUE REFERENCES actions
);
CREATE INDEX actions_by_kind ON actions (kind);
CREATE INDEX actions_by_reviewer ON actions (reviewer, made_at);

-- A decision on one word leaves the other language's columns empty. Keys are folded words.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL REFERENCES actions,
    kind TEXT NOT NULL,
    entry TEXT NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL,
    detail TEXT  -- JSON
);
CREATE INDEX decisions_by_action ON decisions (action);
CREATE INDEX decisions_by_kind ON decisions (kind);
CREATE INDEX decisions_by_source ON decisions (source_key);
CREATE INDEX decisions_by_target ON decisions (target_key);

CREATE TRIGGER actions_stay BEFORE DELETE ON actions
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER actions_never_change BEFORE UPDATE ON actions
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER decisions_stay BEFORE DELETE ON decisions
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE VIEW standing_decisions AS
SELECT decisions.*, actions.kind AS action_kind, reviewer, made_at
FROM decisions JOIN actions ON actions.id = action
WHERE NOT EXISTS (SELECT 1 FROM actions AS undo WHERE undo.undoes = decisions.action);

-- What the log comes to, brought up to date in the transaction that adds to it.
CREATE TABLE pairs (
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    headword TEXT NOT NULL,  -- as the entry writes the source word
    translation TEXT NOT NULL,  -- as the entry writes the target word
    status TEXT NOT NULL CHECK (status IN ('accepted', 'bulk', 'rejected', 'disputed')),
    accepts INTEGER NOT NULL,  -- reviewers who checked the pair and accepted it
    rejects INTEGER NOT NULL,
    PRIMARY KEY (source_key, target_key)
) WITHOUT ROWID;
CREATE INDEX pairs_by_target ON pairs (target_key, status);
CREATE INDEX pairs_by_status ON pairs (status);
CREATE INDEX pairs_judged_twice ON pairs (accepts, rejects) WHERE accepts + rejects > 1;

CREATE TABLE entries (
    source_key TEXT NOT NULL,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    headword TEXT NOT NULL,
    wording TEXT NOT NULL,  -- JSON
    PRIMARY KEY (source_key, position)
) WITHOUT ROWID;
CREATE INDEX entries_by_id ON entries (id);

-- The desk's own state. Losing it loses no decision.
CREATE TABLE queue_choices (reviewer TEXT PRIMARY KEY, choice TEXT NOT NULL);
CREATE TABLE claims (
    id INTEGER PRIMARY KEY,
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    reviewer TEXT NOT NULL,
    renewed_at REAL NOT NULL,
    UNIQUE (language, word)
);
