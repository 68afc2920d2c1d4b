//! Pictures and explanations of every family.

use std::fs::read_to_string;

use positional_catalog::{DrawOptions, ExplainOptions, families};
use positional_core::{Goal, Limits};

use crate::proofs::named;

#[test]
fn each_familys_example_is_drawn_in_both_formats() {
    let folder = tempfile::tempdir().unwrap();
    let examples = families().iter().map(|family| family.example().to_string());
    for name in examples
        .filter(|name| !name.ends_with(".txt"))
        .chain(["y:3,dim=4".to_owned(), "escape:z3,radius=1".to_owned()])
    {
        for (file, start) in [("board.svg", "<svg"), ("board.tex", "% Needs")] {
            let path = folder.path().join(file);
            named(&name, &[]).draw("", &path).unwrap();
            let text = read_to_string(&path).unwrap();
            assert!(text.starts_with(start) && !text.contains("NaN"), "{name}");
        }
    }
}

#[test]
fn moves_pairs_zones_and_values_are_marked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let game = named("mnk:3x3,k=3", &[]);
    let cells = |colour: &str| {
        read_to_string(&path).unwrap().matches(&format!("<polygon fill=\"#{colour}")).count()
    };
    // After a corner only the centre draws.
    game.solve_and_draw("a1", Goal::Outcome, &path, Limits::default()).unwrap();
    assert_eq!([cells("F0E442"), cells("E4E4E4")], [1, 7]);

    let mut options = DrawOptions::default();
    options.zone = "a1, b1".to_owned();
    options.pairs = "a3 c1".to_owned();
    game.draw_marked("b2", &options, &path).unwrap();
    let svg = read_to_string(&path).unwrap();
    let count = |text| svg.lines().filter(|&line| line == text).count();
    assert_eq!([cells("F5E97A"), count("A"), count("1")], [2, 2, 1]);
    options.pairs = "a3 c1 c2".to_owned();
    assert!(game.draw_marked("", &options, &path).is_err());
}

#[test]
fn a_proof_too_large_for_a_page_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = ExplainOptions::default();
    options.dot = Some(folder.path().join("cases.dot"));
    options.html = Some(folder.path().join("page.html"));
    let large = named("hex:4", &[("swap", "pie")]);
    assert!(
        large
            .explain("", &options, Limits::default())
            .unwrap_err()
            .to_string()
            .contains("too large")
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    named("hex:3", &[]).explain("", &options, Limits::default()).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn after_a_swap_the_legend_names_who_holds_the_first_stone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    // The legend begins with the solid stones, and the recolour rule makes the first stone hollow.
    for (rule, solid) in [("pie", "second"), ("recolour", "first")] {
        named("hex:3", &[("swap", rule)]).draw("b2 swap", &path).unwrap();
        let svg = read_to_string(&path).unwrap();
        assert_eq!(svg.lines().find(|line| ["first", "second"].contains(line)), Some(solid));
    }
}
