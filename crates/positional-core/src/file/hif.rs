//! The Hypergraph Interchange Format.

use compact_str::{CompactString, ToCompactString};
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::json::{self, Document};
use super::{GameFile, json_syntax};
use crate::board::lists::Lists;
use crate::board::names::NameIndex;
use crate::error::within_limit;
use crate::{Error, Hypergraph, Player, Rules, Vertex};

/// Unknown keys are refused, as the schema asks: a misspelt `nodes` would lose vertices.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a hypergraph: an object with incidences")]
struct Network {
    #[serde(rename = "network-type")]
    _network_type: Option<Undirected>,
    metadata: Option<Metadata>,
    nodes: Option<Vec<Node>>,
    edges: Option<Vec<Edge>>,
    incidences: Vec<Incidence>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "metadata: an object")]
struct Metadata {
    /// Our JSON, less `vertices` and `sets`.
    #[serde(rename = "positional-game", alias = "positional_game")]
    game: Option<Document>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a node")]
struct Node {
    node: Id,
    #[serde(rename = "weight")]
    _weight: Option<f64>,
    #[serde(rename = "attrs")]
    _attributes: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with an edge")]
struct Edge {
    edge: Id,
    #[serde(rename = "weight")]
    _weight: Option<f64>,
    #[serde(rename = "attrs")]
    _attributes: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with an edge and a node")]
struct Incidence {
    edge: Id,
    node: Id,
    #[serde(default, rename = "weight", deserialize_with = "refuse_zero")]
    _weight: (),
    #[serde(default, rename = "direction", deserialize_with = "refuse_direction")]
    _direction: (),
    #[serde(rename = "attrs")]
    _attributes: Option<IgnoredAny>,
}

fn refuse_zero<'de, D: Deserializer<'de>>(weight: D) -> Result<(), D::Error> {
    if Option::<f64>::deserialize(weight)? == Some(0.0) {
        let reason = "0 leaves open whether the node is in the edge; drop it or the incidence";
        return Err(de::Error::custom(reason));
    }
    Ok(())
}

fn refuse_direction<'de, D: Deserializer<'de>>(direction: D) -> Result<(), D::Error> {
    Option::<String>::deserialize(direction)?.map_or(Ok(()), |end| {
        Err(de::Error::custom(format!("{end:?} is refused: directed hypergraphs are not read")))
    })
}

/// The one `network-type` whose edges are winning sets.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Undirected;

impl TryFrom<String> for Undirected {
    type Error = String;

    fn try_from(kind: String) -> Result<Self, String> {
        let reason = match &*kind.to_lowercase() {
            "undirected" => return Ok(Undirected),
            "directed" => "a winning set has no head or tail",
            "asc" => "the faces that a complex implies may or may not be meant as winning sets",
            _ => "there is no such type",
        };
        Err(format!("the network-type {kind:?} is refused: {reason}; only \"undirected\" is read"))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Id {
    name: CompactString,
    is_integer: bool,
}

impl TryFrom<Value> for Id {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        // To the schema 1.0 is an integer. From 2^53 on, two such ids could round to one.
        let whole = value.as_f64().filter(|id| id.fract() == 0.0 && id.abs() < (1u64 << 53) as f64);
        if let Some(id) = whole {
            return Ok(Id { name: (id as i64).to_compact_string(), is_integer: true });
        }
        match value {
            Value::String(text) => Ok(Id { name: text.as_str().into(), is_integer: false }),
            Value::Number(number) if !number.is_f64() => {
                Ok(Id { name: number.to_compact_string(), is_integer: true })
            }
            other => Err(format!("the id {other} is neither a string nor an integer")),
        }
    }
}

/// Numbers ids in the order in which they first appear.
#[derive(Default)]
struct Numbering {
    names: NameIndex,
    are_integers: Vec<bool>,
}

impl Numbering {
    /// A list of nodes or of edges may tell apart two Unicode forms of a name.
    fn place(&mut self, what: &'static str, id: &Id, is_listed: bool) -> Result<usize, Error> {
        let (name, is_integer) = (id.name.as_str(), id.is_integer);
        let Some(place) =
            self.names.find(name).filter(|_| !is_listed || self.names.has_exactly(name))
        else {
            within_limit(
                format_args!("the number of {what}s"),
                self.names.len() + 1,
                Hypergraph::MAX_VERTICES,
            )?;
            self.are_integers.push(is_integer);
            return Ok(self.names.push(name.to_owned()));
        };
        if self.are_integers[place] != is_integer {
            let reason = "it stands both as an integer and as a string; use one spelling if \
                          they are the same, and rename one if they are not";
            return Err(Error::invalid(what, name, reason));
        }
        Ok(place)
    }
}

pub(super) fn read(text: &str) -> Result<GameFile, Error> {
    let network: Network = json_syntax::parse(&json_syntax::without_nan(text))?;
    let (mut nodes, mut edges) = (Numbering::default(), Numbering::default());
    for record in network.nodes.iter().flatten() {
        nodes.place("node", &record.node, true)?;
    }
    for record in network.edges.iter().flatten() {
        edges.place("edge", &record.edge, true)?;
    }
    let mut members = Vec::with_capacity(network.incidences.len());
    for (number, incidence) in (1usize..).zip(&network.incidences) {
        let mut add = || {
            let edge = edges.place("edge", &incidence.edge, false)?;
            members.push((edge, Vertex::new(nodes.place("node", &incidence.node, false)?)));
            Ok(())
        };
        add().map_err(|error: Error| error.at(format!("incidence {number}")))?;
    }
    let sets = Lists::grouped(edges.names.len(), members.iter().copied());
    let sets =
        Hypergraph::bare(nodes.names).with_sets(sets.iter().map(|set| set.iter().copied()))?;
    match network.metadata.and_then(|metadata| metadata.game) {
        Some(game) => {
            game.around(sets, edges.names.len()).map_err(|error| error.at("`positional-game`"))
        }
        None => Ok(GameFile::new(sets, Rules::maker_breaker())),
    }
}

pub(super) fn write(file: &GameFile) -> String {
    let sets = file.sets(Player::One);
    let names = json::quoted_names(sets);
    let metadata = json::print(&Metadata { game: Some(Document::without_sets(file)) });
    let mut text = format!(r#"{{"network-type":"undirected","metadata":{}"#, metadata.trim_end());
    let mut add_list = |key: &str, objects: &mut dyn Iterator<Item = String>| {
        text += &format!(r#","{key}":["#);
        for (place, object) in objects.enumerate() {
            text.extend([if place == 0 { "{" } else { ",{" }, &object, "}"]);
        }
        text += "]";
    };
    // These two lists keep the order, the isolated vertices and the empty set.
    add_list("nodes", &mut names.iter().map(|name| format!(r#""node":{name}"#)));
    add_list("edges", &mut (0..sets.set_count()).map(|edge| format!(r#""edge":{edge}"#)));
    let incidences = sets
        .sets()
        .enumerate()
        .flat_map(|(edge, set)| set.iter().map(move |vertex| (edge, vertex)));
    let incidence = |(edge, vertex): (usize, &Vertex)| {
        format!(r#""edge":{edge},"node":{}"#, names[vertex.index()])
    };
    add_list("incidences", &mut incidences.map(incidence));
    text + "}\n"
}
