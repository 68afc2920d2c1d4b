//! Total Conversion.

mod file;
mod forms;

use positional_core::{Error, KeyBuf};

use self::forms::{Form, Forms, ZERO};
use crate::graph::{Code, Edge, Few, too_many};
use crate::{Multigraph, Partizan, PartizanNotation, Side, Sketch};

/// The most edges with a choice in one turn. Each at least doubles the number of moves.
const MAX_CHOICES: usize = 16;
const MAX_MOVES: usize = 1 << MAX_CHOICES;
/// The name of a turn that leaves nothing to choose.
const FORCED: &str = "forced";

/// Tennenhouse's Total Conversion. Each vertex is Left's (blue) or Right's (red), and each edge holds
/// a short game that is not zero.
///
/// A turn makes one move in every game on an edge whose ends differ in colour. With no such edge, or
/// no move in one of them, the player cannot move. Then each edge whose game now has value 0 is
/// removed, and both its ends take the mover's colour.
///
/// Braces are played as they are written. Any other text, such as `1/2`, `*2` or `1+*`, stands for
/// its canonical form. Isomorphic positions share a key.
///
/// ```
/// use positional_core::Limits;
/// use positional_partizan::{Multigraph, Partizan, Side, TotalConversion, value};
///
/// let path = Multigraph::new(3, [(0, 1), (1, 2)])?;
/// let game = TotalConversion::new(path, [Side::Left, Side::Right, Side::Right], ["*", "1"])?;
/// assert_eq!(value(&game, &game.start(), Limits::default())?.to_string(), "{1|0}");
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TotalConversion {
    graph: Multigraph,
    forms: Vec<Form>,
    start: Painting,
}

/// A position of [`TotalConversion`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Painting {
    /// Sorted by id, and labelled with their forms.
    edges: Few<Edge>,
    owners: Few<Side>,
}

/// A turn of [`TotalConversion`]. Its name gives the new game on each edge where there is a choice,
/// as in `a-b=0+b-c=*`, and is `forced` if there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conversion {
    /// Edges and their new forms.
    choices: [(u16, u16); MAX_CHOICES],
    count: u8,
}

impl Conversion {
    fn choices(&self) -> &[(u16, u16)] {
        &self.choices[..self.count.into()]
    }

    fn and(mut self, edge: u16, form: u16) -> Self {
        self.choices[usize::from(self.count)] = (edge, form);
        self.count += 1;
        self
    }
}

impl Painting {
    fn is_contested(&self, edge: &Edge) -> bool {
        self.owners[usize::from(edge.ends[0])] != self.owners[usize::from(edge.ends[1])]
    }

    fn contested(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| self.is_contested(edge))
    }
}

impl TotalConversion {
    /// The game on `graph`, with an owner for each vertex and a game for each edge, in order. The
    /// games are in the notation of [`GameValue`](crate::GameValue).
    ///
    /// # Errors
    /// If a list has the wrong length, or a game is malformed, too large or zero. It names the edge.
    pub fn new(
        graph: Multigraph,
        owners: impl IntoIterator<Item = Side>,
        games: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let owners = Multigraph::one_each(owners, graph.vertex_count(), "number of colours")?;
        let games = Multigraph::one_each(games, graph.edge_count(), "number of games")?;
        let mut forms = Forms::new();
        let labels = games.iter().enumerate().map(|(id, text)| {
            let place = || format!("edge {:?}", graph.edge_name(id));
            forms.read(text.as_ref()).map_err(|error| error.at(place()))
        });
        let labels = labels.collect::<Result<_, _>>()?;
        Ok(TotalConversion::assemble(graph, owners, labels, forms))
    }

    fn assemble(graph: Multigraph, owners: Vec<Side>, labels: Vec<u16>, forms: Forms) -> Self {
        let start = Painting { edges: graph.labelled(labels), owners: owners.into() };
        TotalConversion { graph, forms: forms.finish(), start }
    }

    fn options_on(&self, edge: &Edge, side: Side) -> &[u16] {
        &self.forms[usize::from(edge.label)].options[side.index()]
    }

    fn text(&self, form: u16) -> &str {
        self.forms.get(usize::from(form)).map_or("?", |form| &form.text)
    }

    /// The position after a turn, if the turn is legal.
    fn after(&self, painting: &Painting, side: Side, turn: Conversion) -> Option<Painting> {
        let (mut next, mut choices) = (painting.clone(), turn.choices().iter());
        painting.contested().next()?;
        for edge in next.edges.iter_mut().filter(|edge| painting.is_contested(edge)) {
            edge.label = match self.options_on(edge, side) {
                &[only] => only,
                options => {
                    choices.next().filter(|(id, to)| *id == edge.id && options.contains(to))?.1
                }
            };
            if edge.label == ZERO {
                edge.ends.into_iter().for_each(|end| next.owners[usize::from(end)] = side);
            }
        }
        next.edges.retain(|edge| edge.label != ZERO);
        choices.next().is_none().then_some(next)
    }
}

impl Partizan for TotalConversion {
    type Position = Painting;
    type Move = Conversion;

    fn start(&self) -> Painting {
        self.start.clone()
    }

    /// # Errors
    /// If the turn has more than 65,536 moves.
    fn options(
        &self,
        painting: &Painting,
        side: Side,
        out: &mut Vec<Conversion>,
    ) -> Result<(), Error> {
        if !self.can_move(painting, side) {
            return Ok(());
        }
        let mut turns = vec![Conversion::default()];
        for edge in painting.contested() {
            let options = self.options_on(edge, side);
            if turns.len() * options.len() > MAX_MOVES {
                return Err(too_many("moves in a turn of Total Conversion", MAX_MOVES));
            }
            if options.len() > 1 {
                let extended =
                    |turn: Conversion| options.iter().map(move |&to| turn.and(edge.id, to));
                turns = turns.into_iter().flat_map(extended).collect();
            }
        }
        out.append(&mut turns);
        Ok(())
    }

    fn play(&self, painting: &mut Painting, side: Side, turn: Conversion) -> Result<(), Error> {
        let reason = "a turn makes one move in each game whose edge has ends of both colours";
        let refusal = || Error::illegal_move(self.move_name(turn), reason);
        *painting = self.after(painting, side, turn).ok_or_else(refusal)?;
        Ok(())
    }

    fn can_move(&self, painting: &Painting, side: Side) -> bool {
        let mut contested = painting.contested().peekable();
        contested.peek().is_some() && contested.all(|edge| !self.options_on(edge, side).is_empty())
    }

    fn key(&self, painting: &Painting, key: &mut KeyBuf) -> bool {
        let mut blue: Few<u16> = painting.edges.iter().flat_map(|edge| edge.ends).collect();
        blue.retain(|vertex| painting.owners[usize::from(*vertex)] == Side::Left);
        blue.sort_unstable();
        blue.dedup();
        let marks = blue.into_iter().map(|vertex| Edge { ends: [vertex; 2], id: 0, label: ZERO });
        let label_bits = self.forms.len().next_power_of_two().ilog2();
        Code::of(painting.edges.iter().copied().chain(marks).collect()).write(label_bits, key);
        true
    }
}

impl PartizanNotation for TotalConversion {
    fn move_name(&self, turn: Conversion) -> String {
        let part = |&(id, to): &(u16, u16)| {
            format!("{}={}", self.graph.edge_name(id.into()), self.text(to))
        };
        let parts: Vec<_> = turn.choices().iter().map(part).collect();
        if parts.is_empty() { FORCED.to_owned() } else { parts.join("+") }
    }

    fn parse_move(&self, painting: &Painting, side: Side, name: &str) -> Result<Conversion, Error> {
        let mut turns = Vec::new();
        self.options(painting, side, &mut turns)?;
        let plain: String = name.split_whitespace().collect();
        turns
            .iter()
            .copied()
            .find(|&turn| self.move_name(turn).split_whitespace().collect::<String>() == plain)
            .ok_or_else(|| {
                let some: Vec<_> = turns.iter().take(4).map(|&turn| self.move_name(turn)).collect();
                Error::illegal_move(name, format!("the moves here include {some:?}"))
            })
    }

    fn sketch(&self, painting: &Painting) -> Option<Sketch> {
        Some(self.graph.sketch(
            &painting.edges,
            None,
            |vertex, drawn| drawn.colour = Some(painting.owners[vertex].colour()),
            |edge, drawn| drawn.label = Some(self.text(edge.label).to_owned()),
        ))
    }
}
