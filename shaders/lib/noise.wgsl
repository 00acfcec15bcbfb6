// Random numbers that are the same on every GPU, since they come from integers.
#define_import_path lacquer::noise

/// Mixes the bits of `seed`, by the "lowbias32" constants of Wellons's hash prospector.
fn hash(seed: u32) -> u32 {
    let a = (seed ^ (seed >> 16u)) * 0x7feb352du;
    let b = (a ^ (a >> 15u)) * 0x846ca68bu;
    return b ^ (b >> 16u);
}

/// A seed for the unit cube that a point within 16384 of the origin lies in. The point is first rounded to 1/256, so that
/// one on an edge is always on the same side. Reading the bits is cheaper than converting to an integer.
fn cell_of(point: vec3f) -> vec3u {
    return bitcast<vec3u>(point + 0x1.8p15) >> vec3(8u);
}

fn hash_cell(cell: vec3u) -> u32 {
    return hash(dot(cell, vec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du)));
}

/// From 0 up to 1, and unrelated from one cell to the next along any axis.
fn random3(cell: vec3u) -> f32 {
    return bitcast<f32>(0x3f800000u | (hash_cell(cell) >> 9u)) - 1.0;
}

/// Four such numbers, of eight bits each, for the price of one.
fn random_bytes(cell: vec3u) -> vec4f {
    return unpack4x8unorm(hash_cell(cell));
}

/// Smooth hills from 0 to 1, about one unit wide.
fn value_noise(point: vec2f) -> f32 {
    let corner = vec2i(floor(point));
    let cell = vec3(bitcast<vec2u>(corner), 0u);
    // Not `fract`: a driver may simplify its argument, and then it can disagree with `floor` on a cell's edge.
    let t = smoothstep(vec2(0.0), vec2(1.0), point - vec2f(corner));
    let above = mix(random3(cell), random3(cell + vec3(1u, 0u, 0u)), t.x);
    let below = mix(random3(cell + vec3(0u, 1u, 0u)), random3(cell + vec3(1u, 1u, 0u)), t.x);
    return mix(above, below, t.y);
}

/// Four octaves of those hills, each turned so that no grid shows. Most of it lies between 0.25 and 0.75.
fn fractal_noise(point: vec2f) -> f32 {
    var at = point;
    var sum = 0.0;
    var share = 8.0 / 15.0;
    for (var octave = 0; octave < 4; octave++) {
        at = mat2x2f(0.8, 0.6, -0.6, 0.8) * at + 17.3;
        sum += share * value_noise(at);
        at *= 2.0;
        share *= 0.5;
    }
    return sum;
}

/// Bayer's 4x4 ordered dither (1973): sixteen thresholds from 1/32 to 31/32.
fn bayer(pixel: vec2u) -> f32 {
    let mixed = pixel.x ^ pixel.y;
    let rank = ((mixed & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (mixed & 2u) | ((pixel.y & 2u) >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}
