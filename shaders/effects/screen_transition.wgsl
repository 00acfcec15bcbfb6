// @effect space=srgb sampler=linear alpha=premultiplied Goes from an outgoing picture to the live one.
// @param progress float 1 0 1 step=0.01 From the outgoing picture to the live one
// @param mode float 0 0 3 step=1 0 dissolves, 1 wipes, 2 slides and 3 opens a circle
// @param direction float 0 0 3 step=1 A wipe travels right, left, down or up. A slide moves the other way
// @param smoothness float 0.03 0 0.5 step=0.01 Half the width of the edge, as a fraction of the screen
// @param color_r float 0 hidden=true The red of a line on the edge; black draws none
// @param color_g float 0 hidden=true The line's green
// @param color_b float 0 hidden=true The line's blue
// @image outgoing What to start from. If none, the last frame that ran at a progress of 1, or else black
// @pass frozen entry=freeze frozen=previous.frozen
// @pass has_frozen entry=remember size=1x1 has_frozen=previous.has_frozen
// @pass output frozen=previous.frozen has_frozen=previous.has_frozen
#import lacquer::composite::atop
#import lacquer::shapes::ease

struct Settings {
    progress: f32,
    mode: f32,
    direction: f32,
    smoothness: f32,
    color_r: f32,
    color_g: f32,
    color_b: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var outgoing: texture_2d<f32>;
@group(0) @binding(4) var frozen: texture_2d<f32>;
@group(0) @binding(5) var has_frozen: texture_2d<f32>;

const dissolve = 0.0;
const wipe = 1.0;
const slide = 2.0;

/// The last frame at a progress of 1.
@fragment
fn freeze(@location(0) uv: vec2f) -> @location(0) vec4f {
    if settings.progress >= 1.0 {
        return textureSample(source, source_sampler, uv);
    }
    return textureSample(frozen, source_sampler, uv);
}

/// Whether there has been such a frame.
@fragment
fn remember() -> @location(0) vec4f {
    return max(textureLoad(has_frozen, vec2(0), 0), vec4(f32(settings.progress >= 1.0)));
}

fn leaving(uv: vec2f, live: vec4f) -> vec4f {
    if any(textureDimensions(outgoing) > vec2(1u)) || textureLoad(outgoing, vec2(0), 0).a > 0.0 {
        return textureSampleLevel(outgoing, source_sampler, uv, 0.0);
    }
    if textureLoad(has_frozen, vec2(0), 0).a > 0.0 {
        return textureSampleLevel(frozen, source_sampler, uv, 0.0);
    }
    return vec4(0.0, 0.0, 0.0, live.a);
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    if settings.progress >= 1.0 {
        return color;
    }
    let size = vec2f(textureDimensions(source));
    let progress = max(settings.progress, 0.0);
    let eased = ease(0.0, 1.0, progress);
    let mode = round(settings.mode);
    if mode <= dissolve {
        return mix(leaving(uv, color), color, eased);
    }

    let direction = clamp(round(settings.direction), 0.0, 3.0);
    let travel = select(vec2(1.0, 0.0), vec2(0.0, 1.0), direction >= 2.0) * (1.0 - 2.0 * (direction % 2.0));
    let along = dot(uv - 0.5, travel) + 0.5;
    if mode == slide {
        let arriving = textureSampleLevel(source, source_sampler, fract(uv + travel * eased), 0.0);
        return select(leaving(uv + travel * eased, arriving), arriving, along + eased >= 1.0);
    }

    // The edge starts and ends just out of sight.
    let reached = select(length((uv - 0.5) * size) / length(0.5 * size), along, mode == wipe);
    let feather = max(settings.smoothness, 1.0 / max(size.x, size.y));
    let past = (mix(-feather, 1.0 + feather, progress) - reached) / feather;
    let line = vec3(settings.color_r, settings.color_g, settings.color_b);
    let line_cover = f32(any(line > vec3(0.0))) * (1.0 - ease(0.0, 1.0, abs(past)));
    return atop(vec4(line, 1.0) * line_cover, mix(leaving(uv, color), color, ease(-1.0, 1.0, past)));
}
