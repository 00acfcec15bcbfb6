// Shadow maps, as scene::plan_shadows lays them out in one atlas. Depth is reversed: 1 is nearest to the light.
#define_import_path lacquer::pbr::shadows
#import lacquer::pbr::lights::{Incidence, Light, directional_light}

/// A cascade, a spot's map, or a face of a cube.
struct ShadowTile {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    /// In texels of the atlas.
    corner: vec2f,
    side: f32,
    /// A texel's width in the world, where w is 1.
    texel: f32,
    /// It serves up to this depth from the camera, and hands over to the next during the last `fade` of that.
    end: f32,
    fade: f32,
}

@group(0) @binding(3) var<storage, read> shadow_tiles: array<ShadowTile>;
@group(0) @binding(4) var shadow_atlas: texture_depth_2d;
@group(0) @binding(5) var shadow_sampler: sampler_comparison;

/// The greatest radius of a penumbra, in texels.
const widest_blur = 24.0;
const soft_taps = 18;

struct Receiver {
    position: vec3f,
    /// The unit normal of its triangle, on the side that is lit.
    facet: vec3f,
    /// From the camera.
    depth: f32,
    /// In radians. It differs between neighbouring pixels, and between samples of one.
    turn: f32,
}

/// A receiver's plane, as a tile sees it. Each tap is compared with the plane's own depth there (Isidoro 2006), so a
/// wide filter needs no more bias than a narrow one.
struct Footprint {
    centre: vec2f,
    depth: f32,
    slope: vec2f,
    low: vec2f,
    high: vec2f,
}

fn place_of(footprint: Footprint, offset: vec2f) -> vec3f {
    let place = clamp(footprint.centre + offset, footprint.low, footprint.high);
    return vec3(place, max(footprint.depth + dot(footprint.slope, place - footprint.centre), 0.0));
}

fn tap(footprint: Footprint, offset: vec2f) -> f32 {
    let place = place_of(footprint, offset);
    return textureSampleCompareLevel(shadow_atlas, shadow_sampler, place.xy / vec2f(textureDimensions(shadow_atlas)), place.z);
}

/// A box of exactly three texels a side, which also evens out the pattern of `shadow_threshold`. Along each axis four
/// texels weigh 1 - f, 1, 1 and f, and a bilinear tap takes two of them.
fn sharp_shadow(footprint: Footprint) -> f32 {
    let f = fract(footprint.centre - 0.5);
    let weights = vec4(2.0 - f, 1.0 + f);
    let offsets = vec4(1.0 / weights.xy - 1.0 - f, f / weights.zw + 1.0 - f);
    let above = weights.x * tap(footprint, offsets.xy) + weights.z * tap(footprint, offsets.zy);
    let below = weights.x * tap(footprint, offsets.xw) + weights.z * tap(footprint, offsets.zw);
    return (weights.y * above + weights.w * below) / 9.0;
}

/// A caster that stops only some light is drawn in the texels where its opacity is above this.
fn shadow_threshold(texel: vec2f) -> f32 {
    let cell = vec2u(texel) % 3u;
    return (f32((cell.x + 2u * cell.y) % 3u * 3u + cell.y) + 0.5) / 9.0;
}

/// An even spread over the unit disc (Vogel 1979).
fn on_disc(index: i32, turn: f32) -> vec2f {
    let angle = f32(index) * 2.39996323 + turn;
    return sqrt((f32(index) + 0.5) / f32(soft_taps)) * vec2(cos(angle), sin(angle));
}

/// The mean depth of what is in the way nearby; 0 if nothing is. The search is densest in the middle.
fn blocker_depth(footprint: Footprint, turn: f32) -> f32 {
    var found = vec2(0.0);
    for (var i = 0; i < soft_taps; i++) {
        let offset = on_disc(i, turn);
        let texel = floor(footprint.centre + offset * length(offset) * widest_blur) + 0.5;
        let place = place_of(footprint, texel - footprint.centre);
        let depth = textureLoad(shadow_atlas, vec2i(place.xy), 0);
        found += select(vec2(0.0), vec2(depth, 1.0), depth > place.z);
    }
    return found.x / max(found.y, 1.0);
}

/// The taps take the nine places in the pattern of `shadow_threshold` in turn.
fn soft_shadow(footprint: Footprint, radius: f32, turn: f32) -> f32 {
    var lit = 0.0;
    for (var i = 0; i < soft_taps; i++) {
        let phase = vec2(f32(i % 3 - 1), f32(i / 3 % 3 - 1));
        lit += tap(footprint, phase + 3.0 * round((on_disc(i, turn) * radius - phase) / 3.0));
    }
    return lit / f32(soft_taps);
}

fn tile_shadow(tile: ShadowTile, receiver: Receiver, light: Incidence) -> f32 {
    // Lifting the point by the sine of a texel's diagonal clears all four texels of a tap, at any slope and scale.
    let texel = tile.texel * (tile.clip_from_world * vec4(receiver.position, 1.0)).w;
    let cosine = dot(receiver.facet, light.to_light);
    let lift = texel * (0.25 + 1.5 * sqrt(saturate(1.0 - cosine * cosine))) + 1e-6 * length(receiver.position);
    let position = receiver.position + receiver.facet * lift;
    let clip = tile.clip_from_world * vec4(position, 1.0);
    let seen = clip.xyz / clip.w;
    if clip.w <= 0.0 || max(abs(seen.x), abs(seen.y)) > 1.0 {
        return 1.0;
    }

    let normal = receiver.facet + light.to_light * max(0.02 - cosine, 0.0);
    let plane = vec4(normal, -dot(normal, position)) * tile.world_from_clip;
    let texels = vec2(0.5, -0.5) * tile.side;
    let centre = tile.corner + 0.5 * tile.side + seen.xy * texels;
    let footprint = Footprint(centre, seen.z, -plane.xy / (plane.z * texels), tile.corner + 0.5, tile.corner + tile.side - 0.5);

    // Percentage-closer soft shadows (Fernando 2005).
    if light.spread > 0.0 {
        let depth = blocker_depth(footprint, receiver.turn);
        let blocker = tile.world_from_clip * vec4(seen.xy, depth, 1.0);
        let gap = distance(blocker.xyz / blocker.w, position);
        let radius = light.spread * gap / (max(1.0 - gap / light.distance, 0.01) * texel);
        if depth > 0.0 && radius > 1.5 {
            return soft_shadow(footprint, min(radius, widest_blur), receiver.turn);
        }
    }
    return sharp_shadow(footprint);
}

/// In the order +x, -x, +y, -y, +z, -z.
fn cube_face(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    return 2u * axis + u32(direction[axis] < 0.0);
}

/// The share of a light that reaches a point.
fn unshadowed(light: Light, arriving: Incidence, receiver: Receiver) -> f32 {
    var index = light.first_tile;
    var end = index + light.tile_count;
    if light.kind != directional_light && light.tile_count == 6u {
        index += cube_face(-arriving.to_light);
        end = index + 1u;
    }
    var lit = 0.0;
    var left = 1.0;
    for (; index < end && left > 0.0; index++) {
        let share = left * saturate((shadow_tiles[index].end - receiver.depth) / shadow_tiles[index].fade);
        if share > 0.0 {
            lit += share * tile_shadow(shadow_tiles[index], receiver, arriving);
            left -= share;
        }
    }
    return lit + left;
}
