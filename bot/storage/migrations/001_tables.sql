CREATE TABLE tables (
    id       INTEGER PRIMARY KEY, -- its channel
    guild    INTEGER,             -- NULL in a DM
    revision INTEGER NOT NULL,
    step     INTEGER NOT NULL,    -- the snapshot that is current
    deadline REAL,
    desk     BLOB NOT NULL
);
CREATE INDEX tables_by_guild ON tables (guild);
CREATE INDEX tables_by_deadline ON tables (deadline) WHERE deadline IS NOT NULL;

-- A ring for each table: a new step overwrites the oldest undo point.
CREATE TABLE snapshots (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    slot     INTEGER NOT NULL,
    step     INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    format   INTEGER NOT NULL,
    state    BLOB NOT NULL,
    UNIQUE (table_id, slot)
);

CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    public   INTEGER NOT NULL,
    names    TEXT NOT NULL,
    actor    INTEGER,
    secret   INTEGER NOT NULL,
    undone   INTEGER NOT NULL,
    title    TEXT NOT NULL,
    events   BLOB NOT NULL
);
-- Holds what the log is filtered by, so that a search never reads the events.
CREATE INDEX log_by_table ON log (table_id, id, public, names);

CREATE TABLE links (
    channel  INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE
);

CREATE TABLE homebrew (
    scope      INTEGER NOT NULL, -- a server, or a DM's channel
    name       TEXT NOT NULL,
    expression TEXT NOT NULL,
    is_roll    INTEGER NOT NULL,
    author     INTEGER,
    PRIMARY KEY (scope, name)
) WITHOUT ROWID;

CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    at    REAL NOT NULL
);

-- Inserting into this view saves one action. A single statement is a transaction of its own, so every table can
-- share one connection with no lock around it, and a save is one trip to the database thread.
CREATE VIEW saves (
    table_id, guild, base, revision, deadline, desk, toggled,
    slot, step, entry, format, state,
    id, public, names, actor, secret, undone, title, events
) AS VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

CREATE TRIGGER save INSTEAD OF INSERT ON saves
BEGIN
    SELECT RAISE(ABORT, 'stale') WHERE NEW.base != coalesce((SELECT revision FROM tables WHERE id = NEW.table_id), 0);

    INSERT INTO tables VALUES (NEW.table_id, NEW.guild, NEW.revision, NEW.step, NEW.deadline, NEW.desk)
    ON CONFLICT (id) DO UPDATE SET revision = NEW.revision, step = NEW.step, deadline = NEW.deadline, desk = NEW.desk;

    INSERT INTO snapshots SELECT NEW.table_id, NEW.slot, NEW.step, NEW.entry, NEW.format, NEW.state
    WHERE NEW.state IS NOT NULL
    ON CONFLICT (table_id, slot) DO UPDATE SET step = NEW.step, entry = NEW.entry, format = NEW.format, state = NEW.state;

    INSERT INTO log
    SELECT NEW.table_id, NEW.id, NEW.public, NEW.names, NEW.actor, NEW.secret, NEW.undone, NEW.title, NEW.events
    WHERE NEW.id IS NOT NULL;

    UPDATE log SET undone = NOT undone WHERE table_id = NEW.table_id AND id = NEW.toggled;
END;
