//! A cube of any size: its moves, and how it is held.
//!
//! With all its moves a cube is counted up to rotation, by holding an *anchor* still: the core of an
//! odd cube, and the DBL corner of an even one. A turn that would carry the anchor along is made by
//! turning the other layers the opposite way. With other moves, pieces are counted as they lie.

use std::collections::BTreeSet;

use super::cubies::{self, CENTRES, CORNERS, Cubies, EDGES};
use crate::face::{Face, Move};
use crate::notation::parser;
use crate::puzzle::generator::{Generator, require_room};
use crate::puzzle::model::Puzzle;
use crate::puzzle::play::{Listed, Play};
use crate::puzzle::scrambled::Motion;
use crate::puzzle::transformation::Transformation;
use crate::scramble::{self, CubeMoves, Twist};
use crate::stickers::{self, Point, towards};
use crate::{Metric, PuzzleError, ReadError, Turn};

/// The middle of an odd cube, which its centres are fixed to.
const CORE: Point = [0; 3];
const CORNER_SLOTS: std::ops::Range<usize> = 0..8;

/// The NxNxN cube. Its sets of pieces are `corners`, `edges` and `centres`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NCube {
    /// The layers along each axis.
    pub size: usize,
    /// Which layers turn together.
    pub turn: Turn,
    /// Whether every centre sticker is marked, so that its place and its twist show.
    pub supergroup: bool,
    /// Whether the centre slabs of an odd cube turn too. In half turns, that is the slice turn metric.
    pub centre_slabs: bool,
}

impl NCube {
    /// The most layers of a cube whose positions are counted.
    pub const LARGEST: usize = 20;

    /// The plain cube, turned by slabs.
    pub fn new(size: usize) -> Self {
        Self { size, turn: Turn::Slab, supergroup: false, centre_slabs: false }
    }

    /// The cube, played as `play` says.
    pub fn puzzle(self, play: &Play) -> Result<Puzzle, PuzzleError> {
        if !(2..=Self::LARGEST).contains(&self.size) {
            let limit = format!("positions are counted on cubes of 2 to {} layers", Self::LARGEST);
            return Err(PuzzleError::Unsupported(format!("{limit}, not {}", self.size)));
        }
        if self.has_centre_slabs() && play.lacks_inverses() {
            let cause = "a centre slab has no clockwise of its own, so it cannot turn one way only";
            return Err(PuzzleError::Unsupported(cause.into()));
        }
        let cubies = Cubies::new(self.size, self.supergroup);
        let usual = self.usual_twists();
        let choices = || usual.iter().map(|twist| twist.name(self.size)).collect();
        let listed = play.listed(&CubeMoves { size: self.size, needs_spaces: true }, choices)?;
        let Some(listed) = listed else { return self.held(&cubies, &usual, play) };
        require_room(listed.len(), cubies.identity().0.len())?;

        let is_usual = |twist: &Twist| usual.iter().any(|usual| self.like(usual, twist).is_some());
        let twists: Option<Vec<_>> = listed.iter().map(single_twist).collect();
        let twists = twists.filter(|twists| twists.iter().all(is_usual));
        let has_anchor = self.size.is_multiple_of(2) || self.centre_slabs;
        match &twists {
            Some(twists) if has_anchor && self.are_all_moves(twists, play) => {
                self.held(&cubies, if play.lacks_inverses() { twists } else { &usual }, play)
            }
            _ => self.as_pieces_lie(&cubies, &listed, twists.as_deref(), play),
        }
    }

    /// The names of the sets of pieces that the moves of `play` can be seen to disturb.
    #[doc(hidden)]
    pub fn sets(self, play: &Play) -> Vec<&'static str> {
        let centres_stay = || self.puzzle(play).is_ok_and(|whole| whole.is_up_to_rotation());
        let has_centres = self.size > 3 || self.size == 3 && (self.supergroup || !centres_stay());
        let sets = [("corners", true), ("edges", self.size > 2), ("centres", has_centres)];
        sets.into_iter().filter_map(|(name, exists)| exists.then_some(name)).collect()
    }

    /// The facelet string after `scramble`, with a dot for each sticker that `play` omits.
    pub fn facelets(self, scramble: &str, play: &Play) -> Option<String> {
        let colours = stickers::facelets(self.size, &scramble::read(scramble, self.size).ok()?);
        let show = |(colour, (sticker, _))| {
            let set = cubies::set_name(cubies::cubie_under(sticker, self.size), self.size);
            if omits(play, set) { '.' } else { colour }
        };
        Some(colours.chars().zip(stickers::solved(self.size as i32)).map(show).collect())
    }

    /// What the moves in `text` do.
    pub(crate) fn motion(self, text: &str) -> Result<Motion, ReadError> {
        let cubies = Cubies::new(self.size, self.supergroup);
        let sequence = parser::parse(text, &CubeMoves { size: self.size, needs_spaces: false })?;
        let nothing = Motion::none(cubies.identity().clone());
        Ok(sequence.effect(&nothing, &|twist| Motion::of(cubies.effect(twist))))
    }

    /// `effect`, on a cube that was first so rotated that the anchor of `puzzle` ends up at home.
    ///
    /// That only renames the colours, so what solves the one solves the other, as it is held.
    pub(crate) fn with_anchor_home(
        self,
        effect: Transformation,
        puzzle: &Puzzle,
    ) -> Transformation {
        let cubies = Cubies::new(self.size, self.supergroup);
        let frame = &puzzle.frame;
        let still_corner =
            CORNER_SLOTS.into_iter().find(|&slot| !frame.kept[slot] && !frame.omitted[slot]);
        let is_home = |effect: &Transformation| match frame.held.or(still_corner) {
            _ if self.size % 2 == 1 => [Face::U, Face::R].into_iter().all(|face| {
                let centre = cubies.slot(towards(face).map(|along| along * (self.size as i32 - 1)));
                usize::from(effect.0[centre].from) == centre
            }),
            Some(anchor) => !effect.changes(anchor),
            None => false,
        };
        let rotations = cubies.frame().rotations;
        let anchored = rotations.iter().map(|rotation| rotation.then(&effect)).find(is_home);
        anchored.filter(|_| puzzle.up_to_rotation).unwrap_or(effect)
    }

    fn has_centre_slabs(self) -> bool {
        self.centre_slabs && self.size % 2 == 1
    }

    /// A clockwise quarter turn of each move of the metric.
    fn usual_twists(self) -> Vec<Twist> {
        let twist = |face, depth: usize, turn| {
            let outermost = if turn == Turn::Slab { depth } else { 0 };
            Twist { face, layers: outermost..depth + 1, quarters: 1 }
        };
        let half = self.size / 2;
        let of_face = |face| (0..half).map(move |depth| twist(face, depth, self.turn));
        let mut twists: Vec<_> = Face::ALL.into_iter().flat_map(of_face).collect();
        if self.has_centre_slabs() {
            twists.extend([Face::L, Face::D, Face::F].map(|face| twist(face, half, Turn::Slab)));
        }
        twists
    }

    /// The quarters by which `twist` turns the layers of `usual`, if it turns just those.
    fn like(self, usual: &Twist, twist: &Twist) -> Option<u8> {
        let views = [twist.clone(), twist.seen_from_behind(self.size)];
        let same = views.iter().find(|view| view.face == usual.face && view.layers == usual.layers);
        same.map(|view| view.quarters)
    }

    /// Whether `twists` allow a quarter turn of every usual move, the same however the cube is held.
    fn are_all_moves(self, twists: &[Twist], play: &Play) -> bool {
        let angles = |usual: &Twist| -> BTreeSet<u8> {
            twists.iter().filter_map(|twist| self.like(usual, twist)).collect()
        };
        let angles: Vec<_> = self.usual_twists().iter().map(angles).collect();
        let has_quarter = |angles: &BTreeSet<u8>| angles.contains(&1) || angles.contains(&3);
        let are_alike = angles.iter().all(|some| *some == angles[0]);
        angles.iter().all(has_quarter) && (are_alike || !play.lacks_inverses())
    }

    /// The cube up to rotation.
    fn held(self, cubies: &Cubies, twists: &[Twist], play: &Play) -> Result<Puzzle, PuzzleError> {
        let anchor = self.anchor(cubies, play);
        let generator = |twist: &Twist| match anchor {
            Some(anchor) if cubies.carries(twist, anchor) => {
                self.sparing_anchor(cubies, twist, play)
            }
            _ => self.generator(cubies, twist, play),
        };
        let mut frame = cubies.frame();
        frame.held = anchor.filter(|&anchor| anchor != CORE).map(|anchor| cubies.slot(anchor));
        let mut puzzle = Puzzle::new(frame, twists.iter().map(generator).collect(), &[], play)?;
        puzzle.up_to_rotation = true;
        puzzle.face_turns = self.face_turns(twists, play);
        if anchor.is_none() {
            let rotations =
                puzzle.frame.rotations.iter().filter_map(|whole| puzzle.own_effect(whole));
            puzzle.alike_under = rotations.filter(|rotation| !rotation.is_identity()).collect();
        }
        Ok(puzzle)
    }

    /// A piece that every rotation moves or twists, and that is like no other. An even cube's plain
    /// centres have none.
    fn anchor(self, cubies: &Cubies, play: &Play) -> Option<Point> {
        if self.size % 2 == 1 {
            return Some(CORE);
        }
        let sets = [CORNERS, EDGES].into_iter().chain(self.supergroup.then_some(CENTRES));
        sets.filter(|set| !omits(play, set)).find_map(|set| cubies.first_of(set))
    }

    /// The same turn, up to rotation, made with its own layers held still.
    fn sparing_anchor(self, cubies: &Cubies, twist: &Twist, play: &Play) -> Generator {
        if twist.layers.start == 0 {
            let others = 0..self.size - twist.layers.end;
            let twist = Twist { face: twist.face.opposite(), layers: others, ..*twist };
            return self.generator(cubies, &twist, play);
        }
        let rotation = Twist { face: twist.face.opposite(), layers: 0..self.size, quarters: 1 };
        let plain = self.generator(cubies, twist, play);
        Generator {
            name: format!("({} {})", plain.name, rotation.name(self.size)),
            effect: plain.effect.then(&cubies.effect(&rotation)),
            ..plain
        }
    }

    /// The cube with the listed moves. `twists` are those, if each is one of the usual moves.
    fn as_pieces_lie(
        self,
        cubies: &Cubies,
        listed: &[Listed<Twist>],
        twists: Option<&[Twist]>,
        play: &Play,
    ) -> Result<Puzzle, PuzzleError> {
        let generator = |listed: &Listed<Twist>| match single_twist(listed) {
            Some(twist) => self.generator(cubies, &twist, play),
            None => {
                let effect =
                    listed.sequence.effect(cubies.identity(), &|twist| cubies.effect(twist));
                Generator::new(listed.bracketed(), effect)
            }
        };
        let generators: Vec<_> = listed.iter().map(generator).collect();
        // If such a piece never moves, no position is another one rotated.
        let is_held = if self.size.is_multiple_of(2) {
            let is_still = |slot| generators.iter().all(|turn| !turn.effect.changes(slot));
            !omits(play, CORNERS) && CORNER_SLOTS.into_iter().any(is_still)
        } else {
            let mut turns = listed.iter().flat_map(|listed| listed.sequence.moves());
            turns.all(|twist| !cubies.carries(twist, CORE))
        };
        let is_outer = |twist: &Twist| twist.layers == (0..1);
        let only_faces = twists.is_some_and(|twists| twists.iter().all(is_outer));
        if only_faces && !is_held && !omits(play, CORNERS) {
            let rule = "an even cube is held by a corner, so a subset of its face turns must leave \
                        one still, as U,R,F does";
            return Err(PuzzleError::Unsupported(rule.into()));
        }
        let mut puzzle = Puzzle::new(cubies.frame(), generators, &[], play)?;
        puzzle.up_to_rotation = is_held;
        puzzle.face_turns = twists.and_then(|twists| self.face_turns(twists, play));
        Ok(puzzle)
    }

    fn generator(self, cubies: &Cubies, twist: &Twist, play: &Play) -> Generator {
        let quarter_turn = cubies.effect(&Twist { quarters: 1, ..twist.clone() });
        Generator {
            power: twist.quarters.into(),
            cost: play.metric.cost(twist.quarters),
            ..Generator::new(twist.layers_name(self.size), quarter_turn)
        }
    }

    /// The moves of the whole 3x3x3, if they are face turns with their inverses, and no half turn
    /// costs two and cannot be made of quarter turns.
    fn face_turns(self, twists: &[Twist], play: &Play) -> Option<Vec<Move>> {
        let is_whole = play.omit.is_empty() && play.omit_orientations.is_empty();
        let are_faces = twists.iter().all(|twist| twist.layers == (0..1));
        if self.size != 3 || self.supergroup || !is_whole || !are_faces || play.lacks_inverses() {
            return None;
        }
        let by_quarters =
            |face| twists.iter().any(|twist| twist.face == face && twist.quarters != 2);
        let is_move = |turn: &Move| match (play.metric, turn.quarters) {
            (Metric::Half, 2) => twists.iter().any(|twist| twist.face == turn.face),
            (Metric::Quarter, 2) => false,
            _ => by_quarters(turn.face),
        };
        (play.metric == Metric::Half || twists.iter().all(|twist| by_quarters(twist.face)))
            .then(|| Move::all().filter(is_move).collect())
    }
}

fn single_twist(listed: &Listed<Twist>) -> Option<Twist> {
    let (twist, power) = listed.sequence.single_move()?;
    twist.power(power)
}

fn omits(play: &Play, set: &str) -> bool {
    play.omit.iter().any(|name| name.eq_ignore_ascii_case(set))
}
