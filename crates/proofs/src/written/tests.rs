//! Holds the model of docs/one-in-the-middle.md to real games, and its lemmas to every small pile.

use std::collections::BTreeMap;

use cardinal_sorters::{Card, Stack, State};

use super::*;
use crate::tests::space_of;

const KINDS: [Kind; 3] = [Kind::Plain, Kind::Eager, Kind::Patient];

/// Every order of `cards`.
fn piles(cards: &[Card]) -> Vec<Vec<Card>> {
    let Some((&card, others)) = cards.split_first() else { return vec![vec![]] };
    let with_card = |pile: Vec<Card>| {
        (0..=pile.len()).map(move |at| [&pile[..at], &[card], &pile[at..]].concat())
    };
    piles(others).into_iter().flat_map(with_card).collect()
}

/// Those of two to six cards, without card 1.
fn piles_without_one() -> impl Iterator<Item = Vec<Card>> {
    (3..=7).flat_map(|largest| piles(&Vec::from_iter(2..=largest)))
}

/// The pile after a round, and whether that made an undercut.
fn round(kind: Kind, pile: &[Card]) -> (Vec<Card>, bool) {
    let (mut pile, mut is_undercut) = (pile.to_vec(), false);
    // So many cards are above the cursor, beside one in hand.
    let mut cursor = 0;
    loop {
        let x = pile.remove(cursor);
        let is_dropped =
            |a, b| x > a && a > b || x < a && (a < b || x < b && kind != Kind::Patient);
        while cursor < pile.len() && (cursor == 0 || !is_dropped(pile[cursor - 1], pile[cursor])) {
            cursor += 1;
        }
        is_undercut |= cursor == pile.len() && pile.last() > Some(&x);
        pile.insert(cursor, x);
        let taken =
            (0..cursor).rfind(|&above| kind != Kind::Plain && pile[above] > pile[above + 1]);
        let Some(taken) = taken else { return (pile, is_undercut) };
        cursor = taken;
    }
}

/// Every member of every family.
fn members() -> BTreeMap<String, (Kind, Policy)> {
    let mut members = BTreeMap::new();
    for (kind, family) in &*FAMILIES {
        let space = space_of(family.first(), 4);
        let mut texts = vec!["sight: order\nmiddle: 1".to_string()];
        for view in space.views() {
            let longer = |text: &String| {
                Vec::from_iter(
                    family.moves_for(view).map(|step| format!("{text}\n{view} : {step}")),
                )
            };
            texts = texts.iter().flat_map(longer).collect();
        }
        members.extend(
            texts.into_iter().map(|text| (text.clone(), (*kind, Policy::read(&text).unwrap()))),
        );
    }
    members
}

#[test]
fn every_member_plays_the_rounds_of_its_kind_and_comes_to_one_from_every_start() {
    let members = members();
    assert_eq!(members.len(), 40 + 10 + 5 + 16);
    for (kind, policy) in members.values() {
        assert_eq!(kind_of(policy, space_of(policy, 6)), Some(*kind));
        let is_mirrored = *kind == Kind::Mirrored;
        let home = if is_mirrored { Stack::Right } else { Stack::Left };
        for cards in 3..=6 {
            let pile_of = |state: &State| {
                let value = |card| if is_mirrored { cards + 1 - card } else { card };
                (state.height(home) == usize::from(cards))
                    .then(|| Vec::from_iter(state.stack(home).map(value)))
            };
            for mut state in State::all(cards, Some(1)) {
                let before = pile_of(&state);
                let mut play = |_| {
                    state.play(policy.move_for(Sight::Order.view(state.tops(), cards)).unwrap());
                    pile_of(&state)
                };
                let after = (0..10_000).find_map(&mut play).unwrap();
                let model = if is_mirrored { Kind::Plain } else { *kind };
                assert!(before.is_none_or(|before| round(model, &before).0 == after), "{policy}");
            }
        }
    }
}

#[test]
fn every_member_wins_from_every_start() {
    for (_, policy) in members().values() {
        for mut state in (3..=5).flat_map(|cards| State::all(cards, Some(1))) {
            let is_won = |_| {
                state.is_goal() || {
                    let view = Sight::Order.view(state.tops(), state.cards());
                    state.play(policy.move_for(view).unwrap());
                    false
                }
            };
            assert!((0..10_000).any(is_won), "{policy}");
        }
    }
}

#[test]
fn with_card_one_on_top_the_others_play_rounds_of_their_own() {
    for (kind, others) in
        KINDS.into_iter().flat_map(|kind| piles_without_one().map(move |pile| (kind, pile)))
    {
        let (mut pile, mut is_undercut) = round(kind, &[&[1], &others[..]].concat());
        if kind == Kind::Plain {
            (pile, is_undercut) = round(kind, &pile);
        }
        let falling =
            others.windows(2).take_while(|pair| kind == Kind::Patient && pair[0] > pair[1]).count();
        let (mut expected, mut own_undercut) = (others, false);
        for part in (0..=falling).rev() {
            let (after, undercuts) = round(kind, &expected[part..]);
            expected[part..].copy_from_slice(&after);
            own_undercut |= undercuts;
        }
        assert_eq!(pile, [&[1], &expected[..]].concat());
        assert!(is_undercut || !own_undercut);
    }
}

#[test]
fn the_cards_above_card_one_play_a_round_of_their_own_or_one_passes_it() {
    for (kind, others) in
        KINDS.into_iter().flat_map(|kind| piles_without_one().map(move |pile| (kind, pile)))
    {
        for (above, below) in (1..=others.len()).map(|place| others.split_at(place)) {
            let (pile, _) = round(kind, &[above, &[1], below].concat());
            match round(kind, above) {
                (own, false) if above.len() > 1 => {
                    assert_eq!(pile, [&own, &[1][..], below].concat())
                }
                _ => assert!(pile[..above.len()].contains(&1)),
            }
        }
    }
}

#[test]
fn a_plain_round_that_sorts_the_pile_drops_its_card_at_the_bottom() {
    for sorted in (2..=7).map(|cards| Vec::from_iter(1..=cards)) {
        let sorting =
            piles(&sorted).into_iter().filter(|pile| round(Kind::Plain, pile).0 == sorted);
        assert_eq!(Vec::from_iter(sorting.map(|pile| pile[0])), sorted[sorted.len() - 1..]);
    }
}

#[test]
fn other_policies_and_other_terms_are_not_covered() {
    let chiba = Policy::built_in("chiba").unwrap();
    let (_, member) = &members().into_values().next().unwrap();
    let space = space_of(member, 6);
    assert!(covers(member, space) && !covers(&chiba, space));
    assert!(!covers(member, Space { middle: None, ..space }));
}
