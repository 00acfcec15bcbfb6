// @effect phase=ldr_post Tints the picture, more strongly toward the bottom.
// @param strength float 0.6 0 1 step=0.01 How much of the tint shows
// @param tint color #ff9a5c The colour of the light

// One member for each parameter, in any order.
struct Settings {
    tint: vec4<f32>,
    strength: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

// `uv` runs from (0, 0) at the top left to (1, 1). Colours are linear light, with straight alpha.
@fragment
fn fragment(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let color = textureSample(source, source_sampler, uv);
    let tinted = color.rgb * settings.tint.rgb;
    return vec4(mix(color.rgb, tinted, settings.strength * uv.y), color.a);
}
