// Reads on the very edges of texels, and a picture that is not turned over.
void mainImage(out vec4 stamp, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    stamp = texture(iChannel0, floor(uv * 8.0) / 8.0) * 0.5 + texture(iChannel1, uv * 2.0) * 0.5;
}
