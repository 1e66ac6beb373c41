//! The macros of trench. Use them through `trench-runtime`.
