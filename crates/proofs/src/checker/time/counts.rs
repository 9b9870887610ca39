//! Bounds how often each scene occurs in a game, one power of n at a time.
//!
//! At degree k the graph holds the scenes that are not yet known to occur O(n^k) times. It has two
//! layers. A game is one walk in the *plain* layer. In the *named* layer it is n walks, one with each
//! card named, and an edge counts its occurrences in all of them together.
//!
//! Every move takes a token from two *accounts*, its picture and the label that it pops, and gives
//! one to two others. An account is kept only if, over a whole game, what it is given and what is taken
//! from it differ by O(n^k). So do all weighted sums of accounts, and that bounds the edges which lower
//! a sum that no edge raises. This is the usual analysis of a vector addition system by ranking functions.

use std::cell::OnceCell;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

use crate::certificate::limits;
use crate::checker::graph::Scene;
use crate::checker::picture::{Below, Lens, Picture};
use crate::checker::{Rejection, within};
use crate::time::certificate::Potential;

/// What an edge adds to the accounts of its source, its pop, its target and its push.
const CHANGES: [i32; 4] = [-1, -1, 1, 1];
/// The account of all that cannot be counted at this degree. It weighs nothing.
const UNKEPT: usize = 0;

/// A picture or a label.
struct Station {
    picture: Picture,
    kind: Kind,
    text: OnceCell<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Node,
    /// A label that only a bounded number of cards can have at one time.
    RareLabel,
    /// A label that up to n cards have.
    CommonLabel,
}

#[derive(Clone, Copy)]
struct Edge {
    /// In the order of [`CHANGES`].
    stations: [usize; 4],
    accounts: [usize; 4],
    /// The plain scene that it is, or refines.
    scene: usize,
    /// Edges of one bundle occur equally often. Each shown card of a scene is the name in just one
    /// walk, so the scene and those refinements make a bundle. One with a buried name is on its own.
    bundle: usize,
    is_named: bool,
    /// Its component at the end of the degree before. The game is cut into O(n^(k−1)) stretches that each
    /// keep to one, and a stretch changes the number of cards with some label by at most n.
    region: Option<usize>,
    /// Its component now. There are O(n^k) stretches in these.
    component: usize,
}

/// The tokens at one station, during the stretches of a game that lie in one component or region.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Account {
    station: usize,
    part: usize,
}

pub(crate) struct Counts {
    lens: Lens,
    degree: u32,
    scenes: Vec<Scene>,
    stations: Vec<Station>,
    numbers: FxHashMap<(Picture, Kind), usize>,
    /// Those that are left, with each bundle's side by side.
    edges: Vec<Edge>,
    bundles: usize,
    accounts: Vec<Account>,
    /// The nodes of every component that there has been.
    parts: Vec<Vec<usize>>,
}

impl Counts {
    /// At degree 0.
    pub(super) fn new(lens: Lens, scenes: Vec<Scene>) -> Self {
        let mut counts = Self {
            lens,
            degree: 0,
            bundles: scenes.len(),
            scenes,
            stations: vec![],
            numbers: FxHashMap::default(),
            edges: vec![],
            accounts: vec![],
            parts: vec![],
        };
        for scene in 0..counts.scenes.len() {
            let edge = counts.edge(counts.scenes[scene].picture, scene, scene);
            counts.edges.push(edge);
        }
        counts.settle();
        counts
    }

    /// How many scenes there are in all.
    pub fn scenes(&self) -> usize {
        self.scenes.len()
    }

    /// How many scenes are not yet bounded.
    pub fn scenes_left(&self) -> usize {
        self.edges.iter().filter(|edge| !edge.is_named).count()
    }

    /// The view and the move of each scene, and whether it is bounded by now.
    pub fn plays(&self) -> impl Iterator<Item = (String, bool)> {
        let mut is_bounded = vec![true; self.scenes.len()];
        self.edges.iter().for_each(|edge| is_bounded[edge.scene] &= edge.is_named);
        let play = |scene: &Scene| format!("{}: {}", self.lens.view(&scene.picture), scene.step);
        self.scenes.iter().map(play).zip(is_bounded)
    }

    /// How many edges of both layers are left.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    /// Goes on from n^k to n^(k+1).
    pub fn raise_degree(&mut self) -> Result<(), Rejection> {
        self.degree += 1;
        self.edges.iter_mut().for_each(|edge| edge.region = Some(edge.component));
        if self.degree == 1 {
            self.add_named_layer()?;
        }
        // A scene has n cards to name, so its refinements occur at most n times as often as it does.
        let mut is_left = vec![false; self.scenes.len()];
        self.edges.iter().for_each(|edge| is_left[edge.scene] |= !edge.is_named);
        self.edges.retain(|edge| is_left[edge.scene]);
        self.settle();
        Ok(())
    }

    /// Confirms that no bundle raises the potential, and removes those that lower it.
    pub fn weigh(&mut self, potential: &Potential) -> Result<(), Rejection> {
        let mut weights = vec![0; self.accounts.len()];
        for (number, (part, station)) in self.account_names() {
            let listed = part.map_or(Some(&potential.pictures), |part| potential.labels.get(part));
            weights[number] = listed.and_then(|weights| weights.get(station)).map_or(0, |&w| w);
        }
        let mut is_bounded = vec![false; self.bundles];
        for (bundle, changes) in self.changes() {
            let gain =
                |(account, change): (usize, i32)| i64::from(weights[account]) * i64::from(change);
            match changes.map(gain).sum::<i64>() {
                ..0 => is_bounded[bundle] = true,
                0 => {}
                1.. => {
                    let cause =
                        format!("a move raises one of its potentials of degree {}", self.degree);
                    return Err(Rejection::Invalid(cause));
                }
            }
        }
        self.edges.retain(|edge| !is_bounded[edge.bundle]);
        self.settle();
        Ok(())
    }

    /// Each bundle that is left, and what its edges add to the accounts that are kept.
    pub fn changes(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = (usize, i32)>)> {
        self.edges.chunk_by(|one, next| one.bundle == next.bundle).map(|bundle| {
            let changes = bundle.iter().flat_map(|edge| edge.accounts.into_iter().zip(CHANGES));
            (bundle[0].bundle, changes.filter(|&(account, _)| account != UNKEPT))
        })
    }

    /// Each account's number, and how a certificate spells it: a picture, or a part and a label.
    pub fn account_names(&self) -> impl Iterator<Item = (usize, (Option<&str>, &str))> {
        let text = |station: usize| {
            let Station { picture, text, .. } = &self.stations[station];
            text.get_or_init(|| picture.to_string()).as_str()
        };
        let mut part_names = vec![None; self.parts.len()];
        self.accounts.iter().enumerate().skip(1).map(move |(number, &Account { station, part })| {
            let first_node = || self.parts[part].iter().map(|&node| text(node)).min();
            let part = match self.stations[station].kind {
                Kind::Node => None,
                _ => *part_names[part].get_or_insert_with(first_node),
            };
            (number, (part, text(station)))
        })
    }

    /// There are n walks in it, so nothing there could have been bounded by a constant.
    fn add_named_layer(&mut self) -> Result<(), Rejection> {
        for plain in std::mem::take(&mut self.edges) {
            let namings = self.lens.namings(self.scenes[plain.scene].picture);
            let (shown, buried): (Vec<_>, Vec<_>) = namings.into_iter().partition(shows_name);
            self.edges.push(plain);
            for picture in shown {
                let edge = self.edge(picture, plain.scene, plain.bundle);
                self.edges.push(edge);
            }
            for picture in buried {
                let edge = self.edge(picture, plain.scene, self.bundles);
                self.edges.push(edge);
                self.bundles += 1;
            }
            within(self.edges.len(), limits::SCENES, "scenes in one graph")?;
        }
        Ok(())
    }

    fn edge(&mut self, before: Picture, scene: usize, bundle: usize) -> Edge {
        let (lens, step) = (self.lens, self.scenes[scene].step);
        let after = before.after(step);
        let [(source, pop), (target, push)] =
            [(before, step.from), (after, step.to)].map(|(picture, stack)| {
                let label = lens.label(&picture, stack);
                let kind = label_kind(&lens, &label, stack as usize);
                (self.station(lens.node(picture), Kind::Node), self.station(label, kind))
            });
        Edge {
            stations: [source, pop, target, push],
            accounts: [UNKEPT; 4],
            scene,
            bundle,
            is_named: !before.names.is_empty(),
            region: None,
            component: 0,
        }
    }

    fn station(&mut self, picture: Picture, kind: Kind) -> usize {
        *self.numbers.entry((picture, kind)).or_insert_with(|| {
            self.stations.push(Station { picture, kind, text: OnceCell::new() });
            self.stations.len() - 1
        })
    }

    /// Removes what is bounded with no weights at all, until there is no more of that.
    fn settle(&mut self) {
        loop {
            let before = self.edges.len();
            self.keep_to_components();
            self.open_accounts();
            while self.drop_unmatched() {}
            if self.edges.len() == before {
                return;
            }
        }
    }

    /// An edge on no cycle can only occur again after one that was removed.
    fn keep_to_components(&mut self) {
        let ends = |edge: &Edge| (edge.stations[0], edge.stations[2]);
        let graph = DiGraph::<(), (), usize>::from_edges(self.edges.iter().map(ends));
        let mut component_of = vec![None; self.stations.len()];
        for nodes in kosaraju_scc(&graph) {
            if nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]) {
                nodes.iter().for_each(|node| component_of[node.index()] = Some(self.parts.len()));
                self.parts.push(nodes.iter().map(|node| node.index()).collect());
            }
        }
        let mut is_bounded = vec![false; self.bundles];
        for edge in &mut self.edges {
            let (source, target) = ends(edge);
            match component_of[source].filter(|&component| Some(component) == component_of[target])
            {
                Some(component) => edge.component = component,
                None => is_bounded[edge.bundle] = true,
            }
        }
        self.edges.retain(|edge| !is_bounded[edge.bundle]);
    }

    fn open_accounts(&mut self) {
        let mut numbers = FxHashMap::default();
        self.accounts = vec![Account { station: 0, part: 0 }];
        for edge in &mut self.edges {
            edge.accounts = edge.stations.map(|station| {
                let part = match self.stations[station].kind {
                    Kind::Node | Kind::RareLabel => Some(edge.component),
                    Kind::CommonLabel => edge.region,
                };
                let Some(account) = part.map(|part| Account { station, part }) else {
                    return UNKEPT;
                };
                *numbers.entry(account).or_insert_with(|| {
                    self.accounts.push(account);
                    self.accounts.len() - 1
                })
            });
        }
    }

    /// Removes each edge that takes from an account to which none gives, or the reverse. Says
    /// whether there was one.
    fn drop_unmatched(&mut self) -> bool {
        let mut is_taken = vec![false; self.accounts.len()];
        let mut is_given = is_taken.clone();
        (is_taken[UNKEPT], is_given[UNKEPT]) = (true, true);
        for &Edge { accounts: [source, pop, target, push], .. } in &self.edges {
            (is_taken[source], is_taken[pop]) = (true, true);
            (is_given[target], is_given[push]) = (true, true);
        }
        let mut is_bounded = vec![false; self.bundles];
        for &Edge { accounts: [source, pop, target, push], bundle, .. } in &self.edges {
            is_bounded[bundle] |=
                !(is_given[source] & is_given[pop] & is_taken[target] & is_taken[push]);
        }
        let before = self.edges.len();
        self.edges.retain(|edge| !is_bounded[edge.bundle]);
        self.edges.len() < before
    }
}

fn shows_name(picture: &Picture) -> bool {
    picture.piles.iter().any(|pile| picture.names.iter().any(|name| pile.shown.contains(name)))
}

/// A label is rare if it shows the bottom of the stack, or the name, or the place where the stack
/// first stops rising or falling.
fn label_kind(lens: &Lens, label: &Picture, stack: usize) -> Kind {
    let is_rare = match label.piles[stack].below {
        Below::Nothing => true,
        _ if shows_name(label) => true,
        order @ (Below::Rising | Below::Falling) => lens.node(*label).piles[stack].below != order,
        _ => false,
    };
    if is_rare { Kind::RareLabel } else { Kind::CommonLabel }
}
