// @effect phase=hdr_post order=20 alpha=premultiplied Smears things along the way that they move while the shutter is open.
// @param shutter float 0.5 0 2 step=0.05 The share of a frame for which it is open: 0.5 is film's 180 degrees
// @param max_length float 0.08 0 0.25 step=0.01 The longest smear, as a share of the picture's height
// @param samples int 20 4 64 step=1 The most that are taken along a smear
//
// Tiles tell each pixel of the fastest thing that could pass over it (McGuire, Hennessy, Bukowski and Osman, "A
// Reconstruction Filter for Plausible Motion Blur", 2012). A pixel is smeared along its own motion, and then covered by
// what passes in front for as much of the time as that takes.
//
// @pass smears entry=measure
// @pass rows entry=longest_across size=row_count longest=smears
// @pass tiles entry=longest_down size=tile_count longest=rows
// @pass nearby entry=longest_around size=tile_count longest=tiles
// @pass output longest=nearby when=has_scene
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::finite
#import lacquer::scene::{has_depth, has_motion}
#import lacquer::screen_space::{motion_at, nearest_around, pattern_at, z_at}

struct Settings {
    shutter: f32,
    max_length: f32,
    samples: i32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
// From the middle of each pixel's smear to its end, in pixels; then its distance.
@group(0) @binding(3) var smears: texture_2d<f32>;
@group(0) @binding(4) var longest: texture_2d<f32>;

const tile = 16;

fn has_scene(size: vec2f) -> bool { return (has_depth() || has_motion()) && settings.shutter > 0.0; }
fn row_count(size: vec2f) -> vec2f { return size / vec2(tile, 1.0); }
fn tile_count(size: vec2f) -> vec2f { return size / tile; }

fn max_reach() -> f32 {
    return clamp(0.5 * settings.max_length * view.viewport.w, 0.0, 8.0 * tile);
}

@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let nearest = nearest_around(vec2i(position.xy));
    let smear = 0.5 * settings.shutter * motion_at(nearest);
    return vec4(smear * min(1.0, max_reach() / max(length(smear), 1e-6)), min(z_at(nearest), 6e4), 0.0);
}

fn longer(a: vec2f, b: vec2f) -> vec2f {
    return select(a, b, dot(b, b) > dot(a, a));
}

fn longest_along(position: vec2f, axis: vec2i) -> vec4f {
    let first = vec2i(position) * (1 + (tile - 1) * axis);
    var found = vec2f();
    for (var i = 0; i < tile; i++) {
        found = longer(found, textureLoad(longest, first + i * axis, 0).xy);
    }
    return vec4(found, 0.0, 0.0);
}

@fragment
fn longest_across(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return longest_along(position.xy, vec2(1, 0));
}

@fragment
fn longest_down(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return longest_along(position.xy, vec2(0, 1));
}

@fragment
fn longest_around(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let range = i32(ceil(max_reach() / tile));
    var found = vec2f();
    for (var y = -range; y <= range; y++) {
        for (var x = -range; x <= range; x++) {
            let smear = textureLoad(longest, vec2i(position.xy) + vec2(x, y), 0).xy;
            let between = vec2f(tile * (abs(vec2(x, y)) - 1));
            found = select(found, longer(found, smear), all(abs(smear) > between));
        }
    }
    return vec4(found, 0.0, 0.0);
}

/// What a pixel meets along a line through it.
struct Sweep {
    /// The mean of its own layer, and of what that uncovers.
    own: vec4f,
    /// The things that pass in front, each times the share of the time that it does; and the sum of those shares.
    front: vec4f,
    cover: f32,
}

fn sweep(pixel: vec2i, line: vec2f) -> Sweep {
    let here = textureLoad(smears, pixel, 0);
    let reach = length(line);
    let count = min(floor(8.0 * reach) + 1.0, f32(clamp(settings.samples, 1, 128)));
    let offset = pattern_at(pixel).x;
    var total = 1e-4;
    var swept = Sweep(total * finite(textureLoad(source, pixel, 0)), vec4f(), 0.0);
    for (var i = 0.0; i < count; i += 1.0) {
        let along = 2.0 * (i + offset) / count - 1.0;
        let tap = pixel + vec2i(round(along * line));
        let color = finite(textureLoad(source, tap, 0));
        let there = textureLoad(smears, tap, 0);
        let speed = length(there.xy);
        // Of two things at about one distance, the faster is taken to be in front.
        let is_nearer = there.z < here.z + select(-0.02, 0.02, speed > length(here.xy)) * abs(here.z);
        let in_front = select(0.0, differs(here.xy, there.xy), is_nearer);
        let time = select(0.0, in_front * reach / (speed * count), speed > max(abs(along) * reach, 0.5));
        swept = Sweep(swept.own + (1.0 - in_front) * color, swept.front + time * color, swept.cover + time);
        total += 1.0 - in_front;
    }
    let excess = max(swept.cover, 1.0);
    return Sweep(swept.own / total, swept.front / excess, swept.cover / excess);
}

/// From 0 for two smears of one thing, to 1 for those of two.
fn differs(a: vec2f, b: vec2f) -> f32 {
    return saturate(distance(a, b) / max(0.4, 0.25 * length(longer(a, b))) - 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let fastest = textureLoad(longest, pixel / tile, 0).xy;
    if length(fastest) < 0.5 {
        return textureLoad(source, pixel, 0);
    }
    let own = textureLoad(smears, pixel, 0).xy;
    var swept = sweep(pixel, own);
    if differs(own, fastest) > 0.0 {
        let passing = sweep(pixel, fastest);
        swept = Sweep(swept.own, passing.front, passing.cover);
    }
    return swept.front + (1.0 - swept.cover) * swept.own;
}
