//! Trains the dominoes policy by self-play, and writes its weights.
//!
//! `cargo run --release -p pipseed-engine --example train-dominoes -- RULES STEPS FILE`
//!
//! `docs/engine-dominoes.md` lists the call for each file in `assets/dominoes`. The same call gives the same bytes.

use std::error::Error;

use pipseed_engine::dominoes::{
    Choice, Clues, FEATURES, Features, Payoff, Situation, UNITS, WEIGHT_STEP, WORTH_OF_RATING,
    pick, set_chances,
};
use pipseed_rules::dominoes::{Match, Round, Rules, Start, Variant};
use pipseed_rules::game::{Game, Seat, Side, Silent};
use pipseed_rules::games::RuleSet;
use pipseed_rules::options::RuleOption;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const DEALS_A_STEP: usize = 128;
/// Each deal is played several times, and a play is judged against the others: luck cancels out.
const PLAYS_A_DEAL: usize = 8;
const FIRST_LEARNING_RATE: f32 = 0.008;
const HEAVIEST_WEIGHT: f32 = 127.0 * WEIGHT_STEP;

type Units = [f32; UNITS];
/// A row for each feature.
type Weights = Vec<Units>;
type Failure = Box<dyn Error>;

fn main() -> Result<(), Failure> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [rules, steps, file] = &args[..] else { return Err("give RULES STEPS FILE".into()) };
    let RuleSet::Dominoes(variant) = rules.parse()? else {
        return Err("give a dominoes rule set".into());
    };
    let weights = train(variant, steps.parse()?)?;
    let byte = |weight: &f32| ((weight / WEIGHT_STEP).round() as i8).cast_unsigned();
    Ok(std::fs::write(file, weights.as_flattened().iter().map(byte).collect::<Vec<_>>())?)
}

/// Policy gradient with a reward for variety, which makes a rating proportional to worth.
fn train(variant: Variant, steps: u32) -> Result<Weights, Failure> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut weights: Weights =
        (0..FEATURES).map(|_| [(); UNITS].map(|()| rng.random_range(-0.05..0.05))).collect();
    let mut adam = Adam::new();
    let mut plays: [Play; PLAYS_A_DEAL] = Default::default();
    for step in 0..steps {
        let left = 1.0 - step as f32 / steps as f32;
        // More variety at first, so that no habit sets too early.
        let variety = WORTH_OF_RATING * (1.0 + 2.0 * left * left);
        for _ in 0..DEALS_A_STEP {
            let round = random_round(variant, rng)?;
            for play in &mut plays {
                play.run(round, &weights, rng)?;
            }
            let total = |side: Side| plays.iter().map(|play| play.worth[side.index()]).sum::<f32>();
            for play in &plays {
                let advantage = |side: Side| {
                    let own = play.worth[side.index()];
                    own - (total(side) - own) / (PLAYS_A_DEAL - 1) as f32
                };
                play.add_gradient(advantage, variety, &mut adam.gradient);
            }
        }
        adam.step(&mut weights, FIRST_LEARNING_RATE * left);
    }
    Ok(weights)
}

/// A fresh deal, for any number of players and any options.
fn random_round(variant: Variant, rng: &mut Xoshiro256PlusPlus) -> Result<Round, Failure> {
    let players = if rng.random_bool(0.4) {
        *variant.players().start()
    } else {
        rng.random_range(variant.players())
    };
    let chosen = [
        rng.random_bool(0.2).then_some(RuleOption::FreePass),
        rng.random_bool(0.2).then_some(RuleOption::ReserveTwo),
        rng.random::<bool>().then_some(RuleOption::CountAll),
    ];
    let options = chosen.into_iter().flatten().collect();
    let target = rng.random_bool(0.5).then(|| variant.usual_target());
    let lead = rng.random_bool(0.25).then_some(Seat::FIRST);
    let mut game =
        Match::new(Start { lead, ..Start::new(Rules { variant, players, options, target }) })?;
    game.deal(game.next_deal(rng.random()))?;
    Ok(*game.hands()[0].round())
}

/// One move that a seat could have made.
struct Candidate {
    side: Side,
    played: bool,
    chance: f32,
    /// How much less likely this move was than the decision's average move, as a logarithm.
    surprise: f32,
    units: Units,
    features: [Features; 2],
}

/// One play of a deal, with all that its gradient needs.
#[derive(Default)]
struct Play {
    candidates: Vec<Candidate>,
    worth: [f32; Seat::MAX],
}

impl Play {
    fn run(
        &mut self,
        mut round: Round,
        weights: &[Units],
        rng: &mut Xoshiro256PlusPlus,
    ) -> Result<(), Failure> {
        self.candidates.clear();
        let opening = *round.board();
        let (mut clues, mut choices) = (Clues::default(), Vec::new());
        while let Some(seat) = round.turn() {
            Choice::list(round.board(), round.held_by(seat), &mut choices);
            let mut index = 0;
            if choices.len() > 1 {
                let situation = Situation::new(round.board(), &clues, round.held_by(seat));
                index = self.decide(
                    &situation,
                    opening.rules().side_of(seat),
                    &mut choices,
                    weights,
                    rng,
                );
            }
            clues.note(seat, choices[index].mv, round.board().ends());
            round.advance(choices[index].mv, &mut Silent)?;
        }
        for seat in Seat::all(opening.rules().sides()) {
            self.worth[seat.index()] = Payoff::new(&opening, Side(seat)).worth(&round);
        }
        Ok(())
    }

    fn decide(
        &mut self,
        situation: &Situation,
        side: Side,
        choices: &mut [Choice],
        weights: &[Units],
        rng: &mut Xoshiro256PlusPlus,
    ) -> usize {
        let first = self.candidates.len();
        let shared = situation.shared_features();
        for choice in choices.iter_mut() {
            let features = [shared, situation.features(choice)];
            let rows = features.iter().flat_map(Features::rows);
            let units = rows.fold([0.0; UNITS], |units, row| sum(units, weights[row]));
            let (raising, lowering) = units.split_at(UNITS / 2);
            choice.rating =
                raising.iter().zip(lowering).map(|(up, down)| up.max(0.0) - down.max(0.0)).sum();
            self.candidates.push(Candidate {
                side,
                played: false,
                chance: 0.0,
                surprise: -choice.rating,
                units,
                features,
            });
        }
        set_chances(choices, 1.0);
        let candidates = &mut self.candidates[first..];
        let usual: f32 = candidates
            .iter()
            .zip(&*choices)
            .map(|(candidate, choice)| choice.chance * candidate.surprise)
            .sum();
        for (candidate, choice) in candidates.iter_mut().zip(&*choices) {
            candidate.chance = choice.chance;
            candidate.surprise -= usual;
        }
        let index = pick(choices, rng);
        candidates[index].played = true;
        index
    }

    fn add_gradient(&self, advantage: impl Fn(Side) -> f32, variety: f32, gradient: &mut [Units]) {
        for candidate in &self.candidates {
            let push = advantage(candidate.side) * (f32::from(candidate.played) - candidate.chance)
                + variety * candidate.chance * candidate.surprise;
            let pushes: Units = std::array::from_fn(|unit| {
                let signed = if unit < UNITS / 2 { push } else { -push };
                if candidate.units[unit] > 0.0 { signed } else { 0.0 }
            });
            for row in candidate.features.iter().flat_map(Features::rows) {
                gradient[row] = sum(gradient[row], pushes);
            }
        }
    }
}

fn sum(one: Units, other: Units) -> Units {
    std::array::from_fn(|unit| one[unit] + other[unit])
}

/// The Adam optimiser, set to maximise.
struct Adam {
    gradient: Weights,
    moments: Vec<(f32, f32)>,
}

impl Adam {
    fn new() -> Self {
        Self { gradient: vec![[0.0; UNITS]; FEATURES], moments: vec![(0.0, 1.0); FEATURES * UNITS] }
    }

    fn step(&mut self, weights: &mut [Units], rate: f32) {
        let weights = weights.as_flattened_mut().iter_mut();
        for ((weight, gradient), (mean, square)) in
            weights.zip(self.gradient.as_flattened_mut()).zip(&mut self.moments)
        {
            // The small offset keeps unused features clear of subnormal numbers, which are slow.
            let gradient = std::mem::take(gradient) + 1e-9;
            *mean += 0.1 * (gradient - *mean);
            *square += 0.01 * (gradient * gradient - *square);
            *weight += rate * *mean / (square.sqrt() + 0.01);
            *weight = weight.clamp(-HEAVIEST_WEIGHT, HEAVIEST_WEIGHT);
        }
    }
}
