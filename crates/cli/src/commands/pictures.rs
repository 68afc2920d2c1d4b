//! The commands `explain` and `draw`.

use std::path::PathBuf;

use clap::Args;
use positional_games::catalog::{DrawOptions, Ending, ExplainOptions, NamedGame};
use positional_games::figures::FigureFormat;
use positional_games::solver::Explanation;
use positional_games::{Error, Goal};

use crate::flags::{BoardArgs, Question};
use crate::terminal::Terminal;

#[derive(Args)]
pub(crate) struct Explain {
    /// Give a fastest win
    #[arg(long)]
    fastest: bool,
    /// About the most lines for each strategy
    #[arg(long, value_name = "N", default_value_t = Explanation::USUAL_SIZE)]
    size: usize,
    /// Write the cases to FILE as a graph for Graphviz; - is standard output
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Write the cases to FILE as a tree in TikZ
    #[arg(long, value_name = "FILE")]
    tikz: Option<PathBuf>,
    /// Draw the board with the strategy's opening, pairs and zone: as TikZ if FILE ends in .tex, or else as SVG
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    /// Write a web page on which to play against the strategy
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    board: BoardArgs,
}

impl Explain {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let mut options = ExplainOptions::default();
        options.goal = if self.fastest { Goal::Fastest } else { Goal::Outcome };
        options.size = self.size;
        options.dot.clone_from(&self.dot);
        options.tikz.clone_from(&self.tikz);
        options.figure.clone_from(&self.figure);
        options.html.clone_from(&self.html);
        let (game, moves) = open(&self.question, &self.board, terminal)?;
        let limits = terminal.watch(self.question.limits.build());
        terminal.will_write(Some(&game), &[], options.outputs())?;
        terminal.print(&game.explain(&moves, &options, limits)?)
    }
}

#[derive(Args)]
pub(crate) struct Draw {
    /// Vertices to mark as pairs, two by two
    #[arg(long, value_name = "LIST", default_value = "", hide_default_value = true)]
    pairs: String,
    /// Vertices to shade
    #[arg(long, value_name = "LIST", default_value = "", hide_default_value = true)]
    zone: String,
    /// svg or tikz [default: tikz if OUTPUT ends in .tex or .tikz, or else svg]
    #[arg(long)]
    format: Option<FigureFormat>,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    board: BoardArgs,
    /// The file to write; - is standard output
    output: PathBuf,
}

impl Draw {
    pub(crate) fn run(&self, terminal: &Terminal) -> Result<Ending, Error> {
        let mut options = DrawOptions::default();
        options.pairs.clone_from(&self.pairs);
        options.zone.clone_from(&self.zone);
        options.format = self.format;
        let (game, moves) = open(&self.question, &self.board, terminal)?;
        terminal.will_write(Some(&game), &[], [&self.output])?;
        let draw = || game.draw_marked(&moves, &options, &self.output);
        terminal.print(&terminal.within(self.question.limits.time_limit, draw)?)
    }
}

fn open(
    question: &Question,
    board: &BoardArgs,
    terminal: &Terminal,
) -> Result<(NamedGame, String), Error> {
    let options = board.added_to(question.game.rules.options()?)?;
    Ok(question.game.opened(NamedGame::new(&question.game.game, &options)?, terminal))
}
