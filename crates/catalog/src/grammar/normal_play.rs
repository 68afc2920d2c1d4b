//! The normal-play games by name.

use positional_core::Error;
use positional_core::file::{Reading, Summary};
use positional_core::internal::read_with;
use positional_partizan::{
    DeletionContraction, Geography, NormalPlay, Partizan, Side, TotalConversion,
};

use super::arguments::Arguments;
use super::graph_names::{self, multigraph};
use super::options::RuleOptions;
use super::weeds;
use crate::game::{AnyNormalPlay, Kind, NamedGame, hash_of};

type Built = Result<NamedGame, Error>;

pub(super) fn deletion_contraction(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    let rules = || multigraph(&graph_names::of(arguments)?).map(DeletionContraction::new);
    named(AnyNormalPlay::DeletionContraction, options, rules)
}

pub(super) fn tumbleweeds(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    let name = arguments.size();
    if graph_names::parse(name)?.is_none() && !graph_names::is_mistyped(name) {
        return in_file(
            AnyNormalPlay::Tumbleweeds,
            weeds::parse,
            "tumbleweeds",
            arguments,
            options,
        );
    }
    let rules = || weeds::coloured(&graph_names::built_in(name)?, None);
    let game = named(AnyNormalPlay::Tumbleweeds, options, rules)?;
    Ok(identified(game, &format!("tumbleweeds:{}", name.to_lowercase()), options))
}

pub(super) fn total_conversion(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    in_file(
        AnyNormalPlay::TotalConversion,
        TotalConversion::parse,
        "total-conversion",
        arguments,
        options,
    )
}

pub(super) fn geography(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    in_file(AnyNormalPlay::Geography, Geography::parse, "geography", arguments, options)
}

/// Reads a game from the text of a file with some extension.
type Parse<P> = fn(&str, &str, Reading) -> Result<(P, Summary), Error>;

fn in_file<P: Partizan>(
    erase: fn(NormalPlay<P>) -> AnyNormalPlay,
    parse: Parse<P>,
    family: &str,
    arguments: &Arguments<'_>,
    options: &RuleOptions,
) -> Built {
    let path = arguments.file()?;
    let ((rules, summary), hash) = read_with(path, |text, extension| {
        Ok((parse(text, extension, options.reading)?, hash_of(text)))
    })?;
    let game = named(erase, options, || Ok(rules))?.read_from(path, summary);
    Ok(identified(game, &format!("{family}:{hash}, read as {summary}"), options))
}

/// These games have no subject, so a file of replies knows them by `name` and their starter.
fn identified(game: NamedGame, name: &str, options: &RuleOptions) -> NamedGame {
    let starter = options.given.last().and_then(|(_, name)| name.parse().ok());
    let starter = if starter == Some(Side::Right) { "right" } else { "left" };
    NamedGame { identity: Some(format!("{name}, with {starter} first")), ..game }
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
