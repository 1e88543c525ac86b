//! The workbench, driven by its keys.
