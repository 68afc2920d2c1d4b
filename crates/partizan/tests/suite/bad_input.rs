//! Each refusal names its cause and its place.

use std::fmt::Debug;

use positional_core::{Error, Game, Notation};
use positional_partizan::*;

#[track_caller]
fn refuses<T: Debug>(result: Result<T, Error>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn faulty_graphs_are_refused() {
    refuses(Multigraph::new(3, [(0, 1), (2, 2)]), &["edge 2", "3-3", "loop"]);
    refuses(Multigraph::new(3, [(0, 3)]), &["edge 1", "unknown vertex"]);
    refuses(Multigraph::named(["a", "a"], [[0, 1]]), &["\"a\"", "twice"]);
    refuses(Multigraph::new(usize::MAX, [[0, 1]]), &["vertices", "2048"]);
    refuses(Multigraph::new(2, std::iter::from_fn(|| Some((0, 1)))), &["edges", "1024"]);
    refuses(Geography::new(2, [(0, 1), (1, 1)], 0), &["arc 2", "loop"]);
    refuses(Geography::new(2, [(0, 1)], 2), &["start"]);
    refuses(Geography::fraenkel_tree(usize::MAX, usize::MAX), &["too large"]);

    let apart = Multigraph::new(4, [(0, 1), (2, 3)]).unwrap();
    refuses(Tumbleweeds::new(apart.clone(), [Colour::Red; 2]), &["\"3\"", "disconnected"]);
    refuses(Tumbleweeds::new(apart.clone(), [Colour::Red]), &["colours", "needs 2"]);
    refuses(TotalConversion::new(apart, [Side::Left; 4], ["1", "*+*"]), &["\"3-4\"", "zero"]);
}

#[test]
fn malformed_values_are_refused_at_their_character() {
    let cases = [
        ("", "character 1,"),
        ("{1|0", "character 5, expected '}'"),
        ("{1,0}", "character 5, expected '|'"),
        ("{1,|0}", "character 4,"),
        ("{1|0}}", "character 6, expected the end"),
        ("{2|1|0}", "two ways"),
        ("{0|1/3}", "character 4, a number"),
        ("1/0", "denominator"),
        ("0.1", "denominator"),
        ("1 2", "character 3,"),
        ("*4096", "nimber"),
        ("^257", "multiple of up"),
        ("9999999999999999999", "2^62"),
        ("{4611686018427387904|}", "too large"),
        ("{0|1/4611686018427387904}", "too large"),
        ("--1", "character 2,"),
        ("up", "found 'u'"),
    ];
    for (text, words) in cases {
        refuses(text.parse::<GameValue>(), &[words]);
    }
    for opening in ["{", "(", "-{", "+-(", "{0|||0||0|"] {
        refuses(
            opening.repeat(100_000).parse::<GameValue>(),
            &["character", "nested more than 256"],
        );
    }
}

#[test]
fn faulty_files_are_refused_at_their_line() {
    let conversion = |rest: &str| format!("a blue\nb RED\n{rest}").parse::<TotalConversion>();
    refuses(conversion("a a 1"), &["line 3", "loop"]);
    refuses(conversion("\na b {-1|1}"), &["line 4", "zero"]);
    refuses(conversion("a b {1|"), &["line 3", "character 4"]);
    refuses(conversion("a c *"), &["line 3", "\"c\" has no colour"]);
    refuses(conversion("a red"), &["line 3", "both blue and red"]);
    refuses(conversion("a b"), &["line 3", "neither"]);
    refuses(conversion("c green"), &["line 3", "neither"]);
    refuses(conversion("a b 1000000000"), &["line 3", "too large"]);
    refuses("# nothing".parse::<TotalConversion>(), &["no vertex"]);

    let geography = |rest: &str| format!("a b\n{rest}").parse::<Geography>();
    refuses(geography("b b"), &["line 2", "loop"]);
    refuses(geography("a b c"), &["line 2", "--read adjacency"]);
    refuses(geography("a -> b -> c"), &["line 2", "two ends"]);
    refuses(geography("a b -> c"), &["line 2", "a sign"]);
    refuses(geography("source,target"), &["line 2", "heading"]);
    refuses("target,source\na,b".parse::<Geography>(), &["line 1", "--read heading"]);
    refuses(geography("start b"), &["line 2", "start: v"]);
    refuses(geography("start: z"), &["line 2", "\"z\""]);
    refuses(geography("start: a\nstart: b"), &["line 3", "line 2"]);
    refuses(geography("a\u{200b} c"), &["line 2", "invisible"]);
    refuses("".parse::<Geography>(), &["no arc"]);
}

#[test]
fn illegal_moves_say_why() {
    let lollipop = Multigraph::new(3, [(0, 1), (0, 1), (1, 2)]).unwrap();
    let colours = [Colour::Red, Colour::Green, Colour::Blue];
    let weed = NormalPlay::new(Tumbleweeds::new(lollipop, colours).unwrap());
    refuses(weed.position("1-2"), &["move 1", "left may not cut a red edge"]);
    refuses(weed.position("2-3"), &["\"2-3@2\" or \"2-3@3\""]);
    refuses(weed.position("2-3@1"), &["an end of the edge"]);
    refuses(weed.position("2-1/2@1"), &["does not split"]);
    refuses(weed.position("1-2/2 1-2/2"), &["move 2", "not in the graph"]);
    refuses(weed.position("1-3"), &["no such edge"]);

    let towns = NormalPlay::new("a -- b\nb c\nc d".parse::<Geography>().unwrap());
    refuses(towns.position("b a"), &["move 2", "has been there"]);
    refuses(towns.position("c"), &["no arc leads there from \"a\""]);
    refuses(towns.after([usize::MAX]), &["no arc"]);
}

#[test]
fn a_turn_with_too_many_moves_is_refused() {
    let text = format!("a blue\nb red\n{}", "a b *2\n".repeat(17));
    let game = NormalPlay::new(text.parse::<TotalConversion>().unwrap());
    refuses(game.legal_moves(&game.start()), &["moves in a turn", "65536"]);
}
