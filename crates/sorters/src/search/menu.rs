//! Policies by the million: each is one word, with a bit for each legal move of each view.
//!
//! A family is a word of the same kind with more bits, so membership is a test for a subset.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use cardinal_core::{Stop, Stopped};

use super::error::{SearchError, require_searchable};
use super::filter::{Bits, Field, Sieve};
use super::list::Selection;
use super::model::{ChoiceSet, Graph, Graphs, Views};
use super::stream;
use crate::{Card, Constraints, Family, Move, Sight, Space, Table, View};

/// Some of the moves on a [`Menu`]: a policy if each view has one, and a family if some have more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offer(pub Bits);

impl Offer {
    /// Only the move at this place of [`Menu::items`].
    pub fn only(item: usize) -> Self {
        Self(1 << item)
    }

    /// Whether it has every move of `other`. Then a policy is a member of this family.
    #[inline]
    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// Whether it has no move.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The places of its moves in [`Menu::items`], in order.
    #[inline]
    pub fn items(self) -> impl Iterator<Item = usize> {
        let nonzero = |bits: Bits| (bits != 0).then_some(bits);
        std::iter::successors(nonzero(self.0), move |bits| nonzero(bits & (bits - 1)))
            .map(|bits| bits.trailing_zeros() as usize)
    }
}

impl BitOr for Offer {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Offer {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Offer {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for Offer {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for Offer {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Every legal move of every view of a space, numbered so that an [`Offer`] can hold any set of them.
#[derive(Clone, Debug)]
pub struct Menu {
    views: Views,
    fields: Vec<Field>,
    items: Vec<(View, Move)>,
}

/// The states of one deck, and where each move of a [`Menu`] takes them.
pub struct DeckGraph {
    graph: Graph,
}

impl Menu {
    /// Fails under exact sight, whose views are too many, and for decks too large to search.
    pub fn new(space: Space, constraints: &Constraints) -> Result<Self, SearchError> {
        require_searchable(space)?;
        if space.sight == Sight::Exact {
            return Err(SearchError::ExactSight);
        }
        let views = Views::new(space, constraints);
        let moves_of = |&view: &View| view.legal_moves().map(move |step| (view, step));
        let items = views.list.iter().flat_map(moves_of).collect();
        Ok(Self { fields: Field::of_each_view(&views), views, items })
    }

    /// The space whose views it has.
    pub fn space(&self) -> Space {
        self.views.space
    }

    /// The moves, view by view. Views that show fewer cards come first.
    pub fn items(&self) -> &[(View, Move)] {
        &self.items
    }

    /// For each view, all its legal moves.
    pub fn views(&self) -> impl Iterator<Item = Offer> {
        self.fields.iter().map(|field| Offer(field.write(ChoiceSet::ALL)))
    }

    /// The moves that the constraints allow.
    pub fn allowed(&self) -> Offer {
        let of_view = |(field, &allowed): (&Field, _)| Offer(field.write(allowed));
        self.fields.iter().zip(&self.views.allowed).map(of_view).fold(Offer(0), Offer::bitor)
    }

    /// Whether the sorters pair off by swapping the middle and right stacks, with the two of a pair
    /// differing in the first view.
    pub fn is_mirrored(&self) -> bool {
        self.views.is_mirrored
    }

    /// The moves for which `is_offered` holds.
    pub fn offer(&self, is_offered: impl Fn(View, Move) -> bool) -> Offer {
        let offered = self.items.iter().enumerate().filter(|(_, item)| is_offered(item.0, item.1));
        offered.fold(Offer(0), |offer, (item, _)| offer | Offer::only(item))
    }

    /// With a row for each view, in the order of a [`Table`].
    pub fn family(&self, offer: Offer) -> Family {
        let mut offers: Vec<_> = offer.items().map(|item| self.items[item]).collect();
        offers.sort_unstable();
        Family::from_offers(self.space().sight, self.space().middle, &offers)
    }

    /// The table of a policy.
    pub fn table(&self, policy: Offer) -> Table {
        let Space { sight, middle, .. } = self.space();
        Table { sight, middle, moves: policy.items().map(|item| self.items[item]).collect() }
    }

    /// The most bytes that [`Menu::sorters`] holds, beside its answer.
    pub fn memory(&self) -> u64 {
        Graphs::memory(self.space()) + stream::memory(&self.views)
    }

    /// The members of `family` that keep to the constraints and sort every deck of the space, in order.
    pub fn sorters(&self, family: Offer, stop: &Stop) -> Result<Vec<Offer>, Stopped> {
        let mut views = self.views.clone();
        for (allowed, field) in views.allowed.iter_mut().zip(&self.fields) {
            *allowed = *allowed & field.read(family.0);
        }
        views.is_mirrored = false;
        let graphs = Graphs::new(views, stop)?;
        let (head_fields, tail_fields) = self.fields.split_at(self.views.head);
        let mut found = vec![];
        Selection { graphs: &graphs, max_worst: None }.every_one(&[], stop, |mut selected| {
            let head = Field::write_each(head_fields, selected.head());
            let tails = selected.tails()?.iter();
            found.extend(tails.map(|tail| Offer(head | Field::write_each(tail_fields, tail))));
            Ok(())
        })?;
        found.sort_unstable();
        Ok(found)
    }

    /// The most bytes of [`Menu::deck`], and those that [`Menu::sift`] needs for it.
    pub fn deck_memory(&self, cards: Card) -> (u64, u64) {
        let states = Graph::size(self.space(), cards..=cards);
        (Graph::memory(states), Sieve::memory(&self.views, states))
    }

    /// Nothing if such a deck has a view that the space lacks. Then no policy here sorts it.
    pub fn deck(&self, cards: Card, stop: &Stop) -> Result<Option<DeckGraph>, Stopped> {
        let views = crate::Cards::only(cards).map(|cards| Space { cards, ..self.space() }.views());
        if !views.is_ok_and(|views| views.iter().all(|view| self.views.list.contains(view))) {
            return Ok(None);
        }
        Graph::new(&self.views, cards..=cards, stop).map(|graph| Some(DeckGraph { graph }))
    }

    /// Keeps the `policies` that sort `deck`, and returns the others. It is quickest if they are in order.
    pub fn sift(
        &self,
        policies: &mut Vec<Offer>,
        deck: &DeckGraph,
        stop: &Stop,
    ) -> Result<Vec<Offer>, Stopped> {
        let mut sieve = Sieve::new(&self.views);
        let mut fails = vec![];
        for batch in policies.chunks(Sieve::CAPACITY) {
            let batch = batch.iter().map(|policy| policy.0);
            fails.extend(sieve.failures_among(batch, &deck.graph, stop)?);
        }
        let mut fails = fails.into_iter();
        Ok(policies.extract_if(.., |_| fails.next() == Some(true)).collect())
    }
}
