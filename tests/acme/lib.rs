//! Lets the tests' relay be built. It has no TLS, so none of this is ever called.

pub use earlier::*;
