// Bakes the cubes and the table of shaders/lib/pbr/environment.wgsl. A cube is written as six layers.
#import lacquer::color::{finite, srgb_to_linear}
#import lacquer::pbr::ggx::{
    alpha_of, distribution, even_point, frame_about, grazing_share, pi, reflection_density, sample_facet, visibility,
}
#import lacquer::sky::sky_light

struct Recipe {
    tint: vec3f,
    /// In turns.
    rotation: f32,
    to_sun: vec3f,
    picture_is_srgb: u32,
    sunlight: vec3f,
    /// For each texel of a blurred level. Smooth light needs fewer.
    samples: u32,
    /// Of the blurred cube: its first level's side, and its last level.
    side: f32,
    last_level: f32,
}

@group(0) @binding(0) var output: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(1) var<uniform> recipe: Recipe;
@group(0) @binding(2) var picture: texture_2d<f32>;
@group(0) @binding(3) var sharp: texture_cube<f32>;
@group(0) @binding(4) var trilinear: sampler;

/// Not of unit length: it ends on the cube.
fn on_cube(face: u32, place: vec2f, side: f32) -> vec3f {
    let p = place * (2.0 / side) - 1.0;
    let outward = select(1.0, -1.0, face % 2u == 1u);
    let x_or_y = select(vec3(outward, -p.y, -outward * p.x), vec3(p.x, outward, outward * p.y), face >= 2u);
    return select(x_or_y, vec3(outward * p.x, -p.y, outward), face >= 4u);
}

fn output_side() -> f32 {
    return f32(textureDimensions(output).x);
}

fn direction_of(texel: vec3u) -> vec3f {
    return normalize(on_cube(texel.z, vec2f(texel.xy) + 0.5, output_side()));
}

fn store(texel: vec3u, light: vec3f) {
    if all(texel.xy < textureDimensions(output)) {
        textureStore(output, texel.xy, texel.z, finite(vec4(light, 1.0)));
    }
}

@compute @workgroup_size(8, 8)
fn paint_color(@builtin(global_invocation_id) texel: vec3u) {
    store(texel, recipe.tint);
}

@compute @workgroup_size(8, 8)
fn paint_sky(@builtin(global_invocation_id) texel: vec3u) {
    store(texel, recipe.tint * sky_light(direction_of(texel), recipe.to_sun, recipe.sunlight, 1.0));
}

fn picture_texel(place: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(picture));
    let at = vec2(place.x - size.x * floor((place.x + 0.5) / size.x), clamp(place.y, 0.0, size.y - 1.0));
    let stored = textureLoad(picture, vec2i(at), 0);
    let light = select(stored.rgb, srgb_to_linear(stored.rgb), recipe.picture_is_srgb != 0u);
    return finite(vec4(light, 1.0)).rgb;
}

fn picture_light(direction: vec3f) -> vec3f {
    let uv = vec2(atan2(direction.x, -direction.z) / (2.0 * pi) + 0.5 + recipe.rotation, acos(direction.y) / pi);
    let place = uv * vec2f(textureDimensions(picture)) - 0.5;
    let corner = floor(place);
    let t = place - corner;
    let above = mix(picture_texel(corner), picture_texel(corner + vec2(1.0, 0.0)), t.x);
    return mix(above, mix(picture_texel(corner + vec2(0.0, 1.0)), picture_texel(corner + 1.0), t.x), t.y);
}

/// Several taps for each texel, so that no small lamp of the picture falls between them.
@compute @workgroup_size(8, 8)
fn paint_picture(@builtin(global_invocation_id) texel: vec3u) {
    let across = u32(ceil(f32(textureDimensions(picture).x) / (3.0 * output_side())));
    var sum = vec3(0.0);
    for (var tap = 0u; tap < across * across; tap++) {
        let place = vec2f(texel.xy) + (vec2f(vec2(tap % across, tap / across)) + 0.5) / f32(across);
        sum += picture_light(normalize(on_cube(texel.z, place, output_side())));
    }
    store(texel, recipe.tint * sum / f32(across * across));
}

/// Here `sharp` is only the level before.
@compute @workgroup_size(8, 8)
fn halve(@builtin(global_invocation_id) texel: vec3u) {
    store(texel, textureSampleLevel(sharp, trilinear, direction_of(texel), 0.0).rgb);
}

/// The level of `sharp` whose texels cover a solid angle.
fn level_for(solid_angle: f32) -> f32 {
    let side = f32(textureDimensions(sharp).x);
    return 0.5 * log2(solid_angle * 6.0 * side * side / (4.0 * pi));
}

/// Convolves with GGX as seen square on, by filtered importance sampling (Křivánek and Colbert 2008).
@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) texel: vec3u) {
    let level = log2(recipe.side / output_side());
    let frame = frame_about(direction_of(texel));
    let finest = log2(f32(textureDimensions(sharp).x) / output_side());
    if level < 0.5 || recipe.samples == 0u {
        store(texel, textureSampleLevel(sharp, trilinear, frame[2], finest).rgb);
        return;
    }
    const up = vec3(0.0, 0.0, 1.0);
    let alpha = vec2(alpha_of(level / recipe.last_level));
    let count = recipe.samples << u32(round(level) - 1.0);
    var sum = vec4(0.0);
    for (var index = 0u; index < count; index++) {
        let facet = sample_facet(up, alpha, even_point(index, count));
        let to_light = reflect(-up, facet);
        let spread = max(level_for(1.0 / (f32(count) * reflection_density(up, facet, alpha))) + 0.5, finest - 1.0);
        sum += max(to_light.z, 0.0) * vec4(textureSampleLevel(sharp, trilinear, frame * to_light, spread).rgb, 1.0);
    }
    store(texel, sum.rgb / sum.a);
}

/// Sums every texel of a small level, which leaves no noise.
@compute @workgroup_size(8, 8)
fn gather_irradiance(@builtin(global_invocation_id) texel: vec3u) {
    let normal = direction_of(texel);
    let side = min(textureDimensions(sharp).x, 16u);
    let level = log2(f32(textureDimensions(sharp).x / side));
    var sum = vec4(0.0);
    for (var index = 0u; index < 6u * side * side; index++) {
        let place = vec2f(vec2(index % side, index / side % side)) + 0.5;
        let to_light = on_cube(index / (side * side), place, f32(side));
        let square = dot(to_light, to_light);
        let weight = max(dot(normal, to_light), 0.0) / (square * square);
        sum += weight * vec4(textureSampleLevel(sharp, trilinear, to_light, level).rgb, 1.0);
    }
    store(texel, sum.rgb / sum.a);
}

@compute @workgroup_size(8, 8)
fn integrate_brdf(@builtin(global_invocation_id) texel: vec3u) {
    const count = 256u;
    let place = vec2f(texel.xy) / (output_side() - 1.0);
    let cosine = max(place.x * place.x, 1e-3);
    let to_eye = vec3(sqrt(saturate(1.0 - cosine * cosine)), 0.0, cosine);
    let alpha = vec2(alpha_of(place.y));
    var sum = vec2(0.0);
    for (var index = 0u; index < count; index++) {
        let facet = sample_facet(to_eye, alpha, even_point(index, count));
        let to_light = reflect(-to_eye, facet);
        if to_light.z > 0.0 {
            let reflected = distribution(facet, alpha) * visibility(to_eye, to_light, alpha) * to_light.z;
            let grazing = grazing_share(dot(to_eye, facet));
            sum += vec2(1.0 - grazing, grazing) * (reflected / reflection_density(to_eye, facet, alpha));
        }
    }
    store(texel, vec3(sum / f32(count), 0.0));
}
