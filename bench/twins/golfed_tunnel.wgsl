// @effect space=srgb
@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = uniforms.resolution;
    let ray = normalize(vec3(vec2(position.x, size.y - position.y) * 2.0 - size, -size.y));
    var light = vec3(0.0);
    var depth = 0.0;
    for (var i = 0; i < 40; i++) {
        var p = ray * depth - vec3(0.0, 0.0, uniforms.time);
        let turn = cos(p.z * 0.2 + vec4(0.0, 33.0, 11.0, 0.0));
        p = vec3(p.xy * mat2x2(turn.xy, turn.zw), p.z);
        for (var k = 1.0; k < 4.0; k += 1.0) {
            p += sin(p.yzx * k) / k * 0.3;
        }
        let gap = abs(2.0 - length(p.xy)) * 0.4 + 0.01;
        depth += gap;
        light += (1.2 + cos(depth + vec3(0.0, 1.0, 2.0))) / (gap + 0.02);
    }
    return vec4(tanh(light / 1600.0), 1.0);
}
