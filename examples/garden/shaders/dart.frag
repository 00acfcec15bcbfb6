#version 100
// A bolt that flies toward u = 1, with filaments that twist behind it.
// @param origin vec2 0 0 Where it is cast from. Its tail does not show behind there
precision highp float;

#include "lib/light.glsl"

varying vec2 uv;
varying vec2 world;
varying lowp vec4 color;

uniform vec4 _Time;

void main() {
    vec2 at = (uv - vec2(0.88, 0.5)) * vec2(80.0, 20.0);
    float behind = clamp(-at.x / 70.0, 0.0, 1.0);
    float tail = smoothstep(0.0, 0.03, behind) * (1.0 - behind);

    float filaments = 0.0;
    for (int i = 0; i < 4; i++) {
        float strand = float(i);
        float twist = at.x * (0.13 + 0.035 * strand) + _Time.x * 9.42478 + 1.9 * strand;
        float sway = (2.0 + 1.1 * strand) * sqrt(behind) * sin(twist) + 0.9 * behind * sin(at.x * 0.55 + strand);
        filaments += thread(at.y - sway, 0.14) * (0.65 + 0.35 * cos(twist));
    }
    // The head is a long diamond.
    float head = 1.0 - smoothstep(0.7, 1.0, abs(at.y) / 1.3 + max(at.x / 5.0, -at.x / 13.0));
    float sheath = 0.45 * halo(at + vec2(3.0, 0.0), vec2(8.0, 3.0)) + 0.22 * tail * halo(at, vec2(60.0, 3.0));

    vec3 light = color.rgb * (sheath + filaments * sqrt(tail)) + vec3(head);
    gl_FragColor = vec4(light, color.a * smoothstep(0.0, 10.0, origin.x - world.x));
}
