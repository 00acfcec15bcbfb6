// Rings that spread from a raindrop. The tint's alpha says how far ahead of the others this one is.

@fragment
fn fragment(@location(1) color: vec4f, @location(2) local: vec2f) -> @location(0) vec4f {
    let age = fract(uniforms.time / 2.0 + color.a);
    let away = length(2.0 * local - 1.0);
    let rings = 1.0 - smoothstep(0.0, 0.07, min(abs(away - 0.9 * age), abs(away - 0.9 * age + 0.3)));
    return vec4(color.rgb, rings * (1.0 - age) * (1.0 - age));
}
