// @effect sampler=linear A true Gaussian blur, at about the same cost for any size.
// @param sigma float 2 0.1 20 step=0.1 The standard deviation, in pixels
// @param kernel_size int 9 hidden=true Has no effect: the kernel is as wide as sigma needs
//
// A blurred image has no fine detail, so it is worked out only on a grid whose spacing grows with sigma, and a spline
// fills in the rest. Each filter on the way blurs a little; the Gaussian itself is narrowed by just that much.
//
// @pass squat size=squat_size when=is_wide
// @pass quarter size=quarter_size when=is_wide source=squat
// @pass columns size=columns_size source=quarter
// @pass grid size=grid_size when=uses_grid source=columns
// @pass output when=is_visible source=grid
#import lacquer::color::{premultiply, unpremultiply}
#import lacquer::filtering::{sample_spline, shrink_line, shrink_weights}

struct Settings {
    sigma: f32,
    kernel_size: u32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

/// Texels that the smaller images have beyond each edge, so that the edge pixels extend outward exactly.
const margin = 2.0;
/// In standard deviations. What lies further out is under a thirtieth of a percent.
const reach = 3.6;

fn sigma() -> f32 { return min(settings.sigma, 1024.0); }
fn is_visible(size: vec2f) -> bool { return sigma() > 0.05; }
fn uses_grid(size: vec2f) -> bool { return sigma() >= 1.5; }
fn is_wide(size: vec2f) -> bool { return sigma() >= 8.0; }

/// Of the grid, in pixels.
fn spacing() -> f32 { return select(1.0, 0.9 * sigma(), uses_grid(vec2f())); }

fn quarter_size(size: vec2f) -> vec2f { return ceil(size / 4.0) + 2.0 * margin; }
fn squat_size(size: vec2f) -> vec2f { return vec2(size.x, quarter_size(size).y); }
fn grid_size(size: vec2f) -> vec2f { return ceil(size / spacing()) + 2.0 * margin; }
fn columns_size(size: vec2f) -> vec2f {
    return vec2(select(size.x, quarter_size(size).x, is_wide(size)), grid_size(size).y);
}

/// Pixels for each texel of what the Gaussian reads.
fn texel_size() -> f32 { return select(1.0, 4.0, is_wide(vec2f())); }

/// From a position on the grid to one among those texels.
fn from_grid(position: f32) -> f32 {
    return (position - margin) * spacing() / texel_size() + select(0.0, margin, is_wide(vec2f()));
}

/// Steps along a Gaussian with two multiplications for each texel (Turkowski, "Incremental Computation of the
/// Gaussian", 2007).
struct Walk {
    at: f32,  // The centre of the next texel.
    end: f32,
    weight: f32,
    ratio: f32,
    ratio_step: f32,
}

fn start_walk(centre: f32) -> Walk {
    let others = select(0.0, spacing() * spacing() / 3.0, uses_grid(vec2f())) + select(0.0, 4.0, is_wide(vec2f()));
    let deviation = max(sqrt(sigma() * sigma() - others) / texel_size(), 0.2);
    let k = -0.5 / (deviation * deviation);
    let radius = max(reach * deviation, 0.5);
    let at = ceil(centre - radius - 0.5) + 0.5;
    let x = at - centre;
    return Walk(at, centre + radius, exp(k * x * x), exp(k * (2.0 * x + 1.0)), exp(2.0 * k));
}

fn next_weight(walk: ptr<function, Walk>) -> f32 {
    let weight = (*walk).weight;
    (*walk).at += 1.0;
    (*walk).weight *= (*walk).ratio;
    (*walk).ratio *= (*walk).ratio_step;
    return weight;
}

/// One linear sample that stands for two texels.
struct Pair {
    at: f32,
    weight: f32,
}

fn next_pair(walk: ptr<function, Walk>) -> Pair {
    let at = (*walk).at;
    let first = next_weight(walk);
    let second = next_weight(walk);
    return Pair(at + second / max(first + second, 1e-30), first + second);
}

/// Along `axis`, which is (1, 0) or (0, 1). Three samples in each round keep the memory busy.
fn blur_line(centre: vec2f, axis: vec2f) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    var walk = start_walk(dot(centre, axis));
    var sum = vec4f();
    var total = 0.0;
    while walk.at <= walk.end {
        for (var i = 0; i < 3; i++) {
            let pair = next_pair(&walk);
            sum += pair.weight * textureSample(source, linear, select(centre, vec2(pair.at), axis == vec2(1.0)) * texel);
            total += pair.weight;
        }
    }
    return sum / total;
}

// The first pass to read the picture premultiplies it, which saves a pass for that alone.

@fragment
fn squat(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let top = (vec2i(position.xy) - vec2(0, i32(margin) + 1)) * vec2(1, 4);
    var sum = vec4f();
    for (var i = 0; i < 12; i++) {
        sum += shrink_weights(i % 4, 4)[i / 4] * premultiply(textureLoad(source, top + vec2(0, i), 0));
    }
    return sum;
}

@fragment
fn quarter(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return shrink_line(source, linear, position.xy - vec2(margin, 0.0), vec2(1.0, 0.0), 4);
}

@fragment
fn columns(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let centre = vec2(position.x, from_grid(position.y));
    let quick = blur_line(centre, vec2(0.0, 1.0));
    if is_wide(vec2f()) || abs(quick.a - 1.0) < 1e-4 {
        return quick;
    }
    // Something here is not opaque, and a linear sample would mix in the colour that it hides.
    var walk = start_walk(centre.y);
    var sum = vec4f();
    var total = 0.0;
    for (var pixel = vec2i(vec2(centre.x, walk.at - 0.5)); walk.at <= walk.end; pixel.y++) {
        let weight = next_weight(&walk);
        sum += weight * premultiply(textureLoad(source, pixel, 0));
        total += weight;
    }
    return sum / total;
}

@fragment
fn grid(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blur_line(vec2(from_grid(position.x), position.y), vec2(1.0, 0.0));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if uses_grid(vec2f()) {
        return unpremultiply(sample_spline(source, linear, position.xy * (1.0 / spacing()) + margin));
    }
    return unpremultiply(blur_line(position.xy + vec2(0.0, margin), vec2(1.0, 0.0)));
}
