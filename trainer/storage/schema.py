"""The tables. To change them, append a migration: one that has been released is never edited."""

APPLICATION_ID = 0x45554348  # "EUCH"

MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE answers (
            id INTEGER PRIMARY KEY,
            at TEXT NOT NULL,            -- ISO 8601, local time with its offset
            source TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            kind TEXT NOT NULL,
            themes TEXT NOT NULL,        -- ids, with spaces between
            action TEXT NOT NULL,
            best TEXT NOT NULL,
            is_right INTEGER NOT NULL,
            loss REAL NOT NULL,
            is_first_try INTEGER NOT NULL,
            rating REAL,                 -- the player's, after a rated answer
            rating_change REAL,
            hand TEXT NOT NULL
        )""",
        "CREATE INDEX answers_by_puzzle ON answers (puzzle)",
        "CREATE INDEX rated_answers ON answers (id) WHERE rating IS NOT NULL",
        """CREATE TABLE daily (
            date TEXT NOT NULL,
            number INTEGER NOT NULL,
            answer INTEGER NOT NULL REFERENCES answers,
            PRIMARY KEY (date, number)
        )""",
        """CREATE TABLE mistakes (
            id TEXT PRIMARY KEY,         -- the puzzle's
            puzzle TEXT NOT NULL,        -- as a line of the bank
            memory TEXT NOT NULL,        -- an FSRS card, as JSON
            due REAL NOT NULL,           -- Unix time
            returns INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE TABLE quizzes (id TEXT PRIMARY KEY, started REAL NOT NULL, plan TEXT NOT NULL)",
        """CREATE TABLE questions (
            quiz TEXT NOT NULL REFERENCES quizzes ON DELETE CASCADE,
            number INTEGER NOT NULL,
            source TEXT NOT NULL,
            hand TEXT NOT NULL,
            puzzle TEXT,                 -- for the player's own decision, NULL until it is answered
            at_table TEXT,               -- what was done in the player's own game
            answer INTEGER REFERENCES answers,
            PRIMARY KEY (quiz, number)
        )""",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            file TEXT NOT NULL,
            settings TEXT NOT NULL,
            moves TEXT NOT NULL DEFAULT '[]',
            rethink TEXT
        )""",
    ],
    [
        """CREATE TABLE evenings (
            id TEXT NOT NULL,            -- shared by the versions of one evening
            hands INTEGER NOT NULL,
            address TEXT NOT NULL,
            edits TEXT NOT NULL,         -- JSON
            changed INTEGER NOT NULL     -- Unix time, in milliseconds
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL, changed INTEGER NOT NULL)",
    ],
    [
        """CREATE TABLE players (
            id TEXT PRIMARY KEY,         -- the name, whatever its case
            name TEXT NOT NULL,
            leanings TEXT NOT NULL,      -- offsets from the common player, as in a hand file
            words TEXT NOT NULL,
            changed REAL NOT NULL        -- Unix time
        )""",
    ],
    [
        "ALTER TABLE games ADD COLUMN played INTEGER NOT NULL DEFAULT 0",  # highest for the one last played here
        "CREATE TABLE helped (game INTEGER NOT NULL, hand INTEGER NOT NULL, move INTEGER NOT NULL)",
    ],
    [
        """CREATE TABLE readings (
            at TEXT NOT NULL,            -- ISO 8601, local time with its offset
            lesson TEXT NOT NULL,
            question TEXT NOT NULL,
            answer INTEGER NOT NULL,     -- its place among the options
            is_right INTEGER NOT NULL
        )""",
    ],
]
