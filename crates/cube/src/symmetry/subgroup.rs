//! Multiplies symmetries out into a group, with as many of them as a limit allows.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::group::Symmetry;
use super::points::then;

/// Each renaming of the moves, with the member and the generator that it is the product of.
type Members = IndexMap<Vec<usize>, (usize, usize), FxBuildHasher>;

/// The group that grows from `identity`, as each of `offered` is taken in turn. One is passed over if
/// the group would have over `most` members. Also says whether the group has them all.
pub(super) fn greedy(
    identity: &Symmetry,
    offered: &[Symmetry],
    most: usize,
) -> (Vec<Symmetry>, bool) {
    let mut members = Members::from_iter([(identity.moves.clone(), (0, 0))]);
    let mut generators: Vec<&Symmetry> = vec![];
    let mut has_all = true;
    for symmetry in offered {
        if !members.contains_key(&symmetry.moves) {
            let old = members.len();
            generators.push(symmetry);
            if !close(&mut members, &generators, most) {
                members.truncate(old);
                generators.pop();
                has_all = false;
            }
        }
    }
    let mut all = vec![identity.clone()];
    for (moves, (member, generator)) in members.into_iter().skip(1) {
        all.push(Symmetry::new(moves, then(&all[member].sources, &generators[generator].sources)));
    }
    (all, has_all)
}

/// Adds all the products to a group that lacks only the last generator. Says whether it was allowed to.
fn close(members: &mut Members, generators: &[&Symmetry], most: usize) -> bool {
    let old = members.len();
    let mut member = 0;
    while member < members.len() {
        let known = if member < old { generators.len() - 1 } else { 0 };
        for (number, generator) in generators.iter().enumerate().skip(known) {
            let (moves, _) = members.get_index(member).expect("it is within the length");
            let product: Vec<_> = moves.iter().map(|&step| generator.moves[step]).collect();
            if !members.contains_key(&product) {
                if members.len() >= most {
                    return false;
                }
                members.insert(product, (member, number));
            }
        }
        member += 1;
    }
    true
}
