//! From the text GAME to games.

use std::iter::once;
use std::path::Path;

use positional_core::Error;
use positional_core::file::{Format, GameFile, Subject, Summary};
use positional_core::internal::{decode, extension, read_bytes, read_pg_graph};
use positional_core::random::Odds;
use positional_graphs::{GraphFile, VertexShannon};
use positional_lattice::{Bias, HexRecord, RandomBoard};

use super::arguments::{Arguments, number};
use super::families::families;
use super::family::GameFamily;
use super::options::{RuleOptions, parse_bias};
use super::{graph_names, hex, normal_play, shannon};
use crate::game::lattice::LatticeGame;
use crate::game::{NamedGame, hash_of};

/// How the name begins that stands for a game file.
pub(crate) const HASHED_FILE: &str = "a file with the hash";

impl NamedGame {
    /// The game called `family:size[,key=value]`, in any letter case, or the game in a file. `-` is
    /// standard input, wherever a file may stand.
    ///
    /// # Errors
    /// If the name, the file or an option is bad, or the board is too large. An unknown family gets
    /// a suggestion.
    pub fn new(name: &str, options: &RuleOptions) -> Result<Self, Error> {
        one(name, options, true)
    }

    /// As [`NamedGame::new`], but a file of graphs gives one game for each.
    ///
    /// # Errors
    /// As for [`NamedGame::new`].
    pub fn all<'a>(
        name: &'a str,
        options: &'a RuleOptions,
    ) -> Result<impl ExactSizeIterator<Item = Result<Self, Error>> + 'a, Error> {
        all(name, options, true)
    }
}

impl LatticeGame {
    /// The game on the lattice of this name, at a bias written `M,B`.
    ///
    /// # Errors
    /// If the lattice or the bias is bad.
    pub fn new(
        lattice: &str,
        bias: &str,
        boost: u32,
        odds: Odds,
        seed: u64,
    ) -> Result<Self, Error> {
        let board = RandomBoard::named(lattice, odds, seed)?;
        let (m, b) = parse_bias(bias)?;
        Ok(LatticeGame {
            lattice: lattice.parse().ok(),
            bias: Bias::new(m, b)?.boost(boost),
            board,
            seed,
        })
    }
}

/// A game, or one for each graph of a file. Each is built when it is asked for.
pub(crate) type Games<'a> = Box<dyn ExactSizeIterator<Item = Result<NamedGame, Error>> + 'a>;

/// The one game of this name.
pub(crate) fn one(
    name: &str,
    options: &RuleOptions,
    opens_files: bool,
) -> Result<NamedGame, Error> {
    let mut games = all(name, options, opens_files)?;
    if games.len() == 1
        && let Some(game) = games.next()
    {
        return game;
    }
    let reason = format!("the file holds {} graphs: add `,graph=N` to pick one", games.len());
    Err(Error::invalid("game", name, reason))
}

/// A built-in name comes before a file of that name, which can be written `./name`.
pub(crate) fn all<'a>(
    name: &'a str,
    options: &'a RuleOptions,
    opens_files: bool,
) -> Result<Games<'a>, Error> {
    let (family_name, rest) =
        name.split_once(':').map_or((name, None), |(family, rest)| (family, Some(rest)));
    let family_name = family_name.trim().to_lowercase();
    let family = families().iter().find(|family| family.name == family_name);
    let looks_like_path = rest.is_none() && name.contains(['.', '/', '\\']);
    match (family, rest) {
        (Some(family), Some(rest)) if family.reads_its_own_file() => {
            let game = (family.build)(&Arguments::verbatim(rest, opens_files), options);
            Ok(Box::new(once(Ok(game.map_err(|error| misfit(error, name, family))?))))
        }
        (Some(family), Some(rest)) => {
            let graphs = graphs_in_file(family, rest, opens_files, options)
                .map_err(|error| misfit(error, name, family))?;
            Ok(Box::new(graphs.into_iter().map(move |graph| {
                build(family, rest, graph, options).map_err(|error| misfit(error, name, family))
            })))
        }
        _ if opens_files && (looks_like_path || name == "-" || Path::new(name).exists()) => {
            Ok(Box::new(once(Ok(in_file(Path::new(name), options)?))))
        }
        (Some(family), None) => {
            Err(Error::invalid("game", name, format!("add a size, as in {}", family.example())))
        }
        (None, _) => Err(Error::invalid("game", name, advice(&family_name, rest))),
    }
}

fn in_file(path: &Path, options: &RuleOptions) -> Result<NamedGame, Error> {
    let bytes = read_bytes(path)?;
    let in_file = |error: Error| error.at(format!("{path:?}"));
    let text = decode(&bytes);
    // Little Golem names its files `.hsgf`.
    let is_record = ["sgf", "hsgf"].contains(&&*extension(path)) || HexRecord::is_in(&text);
    let (game, summary) = if is_record {
        hex::record(&bytes, options).map_err(in_file)?
    } else if let Some(file) = read_pg_graph(&text).map_err(in_file)? {
        let summary = Summary::of_graph("pg", file.cells.vertex_count(), file.edges.len());
        (shannon::named(VertexShannon::from_pg(file).map_err(in_file)?, options)?, summary)
    } else {
        let (file, summary) =
            GameFile::from_bytes(&bytes, path, options.reading).map_err(in_file)?;
        (of_file(&file, options)?, summary)
    };
    Ok(game.read_from(path, summary))
}

fn of_file(file: &GameFile, options: &RuleOptions) -> Result<NamedGame, Error> {
    let text = file.to_json();
    // A journal must state the game, and not a path.
    let subject = options.subject(format!("{HASHED_FILE} {}", hash_of(&text)));
    let in_full = options.adds_code().then(|| options.subject_with_text("file", text, "json"));
    Ok(NamedGame { subject, in_full, ..options.apply(file.game())? })
}

/// The game that a certificate states by a name and options. It opens no file.
pub(crate) fn stated(name: &str, given: &[(String, String)]) -> Result<NamedGame, Error> {
    let (mut options, mut text, mut extension) = (RuleOptions::new(), None, "");
    for (option, value) in given {
        match &option[..] {
            "text" => text = Some(value),
            "extension" => extension = value,
            _ => options = options.set(option, value)?,
        }
    }
    match text {
        None => one(name, &options, false),
        Some(text) if name == "file" => of_file(&GameFile::parse(text, Format::Json)?, &options),
        Some(text) => Ok(normal_play::from_text(name, text, extension, &options)?.0),
    }
}

/// The part of a family's arguments that may be a path.
pub(super) fn path_in(rest: &str) -> &str {
    rest.split(',').next().unwrap_or_default().trim()
}

/// The graphs that a file gives the family, or one `None` if it needs no file.
fn graphs_in_file(
    family: &GameFamily,
    rest: &str,
    opens_files: bool,
    options: &RuleOptions,
) -> Result<Vec<Option<GraphFile>>, Error> {
    if !opens_files || !family.keys.contains(&"graph") {
        return Ok(vec![None]);
    }
    let path = path_in(rest);
    let is_built_in = graph_names::parse(path)?.is_some();
    let lowered = rest.to_lowercase();
    let picked = Arguments::parse(&lowered, family.keys)?.value("graph");
    if is_built_in {
        return match picked {
            Some(_) => Err(Error::invalid("parameter", "graph", "it picks one graph of a file")),
            None => Ok(vec![None]),
        };
    }
    if graph_names::is_mistyped(path) {
        graph_names::built_in(path)?;
    }
    let graphs = GraphFile::read(path, options.reading)?;
    let Some(picked) = picked else { return Ok(graphs.into_iter().map(Some).collect()) };
    let index = number::<usize>("graph", picked)?.checked_sub(1);
    let Some(graph) = index.and_then(|index| graphs.get(index)) else {
        let reason = format!("the file's graphs are numbered from 1 to {}", graphs.len());
        return Err(Error::invalid("graph", picked, reason));
    };
    Ok(vec![Some(graph.clone())])
}

pub(super) fn build(
    family: &GameFamily,
    rest: &str,
    file: Option<GraphFile>,
    options: &RuleOptions,
) -> Result<NamedGame, Error> {
    let graph = file.as_ref().map(|file| file.graph().clone());
    let lowered = rest.trim().to_lowercase();
    let mut arguments = Arguments::parse(&lowered, family.keys)?;
    // A certificate or a sweep file must state the graph, and not a path.
    let stated = match (&graph, lowered.split_once(',')) {
        (Some(graph), Some((_, parameters))) => {
            format!("{},{parameters}", graph_names::spelt_out(graph))
        }
        (Some(graph), None) => graph_names::spelt_out(graph),
        (None, _) => lowered.clone(),
    };
    let identity = graph.as_ref().map(graph_names::hash_of_names);
    arguments.graph = graph;
    let mut game = (family.build)(&arguments, options)?;
    if matches!(game.subject, Subject::Unstated) {
        game.subject = options.subject(format!("{}:{stated}", family.name));
        game.identity = identity;
    }
    Ok(match file {
        Some(file) => game.read_from(Path::new(path_in(rest)), file.summary()),
        None => game,
    })
}

pub(super) fn misfit(error: Error, name: &str, family: &GameFamily) -> Error {
    match error {
        Error::Invalid { what: "size" | "parameter", .. } => {
            error.at(format!("{name:?} does not fit {}", family.usage()))
        }
        other => other,
    }
}

fn advice(unknown: &str, size: Option<&str>) -> String {
    let letters =
        |name: &str| name.chars().filter(char::is_ascii_alphabetic).take(64).collect::<String>();
    let likeness =
        |family: &GameFamily| strsim::jaro_winkler(&letters(unknown), &letters(family.name));
    let nearest = families().iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match (nearest.filter(|family| likeness(family) > 0.75), size) {
        (Some(family), Some(size)) => {
            format!("did you mean {:?}?", format!("{}:{size}", family.name))
        }
        (Some(family), None) => format!("did you mean {:?}?", family.example()),
        (None, _) => format!(
            "the families are {}",
            families().iter().map(GameFamily::usage).collect::<Vec<_>>().join(", ")
        ),
    };
    format!("unknown family, and no such file; {hint}")
}
