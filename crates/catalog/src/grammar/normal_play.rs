//! The normal-play games by name.

use positional_core::Error;
use positional_partizan::{
    DeletionContraction, Geography, NormalPlay, Partizan, Side, TotalConversion,
};

use super::arguments::Arguments;
use super::graph_names::{self, multigraph};
use super::options::RuleOptions;
use super::weeds;
use crate::game::{AnyNormalPlay, Kind, NamedGame};

type Built = Result<NamedGame, Error>;

pub(super) fn deletion_contraction(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    let rules = || multigraph(&graph_names::of(arguments)?).map(DeletionContraction::new);
    named(AnyNormalPlay::DeletionContraction, options, rules)
}

pub(super) fn tumbleweeds(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    named(AnyNormalPlay::Tumbleweeds, options, || weeds::build(arguments))
}

pub(super) fn total_conversion(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    named(AnyNormalPlay::TotalConversion, options, || TotalConversion::read(arguments.file()?))
}

pub(super) fn geography(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    named(AnyNormalPlay::Geography, options, || Geography::read(arguments.file()?))
}

/// Checks the options before it builds the rules, which may take a while.
fn named<P: Partizan>(
    erase: fn(NormalPlay<P>) -> AnyNormalPlay,
    options: &RuleOptions,
    rules: impl FnOnce() -> Result<P, Error>,
) -> Built {
    let mut starter = Side::Left;
    for (name, value) in &options.given {
        if name != "first" {
            let reason = "it does not apply to a normal-play game, whose only option is `first`";
            return Err(Error::invalid("option", name, reason));
        }
        starter = value.parse()?;
    }
    let game = NormalPlay::new(rules()?).starter(starter);
    Ok(NamedGame::of(Kind::NormalPlay(Box::new(erase(game)))))
}
