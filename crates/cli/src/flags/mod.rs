//! The flags that several commands share.

mod board;
mod game;
mod limits;
mod series;

pub(crate) use board::BoardArgs;
pub(crate) use game::{GameArgs, Question, RuleArgs};
pub(crate) use limits::{LimitArgs, parse_shard};
pub(crate) use series::SeriesArgs;
