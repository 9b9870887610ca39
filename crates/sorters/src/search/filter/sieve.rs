//! Tells which of many policies sort a large graph, without following it once for each.
//!
//! The graph is contracted once by the choices that all the policies share. They are then split by
//! the view that has the most states left, and each part goes on with what remains, until it is small
//! enough for bit slices.

use cardinal_core::{Stop, Stopped};

use super::bits::{Bits, Field};
use super::contract::{Contracted, Contractor, Group, Remnant};
use super::small_parts;
use crate::search::model::{Choice, ChoiceSet, Completion, Graph, MOST_CHOICES, Views};
use crate::search::slices::Reaching;

/// A larger graph shows no new view, so its sight has at most the views of three cards.
const MOST_VIEWS: usize = 33;

/// Policies that share a head, and have come in together.
struct Siblings {
    head: Bits,
    members: usize,
}

/// Policies that wait to be sifted. They stay in the order in which they came.
pub struct Sieve<'a> {
    views: &'a Views,
    fields: Vec<Field>,
    siblings: Vec<Siblings>,
    tails: Vec<Completion>,
    policies: Vec<Bits>,
    contractor: Contractor,
    remnants: Vec<Remnant>,
}

impl<'a> Sieve<'a> {
    /// More policies share more work, and take more memory.
    pub const CAPACITY: usize = 1 << 18;

    /// The most bytes that a sieve holds, for graphs of `states`.
    pub fn memory(views: &Views, states: u64) -> u64 {
        // With its head, if it is the only one there, and the room that a growing list leaves.
        const BYTES_PER_POLICY: u64 = 90;
        const BUFFER_BYTES_PER_STATE: u64 = 26;
        // Each level of the recursion has lost at least its largest view.
        let moves = states * MOST_CHOICES as u64 * views.len() as u64 / 2;
        Self::CAPACITY as u64 * BYTES_PER_POLICY
            + states * BUFFER_BYTES_PER_STATE
            + moves * size_of::<u32>() as u64
    }

    pub fn new(views: &'a Views) -> Self {
        Self {
            views,
            fields: Field::of_each_view(views),
            siblings: vec![],
            tails: vec![],
            policies: vec![],
            contractor: Contractor::default(),
            remnants: vec![],
        }
    }

    pub fn len(&self) -> usize {
        self.policies.len()
    }

    pub fn clear(&mut self) {
        self.siblings.clear();
        self.tails.clear();
        self.policies.clear();
    }

    /// Adds the policies that begin with `head` and end with each of `tails`.
    pub fn extend(&mut self, head: &[Choice], tails: &[Completion]) {
        let (head_fields, tail_fields) = self.fields.split_at(head.len());
        let head = Field::write_each(head_fields, head);
        self.siblings.push(Siblings { head, members: tails.len() });
        self.tails.extend(tails);
        // Each view of the tail has six moves, so one word holds them all, at fixed places.
        let tail_shift = tail_fields.first().map_or(0, |field| field.shift);
        let tail_mask = (1 << (MOST_CHOICES * tail_fields.len())) - 1;
        self.policies.extend(tails.iter().map(|tail| {
            let places = tail.iter().enumerate().map(|(view, c)| MOST_CHOICES * view + c.index());
            let bits = places.fold(0_u64, |bits, place| bits | 1 << place);
            head | Bits::from(bits & tail_mask) << tail_shift
        }));
    }

    /// Shows `visit` each head that has policies left, and their tails.
    pub fn each_head(
        &self,
        mut visit: impl FnMut(&[Choice], &[Completion]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut head = vec![];
        let mut rest = &self.tails[..];
        for group in self.siblings.iter().filter(|group| group.members > 0) {
            let (tails, later) = rest.split_at(group.members);
            rest = later;
            head.clear();
            head.extend(self.choices(group.head).take(self.views.head));
            visit(&head, tails)?;
        }
        Ok(())
    }

    /// Keeps the policies that sort `graph`, and returns the first that does not.
    pub fn sift(&mut self, graph: &Graph, stop: &Stop) -> Result<Option<Vec<Choice>>, Stopped> {
        let fails = self.find_failures(graph, stop)?;
        let first_failure = fails.iter().position(|&fails| fails);
        let casualty = first_failure.map(|row| self.choices(self.policies[row]).collect());
        let mut rows = 0..0;
        let mut kept = 0;
        for group in &mut self.siblings {
            rows = rows.end..rows.end + group.members;
            let first_kept = kept;
            for row in rows.clone() {
                self.policies[kept] = self.policies[row];
                self.tails[kept] = self.tails[row];
                kept += usize::from(!fails[row]);
            }
            group.members = kept - first_kept;
        }
        self.policies.truncate(kept);
        self.tails.truncate(kept);
        Ok(casualty)
    }

    /// For each of `policies`, whether it fails on `graph`. They replace all that the sieve held.
    pub fn failures_among(
        &mut self,
        policies: impl Iterator<Item = Bits>,
        graph: &Graph,
        stop: &Stop,
    ) -> Result<Vec<bool>, Stopped> {
        self.clear();
        self.policies.extend(policies);
        self.find_failures(graph, stop)
    }

    fn choices(&self, policy: Bits) -> impl Iterator<Item = Choice> {
        self.fields.iter().map(move |field| field.read(policy).nth(0))
    }

    fn find_failures(&mut self, graph: &Graph, stop: &Stop) -> Result<Vec<bool>, Stopped> {
        let Self { fields, policies, contractor, remnants, .. } = self;
        let losing = fields.iter().zip(&graph.losing).map(|(field, &losing)| field.write(losing));
        let losing = losing.fold(0, |all, bits| all | bits);
        let mut fails: Vec<bool> = policies.iter().map(|policy| policy & losing != 0).collect();
        let mut rows: Vec<u32> =
            (0..policies.len() as u32).filter(|&row| !fails[row as usize]).collect();
        if !rows.is_empty() {
            let union = rows.iter().fold(0, |union, &row| union | policies[row as usize]);
            let groups = Group::all(graph, fields.len());
            let part = Part { spare: &mut rows.clone(), rows: &mut rows, union };
            remnants.resize_with(fields.len() + 1, Remnant::default);
            let reaching = Reaching::default();
            let mut sifting =
                Sifting { fields, policies, fails: &mut fails, contractor, reaching, stop };
            sifting.sift(Contracted::whole(graph, &groups), part, remnants)?;
        }
        Ok(fails)
    }
}

/// Some of the policies, by their rows in the sieve.
struct Part<'a> {
    rows: &'a mut [u32],
    /// Room for as many rows, into which they are sorted.
    spare: &'a mut [u32],
    union: Bits,
}

struct Sifting<'a> {
    fields: &'a [Field],
    policies: &'a [Bits],
    fails: &'a mut [bool],
    contractor: &'a mut Contractor,
    reaching: Reaching,
    stop: &'a Stop,
}

impl Sifting<'_> {
    /// Marks the policies of `part` that loop in `graph`. Each level of this recursion has a remnant.
    fn sift(
        &mut self,
        graph: Contracted,
        part: Part,
        remnants: &mut [Remnant],
    ) -> Result<(), Stopped> {
        self.stop.check()?;
        let mut sets = [ChoiceSet::EMPTY; MOST_VIEWS];
        for group in graph.groups {
            sets[group.view] = self.fields[group.view].read(part.union);
        }
        let (remnant, deeper) = remnants.split_first_mut().expect("each level chooses a view");
        if !self.contractor.contract(graph, &sets, remnant) {
            part.rows.iter().for_each(|&row| self.fails[row as usize] = true);
            return Ok(());
        }
        // With no state left there can be no loop.
        let Some(largest) = remnant.groups.iter().max_by_key(|group| group.states) else {
            return Ok(());
        };
        if small_parts::is_small(part.rows.len(), remnant) {
            let policies = part.rows.iter().map(|&row| self.policies[row as usize]);
            let sorters =
                small_parts::sorters(policies, self.fields, &sets, remnant, &mut self.reaching);
            for (lane, &row) in part.rows.iter().enumerate() {
                self.fails[row as usize] = !sorters.has(lane);
            }
            return Ok(());
        }
        let field = self.fields[largest.view];
        let choices = sets[largest.view];
        let Part { mut rows, spare: mut sorted, .. } = part;
        let mut parts = [(0, 0); MOST_CHOICES];
        let mut filled = 0;
        for (part, choice) in parts.iter_mut().zip(choices.iter()) {
            let left = &mut rows[..sorted.len() - filled];
            *part = self.pick(field.write(ChoiceSet::only(choice)), left, &mut sorted[filled..]);
            filled += part.0;
        }
        for &(size, union) in &parts[..choices.len()] {
            let own_rows = sorted.split_off_mut(..size).expect("the sizes add up");
            let spare = rows.split_off_mut(..size).expect("the sizes add up");
            self.sift(remnant.graph(), Part { rows: own_rows, spare, union }, deeper)?;
        }
        Ok(())
    }

    /// Moves the rows whose policy has `bit` to the front of `picked`, and returns their number and
    /// their union. A pass for each choice, with no branch on a policy, beats one counting sort.
    fn pick(&self, bit: Bits, rows: &mut [u32], picked: &mut [u32]) -> (usize, Bits) {
        let mut size = 0;
        for place in 0..rows.len() {
            let row = rows[place];
            picked[size] = row;
            rows[place - size] = row;
            size += usize::from(self.policies[row as usize] & bit != 0);
        }
        let union =
            picked[..size].iter().fold(0, |union, &row| union | self.policies[row as usize]);
        (size, union)
    }
}
