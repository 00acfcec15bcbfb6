// Bands of colour that bend round the pointer. Drag in the picture to move them.
// @param speed float 1 0 4 How fast they drift
// @param bands float 5 1 20 How many there are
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
    vec3 ink = 0.45 + 0.4 * cos(2.6 * wave + vec3(3.4, 2.8, 1.9));

    color = vec4(ink * exp(-away) + glow.rgb * exp(-5.0 * away), 1.0);
}
