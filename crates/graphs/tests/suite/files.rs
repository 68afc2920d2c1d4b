//! Graphs from text.

use positional_core::{Error, Limits, Player};
use positional_graphs::{Graph, GraphFile, VertexShannon};
use positional_solver::solve;

#[test]
fn graph6_has_its_edges_in_column_order() {
    let graphs = Graph::parse_graph6(">>graph6<<DQc\r\n\n@\n").unwrap();
    assert_eq!(Vec::from_iter(graphs[0].edges()), [[0, 2], [1, 3], [0, 4], [3, 4]]);
    assert_eq!(graphs[1].vertex_count(), 1);
}

#[test]
fn an_edge_list_is_read_as_people_type_it() {
    let graph =
        Graph::parse_edge_list("\u{feff}Source,Target\r\na\tb # first\n\nb, c-d\nalone\na b {}\n")
            .unwrap();
    assert_eq!(
        (graph.vertex_count(), graph.edge_name(2), graph.find_edge("c-d-b")),
        (4, "a-b/2".to_owned(), Some(1))
    );
}

#[test]
fn bad_text_is_named_with_its_line() {
    for (text, expected) in [
        ("D~{\nD~", "line 2: graph6 on 5"),
        ("D~!", "'!', in column 3"),
        ("", "no graph"),
        ("~~~~~~~~", "needs"),
    ] {
        assert!(Graph::parse_graph6(text).unwrap_err().to_string().contains(expected), "{text}");
    }
    for (text, expected) in [
        ("a b\nb b", "line 2: \"b b\": it is a loop"),
        ("a b\nb a", "reverses"),
        ("a b 3", "two names"),
        ("New York Boston {}", "spaces"),
        ("1 2\n-1", "mark of the end"),
    ] {
        assert!(Graph::parse_edge_list(text).unwrap_err().to_string().contains(expected), "{text}");
    }
}

#[test]
fn a_heading_is_never_taken_for_an_edge() {
    assert_eq!(Graph::parse_edge_list("sep=,\ntarget,source\n1,2\n1,2\n").unwrap().edge_count(), 2);
    for (text, expected) in [
        ("u v\n1 2", "heading"),
        ("New York,\n", "one name"),
        ("a,b\n,c", "one name"),
        ("a-b c\na b-c", "rename"),
        ("a b\na b\na b/2", "rename"),
    ] {
        assert!(Graph::parse_edge_list(text).unwrap_err().to_string().contains(expected), "{text}");
    }
}

fn edge_names(text: &str, reading: &str) -> Result<String, Error> {
    let files = GraphFile::parse(text, reading.parse()?)?;
    let graph = files[0].graph();
    Ok(Vec::from_iter((0..graph.edge_count()).map(|edge| graph.edge_name(edge))).join(" "))
}

#[test]
fn every_way_to_write_a_path_reads_alike() {
    for text in [
        "src dst\n1 2\n2 3",
        "[(1, 2), (2, 3)]",
        "EdgeView([(1, 2), (2, 3)])",
        "[(1, 2, None), (2, 3, None)]",
        "1 2 {'weight': 3}\n2 3 {'weight': 0.5, 'at': (1, 2)}",
        "1 2 0.5\n2 3 1.0",
        "{1 <-> 2, 2 \\[UndirectedEdge] 3}",
        "{UndirectedEdge[1, 2], UndirectedEdge[2, 3]}",
        "c a path\np edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "p ds 3 2\n1 2\n2 3",
    ] {
        assert_eq!(edge_names(text, "").unwrap(), "1-2 2-3", "{text:?}");
    }
    assert_eq!(edge_names("(0, 0) (0, 1) {}", "").unwrap(), "(0,0)-(0,1)");
}

#[test]
fn a_graph_with_two_readings_is_refused_until_one_is_picked() {
    for (text, reading) in [
        ("3 2\n1 2\n2 3", "counts"),
        ("u v\n1 2\n2 3", "heading"),
        ("1 2 7\n2 3 9", "data"),
        ("1 2\n2 1 3\n3 2", "adjacency"),
        ("0 1 0\n1 0 1\n0 1 0", "matrix"),
    ] {
        let refusal = edge_names(text, "").unwrap_err().to_string();
        assert!(refusal.contains(&format!("--read {reading}")), "{text:?}: {refusal}");
        assert_eq!(edge_names(text, reading).unwrap(), "1-2 2-3", "{text:?}");
    }
}

/// The example in McKay's description of the format.
#[test]
fn sparse6_gives_its_edges_and_its_isolated_vertices() {
    let graphs = Graph::parse_graph6(">>sparse6<<:Fa@x^\n").unwrap();
    assert_eq!(graphs[0].vertex_count(), 7);
    assert_eq!(Vec::from_iter(graphs[0].edges()), [[0, 1], [0, 2], [1, 2], [5, 6]]);
}

#[test]
fn a_pg_graph_asks_whether_black_joins_the_terminals_in_time() {
    let black_wins = |graph: &str, plies: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("#positions\na b c\n{graph}\n{plies}")).unwrap();
        let game = VertexShannon::read_pg(&file).unwrap();
        solve(&game, Limits::default()).unwrap().is_win_for(Player::One).unwrap()
    };
    for graph in [
        "#neighbours\na b c\n#source\na\n#target\nb c",
        "#edges\ns a\na b\na c\nb t\nc t\n#source\ns\n#target\nt",
    ] {
        assert!(black_wins(graph, "#times\n1 2 3\n#blackturns\n1 3"), "{graph}");
        assert!(!black_wins(graph, "#times\n1 2\n#blackturns\n1"), "{graph}");
        assert!(!black_wins(graph, "#times\n1 2 3\n#blackturns\n2 3"), "{graph}");
    }
}
