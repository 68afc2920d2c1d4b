//! Checks what a restriction declares, one play at a time.

use std::collections::HashMap;

use crate::internal::Restricted;
use crate::{Configuration, Hypergraph, Play, Player, Restriction, Vertex, VertexSet};

type Offer = Vec<Vertex>;

/// What is asked once of a game, and what is learnt from its plays.
pub(super) struct Declarations {
    order: Option<Vec<(Vertex, Vertex)>>,
    symmetries: Vec<Vec<Vertex>>,
    cuts: Option<Hypergraph>,
    /// The offer for each set of free vertices, and a play that showed it.
    offers: HashMap<VertexSet, (Offer, Vec<Vertex>)>,
    /// The earlier play that the last problem is about.
    pub(super) other: Option<Vec<Vertex>>,
}

impl Declarations {
    pub(super) fn new(game: &Restricted<'_>) -> Result<Self, String> {
        game.check().map_err(|error| error.to_string())?;
        Ok(Declarations {
            order: game.restriction.partial_order(),
            symmetries: game.restriction.symmetries(),
            cuts: game.cuts(Player::One),
            offers: HashMap::new(),
            other: None,
        })
    }

    /// Each bound player's offer is checked, whoever is to move: a declaration is about the
    /// restriction, and holds under any order of turns.
    pub(super) fn check(&mut self, game: &Restricted<'_>) -> Result<(), String> {
        if game.play.is_over() || !game.rules.convention().is_classical() {
            return Ok(());
        }
        self.check_cuts(game)?;
        let restriction = game.restriction;
        let mut play = game.play.clone();
        for player in Player::BOTH.into_iter().filter(|&player| restriction.binds(player)) {
            play.mover = player;
            let is_mover = player == game.play.mover();
            if !is_mover && !game.is_colour_blind() && !restriction.offers_stand() {
                continue;
            }
            let offer = offer_in(restriction, &play);
            if game.is_colour_blind() {
                self.check_colours(game, &play, &offer)?;
            }
            if restriction.offers_stand() && !play.owned(player).is_empty() {
                check_standing(game, player, &offer)?;
            }
            if is_mover {
                check_other_forms(game, &play, &offer)?;
                self.check_order(game, &play, &offer)?;
                self.check_symmetries(game, &offer)?;
            }
        }
        Ok(())
    }

    fn check_colours(
        &mut self,
        game: &Restricted<'_>,
        play: &Play,
        offer: &Offer,
    ) -> Result<(), String> {
        let entry = self.offers.entry(play.free_set().clone());
        let (first, moves) = entry.or_insert_with(|| (offer.clone(), play.moves().collect()));
        if first == offer {
            return Ok(());
        }
        self.other = Some(moves.clone());
        let [offer, first, moves] =
            [offer, first, moves].map(|vertices| game.shown(vertices.iter().copied()));
        let mover = game.rules.player_name(play.mover());
        Err(format!(
            "the restriction declares that it ignores colours, but it offers {offer} to {mover}, \
             and {first} with the same vertices free after {moves}"
        ))
    }

    fn check_order(&self, game: &Restricted<'_>, play: &Play, offer: &Offer) -> Result<(), String> {
        let Some(pairs) = &self.order else { return Ok(()) };
        let mut ready = play.free_set().clone();
        for &(later, _) in pairs.iter().filter(|&&(_, earlier)| play.is_free(earlier)) {
            ready.remove(later);
        }
        if ready.iter().eq(offer.iter().copied()) {
            return Ok(());
        }
        let (offer, ready) = (game.shown(offer.iter().copied()), game.shown(ready.iter()));
        Err(format!("the restriction offers {offer}, but its partial order gives {ready}"))
    }

    fn check_symmetries(&self, game: &Restricted<'_>, offer: &Offer) -> Result<(), String> {
        for (number, images) in (1..).zip(&self.symmetries) {
            let mapped = mapped_play(game, images);
            let mut expected = Vec::from_iter(offer.iter().map(|vertex| images[vertex.index()]));
            expected.sort_unstable();
            let found = offer_in(game.restriction, &mapped);
            if found != expected {
                let (expected, moves, found) =
                    (game.shown(expected), game.shown(mapped.moves()), game.shown(found));
                return Err(format!(
                    "the restriction declares symmetry number {number}, which maps the offer to \
                     {expected}, but after the mapped moves {moves} it offers {found}"
                ));
            }
        }
        Ok(())
    }

    fn check_cuts(&self, game: &Restricted<'_>) -> Result<(), String> {
        let Some(cuts) = &self.cuts else { return Ok(()) };
        let mut vertices = game.play.owned(Player::One).clone();
        for added in game.play.free() {
            let meets_all = cuts.sets().all(|cut| cut.iter().any(|&v| vertices.contains(v)));
            if meets_all != game.holds_set(Player::One, &vertices) {
                return Err(format!(
                    "the board's cuts and its sets disagree on {}",
                    game.shown(vertices.iter())
                ));
            }
            vertices.insert(added);
        }
        Ok(())
    }
}

/// Sorted. A vertex that is not free is left to the check of the moves.
fn offer_in(restriction: &dyn Restriction, play: &Play) -> Offer {
    let mut offer = Vec::new();
    restriction.available(play, &mut offer);
    offer.retain(|&vertex| play.is_free(vertex));
    offer.sort_unstable();
    offer.dedup();
    offer
}

fn check_standing(game: &Restricted<'_>, player: Player, offer: &Offer) -> Result<(), String> {
    let mut play = game.play.clone();
    for claim in game.checked_offer(game.play).map_err(|error| error.to_string())? {
        play.push(claim);
        play.mover = player;
        let later =
            if play.free_count() > 0 { offer_in(game.restriction, &play) } else { Vec::new() };
        play.pop();
        let is_withdrawn = |&&vertex: &&Vertex| vertex != claim && !later.contains(&vertex);
        if let Some(vertex) = offer.iter().find(is_withdrawn) {
            let (claim, vertex, player) =
                (game.shown([claim]), game.shown([*vertex]), game.rules.player_name(player));
            return Err(format!(
                "the restriction declares that an offer stands, but once {claim} follows it no \
                 longer offers {vertex} to {player}"
            ));
        }
    }
    Ok(())
}

/// The offer as a mask, and one vertex at a time.
fn check_other_forms(game: &Restricted<'_>, play: &Play, offer: &Offer) -> Result<(), String> {
    let (restriction, shown) = (game.restriction, || game.shown(offer.iter().copied()));
    let mut expected = VertexSet::empty(play.vertex_count());
    offer.iter().for_each(|&vertex| expected.insert(vertex));
    let mut words = vec![0; expected.words().len()];
    if restriction.available_as_mask(play, &mut words) && words != expected.words() {
        return Err(format!("the restriction offers {}, but its mask is {words:x?}", shown()));
    }
    let is_misjudged =
        |&vertex: &Vertex| restriction.allows(play, vertex) == Some(!expected.contains(vertex));
    match play.free().find(is_misjudged) {
        Some(vertex) => Err(format!(
            "the restriction offers {}, but `allows` differs on {}",
            shown(),
            game.shown([vertex])
        )),
        None => Ok(()),
    }
}

/// The play with each vertex replaced by its image, in the initial configuration too.
fn mapped_play(game: &Restricted<'_>, images: &[Vertex]) -> Play {
    let mut configuration = Configuration::new();
    for (vertex, owner) in game.configuration.taken() {
        let image = [images[vertex.index()]];
        configuration = match owner {
            Some(owner) => configuration.give(owner, image),
            None => configuration.remove(image),
        };
    }
    let mut mapped = Play::new(images.len(), &configuration);
    for claim in game.play.claims() {
        mapped.mover = claim.owner();
        mapped.push(images[claim.vertex().index()]);
    }
    mapped.mover = game.play.mover;
    mapped.clock = game.play.clock;
    mapped
}
