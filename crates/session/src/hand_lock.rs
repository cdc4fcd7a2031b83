//! Encrypting a deal's shares so that a guest can read them, and the host that saved them cannot.
//!
//! This is NaCl's `crypto_box`. It needs a public key, and not a shared one, because a host that has
//! restarted must be able to lock a new deal for guests who have not yet come back.

use crypto_box::aead::Aead;
use crypto_box::{Nonce, PublicKey, SalsaBox, SecretKey};
use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};

use crate::{HandKey, HandLock, Share};

/// A deal's shares, which only one guest's [`HandKey`] opens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockedShares {
    /// The public half of a key that was used for this alone, and then forgotten.
    sender: HandLock,
    #[serde(with = "hex")]
    ciphertext: Vec<u8>,
}

impl HandKey {
    pub fn lock(&self) -> HandLock {
        HandLock(SecretKey::from(self.0).public_key().to_bytes())
    }

    fn box_with(&self, other: HandLock) -> SalsaBox {
        SalsaBox::new(&PublicKey::from(other.0), &SecretKey::from(self.0))
    }
}

impl LockedShares {
    pub(crate) fn new(shares: &[Option<Share>], lock: HandLock, rng: &mut impl CryptoRng) -> Self {
        let sender = HandKey(rng.random());
        let plain = serde_json::to_vec(shares).expect("shares are written as strings");
        // A key that encrypts one message needs no fresh nonce.
        let ciphertext = sender.box_with(lock).encrypt(&Nonce::default(), &plain[..]);
        Self { sender: sender.lock(), ciphertext: ciphertext.expect("a `Vec` can grow") }
    }

    /// `None` if these were locked for another guest.
    pub(crate) fn open(&self, key: HandKey) -> Option<Vec<Option<Share>>> {
        let plain = key.box_with(self.sender).decrypt(&Nonce::default(), &self.ciphertext[..]);
        serde_json::from_slice(&plain.ok()?).ok()
    }
}
