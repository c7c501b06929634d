//! Idempotency keys: a write that is sent again is answered from its receipt, and not done again.

use creature::care::{Micros, SECOND};
use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::sql::Row;
use crate::{Caller, Error, Id, PetSnapshot, Written};

/// A receipt is kept for at least this long.
pub(crate) const LIFETIME: Micros = 24 * 60 * 60 * SECOND;

pub(crate) const FIND: &str =
    "SELECT request_hash, pet, revision, is_new FROM receipts WHERE key_hash = $1";
pub(crate) const ADD: &str = "INSERT INTO receipts \
    (key_hash, request_hash, pet, revision, is_new, made_at) VALUES ($1, $2, $3, $4, $5, $6)";
/// One write in this many clears old receipts away, and more than have been made since.
pub(crate) const EXPIRE_EVERY: usize = 256;
pub(crate) const EXPIRE: &str = "DELETE FROM receipts WHERE key_hash IN \
    (SELECT key_hash FROM receipts WHERE made_at < $1 ORDER BY made_at LIMIT 1024)";

/// A client's name for one write.
#[derive(Debug, Clone)]
pub struct WriteKey {
    pub(crate) key_hash: Vec<u8>,
    pub(crate) request_hash: Vec<u8>,
}

impl WriteKey {
    /// Each keeper has keys of their own. `request` is whatever tells one write from another.
    pub fn new(key: &[u8], caller: Caller, request: &str) -> Self {
        let keeper = caller.keeper().unwrap_or(-1).to_be_bytes();
        let key_hash = Sha256::new_with_prefix(keeper).chain_update(key).finalize().to_vec();
        Self { key_hash, request_hash: Sha256::digest(request).to_vec() }
    }

    /// Two keys that share one only wait for each other.
    pub(crate) fn lock_number(&self) -> i64 {
        i64::from_be_bytes(std::array::from_fn(|index| self.key_hash[index]))
    }
}

pub(crate) struct Receipt {
    pub(crate) pet: Id,
    revision: i64,
    is_new: bool,
}

impl Receipt {
    /// Reads what [`FIND`] found for `key`.
    pub(crate) fn read(row: &impl Row, key: &WriteKey) -> Result<Self> {
        if row.at::<Vec<u8>>(0)? != key.request_hash {
            return Err(Error::KeyReused);
        }
        Ok(Self { pet: row.at(1)?, revision: row.at(2)?, is_new: row.at(3)? })
    }

    /// The first answer again, with the pet as it is stored now.
    pub(crate) fn answer(self, stored: Option<PetSnapshot>) -> Result<Written> {
        let snapshot = stored.ok_or(Error::NoSuchPet(self.pet))?;
        Ok(Written { snapshot, revision: self.revision, is_new: self.is_new })
    }
}

/// The values for [`ADD`], as references for either driver.
macro_rules! values {
    ($key:expr, $written:expr) => {
        [
            &$key.key_hash,
            &$key.request_hash,
            &$written.snapshot.record.id,
            &$written.revision,
            &$written.is_new,
            &$written.snapshot.now,
        ]
    };
}
pub(crate) use values;
