//! What is written reads back as the same policy. Also the random tables that other tests use.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Cards;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2014);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn space(cards: &str, sight: Sight, middle: Option<Card>) -> Space {
    Space { cards: cards.parse().unwrap(), sight, middle }
}

/// A space of up to five cards, and random moves for its views. One table in four has gaps.
pub(crate) fn any_table() -> impl Strategy<Value = (Table, Space)> {
    let middle = prop::sample::select(&[None, None, None, Some(0), Some(1), Some(1), Some(2)][..]);
    let settings = (1..=5_u64, prop::sample::select(&Sight::ALL[..]), middle, 0..4);
    settings.prop_perturb(|(cards, sight, middle, gaps), mut random| {
        let space = Space { cards: Cards::new(cards.min(3), cards).unwrap(), sight, middle };
        let moves = space.views().into_iter().enumerate().filter_map(|(index, view)| {
            let legal: Vec<_> = view.legal_moves().collect();
            let kept = index == 0 || gaps != 0 || random.random_bool(0.9);
            kept.then(|| (view, legal[random.random_range(0..legal.len())]))
        });
        (Table { sight, middle, moves: moves.collect() }, space)
    })
}

/// The table of the policy in `text`, under the settings that the text itself gives.
fn read_back(text: &str, cards: Cards) -> Table {
    let policy = Policy::read(text).unwrap();
    policy.table(Space {
        cards,
        sight: policy.sight.unwrap_or(Sight::Exact),
        middle: policy.middle,
    })
}

#[test]
fn shortening_infelds_table_finds_rules_as_few_as_her_own() {
    let infeld = Policy::built_in("infeld").unwrap();
    let short = infeld.table(space("5", Sight::Exact, None)).short_rules();
    assert!(short.rules().len() <= infeld.rules().len(), "{short}");
    let larger = space("9", Sight::Exact, None);
    assert_eq!(short.table(larger), infeld.table(larger));
}

#[test]
fn shortening_keeps_the_rules_for_larger_decks() {
    for text in ["**- if L < 9 : LM\n**- : ML", "41- : LM\n21- : ML\n31- : ML"] {
        let policy = Policy::read(text).unwrap();
        let short = policy.short_rules(space("3", Sight::Exact, None));
        for (view, step) in policy.table(space("10", Sight::Exact, None)).moves {
            assert_eq!(short.move_for(view), Some(step), "{view} in {short}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_written_form_reads_back_as_the_same_table((table, space) in any_table()) {
        let short = Policy::from(&table).short_rules(space);
        prop_assert!(short.rules().len() <= table.moves.len());
        for text in [table.to_string(), table.to_csv(), short.to_string()] {
            prop_assert_eq!(&read_back(&text, space.cards), &table, "{}", text);
        }
        let short = table.short_rules();
        prop_assert!(table.moves.iter().all(|(&view, &step)| short.move_for(view) == Some(step)));
    }
}
