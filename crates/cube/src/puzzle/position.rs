//! Positions as users write them: a word for each place, such as `3 1 5 2 4`.
//!
//! Equal words are like pieces. `4:2` is piece 4 with two twists, and `-4` is piece 4 flipped. In a
//! target, `?` is any piece in any orientation.

use std::collections::{BTreeMap, BTreeSet};

use super::definition::Definition;
use super::transformation::Piece;
use crate::ReadError;

const WILDCARD: &str = "?";
/// A target may stand for so many positions, with so many pieces in all.
const MOST_GOALS: usize = 100_000;
const MOST_GOAL_PIECES: usize = 1 << 22;

/// One word of a position.
#[derive(Clone, Copy)]
struct Word<'a> {
    /// As it stands in the text.
    whole: &'a str,
    label: &'a str,
    twist: u8,
}

/// A position, and the words of each of its sets.
struct Written<'a> {
    text: &'a str,
    sets: Vec<Vec<Word<'a>>>,
}

impl Written<'_> {
    fn fault(&self, word: &Word, message: String) -> ReadError {
        ReadError::at(word.whole, self.text, message, "here")
    }
}

/// A position to be solved, and the puzzle whose solved states are where it is to go.
pub(crate) struct Journey {
    pub definition: Definition,
    pub start: Vec<Piece>,
}

impl Definition {
    /// With `position` in place of its own solved state. Equal words are like pieces.
    #[doc(hidden)]
    pub fn solved_as(&self, position: &str) -> Result<Self, ReadError> {
        let written = self.written(position)?;
        // The rules of a bandaged puzzle name its own pieces.
        let is_bandaged = !(self.illegal.is_empty() && self.blocks.is_empty());
        let mut definition = self.clone();
        let pattern = match is_bandaged {
            true => self.pattern(&written)?,
            false => definition.adopt_words(&written)?,
        };
        definition.frame.other_goals.clear();
        definition.set_solved(&pattern);
        Ok(definition)
    }

    /// With one more position that counts as solved. It has the same pieces.
    #[doc(hidden)]
    pub fn also_solved_as(mut self, position: &str) -> Result<Self, ReadError> {
        let goal = self.position(position)?;
        self.frame.other_goals.push(goal);
        Ok(self)
    }

    /// The position that `scramble` makes of solved, in words.
    #[doc(hidden)]
    pub fn position_after(&self, scramble: &str) -> Result<String, ReadError> {
        let pattern = self.motion(scramble)?.total.apply(&self.frame.solved());
        let words_of = |set: usize| {
            let labels = self.labels(set);
            let flips = self.frame.sets[set].orientations == 2;
            pattern[self.frame.slots_of(set)].iter().map(move |piece| {
                let label = &labels[usize::from(piece.kind)];
                match piece.orientation {
                    0 => label.clone(),
                    _ if flips => format!("-{label}"),
                    twist => format!("{label}:{twist}"),
                }
            })
        };
        let sets = (0..self.frame.sets.len()).map(|set| Vec::from_iter(words_of(set)).join(" "));
        Ok(Vec::from_iter(sets).join("; "))
    }

    /// From `position`, which has the puzzle's own pieces, to solved.
    pub(crate) fn journey_home(&self, position: &str) -> Result<Journey, ReadError> {
        Ok(Journey { definition: self.clone(), start: self.position(position)? })
    }

    /// From its solved state to each position that fits `target`.
    pub(crate) fn journey_to(&self, target: &str) -> Result<Journey, ReadError> {
        let written = self.written(target)?;
        let mut start = self.frame.solved();
        let mut goals = vec![vec![]];
        let most = MOST_GOALS.min(MOST_GOAL_PIECES / start.len());
        for (set, words) in written.sets.iter().enumerate() {
            let (fixed, left_over) = self.place(set, &written)?;
            // Pieces that neither the target nor a rule names may as well be alike.
            let named: BTreeSet<u16> =
                fixed.iter().flatten().map(|piece| piece.kind).chain(self.bandaged(set)).collect();
            let blank = left_over.iter().find(|piece| !named.contains(&piece.kind));
            let blank = blank.map(|piece| Piece { ways: 1, orientation: 0, ..*piece });
            let blurred =
                |piece: Piece| blank.filter(|_| !named.contains(&piece.kind)).unwrap_or(piece);
            start[self.frame.slots_of(set)].iter_mut().for_each(|piece| *piece = blurred(*piece));
            let left_over: Vec<Piece> = left_over.iter().copied().map(blurred).collect();
            let too_many = || {
                let message =
                    format!("this target stands for over {most} positions, which is the limit");
                written.fault(&words[0], message)
            };
            let ways = fillings(&fixed, &left_over, most / goals.len()).ok_or_else(too_many)?;
            let longer = |goal: &Vec<Piece>| {
                Vec::from_iter(ways.iter().map(|way| [&goal[..], way].concat()))
            };
            goals = goals.iter().flat_map(longer).collect();
        }
        let mut definition = self.clone();
        definition.set_solved(&goals.remove(0));
        definition.frame.other_goals = goals;
        Ok(Journey { definition, start })
    }

    fn position(&self, text: &str) -> Result<Vec<Piece>, ReadError> {
        self.pattern(&self.written(text)?)
    }

    fn labels(&self, set: usize) -> Vec<String> {
        let numbered =
            || (1..=self.frame.sets[set].solved.len()).map(|it| it.to_string()).collect();
        self.labels.get(set).filter(|labels| !labels.is_empty()).cloned().unwrap_or_else(numbered)
    }

    /// The kinds of a set that `Illegal` or `Block` names.
    pub(super) fn bandaged(&self, set: usize) -> impl Iterator<Item = u16> {
        let slots = self.frame.slots_of(set);
        let illegal = self.illegal.iter().map(|rule| (rule.slot, rule.kind));
        let joined = self.blocks.iter().flat_map(|block| &block.members);
        let all = illegal.chain(joined.map(|(slots, kind)| (slots.start, *kind)));
        all.filter(move |(slot, _)| slots.contains(slot)).map(|(_, kind)| kind)
    }

    fn set_solved(&mut self, pattern: &[Piece]) {
        let slots = self.frame.sets.iter_mut().flat_map(|set| &mut set.solved);
        slots.zip(pattern).for_each(|(slot, &piece)| *slot = piece);
    }

    fn written<'a>(&self, text: &'a str) -> Result<Written<'a>, ReadError> {
        let is_gap = |c: char| c.is_whitespace() || ",;[]".contains(c);
        let all: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        let places = self.frame.slots();
        if all.len() != places {
            let message =
                format!("this has {} words, and the puzzle has {places} places", all.len());
            let advice = "write a word for each place, with spaces or commas between";
            return Err(ReadError::new(0..text.len(), message, advice));
        }
        let words_of = |set: usize| {
            let orientations = self.frame.sets[set].orientations;
            let word = |&whole: &&'a str| {
                let (label, twist) = match (whole.strip_prefix(['-', '−']), whole.rsplit_once(':'))
                {
                    (Some(label), _) if orientations == 2 => (label, Some(1)),
                    (_, Some((label, twist))) if orientations > 1 => (label, twist.parse().ok()),
                    _ => (whole, Some(0)),
                };
                let fits = |&twist: &u8| twist < orientations && (twist == 0 || label != WILDCARD);
                twist.filter(fits).map(|twist| Word { whole, label, twist }).ok_or_else(|| {
                    let most = orientations - 1;
                    let message = format!("a twist follows a piece, and runs from 0 to {most}");
                    ReadError::at(whole, text, message, "here")
                })
            };
            all[self.frame.slots_of(set)].iter().map(word).collect::<Result<Vec<_>, _>>()
        };
        let sets = (0..self.frame.sets.len()).map(words_of).collect::<Result<_, _>>()?;
        Ok(Written { text, sets })
    }

    /// Makes a kind of each word, and gives the pattern. A piece keeps any twists that do not show.
    fn adopt_words(&mut self, written: &Written) -> Result<Vec<Piece>, ReadError> {
        refuse_wildcards(written)?;
        let mut pattern = vec![];
        let mut all_labels = vec![];
        for (set, words) in written.sets.iter().enumerate() {
            let own = self.pieces_by_label(set);
            let mut labels: Vec<&str> = words.iter().map(|word| word.label).collect();
            labels.sort_unstable_by_key(|&label| in_order(label));
            labels.dedup();
            for &Word { label, twist, .. } in words {
                let kind =
                    labels.partition_point(|&other| in_order(other) < in_order(label)) as u16;
                let ways =
                    own.get(label).map_or(self.frame.sets[set].orientations, |it| it[0].ways);
                pattern.push(Piece { kind, ways, orientation: twist % ways });
            }
            all_labels.push(labels.into_iter().map(String::from).collect());
        }
        self.labels = all_labels;
        Ok(pattern)
    }

    fn pieces_by_label(&self, set: usize) -> BTreeMap<String, Vec<Piece>> {
        let labels = self.labels(set);
        let mut pieces = BTreeMap::<_, Vec<_>>::new();
        for &piece in &self.frame.sets[set].solved {
            let untwisted = Piece { orientation: 0, ..piece };
            pieces.entry(labels[usize::from(piece.kind)].clone()).or_default().push(untwisted);
        }
        pieces
    }

    fn pattern(&self, written: &Written) -> Result<Vec<Piece>, ReadError> {
        refuse_wildcards(written)?;
        let sets = (0..written.sets.len()).map(|set| self.place(set, written));
        Ok(sets.collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(|it| it.0).flatten().collect())
    }

    /// The piece that each word of a set names, and the pieces that are left for its wildcards.
    fn place(
        &self,
        set: usize,
        written: &Written,
    ) -> Result<(Vec<Option<Piece>>, Vec<Piece>), ReadError> {
        let words = &written.sets[set];
        let mut stock = self.pieces_by_label(set);
        let shift = numbering_shift(words, &stock);
        let mut take = |word: &Word| {
            let shifted = word.label.parse::<i64>().ok().filter(|_| shift != 0);
            let label = shifted.map_or(word.label.into(), |number| (number + shift).to_string());
            let Some(pieces) = stock.get_mut(&label) else {
                return Err(written.fault(word, "the solved position has no such piece".into()));
            };
            let too_often = || written.fault(word, "the solved position has fewer of these".into());
            pieces.pop().map(|piece| piece.twisted(word.twist)).ok_or_else(too_often)
        };
        let placed =
            words.iter().map(|word| (word.label != WILDCARD).then(|| take(word)).transpose());
        Ok((placed.collect::<Result<_, _>>()?, stock.into_values().flatten().collect()))
    }
}

/// Numbers come in their own order, and before other words.
fn in_order(label: &str) -> (i64, &str) {
    (label.parse().unwrap_or(i64::MAX), label)
}

/// What to add to each word of a whole position that counts from 0 where the puzzle counts from 1,
/// or the reverse.
fn numbering_shift(words: &[Word], stock: &BTreeMap<String, Vec<Piece>>) -> i64 {
    fn least<'a>(labels: impl Iterator<Item = &'a str>) -> Option<u16> {
        labels.map(|label| label.parse().ok()).min().flatten()
    }
    match (least(words.iter().map(|word| word.label)), least(stock.keys().map(String::as_str))) {
        (Some(0), Some(1)) => 1,
        (Some(1), Some(0)) => -1,
        _ => 0,
    }
}

fn refuse_wildcards(written: &Written) -> Result<(), ReadError> {
    match written.sets.iter().flatten().find(|word| word.label == WILDCARD) {
        Some(word) => Err(written.fault(word, "`?` belongs only in a target".into())),
        None => Ok(()),
    }
}

/// Every way to put the `left_over` pieces, in any orientation, into the gaps of `fixed`. Nothing, if
/// there are over `most`.
fn fillings(fixed: &[Option<Piece>], left_over: &[Piece], most: usize) -> Option<Vec<Vec<Piece>>> {
    let mut stock = BTreeMap::<Piece, usize>::new();
    left_over.iter().for_each(|&piece| *stock.entry(piece).or_default() += 1);
    let mut partial = vec![(vec![], stock)];
    for &slot in fixed {
        if let Some(piece) = slot {
            partial.iter_mut().for_each(|(pattern, _)| pattern.push(piece));
            continue;
        }
        let mut longer = vec![];
        for (pattern, stock) in &partial {
            for (&piece, _) in stock.iter().filter(|(_, count)| **count > 0) {
                let mut stock = stock.clone();
                stock.entry(piece).and_modify(|count| *count -= 1);
                let twisted =
                    |twist| ([&pattern[..], &[piece.twisted(twist)]].concat(), stock.clone());
                longer.extend((0..piece.ways).map(twisted));
                (longer.len() <= most).then_some(())?;
            }
        }
        partial = longer;
    }
    Some(partial.into_iter().map(|(pattern, _)| pattern).collect())
}
