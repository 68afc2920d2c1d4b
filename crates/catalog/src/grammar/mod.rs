//! From names and options, as people write them, to games.

pub(crate) mod arguments;
pub(crate) mod families;
pub(crate) mod family;
mod graph_names;
mod hex;
pub(crate) mod lookup;
mod normal_play;
pub(crate) mod options;
pub(crate) mod points;
pub(crate) mod series;
mod shannon;
mod weeds;
