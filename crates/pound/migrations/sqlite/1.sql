-- Moments are microseconds since 1970. A row is its pet as it was at `since`.
CREATE TABLE keepers (
    id INTEGER PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE
) STRICT;

CREATE TABLE pets (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    looks INTEGER NOT NULL,
    keeper INTEGER REFERENCES keepers,
    revision INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    alive INTEGER NOT NULL,
    age INTEGER NOT NULL,
    hunger INTEGER NOT NULL,
    happiness INTEGER NOT NULL,
    mess INTEGER NOT NULL,
    sick INTEGER NOT NULL,
    filthy_for INTEGER NOT NULL,
    neglect INTEGER NOT NULL,
    pace INTEGER NOT NULL CHECK (pace > 0),
    since INTEGER NOT NULL,
    progress INTEGER NOT NULL,
    awake_until INTEGER NOT NULL,
    dies_at INTEGER
) STRICT;

CREATE INDEX living_pets ON pets (id) WHERE alive;
CREATE INDEX dead_or_doomed_pets ON pets (id) WHERE dies_at IS NOT NULL;
CREATE INDEX kept_pets ON pets (keeper, id) WHERE keeper IS NOT NULL;

-- An adopted egg stays, so that a late adopter is told so and a found egg arrives only once.
CREATE TABLE eggs (
    id INTEGER PRIMARY KEY,
    looks INTEGER NOT NULL,
    found_key TEXT UNIQUE,
    adopted INTEGER NOT NULL DEFAULT FALSE
) STRICT;

CREATE INDEX eggs_on_offer ON eggs ((found_key IS NOT NULL), id) WHERE NOT adopted;
