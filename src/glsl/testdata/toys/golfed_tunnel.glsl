// Everything in the loop's header, and nothing initialised.
#define R(a) mat2(cos(a + vec4(0, 33, 11, 0)))
void mainImage(out vec4 O, vec2 I) {
    float z, d, i;
    for (O *= i; i++ < 4e1; O += (1.2 + cos(z + vec4(0, 1, 2, 0))) / (d + .02)) {
        vec3 p = z * normalize(vec3(I + I, 0) - iResolution.xyy);
        p.z -= iTime, p.xy *= R(p.z * .2);
        for (float k /* cleared */; ++k < 4.;) p += sin(p.yzx * k) / k * .3;
        z += d = abs(2. - length(p.xy)) * .4 + .01;
    }
    O = tanh(O / 1.6e3);
}
