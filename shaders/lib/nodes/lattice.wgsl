// Noise on the plane, with features about one unit wide.
#define_import_path lacquer::lattice
#import lacquer::noise::{hash, hash_cell, random3}
#import lacquer::shapes::{heading, rotate, tau}

/// From 0 up to 1, and unrelated for any two points, however close.
fn hash_point(at: vec2f) -> f32 {
    let bits = select(bitcast<vec2u>(at), vec2(0u), at == vec2(0.0));  // Negative zero has bits of its own.
    return random3(vec3(hash(bits.x), hash(bits.y), 0u));
}

/// Two numbers from 0 to 1 for a point with whole coordinates.
fn corner_pair(corner: vec2f) -> vec2f {
    return unpack2x16unorm(hash_cell(vec3(bitcast<vec2u>(vec2i(corner)), 1u)));
}

/// A third, from 0 up to 1.
fn corner_number(corner: vec2f) -> f32 {
    return random3(vec3(bitcast<vec2u>(vec2i(corner)), 2u));
}

fn corner_slope(at: vec2f, corner: vec2f) -> f32 {
    return dot(corner_pair(corner) * 2.0 - 1.0, at - corner);
}

/// From 0 to 1, and a half at each corner. Perlin, "Improving Noise" (2002).
fn perlin(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = at - cell;
    let fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let above = mix(corner_slope(at, cell), corner_slope(at, cell + vec2(1.0, 0.0)), fade.x);
    let below = mix(corner_slope(at, cell + vec2(0.0, 1.0)), corner_slope(at, cell + 1.0), fade.x);
    return 0.5 + 0.5 * mix(above, below, fade.y);
}

const skew = (sqrt(3.0) - 1.0) / 2.0;
const unskew = (3.0 - sqrt(3.0)) / 6.0;

fn simplex_hill(at: vec2f, corner: vec2f) -> f32 {
    let offset = at - corner + (corner.x + corner.y) * unskew;
    let falloff = max(0.5 - dot(offset, offset), 0.0);
    return falloff * falloff * falloff * falloff * dot(heading(tau * corner_number(corner)), offset);
}

/// From 0 to 1, on a lattice of triangles. Perlin, "Noise Hardware" (2001).
fn simplex(at: vec2f) -> f32 {
    let skewed = at + (at.x + at.y) * skew;
    let first = floor(skewed);
    let within = skewed - first;
    let second = first + select(vec2(0.0, 1.0), vec2(1.0, 0.0), within.x > within.y);
    let sum = simplex_hill(at, first) + simplex_hill(at, second) + simplex_hill(at, first + 1.0);
    return 0.5 + 49.6 * sum;  // Three hills reach 0.01008 at most.
}

/// More would be finer than a float can place.
const max_octaves = 16.0;

/// Octaves of `perlin`, each turned `twist` radians from the last. Gives their plain sum in x, and from 0 to 1 their
/// ridges in y, their turbulence in z and their billows in w.
fn fractal(start: vec2f, octaves: f32, lacunarity: f32, persistence: f32, twist: f32) -> vec4f {
    let turn = lacunarity * heading(twist);
    var at = start;
    var share = 0.5;
    var shares = 0.0;
    var sums = vec4(0.0);
    for (var left = i32(clamp(octaves, 0.0, max_octaves)); left > 0; left--) {
        let value = perlin(at);
        let crease = abs(2.0 * value - 1.0);
        sums += share * vec4(value, 1.0 - crease, crease, crease * crease);
        shares += share;
        share *= persistence;
        at = rotate(at, turn) + vec2(17.3, 9.1);
    }
    return vec4(sums.x, sums.yzw / max(shares, 1e-6));
}

/// Where the one site of a cell is, from `at`.
fn site_from(at: vec2f, cell: vec2f) -> vec2f {
    return cell - at + corner_pair(cell);
}

struct Sites {
    /// Of the nearest.
    cell: vec2f,
    nearest: f32,
    second: f32,
}

/// Worley, "A Cellular Texture Basis Function" (1996).
fn nearest_sites(at: vec2f) -> Sites {
    var cell = vec2(0.0);
    var squares = vec2(1e9);
    for (var i = 0; i < 9; i++) {
        let candidate = floor(at) + vec2f(vec2(i % 3, i / 3) - 1);
        let offset = site_from(at, candidate);
        let square = dot(offset, offset);
        cell = select(cell, candidate, square < squares.x);
        squares = vec2(min(squares.x, square), clamp(square, squares.x, squares.y));
    }
    return Sites(cell, sqrt(squares.x), sqrt(squares.y));
}

/// To the border of the region of the site in `cell`, which is made of its bisectors with the sites around it.
fn border_distance(at: vec2f, cell: vec2f) -> f32 {
    let own = site_from(at, cell);
    var nearest = 1e9;
    for (var i = 0; i < 25; i++) {
        let other = site_from(at, cell + vec2f(vec2(i % 5, i / 5) - 2));
        let apart = distance(own, other);
        nearest = select(nearest, min(nearest, dot(0.5 * (own + other), other - own) / apart), apart > 1e-4);
    }
    return max(nearest, 0.0);
}
