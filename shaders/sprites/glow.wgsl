// A soft, round light that fills its quad.

@fragment
fn fragment(@location(1) color: vec4f, @location(2) local: vec2f) -> @location(0) vec4f {
    let away = 2.0 * local - 1.0;
    let reach = saturate(1.0 - dot(away, away));
    return vec4(color.rgb, color.a * reach * reach / (1.0 + 24.0 * dot(away, away)));
}
