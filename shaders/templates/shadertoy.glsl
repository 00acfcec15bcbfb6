// Bands of colour that bend round the pointer. Drag in the picture to move them.
// @param speed float 1 0 4 How fast they drift
// @param bands float 9 1 30 How many there are
// @param glow color #ff9a5c The light at the centre

// `at` is in pixels from the bottom left. Colours are sRGB, as on ShaderToy.
void mainImage(out vec4 color, in vec2 at) {
    vec2 centre = iMouse.x > 0.0 ? iMouse.xy : 0.5 * iResolution.xy;
    vec2 p = (at - centre) / iResolution.y;
    float time = iTime * speed;

    float away = length(p);
    for (float octave = 1.0; octave < 5.0; octave++) {
        p += 0.25 / octave * sin(2.5 * octave * p.yx + time + octave);
    }
    float wave = 0.5 + 0.5 * sin(bands * (p.x + p.y));
    vec3 ink = mix(vec3(0.1, 0.07, 0.3), vec3(0.95, 0.3, 0.5), wave * wave);
    ink = mix(ink, vec3(0.1, 0.65, 0.75), 1.0 - smoothstep(0.0, 0.3, wave));

    color = vec4(ink * exp(-away) + 0.8 * glow.rgb * exp(-5.0 * away), 1.0);
}
