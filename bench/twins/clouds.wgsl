// @effect space=srgb
fn hash(p: vec2i) -> f32 {
    let n = (u32(p.x) * 1597334673u) ^ (u32(p.y) * 3812015801u);
    return f32((n * 1597334673u) >> 8) / 16777216.0;
}

fn noise(p: vec2f) -> f32 {
    let i = vec2i(floor(p));
    let f = fract(p);
    let t = f * f * (3.0 - 2.0 * f);
    return mix(mix(hash(i), hash(i + vec2(1, 0)), t.x), mix(hash(i + vec2(0, 1)), hash(i + 1), t.x), t.y);
}

fn fbm(start: vec2f) -> f32 {
    var p = start;
    var sum = 0.0;
    var weight = 0.5;
    for (var i = 0; i < 5; i++) {
        sum += weight * noise(p);
        p = mat2x2(1.6, 1.2, -1.2, 1.6) * p;
        weight *= 0.5;
    }
    return sum;
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let height = uniforms.resolution.y;
    let p = 3.0 * vec2(position.x, height - position.y) / height + uniforms.time * 0.2;
    let cover = fbm(p + 2.0 * vec2(fbm(p), fbm(p + 5.2)));
    return vec4(mix(vec3(0.2, 0.4, 0.8), vec3(1.0), smoothstep(0.35, 0.75, cover)), 1.0);
}
