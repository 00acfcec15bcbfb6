// @effect Red and blue slip out of register, in opposite directions.
// @param offset_r float 0.005 0 0.05 step=0.001 How far ahead red is read, as a fraction of the screen
// @param offset_b float 0.005 0 0.05 step=0.001 How far behind blue is read
// @param angle float 0 0 6.283 step=0.01 The direction, in radians

struct Settings {
    offset_r: f32,
    offset_b: f32,
    angle: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let direction = vec2(cos(settings.angle), sin(settings.angle));
    let here = textureSample(source, source_sampler, uv);
    let ahead = textureSample(source, source_sampler, uv + direction * settings.offset_r);
    let behind = textureSample(source, source_sampler, uv - direction * settings.offset_b);
    // Colour under a transparent pixel means nothing, so it must not slip into view.
    return vec4(mix(here.r, ahead.r, ahead.a), here.g, mix(here.b, behind.b, behind.a), here.a);
}
