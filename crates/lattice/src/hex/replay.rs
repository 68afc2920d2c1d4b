//! Plays out the moves and the set-up of an SGF file.

use std::collections::BTreeMap;

use positional_core::internal::excerpt;
use positional_core::{Board, Configuration, Error, Player, PositionalGame, Rules, Vertex};

use super::record::Heading;
use super::sgf::Entry;
use super::{Hex, HexRecord};

/// The column and the row that two letters stand for.
pub(super) fn letter_pair(name: &str) -> Option<[usize; 2]> {
    let letters: [u8; 2] = name.as_bytes().try_into().ok()?;
    let places = letters.map(|letter| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a')));
    places.iter().all(|&place| place < 26).then_some(places)
}

pub(super) struct Replay {
    board: Hex,
    /// The colours that `B` and `W` stand for.
    colours: [Player; 2],
    stones: BTreeMap<Vertex, Player>,
    mover: Player,
    first_persons_colour: Player,
    moves: usize,
    /// The node of the last move, and whether that gave up the game.
    last_node: usize,
    has_resigned: bool,
    has_swapped: bool,
    swaps_only_sides: bool,
}

impl Replay {
    pub(super) fn new(board: Hex, heading: &Heading) -> Replay {
        Replay {
            board,
            colours: if heading.is_little_golem() {
                [Player::Two, Player::One]
            } else {
                Player::BOTH
            },
            stones: BTreeMap::new(),
            mover: Player::One,
            first_persons_colour: Player::One,
            moves: 0,
            last_node: 0,
            has_resigned: false,
            has_swapped: false,
            swaps_only_sides: heading.swapper_moves_again == Some(true) || heading.is_old_hexgui,
        }
    }

    fn cell(&self, name: &str) -> Result<Vertex, Error> {
        let by_letters =
            || letter_pair(name).and_then(|[column, row]| self.board.cell(column, row));
        self.board.find_vertex(name).or_else(by_letters).ok_or_else(|| {
            let (width, height) = (self.board.width(), self.board.height());
            Error::illegal_move(excerpt(name), format!("it is not on the {width}x{height} board"))
        })
    }

    pub(super) fn accept(&mut self, entry: &Entry<'_>) -> Result<(), Error> {
        let &Entry { value, node, .. } = entry;
        let [black, white] = self.colours;
        let owner = match (&*entry.identifier(), &*value.to_ascii_uppercase()) {
            ("B", _) => return self.play(black, value, node),
            ("W", _) => return self.play(white, value, node),
            ("PL", colour) => {
                self.mover = match colour {
                    "B" => black,
                    "W" => white,
                    _ => return Err(Error::invalid("colour", excerpt(value), "give B or W")),
                };
                return Ok(());
            }
            ("AB", _) => Some(black),
            ("AW", _) => Some(white),
            ("AE", _) => None,
            _ => return Ok(()),
        };
        if value.contains(':') {
            return Err(Error::invalid(
                "cell",
                excerpt(value),
                "ranges are not read; list each cell",
            ));
        }
        let cell = self.cell(value)?;
        match owner {
            Some(owner) => self.stones.insert(cell, owner),
            None => self.stones.remove(&cell),
        };
        Ok(())
    }

    fn play(&mut self, colour: Player, name: &str, node: usize) -> Result<(), Error> {
        let refuse = |reason: &str| Err(Error::illegal_move(excerpt(name), reason));
        if std::mem::replace(&mut self.last_node, node) == node {
            return refuse("a node holds one move; put a ; before it");
        }
        if self.has_resigned {
            return refuse("the game has been given up");
        }
        match &*name.to_ascii_lowercase() {
            "resign" | "forfeit" => self.has_resigned = true,
            "pass" => self.mover = colour.opponent(),
            "swap" | "swap-pieces" | "swap-sides" if self.moves != 1 || colour != self.mover => {
                return refuse("a swap must be the second player's answer to the first move");
            }
            _ if self.has_swapped && self.moves == 2 && colour != self.mover => {
                return refuse(
                    "the other colour moves after this swap, so it may be of the other kind: check swap-sides against swap-pieces",
                );
            }
            swap @ ("swap" | "swap-sides" | "swap-pieces")
                if swap == "swap-sides" || self.swaps_only_sides =>
            {
                (self.first_persons_colour, self.has_swapped) = (colour, true);
            }
            "swap" | "swap-pieces" => {
                self.has_swapped = true;
                let width = self.board.width();
                if width != self.board.height() {
                    return refuse("pieces can be swapped on a square board only; use swap-sides");
                }
                let mirror =
                    |cell: Vertex| Vertex::new(cell.index() % width * width + cell.index() / width);
                let stones =
                    self.stones.iter().map(|(&cell, owner)| (mirror(cell), owner.opponent()));
                (self.stones, self.mover) = (stones.collect(), colour.opponent());
            }
            _ => {
                let cell = self.cell(name)?;
                if self.stones.insert(cell, colour).is_some() {
                    return refuse("it is already taken");
                }
                self.mover = colour.opponent();
            }
        }
        if self.moves == 0 {
            self.first_persons_colour = colour;
        }
        self.moves += 1;
        Ok(())
    }

    pub(super) fn finish(self) -> Result<HexRecord, Error> {
        let first_persons_colour =
            if self.moves == 0 { self.mover } else { self.first_persons_colour };
        let stones = self.stones.iter();
        let stones =
            stones.fold(Configuration::new(), |all, (&cell, &owner)| all.give(owner, [cell]));
        let rules = Rules::strong().black_and_white().starter(self.mover);
        let game = PositionalGame::new(self.board, rules).with_configuration(stones)?;
        Ok(HexRecord { game, first_persons_colour })
    }
}
