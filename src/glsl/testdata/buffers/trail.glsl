// Drifts up and around the edges, and takes in this frame's cells and the last frame's last buffer.
void mainImage(out vec4 trail, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    trail = texture(iChannel0, uv - vec2(0.75, 2.5) / iResolution.xy) * 0.8;
    trail.r += texture(iChannel1, uv).x * 0.2;
    trail.g += texture(iChannel2, uv).g * 0.1;
}
