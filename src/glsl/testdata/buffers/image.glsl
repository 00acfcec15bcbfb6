void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    color = texture(iChannel1, uv);
    color.g += texture(iChannel2, uv).r * 0.5;
    color.b = (LOAD(iChannel0, at).y - 100000.0) / 8.0;
}
