// fragCoord, gl_FragCoord, dFdy and every way to read a channel must agree on which way is up.
vec4 tap(sampler2D image, vec2 uv) { return texture(image, uv); }
float height(sampler2D image, vec2 uv) { return tap(image, uv).g; }

void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    vec4 slopes = vec4(dFdy(at.y) * 0.3 + 0.5, dFdy(uv.y * uv.y) * 20.0, dFdx(at.x) * fwidth(at.y) * 0.4, 1);
    switch (int(uv.x * 8.0)) {
        case 0: color = vec4(uv, gl_FragCoord.y / iResolution.y, 1); break;
        case 1: color = slopes; break;
        case 2: color = tap(iChannel0, uv) * height(iChannel1, uv * 0.7); break;
        case 3: color = texelFetch(iChannel0, ivec2(at) / 2 + ivec2(0, 5), 0); break;
        case 4: color = textureOffset(iChannel0, uv, ivec2(3, -8)); break;
        case 5: color = textureProj(iChannel0, vec3(uv, 2)) * 0.5 + textureLod(iChannel1, uv.yx, 0.0) * 0.5; break;
        case 6: color = textureGrad(iChannel1, at / iChannelResolution[1].xy, vec2(0), vec2(0)); break;
        default: color = texelFetchOffset(iChannel1, ivec2(uv * vec2(textureSize(iChannel1, 0) - 4)), 0, ivec2(1, 3));
    }
}
