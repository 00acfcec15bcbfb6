// @effect phase=gi Ignores its source, and paints a lacquered gate in a lake at sunset, with highlights well above 1.
// @param time float 0 hidden=true clock=true wrap=6.2831853
//
// It is flat layers, from back to front. Lengths are in screen heights, with y up from the middle of the horizon.
#import lacquer::noise::{random_bytes, value_noise}
#import lacquer::shapes::{box_distance, coverage, ease}

struct Settings {
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

const horizon = 0.6;
const sun = vec2(0.0, 0.265);
const sunlight = vec3(1.0, 0.62, 0.26);

var<private> pixels: f32;  // In one unit of length.

fn inside(outline_distance: f32) -> f32 {
    return coverage(outline_distance * pixels);
}

fn fractal(p: vec2f) -> f32 {
    return 0.52 * value_noise(p) + 0.26 * value_noise(p * 2.1 + 7.0) + 0.14 * value_noise(p * 4.3 + 3.0)
        + 0.08 * value_noise(p * 9.1);
}

fn clear_sky(p: vec2f) -> vec3f {
    let away = distance(p, sun);
    var color = mix(vec3(1.0, 0.42, 0.11), vec3(0.52, 0.17, 0.24), ease(0.02, 0.42, p.y + 0.12 * p.x * p.x));
    color = mix(color, vec3(0.025, 0.1, 0.32), ease(0.2, 0.68, p.y + 0.16 * p.x * p.x));
    return color + sunlight * (0.5 * exp(-7.0 * away) + 1.6 * exp(-24.0 * away));
}

fn sky(p: vec2f) -> vec3f {
    let away = distance(p, sun);
    let overhead = vec2(p.x * 1.5, 5.2) / (p.y + 0.45);
    let cloud = fractal(overhead + vec2(4.0, 9.0));
    let lit = saturate(0.45 + 5.0 * (cloud - fractal(overhead + vec2(4.0, 9.16))));
    let shade = mix(vec3(0.17, 0.09, 0.22), vec3(1.0, 0.42, 0.27), lit) + sunlight * exp(-5.0 * away);
    let clouded = mix(clear_sky(p), shade, ease(0.47, 0.68, cloud) * ease(0.1, 0.3, p.y));
    return clouded + vec3(5.0, 4.0, 2.2) * inside(away - 0.048);
}

fn volcano(behind: vec3f, p: vec2f) -> vec3f {
    let x = p.x - 0.56;
    let gullies = fractal(vec2(x / (0.46 - p.y) * 7.0, p.y * 12.0));
    let top = min(0.39 * exp(-3.3 * abs(x)), 0.335) + 0.012 * (value_noise(vec2(x * 45.0, 2.0)) - 0.5);
    let lit = ease(-0.25, 0.25, gullies - 0.55 - 0.5 * x / (0.46 - p.y));
    let rock = mix(vec3(0.06, 0.06, 0.17), vec3(0.24, 0.11, 0.19), lit);
    let snow = mix(vec3(0.27, 0.3, 0.56), vec3(1.0, 0.7, 0.6), lit);
    let slope = mix(rock, snow, inside(0.13 + 0.19 * gullies - p.y));
    return mix(behind, mix(vec3(0.62, 0.25, 0.2), slope, ease(-0.06, 0.19, p.y)), inside(0.7 * (p.y - top)));
}

fn ridge(behind: vec3f, p: vec2f, height: f32, seed: f32, color: vec3f) -> vec3f {
    let top = height * (0.3 + fractal(vec2(p.x * 4.0, seed)));
    let rock = color * (0.75 + 0.5 * value_noise(vec2(p.x * 34.0 + p.y * 30.0, p.y * 26.0 + seed)));
    let misty = mix(rock, vec3(0.7, 0.3, 0.2), 0.45 * saturate(1.0 - p.y / max(top, 1e-3)));
    return mix(behind, misty, inside(p.y - top));
}

fn pines(behind: vec3f, p: vec2f, spacing: f32, tallest: f32, color: vec3f) -> vec3f {
    let across = p.x / spacing + 100.0;
    let luck = random_bytes(vec3(u32(across), 1u, 2u));
    let height = tallest * (0.55 + 0.45 * luck.x) * ease(0.25, 0.85, abs(p.x - 0.12));
    let x = (fract(across) - 0.5) * spacing;
    let tiers = 0.62 + 0.38 * fract(-p.y * 2.4 / spacing + luck.y);
    let tree = abs(x) - min(0.27 * (height - p.y), 0.7 * spacing) * tiers;
    let needles = color * (0.6 + 0.8 * luck.z) * (0.4 + 0.9 * tiers) * select(0.7, 1.5, x * p.x < 0.0);
    return mix(behind, needles, max(inside(tree) * inside(p.y - height), inside(p.y - 0.12 * height)));
}

fn land(p: vec2f) -> vec3f {
    var color = volcano(sky(p), p);
    color = ridge(color, p, 0.26 * ease(-0.5, 0.75, -p.x), 3.0, vec3(0.26, 0.11, 0.22));
    color = ridge(color, p, 0.035 + 0.14 * ease(0.0, 0.9, -p.x), 8.0, vec3(0.07, 0.07, 0.17));
    color = pines(color, p, 0.023, 0.11, vec3(0.025, 0.085, 0.085));
    return pines(color, p, 0.047, 0.16, vec3(0.02, 0.085, 0.03));
}

/// A round beam, `across` running from -1 to 1 over its width.
fn lacquered(paint: vec3f, across: f32) -> vec3f {
    let gloss = exp(-40.0 * (across - 0.5) * (across - 0.5));
    return paint * (0.2 + 0.8 * ease(-1.2, 0.7, across)) + sunlight * 0.42 * gloss;
}

fn beam(behind: vec4f, p: vec2f, half_size: vec2f, paint: vec3f) -> vec4f {
    return mix(behind, vec4(lacquered(paint, -p.y / half_size.y), 1.0), inside(box_distance(p, half_size, 0.0)));
}

/// `p` is from the middle of its waterline.
fn gate(p: vec2f) -> vec4f {
    const red = vec3(0.78, 0.04, 0.012);
    const black = vec3(0.012, 0.02, 0.028);
    let x = abs(p.x);
    var layers = beam(vec4(0.0), vec2(x, p.y - 0.4), vec2(0.27, 0.015), red);
    let post = (0.2 - 0.06 * p.y - x) / (0.025 - 0.012 * p.y + 0.005 * step(p.y, 0.07));
    let post_paint = lacquered(select(red, black, p.y < 0.07), post);
    layers = mix(layers, vec4(post_paint, 1.0), inside(max(0.022 * (abs(post) - 1.0), abs(p.y - 0.25) - 0.25)));
    let plaque = box_distance(vec2(x, p.y - 0.452), vec2(0.022, 0.04), 0.003);
    layers = mix(layers, vec4(mix(vec3(0.95, 0.6, 0.12), black, inside(plaque + 0.005)), 1.0), inside(plaque));
    let lintel = p.y - 0.5 - 0.9 * x * x * x;
    layers = beam(layers, vec2(x - 0.4 * lintel, lintel), vec2(0.29, 0.016), red);
    let roof = lintel - 0.026;
    return beam(layers, vec2(x - 0.6 * roof, -roof), vec2(0.32, 0.011), black);
}

fn lantern(p: vec2f, size: f32) -> vec4f {
    let q = p / size - vec2(0.0, 1.3);
    let from_flame = q + vec2(0.0, 0.3);
    let paper = vec3(0.8, 0.29, 0.06) + vec3(3.6, 2.4, 0.9) * exp(-3.5 * dot(from_flame, from_flame));
    let pane = inside(size * box_distance(q, vec2(0.68, 0.92), 0.05));
    let raft = box_distance(q + vec2(0.0, 1.15), vec2(1.1, 0.15), 0.05);
    let frame = inside(size * min(box_distance(q, vec2(0.8, 1.05), 0.05), raft));
    return vec4(mix(vec3(0.04, 0.012, 0.006), paper, pane), 1.0) * frame;
}

/// A glossy ball that floats a little low in the water.
fn ball(p: vec2f, radius: f32, paint: vec3f) -> vec4f {
    let q = p / radius - vec2(0.0, 0.85);
    let normal = vec3(q, sqrt(saturate(1.0 - dot(q, q))));
    let light = normalize(vec3(-0.55, 0.65, 0.5));
    let mirrored = 2.0 * normal.z * normal - vec3(0.0, 0.0, 1.0);
    let grazing = 1.0 - normal.z;
    let surroundings = clear_sky(vec2(0.6, abs(mirrored.y) * 0.6)) * (0.3 + 0.7 * ease(-0.1, 0.1, mirrored.y));
    let body = paint * (0.08 + saturate(dot(normal, light)));
    let color = mix(body, surroundings, 0.06 + 0.8 * grazing * grazing * grazing)
        + vec3(4.0, 3.4, 2.6) * exp(120.0 * (dot(mirrored, light) - 1.0));
    return vec4(color, 1.0) * inside(radius * (length(q) - 1.0));
}

/// Where to look on a thing that stands at `foot`: below its waterline, that is its rippled mirror image.
fn on_water(p: vec2f, foot: vec2f, ripple: vec2f) -> vec2f {
    let q = p - foot;
    let seen = q + ripple * saturate(-q.y * vec2(25.0, 12.0));
    return vec2(seen.x, abs(seen.y));
}

fn place(behind: vec3f, thing: vec4f, reflected: bool) -> vec3f {
    let seen = thing * select(vec4(1.0), vec4(0.42, 0.46, 0.5, 0.8), reflected);
    return seen.rgb + behind * (1.0 - seen.a);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(source));
    pixels = size.y;
    let p = vec2(position.x - 0.5 * size.x, horizon * size.y - position.y) / size.y;

    let depth = max(-p.y, 0.0);
    let surface = vec2(p.x * 2.2, 9.0) / (depth + 0.14) + 0.5 * vec2(cos(settings.time), sin(settings.time));
    let swell = vec2(value_noise(surface * 1.7), value_noise(surface * vec2(1.3, 2.9) + 40.0)) - 0.5;
    let ripple = swell * vec2(0.022, 0.05);

    var color = land(on_water(p, vec2(0.0), ripple));
    if p.y < 0.0 {
        let steepness = ease(0.0, 0.42, depth + 0.2 * swell.y);
        color = mix(color * vec3(0.7, 0.72, 0.8), vec3(0.002, 0.055, 0.095), 0.1 + 0.72 * steepness);
    }

    color = place(color, gate(on_water(p, vec2(0.0, -0.06), ripple)), p.y < -0.06);
    for (var i = 0u; i < 7u; i++) {
        let along = f32(i) / 6.0;
        let astray = 0.17 * along * cos(f32(i) * 2.6) + 0.04 * cos(f32(i) * 3.0);
        let foot = vec2(-0.33 - 0.3 * along + astray, -0.025 - 0.26 * along * along);
        let scale = 0.005 - 0.12 * foot.y;
        color = place(color, lantern(on_water(p, foot, ripple), scale), p.y < foot.y);
    }
    color = place(color, ball(on_water(p, vec2(0.4, -0.15), ripple), 0.045, vec3(0.95, 0.58, 0.03)), p.y < -0.15);
    color = place(color, ball(on_water(p, vec2(0.73, -0.2), ripple), 0.062, vec3(0.04, 0.13, 0.85)), p.y < -0.2);
    color = place(color, ball(on_water(p, vec2(0.55, -0.28), ripple), 0.09, vec3(0.01, 0.55, 0.36)), p.y < -0.28);
    return vec4(color, 1.0);
}
