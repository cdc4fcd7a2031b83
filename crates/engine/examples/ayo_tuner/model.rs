//! The engine's network in floating point, where it can be fitted.

use std::array::from_fn;

use pipseed_engine::ayo::network::{COUNTS, HIDDEN, HIDDEN_UNIT, INPUTS, STAGES, stage};
use pipseed_engine::ayo::value::SEED;
use rand::{Rng, RngExt};

use crate::games::Sample;

/// The lead in seeds that wins about three games in four.
const SPREAD: f32 = 4.0;

/// The chance of winning that a lead stands for.
pub fn chance(lead: f32) -> f32 {
    // `exp` differs between systems in its last bit, and squaring does not.
    let odds = (0..10).fold(1.0 + lead.abs() / SPREAD / 1024.0, |x, _| x * x);
    0.5 + (0.5 - 1.0 / (1.0 + odds)).copysign(lead)
}

#[derive(Clone, Copy)]
struct Weights {
    values: [f32; HIDDEN],
    /// How often these weights have been changed. The weights of rare boards take longer steps.
    steps: f32,
}

impl Weights {
    fn new(values: [f32; HIDDEN]) -> Self {
        Self { values, steps: 0.0 }
    }

    fn step(&mut self, slope: &[f32; HIDDEN], rate: f32) {
        self.steps += 1.0;
        let rate = rate * (1.0 + 300.0 / (100.0 + self.steps.sqrt()));
        self.values.iter_mut().zip(slope).for_each(|(value, slope)| *value -= rate * slope);
    }
}

pub struct Model {
    inputs: Vec<[Weights; COUNTS]>,
    outputs: [Weights; STAGES],
}

impl Model {
    /// Weights that change smoothly with the count, so that rare counts start like their neighbours.
    pub fn new(rng: &mut impl Rng) -> Self {
        let mut input = |_| {
            let slopes: [f32; HIDDEN] = from_fn(|_| rng.random_range(-0.2..0.2));
            from_fn(|count| Weights::new(slopes.map(|slope| slope * ((count as f32).sqrt() - 1.0))))
        };
        let inputs = (0..INPUTS).map(&mut input).collect();
        let output = Weights::new(from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }));
        Self { inputs, outputs: [output; STAGES] }
    }

    /// Takes one step down the cross-entropy, and returns the squared error from before it.
    pub fn learn(&mut self, Sample { board, chance: target }: Sample, rate: f32) -> f32 {
        let mut counts = board.pits().into_iter().chain(board.scores());
        let counts: [usize; INPUTS] = from_fn(|_| counts.next().map_or(0, usize::from));
        let counts = counts.map(|count| count.min(COUNTS - 1));
        let mut sums = [0.0f32; HIDDEN];
        for (input, count) in self.inputs.iter().zip(counts) {
            sums.iter_mut().zip(&input[count].values).for_each(|(sum, weight)| *sum += weight);
        }
        let hidden = sums.map(|sum| sum.max(0.0));
        let output = &mut self.outputs[stage(board.in_play())];
        let correction: f32 = hidden.iter().zip(&output.values).map(|(a, b)| a * b).sum();
        let error = chance(board.lead() as f32 + correction) - target;
        let slope =
            from_fn(|unit| if sums[unit] > 0.0 { error * output.values[unit] } else { 0.0 });
        output.step(&hidden.map(|unit| unit * error), rate / 4.0);
        for (input, count) in self.inputs.iter_mut().zip(counts) {
            input[count].step(&slope, rate);
        }
        error * error
    }

    /// The weights in the format that `Network::from_bytes` reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let inputs = self.inputs.iter().flatten().map(|weights| (weights, HIDDEN_UNIT));
        let outputs = self.outputs.iter().map(|weights| (weights, SEED));
        let whole = |(weights, unit): (&Weights, i32)| {
            weights.values.map(|value| (value * unit as f32).round() as i16)
        };
        inputs.chain(outputs).flat_map(whole).flat_map(i16::to_le_bytes).collect()
    }
}
