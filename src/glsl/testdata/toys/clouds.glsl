// Value noise in octaves, warped by itself, with an integer hash.
vec2 R = vec2(1);
const mat2 TURN = mat2(1.6, 1.2, -1.2, 1.6);

float hash(ivec2 p) {
    uint n = uint(p.x) * 1597334673u ^ uint(p.y) * 3812015801u;
    return float((n * 1597334673u) >> 8) / 16777216.0;
}

float noise(vec2 p) {
    ivec2 i = ivec2(floor(p));
    vec2 f = fract(p);
    f = f * f * (3.0 - 2.0 * f);
    const ivec2 e = ivec2(1, 0);
    return mix(mix(hash(i), hash(i + e), f.x), mix(hash(i + e.yx), hash(i + e.xx), f.x), f.y);
}

float fbm(vec2 p) {
    float sum = 0.0, weight = 0.5;
    for (int i = 0; i < 5; i++) {
        sum += weight * noise(p);
        p = TURN * p;
        weight *= 0.5;
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    R = iResolution.xy;
    vec2 p = 3.0 * fragCoord / R.y + iTime * 0.2;
    float cover = fbm(p + 2.0 * vec2(fbm(p), fbm(p + 5.2)));
    fragColor = vec4(mix(vec3(0.2, 0.4, 0.8), vec3(1), smoothstep(0.35, 0.75, cover)), 1);
}
