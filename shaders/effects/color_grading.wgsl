// @effect space=srgb Brightness, contrast, saturation, gamma and white balance, in that order.
// @param brightness float 1 0 3 step=0.01 Gain
// @param contrast float 1 0 3 step=0.01 Spread about mid-grey
// @param saturation float 1 0 3 step=0.01 0 is grey
// @param gamma float 1 0.1 3 step=0.01 Above 1 lifts the shadows
// @param temperature float 0 -1 1 step=0.01 From blue to red
// @param tint float 0 -1 1 step=0.01 From magenta to green
#import lacquer::color::luma

struct Settings {
    brightness: f32,
    contrast: f32,
    saturation: f32,
    gamma: f32,
    temperature: f32,
    tint: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let spread = (color.rgb * settings.brightness - 0.5) * settings.contrast + 0.5;
    let saturated = mix(vec3(luma(spread)), spread, settings.saturation);
    let curved = pow(max(saturated, vec3(0.0)), vec3(1.0 / max(settings.gamma, 0.01)));
    let balance = 0.1 * vec3(settings.temperature, settings.tint, -settings.temperature);
    return vec4(saturate(curved + balance), color.a);
}
