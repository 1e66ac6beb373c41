//! The box round brushes. A file gives a brush as planes, so its corners have to be found.

use glam::{DVec3, Vec3};

use super::limits::MAX_FACES;
use crate::Bounds;

/// Half the width of the square that each face is cut from. A brush that reaches a quarter of it
/// is taken to be open.
const SHEET: f64 = 1e8;

/// Collects the faces of one brush after another.
#[derive(Default)]
pub(super) struct Brushes {
    pub(super) bounds: Option<Bounds>,
    /// Whether a brush was left out for its number of faces.
    pub(super) too_complex: bool,
    planes: Vec<Plane>,
}

impl Brushes {
    /// Adds the inside of a `.map` brush or patch.
    pub(super) fn quake(&mut self, text: &str) {
        if code(text).map(str::trim_start).find(|line| !line.is_empty()).is_some_and(is_patch) {
            // A patch lies within its control points. The first group is its size.
            let groups = code(text).flat_map(|line| line.split('(')).filter_map(numbers::<5>);
            self.include(groups.skip(1).map(|([x, y, z, ..], _)| DVec3::new(x, y, z)));
        } else {
            code(text).for_each(|line| self.faces(line));
            self.end_brush();
        }
    }

    /// Adds a face for each run of three points in parentheses.
    pub(super) fn faces(&mut self, mut text: &str) {
        while let Some((_, rest)) = text.split_once('(') {
            text = rest;
            if let Some((points, rest)) = three_points(text) {
                text = rest;
                if self.planes.len() <= MAX_FACES {
                    self.planes.extend(Plane::through(points));
                }
            }
        }
    }

    pub(super) fn end_brush(&mut self) {
        let mut planes = std::mem::take(&mut self.planes);
        if planes.len() > MAX_FACES {
            self.too_complex = true;
        } else if let Some(corners) = cuboid(&planes) {
            self.include(corners);
        } else {
            self.include(corners(&planes));
        }
        planes.clear();
        self.planes = planes;
    }

    /// Grows the box by one shape, unless that is open.
    fn include(&mut self, points: impl IntoIterator<Item = DVec3>) {
        let mut closed = true;
        // Rounding removes the noise of cutting from so large a sheet.
        let shape = Bounds::around(points.into_iter().map(|point| {
            closed &= point.abs().cmplt(DVec3::splat(SHEET / 4.0)).all();
            ((point * 1e4).round() / 1e4).as_vec3() + Vec3::ZERO
        }));
        let boxes = self.bounds.into_iter().chain(shape.filter(|_| closed));
        self.bounds = Bounds::around(boxes.flat_map(|bounds| [bounds.min, bounds.max]));
    }
}

fn is_patch(line: &str) -> bool {
    line.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("patch"))
}

/// Whether `//` after this text is a comment, and not part of a texture's path.
pub(super) fn opens_comment(before: &str) -> bool {
    before.chars().next_back().is_none_or(|c| c.is_whitespace() || matches!(c, '{' | '}' | ')'))
}

/// The lines of a shape, without their comments.
fn code(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]).map(move |end| {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        let mut slashes = memchr::memchr_iter(b'/', line.as_bytes());
        let comment =
            slashes.find(|&at| line[at..].starts_with("//") && opens_comment(&line[..at]));
        &line[..comment.unwrap_or(line.len())]
    })
}

/// Reads `1 2 3 )`, and gives what follows.
fn numbers<const N: usize>(text: &str) -> Option<([f64; N], &str)> {
    let (inside, rest) = text.split_at(memchr::memchr2(b'(', b')', text.as_bytes())?);
    let mut words = inside.split_ascii_whitespace();
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    Some((numbers, rest.strip_prefix(')')?))
}

/// Reads three points, the first of which has lost its `(`.
fn three_points(text: &str) -> Option<([DVec3; 3], &str)> {
    let (a, rest) = numbers(text)?;
    let (b, rest) = numbers(rest.trim_start().strip_prefix('(')?)?;
    let (c, rest) = numbers(rest.trim_start().strip_prefix('(')?)?;
    Some(([a, b, c].map(DVec3::from), rest))
}

/// The normal points out of the brush.
#[derive(Clone, Copy)]
struct Plane {
    normal: DVec3,
    distance: f64,
}

impl Plane {
    /// The points run clockwise, seen from outside.
    fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (a - b).cross(c - b).try_normalize()?;
        Some(Self { normal, distance: normal.dot(b) })
    }

    fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    /// Writes to `kept` the part of a convex polygon that is not outside.
    fn cut(self, polygon: &[DVec3], kept: &mut Vec<DVec3>) {
        const THICKNESS: f64 = 1e-5;
        kept.clear();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.height(from), self.height(to));
            if start <= THICKNESS {
                kept.push(from);
            }
            if start.min(end) < -THICKNESS && start.max(end) > THICKNESS {
                kept.push(from.lerp(to, start / (start - end)));
            }
        }
    }
}

/// Two opposite corners, if the brush is a box along the axes, as most are.
fn cuboid(planes: &[Plane]) -> Option<[DVec3; 2]> {
    let (mut min, mut max) = (DVec3::NEG_INFINITY, DVec3::INFINITY);
    for Plane { normal, distance } in planes {
        let axis = normal.abs().max_position();
        match normal[axis] {
            1.0 => max[axis] = max[axis].min(*distance),
            -1.0 => min[axis] = min[axis].max(-distance),
            _ => return None,
        }
    }
    min.cmple(max).all().then_some([min, max])
}

/// The corners of each face, which is what the other planes leave of a sheet on its own.
fn corners(planes: &[Plane]) -> Vec<DVec3> {
    let (mut corners, mut face, mut spare) = (Vec::new(), Vec::new(), Vec::new());
    for plane in planes {
        let (u, v) = plane.normal.any_orthonormal_pair();
        let centre = plane.normal * plane.distance;
        face.extend([u + v, u - v, -u - v, v - u].map(|corner| centre + corner * SHEET));
        for other in planes {
            other.cut(&face, &mut spare);
            std::mem::swap(&mut face, &mut spare);
        }
        corners.append(&mut face);
    }
    corners
}
