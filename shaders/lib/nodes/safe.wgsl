// Arithmetic that gives a number where WGSL's own is undefined.
#define_import_path lacquer::safe
#import lacquer::shapes::tau

/// A divisor nearer to zero than a millionth counts as that, with its sign.
fn divide(a: f32, b: f32) -> f32 {
    return a / select(max(b, 1e-6), min(b, -1e-6), b < 0.0);
}

/// It has the sign of `b`, and is `a` where that is zero.
fn modulo(a: f32, b: f32) -> f32 {
    let rest = a - b * floor(divide(a, b));
    // A GPU's quotient can fall just short of a whole number.
    return select(rest, rest - b, abs(rest) >= abs(b));
}

/// For a base that is not negative. Zero to the power of zero is 1, and to a negative power is as `divide(1, 0)`.
fn raise(base: f32, exponent: f32) -> f32 {
    let of_zero = select(f32(exponent == 0.0), 1e6, exponent < 0.0);
    return select(of_zero, pow(select(1.0, base, base > 0.0), exponent), base > 0.0);
}

/// `smoothstep` whose edges may be equal, or the wrong way round.
fn smooth_between(edge0: f32, edge1: f32, x: f32) -> f32 {
    return smoothstep(0.0, 1.0, divide(x - edge0, edge1 - edge0));
}

/// In radians from +x, toward +y. That of the origin is zero.
fn angle_of(place: vec2f) -> f32 {
    return atan2(place.y, select(place.x, 1.0, all(place == vec2(0.0))));
}

fn turns_of(place: vec2f) -> f32 {
    return angle_of(place) / tau;
}

fn unit_or(vector: vec3f, if_zero: vec3f) -> vec3f {
    let square = dot(vector, vector);
    return select(if_zero, vector * inverseSqrt(max(square, 1e-36)), square > 1e-36);
}

fn unit(vector: vec3f) -> vec3f {
    return unit_or(vector, vec3(0.0));
}
