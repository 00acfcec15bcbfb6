// @effect phase=hdr_post order=10 alpha=premultiplied Blurs what is nearer or farther than the focus, as a lens does.
// @param focus_distance float 5 0.1 100 step=0.1 How far the sharp plane is, in world units
// @param aperture float 0.08 0 1 step=0.005 The lens's diameter in world units: its focal length over its f-number
// @param max_radius float 0.02 0 0.1 step=0.005 The widest blur, as a share of the picture's height
// @param samples int 128 16 256 step=1 The most that are taken over a disc
//
// A thin lens spreads each point over its circle of confusion (Potmesil and Chakravarty, 1981). At half size, a pixel
// is blurred over its own circle, and then covered by the circles of what is in front of it (after Jimenez, "Next
// Generation Post Processing in Call of Duty", 2014). A sharp thing has no circle, so it leaves no halo.
//
// @pass pixel_circles entry=measure
// @pass circles entry=nearest_of_four scale=0.5
// @pass small entry=shrink scale=0.5
// @pass tiles entry=nearest_within scale=0.0625
// @pass nearby entry=nearest_in_reach scale=0.0625
// @pass gathered entry=gather scale=0.5
// @pass filled entry=fill_gaps scale=0.5
// @pass blurred entry=fill_wide_gaps scale=0.5 gathered=filled
// @pass covered entry=find_cover scale=0.5
// @pass output when=has_scene
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::finite
#import lacquer::scene::has_depth
#import lacquer::screen_space::{nearest_around, neighbour, pixel_width, z_at}
#import lacquer::shapes::rotate

struct Settings {
    focus_distance: f32,
    aperture: f32,
    max_radius: f32,
    samples: i32,
}

// Lengths are in texels of the half-size images. A circle is its radius, which is negative nearer than the focus.
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var circles: texture_2d<f32>;
@group(0) @binding(4) var small: texture_2d<f32>;
@group(0) @binding(5) var tiles: texture_2d<f32>;
@group(0) @binding(6) var nearby: texture_2d<f32>;
@group(0) @binding(7) var gathered: texture_2d<f32>;
@group(0) @binding(8) var blurred: texture_2d<f32>;
// A texel's circle, and how much of it things in front cover.
@group(0) @binding(9) var covered: texture_2d<f32>;
@group(0) @binding(10) var pixel_circles: texture_2d<f32>;

const tile = 8;
/// The turn from each sample to the next: the golden angle (Vogel 1979).
const golden_turn = vec2(-0.7373689, 0.6754903);

fn has_scene(size: vec2f) -> bool {
    return has_depth() && settings.aperture > 0.0;
}

fn widest() -> f32 {
    return clamp(0.5 * settings.max_radius * view.viewport.w, 0.0, 8.0 * tile);
}

@fragment
fn measure(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let z = z_at(nearest_around(vec2i(position.xy)));
    let focus = max(settings.focus_distance, 1e-3);
    return vec4(clamp(0.25 * settings.aperture * (z - focus) / (focus * pixel_width(z)), -widest(), widest()));
}

fn circle_of(pixel: vec2i) -> f32 {
    return textureLoad(pixel_circles, pixel, 0).x;
}

fn circle_at(texel: vec2i) -> f32 {
    return textureLoad(circles, texel, 0).x;
}

/// From 0 for circles of one surface, to 1 where the `other` belongs to something in front.
fn in_front(own: f32, other: f32) -> f32 {
    return saturate((own - other) / max(0.5, 0.2 * abs(own)) - 1.0);
}

fn likeness(a: f32, b: f32) -> f32 {
    return 1.0 - in_front(max(a, b), min(a, b));
}

fn corner(i: i32) -> vec2i {
    return vec2(i % 2, i / 2);
}

/// A texel stands for the nearest of its four pixels, and for those that are like it.
@fragment
fn nearest_of_four(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var nearest = widest();
    for (var i = 0; i < 4; i++) {
        nearest = min(nearest, circle_of(2 * vec2i(position.xy) + corner(i)));
    }
    return vec4(nearest);
}

@fragment
fn shrink(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var sum = vec4f();
    var total = 0.0;
    for (var i = 0; i < 4; i++) {
        let pixel = 2 * vec2i(position.xy) + corner(i);
        let weight = max(likeness(circle_at(vec2i(position.xy)), circle_of(pixel)), 1e-9);
        sum += weight * finite(textureLoad(source, pixel, 0));
        total += weight;
    }
    return sum / total;
}

@fragment
fn nearest_within(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var nearest = widest();
    for (var i = 0; i < tile * tile; i++) {
        nearest = min(nearest, circle_at(tile * vec2i(position.xy) + vec2(i % tile, i / tile)));
    }
    return vec4(nearest);
}

/// The nearest circle that could reach into the tile.
@fragment
fn nearest_in_reach(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let range = i32(ceil(widest() / tile));
    var nearest = widest();
    for (var y = -range; y <= range; y++) {
        for (var x = -range; x <= range; x++) {
            let circle = textureLoad(tiles, vec2i(position.xy) + vec2(x, y), 0).x;
            let between = length(vec2f(tile * max(abs(vec2(x, y)) - 1, vec2(0))));
            nearest = select(nearest, min(nearest, circle), abs(circle) >= between);
        }
    }
    return vec4(nearest);
}

/// A wide disc is sampled sparsely, and is smoothed by this much. One of twice the width is smoothed again.
fn smoothing(circle: f32) -> f32 {
    return saturate(0.5 * abs(circle) - 2.0);
}

/// What is left of a circle to gather: shrinking and enlarging blur as much as a disc of one texel, and smoothing more.
fn radius_of(circle: f32) -> f32 {
    let smoothed = smoothing(circle) + smoothing(0.5 * circle);
    return sqrt(max(circle * circle - 1.0 - 8.0 / 3.0 * smoothed, 0.0));
}

fn count_for(radius: f32) -> f32 {
    return min(ceil(12.0 + 6.0 * radius * radius), f32(clamp(settings.samples, 1, 1024)));
}

/// The mean over a texel's circle of all that is not in front of it.
fn own_layer(texel: vec2i, circle: f32) -> vec4f {
    let radius = radius_of(circle);
    let count = select(0.0, count_for(radius), radius > 0.5);
    var total = 1e-3;
    var sum = total * textureLoad(small, texel, 0);
    var way = vec2(1.0, 0.0);
    for (var i = 0.5; i < count; i += 1.0) {
        let tap = texel + vec2i(round(way * radius * sqrt(i / count)));
        let weight = 1.0 - in_front(circle, circle_at(tap));
        sum += weight * textureLoad(small, tap, 0);
        total += weight;
        way = rotate(way, golden_turn);
    }
    return sum / total;
}

/// The circles in front that overlap a texel, each times the share of it that they cover; and the sum of those shares.
struct Front {
    color: vec4f,
    cover: f32,
}

fn front_layer(texel: vec2i, circle: f32) -> Front {
    let nearest = textureLoad(nearby, texel / tile, 0).x;
    let radius = max(-nearest, circle);
    let count = select(0.0, count_for(radius), radius > 1.0 && in_front(circle, nearest) > 0.0);
    var front = Front();
    var way = vec2(1.0, 0.0);
    for (var i = 0.5; i < count; i += 1.0) {
        // The samples crowd in the middle, where small circles must be found. Each stands for a ring.
        let away = (radius + 0.5) * i / count;
        let ring = 2.0 * away * (radius + 0.5) / count;
        let tap = texel + vec2i(round(way * away));
        let other = circle_at(tap);
        let size = max(radius_of(other), 0.5);
        let overlap = saturate(size + 0.5 - length(vec2f(tap - texel)));
        let share = in_front(circle, other) * overlap * ring / (size * size + 1.0 / 12.0);
        front = Front(front.color + share * textureLoad(small, tap, 0), front.cover + share);
        way = rotate(way, golden_turn);
    }
    let excess = max(front.cover, 1.0);
    return Front(front.color / excess, front.cover / excess);
}

@fragment
fn gather(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let front = front_layer(texel, circle_at(texel));
    return front.color + (1.0 - front.cover) * own_layer(texel, circle_at(texel));
}

fn box_mean(texel: vec2i, scale: f32) -> vec4f {
    let circle = circle_at(texel);
    var sum = vec4f();
    var total = 0.0;
    for (var i = 0; i < 9; i++) {
        let tap = texel + neighbour(i);
        // What is in front spreads only as far as its own circle.
        let least = select(abs(circle), min(abs(circle), abs(circle_at(tap))), circle_at(tap) < circle);
        let weight = select(smoothing(scale * least), 1.0, i == 4);
        sum += weight * textureLoad(gathered, tap, 0);
        total += weight;
    }
    return sum / total;
}

@fragment
fn fill_gaps(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return box_mean(vec2i(position.xy), 1.0);
}

@fragment
fn fill_wide_gaps(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return box_mean(vec2i(position.xy), 0.5);
}

/// It matters only where the texel is sharp enough for full-size detail to show.
@fragment
fn find_cover(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let circle = circle_at(texel);
    if abs(circle) > 2.0 {
        return vec4(circle, 1.0, 0.0, 0.0);
    }
    return vec4(circle, front_layer(texel, circle).cover, 0.0, 0.0);
}

/// Enlarges the blur from the texels of the pixel's own surface, and gives sharp things their detail back.
@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let circle = circle_of(vec2i(position.xy));
    let sharpness = saturate(1.0 - circle * circle);
    let own = finite(textureLoad(source, vec2i(position.xy), 0));
    let place = 0.5 * position.xy - 0.5;
    var sum = vec4f();
    var total = 0.0;
    for (var i = 0; i < 4; i++) {
        let texel = vec2i(floor(place)) + corner(i);
        let layer = textureLoad(covered, texel, 0);
        let tent = 1.0 - abs(vec2f(texel) - place);
        // A blurred texel has the pixel's surface mixed in, if it is in front of that or both are blurred.
        let mixed = max(saturate(-layer.x - 2.0), saturate(min(abs(circle), abs(layer.x)) - 1.0));
        let fits = max(likeness(circle, layer.x), mixed);
        let weight = tent.x * tent.y * max(fits, 1e-6);
        let shown = sharpness * (1.0 - layer.y);
        sum += weight * (textureLoad(blurred, texel, 0) - shown * textureLoad(small, texel, 0) + shown * own);
        total += weight;
    }
    let color = finite(sum / total);
    return vec4(color.rgb, saturate(color.a));
}
