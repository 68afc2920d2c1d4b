//! The project's own JSON format.

use std::fmt;

use compact_str::{CompactString, ToCompactString};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::json_syntax::parse;
use super::{GameFile, draw_winner, first_moves};
use crate::{
    After, Board, Configuration, Convention, Error, Hypergraph, Player, Rules, Stuck, Vertex,
};

const VERSION: u64 = 1;

/// Unknown keys are refused: a misspelt `after` would otherwise give another game's answer. HIF's
/// metadata holds the same, less `vertices` and `sets`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a game: an object with version, vertices and sets")]
pub(super) struct Document {
    version: u64,
    #[serde(default, skip_serializing, rename = "comment", alias = "name")]
    _comment: Option<de::IgnoredAny>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    vertices: Option<Vec<Name>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sets: Option<Vec<Vec<Name>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "as_written")]
    weights: Option<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opponent_sets: Option<Vec<Vec<Name>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "as_written")]
    opponent_weights: Option<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    after: Option<Waits>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    owned: Option<[Vec<Name>; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    removed: Option<Vec<Name>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_moves: Option<Vec<Name>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bias: Option<(u32, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    schedule: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    boost: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stuck: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draws_go_to: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    black_and_white: Option<bool>,
}

impl GameFile {
    /// Reads the JSON format. The game is Maker–Breaker unless the text says otherwise.
    ///
    /// # Errors
    /// Names the line of a syntax error, or the vertex, key or version that is wrong.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a game: an object with version, vertices and sets")]
        struct Header {
            version: u64,
        }
        check_version(parse::<Header>(text)?.version)?;
        let mut document: Document = parse(text)?;
        let missing = |key| Error::invalid("game file", key, "this key is missing");
        let vertices = document.vertices.take().ok_or_else(|| missing("vertices"))?;
        let sets = document.sets.take().ok_or_else(|| missing("sets"))?;
        let listed = sets.len();
        document.around(Hypergraph::named(vertices.into_iter().map(|name| name.0), sets)?, listed)
    }

    /// The game in the JSON format, on one line.
    pub fn to_json(&self) -> String {
        let sets = self.sets(Player::One);
        let names = quoted_names(sets);
        // The sets are written straight out, as a list of their names would take ten times the memory.
        let start = format!(r#"{{"version":{VERSION}"#);
        let mut text = format!(r#"{start},"vertices":[{}],"sets":["#, names.join(","));
        for (index, set) in sets.sets().enumerate() {
            text += if index == 0 { "[" } else { ",[" };
            for (place, vertex) in set.iter().enumerate() {
                text.extend([if place == 0 { "" } else { "," }, &names[vertex.index()]]);
            }
            text += "]";
        }
        text + "]" + &print(&Document::without_sets(self))[start.len()..]
    }
}

/// Each vertex's name as a JSON string.
pub(super) fn quoted_names(sets: &Hypergraph) -> Vec<String> {
    let quoted = |vertex| serde_json::Value::from(sets.vertex_name(vertex)).to_string();
    sets.vertices().map(quoted).collect()
}

fn check_version(version: u64) -> Result<(), Error> {
    let reason = || format!("this release reads version {VERSION}");
    if version == VERSION { Ok(()) } else { Err(Error::invalid("file version", version, reason())) }
}

impl Document {
    /// The game that this describes on `sets`, which came from a list of so many.
    pub(super) fn around(&self, sets: Hypergraph, listed: usize) -> Result<GameFile, Error> {
        check_version(self.version)?;
        let sets = weighted(sets, listed, self.weights.as_deref())
            .map_err(|error| error.at("`weights`"))?;
        if self.opponent_weights.is_some() && self.opponent_sets.is_none() {
            return Err(Error::invalid("key", "opponent_weights", "it needs `opponent_sets`"));
        }
        if self.vertices.is_some() || self.sets.is_some() {
            let key = if self.sets.is_some() { "sets" } else { "vertices" };
            return Err(Error::invalid("key", key, "the hypergraph gives these already"));
        }
        let find = |name: &Name, key: &str| {
            let found = sets.find_vertex(&name.0);
            found.ok_or_else(|| Error::unknown_vertex(name.as_ref(), format!("`{key}`")))
        };
        let find_all = |names: &[Name], key| -> Result<Vec<Vertex>, Error> {
            names.iter().map(|name| find(name, key)).collect()
        };

        let mut configuration = Configuration::new();
        for (player, names) in Player::BOTH.into_iter().zip(self.owned.iter().flatten()) {
            configuration = configuration.give(player, find_all(names, "owned")?);
        }
        let removed = find_all(self.removed.as_deref().unwrap_or_default(), "removed")?;
        let mut file = GameFile::new(sets.clone(), self.read_rules()?)
            .with_configuration(configuration.remove(removed))?;
        if let Some(lists) = &self.opponent_sets {
            let other = sets.with_named_sets(lists).map_err(|error| error.at("`opponent_sets`"))?;
            let other = weighted(other, lists.len(), self.opponent_weights.as_deref());
            file =
                file.with_opponent_sets(other.map_err(|error| error.at("`opponent_weights`"))?)?;
        }
        if let Some(names) = &self.first_moves {
            file = file.with_first_moves(find_all(names, "first_moves")?)?;
        }
        let mut pairs = Vec::new();
        for (later, earlier) in self.after.iter().flat_map(|waits| &waits.0) {
            let later = find(later, "after")?;
            pairs.extend(find_all(earlier, "after")?.into_iter().map(|earlier| (later, earlier)));
        }
        if pairs.is_empty() { Ok(file) } else { file.with_after(After::new(&sets, pairs)?) }
    }

    pub(super) fn without_sets(file: &GameFile) -> Self {
        let (sets, other) = (file.sets(Player::One), file.sets(Player::Two));
        let (rules, configuration) = (file.unrestricted.rules(), file.unrestricted.configuration());
        let name = |vertex| Name(sets.vertex_name(vertex).into());
        let names = |vertices: &[Vertex]| vertices.iter().copied().map(name).collect::<Vec<_>>();
        let waits: Vec<_> =
            file.order().map(|(later, earlier)| (name(later), names(earlier))).collect();
        let owned = Player::BOTH.map(|player| names(configuration.owned(player)));
        let is_plain = rules.plain_bias().is_some();
        let number = |player: Player| Name((player.index() + 1).to_compact_string());
        Document {
            version: VERSION,
            _comment: None,
            vertices: None,
            sets: None,
            weights: sets.weights().map(Vec::from),
            opponent_weights: other.weights().filter(|_| file.has_opponent_sets()).map(Vec::from),
            opponent_sets: file.has_opponent_sets().then(|| other.sets().map(names).collect()),
            after: (!waits.is_empty()).then_some(Waits(waits)),
            owned: Some(owned).filter(|owned| owned.iter().any(|names| !names.is_empty())),
            removed: Some(names(configuration.removed())).filter(|names| !names.is_empty()),
            first_moves: first_moves(&file.unrestricted).as_deref().map(names),
            rules: Some(rules.convention().to_string()),
            bias: rules.plain_bias().filter(|&bias| bias != (1, 1)),
            schedule: (!is_plain).then(|| rules.turn_order().to_string()),
            first: (is_plain && rules.first_mover() == Player::Two).then(|| number(Player::Two)),
            boost: Some(rules.extra_claims()).filter(|&extra| extra > 0),
            within: rules.turn_limit(),
            stuck: (rules.stuck_rule() != Stuck::End).then(|| rules.stuck_rule().to_string()),
            draws_go_to: draw_winner(rules).map(number),
            black_and_white: rules.has_colours().then_some(true),
        }
    }

    fn read_rules(&self) -> Result<Rules, Error> {
        let convention = self.rules.as_deref().map_or(Ok(Convention::MakerBreaker), str::parse)?;
        let mut rules = Rules::new(convention).boost(self.boost.unwrap_or(0));
        if self.black_and_white == Some(true) {
            rules = rules.black_and_white();
        }
        if let Some((one, two)) = self.bias {
            rules = rules.bias(one, two)?;
        }
        if let Some(name) = &self.first {
            let starter = rules.parse_player(&name.0)?;
            rules = rules.starter(starter);
        }
        if let Some(schedule) = &self.schedule {
            if self.bias.is_some() || self.first.is_some() {
                let reason = "it fixes every claim, so it cannot stand beside `bias` or `first`";
                return Err(Error::invalid("schedule", schedule, reason));
            }
            rules = rules.schedule(schedule.parse()?);
        }
        // Who is called `first` is known only now.
        if let Some(name) = &self.draws_go_to {
            let winner = rules.parse_player(&name.0)?;
            rules = rules.draws_go_to(winner);
        }
        if let Some(turns) = self.within {
            rules = rules.within(turns);
        }
        rules.check()?;
        Ok(rules.when_stuck(self.stuck.as_deref().map_or(Ok(Stuck::End), str::parse)?))
    }
}

/// A whole number gets no decimal point.
fn as_written<S: Serializer>(weights: &Option<Vec<f64>>, serializer: S) -> Result<S::Ok, S::Error> {
    let number = |&weight: &f64| match f64::from(weight as u32) == weight {
        true => serde_json::Value::from(weight as u32),
        false => weight.into(),
    };
    serializer.collect_seq(weights.iter().flatten().map(number))
}

fn weighted(sets: Hypergraph, listed: usize, weights: Option<&[f64]>) -> Result<Hypergraph, Error> {
    let Some(weights) = weights else { return Ok(sets) };
    if listed > sets.set_count() {
        let reason = format!(
            "only {} differ, and a repeated set might count once or twice; list it once",
            sets.set_count()
        );
        return Err(Error::invalid("number of sets", listed, reason));
    }
    sets.with_weights(weights.iter().copied())
}

pub(super) fn print(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and integers always serialise") + "\n"
}

/// A vertex's name: a string, or an integer that stands for its digits.
struct Name(CompactString);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameVisitor;

        impl Visitor<'_> for NameVisitor {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name: a string or an integer")
            }

            fn visit_str<E>(self, name: &str) -> Result<Name, E> {
                Ok(Name(name.into()))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Name, E> {
                Ok(Name(number.to_compact_string()))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Name, E> {
                Ok(Name(number.to_compact_string()))
            }
        }
        deserializer.deserialize_any(NameVisitor)
    }
}

/// The `after` object. Unlike a map it keeps every entry of a repeated key.
struct Waits(Vec<(Name, Vec<Name>)>);

impl Serialize for Waits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(later, earlier)| (later, earlier)))
    }
}

impl<'de> Deserialize<'de> for Waits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WaitsVisitor;

        impl<'de> Visitor<'de> for WaitsVisitor {
            type Value = Waits;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object that maps a vertex to the list of those that it comes after")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Waits, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Waits)
            }
        }
        deserializer.deserialize_map(WaitsVisitor)
    }
}
