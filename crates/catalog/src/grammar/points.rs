//! The points of a sweep, as people write them.

use positional_core::Error;
use positional_core::random::Odds;

use super::options::parse_chance;

/// The points for lists of p, or else of α and β, as the command takes them: `0.1,0.25` or the range
/// `0.1:0.5:0.1`. Of a grid of α and β it keeps the points whose sum is at most 1.
///
/// # Errors
/// If a list is malformed, p stands beside α or β, or no point is left.
pub fn sweep_points(
    p: Option<&str>,
    alpha: Option<&str>,
    beta: Option<&str>,
) -> Result<Vec<Odds>, Error> {
    match (p, alpha.or(beta)) {
        (Some(p), None) => return values("p", p)?.into_iter().map(Odds::keep).collect(),
        (Some(p), Some(_)) => {
            return Err(Error::invalid("p", p, "it cannot stand beside alpha or beta"));
        }
        (None, None) => {
            return Err(Error::invalid("sweep", "without points", "give p, or alpha and beta"));
        }
        (None, Some(_)) => {}
    }
    let alphas = values("alpha", alpha.unwrap_or("0"))?;
    let betas = values("beta", beta.unwrap_or("0"))?;
    let grid =
        || alphas.iter().flat_map(|&alpha| betas.iter().map(move |&beta| Odds::deal(alpha, beta)));
    let valid: Vec<_> = grid().flatten().take(1 << 17).collect();
    if valid.is_empty() { grid().collect() } else { Ok(valid) }
}

fn values(what: &'static str, list: &str) -> Result<Vec<f64>, Error> {
    let mut values = Vec::new();
    for item in list.split(',') {
        let numbers = item
            .replace("..", ":")
            .split(':')
            .map(|number| parse_chance(what, number))
            .collect::<Result<Vec<_>, _>>()?;
        let (from, to, step) = match numbers[..] {
            [value] => (value, value, 1.0),
            [from, to] => (from, to, (to - from) / 10.0),
            [from, to, step] => (from, to, step),
            _ => (1.0, 0.0, 0.0),
        };
        let count = ((to - from) / step + 1e-9).floor() + 1.0;
        if !(from <= to && count + values.len() as f64 <= 4096.0) {
            let reason = "write a range as FROM:TO:STEP, rising, with at most 4096 values";
            return Err(Error::invalid(what, item, reason));
        }
        values.push(from);
        for nth in 1..count as u32 {
            let value = ((from + f64::from(nth) * step) * 1e12).round() / 1e12;
            values.push(value.min(to));
        }
    }
    Ok(values)
}
