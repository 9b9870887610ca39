//! The policies that docs/one-in-the-middle.md proves in writing. No certificate is known for most.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use cardinal_sorters::{Family, Policy, Sight, Space};

/// How a policy moves the pile. The page has a table of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Plain,
    Eager,
    Patient,
    Mirrored,
}

const GOING_DOWN: &str = "
    1 - - : left to middle
    * * - : left to right
    3 2 1 : left to right
    2 3 1 : left to right
    1 2 3 : left to right
    2 - 1 : right to left";
const PLAIN: &str = "
    1 - 2 : right to left
    * * * : middle to left or middle to right";
const TAKING: &str = "
    1 - 2 : right to middle
    3 1 2 : middle to right
    1 3 2 : middle to left";
const EAGER: &str = "
    2 1 3 : middle to left or middle to right";
const PATIENT: &str = "
    2 1 3 : left to right";
/// The bottom card may take either detour, but both would be a loop.
const AT_THE_BOTTOM: [&str; 2] = [
    "
    - * * : middle to left or middle to right
    - - 1 : right to left",
    "
    - * * : middle to left
    - - 1 : right to middle",
];
const MIRRORED: &str = "
    - - 1 : right to middle
    - * * : right to left
    3 2 1 : right to left
    3 1 2 : right to left
    1 2 3 : right to left
    2 1 - : middle to left
    1 2 - : middle to left or middle to right
    * * * : middle to left or middle to right
    * - * : left to right
    1 - - : left to right";

static FAMILIES: LazyLock<Vec<(Kind, Family)>> = LazyLock::new(|| {
    let kinds =
        [(Kind::Plain, PLAIN, ""), (Kind::Eager, TAKING, EAGER), (Kind::Patient, TAKING, PATIENT)];
    let with_each_ending = |(kind, rules, more)| {
        AT_THE_BOTTOM.map(|ending| (kind, [GOING_DOWN, rules, more, ending].concat()))
    };
    let texts =
        kinds.into_iter().flat_map(with_each_ending).chain([(Kind::Mirrored, MIRRORED.into())]);
    let family = |rules: &str| Family::read(&format!("sight: order\nmiddle: 1{rules}"));
    texts.map(|(kind, rules)| (kind, family(&rules).expect("the rules can be read"))).collect()
});

/// Whether the written proof shows that `policy` sorts every deck from the smallest of `space`.
pub(crate) fn covers(policy: &Policy, space: Space) -> bool {
    kind_of(policy, space).is_some()
}

fn kind_of(policy: &Policy, space: Space) -> Option<Kind> {
    if (space.sight, space.middle) != (Sight::Order, Some(1)) || space.cards.smallest() < 3 {
        return None;
    }
    let is_member = |family: &Family| {
        space
            .views()
            .into_iter()
            .all(|view| family.moves_for(view).any(|step| policy.move_for(view) == Some(step)))
    };
    FAMILIES.iter().find(|(_, family)| is_member(family)).map(|&(kind, _)| kind)
}
