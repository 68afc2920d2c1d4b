//! The flags that limit a search.

use std::time::Duration;

use clap::Args;
use positional_games::Limits;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitArgs {
    /// Threads that share the search
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Limits::MAX_THREADS as i64))]
    threads: u16,
    /// The most memory to use, such as 64MiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
    /// Stop after this long, and print what is known
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// Stop after this many nodes, and print what is known
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
}

impl LimitArgs {
    pub(crate) fn build(&self) -> Limits {
        self.over(Limits::default())
    }

    /// The limits that were given, and for the others those of `defaults`.
    pub(crate) fn over(&self, defaults: Limits) -> Limits {
        let mut limits = defaults.with_threads(self.threads.into());
        limits = self.memory.into_iter().fold(limits, Limits::with_memory);
        limits = self.time_limit.into_iter().fold(limits, Limits::with_time);
        self.node_limit.into_iter().fold(limits, Limits::with_nodes)
    }
}

fn parse_memory(text: &str) -> Result<usize, String> {
    let bytes = parse_size(text)?;
    Limits::default().with_memory(bytes).check_memory().map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_lowercase();
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|prefix| *prefix == unit.trim_end_matches(['i', 'b']));
    let base: f64 = if unit.len() == 2 && unit.ends_with('b') { 1000.0 } else { 1024.0 };
    match (amount.trim().parse::<f64>(), power) {
        (Ok(_), _) if unit.is_empty() => Err("add a unit, as in 64MiB"),
        (Ok(amount), Some(power)) if amount > 0.0 => {
            Ok((amount * base.powi(power as i32)) as usize)
        }
        _ => Err("write a positive size, such as 64MiB or 2GB"),
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("write a number of seconds that is not negative"),
    }
}

pub(crate) fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
    shard
        .filter(|&(index, count)| (1..=count).contains(&index))
        .ok_or("write I/N, with I from 1 to N")
}
