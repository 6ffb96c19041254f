//! Arranges a connected graph so that distances on the page follow distances in the graph: pair after pair is
//! moved toward its right length, by less each time (stress minimisation by stochastic gradient descent).

use super::point::Point;
use crate::base::random::Random;

/// Small graphs get more attempts, since they are quick and every flaw in them shows.
const NODES_IN_ALL_ATTEMPTS: usize = 300;
const MOST_ATTEMPTS: usize = 12;

const COOLING: f64 = 0.8;
const FINAL_STEP: f64 = 0.02;

/// In edge lengths: how near two nodes may be, and how near a node may be to an edge without seeming to be on it.
const NODE_GAP: f64 = 0.6;
const EDGE_GAP: f64 = 0.15;
const SEPARATING_PASSES: usize = 50;

/// Two nodes, and how far apart they should be.
#[derive(Clone, Copy)]
struct Spring {
    ends: (usize, usize),
    length: f64,
}

/// `steps` holds the distance between every two nodes. An edge comes out about 1 long.
pub fn arrange(steps: &[Vec<u32>]) -> Vec<Point> {
    let pairs = (0..steps.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let edges: Vec<_> = pairs.clone().filter(|&(one, other)| steps[one][other] == 1).collect();
    let mut springs: Vec<_> =
        pairs.map(|ends| Spring { ends, length: f64::from(steps[ends.0][ends.1]) }).collect();

    let mut random = Random::new(0);
    let attempts = (0..(NODES_IN_ALL_ATTEMPTS / steps.len()).clamp(1, MOST_ATTEMPTS)).map(|_| {
        let mut points = relax(steps.len(), &mut springs, &mut random);
        separate(&mut points, &springs);
        points
    });
    // A dense graph is a tangle however it is drawn, and its crossings would take long to count.
    let is_dense = edges.len() > 4 * steps.len();
    let best = attempts.min_by_key(|points| if is_dense { 0 } else { flaws(points, &edges) });
    turned(&best.unwrap_or_default())
}

fn relax(node_count: usize, springs: &mut [Spring], random: &mut Random) -> Vec<Point> {
    let mut coordinate = || f64::from(random.next_u64() as u32) / f64::from(u32::MAX);
    let mut points: Vec<Point> =
        (0..node_count).map(|_| Point { x: coordinate(), y: coordinate() }).collect();
    let longest = springs.iter().map(|spring| spring.length).fold(1.0, f64::max);
    let mut step = longest * longest;
    while step > FINAL_STEP {
        for last in 1..springs.len() {
            springs.swap(last, random.below(last + 1));
        }
        for &spring in &*springs {
            // Near pairs matter most to the eye.
            pull(&mut points, spring, (step / (spring.length * spring.length)).min(1.0));
        }
        step *= COOLING;
    }
    points
}

/// Moves both ends a share of the way to the spring's length.
fn pull(points: &mut [Point], Spring { ends: (one, other), length }: Spring, share: f64) {
    let between = points[other] - points[one];
    let shift = between.unit() * ((between.length() - length) * share / 2.0);
    points[one] = points[one] + shift;
    points[other] = points[other] - shift;
}

fn separate(points: &mut [Point], springs: &[Spring]) {
    for _ in 0..SEPARATING_PASSES {
        let mut is_clear = true;
        for &Spring { ends, .. } in springs {
            if (points[ends.0] - points[ends.1]).length() < NODE_GAP {
                // Overshooting settles a crowd in fewer passes.
                pull(points, Spring { ends, length: NODE_GAP * 1.05 }, 1.0);
                is_clear = false;
            }
        }
        if is_clear {
            return;
        }
    }
}

/// Counts crossings, and nodes on edges that are not theirs. Those mislead, so they count for more.
fn flaws(points: &[Point], edges: &[(usize, usize)]) -> usize {
    let straddles = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let side = |node: usize| (points[b] - points[a]).cross(points[node] - points[a]);
        side(c) * side(d) < 0.0
    };
    let lies_on = |(a, b): (usize, usize), node: usize| {
        let (edge, offset) = (points[b] - points[a], points[node] - points[a]);
        let is_alongside = (0.0..edge.dot(edge)).contains(&edge.dot(offset));
        node != a && node != b && is_alongside && edge.unit().cross(offset).abs() < EDGE_GAP
    };
    let flaws_of = |(index, &edge): (usize, &(usize, usize))| {
        let crossings =
            edges[..index].iter().filter(|&&other| straddles(edge, other) && straddles(other, edge));
        crossings.count() + 3 * (0..points.len()).filter(|&node| lies_on(edge, node)).count()
    };
    edges.iter().enumerate().map(flaws_of).sum()
}

/// Turns the picture so that it is widest from side to side, with the first node toward the left.
fn turned(points: &[Point]) -> Vec<Point> {
    let spans =
        points.iter().enumerate().flat_map(|(index, &to)| points[..index].iter().map(move |&from| to - from));
    let mut across = spans.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().unit();
    if points.iter().map(|&point| across.dot(point - points[0])).sum::<f64>() < 0.0 {
        across = across * -1.0;
    }
    points.iter().map(|&point| Point { x: across.dot(point), y: across.cross(point) }).collect()
}
