use super::*;

fn gap((x, y): (f64, f64), (other_x, other_y): (f64, f64)) -> f64 {
    (x - other_x).hypot(y - other_y)
}

fn smallest_gap(points: &[(f64, f64)]) -> f64 {
    let pairs = (0..points.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    pairs.map(|(one, other)| gap(points[one], points[other])).fold(1.0, f64::min)
}

#[test]
fn nodes_stay_inside_the_square_and_off_each_other() {
    let complete = (0..60).flat_map(|one| (0..one).map(move |other| (one, other)));
    let shapes = [
        numbered(0, []),
        numbered(1, []),
        numbered(150, []),
        undirected(60, complete),
        undirected(150, (1..150).map(|leaf| (0, leaf))),
        undirected(150, chain(150)),
        example(),
    ];
    for graph in shapes.into_iter().chain((0..20).map(|seed| arbitrary(seed, 30))) {
        let points = layout(&graph);
        assert_eq!(points.len(), graph.node_count());
        assert!(points.iter().all(|(x, y)| (0.0..=1.0).contains(x) && (0.0..=1.0).contains(y)), "{graph:?}");
        assert!(smallest_gap(&points) > 0.025, "{graph:?}");
    }
}

#[test]
fn a_grid_is_drawn_with_even_edges_and_the_same_way_each_time() {
    let graph = grid(5);
    let points = layout(&graph);
    assert_eq!(points, layout(&graph));
    for node in graph.nodes() {
        for &neighbor in graph.neighbors(node) {
            assert!(gap(points[node as usize], points[neighbor as usize]) < 1.2 * smallest_gap(&points));
        }
    }
}

#[test]
fn separate_pieces_do_not_overlap() {
    let points = layout(&undirected(13, ring(12)));
    let mean = |pick: fn(&(f64, f64)) -> f64| points[..12].iter().map(pick).sum::<f64>() / 12.0;
    let centre = (mean(|point| point.0), mean(|point| point.1));
    assert!(points[..12].iter().all(|&point| gap(centre, point) < gap(centre, points[12])));
}
