use std::time::Duration;

/// What a server allows. An address is an IPv4 address, or an IPv6 network of 64 bits.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub tables: usize,
    pub tables_per_address: usize,
    pub connections: usize,
    pub connections_per_address: usize,
    /// How long the computer thinks about a move.
    pub think: Duration,
    /// How long a game is kept after its last change, in time for which the server ran.
    pub keep: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            tables: 10_000,
            tables_per_address: 100,
            connections: 5000,
            connections_per_address: 100,
            think: Duration::from_millis(100),
            keep: Duration::from_secs(30 * 24 * 60 * 60),
        }
    }
}
