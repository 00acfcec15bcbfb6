// @effect space=srgb sampler=linear
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let gap = vec3(1.0 / vec2f(textureDimensions(source)), 0.0);
    let around = textureSample(source, s, uv + gap.xz).rgb + textureSample(source, s, uv - gap.xz).rgb +
                 textureSample(source, s, uv + gap.zy).rgb + textureSample(source, s, uv - gap.zy).rgb;
    let here = textureSample(source, s, uv);
    let color = smoothstep(vec3(0.0), vec3(1.0), here.rgb * 2.0 - around * 0.25);
    return vec4(color * (1.0 - dot(uv - 0.5, uv - 0.5)), here.a);
}
