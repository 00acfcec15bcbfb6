// Spellings of WebGL 1, and names that later versions took for themselves.
#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif

varying vec2 v_uv;
uniform sampler2D texture;
uniform float time;
uniform vec2 resolution;
uniform float weights[3];
uniform float smooth; // = 0.25
uniform bool invert;

float round(float x) { return floor(x + 0.75); }
mat2 inverse(mat2 m) { return mat2(m[1][1], -m[0][1], -m[1][0], m[0][0]); }

void main() {
    vec4 buffer = vec4(0.0);
    for (int i = 0; i < 3; i++) {
        vec4 sample = texture2D(texture, v_uv + vec2(0.0, float(i) * 2.0) / resolution);
        buffer += sample * weights[i];
    }
    vec2 turned = inverse(mat2(1.0, smooth, 0.0, 1.0)) * gl_FragCoord.xy / resolution;
    buffer.b = round(turned.y * 4.0 + sin(time)) / 6.0;
    gl_FragColor = buffer;
    if (invert) gl_FragColor.rg = 1.0 - gl_FragColor.rg;
}
