//! A table as one word, such as `order-m1-9fz3k`: its sight, its limit on the middle, and its moves.
//!
//! The moves are the digits of a mixed-radix number, one for each view that the sight has. That number
//! is written times 37 in base 36, so that one wrong or two swapped characters never give another id.
//! People cite these, so the numbering must not change.

use num_bigint::BigUint;

use super::{Card, Cards, Sight, Space, Table, View};

const BASE: u32 = 36;
const CHECK: u32 = 37;
/// Decks up to this size show every view of a sight other than `exact`.
const TELLING_CARDS: Card = 6;
/// No id is longer, even for 30 cards under exact sight.
const LONGEST: usize = 20_000;

impl Table {
    /// One word from which [`Table::from_id`] makes this table again. Nothing if a view or a move
    /// cannot occur, or a card is past [`Space::MAX_TABLE_CARDS`].
    ///
    /// ```
    /// use cardinal_sorters::{Cards, Policy, Sight, Space, Table};
    ///
    /// let space = Space { cards: Cards::only(3)?, sight: Sight::Order, middle: None };
    /// let table = Policy::built_in("shuttle").unwrap().table(space);
    /// assert_eq!(Table::from_id(&table.id().unwrap()), Some(table));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn id(&self) -> Option<String> {
        let largest = self.moves.keys().flat_map(|view| view.0).max().unwrap_or(1);
        let cards = (self.sight == Sight::Exact).then_some(largest);
        let (mut number, mut spelled) = (BigUint::ZERO, 0);
        for view in views(self.sight, cards)?.into_iter().rev() {
            // The digit 0 is for a view without a move.
            let digit = match self.moves.get(&view) {
                Some(&own) => 1 + view.legal_moves().position(|step| step == own)?,
                None => 0,
            };
            number = number * radix(view) + digit;
            spelled += usize::from(digit > 0);
        }
        let cards = cards.map_or(String::new(), |cards| cards.to_string());
        let middle = self.middle.map_or(String::new(), |limit| format!("-m{limit}"));
        let moves = (number * CHECK).to_str_radix(BASE);
        (spelled == self.moves.len()).then(|| format!("{}{cards}{middle}-{moves}", self.sight))
    }

    /// The table that has this id, in small letters or capitals, if any has.
    pub fn from_id(id: &str) -> Option<Self> {
        let id = Some(id.trim().to_ascii_lowercase()).filter(|id| id.len() <= LONGEST)?;
        let (terms, moves) = id.rsplit_once('-')?;
        let (seen, middle) = match terms.split_once("-m") {
            Some((seen, limit)) => (seen, Some(limit.parse().ok()?)),
            None => (terms, None),
        };
        let (sight, cards) = match seen.strip_prefix("exact") {
            Some(cards) => (Sight::Exact, Some(cards.parse().ok()?)),
            None => (seen.parse().ok()?, None),
        };
        let mut table = Self { sight, middle, moves: Default::default() };
        let mut number = BigUint::parse_bytes(moves.as_bytes(), BASE)? / CHECK;
        for view in views(sight, cards)? {
            let digit = usize::try_from(&number % radix(view)).ok()?;
            number /= radix(view);
            let step = digit.checked_sub(1).and_then(|place| view.legal_moves().nth(place));
            table.moves.extend(step.map(|step| (view, step)));
        }
        (table.id()? == id).then_some(table)
    }
}

fn views(sight: Sight, cards: Option<Card>) -> Option<Vec<View>> {
    // Under exact sight, the view of card 1 alone needs three cards.
    let cards = Cards::new(1, cards.unwrap_or(TELLING_CARDS).max(3).into()).ok()?;
    let space = Space { cards, sight, middle: None };
    space.has_table().then(|| space.views().into_iter().collect())
}

fn radix(view: View) -> usize {
    1 + view.legal_moves().count()
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_table_comes_back_from_its_id_and_a_slip_gives_none() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for sight in Sight::ALL.repeat(10) {
            let cards = Cards::only(random.random_range(1..=5)).unwrap();
            let middle = [None, Some(0), Some(1), Some(12)][random.random_range(0..4)];
            let views = Space { cards, sight, middle }.views().into_iter();
            let moves = views.map(|view| (view, view.legal_moves().choose(&mut random).unwrap()));
            let table = Table { sight, middle, moves: moves.collect() };
            let id = table.id().unwrap();
            assert_eq!(Table::from_id(&id.to_uppercase()), Some(table));

            for place in id.rfind('-').unwrap() + 1..id.len() {
                let mut slipped = id.clone();
                slipped.replace_range(
                    place..=place,
                    if &id[place..=place] == "7" { "z" } else { "7" },
                );
                assert_eq!(Table::from_id(&slipped), None, "{id}");
            }
        }
        for word in ["", "-", "low", "low-", "exact-0", "exact99-0", "low-m-0", "order-é"] {
            assert_eq!(Table::from_id(word), None, "{word}");
        }
    }
}
