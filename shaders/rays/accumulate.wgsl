// Averages each pixel's light over the frames in which its surface has been seen, and keeps track of how noisy that is.
//
// A second, short average tells when the long one has fallen behind a change (as in ReLAX, by Kozlowski and Cheblokov
// 2021). Then the long one is not clamped, which would darken it, but only made to forget faster.
#import lacquer::color::luma
#import lacquer::rays::random::{random, start_random}
#import lacquer::rays::screen::{Guide, Plane, agreement, frame, guide_in, guides, in_world, mirror_roughness, nearness}
#import lacquer::rays::screen::{plane_in, planes, previous_guides, previous_place}
#import lacquer::rays::screen::{previous_place_of, traced_pixel, unpack_light}
#import lacquer::rays::signals::{Signals, indirect_sharpness, neighbour, reflection_sharpness, signals_at, store_signals}
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::scene::to_camera

@group(2) @binding(4) var sampled: texture_2d<u32>;
@group(2) @binding(5) var diffused: texture_2d<f32>;
@group(2) @binding(6) var reflected: texture_2d<f32>;
/// For the three signals, in halves: how many frames each has averaged, and its drift, which is the luma by which its short
/// average is above its long one. The last word has their votes: the drifts, squeezed into -1 to 1.
@group(2) @binding(7) var previous_tallies: texture_2d<u32>;
@group(2) @binding(8) var new_tallies: texture_storage_2d<rgba32uint, write>;

/// The frames in a short average.
const short_memory = 3.0;

/// This frame's paths, from the cells around. Each alpha says how well they suit the pixel, from 0 to 1.
struct Gathered {
    diffused: vec4f,
    reflected: vec4f,
}

fn mean_of(sum: vec4f) -> vec4f {
    return vec4(sum.rgb / max(sum.a, 1e-20), saturate(2.0 * sum.a));
}

fn gather(pixel: vec2i, guide: Guide, plane: Plane) -> Gathered {
    var sums: Gathered;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let cell = clamp(pixel / 2 + vec2(x, y), vec2(0), (vec2i(view.viewport.zw) - 1) / 2);
            let source = traced_pixel(cell);
            let there = guide_in(guides, source);
            let apart = vec2f(source - pixel);
            // The least weight gives a sliver that no path started from something to show.
            let least = select(0.0, 1e-6, there.depth > 0.0);
            let near = exp2(-0.4 * dot(apart, apart)) * nearness(plane, source, there.depth);
            let shine = agreement(there.normal, guide.normal, reflection_sharpness(guide.roughness));
            let alike = saturate(1.0 - 6.0 * abs(there.roughness - guide.roughness));
            sums.diffused += vec4(textureLoad(diffused, cell, 0).rgb, 1.0) * (least + near * agreement(there.normal, guide.normal, indirect_sharpness));
            sums.reflected += vec4(textureLoad(reflected, source, 0).rgb, 1.0) * (least + near * shine * alike);
        }
    }
    return Gathered(mean_of(sums.diffused), mean_of(sums.reflected));
}

fn lumas_of(signals: Signals) -> vec3f {
    return vec3(luma(signals.direct.rgb), luma(signals.indirect.rgb), luma(signals.specular.rgb));
}

struct Memory {
    signals: Signals,
    frames: vec3f,
    drift: vec3f,
    /// 0 if the surface was not there.
    weight: f32,
}

/// From those of the four pixels about a place in the frame before that showed the same surface.
fn recall(place: vec2f, guide: Guide, plane: Plane, sharpness: f32) -> Memory {
    let first = vec2i(floor(place));
    var sum: Memory;
    var squares = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        let pixel = first + vec2(corner & 1, corner >> 1u);
        let there = guide_in(previous_guides, pixel);
        let shares = 1.0001 - abs(vec2f(pixel) - place);
        if nearness(plane, pixel, there.depth) * agreement(there.normal, guide.normal, sharpness) > 0.4 {
            let weight = shares.x * shares.y;
            let signals = signals_at(pixel);
            let tallies = textureLoad(previous_tallies, pixel, 0);
            sum.signals.direct += weight * signals.direct;
            sum.signals.indirect += weight * signals.indirect;
            sum.signals.specular += weight * signals.specular;
            let last = unpack2x16float(tallies.z);
            sum.frames += weight * vec3(unpack2x16float(tallies.x), last.x);
            sum.drift += weight * vec3(unpack2x16float(tallies.y), last.y);
            sum.weight += weight;
            squares += weight * luma(signals.direct.rgb) * luma(signals.direct.rgb);
        }
    }
    let scale = 1.0 / max(sum.weight, 1e-20);
    let signals = Signals(sum.signals.direct * scale, sum.signals.indirect * scale, sum.signals.specular * scale);
    // Mixing pixels blurs them a little more in each frame. That shows where shadows have edges that are not noise.
    let blur = max(squares * scale - 1.001 * luma(signals.direct.rgb) * luma(signals.direct.rgb), 1e-20);
    var frames = sum.frames * scale;
    frames.x = min(frames.x, 1.5 + frames.x * (signals.direct.a * signals.direct.a + 1e-18) / blur);
    return Memory(signals, frames, sum.drift * scale, sum.weight);
}

/// For each signal: 0 unless the short averages around have left their long ones, all the same way, and at most 1.
/// A pixel's own noise has no say, or it would forget its bright samples sooner than its dark ones.
fn staleness(place: vec2f, memory: Memory) -> vec3f {
    var votes = vec3(0.0);
    var voters = vec3(1.0);
    for (var tap = 0; tap < 8; tap++) {
        let pixel = vec2i(round(place)) + 4 * neighbour(tap);
        if guide_in(previous_guides, pixel).depth > 0.0 {
            let vote = unpack4x8snorm(textureLoad(previous_tallies, pixel, 0).w).xyz;
            votes += vote;
            voters += abs(vote);
        }
    }
    // The edge of a shadow is too thin for a vote, but direct light has little noise.
    let own = abs(memory.drift.x) / (memory.signals.direct.a * (1.5 + 0.2 * memory.frames.x) + 0.02 * luma(memory.signals.direct.rgb) + 1e-9);
    return saturate(max(4.0 * (abs(votes) / voters - 0.5), vec3(3.0 * (own - 1.0), 0.0, 0.0)));
}

fn remembered(pixel: vec2i, guide: Guide, position: vec3f, normal: vec3f) -> Memory {
    let place = previous_place(pixel);
    var plane = plane_in(frame.previous_view_from_world, position, normal);
    // Nothing says how the depth of something that moves has changed.
    let own_motion = distance(place, previous_place_of(position));
    plane.tolerance *= 1.0 + select(0.0, 6.0 + 2.0 * own_motion, own_motion > 0.1);

    var memory = recall(place, guide, plane, 4.0);
    // Jitter moves an edge by up to a pixel, either way.
    if memory.weight == 0.0 {
        memory = recall(place - 0.999, guide, plane, 4.0);
    }
    if frame.is_changing != 0u && memory.weight > 0.0 {
        let stale = staleness(place, memory);
        memory.frames = min(memory.frames, (short_memory - 1.0) / max(stale, vec3(1e-3)));
    }
    if frame.camera_moved == 0u {
        return memory;
    }

    // A reflection slides over its surface. In a flat mirror it moves as a point behind that would.
    var kept = 2.0 + 120.0 * guide.roughness * guide.roughness;
    if guide.roughness < mirror_roughness {
        let image = position - to_camera(position) * guide.depth * textureLoad(reflected, pixel, 0).a;
        let mirrored = recall(previous_place_of(image), guide, plane, 4000.0);
        if mirrored.weight > 0.5 {
            memory.signals.specular = mirrored.signals.specular;
            memory.frames.z = min(mirrored.frames.z, memory.frames.z + 1.0);
            kept += 10.0;
        }
    }
    memory.frames.z = min(memory.frames.z, kept);
    return memory;
}

/// With no past, the likely error comes out as large as the light itself.
fn blend(past: vec4f, light: vec3f, share: f32) -> vec4f {
    let surprise = distance(light, past.rgb);
    // Random rounding lets half floats follow changes that are smaller than their steps.
    let rounding = 1.0 + (random() - 0.5) * 0x1p-11;
    return vec4(mix(past.rgb, light, share) * rounding, length(vec2((1.0 - share) * past.a, share * surprise)));
}

@compute @workgroup_size(8, 8)
fn accumulate(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy);
    let guide = guide_in(guides, pixel);
    if guide.depth == 0.0 {
        return;
    }
    start_random(id.x | (id.y << 16u), frame.index);
    let position = in_world(pixel, guide.depth);
    let normal = textureLoad(planes, pixel, 0).xyz;
    var paths = gather(pixel, guide, plane_in(view.view_from_world, position, normal));
    let own = textureLoad(reflected, pixel, 0);
    if guide.roughness < mirror_roughness && own.a > 0.0 {
        paths.reflected = vec4(own.rgb, 1.0);
    }
    let words = textureLoad(sampled, pixel, 0);
    let direct = unpack_light(words.xy).rgb;
    let specular = unpack_light(words.zw).rgb + paths.reflected.rgb;

    var memory: Memory;
    if frame.memory > 0.0 {
        memory = remembered(pixel, guide, position, normal);
    }
    let weights = max(vec3(1.0, paths.diffused.a, paths.reflected.a), vec3(1e-3));
    let frames = min(memory.frames, vec3(frame.memory)) + weights;
    let shares = weights / frames;
    let signals = Signals(
        blend(memory.signals.direct, direct, shares.x),
        blend(memory.signals.indirect, paths.diffused.rgb, shares.y),
        blend(memory.signals.specular, specular, shares.z),
    );
    store_signals(pixel, signals);
    let lumas = vec3(luma(direct), luma(paths.diffused.rgb), luma(specular));
    let short = mix(lumas_of(memory.signals) + memory.drift, lumas, max(shares, weights / short_memory));
    let drift = clamp(short - lumas_of(signals), vec3(-6e4), vec3(6e4));
    let vote = drift / (abs(drift) + 0.2 * lumas_of(signals) + 1e-9);
    let halves = vec3(pack2x16float(frames.xy), pack2x16float(drift.xy), pack2x16float(vec2(frames.z, drift.z)));
    textureStore(new_tallies, pixel, vec4(halves, pack4x8snorm(vec4(vote, 0.0))));
}
