//! Scores the likeliest cells by what each would show, and the best few by the move after that.

use smallvec::SmallVec;

use super::candidates::{self, Candidate, ROUNDING, keep_if_any, shortlist};
use super::evaluation::{Evaluation, OutcomeRisks, is_plainly_dead, variance};
use super::fifty_fifties::{self, FiftyFifty};
use super::lookahead::Lookahead;
use super::{Guess, Skill, endgame};

use crate::mines::count::{DiagramBuilder, LayoutCounts, Outcome, Stop, Weight};
use crate::mines::knowledge::Knowledge;
use crate::mines::padded_grid::Spot;
use crate::work::{Deadline, TimedOut};

/// A cell is looked into only if its upper bound is at least this share of the best.
const CLOSE_ENOUGH: f64 = 0.88;
/// The [`LayoutCounts::cost`] that the assumptions of one guess may add up to.
const BUDGET: usize = 3_000_000;
/// A 50/50 that is not forced can still be broken later, so breaking it now earns only a part.
const CREDIT_FOR_FIFTY_FIFTIES: f64 = 0.45;

/// So many cells, if they score within the window of the best, are looked into a move deeper.
const FINALISTS: usize = 4;
const WINDOW: f64 = 0.02;
/// How many guesses are tried there.
const REPLIES: usize = 4;
/// The assumptions that the deeper look takes, at a guess.
const COST_OF_DEPTH: usize = 200;
/// About the most that the bonuses come to on average over a cell's outcomes.
const GENEROUS_BONUS: f64 = 0.05;

struct ScoredGuess {
    candidate: Candidate,
    score: f64,
    /// The cells that are safe whatever it shows.
    always_safe: SmallVec<[Spot; 8]>,
    lookaheads: Vec<Lookahead>,
}

pub struct Guesser<'a, W> {
    knowledge: &'a Knowledge,
    counts: &'a LayoutCounts<W>,
    skill: Skill,
    builder: &'a mut DiagramBuilder,
    deadline: &'a Deadline,
    /// For each spot, whether opening it is known to tell nothing.
    is_dead: Vec<bool>,
    outcome_risks: OutcomeRisks,
}

impl<'a, W: Weight> Guesser<'a, W> {
    pub fn new(
        knowledge: &'a Knowledge,
        counts: &'a LayoutCounts<W>,
        skill: Skill,
        builder: &'a mut DiagramBuilder,
        deadline: &'a Deadline,
    ) -> Self {
        let mut is_dead = vec![false; knowledge.grid().length()];
        if skill >= Skill::DeadCells {
            let frontier =
                (0..counts.components()).flat_map(|component| counts.spots_of(component));
            frontier.for_each(|spot| is_dead[spot] = is_plainly_dead(knowledge, spot));
        }
        let outcome_risks = OutcomeRisks::new(knowledge);
        Self { knowledge, counts, skill, builder, deadline, is_dead, outcome_risks }
    }

    pub fn choose(mut self) -> Result<Guess, TimedOut> {
        let (knowledge, counts) = (self.knowledge, self.counts);
        let fifty_fifties = if self.skill >= Skill::FiftyFifties {
            fifty_fifties::find(knowledge, counts)
        } else {
            Vec::new()
        };
        if self.skill >= Skill::Endgame
            && let Some(guess) = endgame::solve(knowledge, counts, &fifty_fifties)
        {
            return Ok(guess);
        }
        let mut candidates = candidates::gather(knowledge, counts);
        let spot = match self.weigh(&mut candidates, &fifty_fifties) {
            Ok(spot) => spot,
            Err(Stop::TimedOut) => return Err(TimedOut),
            Err(Stop::TooHard) => {
                shortlist(&mut candidates, 1.0);
                candidates[0].spot
            }
        };
        Ok(Guess { spot, win_chance: None })
    }

    fn weigh(
        &mut self,
        candidates: &mut Vec<Candidate>,
        fifty_fifties: &[FiftyFifty],
    ) -> Result<Spot, Stop> {
        let affordable = BUDGET / self.counts.cost().max(candidates.len());
        self.allow_for(&fifty_fifties[..fifty_fifties.len().min(affordable)], candidates)?;
        self.narrow(candidates, affordable.max(1));
        if candidates.len() == 1 || self.skill == Skill::Safest {
            return Ok(candidates[0].spot);
        }
        let mut finalists = self.evaluate_all(candidates)?;
        if finalists.len() > 1 && affordable >= COST_OF_DEPTH {
            for ScoredGuess { candidate, score, lookaheads, .. } in &mut finalists {
                for lookahead in lookaheads {
                    *score += candidate.discount
                        * lookahead.correction::<W>(
                            self.knowledge,
                            candidate.spot,
                            self.builder,
                            self.deadline,
                        )?;
                }
            }
            sort_by_score(&mut finalists);
        }
        let Some(ScoredGuess { candidate: best, always_safe, .. }) = finalists.first() else {
            return Ok(candidates[0].spot);
        };
        // A cell that is safe whenever the best one is, and at other times too, should go first.
        let outranks = |other: &&Candidate| {
            always_safe.contains(&other.spot)
                && !self.is_dead[other.spot]
                && other.safety > best.safety + ROUNDING
        };
        Ok(candidates.iter().find(outranks).unwrap_or(best).spot)
    }

    fn narrow(&self, candidates: &mut Vec<Candidate>, most: usize) {
        keep_if_any(candidates, |candidate| !self.is_dead[candidate.spot]);
        shortlist(
            candidates,
            if self.skill >= Skill::SecondMove { CLOSE_ENOUGH } else { 1.0 - ROUNDING },
        );
        candidates.truncate(most);
    }

    /// A closed 50/50 loses half its layouts, whenever it is played. So a cell that lies in it, or
    /// is safe only when it is open, risks less than it seems to; and a cell whose every mine is
    /// in a closed 50/50 risks nothing, and is the move.
    fn allow_for(
        &mut self,
        fifty_fifties: &[FiftyFifty],
        candidates: &mut Vec<Candidate>,
    ) -> Result<(), Stop> {
        let Self { counts, builder, deadline, is_dead, outcome_risks, .. } = self;
        let mut forced = Vec::new();
        for fifty_fifty in fifty_fifties {
            let walls = fifty_fifty.walls.iter().map(|&wall| (wall, true));
            let closed_one_way: SmallVec<[_; 16]> =
                fifty_fifty.cells.iter().copied().chain(walls).collect();
            counts.assume(&closed_one_way, None, builder, deadline, |lost: &Outcome| {
                outcome_risks.load(lost);
                for candidate in
                    candidates.iter_mut().filter(|candidate| !fifty_fifty.involves(candidate.spot))
                {
                    let lost_though_safe = lost.chance * (1.0 - outcome_risks.risk(candidate.spot));
                    candidate.discount *= 1.0
                        - CREDIT_FOR_FIFTY_FIFTIES * (lost_though_safe / candidate.safety).min(0.5);
                }
                let is_free = |&spot: &Spot| {
                    counts.risk(spot) <= lost.chance * (1.0 + ROUNDING) && !is_dead[spot]
                };
                forced.extend(fifty_fifty.cells.iter().map(|&(spot, _)| spot).filter(is_free));
                true
            })?;
        }
        keep_if_any(candidates, |candidate| forced.contains(&candidate.spot));
        Ok(())
    }

    /// The best-scoring cells, the best first: one, or at full skill the finalists.
    fn evaluate_all(&mut self, candidates: &[Candidate]) -> Result<Vec<ScoredGuess>, Stop> {
        let (wanted, window, variance_before) = match self.skill {
            Skill::Full => {
                let variances =
                    self.knowledge.unknown_spots().map(|spot| variance(self.counts.risk(spot)));
                (FINALISTS, WINDOW, Some(variances.sum()))
            }
            _ => (1, 0.0, None),
        };
        let mut leaders: Vec<ScoredGuess> = Vec::new();
        for &candidate in candidates {
            let leading = leaders.first().map_or(0.0, |best| best.score - window);
            let to_beat = leaders.get(wanted - 1).map_or(leading, |last| last.score.max(leading));
            let Some(scored) = self.evaluate(candidate, to_beat + ROUNDING, variance_before)?
            else {
                continue;
            };
            // Equal scores come from cells that are alike, so the first stands for them all.
            if leaders.iter().all(|leader| (leader.score - scored.score).abs() > ROUNDING) {
                leaders.push(scored);
                sort_by_score(&mut leaders);
                let least = leaders[0].score - window;
                leaders.retain(|leader| leader.score >= least);
                leaders.truncate(wanted);
            }
        }
        Ok(leaders)
    }

    /// Sums the worth of a cell's outcomes. `None` once it cannot beat `to_beat`, or if it is dead.
    fn evaluate(
        &mut self,
        candidate: Candidate,
        to_beat: f64,
        variance_before: Option<f64>,
    ) -> Result<Option<ScoredGuess>, Stop> {
        let Self { knowledge, counts, skill, builder, deadline, is_dead, outcome_risks } = self;
        let Candidate { spot, discount, .. } = candidate;
        // The score starts at its most, and each outcome takes off what it falls short by.
        let most_worth = 1.0 + variance_before.map_or(0.0, |_| GENEROUS_BONUS);
        let mut score = candidate.upper_bound() * most_worth;
        if score <= to_beat {
            return Ok(None);
        }
        deadline.check()?;
        let (mut outcomes, mut always_safe, mut lookaheads) = (0, SmallVec::new(), Vec::new());
        let number = knowledge.unseen_number(spot);
        counts.assume(&[(spot, false)], Some(number), builder, deadline, |outcome| {
            let evaluation = Evaluation::of(outcome, spot, knowledge, is_dead, outcome_risks);
            let worth = match *skill {
                Skill::Progress => f64::from(u8::from(!evaluation.is_stuck())),
                _ => {
                    evaluation.survival()
                        + variance_before
                            .map_or(0.0, |before| evaluation.bonus(before) + candidate.bonus())
                }
            };
            score -= discount * outcome.chance * (most_worth - worth);
            outcomes += 1;
            if outcomes == 1 {
                always_safe.clone_from(&evaluation.safe);
            }
            always_safe.retain(|cell| evaluation.safe.contains(cell));
            if *skill == Skill::Full {
                lookaheads.extend(Lookahead::of(outcome, evaluation));
            }
            score > to_beat
        })?;
        if outcomes == 1 && score > to_beat && *skill >= Skill::DeadCells {
            is_dead[spot] = true;
            return Ok(None);
        }
        Ok((score > to_beat).then_some(ScoredGuess { candidate, score, always_safe, lookaheads }))
    }

    /// The score of the best of a few guesses.
    pub fn best_score(&mut self) -> Result<f64, Stop> {
        let mut replies = candidates::gather(self.knowledge, self.counts);
        self.narrow(&mut replies, REPLIES);
        let dead_or_none = replies.first().map_or(1.0, |dead| dead.safety);
        Ok(self.evaluate_all(&replies)?.first().map_or(dead_or_none, |best| best.score))
    }

    /// The mean [`Evaluation::survival`] over the numbers that a safe cell may show.
    pub fn survival_after_opening(&mut self, spot: Spot) -> Result<f64, Stop> {
        let Self { knowledge, counts, builder, deadline, is_dead, outcome_risks, .. } = self;
        let mut survival = 0.0;
        counts.assume(&[], Some(knowledge.unseen_number(spot)), builder, deadline, |outcome| {
            survival += outcome.chance
                * Evaluation::of(outcome, spot, knowledge, is_dead, outcome_risks).survival();
            true
        })?;
        Ok(survival)
    }
}

fn sort_by_score(guesses: &mut [ScoredGuess]) {
    guesses.sort_by(|a, b| b.score.total_cmp(&a.score));
}
