//! The list of commands. Each parses its flags, calls the library, and prints.

mod check;
mod colouring;
mod long_solves;
mod percolation;
mod pictures;
mod play;
mod potential;
mod questions;
mod solve;
mod sweeps;

use clap::{CommandFactory, Parser, Subcommand};
use positional_games::Error;
use positional_games::catalog::{Ending, count_on_lattice, families};

use crate::flags::{LimitArgs, Question};
use crate::terminal::Terminal;
use check::Check;
use colouring::{Colouring, HalesJewett};
use long_solves::{Round, Train, Work};
use percolation::{Certify, Known, Match};
use pictures::{Draw, Explain};
use play::Play;
use potential::Potential;
use questions::{Chance, Convert, Count, Join, Root, Split, Verify};
use solve::{Analyse, Solve};
use sweeps::{Merge, Sweep, Trials};

/// Solve positional games: who wins, how fast, and by which moves.
#[derive(Parser)]
#[command(name = "positional", version, after_help = list_families())]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find who wins, and a best move
    #[command(after_help = with_examples(&[
        "solve connect:7x6 --moves 4453 --fastest --all-moves",
        "solve tic-tac-toe:4^2 --rules maker-breaker --bias 2,1",
    ]))]
    Solve(Solve),
    /// Check a certificate
    #[command(
        after_help = "Example:\n  positional solve mnk:4x3,k=3 --certificate proof.json\n  positional check proof.json"
    )]
    Check(Check),
    /// Give the simplest reason for the result: as text, a figure, or a page to play on
    #[command(after_help = with_examples(&["explain tic-tac-toe:3^2", "explain hex:5 --figure hex.svg --html hex.html"]))]
    Explain(Explain),
    /// Find the danger, and whether a criterion decides the game
    #[command(after_help = with_examples(&["potential tic-tac-toe:5^2 --rules maker-breaker"]))]
    Potential(Potential),
    /// Find a pairing strategy for Breaker, or prove that there is none
    #[command(after_help = with_examples(&["pairing tic-tac-toe:5^2"]))]
    Pairing(Question),
    /// Play a strategy against every opposing play
    #[command(after_help = with_examples(&["verify tic-tac-toe:4^2 --rules maker-breaker --strategy potential"]))]
    Verify(Verify),
    /// Find a colouring of a cube with no monochrome line, or prove that there is none
    Colouring(Colouring),
    /// Prove a lower bound on the Hales–Jewett number of Connect-Tac-Toe
    #[command(after_help = "Example:\n  positional hales-jewett 12 --certificate bound.json")]
    HalesJewett(HalesJewett),
    /// Count sets, games, positions, plays or terminals, or the walks and cycles of a lattice
    #[command(after_help = with_examples(&["count games tic-tac-toe:3^2", "count positions connect:7x6 --ply 8"]))]
    Count(Count),
    /// Find the threshold bias, Maker's fewest turns, and the winner for each starter
    #[command(after_help = with_examples(&["analyse triangle:K6"]))]
    Analyse(Analyse),
    /// Solve a game on many random boards, and give Maker's rate
    #[command(after_help = with_examples(&["sweep triangle:K5 --p 0.5:1:0.1 --trials 1000 --seed 1 --out rates.jsonl"]))]
    Sweep(Sweep),
    /// Put the files of a sweep's shards together
    #[command(after_help = "Example:\n  positional merge part-*.jsonl --csv")]
    Merge(Merge),
    /// Find the median p from which Maker wins a random board
    #[command(after_help = with_examples(&["threshold connectivity:K50 --trials 1000 --seed 1"]))]
    Threshold(Trials),
    /// Say what is proved about the percolation game on a lattice
    #[command(
        after_help = "Example:\n  positional known square --bias 2,1 --p 0.95 --figure phases.svg"
    )]
    Known(Known),
    /// Prove who wins the percolation game on one infinite board
    #[command(
        after_help = "Example:\n  positional certify z3 --bias 1,3 --method ownership --certificate proof.json"
    )]
    Certify(Certify),
    /// Play two strategies against each other on an infinite board
    #[command(
        after_help = "Example:\n  positional match square --p 0.9 --maker greedy --breaker clumps --figure game.svg"
    )]
    Match(Match),
    /// Play against the solver or another strategy
    #[command(after_help = with_examples(&["play connect:7x6 --as second", "play tic-tac-toe:5^2 --against pairing"]))]
    Play(Play),
    /// Split a position into subproblems, to solve on many machines
    #[command(after_help = with_examples(&["split connect:7x6 --depth 2 lines.txt"]))]
    Split(Split),
    /// Find a position's value from the replies to its subproblems
    #[command(after_help = with_examples(&["join connect:7x6 --depth 2 part-*.jsonl"]))]
    Join(Join),
    /// Train a guide, which orders the search of a long solve
    #[command(after_help = with_examples(&["train connect:5x4 --out guide.json --positions 100000"]))]
    Train(Train),
    /// Add workers' replies to a checkpoint, and write the positions that its proof now needs
    #[command(after_help = with_examples(&["round connect:8x6 --checkpoint top.jsonl --out round.jsonl replies-*.jsonl"]))]
    Round(Round),
    /// Work on the positions of a round
    #[command(after_help = with_examples(&["work connect:8x6 round.jsonl --shard 1/2 --out replies-1.jsonl --time-limit 60"]))]
    Work(Work),
    /// List the families of games
    #[command(after_help = "Example:\n  positional games --json")]
    Games,
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(positional completions bash)")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Find the canonical value of a normal-play game
    #[command(after_help = with_examples(&["value deletion-contraction:C5"]))]
    Value(Question),
    /// Find the chance that a player wins by random moves against a perfect opponent
    #[command(after_help = with_examples(&["chance tic-tac-toe:3^2 --rules maker-breaker"]))]
    Chance(Chance),
    /// Draw a position as SVG or TikZ
    #[command(after_help = with_examples(&["draw connect:7x6 four.tex --moves 4453", "draw deletion-contraction:K4 minor.svg --moves 1-2,3-4"]))]
    Draw(Draw),
    /// Write a game to a file
    #[command(after_help = with_examples(&[
        "convert connect:4x4 connect.json",
        "convert polyomino:4x4,shape=tippy - --format pg",
    ]))]
    Convert(Convert),
}

impl Command {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let watched = |limits: &LimitArgs| terminal.watch(limits.build());
        match self {
            Command::Solve(args) => args.run(terminal),
            Command::Check(args) => args.run(terminal),
            Command::Explain(args) => args.run(terminal),
            Command::Potential(args) => args.run(terminal),
            Command::Pairing(question) => {
                question.ask(terminal, |game, moves, limits| game.pairing(moves, limits))
            }
            Command::Verify(Verify { strategy, player, question }) => question
                .ask(terminal, |game, moves, limits| {
                    game.verify(moves, *strategy, player.as_deref(), limits)
                }),
            Command::Colouring(args) => args.run(terminal),
            Command::HalesJewett(args) => args.run(terminal),
            Command::Count(Count { what, length: Some(length), question, .. }) => {
                let limits = watched(&question.limits);
                terminal.print(&count_on_lattice(*what, &question.game.game, *length, limits)?)
            }
            Command::Count(Count { what, ply, question, .. }) => {
                question.ask(terminal, |game, moves, limits| {
                    terminal.note_summary();
                    game.count(*what, moves, *ply, limits)
                })
            }
            Command::Analyse(args) => args.run(terminal),
            Command::Sweep(args) => args.run(terminal),
            Command::Merge(args) => args.run(terminal),
            Command::Threshold(args) => args.threshold(terminal),
            Command::Known(args) => args.run(terminal),
            Command::Certify(args) => args.run(terminal),
            Command::Match(args) => args.run(terminal),
            Command::Play(_) | Command::Completions { .. } if terminal.json => {
                Err(Error::invalid("flag", "--json", "this command prints only text"))
            }
            Command::Play(args) => args.run(terminal),
            Command::Split(Split { root: Root { depth, question }, output }) => {
                let (game, moves, limits) = question.open(terminal)?;
                terminal.will_write(Some(&game), &[], [output])?;
                terminal.print(&game.split_within(&moves, *depth, output, &limits)?)
            }
            Command::Join(Join { root: Root { depth, question }, files }) => {
                let (game, moves, limits) = question.open(terminal)?;
                let files = Vec::from_iter(files.iter().map(AsRef::as_ref));
                terminal.print(&game.join_within(&moves, *depth, &files, &limits)?)
            }
            Command::Train(args) => args.run(terminal),
            Command::Round(args) => args.run(terminal),
            Command::Work(args) => args.run(terminal),
            Command::Games => terminal.print_all(families().iter().map(Ok), true),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "positional", &mut script);
                terminal.write(&String::from_utf8_lossy(&script)).map(|()| Ending::Answered)
            }
            Command::Value(question) => {
                question.ask(terminal, |game, moves, limits| game.value(moves, limits))
            }
            Command::Chance(Chance { player, question }) => question
                .ask(terminal, |game, moves, limits| game.chance(moves, player.as_deref(), limits)),
            Command::Draw(args) => args.run(terminal),
            Command::Convert(Convert { format, question: Question { game, limits }, output }) => {
                let game = game.open_at_start(terminal)?;
                let convert = || game.convert_within(output, *format, &limits.build());
                let report = terminal.within(limits.time_limit, convert)?;
                if report.text().is_some() {
                    terminal.note_summary();
                }
                terminal.print(&report)
            }
        }
    }
}

fn list_families() -> String {
    let width = families().iter().map(|family| family.usage().len() + 2).max().unwrap_or(0);
    let rows = families()
        .iter()
        .map(|family| format!("\n  {:<width$}{}", family.usage(), family.summary()));
    format!("Games:{}", rows.collect::<String>())
}

fn with_examples(examples: &[&str]) -> String {
    format!("{}\n\nExamples:\n  positional {}", list_families(), examples.join("\n  positional "))
}
