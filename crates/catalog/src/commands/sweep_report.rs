//! A sweep as rows, as CSV and as a figure.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use positional_core::random::Odds;
use positional_core::sweep::{self, Results, Tally};
use positional_core::{Error, Limit, Outcome, Player};
use positional_figures::{Figure, phase_diagram, rate_curves};
use positional_lattice::Bias;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::grammar::options::parse_bias;
use crate::report::{Ending, Report, limit_name, printable};

/// The answer of `positional sweep` and `positional merge`.
#[derive(Clone, Debug)]
pub struct SweepReport(pub(super) Results);

impl SweepReport {
    /// What one unsharded sweep would have given, from the files of all its shards.
    ///
    /// # Errors
    /// As for [`sweep::merge`].
    pub fn merge(files: &[impl AsRef<Path>]) -> Result<SweepReport, Error> {
        sweep::merge(files).map(SweepReport)
    }

    /// The counts at each point.
    pub fn results(&self) -> &Results {
        &self.0
    }

    /// The names of the outcomes, and the tallies, with the player whose rate is given first.
    fn table(&self) -> (Vec<&str>, Vec<Tally>) {
        let mut names: Vec<_> =
            self.0.about("outcomes").unwrap_or("maker breaker draw").split(' ').take(3).collect();
        let mut tallies = self.0.tallies().to_vec();
        // The order of these names is the file's only record that player 2 starts.
        if names.starts_with(&["second", "first"]) {
            names.swap(0, 1);
            tallies.iter_mut().for_each(|tally| *tally = tally.swapped());
        }
        (names, tallies)
    }

    /// One reply for each point.
    pub fn rows(&self) -> Vec<SweepRow> {
        let (names, tallies) = self.table();
        let row = |tally: Tally| {
            let odds = tally.odds();
            let [low, high] = tally.interval();
            let mut fields = match odds.p() {
                Some(p) => vec![("p", json!(p))],
                None => vec![("alpha", json!(odds.alpha())), ("beta", json!(odds.beta()))],
            };
            fields.push(("trials", json!(tally.trials())));
            let outcomes = [Outcome::Win(Player::One), Outcome::Win(Player::Two), Outcome::Draw];
            for (&name, outcome) in names.iter().zip(outcomes) {
                fields.push((name, json!(tally.count(Some(outcome)))));
            }
            fields.extend([
                ("unknown", json!(tally.count(None))),
                ("rate", json!((tally.trials() > 0).then(|| tally.rate()))),
                ("low", json!(low)),
                ("high", json!(high)),
            ]);
            fields.extend(self.0.stopped().map(|limit| ("stopped", json!(limit_name(limit)))));
            SweepRow {
                fields: fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
                stopped: self.0.stopped(),
            }
        };
        tallies.into_iter().map(row).collect()
    }

    /// The rows as CSV, under a header.
    pub fn to_csv(&self) -> String {
        let rows = self.rows();
        let Some(first) = rows.first() else { return String::new() };
        // The names come from a file, so nothing but letters reaches a spreadsheet.
        let letters = |name: &str| name.replace(|c: char| !c.is_ascii_alphabetic(), "");
        let mut text = Vec::from_iter(first.fields.iter().map(|field| letters(&field.0))).join(",");
        for row in &rows {
            text += "\n";
            text += &Vec::from_iter(row.fields.iter().map(|field| field.1.to_string())).join(",");
        }
        text + "\n"
    }

    /// The rate against p, or against β for each α. A grid of α and β on an `escape` game is instead laid
    /// over the proved regions of the infinite board.
    pub fn figure(&self) -> Figure {
        let game = self.0.about("game").unwrap_or("A sweep");
        let (names, tallies) = self.table();
        let varies = |chance: fn(Odds) -> f64| {
            tallies.iter().any(|tally| chance(tally.odds()) != chance(tallies[0].odds()))
        };
        let lattice =
            game.strip_prefix("escape:").and_then(|rest| rest.split(',').next()?.parse().ok());
        let bias = self.0.about("bias").and_then(|bias| parse_bias(bias).ok());
        let bias = bias.and_then(|(m, b)| Bias::new(m, b).ok());
        let is_grid = names[0] == "maker" && varies(Odds::alpha) && varies(Odds::beta);
        if let (Some(lattice), Some(bias), true) = (lattice, bias, is_grid) {
            let rates = Vec::from_iter(tallies.iter().map(|tally| (tally.odds(), tally.rate())));
            return phase_diagram(lattice, bias, &rates);
        }
        let mut curves = BTreeMap::<_, Vec<_>>::new();
        let mut across = "p";
        for &tally in &tallies {
            let (name, place);
            (across, name, place) = match tally.odds() {
                odds if odds.p().is_some() => {
                    ("p", format!("{} wins", names[0]), odds.p().unwrap_or(1.0))
                }
                odds if varies(Odds::beta) => ("β", format!("α = {}", odds.alpha()), odds.beta()),
                odds => ("α", format!("β = {}", odds.beta()), odds.alpha()),
            };
            curves.entry(name).or_default().push((place, tally));
        }
        rate_curves(&String::from_iter(game.chars().take(70)), across, &Vec::from_iter(curves))
    }
}

/// The counts at one point of a sweep.
#[derive(Clone, Debug)]
pub struct SweepRow {
    fields: Vec<(String, Value)>,
    stopped: Option<Limit>,
}

impl Serialize for SweepRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields.iter().map(|(name, value)| (name, value)))
    }
}

impl Report for SweepRow {
    fn ending(&self) -> Ending {
        Ending::unless_stopped(self.stopped)
    }
}

impl fmt::Display for SweepRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |(name, value): &(String, Value)| match (&**name, value.as_f64()) {
            ("rate" | "low" | "high", Some(share)) => format!("{name} {share:.4}"),
            _ => format!("{} {value}", printable(name)),
        };
        f.write_str(&Vec::from_iter(self.fields.iter().map(shown)).join(", "))
    }
}
