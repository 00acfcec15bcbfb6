// @effect sampler=linear alpha=premultiplied Highlights trail streaks to one side.
// @param intensity float 0.4 0 1 step=0.01 How bright the streaks are
// @param threshold float 0.7 0 1 step=0.01 The luma above which things streak
// @param samples float 12 4 32 step=1 Taps along a streak
// @param direction float 0 0 6.283 step=0.01 From a streak toward its light, in radians
// @pass bright scale=0.5
// @pass smeared scale=0.5 source=bright
// @pass streaks entry=trail scale=0.5 source=smeared
#import lacquer::color::luma
#import lacquer::composite::add_light
#import lacquer::shapes::{ease, heading}

struct Settings {
    intensity: f32,
    threshold: f32,
    samples: f32,
    direction: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var streaks: texture_2d<f32>;

fn count() -> f32 {
    return floor(clamp(settings.samples, 1.0, 64.0));
}

/// From one tap to the next. A streak is a tenth of the screen long.
fn gap() -> vec2f {
    return heading(settings.direction) * 0.1 / count();
}

@fragment
fn bright(@location(0) uv: vec2f) -> @location(0) vec4f {
    let light = clamp(textureSample(source, source_sampler, uv), vec4(0.0), vec4(4.0));
    return light * ease(settings.threshold - 0.03, settings.threshold + 0.03, luma(light.rgb));
}

/// Smears each light over one gap, so that a streak is a line and not a row of copies.
@fragment
fn smeared(@location(0) uv: vec2f) -> @location(0) vec4f {
    let stride = 0.25 * gap();
    var sum = vec4(0.0);
    for (var i = 0; i < 4; i++) {
        sum += textureSample(source, source_sampler, uv + f32(i) * stride);
    }
    return 0.25 * sum;
}

@fragment
fn trail(@location(0) uv: vec2f) -> @location(0) vec4f {
    let taps = count();
    let stride = gap();
    var sum = vec4(0.0);
    for (var i = 0.0; i < taps; i += 1.0) {
        sum += (taps - i) * textureSample(source, source_sampler, uv + i * stride);
    }
    return sum * (2.0 / (taps * (taps + 1.0)));
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    return add_light(color, textureSample(streaks, source_sampler, uv).rgb * settings.intensity);
}
