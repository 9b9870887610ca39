//! Tells which of many policies sort a large deck, without following it once for each.
//!
//! The deck is shrunk once by the choices that all the policies share. They are then split by the
//! view that has the most states left, and each part goes on with what remains.

use cardinal_core::{Stop, Stopped};

use super::deck::Deck;
use super::shrink::{Graph, Group, Remnant, Shrinker};
use super::views::{MOST_CHOICES, Views};

/// Only three cards' views are ever shown a larger deck, and there are 33 of those at most.
const MOST_VIEWS: usize = 40;
/// More policies share more work, and take more memory.
pub(super) const CAPACITY: usize = 1 << 18;

/// For each view a set of choices. A policy has one in each.
type Domains = [u8; MOST_VIEWS];

#[derive(Default)]
pub(super) struct Sieve {
    policies: Vec<Domains>,
    shrinker: Shrinker,
    remnants: Vec<Remnant>,
}

impl Sieve {
    /// The most bytes that a sieve holds, for a deck of `states`.
    pub fn memory(views: &Views, states: u64) -> u64 {
        // Each level of the recursion has lost at least its largest view.
        let moves = states * MOST_CHOICES as u64 * views.len() as u64 / 2;
        (2 * CAPACITY * (size_of::<Domains>() + 5)) as u64 + 26 * states + 4 * moves
    }

    pub fn len(&self) -> usize {
        self.policies.len()
    }

    pub fn clear(&mut self) {
        self.policies.clear();
    }

    /// Adds the policies that begin with `head` and end with each of `tails`.
    pub fn extend<'a>(&mut self, head: &[u8], tails: impl Iterator<Item = &'a [u8]>) {
        let choose = |domains: &mut [u8], choices: &[u8]| {
            domains.iter_mut().zip(choices).for_each(|(domain, choice)| *domain = 1 << choice)
        };
        let mut policy = [1; MOST_VIEWS];
        choose(&mut policy, head);
        self.policies.extend(tails.map(|tail| {
            choose(&mut policy[head.len()..], tail);
            policy
        }));
    }

    /// The policies that are left, in the order in which they came.
    pub fn policies(&self, views: &Views) -> impl Iterator<Item = Vec<u8>> {
        self.policies.iter().map(|policy| choices(policy, views))
    }

    /// Keeps the policies that sort `deck`, and returns the first that does not.
    pub fn sift(
        &mut self,
        views: &Views,
        deck: &Deck,
        stop: &Stop,
    ) -> Result<Option<Vec<u8>>, Stopped> {
        let Self { policies, shrinker, remnants } = self;
        let loses = |policy: &Domains| {
            policy
                .iter()
                .zip(deck.losing())
                .fold(0, |lost, (choice, losing)| lost | choice & losing)
                != 0
        };
        let mut fails: Vec<bool> = policies.iter().map(loses).collect();
        let mut rows: Vec<u32> =
            (0..policies.len() as u32).filter(|&row| !fails[row as usize]).collect();
        if !rows.is_empty() {
            remnants.resize_with(views.len() + 1, Remnant::default);
            let mut sifting = Sifting { policies, fails: &mut fails, shrinker, stop };
            sifting.split(
                Graph::whole(deck, &Group::all(deck, views.len())),
                &mut rows,
                remnants,
            )?;
        }
        let casualty =
            fails.iter().position(|&fails| fails).map(|row| choices(&policies[row], views));
        let mut fails = fails.into_iter();
        policies.retain(|_| fails.next() == Some(false));
        Ok(casualty)
    }
}

fn choices(policy: &Domains, views: &Views) -> Vec<u8> {
    policy[..views.len()].iter().map(|domain| domain.trailing_zeros() as u8).collect()
}

struct Sifting<'a> {
    policies: &'a [Domains],
    fails: &'a mut [bool],
    shrinker: &'a mut Shrinker,
    stop: &'a Stop,
}

impl Sifting<'_> {
    fn split(
        &mut self,
        graph: Graph,
        rows: &mut [u32],
        remnants: &mut [Remnant],
    ) -> Result<(), Stopped> {
        self.stop.check()?;
        let policies = self.policies;
        let words =
            |&row: &u32| bytemuck::cast::<Domains, [u64; MOST_VIEWS / 8]>(policies[row as usize]);
        let union = rows.iter().map(words).fold([0; _], |union: [u64; MOST_VIEWS / 8], words| {
            std::array::from_fn(|at| union[at] | words[at])
        });
        let domains: Domains = bytemuck::cast(union);
        let (remnant, deeper) = remnants.split_first_mut().expect("each level chooses a view");
        if !self.shrinker.shrink(graph, &domains, remnant) {
            rows.iter().for_each(|&row| self.fails[row as usize] = true);
            return Ok(());
        }
        let Some(largest) = remnant.graph().groups.iter().max_by_key(|group| group.states) else {
            return Ok(());
        };
        let choice = |&row: &u32| policies[row as usize][largest.view];
        rows.sort_unstable_by_key(choice);
        rows.chunk_by_mut(|a, b| choice(a) == choice(b))
            .try_for_each(|part| self.split(remnant.graph(), part, deeper))
    }
}
