//! Tests that run the real program, as one binary so that they link once.

mod command_line;
mod sandbox;
