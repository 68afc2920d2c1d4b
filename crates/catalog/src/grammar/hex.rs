//! Hex, Y, and records of Hex games.

use positional_core::file::Summary;
use positional_core::{Board, Configuration, Error, Player, PositionalGame, Rules};
use positional_lattice::{Hex, HexRecord};

use super::arguments::Arguments;
use super::options::RuleOptions;
use crate::game::NamedGame;

const COLOURS: [&str; 2] = ["black", "white"];

pub(crate) fn hex(arguments: &Arguments<'_>, options: &RuleOptions) -> Result<NamedGame, Error> {
    let (width, height) = match arguments.size().contains(['x', '×', '^']) {
        true => arguments.rectangle()?,
        false => (arguments.length()?, arguments.length()?),
    };
    options.apply(with_stones(positional_lattice::hex(width, height)?, arguments)?)
}

/// Reads `black=a1+b2`, `white=...` and `turn=white`. With any of them, the players go by colour.
fn with_stones(
    game: PositionalGame<Hex>,
    arguments: &Arguments<'_>,
) -> Result<PositionalGame<Hex>, Error> {
    let lists = COLOURS.map(|colour| arguments.value(colour));
    let turn = arguments.value("turn");
    if lists == [None; 2] && turn.is_none() {
        return Ok(game);
    }
    let mut stones = Configuration::new();
    for (player, list) in Player::BOTH.into_iter().zip(lists) {
        for name in
            list.unwrap_or_default().split('+').map(str::trim).filter(|name| !name.is_empty())
        {
            let place = format!("the stones of {}", COLOURS[player.index()]);
            let unknown = || Error::UnknownVertex { name: name.to_owned(), place };
            stones = stones.give(player, [game.board().find_vertex(name).ok_or_else(unknown)?]);
        }
    }
    let rules = Rules::strong().black_and_white();
    let starter = rules.parse_player(turn.unwrap_or(COLOURS[0]))?;
    game.with_rules(rules.starter(starter)).with_configuration(stones)
}

pub(crate) fn y(arguments: &Arguments<'_>, options: &RuleOptions) -> Result<NamedGame, Error> {
    options.apply(positional_lattice::y(arguments.length()?, arguments.optional("dim", 2)?)?)
}

pub(crate) fn record(bytes: &[u8], options: &RuleOptions) -> Result<(NamedGame, Summary), Error> {
    if let Some(rule) = options.swap {
        return Err(rule.refused("a record holds its own swap, if there was one"));
    }
    let record = HexRecord::from_bytes(bytes)?;
    let game = record.game();
    let board = game.board();
    // A certificate or a sweep file must state the position, and not a path.
    let [black, white] = Player::BOTH.map(|player| {
        let stones = game.configuration().owned(player).iter();
        stones.map(|&cell| board.vertex_name(cell)).collect::<Vec<_>>().join("+")
    });
    let turn = COLOURS[game.rules().first_mover().index()];
    let name =
        format!("hex:{}x{},black={black},white={white},turn={turn}", board.width(), board.height());
    let persons = Some(Player::BOTH.map(|colour| record.person(colour)));
    let (width, height) = (board.width(), board.height());
    let edges = 3 * width * height + 1 - 2 * (width + height);
    let named =
        NamedGame { persons, subject: options.subject(name), ..options.apply(game.clone())? };
    Ok((named, Summary::of_graph("sgf", width * height, edges)))
}
