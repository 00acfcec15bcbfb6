#define QUALITY 2
#define FANCY
#define CAT(a, b) a##b
#define XCAT(a, b) CAT(a, b)
#define WIDTH 3
#define V XCAT(vec, WIDTH)
#define ONE vec3(1)
#define SQ(x) ((x) * (x))
#define TWICE(f, x) f(f(x))
#define DEFINE_WAVE(name, shape) \
    float CAT(wave_, name)(float t) { \
        return shape; /* a comment in a macro */ \
    }
#define REPEAT3(body) { const int n = 0; body } { const int n = 1; body } { const int n = 2; body }
#define NOTHING
#define NO_ARGUMENTS() 0.25
#define iTime (iTime * 2.0)
#define CALL SQ

DEFINE_WAVE(saw, fract(t))
DEFINE_WAVE(round,
            0.5 + 0.5 * sin(t * 6.0))

#if defined(FANCY) && (QUALITY * 2 > 3 || defined UNSET) && !UNSET && 0x10 >> 4 == 1
#  define GAIN 0.9f
#elif QUALITY == 1
#  error not this branch
#else
#  define GAIN this is $ not code
#endif

#define LEVEL 0.2
const float first_level = LEVEL;
#undef LEVEL
#define LEVEL 0.6

#if 0
void main() {}
#endif

void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy NOTHING;
    V c = ONE * first_level;
    REPEAT3(c[n] += wave_round(uv.x * float(n + 1) + iTime) * LEVEL * TWICE(SQ, uv.y + 0.1);)
    c.g += CALL(wave_saw(uv.x * 2.3)) * NO_ARGUMENTS();
#ifdef LEVEL
    c *= GAIN;
#endif
    color = vec4(c, float(__LINE__));
}
