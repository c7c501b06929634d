-- What became of each write that had an idempotency key.
CREATE TABLE receipts (
    key_hash BYTEA PRIMARY KEY,
    request_hash BYTEA NOT NULL,
    pet BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    is_new BOOLEAN NOT NULL,
    made_at BIGINT NOT NULL
);

CREATE INDEX receipts_by_age ON receipts (made_at);

-- Whoever could change pets before this migration still can.
DO $$
DECLARE
    writer TEXT;
BEGIN
    FOR writer IN
        SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
        FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        WHERE pg_class.oid = 'pets'::regclass AND privilege_type = 'UPDATE'
    LOOP
        EXECUTE 'GRANT SELECT, INSERT, DELETE ON receipts TO ' || writer;
    END LOOP;
END $$;
