// For effects that work pixel by pixel on the scene's buffers. Positions and normals are in view space, and a `z` is a
// distance along the camera's axis. It makes up for buffers that the host leaves out, as far as the depth allows.
#define_import_path lacquer::screen_space
#import bevy_pbr::mesh_view_bindings::{globals, view}
#import lacquer::noise::bayer
#import lacquer::scene::{clip_position, depth_buffer, has_motion, has_normals, is_sky, linear_depth, motion_buffer}
#import lacquer::scene::{normal_buffer, uv_of_clip, view_ray}

fn depth_at(pixel: vec2i) -> f32 {
    return textureLoad(depth_buffer, pixel, 0).r;
}

fn z_at(pixel: vec2i) -> f32 {
    return linear_depth(depth_at(pixel));
}

fn uv_at(pixel: vec2i) -> vec2f {
    return (vec2f(pixel) + 0.5) / view.viewport.zw;
}

fn is_on_screen(pixel: vec2i) -> bool {
    return all(vec2u(pixel) < vec2u(view.viewport.zw));
}

/// The offsets of 3x3 pixels, row by row.
fn neighbour(i: i32) -> vec2i {
    return vec2(i % 3 - 1, i / 3 - 1);
}

/// The one of 3x3 pixels that is nearest the camera. A thing's anti-aliased edge reaches past the pixels that have its
/// depth, and must be moved or blurred with it.
fn nearest_around(pixel: vec2i) -> vec2i {
    let outward = 2.0 * view.far_depth - 1.0;
    var nearest = pixel;
    var least = outward * depth_at(pixel);
    for (var i = 0; i < 9; i++) {
        let depth = outward * depth_at(pixel + neighbour(i));
        nearest = select(nearest, pixel + neighbour(i), depth < least);
        least = min(least, depth);
    }
    return clamp(nearest, vec2(0), vec2i(view.viewport.zw) - 1);
}

/// How wide a pixel is at that distance, in world units.
fn pixel_width(z: f32) -> f32 {
    return 2.0 * select(z, 1.0, view.orthographic != 0.0) / (abs(view.clip_from_view[1].y) * view.viewport.w);
}

fn position_on(uv: vec2f, z: f32) -> vec3f {
    let projection = view.clip_from_view;
    let on_axis = projection[3] - z * projection[2];
    return vec3((clip_position(uv, 0.0).xy * on_axis.w - on_axis.xy) / vec2(projection[0].x, projection[1].y), -z);
}

/// The sky's is `far_away`.
fn position_at(pixel: vec2i) -> vec3f {
    return position_on(uv_at(pixel), z_at(pixel));
}

/// A unit vector.
fn toward_eye(position: vec3f) -> vec3f {
    return select(-normalize(position), vec3(0.0, 0.0, 1.0), view.orthographic != 0.0);
}

/// From the camera to what it sees through a pixel, in world space.
struct SightLine {
    start: vec3f,
    direction: vec3f,
    span: f32,
}

fn sight_line(pixel: vec2i) -> SightLine {
    let start = position_on(uv_at(pixel), 0.0);
    let span = distance(start, position_at(pixel));
    return SightLine((view.world_from_view * vec4(start, 1.0)).xyz, view_ray(uv_at(pixel)), span);
}

/// One pixel's step over the surface, taken on the side where that goes on as it was going.
fn tangent_at(pixel: vec2i, axis: vec2i) -> vec3f {
    let here = depth_at(pixel);
    // Over a plane the device's depth is linear on the screen.
    let bend_before = abs(depth_at(pixel - 2 * axis) - 2.0 * depth_at(pixel - axis) + here);
    let bend_after = abs(depth_at(pixel + 2 * axis) - 2.0 * depth_at(pixel + axis) + here);
    let goes_on = !is_on_screen(pixel - 2 * axis) || (is_on_screen(pixel + 2 * axis) && bend_after < bend_before);
    let side = select(-1, 1, goes_on);
    return f32(side) * (position_at(pixel + side * axis) - position_at(pixel));
}

/// The host's, or else one worked out from the depth.
fn normal_at(pixel: vec2i) -> vec3f {
    var normal = (view.view_from_world * vec4(textureLoad(normal_buffer, pixel, 0).xyz, 0.0)).xyz;
    if !has_normals() {
        normal = cross(tangent_at(pixel, vec2(0, 1)), tangent_at(pixel, vec2(1, 0)));
    }
    return select(vec3(0.0, 0.0, 1.0), normalize(normal), dot(normal, normal) > 1e-30);
}

/// How far a point has moved since the frame before, in pixels. For the sky, and where the host gives no motion, it is
/// what the camera's own movement causes.
fn motion_at(pixel: vec2i) -> vec2f {
    var motion = textureLoad(motion_buffer, pixel, 0).xy;
    let depth = depth_at(pixel);
    if !has_motion() || (is_sky(depth) && all(motion == vec2(0.0))) {
        let point = view.world_from_clip * clip_position(uv_at(pixel), depth);
        let before = view.previous_clip_from_world * point;
        // What was behind the camera has come from far off the screen.
        let from_uv = uv_of_clip(vec4(before.xyz, max(before.w, 1e-6)));
        motion = uv_of_clip(view.unjittered_clip_from_world * point) - from_uv;
    }
    let is_number = (bitcast<vec2u>(motion) & vec2(0x7fffffffu)) < vec2(0x7f800000u);
    return clamp(select(vec2(0.0), motion, is_number) * view.viewport.zw, vec2(-3e4), vec2(3e4));
}

/// Two numbers from 0 to 1. Any 4x4 pixels cover the square evenly, so `smooth_along` removes the pattern. While the
/// picture is jittered they move on in each frame (by Roberts's R2 sequence, 2018), and `taa` averages them further.
fn pattern_at(pixel: vec2i) -> vec2f {
    let frame = select(0.0, f32(globals.frame_count % 64u), any(view.jitter != vec2(0.0)));
    return fract(bayer(vec2u(pixel)) * vec2(1.0, 7.0) + frame * vec2(0.7548777, 0.5698403));
}

/// A tent of seven pixels along `axis`, as far as they lie on one surface. Those whose alpha is negative are left out.
/// An `amount` of 0 leaves the image sharp.
fn smooth_along(image: texture_2d<f32>, pixel: vec2i, axis: vec2i, amount: f32) -> vec4f {
    let here = depth_at(pixel);
    let before = here - depth_at(pixel - axis);
    let after = depth_at(pixel + axis) - here;
    let goes_on = !is_on_screen(pixel - axis) || (is_on_screen(pixel + axis) && abs(after) < abs(before));
    let slope = select(before, after, goes_on);
    let tolerance = 6.0 * pixel_width(linear_depth(here));

    var sum = textureLoad(image, pixel, 0);
    var total = 1.0;
    for (var i = 0; i < 6; i++) {
        let steps = i - select(3, 2, i >= 3);
        let tap = pixel + steps * axis;
        let off_surface = abs(z_at(tap) - linear_depth(here + f32(steps) * slope));
        let tent = amount * (1.0 - 0.25 * abs(f32(steps)));
        let value = textureLoad(image, tap, 0);
        let weight = select(0.0, tent * (1.0 - off_surface / tolerance), off_surface < tolerance && value.a >= 0.0);
        sum += weight * value;
        total += weight;
    }
    return sum / total;
}
