//! Points in the plane.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Its sign tells on which side of this direction `other` lies.
    pub fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The same direction with length 1, or along the x axis if there is no direction.
    pub fn unit(self) -> Point {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Point { x: 1.0, y: 0.0 } }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point { x: self.x * factor, y: self.y * factor }
    }
}

/// The lowest corner and the size of the smallest upright box round the points.
pub fn bounding_box(points: &[Point]) -> (Point, Point) {
    let corner = |pick: fn(f64, f64) -> f64| {
        points
            .iter()
            .copied()
            .reduce(|a, b| Point { x: pick(a.x, b.x), y: pick(a.y, b.y) })
            .unwrap_or_default()
    };
    (corner(f64::min), corner(f64::max) - corner(f64::min))
}
