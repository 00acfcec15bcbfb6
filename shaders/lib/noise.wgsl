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

/// From 0 up to 1, and unrelated from one cell to the next along any axis.
fn random3(cell: vec3u) -> f32 {
    let bits = hash(dot(cell, vec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du)));
    return bitcast<f32>(0x3f800000u | (bits >> 9u)) - 1.0;
}
