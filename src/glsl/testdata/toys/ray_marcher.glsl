// A lit scene of distance fields, in the style of most 3D shaders on the site.
#define AA 1
#define ZERO (min(iFrame, 0))
const int MAX_STEPS = 96;
const float FAR = 24.0;
const float PI = 3.14159265;

struct Material {
    vec3 albedo;
    float shine;
};

struct Hit {
    float dist;
    int id;
};

const Material MATERIALS[4] = Material[](Material(vec3(0.4), 4.0), Material(vec3(0.8, 0.2, 0.1), 48.0),
                                         Material(vec3(0.1, 0.4, 0.8), 16.0), Material(vec3(0.9, 0.7, 0.2), 24.0));
vec3 sun = normalize(vec3(0.6, 0.8, -0.3));
float glow = 0.0;

mat2 rot(float a) {
    float c = cos(a), s = sin(a);
    return mat2(c, -s, s, c);
}

float sdf(vec3 p, float radius) { return length(p) - radius; }
float sdf(vec3 p, vec2 torus) { return length(vec2(length(p.xz) - torus.x, p.y)) - torus.y; }
float sdf(vec3 p, vec3 box) {
    vec3 q = abs(p) - box;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float smin(float a, float b, float k) {
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
}

void nearer(inout Hit best, float dist, int id) {
    if (dist < best.dist) best = Hit(dist, id);
}

Hit scene(in vec3 p) {
    Hit best = Hit(p.y + 1.0, 0);
    vec3 q = p;
    q.xz *= rot(iTime * 0.7);
    nearer(best, smin(sdf(q, 0.7), sdf(q - vec3(0.8, 0.3, 0), vec3(0.35)) - 0.05, 0.3), 1);
    q.xy *= rot(PI / 5.0);
    nearer(best, sdf(q, vec2(1.6, 0.12)), 2);
    p.x = mod(p.x + 1.5, 3.0) - 1.5;
    nearer(best, sdf(p - vec3(0, 0, 4), vec3(0.3, 1.5, 0.3)), 3);
    return best;
}

bool march(vec3 origin, vec3 direction, out float t, out int id) {
    t = 0.0;
    id = -1;
    for (int i = 0; i < MAX_STEPS && t < FAR; i++) {
        Hit hit = scene(origin + direction * t);
        if (hit.id == 2) glow += 0.002 / (0.02 + hit.dist * hit.dist);
        if (abs(hit.dist) < 0.001 * t) {
            id = hit.id;
            return true;
        }
        t += hit.dist;
    }
    return false;
}

vec3 normal(vec3 p) {
    vec3 n = vec3(0);
    for (int i = ZERO; i < 4; i++) {
        vec3 e = 2.0 * vec3(((i + 3) >> 1) & 1, (i >> 1) & 1, i & 1) - 1.0;
        n += e * scene(p + 0.001 * e).dist;
    }
    return normalize(n);
}

float shadow(vec3 p, vec3 toward) {
    float light = 1.0, t = 0.05;
    int steps = 0;
    do {
        float h = scene(p + toward * t).dist;
        light = min(light, 8.0 * h / t);
        t += clamp(h, 0.03, 0.4);
    } while (++steps < 32 && light > 0.005);
    return clamp(light, 0.0, 1.0);
}

mat3 camera(vec3 eye, vec3 target) {
    vec3 w = normalize(target - eye), u = normalize(cross(vec3(0, 1, 0), w));
    return mat3(u, cross(w, u), w);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 total = vec3(0);
#if AA > 1
    for (int m = ZERO; m < AA; m++) {
        vec2 p = (2.0 * (fragCoord + float(m) / float(AA)) - iResolution.xy) / iResolution.y;
#else
        vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
#endif
        vec3 eye = vec3(1.0 + iMouse.x / iResolution.x, 1.3, -4);
        vec3 ray = camera(eye, vec3(0)) * normalize(vec3(p, 1.8));
        vec3 color = vec3(0.5, 0.7, 0.9) - ray.y * 0.6;
        float t;
        int id;
        if (march(eye, ray, t, id)) {
            vec3 at = eye + t * ray, n = normal(at);
            Material m = MATERIALS[id];
            if (id == 0) m.albedo *= 0.7 + 0.3 * mod(floor(at.x) + floor(at.z), 2.0);
            float lit = max(dot(n, sun), 0.0) * shadow(at, sun);
            vec3 surface = m.albedo * (0.2 + lit) + lit * pow(max(dot(reflect(ray, n), sun), 0.0), m.shine);
            color = mix(surface, color, smoothstep(6.0, FAR, t));
        }
        total += pow(color + glow * vec3(0.1, 0.3, 0.6), vec3(0.4545));
#if AA > 1
    }
    total /= float(AA);
#endif
    fragColor = vec4(total, 1);
}
