// A tour of the language: every kind of declaration, statement and expression, in three stages.
enable f16;
requires pointer_composite_access;
diagnostic(off, derivative_uniformity);

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput
#import lacquer::color::{luma, srgb_to_linear as decode}
#define TAPS 4

/* Comments /* nest */, and may hold anything: ✓ */
const π = 3.14159265358979;
const TAU = 2 * π;
const WEIGHTS = array(0.4, 0.25, 0.1, 0.05);
const CORNERS = array<vec2f, 3>(vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
const SUN = Light(normalize(vec3(1, 2, 3)), 2.5, mat2x2(1, 0, 0, 1));
const_assert #{TAPS} <= 4 && TAU > 6;

alias Color = vec4<f32>;
alias Histogram = array<atomic<u32>, 1 << 6>;

override exposure: f32 = 1.0;
@id(7) override tile = 8u;
override gain = exposure * 2;

struct Light {
    direction: vec3f,
    strength: f32,
    spread: mat2x2f,
}

struct Settings {
    tint: Color,
    @align(16) light: Light,
    @size(32) offsets: vec2<i32>,
    @align(16) rows: array<vec4f, 3>,
    view: mat4x4<f32>,
    mode: u32,
}

struct Particles {
    count: atomic<i32>,
    items: array<vec4h>,
}

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    @location(0) @interpolate(perspective, centroid) uv: vec2f,
    @location(1) @interpolate(flat) index: u32,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(1) @binding(0) var<storage, read_write> particles: Particles;
@group(1) @binding(1) var shadow: texture_depth_2d_array;
@group(1) @binding(2) var compare: sampler_comparison;
@group(1) @binding(3) var output: texture_storage_2d<rgba16float, write>;

var<private> seed: u32 = 0x9E3779B9u;
var<workgroup> histogram: Histogram;
var<workgroup> cache: array<f32, tile>;

fn random() -> f32 {
    seed ^= seed << 13u;
    seed ^= seed >> 17;
    seed = (seed * 747796405u) + (~seed & 0xFFu);
    return bitcast<f32>((seed >> 9u) | 0x3F800000u) - 1;
}

fn swap(a: ptr<function, vec2f>, b: ptr<function, vec2f>) {
    let kept = *a;
    *a = *b;
    b.x = kept.x;
    (*b)[1] = kept.g;
}

@must_use
fn blur(source: texture_2d<f32>, with: sampler, uv: vec2f) -> Color {
    let step = 1.0 / vec2f(textureDimensions(source));
    var sum: Color;
    for (var i = 0; i < #{TAPS}; i++) {
        if i == 2 && settings.mode != 0u { continue; }
        sum += WEIGHTS[i] * textureSample(source, with, uv + step * f32(i), vec2(1, -1));
    }
    return sum;
}

fn classify(x: i32) -> i32 {
    switch x {
        case -2147483648, -1: { return -1; }
        case 0 { }
        case 7, default: {
            if x % 2 == 0 { break; } else if x > 100 { return 100; } else { return -(-x); }
        }
    }
    var steps = 0;
    var n = x;
    loop {
        let is_even = (n & 1) == 0;
        if is_even { n /= 2; continue; }
        n = 3 * n + 1;
        continuing {
            steps += select(2, 1, is_even);
            break if n <= 1 || steps > 64;
        }
    }
    while steps > 8 { steps--; }
    loop {
        if steps < 4 { return steps; }
        steps -= 3;
    }
}

fn shade(normal: vec3f, light: Light) -> f32 {
    let length = max(dot(normal, light.direction), 0);
    {
        let length = length * light.strength;
        let parts = modf(length);
        var scale = frexp(vec2(length, 8));
        scale.exp.x -= 1;
        return parts.fract + ldexp(scale.fract.x, scale.exp.x) + determinant(light.spread * SUN.spread);
    }
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = CORNERS[index];
    return Varyings(settings.view * vec4(corner, 0, 1), corner * 0.5 + 0.5, index);
}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) Color {
    var uv = in.uv;
    var other = uv.yx;
    swap(&uv, &other);
    if uv.x < 0 { discard; }
    var color = blur(image, smooth_sampler, uv);
#ifdef TAPS
    if luma(color.rgb) > random() {
        color = vec4(decode(color.rgb) * fwidth(uv.x), color.a);
    }
#else
    not even WGSL $
#endif
    let lit = textureSampleCompare(shadow, compare, uv, 0, 0.5) * shade(vec3(uv, 1e-3), settings.light);
    _ = textureLoad(image, vec2<i32>(in.position.xy) + settings.offsets, 0);
    let inside = select((uv.x < 1), (uv.y > 0), any(uv < other));
    return color * settings.tint * lit * gain * f32(inside) + settings.rows[classify(i32(uv.x * TAU))];
}

@compute @workgroup_size(tile, 1)
fn gather(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let items = &particles.items;
    cache[lane] = f32(items[id.x % arrayLength(items)].x * 0.5h);
    atomicAdd(&histogram[pack4x8unorm(vec4(cache[lane])) & 63], 1u);
    workgroupBarrier();
    let exchange = atomicCompareExchangeWeak(&particles.count, 0, i32(atomicLoad(&histogram[lane])));
    if exchange.exchanged {
        textureStore(output, id.xy, vec4(cache[0], 0x1p-3, .5, f32(exchange.old_value)));
    }
}
