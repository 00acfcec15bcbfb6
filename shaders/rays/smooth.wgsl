// One round of an edge-aware wavelet filter that is guided by the noise (Dammertz et al. 2010, Schied et al. 2017).
//
// Two pixels mix as far as their noise can explain their difference. That test is the same from both sides, so a rare
// bright sample is spread out, and its light is not lost.
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::finite
#import lacquer::rays::screen::{Guide, agreement, guide_in, guides, in_world, nearness, plane_in, planes}
#import lacquer::rays::screen::unpack_light
#import lacquer::rays::signals::{Signals, direct_sharpness, indirect_sharpness, neighbour, reflection_sharpness, signals_at, store_signals}

/// From 0. Each doubles the distance between taps.
@group(2) @binding(4) var<uniform> round: u32;
@group(2) @binding(5) var exact: texture_2d<u32>;
/// Irradiance over pi, and the mean radiance over the specular lobe.
@group(2) @binding(6) var new_diffuse: texture_storage_2d<rgba16float, write>;
@group(2) @binding(7) var new_specular: texture_storage_2d<rgba16float, write>;

struct Sum {
    light: vec3f,
    variance: f32,
    weight: f32,
}

fn sum_of(signal: vec4f) -> Sum {
    return Sum(signal.rgb, signal.a * signal.a, 1.0);
}

/// A difference of `leeway` times the likely error halves the weight.
fn add(sum: Sum, own: vec4f, other: vec4f, suited: f32, leeway: f32) -> Sum {
    let apart = other.rgb - own.rgb;
    let variance = other.a * other.a;
    let weight = suited * exp2(-dot(apart, apart) / (leeway * leeway * (variance + own.a * own.a) + 1e-20));
    return Sum(sum.light + weight * other.rgb, sum.variance + weight * weight * variance, sum.weight + weight);
}

fn mean_of(sum: Sum) -> vec4f {
    return vec4(sum.light, sqrt(sum.variance)) / sum.weight;
}

fn smoothed(pixel: vec2i, guide: Guide) -> Signals {
    let plane = plane_in(view.view_from_world, in_world(pixel, guide.depth), textureLoad(planes, pixel, 0).xyz);
    let stride = 1i << round;
    let own = signals_at(pixel);
    // Neighbours share paths, so the first rounds take away less of their noise than the variances say.
    let shared_leeway = 4.0 * min(f32(stride), 4.0);
    var direct = sum_of(own.direct);
    var indirect = sum_of(own.indirect);
    var specular = sum_of(own.specular);
    for (var tap = 0; tap < 8; tap++) {
        let step = neighbour(tap);
        let at = pixel + stride * step;
        let there = guide_in(guides, at);
        let near = select(0.36, 0.6, step.x * step.y == 0) * nearness(plane, at, there.depth);
        let alike = saturate(1.0 - 6.0 * abs(there.roughness - guide.roughness));
        let glossy = near * alike * agreement(there.normal, guide.normal, reflection_sharpness(guide.roughness));

        let other = signals_at(clamp(at, vec2(0), vec2i(view.viewport.zw) - 1));
        direct = add(direct, own.direct, other.direct, near * agreement(there.normal, guide.normal, direct_sharpness), select(2.0, 1.3, round > 1u));
        indirect = add(indirect, own.indirect, other.indirect, near * agreement(there.normal, guide.normal, indirect_sharpness), shared_leeway);
        specular = add(specular, own.specular, other.specular, glossy, mix(2.0, shared_leeway, saturate(2.0 * guide.roughness)));
    }
    return Signals(mean_of(direct), mean_of(indirect), mean_of(specular));
}

@compute @workgroup_size(16, 8)
fn smooth_round(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    let guide = guide_in(guides, pixel);
    if guide.depth > 0.0 {
        store_signals(pixel, smoothed(pixel, guide));
    }
}

/// The last round also adds the light that had no noise.
@compute @workgroup_size(16, 8)
fn last_round(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    let guide = guide_in(guides, pixel);
    if guide.depth > 0.0 {
        let signals = smoothed(pixel, guide);
        let words = textureLoad(exact, pixel, 0);
        textureStore(new_diffuse, pixel, finite(vec4(signals.direct.rgb + signals.indirect.rgb + unpack_light(words.xy).rgb, 1.0)));
        textureStore(new_specular, pixel, finite(vec4(signals.specular.rgb + unpack_light(words.zw).rgb, 1.0)));
    }
}
