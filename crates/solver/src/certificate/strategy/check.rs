//! Replays a certificate against every opposing move.

use std::collections::HashSet;
use std::fmt;

use positional_core::file::Certificate;
use positional_core::{
    Board, Budget, Error, Game, Limits, Notation, Outcome, Play, Player, PositionalGame, Value,
    Vertex,
};

use super::{Claim, KIND, Node, Proof, aims, blocking};
use crate::{Aim, Proved};

pub(crate) fn replay<B: Board>(
    certificate: &Certificate,
    game: &PositionalGame<B>,
    merges: bool,
    limits: Limits,
) -> Result<Proved, Error> {
    if certificate.kind() != KIND {
        return Err(Error::Rejected(format!("its kind is {:?}, not {KIND:?}", certificate.kind())));
    }
    let (Claim { moves, winner, payoff }, Proof { roots, nodes }) =
        (certificate.claim()?, certificate.proof()?);
    let play = game.after(moves.into_iter().map(|index| Vertex::new(index as usize)));
    let play = play.map_err(|error| Error::Rejected(format!("in the claim: {error}")))?;
    let name_of =
        |outcome: Outcome| outcome.winner().map_or("draw", |player| game.player_name(player));
    let claimed = payoff.map_or(
        [Outcome::Win(Player::One), Outcome::Draw, Outcome::Win(Player::Two)].map(Value::from),
        |payoff| [Value::scored(payoff); 3],
    );
    let value = claimed.into_iter().find(|value| name_of(value.outcome()) == winner);
    let value = value.ok_or_else(|| Error::Rejected(format!("{winner:?} cannot be the winner")))?;
    let aims = aims(value);
    if roots.len() != aims.len() {
        return Err(Error::Rejected(
            "a win needs one strategy, and a draw or a score needs two".to_owned(),
        ));
    }
    let budget = Budget::start(&limits);
    for (aim, root) in aims.into_iter().zip(roots) {
        let bytes_left = if merges { limits.memory() } else { 0 };
        let mut checker = Checker {
            game,
            nodes: &nodes,
            aim,
            play: play.clone(),
            seen: HashSet::new(),
            bytes_left,
        };
        checker.run(root, &budget)?;
    }
    Ok(Proved { value, winner_name: winner, play })
}

struct Checker<'a, B> {
    game: &'a PositionalGame<B>,
    nodes: &'a [Node],
    aim: Aim,
    play: Play,
    /// Positions with their nodes. No play comes back to a position, so none of them can be its own reason.
    seen: HashSet<Box<[u32]>>,
    bytes_left: usize,
}

impl<B: Board> Checker<'_, B> {
    fn run(&mut self, root: u32, budget: &Budget) -> Result<(), Error> {
        // Each move that is still to be checked, with the ply that it is made at and the node after it.
        let mut pending = Vec::new();
        self.visit(root, &mut pending)?;
        while let Some((ply, vertex, node)) = pending.pop() {
            budget.spend(1)?;
            while self.play.ply() > ply {
                self.game.undo(&mut self.play);
            }
            match self.game.play(&mut self.play, vertex) {
                Err(error @ Error::IllegalMove { .. }) => return Err(self.rejection(error)),
                played => played?,
            }
            self.visit(node, &mut pending)?;
        }
        Ok(())
    }

    fn visit(&mut self, index: u32, pending: &mut Vec<(usize, Vertex, u32)>) -> Result<(), Error> {
        let (nodes, status, ply) = (self.nodes, self.game.status(&self.play), self.play.ply());
        let node = nodes
            .get(index as usize)
            .ok_or_else(|| self.rejection(format!("there is no node {index}")))?;
        let is_hers = status.mover() == Some(self.aim.player());
        let verdict = match (node, status.outcome()) {
            (Node::End, Some(_)) if self.aim.is_met_by(status) => Ok(()),
            (Node::End, Some(_)) => Err("the game ends against the claim"),
            (Node::End, None) => Err("the game is not over"),
            (_, Some(_)) => Err("the game is already over"),
            (&Node::Claim(vertex, next), _) if is_hers => {
                pending.push((ply, Vertex::new(vertex as usize), next));
                Ok(())
            }
            (Node::Claim(..), _) => Err("it is the opponent's move"),
            _ if is_hers => Err("it gives no move"),
            _ if self.is_repeat(index) => Ok(()),
            (Node::Answer { to, otherwise }, _) => {
                for vertex in self.game.legal_moves(&self.play)? {
                    let listed = to.binary_search_by_key(&vertex.index(), |entry| entry.0 as usize);
                    pending.push((ply, vertex, listed.map_or(*otherwise, |at| to[at].1)));
                }
                Ok(())
            }
            (Node::Potential, _) => self.blocks(&[]),
            (Node::Pairing(pairs), _) => self.blocks(pairs),
        };
        verdict.map_err(|reason| self.rejection(format!("node {index}: {reason}")))
    }

    fn blocks(&self, pairs: &[[u32; 2]]) -> Result<(), &'static str> {
        blocking::check(self.game, self.game.rules(), &self.play, self.aim, pairs)
    }

    fn is_repeat(&mut self, node: u32) -> bool {
        if self.seen.is_empty() && self.bytes_left == 0 {
            return false;
        }
        let claims = self.play.claims().iter();
        let mut key: Vec<_> = claims
            .map(|claim| (2 * claim.vertex().index() + claim.owner().index()) as u32)
            .collect();
        key.sort_unstable();
        if !self.game.rules().convention().is_classical() {
            // Here the claims do not fix the round, the turn or the offer.
            let ahead = self.game.turns_ahead(&self.play).take(2 * self.play.free_count() + 2);
            key.push(u32::MAX);
            key.extend(ahead.flat_map(|turn| [turn.player().index() as u32, turn.claims()]));
            key.extend(
                [u32::MAX]
                    .into_iter()
                    .chain(self.play.offer().iter().map(|vertex| vertex.index() as u32)),
            );
        }
        key.push(node);
        if self.seen.contains(&key[..]) {
            return true;
        }
        self.bytes_left = self.bytes_left.saturating_sub(4 * key.len() + 80);
        if self.bytes_left > 0 {
            self.seen.insert(key.into());
        }
        false
    }

    fn rejection(&self, reason: impl fmt::Display) -> Error {
        let claims: Vec<_> = self.play.moves().map(|choice| self.game.move_name(choice)).collect();
        let player = self.game.player_name(self.aim.player());
        Error::Rejected(format!("the strategy of {player} fails after {claims:?}: {reason}"))
    }
}
