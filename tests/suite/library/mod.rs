//! The files, and the commands that read and write them.
