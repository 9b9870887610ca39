//! Holds both kinds of layer to a search that relaxes every move until nothing changes.

use super::*;
use crate::{Runner, Settings};

/// Two wheels. A move turns them by its own amounts, and the next move undoes it.
struct Wheels {
    sizes: [u32; 2],
    turns: Vec<[u32; 2]>,
    costs: Vec<u8>,
}

impl Wheels {
    fn new(sizes: [u32; 2], moves: &[([u32; 2], u8)]) -> Self {
        let back = |turn: [u32; 2]| [0, 1].map(|wheel| sizes[wheel] - turn[wheel]);
        let turns = moves.iter().flat_map(|&(turn, _)| [turn, back(turn)]).collect();
        Self { sizes, turns, costs: moves.iter().flat_map(|&(_, cost)| [cost; 2]).collect() }
    }

    fn after(&self, state: [u32; 2], step: usize) -> [u32; 2] {
        [0, 1].map(|wheel| (state[wheel] + self.turns[step][wheel]) % self.sizes[wheel])
    }

    fn grid(&self) -> Grid {
        let [rows, columns] = [0, 1].map(|wheel| {
            let turn = |&at: &u32, step: usize| self.after([at; 2], step)[wheel];
            Coordinate::explore(0, self.costs.len(), |_| true, turn).unwrap().0
        });
        Grid::new(rows, columns, &self.costs)
    }

    fn by_relaxing(&self) -> Vec<u64> {
        let mut distances = std::collections::HashMap::from([([0, 0], 0)]);
        let mut changed = std::collections::VecDeque::from([[0, 0]]);
        while let Some(state) = changed.pop_front() {
            for (step, &cost) in self.costs.iter().enumerate() {
                let (next, distance) = (self.after(state, step), distances[&state] + cost as usize);
                if distances.get(&next).is_none_or(|&known| distance < known) {
                    distances.insert(next, distance);
                    changed.push_back(next);
                }
            }
        }
        let mut counts = vec![0; distances.values().max().unwrap() + 1];
        distances.values().for_each(|&distance| counts[distance] += 1);
        counts
    }
}

impl Graph for Wheels {
    type State = [u32; 2];

    fn start(&self) -> [u32; 2] {
        [0, 0]
    }

    fn costs(&self) -> &[u8] {
        &self.costs
    }

    fn neighbours(&self, state: &[u32; 2], cost: u8, mut visit: impl FnMut(usize, [u32; 2])) {
        let steps = (0..self.costs.len()).filter(|&step| self.costs[step] == cost);
        steps.for_each(|step| visit(step, self.after(*state, step)));
    }
}

#[test]
fn both_kinds_of_layer_find_the_true_distances() {
    for wheels in [
        Wheels::new([37, 130], &[([1, 0], 1), ([3, 7], 1), ([0, 11], 1)]),
        Wheels::new([37, 130], &[([1, 0], 1), ([3, 7], 2), ([0, 11], 2)]),
        Wheels::new([6, 64], &[([2, 1], 2)]),
        Wheels::new([2, 701], &[([1, 1], 1)]),
    ] {
        let (runner, expected) = (Runner::new(Settings::default()), wheels.by_relaxing());
        let cost = |path: &Vec<usize>| path.iter().map(|&step| wheels.costs[step] as usize).sum();
        let farthest = vec![expected.len() - 1; *expected.last().unwrap() as usize];

        let table = runner.run_unsaved(0, |session| wheels.grid().tabulate(None, session, |_| {}));
        let table = table.unwrap();
        assert_eq!(table.census().at_distance, expected);
        assert_eq!(
            table.paths_from_farthest().map(|path| cost(&path)).collect::<Vec<usize>>(),
            farthest
        );

        let search = SortedSearch { depth: None, farthest: usize::MAX };
        let (census, paths) =
            runner.run_unsaved(0, |session| search.run(&wheels, session, |_| {})).unwrap();
        assert_eq!((census.at_distance, census.exhausted), (expected, true));
        assert_eq!(paths.iter().map(cost).collect::<Vec<usize>>(), farthest);
    }
}
