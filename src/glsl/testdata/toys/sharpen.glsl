// A light effect on the frame: five taps, a curve and a vignette.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec3 step = vec3(1.0 / iResolution.xy, 0);
    vec3 around = texture(iChannel0, uv + step.xz).rgb + texture(iChannel0, uv - step.xz).rgb +
                  texture(iChannel0, uv + step.zy).rgb + texture(iChannel0, uv - step.zy).rgb;
    vec3 color = smoothstep(0.0, 1.0, texture(iChannel0, uv).rgb * 2.0 - around * 0.25);
    fragColor = vec4(color * (1.0 - dot(uv - 0.5, uv - 0.5)), 1);
}
