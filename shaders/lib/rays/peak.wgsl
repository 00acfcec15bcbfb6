// A round peak of directions with a long tail. Its `width` is about the solid angle of its core, over two pi.
#define_import_path lacquer::rays::peak
#import lacquer::pbr::ggx::{frame_about, pi}

/// Over the sphere it sums to 1.
fn peak_density(axis: vec3f, width: f32, direction: vec3f) -> f32 {
    let apart = direction - axis;
    let spread = width + 0.5 * dot(apart, apart);
    return width * (width + 2.0) / (4.0 * pi * spread * spread);
}

fn sample_peak(axis: vec3f, width: f32, random: vec2f) -> vec3f {
    let drop = 2.0 * random.y * width / (width + 2.0 * (1.0 - random.y));
    let around = 2.0 * pi * random.x;
    return frame_about(axis) * vec3(sqrt(max(drop * (2.0 - drop), 0.0)) * vec2(cos(around), sin(around)), 1.0 - drop);
}
