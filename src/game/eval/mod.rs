//! Runs a pack's own code: expressions, lists, statements, rules and tables.

mod expressions;
mod lists;
mod loops;
mod statements;
