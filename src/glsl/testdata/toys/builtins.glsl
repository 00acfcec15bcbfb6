// Each band tries functions that WGSL lacks or defines in another way.
struct Pair { vec2 a; float list[2]; };

uvec3 scramble(uvec3 v) {
    v = v * 747796405u + 2891336453u;
    v.x += v.y * v.z; v.y ^= v.x >> 13; v.z += v.y << 7u;
    return v ^ (v >> 16);
}

vec3 band(int row, float x, vec2 at) {
    vec3 v = vec3(x, 1.0 - x, x * x) * 4.0 - 2.0;
    int n = int(at.x);
    switch (row) {
        case 0: return mod(v, 0.7) + mod(v, vec3(-0.3, 0.2, -0.5));
        case 1: return vec3(atan(v.x, v.y), atan(v.x), atan(v.z, -1.0)) / 6.3 + 0.5;
        case 2: return inverse(mat2(2, x, 0.5, 3)) * v.xy * 0.5 + 0.5 == vec2(0) ? v : vec3(inverse(mat2(2, x, 0.5, 3)) * v.xy, determinant(mat2(v, 1))) * 0.2 + 0.5;
        case 3: return inverse(mat3(3, x, 1, 0.2, 2, x, v.y, 0.4, 4)) * v * 0.4 + 0.5;
        case 4: return (inverse(mat4(4, x, 1, 0.5, 0.3, 3, x, 1, 1, 0.2, 5, v.x, v.y, 1, 0.7, 4)) * vec4(v, 1)).wxz * 0.6 + 0.5;
        case 5: return (mat3(mat2(x)) + outerProduct(v, v.zxy) / 8.0 - matrixCompMult(mat3(0.5), mat3(mat4(x)))) * vec3(0.4);
        case 6: return vec3(v * mat2x3(v, -v.zyx) * 0.05 + 0.5, (-transpose(mat3x2(v, v)))[1][n % 3] * 0.2 + 0.5);
        case 7: return vec3(scramble(uvec3(at, iFrame))) / float(0xffffffffu);
        case 8: return vec3(smoothstep(0.8, 0.2, x), clamp(v.x, 0.1, 0.9), step(0.5, x));
        case 9: { float far = 1.0 / 0.0; return vec3(min(far, x), isinf(far * (x + 1.0)), isnan(uintBitsToFloat(0x7fc00000u + uint(n)))); }
        case 10: { vec3 whole; vec3 part = modf(v, whole); return part * 0.3 + whole * 0.1 + 0.5; }
        case 11: return mix(vec3(0.2), vec3(0.9), lessThan(v, vec3(0))) * float(any(not(bvec2(x > 0.2, x < 0.9))) ^^ all(greaterThan(v, vec3(-1))));
        case 12: return vec3(normalize(v.x), reflect(v.y, 1.0), faceforward(1.0, v.x, v.z)) * 0.2 + refract(normalize(v), vec3(0, 1, 0), 0.7) * 0.2 + 0.5;
        case 13: return vec3(ivec3(n / 3 % 5, ~n & 7, (-n >> 2) & 7) + sign(n - 30) + abs(n - 40) / 16) / 12.0;
        case 14: return vec3(unpackHalf2x16(packHalf2x16(v.xy)) * 0.2 + 0.5, unpackUnorm2x16(packUnorm2x16(vec2(x))).y);
        case 15: return vec3(roundEven(v.x * 2.0), trunc(v.y * 2.0), round(v.z * 2.0 + 0.01)) * 0.1 + 0.5;
        case 16: { Pair p = Pair(v.xy, float[](x, 0.5)), q = p; q.list[n & 1] = 0.5; return vec3(p == q, q.list[0], p.list.length()) * 0.4; }
        case 17: { vec4 w = vec4(0.1); w.zx = vec2(x, 0.7); w.wyz.xy += 0.2; w[n & 3] *= 0.5; return w.xyz + w.w * 0.2; }
        case 18: return vec3(sinh(v.x) * 0.1 + 0.5, asinh(v.y) * 0.2 + 0.5, inversesqrt(x + 1.0) * exp2(-x) + log2(1.0 + x) * 0.1);
    }
    return vec3(iResolution.z * 0.5, iTimeDelta * 30.0, iDate.w * 0.1);
}

void mainImage(out vec4 color, in vec2 at) {
    color = vec4(band(int(at.y / iResolution.y * 20.0), at.x / iResolution.x, at), 1);
}
