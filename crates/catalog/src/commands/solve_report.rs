//! What `solve` prints.

use std::fmt;
use std::path::Path;

use positional_core::{Goal, Limit, Notation, Outcome, Player, Value, quoted};
use positional_partizan::OutcomeClass;
use positional_solver::{Method, Query, Solution};
use serde::Serialize;

use crate::report::{Ending, Report, counted, limit_name, move_list, score_of, winner_name};

/// The answer of `positional solve`. `docs/command.md` lists its JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct SolveReport {
    #[serde(flatten)]
    value: NamedValue,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_bounds: Option<[i32; 2]>,
    /// Absent unless the game is partizan, and null at a limit.
    #[serde(rename = "outcome", skip_serializing_if = "Option::is_none")]
    class: Option<Option<String>>,
    /// Who holds the winning colour of a game record.
    #[serde(skip_serializing_if = "Option::is_none")]
    person: Option<&'static str>,
    to_move: Option<&'static str>,
    best_move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cannot_win: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_values: Option<Vec<MoveValue>>,
    method: &'static str,
    reason: String,
    assumptions: Vec<String>,
    declined: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<&'static str>,
    /// Absent unless one was asked for, and null if none was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Option<String>>,
    /// Why none was written, if no limit of the user's was the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate_note: Option<String>,
    nodes: u64,
    seconds: f64,
    #[serde(skip)]
    pub(crate) outcome: Option<Value>,
    #[serde(skip)]
    sentence: String,
    #[serde(skip)]
    picture: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct NamedValue {
    winner: &'static str,
    #[serde(skip)]
    has_winner: bool,
    /// Absent unless the fastest win was asked for, and null where there is no such ply.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i64>,
}

#[derive(Clone, Debug, Serialize)]
struct MoveValue {
    #[serde(skip)]
    found: Option<Value>,
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    value: NamedValue,
}

impl SolveReport {
    pub(crate) fn new<G: Notation>(
        game: &G,
        state: &G::State,
        ply: usize,
        query: Query,
        solution: &Solution<G::Move>,
        score: impl Fn(Value) -> Option<i64>,
    ) -> Self {
        let is_timed = query.goal() == Goal::Fastest;
        let names = Player::BOTH.map(|player| game.player_name(player));
        let in_points = |payoff| score_of(solution.scorer(), payoff);
        let bounds = solution.score_bounds().map(|payoffs| payoffs.map(in_points));
        let named = |value: Option<Value>| NamedValue {
            winner: winner_name(value.map(Value::outcome), names),
            has_winner: value.is_some_and(|value| value.outcome() != Outcome::Draw),
            plies: is_timed.then(|| Some(ply + value?.distance()?)),
            score: value
                .and_then(Value::score)
                .map(|payoff| i64::from(in_points(payoff)))
                .or_else(|| value.filter(|_| is_timed).and_then(&score)),
        };
        let name = |choice| game.move_name(choice);
        let mut values = Vec::from_iter(solution.moves().iter().map(|&(choice, value)| {
            MoveValue { found: value, name: name(choice), value: named(value) }
        }));
        let mut winning_moves = Vec::from_iter(solution.winning_moves().map(name));
        // Under gravity the moves come in the order of their cells, and not of their columns.
        values.sort_by_cached_key(|value| value.name.parse::<u64>().ok());
        winning_moves.sort_by_cached_key(|name| name.parse::<u64>().ok());
        let mut sentence = solution.to_string();
        if let (Some(limit), Some(_)) = (solution.stopped(), solution.value()) {
            sentence += &format!(". The rest is unknown: stopped by {limit}");
        }
        SolveReport {
            value: named(solution.value()),
            class: None,
            person: None,
            to_move: solution.mover().map(|player| game.player_name(player)),
            best_move: solution.best_move().map(name),
            cannot_win: solution.cannot_win().map(|player| game.player_name(player)),
            line: query.asks_line().then(|| solution.line().iter().copied().map(name).collect()),
            winning_moves: query.asks_all_moves().then_some(winning_moves),
            move_values: query.asks_all_moves().then_some(values),
            method: match solution.method() {
                Method::Finished => "finished",
                Method::Theorem(_) => "theorem",
                Method::Checkpoint => "checkpoint",
                Method::Engine(name) => name,
                _ => "general",
            },
            reason: solution.method().to_string(),
            assumptions: solution.assumptions().to_vec(),
            declined: solution.declined().to_vec(),
            stopped: solution.stopped().map(limit_name),
            nodes: solution.nodes(),
            seconds: solution.elapsed().as_secs_f64(),
            score_bounds: bounds.map(|[one, other]| [one.min(other), one.max(other)]),
            certificate: None,
            certificate_note: None,
            outcome: solution.value(),
            sentence,
            picture: game.marked_picture(state, &solution.winning_moves().collect::<Vec<_>>()),
        }
    }

    pub(crate) fn certified(mut self, path: Option<&Path>, stopped: Option<Limit>) -> Self {
        self.certificate = Some(path.map(|path| path.display().to_string()));
        if let Some(limit) = stopped {
            self.sentence += &format!(". The certificate was stopped by {limit}");
            self.stopped = Some(limit_name(limit));
        }
        self
    }

    /// Each move whose value was found, by its name.
    pub(crate) fn values(&self) -> impl Iterator<Item = (&str, Value)> {
        self.move_values.iter().flatten().filter_map(|entry| Some((&*entry.name, entry.found?)))
    }

    pub(crate) fn with_certificate_note(self, note: impl fmt::Display) -> Self {
        SolveReport { certificate_note: Some(note.to_string()), ..self }
    }

    /// Adds the outcome class, and the search with the other player to move, on the same budget.
    pub(crate) fn classed<M: Copy>(
        mut self,
        class: Option<OutcomeClass>,
        other: Option<Solution<M>>,
    ) -> Self {
        self.class = Some(class.map(|class| class.to_string()));
        self.sentence
            .extend(class.map(|class| format!(". Outcome class {class}: {}", class.meaning())));
        let Some(other) = other else { return self };
        self.nodes = other.nodes();
        self.seconds = other.elapsed().as_secs_f64();
        self.assumptions.retain(|assumption| !other.assumptions().contains(assumption));
        self.assumptions.extend_from_slice(other.assumptions());
        if let Some(limit) = other.stopped().filter(|_| class.is_none()) {
            self.sentence += &format!(". The outcome class is unknown: stopped by {limit}");
            self.stopped = Some(limit_name(limit));
        }
        self
    }

    /// Adds the person who wins, given the person who holds each colour.
    pub(crate) fn among(mut self, persons: Option<[&'static str; 2]>) -> Self {
        if let (Some(persons), Some(Outcome::Win(colour))) =
            (persons, self.outcome.map(Value::outcome))
        {
            self.person = Some(persons[colour.index()]);
            self.sentence += &format!(", as the {} player of the record", persons[colour.index()]);
        }
        self
    }

    /// The outcome class of a partizan game, `L`, `R`, `N` or `P`, unless a limit left it unknown.
    pub fn outcome_class(&self) -> Option<&str> {
        self.class.as_ref()?.as_deref()
    }

    /// The winner's name, `draw` or `unknown`.
    pub fn winner(&self) -> &str {
        self.value.winner
    }

    /// The claim, counted from the game's start, on which the fastest win ends.
    pub fn plies(&self) -> Option<usize> {
        self.value.plies.flatten()
    }

    /// The name of a best move.
    pub fn best_move(&self) -> Option<&str> {
        self.best_move.as_deref()
    }

    /// The report on one line, without the picture.
    pub(crate) fn summary(&self) -> String {
        let mut parts = vec![self.value.to_string()];
        parts.extend(self.outcome_class().map(|class| format!("class {class}")));
        parts.extend(self.best_move().map(|name| format!("best move {}", quoted(name))));
        parts.extend(
            self.winning_moves.as_ref().map(|names| format!("winning moves {}", move_list(names))),
        );
        parts.extend(self.line.as_ref().map(|names| format!("line {}", move_list(names))));
        parts.extend(self.stopped.map(|limit| format!("stopped ({limit})")));
        parts.join("; ")
    }
}

impl Report for SolveReport {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for NamedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.winner)?;
        if self.has_winner {
            f.write_str(" wins")?;
        }
        if let Some(Some(plies)) = self.plies {
            write!(f, " on ply {plies}")?;
        }
        self.score.map_or(Ok(()), |score| write!(f, " (score {score})"))
    }
}

impl fmt::Display for SolveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(picture) = &self.picture {
            writeln!(f, "{picture}")?;
        }
        writeln!(f, "{}.", self.sentence)?;
        if let Some(plies) = self.plies() {
            let score = self.value.score.map(|score| format!(" (score {score})"));
            writeln!(f, "The game ends on ply {plies}{}.", score.unwrap_or_default())?;
        }
        if let (Some(mover), Some(name)) = (self.to_move, self.best_move()) {
            writeln!(f, "Best move for {mover}: {}", quoted(name))?;
        }
        if let Some(line) = &self.line {
            writeln!(f, "Principal line: {}", move_list(line))?;
        }
        if let Some(names) = &self.winning_moves {
            writeln!(f, "Winning moves: {}", move_list(names))?;
        }
        for MoveValue { name, value, .. } in self.move_values.iter().flatten() {
            writeln!(f, "  {}: {value}", quoted(name))?;
        }
        let note =
            self.certificate_note.as_ref().map(|note| format!(": {note}")).unwrap_or_default();
        match &self.certificate {
            Some(Some(path)) => writeln!(f, "Wrote the certificate {path:?}{note}.")?,
            Some(None) => writeln!(f, "No certificate was written{note}.")?,
            None => {}
        }
        for assumption in &self.assumptions {
            writeln!(f, "Assumes that {assumption}.")?;
        }
        for reason in &self.declined {
            writeln!(f, "Note: {reason}.")?;
        }
        write!(
            f,
            "Reason: {} ({}, {:.3} s).",
            self.reason,
            counted(self.nodes, "node"),
            self.seconds
        )
    }
}

/// The answer of `positional solve` for one graph of a file.
#[derive(Clone, Debug, Serialize)]
pub struct GraphReport {
    graph: usize,
    #[serde(flatten)]
    report: SolveReport,
}

impl SolveReport {
    /// This report, as the one for the graph of this number.
    pub fn for_graph(self, graph: usize) -> GraphReport {
        GraphReport { graph, report: self }
    }
}

impl Report for GraphReport {
    fn ending(&self) -> Ending {
        self.report.ending()
    }
}

impl fmt::Display for GraphReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.graph, self.report.summary())
    }
}
