//! What lets guests in. A game on one device has none of it.

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{Code, InviteKey, TableNumber};

const GUESSES_FOR_A_CODE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Door {
    pub code: Code,
    pub invite_key: InviteKey,
    /// Wrong guesses at this code.
    wrong_guesses: u8,
}

/// Which of the table's two secrets a newcomer has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PasswordKind {
    Code,
    Invite,
}

/// The secret that a newcomer proves it has. It never crosses the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Password {
    Code(Code),
    Invite(InviteKey),
}

impl Password {
    pub fn kind(self) -> PasswordKind {
        match self {
            Self::Code(_) => PasswordKind::Code,
            Self::Invite(_) => PasswordKind::Invite,
        }
    }
}

impl Door {
    /// `table` is the table's number on a server.
    pub fn new(table: Option<TableNumber>, rng: &mut impl CryptoRng) -> Self {
        Self {
            code: Code::random(table, rng),
            invite_key: InviteKey(rng.random()),
            wrong_guesses: 0,
        }
    }

    pub fn password(&self, kind: PasswordKind) -> Password {
        match kind {
            PasswordKind::Code => Password::Code(self.code),
            PasswordKind::Invite => Password::Invite(self.invite_key),
        }
    }

    /// Changes the code once it has had its share of wrong guesses.
    pub(crate) fn count_wrong_guess(&mut self, rng: &mut impl CryptoRng) {
        self.wrong_guesses = self.wrong_guesses.saturating_add(1);
        if self.wrong_guesses >= GUESSES_FOR_A_CODE {
            self.change_code(rng);
        }
    }

    /// Lets nobody in by the old code or the old invite.
    pub(crate) fn change_both(&mut self, rng: &mut impl CryptoRng) {
        self.change_code(rng);
        self.invite_key = InviteKey(rng.random());
    }

    fn change_code(&mut self, rng: &mut impl CryptoRng) {
        let old = self.code;
        while self.code == old {
            self.code = Code::random(old.table, rng);
        }
        self.wrong_guesses = 0;
    }
}
