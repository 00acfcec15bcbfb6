// @effect sampler=linear space=srgb
// @param taps int 3
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;
struct Settings { taps: u32 }
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    var sum = vec4(0.0);
    for (var i = 0u; i < settings.taps; i++) {
        sum += textureSampleLevel(screen_texture, texture_sampler, mix(in_uv, vec2(0.5), f32(i) * 0.07), 0.0);
    }
    return sum / f32(settings.taps);
}
