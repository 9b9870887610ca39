//! Breadth-first search on coloured stickers in a hash set. It shares no code with the library.

use std::collections::HashSet;

type Point = [i32; 3];

/// Counts a cube's positions at each distance up to `depth`, turning by each of `quarters` either
/// one slab or, if `wide`, those outside it too. Even cubes are taken up to rotation.
pub fn at_distance(size: i32, wide: bool, quarters: &[usize], depth: usize) -> Vec<u128> {
    let layers = || (1 - size..size).step_by(2);
    let mut places: Vec<Point> = vec![];
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -size), (axis, size)]) {
        for mut place in layers().flat_map(|a| layers().map(move |b| [side, a, b])) {
            place.rotate_right(axis);
            places.push(place);
        }
    }
    let mut moves: Vec<Vec<usize>> = vec![];
    for (axis, slab) in (0..3)
        .flat_map(|axis| layers().map(move |slab| (axis, slab)))
        .filter(|&(_, slab)| slab != 0)
    {
        // Turning all the other slabs is the same up to rotation, and keeps one corner at home.
        let turns = |layer: i32| layer == slab || wide && layer * slab.signum() > slab.abs();
        let by_the_others = size % 2 == 0 && turns(1 - size);
        let turned = |mut place: Point| {
            if turns(place[axis].clamp(1 - size, size - 1)) != by_the_others {
                let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
                (place[a], place[b]) = (place[b], -place[a]);
            }
            place
        };
        for &quarters in quarters {
            let image = |&place: &Point| (0..quarters).fold(place, |place, _| turned(place));
            moves.push(
                places
                    .iter()
                    .map(image)
                    .map(|image| places.iter().position(|&place| place == image).unwrap())
                    .collect(),
            );
        }
    }
    let solved: Vec<u8> =
        (0..6 * size * size).map(|sticker| (sticker / (size * size)) as u8).collect();
    let (mut seen, mut layer, mut counts) =
        (HashSet::from([solved.clone()]), vec![solved], vec![1]);
    for _ in 0..depth {
        let neighbours = layer.iter().flat_map(|cube| {
            moves.iter().map(|turn| turn.iter().map(|&from| cube[from]).collect::<Vec<_>>())
        });
        layer = neighbours.filter(|cube| seen.insert(cube.clone())).collect();
        counts.push(layer.len() as u128);
    }
    counts
}
