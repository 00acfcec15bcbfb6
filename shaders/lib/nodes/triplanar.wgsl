// Lays a flat pattern on a mesh along the three axes of the world.
#define_import_path lacquer::triplanar
#import lacquer::color::brightest
#import lacquer::surface::point

/// How squarely the surface faces each axis. They add up to 1.
fn plane_weights(sharpness: f32) -> vec3f {
    // Against the largest, so that no sharpness takes all three to zero.
    let facing = max(abs(point.normal), vec3(1e-20));
    let weights = pow(facing / brightest(facing), vec3(max(sharpness, 0.0)));
    return weights / (weights.x + weights.y + weights.z);
}

/// Mixes what was found at the `yz`, the `xz` and the `xy` of a position.
fn mix_planes(yz: vec4f, xz: vec4f, xy: vec4f, sharpness: f32) -> vec4f {
    return mat3x4f(yz, xz, xy) * plane_weights(sharpness);
}
