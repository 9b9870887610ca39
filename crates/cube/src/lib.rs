//! Position counts, bounds and solutions for twisty puzzles.
