// The visible surfaces, as the real-time passes share them.
#define_import_path lacquer::rays::screen
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::finite
#import lacquer::pbr::brdf::{Gloss, facing, single_bounce}
#import lacquer::pbr::ggx::{alpha_of, frame_about}
#import lacquer::rays::world::displaced
#import lacquer::scene::{motion_buffer, normal_buffer, to_camera}

struct Frame {
    /// A picture that is the mean of several samples is several frames here.
    previous_view_from_world: mat4x4f,
    previous_clip_from_world: mat4x4f,
    /// Counts from 0 after a cut, and for the reference after any change.
    index: u32,
    /// How many frames a pixel may average. 0 if nothing is remembered.
    memory: f32,
    /// Whether the scene has changed lately, so that what is remembered may be wrong.
    is_changing: u32,
    /// Whether the lights and the materials have been the same for long enough that the light on the screen is right.
    light_is_steady: u32,
    camera_moved: u32,
    /// 0 after the first sample of a picture, since nothing moves between those.
    motion_scale: f32,
    sky_is_visible: u32,
}

@group(2) @binding(0) var<uniform> frame: Frame;
/// The bits of the depth along the camera's axis, which is 0 for the sky; and the normal and roughness, in bytes.
@group(2) @binding(1) var guides: texture_2d<u32>;
@group(2) @binding(2) var previous_guides: texture_2d<u32>;
/// The normal of the triangle. Alpha is 1 where a vertex offset has moved the surface from where rays find it.
@group(2) @binding(3) var planes: texture_2d<f32>;

/// Smoother surfaces get a reflected path for every pixel, and rougher ones share one among four.
const mirror_roughness = 0.25;
/// From here on they get none: the lobe is wide enough for the diffused path to serve.
const dull_roughness = 0.6;

fn on_screen(pixel: vec2i) -> bool {
    return all(vec2u(pixel) < vec2u(view.viewport.zw));
}

/// Paths start from one pixel of each cell of 2x2, and from each in turn.
fn traced_pixel(cell: vec2i) -> vec2i {
    let turn = i32(frame.index) + cell.x + 2 * cell.y;
    return min(2 * cell + vec2(turn & 1, (turn ^ (turn >> 1u)) & 1), vec2i(view.viewport.zw) - 1);
}

/// By how much the picture's extent in the world grows with depth.
fn perspective_at(depth: f32) -> f32 {
    return select(depth, 1.0, view.orthographic != 0.0);
}

/// The width of a pixel in the world.
fn footprint_at(depth: f32) -> f32 {
    return 2.0 * view.view_from_clip[1].y / view.viewport.w * perspective_at(depth);
}

fn in_view_space(pixel: vec2i, depth: f32) -> vec3f {
    let clip = (vec2f(pixel) + 0.5) / view.viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let lens = view.view_from_clip;
    return vec3((clip * vec2(lens[0].x, lens[1].y) + lens[3].xy) * perspective_at(depth), -depth);
}

fn in_world(pixel: vec2i, depth: f32) -> vec3f {
    return (view.world_from_view * vec4(in_view_space(pixel, depth), 1.0)).xyz;
}

/// How far a position from the depth buffer may be from the true one, by rounding.
fn rounding_at(position: vec3f, depth: f32) -> f32 {
    let reach = select(depth, view.view_from_clip[2].z, view.orthographic != 0.0);
    return (abs(reach) + dot(abs(position), vec3(1.0))) * 0x1p-21;
}

struct Guide {
    depth: f32,
    normal: vec3f,
    roughness: f32,
}

fn guide_in(buffer: texture_2d<u32>, pixel: vec2i) -> Guide {
    let words = textureLoad(buffer, clamp(pixel, vec2(0), vec2i(view.viewport.zw) - 1), 0);
    let bytes = unpack4x8snorm(words.y);
    return Guide(select(0.0, bitcast<f32>(words.x), on_screen(pixel)), bytes.xyz, bytes.w);
}

/// A surface that others are compared with, in the view space that they are in.
struct Plane {
    position: vec3f,
    normal: vec3f,
    /// How far off it they may be, close by.
    tolerance: f32,
}

fn plane_in(view_from_world: mat4x4f, position: vec3f, normal: vec3f) -> Plane {
    let seen = (view_from_world * vec4(position, 1.0)).xyz;
    let tolerance = footprint_at(-seen.z) + 4.0 * rounding_at(position, -seen.z);
    return Plane(seen, (view_from_world * vec4(normal, 0.0)).xyz, tolerance);
}

/// From 1 for a pixel on the plane, to 0 for one that is well off it or shows the sky.
fn nearness(plane: Plane, pixel: vec2i, depth: f32) -> f32 {
    let apart = in_view_space(pixel, depth) - plane.position;
    let off = abs(dot(apart, plane.normal)) / (plane.tolerance + 0.1 * length(apart));
    return select(0.0, saturate(2.0 - off), depth > 0.0);
}

/// 1 for normals that agree, and a half for those that are some `1 / sqrt(sharpness)` radians apart.
fn agreement(a: vec3f, b: vec3f, sharpness: f32) -> f32 {
    return exp2(-sharpness * dot(a - b, a - b));
}

/// Where a pixel's surface was in the frame before, in pixels from the centre of the first.
fn previous_place(pixel: vec2i) -> vec2f {
    return vec2f(pixel) - textureLoad(motion_buffer, pixel, 0).xy * view.viewport.zw * frame.motion_scale;
}

/// The same for a point that has stood still.
fn previous_place_of(position: vec3f) -> vec2f {
    let clip = frame.previous_clip_from_world * vec4(position, 1.0);
    let place = (clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * view.viewport.zw - 0.5 + view.jitter;
    return select(vec2(-9.0), clamp(place, vec2(-9.0), vec2(1e5)), clip.w > 0.0);
}

/// A visible point, as rays leave it.
struct Seen {
    position: vec3f,
    /// Just clear of the surface.
    origin: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    /// Scaled to an albedo of 1: the renderer brings the colour.
    gloss: Gloss,
    ignores: u32,
}

fn seen_at(pixel: vec2i, depth: f32) -> Seen {
    let position = in_world(pixel, depth);
    let to_eye = to_camera(position);
    let plane = textureLoad(planes, pixel, 0);
    let stored = textureLoad(normal_buffer, pixel, 0);
    let normal = facing(normalize(stored.xyz), to_eye);
    // The way to the eye is known to be free, even in a corner. Rasterising moves a surface by a sliver of a pixel.
    let margin = 0.03 * footprint_at(depth) + rounding_at(position, depth);
    let origin = position + margin * (plane.xyz + 3.0 * to_eye);

    let alpha = alpha_of(stored.a);
    let single = single_bounce(dot(normal, to_eye), sqrt(alpha));
    let white = vec3(1.0 / (single.x + single.y));
    let gloss = Gloss(frame_about(normal), vec2(alpha), sqrt(alpha), white, white, vec3(1.0));
    return Seen(position, origin, normal, to_eye, gloss, select(0u, displaced, plane.a > 0.5));
}

/// Four half floats. Past their range they stop, and what is not a number is 0.
fn pack_light(light: vec4f) -> vec2u {
    let limited = finite(light);
    return vec2(pack2x16float(limited.xy), pack2x16float(limited.zw));
}

fn unpack_light(words: vec2u) -> vec4f {
    return vec4(unpack2x16float(words.x), unpack2x16float(words.y));
}
