// @effect sampler=linear alpha=premultiplied Soft focus: light parts glow, and colours fade a little.
// @param intensity float 0.4 0 1 step=0.01 How strong the glow is
// @param blur_radius float 3 1 10 step=0.1 A fifth of its width, in pixels
// @param threshold float 0.5 0 1 step=0.01 The luma above which things glow
// @pass bright size=cells
// @pass haze entry=blur size=cells source=bright
#import lacquer::color::{luma, with_saturation}
#import lacquer::composite::add_light
#import lacquer::shapes::ease

struct Settings {
    intensity: f32,
    blur_radius: f32,
    threshold: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var haze: texture_2d<f32>;

fn cells(input_size: vec2f) -> vec2f {
    return input_size / clamp(settings.blur_radius, 1.0, 256.0);
}

fn glowing(uv: vec2f) -> vec4f {
    let color = textureSample(source, source_sampler, uv);
    return saturate(color) * ease(settings.threshold - 0.05, settings.threshold + 0.05, luma(color.rgb));
}

@fragment
fn bright(@location(0) uv: vec2f) -> @location(0) vec4f {
    let quarter = 0.25 * settings.blur_radius / vec2f(textureDimensions(source));
    let other = vec2(quarter.x, -quarter.y);
    return 0.25 * (glowing(uv + quarter) + glowing(uv - quarter) + glowing(uv + other) + glowing(uv - other));
}

/// Nine bilinear taps cover 5x5 cells. The outermost count for less, as shrinking and enlarging also blur.
@fragment
fn blur(@location(0) uv: vec2f) -> @location(0) vec4f {
    let stride = 1.42 / vec2f(textureDimensions(source));
    var sum = vec4(0.0);
    for (var i = 0; i < 9; i++) {
        let tap = vec2f(vec2(i % 3, i / 3) - 1);
        let weight = 0.22 + 0.17 * abs(tap);
        sum += weight.x * weight.y * textureSample(source, source_sampler, uv + tap * stride);
    }
    return sum;
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let faded = vec4(with_saturation(color.rgb, 1.0 - 0.3 * settings.intensity), color.a);
    let lit = add_light(faded, textureSample(haze, source_sampler, uv).rgb * settings.intensity);
    return vec4(clamp(lit.rgb, vec3(0.0), vec3(lit.a)), lit.a);
}
