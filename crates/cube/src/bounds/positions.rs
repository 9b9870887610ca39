//! Counts a cube's positions orbit by orbit.
//!
//! An odd cube is held by its centres and an even one by a corner, so turning the whole cube makes
//! no new position.

use num_bigint::BigUint;

/// The positions of a cube with `size` layers. In the `supergroup` every centre sticker is marked,
/// so that both its place and its twist show.
pub(super) fn positions(size: u32, supergroup: bool) -> BigUint {
    let inner = size - 2;
    let wings = factorial(24).pow(inner / 2);
    // The corners and the wings fix the parity of each orbit of marked centres.
    let centre_orbit = factorial(24) / if supergroup { 2_u32 } else { 24_u32.pow(6) };
    let centres = centre_orbit.pow(inner * inner / 4);
    let skeleton = if size.is_multiple_of(2) {
        factorial(7) * 3_u32.pow(6)
    } else {
        let face_twists = if supergroup { 4_u32.pow(6) / 2 } else { 1 };
        factorial(8) * 3_u32.pow(7) * (factorial(12) / 2_u32) * 2_u32.pow(11) * face_twists
    };
    skeleton * wings * centres
}

fn factorial(n: u32) -> BigUint {
    (1..=n).product()
}
