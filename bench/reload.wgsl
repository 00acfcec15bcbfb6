// The effect that reload.cpp edits. Each save puts the constants `gain` and `alpha` before this text.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv).rgb;
    let falloff = smoothstep(0.2, 0.8, length(uv - 0.5));
    return vec4(mix(color, sqrt(color) * gain, falloff), alpha);
}
