//! Winds a long thin picture to and fro like a snake. Left straight, it would shrink until its nodes touched.

use std::f64::consts::PI;

use super::point::{Point, bounding_box};

/// In edge lengths: the widest picture that is left straight, and the space between rows.
const LONGEST_STRAIGHT: f64 = 12.0;
const ROW_GAP: f64 = 1.5;

/// In edge lengths: how far to either side the middle of the picture is judged from.
const NEARBY: f64 = 3.0;

/// The picture must be widest from side to side.
pub fn wind_if_long(points: Vec<Point>) -> Vec<Point> {
    let (corner, size) = bounding_box(&points);
    let straight: Vec<Point> = points
        .iter()
        .map(|point| Point { x: point.x - corner.x, y: point.y - middle(&points, point.x) })
        .collect();
    // Twice the thickness keeps the inside of a bend from being crushed.
    let pitch = ROW_GAP + 2.0 * bounding_box(&straight).1.y;
    let rows = (size.x / pitch).sqrt().floor();
    if size.x <= LONGEST_STRAIGHT || size.y > size.x / 4.0 || rows < 2.0 {
        return points;
    }
    let (radius, bend) = (pitch / 2.0, PI * pitch / 2.0);
    let run = (size.x - (rows - 1.0) * bend) / rows;

    let wind = |point: Point| {
        let (row, along) = (point.x.div_euclid(run + bend), point.x.rem_euclid(run + bend));
        let heading = if row % 2.0 == 0.0 { 1.0 } else { -1.0 };
        let (angle, arm) = ((along - run).max(0.0) / radius, radius - heading * point.y);
        let across = along.min(run) - run / 2.0 + arm * angle.sin();
        Point { x: heading * across, y: row * pitch + radius - arm * angle.cos() }
    };
    straight.into_iter().map(wind).collect()
}

/// The mean height of the points near `x`.
fn middle(points: &[Point], x: f64) -> f64 {
    let nearby = points.iter().filter(|point| (point.x - x).abs() < NEARBY);
    nearby.clone().map(|point| point.y).sum::<f64>() / nearby.count() as f64
}
