//! How soon the side with a gain, the **chaser**, can force the capture that keeps it.
//!
//! That can take hundreds of moves, which is too deep for a tree search. Where no stored delay
//! applies, the boards before the next capture are mapped outwards and the distances counted back.

use std::collections::{HashMap, VecDeque};

use pipseed_rules::ayo::Ayo;

use super::delays::delay;
use super::proof::{Prover, STEP, Unfinished};
use crate::ayo::deepening::Candidate;
use crate::ayo::packed::Packed;
use crate::ayo::sowing::{Jerin, Variant};

/// Limits the memory that the map of boards takes.
const MAX_STATES: usize = 200_000;
/// More followers than any board has.
const NEVER: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RaceState {
    board: Packed,
    chaser_moves: bool,
}

impl RaceState {
    fn after(self, board: Packed) -> Self {
        Self { board, chaser_moves: !self.chaser_moves }
    }
}

struct Node {
    stand: RaceState,
    /// How many of the node's followers must lead to the capture, for the node to lead there too.
    waits_for: u8,
    parents: Vec<u32>,
}

pub struct Race<'p, 'a> {
    prover: &'p mut Prover<'a>,
    root: RaceState,
    /// What the chaser would gain if no board had stood yet.
    full_gain: i32,
    /// Boards in the chaser's favour that end the game if they stand once more.
    fatal: Vec<RaceState>,
    nodes: Vec<Node>,
    numbers: HashMap<RaceState, usize>,
}

impl<'p, 'a> Race<'p, 'a> {
    /// `gain` is the mover's, and is not zero.
    pub fn new(game: &Ayo, gain: i32, prover: &'p mut Prover<'a>) -> Result<Self, Unfinished> {
        let root = RaceState { board: game.into(), chaser_moves: gain > 0 };
        let mut times = HashMap::new();
        let mut fatal = Vec::new();
        for past in
            game.history().iter().filter(|past| past.board().in_play() == game.board().in_play())
        {
            let chaser_moves = (past.turn() == game.position().turn()) == root.chaser_moves;
            let stand = RaceState { board: past.into(), chaser_moves };
            let times = times.entry(stand).and_modify(|times| *times += 1).or_insert(1);
            // A board that gains the chaser nothing is not on the way to the capture.
            if *times + 1 == Jerin::REPETITIONS
                && prover.reaches(stand.board, if chaser_moves { STEP } else { 0 })? == chaser_moves
            {
                fatal.push(stand);
            }
        }
        Ok(Self {
            prover,
            root,
            full_gain: gain.abs(),
            fatal,
            nodes: Vec::new(),
            numbers: HashMap::new(),
        })
    }

    /// The chaser's move that gains `need` with the earliest capture.
    pub fn quickest_win(
        &mut self,
        candidates: &[Candidate],
        need: i32,
    ) -> Result<Option<Candidate>, Unfinished> {
        let (board, mut sound) = (self.root.board, Vec::new());
        for &candidate in candidates {
            if self.prover.keeps(board, candidate.next, need)? {
                sound.push(candidate);
            }
        }
        if let Some(&capture) = sound.iter().find(|each| each.next.in_play() < board.in_play()) {
            return Ok(Some(capture));
        }
        if self.fatal.is_empty() && delay(board).is_some() {
            return Ok(sound.into_iter().min_by_key(|each| delay(each.next)));
        }
        let distances = self.run(need)?;
        let distance = |candidate: &Candidate| distances[self.number_after(candidate)?];
        Ok(sound.into_iter().filter(|each| distance(each).is_some()).min_by_key(distance))
    }

    /// A move after which repetitions keep the chaser from gaining `need`.
    pub fn escape(
        &mut self,
        candidates: &[Candidate],
        need: i32,
    ) -> Result<Option<Candidate>, Unfinished> {
        if self.fatal.is_empty() {
            return Ok(None);
        }
        let distances = self.run(need)?;
        let escapes =
            |each: &Candidate| self.number_after(each).is_some_and(|n| distances[n].is_none());
        Ok(candidates.iter().copied().find(escapes))
    }

    fn number_after(&self, candidate: &Candidate) -> Option<usize> {
        self.numbers.get(&self.root.after(candidate.next)).copied()
    }

    /// Maps boards until the root's distance is certain. The root is the first node.
    fn run(&mut self, need: i32) -> Result<Vec<Option<u32>>, Unfinished> {
        self.nodes = vec![Node { stand: self.root, waits_for: NEVER, parents: Vec::new() }];
        self.numbers.clear();
        let (mut explored, mut counted, mut moves_away) = (0, 0, 0);
        loop {
            for number in std::mem::replace(&mut explored, self.nodes.len())..explored {
                if self.prover.counter.is_spent() || self.nodes.len() > MAX_STATES {
                    return Err(Unfinished);
                }
                self.nodes[number].waits_for = self.explore(number, need)?;
            }
            let is_whole = explored == self.nodes.len();
            // Counting only when the map has doubled keeps the work in proportion to its size.
            if is_whole || self.nodes.len() >= 2 * counted {
                counted = self.nodes.len();
                let distances = self.distances();
                if is_whole || distances[0].is_some_and(|distance| distance <= moves_away) {
                    return Ok(distances);
                }
            }
            moves_away += 1;
        }
    }

    /// Adds the followers that matter, and returns what the node waits for.
    fn explore(&mut self, number: usize, need: i32) -> Result<u8, Unfinished> {
        let stand @ RaceState { board, chaser_moves } = self.nodes[number].stand;
        if number > 0 && self.fatal.contains(&stand) {
            return Ok(NEVER);
        }
        let mut followers: Vec<_> = Jerin::successors(board).map(|(_, next)| next).collect();
        if followers.is_empty() && !board.other_row_is_empty() {
            followers.push(board.turned());
        }
        followers.sort_by_key(|next| next.in_play());
        let mut links = 0;
        for next in followers {
            self.prover.counter.count(1);
            let captures = next.in_play() < board.in_play();
            let matters = if chaser_moves {
                self.prover.keeps(board, next, need)?
            } else {
                // A defence that lets the chaser's gain grow also counts as progress for the
                // chaser.
                !captures
                    && (self.fatal.contains(&stand.after(next))
                        || self.prover.keeps(board, next, -self.full_gain)?)
            };
            if matters && captures {
                return Ok(0);
            }
            if matters {
                self.link(number, stand.after(next));
                links += 1;
            }
        }
        Ok(if chaser_moves { links.min(1) } else { links })
    }

    fn link(&mut self, parent: usize, stand: RaceState) {
        let number = *self.numbers.entry(stand).or_insert_with(|| {
            self.nodes.push(Node { stand, waits_for: NEVER, parents: Vec::new() });
            self.nodes.len() - 1
        });
        self.nodes[number].parents.push(parent as u32);
    }

    /// For each node, the moves until the capture, if the map so far shows one to be forced.
    fn distances(&self) -> Vec<Option<u32>> {
        let mut waits: Vec<u8> = self.nodes.iter().map(|node| node.waits_for).collect();
        let mut distances = vec![None; waits.len()];
        let mut queue: VecDeque<_> =
            (0..waits.len()).filter(|&n| waits[n] == 0).map(|n| (n, 0)).collect();
        while let Some((number, distance)) = queue.pop_front() {
            distances[number] = Some(distance);
            for parent in self.nodes[number].parents.iter().map(|&parent| parent as usize) {
                if waits[parent] == 1 {
                    queue.push_back((parent, distance + 1));
                }
                waits[parent] = waits[parent].saturating_sub(1);
            }
        }
        distances
    }
}
