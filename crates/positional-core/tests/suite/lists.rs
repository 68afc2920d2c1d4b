//! Lists of winning sets, as people and their programs write them.

use positional_core::file::{Format, GameFile};
use positional_core::{Board, Error, Hypergraph, Player, Rules};

/// The sets of a file with this extension, as in `a b|a c`, or the error.
fn read(extension: &str, text: impl AsRef<[u8]>, reading: &str) -> Result<String, Error> {
    let file = tempfile::Builder::new().suffix(&format!(".{extension}")).tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let (game, _) = GameFile::read_with(&file, reading.parse()?)?;
    let game = game.game();
    let sets = game.board().listed(Player::One).unwrap();
    let names = |set: &[_]| Vec::from_iter(set.iter().map(|&v| sets.vertex_name(v))).join(" ");
    Ok(Vec::from_iter(sets.sets().map(names)).join("|"))
}

#[test]
fn every_way_to_write_a_fork_reads_alike() {
    for (extension, text) in [
        ("txt", "1 2\n1 3"),
        ("txt", "\u{feff}# edges\r\n\r\n 1,\t2,\r\n,,\r\n3\u{a0}1 # last\r\n"),
        ("txt", "% two sets\n1 2\n1 3"),
        ("txt", "{1, 2}#one\r{ 1 3 }"),
        ("txt", "{{1,2},\n {1,3}}"),
        ("txt", "{\n {1, 2},\n {1, 3}\n}"),
        ("txt", "[[1, 2], [1, 3]]"),
        ("txt", "sets = [('1', '2'), (\"1\", \"3\")]"),
        ("txt", "{frozenset({1, 2}), frozenset({1, 3})}"),
        ("txt", "[(np.int64(1), np.int64(2)), (np.int64(1), np.int64(3))]"),
        ("txt", "(1, 2)\n(1, 3)"),
        ("txt", "Out[4]= {{1, 2}, {1, 3}}"),
        ("csv", "\"1\",\"2\"\r\n1,3,\r\n"),
        ("csv", "sep=;\n1;2\n1;3"),
        ("tsv", "1\t2\n1\t3"),
        ("cnf", "c a fork\np cnf 3 2\n1 2 0 1\n3 0\n%\n0\n"),
        ("hgr", "p hs 3 2\n1 2\n1 3"),
    ] {
        assert_eq!(read(extension, text, "").unwrap(), "1 2|1 3", "{text:?}");
    }
    let wide = Vec::from_iter("\u{feff}1 2\r\n1 3".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(read("txt", wide, "").unwrap(), "1 2|1 3");
}

#[test]
fn a_name_is_one_name_however_it_is_spelt() {
    for (extension, text, expected) in [
        ("csv", "New York,Paris\n\"New York\",\"Rome, GA\"", "New York Paris|New York Rome, GA"),
        ("txt", "\u{e9} b\ne\u{301} c", "\u{e9} b|\u{e9} c"),
        ("txt", "{{x[1], x[2]}, {x[1], x[3]}}", "x[1] x[2]|x[1] x[3]"),
        ("txt", "(0, 0) (0, 1)\n(0,0) (1, 0)", "(0,0) (0,1)|(0,0) (1,0)"),
        ("txt", "[[(0, 0), (0, 1)], [(0, 0), (1, 0)]]", "(0,0) (0,1)|(0,0) (1,0)"),
    ] {
        assert_eq!(read(extension, text, "").unwrap(), expected, "{text:?}");
    }
}

#[test]
fn two_readings_are_refused_until_one_is_picked() {
    for (extension, text, reading, expected) in [
        ("csv", "first,second\n1,2\n1,3", "heading", "1 2|1 3"),
        ("csv", "V1,V2\na,b\na,c", "heading", "a b|a c"),
        ("csv", ",0,1\n0,a,b\n1,a,c", "heading,index", "a b|a c"),
        ("csv", "1,a,b\n2,a,c", "index", "a b|a c"),
        ("txt", "3 2\n1 2\n1 3", "counts", "1 2|1 3"),
        ("txt", "3\n2\n1 2\n1 3", "counts", "1 2|1 3"),
        ("txt", "   0  1\n0  a  b\n1  a  c", "heading,index", "a b|a c"),
        ("txt", "1. a b\n2. a c", "index", "a b|a c"),
        ("txt", "- a b\n- a c", "index", "a b|a c"),
        ("txt", "3 2\n1 2\n1 3", "plain", "3 2|2 1|3 1"),
        ("txt", "1 1 0\n1 0 1", "matrix", "1 2|1 3"),
        ("txt", "1 1\n1 0\n0 1", "matrix-columns", "1 2|1 3"),
        ("csv", "a,b,NA\na,c,d", "padding", "a b|a c d"),
        ("txt", "1 2 0 0\n1 3 4 5", "padding", "1 2|1 3 4 5"),
        ("csv", "edge,node\nx,a\nx,b\ny,a", "heading,incidences", "a b|a"),
        ("txt", "New York, Paris\nNew York, Rome", "csv", "New York Paris|New York Rome"),
        ("txt", "(1,2) (1,3)", "tuples", "(1,2) (1,3)"),
    ] {
        let refusal = read(extension, text, "").unwrap_err().to_string();
        assert!(refusal.contains(&format!("--read {reading})")), "{text:?}: {refusal}");
        assert_eq!(read(extension, text, reading).unwrap(), expected, "{text:?}");
        let stated = format!("# read: {reading}\n{text}");
        assert_eq!(read(extension, stated, "").unwrap(), expected, "{text:?}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_at_its_line() {
    for (extension, text, expected) in [
        ("txt", "# nothing", "no winning set"),
        ("txt", "a b\n{a, b}, {c, d}", "line 2: \"{a, b}, {c, d}\" may be one record"),
        ("txt", "{a, b,\nc", "line 1: \"{a, b,"),
        ("txt", "{\na\nb\n}", "one record or several"),
        ("txt", "a\n{}", "line 2: \"{}\" may be a blank line"),
        ("txt", "a;b", "may part names or sets"),
        ("txt", "a b#c", "before a comment"),
        ("txt", "1 2 ... 9", "range"),
        ("txt", "#positions\na b", "position"),
        ("txt", "a\u{200b} b", "invisible"),
        ("txt", "graph [\n node [ id 1 ]\n]", "GML"),
        ("csv", "a,\"b\nc,d", "quote"),
        ("csv", "\"[1, 2]\"\n\"[3, 4]\"", "a whole set"),
        ("csv", "a,b\n#1,a", "line 2: \"#1\" may be a cell"),
        ("csv", "a,b,c,d\nx,x,,\n,,x,x", "a tick"),
        ("txt", "([1, 2, 3], [[1, 2], [1, 3]])", "the vertices and then"),
        ("cnf", "p cnf 2 1\n1 -2 0", "line 2: \"-2\" is negative"),
        ("cnf", "p cnf 3 2\n1 2 0", "promises 2"),
    ] {
        let refusal = read(extension, text, "").unwrap_err().to_string();
        assert!(refusal.contains(expected), "{text:?}: {refusal}");
    }
}

#[test]
fn sets_that_look_like_counts_or_a_heading_are_written_so_that_they_read_back() -> Result<(), Error>
{
    for sets in [[["3", "2"], ["1", "2"], ["1", "3"]], [["from", "to"], ["1", "2"], ["1", "3"]]] {
        let mut names = Vec::new();
        for name in sets.concat() {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let file = GameFile::new(Hypergraph::named(names, sets)?, Rules::maker_breaker());
        let copy = GameFile::parse(&file.to_text(Format::Text)?, Format::Text)?;
        assert_eq!(copy.to_json(), file.to_json());
    }
    Ok(())
}
