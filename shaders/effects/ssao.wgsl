// @effect phase=gi order=100 Takes ambient light away from creases and from where things touch.
// @param radius float 1 0.05 5 step=0.05 How far a thing shades others, in world units
// @param intensity float 1 0 4 step=0.05 1 is what the geometry gives; more is darker
// @param directions int 3 1 8 step=1 Lines through each pixel along which the horizon is sought
// @param steps int 4 2 16 step=1 Samples on each half of a line
//
// Jimenez, Wu, Pesce and Jarabo, "Practical Real-Time Strategies for Accurate Indirect Occlusion" (GTAO, 2016).
//
// @pass occlusion entry=search
// @pass across entry=smooth_rows shade=occlusion
// @pass output shade=across when=has_scene
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::scene::{ambient_buffer, has_ambient, has_depth, is_sky}
#import lacquer::screen_space::{depth_at, is_on_screen, normal_at, pattern_at, pixel_width, position_at}
#import lacquer::screen_space::{smooth_along, toward_eye}
#import lacquer::shapes::{heading, tau}

struct Settings {
    radius: f32,
    intensity: f32,
    directions: i32,
    steps: i32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var shade: texture_2d<f32>;

/// The search stops at this share of the picture's height, however near the camera is.
const widest = 0.3;

struct Point {
    pixel: vec2i,
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    /// Of the search, in world units and in pixels.
    radius: f32,
    reach: f32,
}

fn has_scene(size: vec2f) -> bool {
    return has_depth();
}

/// The cosine of the angle between the eye and the highest thing along `way`. `level` is that of the surface itself.
fn horizon(point: Point, way: vec2f, level: f32, offset: f32) -> f32 {
    let steps = clamp(settings.steps, 1, 32);
    var highest = level;
    for (var i = 0; i < steps; i++) {
        let share = (f32(i) + offset) / f32(steps);
        let pixel = point.pixel + vec2i(round(way * (1.0 + share * share * point.reach)));
        let to_it = position_at(pixel) - point.position;
        let away = length(to_it);
        // A pixel's centre lies a little off the line, so on a plane it may seem to be above the horizon.
        let rises = saturate(20.0 * dot(to_it, point.normal) / away - 0.5);
        let counts = rises * saturate(2.5 * (1.0 - away / point.radius));
        highest = max(highest, select(level, mix(level, dot(to_it, point.to_eye) / away, counts), is_on_screen(pixel)));
    }
    return highest;
}

/// The cosine-weighted sky between the eye and the angle `edge`, for a normal at the angle `tilt`.
fn arc(edge: f32, tilt: f32) -> f32 {
    return 0.25 * (cos(tilt) - cos(2.0 * edge - tilt)) + 0.5 * edge * sin(tilt);
}

/// The light that arrives in one slice of the hemisphere, and that which would if nothing were in the way.
fn slice(point: Point, way: vec2f, offset: f32) -> vec2f {
    let across = vec3(way.x, -way.y, 0.0);
    let aside = normalize(across - dot(across, point.to_eye) * point.to_eye);
    let normal = vec2(max(dot(point.normal, point.to_eye), 1e-3), dot(point.normal, aside));
    let tilt = atan2(normal.y, normal.x);
    let ahead = acos(clamp(horizon(point, way, -sin(tilt), offset), -1.0, 1.0));
    let behind = acos(clamp(horizon(point, -way, sin(tilt), offset), -1.0, 1.0));
    return length(normal) * vec2(arc(ahead, tilt) + arc(-behind, tilt), cos(tilt) + tilt * sin(tilt));
}

@fragment
fn search(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(at.xy);
    let position = position_at(pixel);
    let width = pixel_width(-position.z);
    let reach = min(settings.radius / width, widest * view.viewport.w);
    if is_sky(depth_at(pixel)) || !(reach > 1.0) {
        return vec4f();
    }
    let point = Point(pixel, position, normal_at(pixel), toward_eye(position), reach * width, reach - 1.0);
    let pattern = pattern_at(pixel);
    let directions = clamp(settings.directions, 1, 16);
    var light = vec2f();
    for (var i = 0; i < directions; i++) {
        let turn = 0.5 * (f32(i) + pattern.x) / f32(directions);
        light += slice(point, heading(tau * turn), fract(pattern.y + 0.618 * f32(i)));
    }
    // Less the error of the GPU's trigonometry.
    return vec4(saturate(0.999 - light.x / light.y));
}

@fragment
fn smooth_rows(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return smooth_along(shade, vec2i(position.xy), vec2(1, 0), 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    let open = max(1.0 - smooth_along(shade, pixel, vec2(0, 1), 1.0).x, 1e-4);
    let lost = 1.0 - pow(open, max(settings.intensity, 0.0));
    let ambient = select(color.rgb, min(textureLoad(ambient_buffer, pixel, 0).rgb, color.rgb), has_ambient());
    return vec4(select(color.rgb, color.rgb - lost * ambient, lost > 0.0), color.a);
}
