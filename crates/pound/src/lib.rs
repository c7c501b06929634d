//! The pound's pets, stored in SQLite or PostgreSQL.
