// @effect phase=hdr_post order=-1000 alpha=premultiplied sampler=linear jitter=true Smooths edges and noise by averaging jittered frames.
// @param frames float 24 1 60 step=1 How many frames a still pixel is the mean of. A moving one has a third as many
// @param tolerance float 1 0.5 2 step=0.05 How far earlier frames may differ. Less leaves fewer ghosts, and more flicker
// @param highlights float 2 0.5 16 step=0.1 Light above this level counts for less, so that glints do not sparkle
//
// After Karis, "High-Quality Temporal Supersampling" (2014), with the variance clipping of Salvi, "An Excursion in
// Temporal Supersampling" (2016).
//
// @pass tracks entry=track last_tracks=previous.tracks
// @pass resolved entry=resolve history=previous.resolved
// @pass output source=resolved when=has_scene
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::color::{brightest, finite}
#import lacquer::scene::{has_depth, has_motion, linear_depth}
#import lacquer::screen_space::{is_on_screen, motion_at, nearest_around, neighbour, position_at}

struct Settings {
    frames: f32,
    tolerance: f32,
    highlights: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var tracks: texture_2d<f32>;
@group(0) @binding(4) var last_tracks: texture_2d<f32>;
@group(0) @binding(5) var history: texture_2d<f32>;

const farthest = 6e4;
/// Something this much nearer is another surface.
const nearer = 0.95;
/// In frames: more than a cycle of the jitter.
const most_patience = 20.0;

fn has_scene(size: vec2f) -> bool {
    return has_depth() || has_motion();
}

/// How far a point was from the camera in the frame before, if only that has moved.
fn z_before(position: vec3f) -> f32 {
    let clip = view.previous_clip_from_world * (view.world_from_view * vec4(position, 1.0));
    return select(clip.w, linear_depth(clip.z), view.orthographic != 0.0);
}

/// What is known of the nearest thing around a pixel.
struct Track {
    /// In pixels.
    motion: vec2f,
    z: f32,
    /// How many frames the history is the mean of.
    age: f32,
    /// Jitter makes edges, and things thinner than a pixel, come and go. This counts down from when one last came,
    patience: f32,
    /// and this says that it has slipped between the samples since.
    missed: bool,
}

/// A half float has room for six bits of age, and five of patience.
fn packed(it: Track) -> vec4f {
    return vec4(it.motion, it.z, select(1.0, -1.0, it.missed) * (floor(it.age) + it.patience / 32.0));
}

fn track_in(image: texture_2d<f32>, pixel: vec2i) -> Track {
    let stored = textureLoad(image, pixel, 0);
    return Track(stored.xy, stored.z, floor(abs(stored.w)), 32.0 * fract(abs(stored.w)), stored.w < 0.0);
}

/// Carries on from the `last` frame, unless that had something in front of the point, which was then at `z`.
fn follow(now: Track, last: Track, z: f32) -> Track {
    let agreement = saturate(1.0 - 4.0 * distance(last.motion, now.motion));
    let patience = select(0.0, max(last.patience - 1.0, 0.0), agreement > 0.5);
    if last.z < nearer * z {
        return Track(now.motion, now.z, select(0.0, agreement * last.age, patience > 0.0), patience, patience > 0.0);
    }
    if z < nearer * last.z {
        return Track(now.motion, now.z, last.age, select(0.0, most_patience, agreement > 0.5), false);
    }
    return Track(now.motion, now.z, last.age, patience, last.missed && patience > 0.0);
}

@fragment
fn track(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let nearest = nearest_around(vec2i(position.xy));
    let point = position_at(nearest);
    var now = Track(motion_at(nearest), min(-point.z, farthest), 0.0, 0.0, false);
    let before = vec2i(floor(position.xy - now.motion));
    if is_on_screen(before) {
        now = follow(now, track_in(last_tracks, before), min(z_before(point), farthest));
    }
    // Each resampling blurs the history a little, so a moving pixel keeps less of it.
    let oldest = settings.frames * mix(1.0, 1.0 / 3.0, saturate(4.0 * length(now.motion)));
    now.age = min(now.age + 1.0, clamp(oldest, 1.0, 63.0));
    return packed(now);
}

/// A Catmull-Rom spline from five linear samples: the corners weigh next to nothing (Jimenez, "Filmic SMAA", 2016).
fn history_at(position: vec2f) -> vec4f {
    let centre = floor(position - 0.5) + 0.5;
    let t = position - centre;
    let first = -0.5 * t * (1.0 - t) * (1.0 - t);
    let last = -0.5 * t * t * (1.0 - t);
    let middle = 1.0 - first - last;
    let between = centre + t * (0.5 + t * (2.0 - 1.5 * t)) / middle;

    let sum = tap(between) * middle.x * middle.y
        + (tap(vec2(centre.x - 1.0, between.y)) * first.x + tap(vec2(centre.x + 2.0, between.y)) * last.x) * middle.y
        + (tap(vec2(between.x, centre.y - 1.0)) * first.y + tap(vec2(between.x, centre.y + 2.0)) * last.y) * middle.x;
    return finite(sum / (middle.x + middle.y - middle.x * middle.y));
}

fn tap(position: vec2f) -> vec4f {
    return textureSampleLevel(history, linear, position / view.viewport.zw, 0.0);
}

fn to_ycocg(color: vec4f) -> vec4f {
    return vec4(color.rgb * mat3x3f(0.25, 0.5, 0.25, 0.5, 0.0, -0.5, -0.25, 0.5, -0.25), color.a);
}

fn trust_in(color: vec4f) -> f32 {
    return 1.0 / max(1.0, brightest(color.rgb) / max(settings.highlights, 0.01));
}

/// The 3x3 pixels of this frame around one.
struct Surroundings {
    mean: vec4f,
    /// Of luma, two chromas and alpha.
    deviation: vec4f,
    /// What the pixel would show with no jitter, though more softly.
    steady: vec4f,
}

fn surroundings_of(pixel: vec2i, own: vec4f) -> Surroundings {
    // Sums of differences stay exact where the picture is flat, however bright it is.
    var sum = vec4f();
    var squares = vec4f();
    var steady = vec4f();
    var total = 1e-9;
    for (var i = 0; i < 9; i++) {
        let color = finite(textureLoad(source, pixel + neighbour(i), 0));
        let difference = color - own;
        let tent = saturate(1.0 - abs(vec2f(neighbour(i)) - view.jitter));
        let weight = tent.x * tent.y * trust_in(color);
        sum += difference;
        squares += to_ycocg(difference) * to_ycocg(difference);
        steady += weight * difference;
        total += weight;
    }
    let shift = to_ycocg(sum / 9.0);
    return Surroundings(own + sum / 9.0, sqrt(max(squares / 9.0 - shift * shift, vec4f())), own + steady / total);
}

/// Draws a colour towards the mean, until it is within so many deviations.
fn clip_to(around: Surroundings, color: vec4f, deviations: f32) -> vec4f {
    // Rounding must not pass for a change of hue.
    let chroma_slack = 1e-3 * brightest(around.mean.rgb) + 0.05 * around.deviation.x;
    let room = deviations * around.deviation + vec4(0.0, chroma_slack, chroma_slack, 1e-3 * around.mean.a) + 1e-7;
    let beyond = abs(to_ycocg(color - around.mean)) / room;
    return around.mean + (color - around.mean) / max(1.0, max(brightest(beyond.xyz), beyond.w));
}

@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let own = finite(textureLoad(source, pixel, 0));
    let around = surroundings_of(pixel, own);
    let tracked = track_in(tracks, pixel);

    let deviations = max(settings.tolerance, 0.0) * mix(2.0, 1.0, saturate(2.0 * length(tracked.motion)));
    let kept = history_at(position.xy - tracked.motion);
    let past = select(clip_to(around, kept, deviations), kept, tracked.missed);
    let share = 1.0 / tracked.age;
    let present = mix(own, around.steady, share * share);
    let weights = vec2(share * trust_in(present), (1.0 - share) * trust_in(past));
    return finite(mix(past, present, weights.x / (weights.x + weights.y)));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(position.xy), 0);
}
