// @effect phase=gi order=200 Smooth surfaces mirror what is on the screen.
// @param max_distance float 30 1 200 step=1 How far a reflection reaches, in world units
// @param thickness float 0.5 0.01 5 step=0.01 How deep things are taken to be behind what shows of them
// @param max_roughness float 0.6 0 1 step=0.01 Rougher surfaces keep the reflection that they have
// @param edge_fade float 0.08 0 0.5 step=0.01 The share of the screen, at each edge, over which reflections fade
// @param steps int 40 8 128 step=1 Samples along each ray. More find thinner things
//
// Rays march evenly over the screen (McGuire and Mara, "Efficient GPU Screen-Space Ray Tracing", 2014). Neighbouring
// pixels send theirs to different parts of the GGX lobe and share what they find (Stachowiak, "Stochastic Screen-Space
// Reflections", 2015), so a rough reflection is sharp where things touch, and blurs with distance.
//
// @pass traced entry=trace
// @pass across entry=smooth_rows found=traced
// @pass output found=across when=has_scene
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::{brightest, finite}
#import lacquer::scene::{has_depth, has_reflectance, has_reflected, is_sky, normal_buffer, reflectance_buffer}
#import lacquer::scene::{reflected_buffer, uv_of_clip}
#import lacquer::screen_space::{depth_at, normal_at, pattern_at, pixel_width, position_at, smooth_along}
#import lacquer::screen_space::{toward_eye, z_at}
#import lacquer::shapes::{ease, heading, tau}

struct Settings {
    max_distance: f32,
    thickness: f32,
    max_roughness: f32,
    edge_fade: f32,
    steps: i32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
// The light that each ray met, times how sure that is; and in alpha, how sure. Negative where there was no ray.
@group(0) @binding(3) var found: texture_2d<f32>;

/// The ends of a ray, in terms that are linear on the screen: the place in pixels, z / w and 1 / w.
struct Path {
    start: vec4f,
    end: vec4f,
}

fn has_scene(size: vec2f) -> bool {
    return has_depth();
}

fn roughness_at(pixel: vec2i) -> f32 {
    return saturate(textureLoad(normal_buffer, pixel, 0).a);
}

fn smoothness_at(pixel: vec2i) -> f32 {
    return 1.0 - ease(0.6 * settings.max_roughness, settings.max_roughness, roughness_at(pixel));
}

fn project(position: vec3f) -> vec4f {
    let clip = view.clip_from_view * vec4(position, 1.0);
    return vec4(uv_of_clip(clip) * view.viewport.zw, -position.z / clip.w, 1.0 / clip.w);
}

/// From just outside its own pixel, for as far as the ray stays on the screen, and in front of the camera.
fn path_of(origin: vec3f, direction: vec3f) -> Path {
    let to_camera = select(1e9, -0.95 * origin.z / direction.z, direction.z > 0.0 && view.orthographic == 0.0);
    let start = project(origin);
    let end = project(origin + direction * min(max(settings.max_distance, 0.0), to_camera));
    let to_edge = select(start.xy, view.viewport.zw - start.xy, end.xy > start.xy);
    let span = max(abs(end.xy - start.xy), vec2(1e-6));
    let room = to_edge / span;
    let shares = saturate(vec2(0.75 / max(span.x, span.y), min(room.x, room.y)));
    return Path(mix(start, end, min(shares.x, shares.y)), mix(start, end, shares.y));
}

/// How far the ray is behind what the screen shows there.
fn gap_at(place: vec4f) -> f32 {
    return place.z / place.w - z_at(vec2i(place.xy));
}

/// Closes in on where the ray goes behind something, and gives the first place that is.
fn crossing(in_front: vec4f, behind: vec4f) -> vec4f {
    var ends = Path(in_front, behind);
    for (var i = 0; i < 5; i++) {
        let middle = 0.5 * (ends.start + ends.end);
        let is_behind = gap_at(middle) > 0.0;
        ends = Path(select(middle, ends.start, is_behind), select(ends.end, middle, is_behind));
    }
    return ends.end;
}

/// From 0 to 1: whether the ray meets the surface there, and does not pass behind it or come from inside.
fn is_hit(place: vec4f, direction: vec3f) -> f32 {
    let pixel = vec2i(place.xy);
    let thickness = max(settings.thickness, 0.0) + 4.0 * pixel_width(place.z / place.w);
    let faces = dot(normal_at(pixel), direction) < 0.0 && !is_sky(depth_at(pixel));
    return select(0.0, 1.0 - ease(0.5 * thickness, thickness, gap_at(place)), faces);
}

/// The place that the ray meets, in pixels, and how sure that is.
fn march(path: Path, direction: vec3f, offset: f32) -> vec3f {
    let steps = min(f32(clamp(settings.steps, 1, 512)), ceil(distance(path.start.xy, path.end.xy)));
    var last = path.start;
    var was_behind = false;
    for (var i = 0.0; i < steps; i += 1.0) {
        let place = mix(path.start, path.end, (i + offset) / steps);
        let is_behind = gap_at(place) > 0.0;
        if is_behind && !was_behind {
            let met = crossing(last, place);
            let sure = is_hit(met, direction);
            if sure > 0.0 {
                return vec3(met.xy, sure);
            }
        }
        last = place;
        was_behind = is_behind;
    }
    return vec3f();
}

/// Mirrors the line of sight in one facet of a GGX surface. The lobe's thin tail is left out: it would only add noise.
fn bounce(to_eye: vec3f, normal: vec3f, roughness: f32, random: vec2f) -> vec3f {
    let share = 0.75 * random.y;
    let lean = heading(tau * random.x) * (roughness * roughness * sqrt(share / (1.0 - share)));
    let aside = normalize(cross(normal, select(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), abs(normal.x) > 0.7)));
    let direction = reflect(-to_eye, normalize(normal + lean.x * aside + lean.y * cross(normal, aside)));
    return select(reflect(-to_eye, normal), direction, dot(direction, normal) > 0.0);
}

@fragment
fn trace(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(at.xy);
    if is_sky(depth_at(pixel)) || smoothness_at(pixel) == 0.0 {
        return vec4(-1.0);
    }
    let position = position_at(pixel);
    let normal = normal_at(pixel);
    let roughness = roughness_at(pixel);
    let pattern = pattern_at(pixel);
    let direction = bounce(toward_eye(position), normal, roughness, pattern);
    let origin = position + normal * (0.25 * pixel_width(-position.z));
    let hit = march(path_of(origin, direction), direction, 1.0 - 0.5 * pattern.x);
    if hit.z == 0.0 {
        return vec4f();
    }

    let inset = min(hit.xy, view.viewport.zw - hit.xy) / view.viewport.zw;
    let travelled = distance(position, position_at(vec2i(hit.xy)));
    let sure = hit.z * ease(0.0, settings.edge_fade, min(inset.x, inset.y))
        * (1.0 - ease(0.7 * settings.max_distance, settings.max_distance, travelled));
    let light = finite(textureLoad(source, vec2i(hit.xy), 0)).rgb;
    // One ray of a wide lobe that meets a lamp would be a firefly.
    return sure * vec4(light / max(1.0, 0.5 * roughness * roughness * brightest(light)), 1.0);
}

fn shared_along(pixel: vec2i, axis: vec2i) -> vec4f {
    let amount = ease(0.02, 0.12, roughness_at(pixel));
    if amount == 0.0 || smoothness_at(pixel) == 0.0 {
        return textureLoad(found, pixel, 0);
    }
    return smooth_along(found, pixel, axis, amount);
}

@fragment
fn smooth_rows(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return shared_along(vec2i(position.xy), vec2(1, 0));
}

/// The host's, or else that of a dielectric (Schlick 1994).
fn reflectance_at(pixel: vec2i) -> vec3f {
    if has_reflectance() {
        return textureLoad(reflectance_buffer, pixel, 0).rgb;
    }
    let grazing = saturate(1.0 - dot(normal_at(pixel), toward_eye(position_at(pixel))));
    return vec3(0.04 + 0.96 * grazing * grazing * grazing * grazing * grazing);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    let mirrored = smoothness_at(pixel) * shared_along(pixel, vec2(0, 1));
    if mirrored.a <= 0.0 {
        return color;
    }
    let reflectance = reflectance_at(pixel);
    let replaced = select(reflectance * color.rgb, textureLoad(reflected_buffer, pixel, 0).rgb, has_reflected());
    return finite(vec4(max(color.rgb - mirrored.a * replaced, vec3f()) + reflectance * mirrored.rgb, color.a));
}
