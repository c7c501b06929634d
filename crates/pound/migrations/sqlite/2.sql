-- What became of each write that had an idempotency key.
CREATE TABLE receipts (
    key_hash BLOB PRIMARY KEY,
    request_hash BLOB NOT NULL,
    pet INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    is_new INTEGER NOT NULL,
    made_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX receipts_by_age ON receipts (made_at);
