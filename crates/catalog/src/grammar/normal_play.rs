//! The normal-play games by name.

use positional_core::Error;
use positional_core::file::{Subject, Summary};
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
        return in_file("tumbleweeds", arguments, options);
    }
    let rules = || weeds::coloured(&graph_names::built_in(name)?, None);
    let game = named(AnyNormalPlay::Tumbleweeds, options, rules)?;
    let name = format!("tumbleweeds:{}", name.to_lowercase());
    Ok(identified(game, &name, options.subject(name.clone()), options))
}

pub(super) fn total_conversion(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    in_file("total-conversion", arguments, options)
}

pub(super) fn geography(arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    in_file("geography", arguments, options)
}

fn in_file(family: &str, arguments: &Arguments<'_>, options: &RuleOptions) -> Built {
    let path = arguments.file()?;
    let (game, summary) =
        read_with(path, |text, extension| from_text(family, text, extension, options))?;
    Ok(game.read_from(path, summary))
}

/// The game of `family` in the text of a file with this extension.
pub(super) fn from_text(
    family: &str,
    text: &str,
    extension: &str,
    options: &RuleOptions,
) -> Result<(NamedGame, Summary), Error> {
    let (game, summary) = match family {
        "tumbleweeds" => {
            let (rules, summary) = weeds::parse(text, extension, options.reading)?;
            (named(AnyNormalPlay::Tumbleweeds, options, || Ok(rules))?, summary)
        }
        "total-conversion" => {
            let (rules, summary) = TotalConversion::parse(text, extension, options.reading)?;
            (named(AnyNormalPlay::TotalConversion, options, || Ok(rules))?, summary)
        }
        "geography" => {
            let (rules, summary) = Geography::parse(text, extension, options.reading)?;
            (named(AnyNormalPlay::Geography, options, || Ok(rules))?, summary)
        }
        _ => return Err(Error::invalid("game", family, "this family reads no text")),
    };
    let name = format!("{family}:{}, read as {summary}", hash_of(text));
    let in_full = options.subject_with_text(family, text.to_owned(), extension);
    Ok((identified(game, &name, in_full, options), summary))
}

/// These games have no subject, so a file of replies knows them by `name` and their starter.
fn identified(game: NamedGame, name: &str, in_full: Subject, options: &RuleOptions) -> NamedGame {
    let starter = options.given.last().and_then(|(_, name)| name.parse().ok());
    let starter = if starter == Some(Side::Right) { "right" } else { "left" };
    NamedGame {
        identity: Some(format!("{name}, with {starter} first")),
        in_full: Some(in_full),
        ..game
    }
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
