// What morphs are made of. Points are in pixels from the top left corner of the box.
#define_import_path lacquer::morph
#import lacquer::composite::shaded
#import lacquer::filter::{
    capture_texture, content_rect_size, morph_progress, morph_sample_from, morph_sample_to, source_sampler,
    source_texture, uv_of_point,
}
#import lacquer::noise::random_bytes
#import lacquer::shapes::{box_distance, coverage, share_along, tau}

/// `between`, but exactly the old image at the start and the new one at the end.
fn pinned(uv: vec2f, between: vec4f) -> vec4f {
    let progress = morph_progress();
    // Reads of their own, which no other call shares, so that they are plainly of this pixel and are not filtered.
    let first = textureSampleLevel(capture_texture, source_sampler, uv, 0.0);
    let last = textureSampleLevel(source_texture, source_sampler, uv, 0.0);
    return select(select(between, last, progress >= 1.0), first, progress <= 0.0);
}

/// So much of the new image, and the rest of the old.
fn revealed(uv: vec2f, share: f32) -> vec4f {
    return pinned(uv, mix(morph_sample_from(uv), morph_sample_to(uv), share));
}

/// How much of a pixel at `point` is in the box.
fn in_box(point: vec2f) -> f32 {
    return coverage(box_distance(point - 0.5 * content_rect_size(), 0.5 * content_rect_size(), 0.0));
}

/// Outside the box these give its nearest edge.
fn old_at(point: vec2f) -> vec4f { return morph_sample_from(uv_in_box(point)); }
fn new_at(point: vec2f) -> vec4f { return morph_sample_to(uv_in_box(point)); }
fn both_at(point: vec2f, share_of_new: f32) -> vec4f { return mix(old_at(point), new_at(point), share_of_new); }

fn uv_in_box(point: vec2f) -> vec2f {
    return uv_of_point(clamp(point, vec2(0.5), content_rect_size() - 0.5));
}

/// From 0 to 1 over the box, along a unit vector.
fn across(point: vec2f, direction: vec2f) -> f32 {
    return saturate(share_along(point, content_rect_size(), direction));
}

fn to_furthest_corner(point: vec2f) -> f32 { return length(max(abs(point), abs(content_rect_size() - point))); }

/// The progress of a part that starts late. `turn` is its place in the queue, from 0 to 1, and `spread` the share of
/// the morph that goes by before the last part starts.
fn staggered(turn: f32, spread: f32) -> f32 {
    let wait = clamp(spread, 0.0, 0.999);
    return saturate((morph_progress() - saturate(turn) * wait) / (1.0 - wait));
}

/// 0 at both ends and 1 half way.
fn swell(progress: f32) -> f32 { return max(sin(0.5 * tau * progress), 0.0); }

/// Scales the colour so that it looks `brightness` times as bright.
fn lit(color: vec4f, brightness: f32) -> vec4f { return shaded(color, pow(max(brightness, 1e-4), 2.2)); }

/// One of a grid of tiles, about `side` pixels each way, that fills the box exactly.
struct Tile {
    centre: vec2f,
    size: vec2f,
    random: vec4f,
}

fn tile_at(point: vec2f, side: f32) -> Tile {
    let count = max(round(content_rect_size() / max(side, 1.0)), vec2(1.0));
    let size = content_rect_size() / count;
    let index = clamp(floor(point / size), vec2(0.0), count - 1.0);
    return Tile((index + 0.5) * size, size, random_bytes(vec3(vec2u(index), 7u)));
}

/// Where the eye meets a card that has turned about an upright hinge.
struct Hit {
    /// On the card as it lay flat, from the hinge's middle.
    point: vec2f,
    cover: f32,
}

/// The card reaches from `ends.x` to `ends.y` across, and `half_height` up and down. A positive `angle` lifts its right
/// side toward the eye, which is `distance` away and looks at `eye`. Points are from the hinge's middle.
fn hit_card(seen: vec2f, ends: vec2f, half_height: f32, angle: f32, eye: f32, distance: f32) -> Hit {
    let facing = distance * cos(angle) + (seen.x - eye) * sin(angle);
    let x = seen.x * distance / select(facing, 1e-3, abs(facing) < 1e-3);
    let nearness = 1.0 - x * sin(angle) / distance;
    let y = seen.y * nearness;
    // Its sides are found on the screen, so that they are smooth however thin the card has become.
    let sides = eye + (ends * cos(angle) - eye) * distance / (distance - ends * sin(angle));
    let wide = abs(saturate(seen.x - sides.x + 0.5) - saturate(seen.x - sides.y + 0.5));
    return Hit(vec2(x, y), wide * coverage(abs(y) - half_height));
}
