//! The arithmetic of all four systems.
