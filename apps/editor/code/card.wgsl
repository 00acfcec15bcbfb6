// @effect space=srgb A piece of an interface, to try filters and morphs on.
// @param backdrop float 0 0 1 How much of a wall shows behind it

fn box(p: vec2f, centre: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let q = abs(p - centre) - half_size + radius;
    return length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - radius;
}

fn line_of_text(p: vec2f, y: f32, width: f32, thickness: f32) -> f32 {
    return box(p, vec2(width / 2.0 - 0.1, y), vec2(width, thickness) / 2.0, thickness / 2.0);
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let unit = min(uniforms.resolution.x / 1.5, uniforms.resolution.y);
    let p = (uv - 0.5) * uniforms.resolution / unit;

    let sky = mix(vec3(0.33, 0.3, 0.78), vec3(1.0, 0.58, 0.4), smoothstep(-0.25, 0.15, p.y));
    let sunny = mix(sky, vec3(1.0, 0.92, 0.66), saturate(0.5 - (distance(p, vec2(-0.3, 0.02)) - 0.07) * unit));
    let hill = saturate(0.5 + (p.y - 0.1 - 0.035 * sin(14.0 * p.x)) * unit);
    let cover = mix(sunny, vec3(0.13, 0.16, 0.33), hill);

    var color = mix(vec3(0.97, 0.96, 0.94), vec3(0.85, 0.87, 0.93), p.y + 0.5);
    color = mix(color, cover, saturate(0.5 - box(p, vec2(-0.34, 0.0), vec2(0.18, 0.25), 0.03) * unit));
    color = mix(color, vec3(0.12, 0.13, 0.18), saturate(0.5 - line_of_text(p, -0.2, 0.42, 0.05) * unit));
    var words = min(line_of_text(p, -0.09, 0.6, 0.022), line_of_text(p, -0.03, 0.54, 0.022));
    words = min(words, line_of_text(p, 0.03, 0.33, 0.022));
    color = mix(color, vec3(0.53, 0.56, 0.64), saturate(0.5 - words * unit));
    color = mix(color, vec3(0.91, 0.42, 0.28), saturate(0.5 - line_of_text(p, 0.195, 0.3, 0.11) * unit));
    color = mix(color, vec3(0.16, 0.66, 0.6), saturate(0.5 - (distance(p, vec2(0.29, 0.195)) - 0.055) * unit));

    let card = saturate(0.5 - box(p, vec2(0.0), vec2(0.58, 0.31), 0.06) * unit);
    let wall = mix(vec3(0.05, 0.3, 0.36), vec3(0.1, 0.1, 0.28), (uv.x + uv.y) / 2.0);
    return vec4(mix(color, wall, backdrop * (1.0 - card)), max(card, backdrop));
}
