// The light around a mesh, for its material to read.
#define_import_path lacquer::surroundings

/// The opaque scene. Each further level is blurrier.
@group(1) @binding(5) var color_buffer: texture_2d<f32>;
/// Radiance, by direction in world space. Level 0 is sharp, and the last is for a roughness of 1.
@group(1) @binding(6) var environment_map: texture_cube<f32>;
/// Trilinear, and clamps.
@group(1) @binding(7) var smooth_sampler: sampler;

fn scene_color(uv: vec2f) -> vec4f {
    return textureSampleLevel(color_buffer, smooth_sampler, uv, 0.0);
}

fn environment(direction: vec3f, level: f32) -> vec4f {
    return textureSampleLevel(environment_map, smooth_sampler, direction, level);
}
