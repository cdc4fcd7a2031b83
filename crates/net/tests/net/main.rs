//! Network play within one process, over real QUIC on loopback and with discovery off.

mod bad_input;
mod cheating;
mod evening;
mod links;
mod older_protocols;
mod parsing;
mod peer;
mod raw;
mod relay_links;
mod relays;
mod saves;
mod secrets;
mod server;
mod serving;
mod table;
mod tap;
mod transcript;
