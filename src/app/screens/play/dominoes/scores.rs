//! The result of a hand, and the score sheet of the match.

use pipseed_rules::dominoes::{
    BlockWinner, Bonus, Counting, Ending, Feat, Hand, HandResult, Rules, Worth,
};
use pipseed_rules::game::{Game, Outcome, Points, Seat, Side};
use pipseed_rules::table::TableView;
use slint::{ModelRc, VecModel};

use crate::app::screens::play::scene::Verdict;
use crate::app::shared::models::int;
use crate::app::shared::names;
use crate::app::ui::{Reason, RuleWords, SheetHand, SheetLine};

/// `None` for a hand that was given up.
pub fn sheet_hand(
    hand: &Hand,
    redealt: bool,
    table: &TableView,
    words: &RuleWords,
) -> Option<SheetHand> {
    let hand_result = hand.round().hand_result()?;
    let Verdict { reason, who, sum, reset, .. } = verdict(hand, None, words)?;
    let winner = if let Outcome::Won(side) = hand_result.outcome { Some(side) } else { None };
    let line = |(side, total): (Side, Points)| {
        let before = hand.opening().scores()[side.index()];
        let terms: Vec<_> = [before]
            .into_iter()
            .chain(gains(hand, hand_result, side))
            .map(|it| it.to_string())
            .collect();
        let working = match terms.len() {
            _ if reset => format!("{before} →"),
            1 => String::new(),
            _ => terms.join(" + ") + " =",
        };
        let name = names::of_side(table, side).into();
        SheetLine { seat: int(side.index()), name, working: working.into(), total: int(total) }
    };
    let in_play = hand.turns().iter().filter_map(|turn| turn.bonus);
    let bonuses = in_play.chain(hand_result.bonuses.into_iter().flatten());
    let bonuses =
        bonuses.map(|bonus| (bonus.seat, earned(bonus, words))).chain(going_out(hand, words));
    let bonuses = bonuses.map(|(seat, earned)| format!("{}: {earned}", names::of(table, seat)));
    let pips = names::seats(table)
        .map(|seat| (names::of(table, seat).to_owned(), hand_result.pips[seat.index()]));
    let lines = Seat::all(Seat::MAX).map(Side).zip(hand.scores()).map(line);
    Some(SheetHand {
        reason,
        who: who.map_or("", |seat| names::of(table, seat)).into(),
        pips: names::tally(pips).into(),
        winner: winner.map(|side| names::of_side(table, side)).unwrap_or_default().into(),
        sum: sum.into(),
        bonuses: bonuses.collect::<Vec<_>>().join("\n").into(),
        reset,
        redealt,
        scored: hand.scores() != hand.opening().scores(),
        lines: ModelRc::new(lines.collect::<VecModel<_>>()),
    })
}

/// All that a hand added to one side's score, in order.
fn gains(hand: &Hand, result: &HandResult, side: Side) -> impl Iterator<Item = Points> {
    let rules = hand.opening().rules();
    let of_bonus = |bonus: Bonus| (bonus.seat, bonus.points);
    let in_play =
        hand.turns().iter().map(move |turn| turn.bonus.map_or((turn.seat, turn.points), of_bonus));
    let penalties = rules.seats().zip(result.pips).filter(|_| rules.variant.lowest_wins());
    let at_the_end = result.winner.map(|seat| (seat, result.points)).into_iter();
    let all = in_play
        .chain(penalties)
        .chain(at_the_end)
        .chain(result.bonuses.into_iter().flatten().map(of_bonus));
    all.filter(move |&(seat, points)| rules.side_of(seat) == side && points > 0)
        .map(|(_, points)| points)
}

pub fn feat_name(feat: Feat, words: &RuleWords) -> String {
    match feat {
        Feat::WinningHand(number) => words.invoke_early_hand(int(number)).into(),
        named => named.name().unwrap_or_default().into(),
    }
}

/// As in `Capicúa +25`.
pub fn earned(bonus: Bonus, words: &RuleWords) -> String {
    format!("{}\u{A0}+{}", feat_name(bonus.feat, words), bonus.points)
}

/// In Fives and Threes, who scored the point for going out, and its words. The rules add it to the
/// points of the last tile, so it is lost with them if they would pass the target.
fn going_out(hand: &Hand, words: &RuleWords) -> Option<(Seat, String)> {
    let (last, counting) =
        (hand.turns().last()?, hand.opening().rules().variant.definition().counting);
    let went_out = hand.round().held_by(last.seat).is_empty();
    (counting == Some(Counting::FivesAndThrees) && went_out && last.points > 0)
        .then(|| (last.seat, format!("{}\u{A0}+1", words.invoke_going_out())))
}

/// `None` for a hand that was given up.
pub fn verdict(hand: &Hand, of_match: Option<Outcome>, words: &RuleWords) -> Option<Verdict> {
    let (result, rules) = (hand.round().hand_result()?, hand.opening().rules());
    let (reason, who) = match result.ending {
        Ending::Out(seat) => (Reason::Out, Some(seat)),
        Ending::Blocked => (kind_of_block(result, rules), None),
        Ending::Target => (Reason::Target, None),
    };
    let bonuses = result.bonuses.into_iter().flatten().rev().map(|bonus| earned(bonus, words));
    let bonuses = bonuses.chain(going_out(hand, words).map(|(_, earned)| earned));
    Some(Verdict {
        last: of_match.is_some(),
        sum: match rules.worth() {
            _ if result.reset || result.winner.is_none() => String::new(),
            Worth::OnePoint | Worth::OnePointCarried => result.points.to_string(),
            _ => arithmetic(result),
        },
        bonuses: bonuses.collect::<Vec<_>>().join(" · "),
        reset: result.reset,
        ..Verdict::new(reason, who, of_match.unwrap_or(result.outcome))
    })
}

fn kind_of_block(result: &HandResult, rules: &Rules) -> Reason {
    let [a, b, c, d] = result.pips;
    match rules.block_winner() {
        BlockWinner::Nobody => Reason::BlockedVoid,
        BlockWinner::BlockerOrNext => Reason::BlockedPair,
        BlockWinner::LowerSideOrNotBlocker if a + c == b + d => Reason::BlockedLevel,
        _ if result.outcome == Outcome::Drawn => Reason::BlockedTie,
        _ => Reason::Blocked,
    }
}

/// The hand's points worked out, as in `21 + 24 − 9 = 36`. Empty if nobody scores for it.
fn arithmetic(hand_result: &HandResult) -> String {
    let terms = |wanted| {
        let counted = hand_result
            .pips
            .iter()
            .zip(hand_result.signs)
            .filter(move |&(&pips, sign)| sign == wanted && pips > 0);
        counted.map(|(pips, _)| pips.to_string()).collect::<Vec<_>>()
    };
    let working =
        [terms(1).join(" + ")].into_iter().chain(terms(-1)).collect::<Vec<_>>().join(" − ");
    let (sum, points) = (hand_result.sum(), hand_result.points);
    let working =
        if working.contains(' ') { format!("{working} = {sum}") } else { sum.to_string() };
    match hand_result.signs {
        [0, 0, 0, 0] => String::new(),
        _ if points == sum => working,
        _ => format!("{working} → {points}"),
    }
}
