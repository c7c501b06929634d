//! What every screen shares: keys in, a draw list and sounds out.
