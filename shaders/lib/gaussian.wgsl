// A true Gaussian blur, at about the same cost for any size. `sigma` is its standard deviation in pixels.
//
// A blurred image has no fine detail, so it is worked out only on a grid whose spacing grows with sigma, and a spline
// fills in the rest. Each filter on the way blurs a little; the Gaussian itself is narrowed by just that much.
// There are five passes, each of which reads the one before through a linear sampler:
//
//     squat, quarter   if is_wide     shrink by four, down and then across
//     columns                         blurs downward, onto the grid's rows
//     grid             if uses_grid   blurs across
//     finish           if is_visible  at the size of the image
#define_import_path lacquer::gaussian
#import lacquer::color::premultiply
#import lacquer::filtering::{sample_spline, shrink_line, shrink_weights}

/// Texels that the smaller images have beyond each edge, so that the edge pixels extend outward exactly.
const margin = 2.0;
/// In standard deviations. What lies further out is under a thirtieth of a percent.
const reach = 3.6;
const largest_sigma = 1024.0;

fn is_visible(sigma: f32) -> bool { return sigma > 0.05; }
fn uses_grid(sigma: f32) -> bool { return sigma >= 1.5; }
fn is_wide(sigma: f32) -> bool { return sigma >= 8.0; }

/// Of the grid, in pixels.
fn spacing(sigma: f32) -> f32 { return select(1.0, 0.9 * sigma, uses_grid(sigma)); }

fn quarter_size(size: vec2f) -> vec2f { return ceil(size / 4.0) + 2.0 * margin; }
fn squat_size(size: vec2f) -> vec2f { return vec2(size.x, quarter_size(size).y); }
fn grid_size(sigma: f32, size: vec2f) -> vec2f { return ceil(size / spacing(sigma)) + 2.0 * margin; }
fn columns_size(sigma: f32, size: vec2f) -> vec2f {
    return vec2(select(size.x, quarter_size(size).x, is_wide(sigma)), grid_size(sigma, size).y);
}

/// Pixels for each texel of what the Gaussian reads.
fn texel_size(sigma: f32) -> f32 { return select(1.0, 4.0, is_wide(sigma)); }

/// From a position on the grid to one among those texels.
fn from_grid(sigma: f32, position: f32) -> f32 {
    return (position - margin) * spacing(sigma) / texel_size(sigma) + select(0.0, margin, is_wide(sigma));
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

fn start_walk(sigma: f32, centre: f32) -> Walk {
    let spline = select(0.0, spacing(sigma) * spacing(sigma) / 3.0, uses_grid(sigma));
    let others = spline + select(0.0, 4.0, is_wide(sigma));
    let deviation = max(sqrt(sigma * sigma - others) / texel_size(sigma), 0.2);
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
fn blur_line(sigma: f32, image: texture_2d<f32>, linear: sampler, centre: vec2f, axis: vec2f) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(image));
    var walk = start_walk(sigma, dot(centre, axis));
    var sum = vec4f();
    var total = 0.0;
    while walk.at <= walk.end {
        for (var i = 0; i < 3; i++) {
            let pair = next_pair(&walk);
            sum += pair.weight * textureSample(image, linear, select(centre, vec2(pair.at), axis == vec2(1.0)) * texel);
            total += pair.weight;
        }
    }
    return sum / total;
}

/// With `straight` alpha it premultiplies as it reads, which saves a pass for that alone.
fn squat(image: texture_2d<f32>, position: vec2f, straight: bool) -> vec4f {
    let top = (vec2i(position) - vec2(0, i32(margin) + 1)) * vec2(1, 4);
    var sum = vec4f();
    for (var i = 0; i < 12; i++) {
        let texel = textureLoad(image, top + vec2(0, i), 0);
        sum += shrink_weights(i % 4, 4)[i / 4] * select(texel, premultiply(texel), straight);
    }
    return sum;
}

fn quarter(image: texture_2d<f32>, linear: sampler, position: vec2f) -> vec4f {
    return shrink_line(image, linear, position - vec2(margin, 0.0), vec2(1.0, 0.0), 4);
}

fn columns(sigma: f32, image: texture_2d<f32>, linear: sampler, position: vec2f) -> vec4f {
    return blur_line(sigma, image, linear, vec2(position.x, from_grid(sigma, position.y)), vec2(0.0, 1.0));
}

/// The same where the picture has straight alpha, unless `squat` has seen to that.
fn straight_columns(sigma: f32, image: texture_2d<f32>, linear: sampler, position: vec2f) -> vec4f {
    let quick = columns(sigma, image, linear, position);
    if is_wide(sigma) || abs(quick.a - 1.0) < 1e-4 {
        return quick;
    }
    // Something here is not opaque, and a linear sample would mix in the colour that it hides.
    var walk = start_walk(sigma, from_grid(sigma, position.y));
    var sum = vec4f();
    var total = 0.0;
    for (var pixel = vec2i(vec2(position.x, walk.at - 0.5)); walk.at <= walk.end; pixel.y++) {
        let weight = next_weight(&walk);
        sum += weight * premultiply(textureLoad(image, pixel, 0));
        total += weight;
    }
    return sum / total;
}

fn grid(sigma: f32, image: texture_2d<f32>, linear: sampler, position: vec2f) -> vec4f {
    return blur_line(sigma, image, linear, vec2(from_grid(sigma, position.x), position.y), vec2(1.0, 0.0));
}

/// Gives premultiplied colour.
fn finish(sigma: f32, image: texture_2d<f32>, linear: sampler, position: vec2f) -> vec4f {
    if uses_grid(sigma) {
        return sample_spline(image, linear, position * (1.0 / spacing(sigma)) + margin);
    }
    return blur_line(sigma, image, linear, position + vec2(0.0, margin), vec2(1.0, 0.0));
}
