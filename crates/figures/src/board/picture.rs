//! A position on a layout, with whatever is marked on it.

use std::f64::consts::FRAC_PI_3;

use positional_core::{Error, Outcome, Play, Player, Status, Value, Vertex};

use super::layout::{Form, Layout, NAME_SIZE, Place};
use crate::figure::{
    ACCENT, BREAKER, FAINT, FONT_SIZE, Figure, INK, MAKER, PAPER, Pen, Spot, between, distance,
    width_of,
};

const PAIR: &str = "#9B3C78";
const NAME: &str = "#555555";
const OFFER: (&str, &str) = ("#E69F00", "on offer");
const ZONES: [&str; 4] = ["#F5E97A", "#A5D8F3", "#E6BCD3", "#9FDCC3"];
/// For a move that loses, draws and wins.
const WORTHS: [(&str, &str); 3] =
    [("#E4E4E4", "losing move"), ("#F0E442", "drawing move"), (ACCENT, "winning move")];
const SCORES: [(&str, &str); 2] = [(WORTHS[0].0, "worse move"), (ACCENT, "best move")];
/// Pairs that lie further apart than so many stones get a letter in place of a bar.
const LONGEST_BAR: f64 = 2.1;

/// A position of any positional game. Player 1's stones are solid and player 2's hollow, and player 2's
/// edges are dashed, so that it reads in black and white.
///
/// ```
/// use positional_core::{Notation, PositionalGame, Rules, Vertex, boards};
/// use positional_figures::{BoardPicture, Layout};
///
/// let game = PositionalGame::new(boards::mnk(4, 3, 3)?, Rules::strong());
/// let (layout, play) = (Layout::of(game.board())?, game.position("b2 c2")?);
/// let pairs = [[Vertex::new(0), Vertex::new(1)]];
/// let figure = BoardPicture::new(&layout, &play).with_numbers().with_pairs(&pairs).draw()?;
/// assert!(figure.to_string().contains("d3") && figure.to_tikz().contains("d3"));
/// # Ok::<(), positional_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardPicture<'a> {
    layout: &'a Layout,
    play: Option<&'a Play>,
    title: &'a str,
    players: [&'a str; 2],
    has_numbers: bool,
    pairs: &'a [[Vertex; 2]],
    zones: Vec<(&'a str, &'a [Vertex])>,
    values: (Player, &'a [(Vertex, Value)]),
}

/// How one vertex is shown.
#[derive(Clone, Default)]
struct Look {
    owner: Option<Player>,
    is_removed: bool,
    fill: Option<&'static str>,
    /// A move's number or value, and a pair's letter.
    label: String,
    letter: String,
}

impl<'a> BoardPicture<'a> {
    /// The stones of `play`.
    pub fn new(layout: &'a Layout, play: &'a Play) -> Self {
        BoardPicture { play: Some(play), ..BoardPicture::empty(layout) }
    }

    pub(crate) fn empty(layout: &'a Layout) -> Self {
        BoardPicture {
            layout,
            play: None,
            title: "",
            players: ["player 1", "player 2"],
            has_numbers: false,
            pairs: &[],
            zones: Vec::new(),
            values: (Player::One, &[]),
        }
    }

    /// Adds a title.
    pub fn with_title(self, title: &'a str) -> Self {
        BoardPicture { title, ..self }
    }

    /// What the legend calls players 1 and 2.
    pub fn with_players(self, players: [&'a str; 2]) -> Self {
        BoardPicture { players, ..self }
    }

    /// Numbers the claims in the order of play.
    pub fn with_numbers(self) -> Self {
        BoardPicture { has_numbers: true, ..self }
    }

    /// Joins each pair by a bar, or gives it a letter if it lies far apart.
    pub fn with_pairs(self, pairs: &'a [[Vertex; 2]]) -> Self {
        BoardPicture { pairs, ..self }
    }

    /// Shades some vertices, under a name for the legend. Each zone gets a colour of its own, of four.
    pub fn with_zone(mut self, name: &'a str, vertices: &'a [Vertex]) -> Self {
        self.zones.push((name, vertices));
        self
    }

    /// Shades each of `mover`'s moves as a win, a draw or a loss, with its length. Of scores it shades the best,
    /// and gives each as `mover`'s payoff.
    pub fn with_values(self, mover: Player, values: &'a [(Vertex, Value)]) -> Self {
        BoardPicture { values: (mover, values), ..self }
    }

    /// The picture.
    ///
    /// # Errors
    /// If the play or a marked vertex does not fit the layout.
    pub fn draw(&self) -> Result<Figure, Error> {
        let Layout { places, names, under, over, size, notes } = self.layout;
        let mut legend = notes.clone();
        let looks = self.looks(&mut legend)?;
        let texts = legend.iter().map(|entry| entry.1).chain(self.players).chain([self.title]);
        let width = texts.map(|text| width_of(text, FONT_SIZE) + 76.0).fold(size[0], f64::max);
        let mut figure =
            Figure::new([width, size[1] + 22.0 * (legend.len() + 2) as f64 + 6.0], self.title);

        figure.shapes.extend_from_slice(&under.shapes);
        places.iter().zip(&looks).for_each(|(place, look)| draw_ground(&mut figure, place, look));
        for pair in self.pairs.iter().filter(|&pair| self.is_near(pair)) {
            let [from, to] = pair.map(|vertex| places[vertex.index()].centre);
            let share = if places[pair[0].index()].form == Form::Edge { 0.0 } else { 0.3 };
            figure.line(between(from, to, share), between(to, from, share), PAIR, 4.0);
        }
        figure.shapes.extend_from_slice(&over.shapes);
        for ((place, look), name) in places.iter().zip(&looks).zip(names) {
            draw_marks(&mut figure, place, look, name);
        }

        let top = size[1] + 4.0;
        for player in Player::BOTH {
            let y = top + 22.0 * player.index() as f64;
            draw_stone(&mut figure, [32.0, y], 8.0, player);
            figure.text([52.0, y + 5.0], "start", self.players[player.index()]);
        }
        figure.legend([24.0, top + 44.0], &legend);
        Ok(figure)
    }

    fn is_near(&self, pair: &[Vertex; 2]) -> bool {
        let [one, other] = pair.map(|vertex| self.layout.places[vertex.index()]);
        let is_tile = matches!(one.form, Form::Square(_) | Form::Hexagon(_));
        let meet =
            one.ends.iter().flatten().any(|end| other.ends.is_some_and(|ends| ends.contains(end)));
        let gap = distance(one.centre, other.centre);
        (is_tile && gap <= 2.0 * LONGEST_BAR * one.radius) || (meet && gap <= 4.0 * one.radius)
    }

    /// Each vertex's look. What needs a word goes into `legend`.
    fn looks(&self, legend: &mut Vec<(&'static str, &'a str)>) -> Result<Vec<Look>, Error> {
        let mut looks = vec![Look::default(); self.layout.places.len()];
        let (mover, values) = self.values;
        let zoned = self.zones.iter().flat_map(|zone| zone.1);
        let mut marked =
            self.pairs.iter().flatten().chain(zoned).chain(values.iter().map(|entry| &entry.0));
        if let Some(vertex) = marked.find(|vertex| vertex.index() >= looks.len()) {
            return Err(Error::invalid("vertex", vertex.index(), "the layout has no such vertex"));
        }
        let mut note = |entry| legend.extend((!legend.contains(&entry)).then_some(entry));
        for (&(name, vertices), colour) in self.zones.iter().zip(ZONES.into_iter().cycle()) {
            vertices.iter().for_each(|vertex| looks[vertex.index()].fill = Some(colour));
            note((colour, name));
        }
        for (number, pair) in self.pairs.iter().filter(|pair| !self.is_near(pair)).enumerate() {
            let letter = char::from(b'A' + (number % 26) as u8);
            let round = if number < 26 { String::new() } else { (number / 26 + 1).to_string() };
            pair.iter()
                .for_each(|vertex| looks[vertex.index()].letter = format!("{letter}{round}"));
        }
        if !self.pairs.is_empty() {
            note((PAIR, "a pair: a bar, or two equal letters"));
        }
        let payoff_of = |value: &Value| Status::Over(value.score()?).payoff(mover);
        let best = values.iter().filter_map(|entry| payoff_of(&entry.1)).max();
        for &(vertex, value) in values {
            let payoff = payoff_of(&value);
            let worth = match value.outcome() {
                _ if payoff.is_some() => SCORES[usize::from(payoff == best)],
                Outcome::Draw => WORTHS[1],
                Outcome::Win(winner) => WORTHS[2 * usize::from(winner == mover)],
            };
            note(worth);
            let label = payoff
                .map(|payoff| payoff.to_string())
                .or(value.distance().map(|moves| moves.to_string()));
            looks[vertex.index()].fill = Some(worth.0);
            looks[vertex.index()].label = label.unwrap_or_default();
        }
        if values.iter().any(|entry| entry.1.score().is_some()) {
            note((PAPER, "with the payoff to the mover"));
        } else if values.iter().any(|entry| entry.1.distance().is_some()) {
            note((PAPER, "with the moves until the end"));
        }
        let Some(play) = self.play else { return Ok(looks) };
        if play.vertex_count() != looks.len() {
            let reason = format!("the layout has {}", looks.len());
            return Err(Error::invalid("number of vertices", play.vertex_count(), reason));
        }
        for (vertex, look) in (0..).map(Vertex::new).zip(&mut looks) {
            look.owner = play.owner(vertex);
            look.is_removed = look.owner.is_none() && !play.is_free(vertex);
        }
        for vertex in play.offer() {
            looks[vertex.index()].fill.get_or_insert(OFFER.0);
            note(OFFER);
        }
        for (number, claim) in (1..).zip(play.claims()).filter(|_| self.has_numbers) {
            looks[claim.vertex().index()].label = format!("{number}");
        }
        Ok(looks)
    }
}

fn draw_ground(figure: &mut Figure, place: &Place, look: &Look) {
    let fill = if look.is_removed { FAINT } else { look.fill.unwrap_or(PAPER) };
    let [x, y] = place.centre;
    match (place.form, place.ends) {
        (Form::Square(reach), _) => figure.square(place.centre, reach, fill, INK),
        (Form::Hexagon(reach), _) => {
            let angles = (0..6).map(|corner| (f64::from(corner) * FRAC_PI_3).sin_cos());
            let corners =
                Vec::from_iter(angles.map(|(sine, cosine)| [x + reach * sine, y + reach * cosine]));
            figure.polygon(&corners, fill, INK);
        }
        (_, Some(_)) if look.is_removed => {}
        (_, Some(ends)) => {
            if let Some(fill) = look.fill {
                figure.stroke(ends, None, Pen::solid(fill, 9.0));
            }
            let pen = match look.owner {
                Some(Player::One) => Pen::solid(MAKER, 4.0),
                Some(Player::Two) => Pen { colour: BREAKER, width: 3.0, is_dashed: true },
                None => Pen::solid(NAME, 1.0),
            };
            figure.stroke(ends, None, pen);
        }
        _ => figure.ring(place.centre, place.radius + 3.0, fill, Pen::solid(INK, 1.0)),
    }
}

fn draw_stone(figure: &mut Figure, centre: Spot, radius: f64, owner: Player) {
    match owner {
        Player::One => figure.dot(centre, radius, MAKER),
        Player::Two => {
            figure.ring(centre, 0.88 * radius, PAPER, Pen::solid(BREAKER, 0.24 * radius))
        }
    }
}

fn draw_marks(figure: &mut Figure, place: &Place, look: &Look, name: &str) {
    let Place { centre: [x, y], radius, form, .. } = *place;
    let is_bare = look.label.is_empty() && look.letter.is_empty();
    if form == Form::Edge && is_bare {
        return;
    }
    let ink = match look.owner {
        Some(Player::One) => PAPER,
        None if look.label.is_empty() => PAIR,
        _ => INK,
    };
    let name_ink = if look.fill.is_some() { INK } else { NAME };
    let mut middle = [x, y];
    match (look.owner, form) {
        (Some(owner), _) => draw_stone(figure, place.centre, radius, owner),
        (None, Form::Edge) => {
            figure.ring(place.centre, radius, look.fill.unwrap_or(PAPER), Pen::solid(NAME, 1.0))
        }
        (None, Form::Disc) => {}
        (None, _) if is_bare => figure.label(place.centre, name, NAME_SIZE, name_ink),
        (None, _) => {
            figure.label([x, y + 0.65 * radius], name, 0.85 * NAME_SIZE, name_ink);
            middle[1] -= 0.35 * radius;
        }
    }
    let text = if look.label.is_empty() { &look.letter } else { &look.label };
    figure.label(middle, text, radius.min(3.0 * radius / text.len() as f64), ink);
    if form == Form::Disc {
        let fits = is_bare && look.owner.is_none() && width_of(name, NAME_SIZE) < 2.0 * radius;
        figure.label([x, if fits { y } else { y + radius + NAME_SIZE }], name, NAME_SIZE, INK);
    }
}
