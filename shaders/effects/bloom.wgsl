// @effect phase=hdr_post order=100 sampler=linear Bright light spills over its surroundings. None is gained or lost.
// @param intensity float 0.15 0 1 step=0.01 The share of the light that spills
// @param threshold float 0 0 8 step=0.05 Only light above this level does
// @param spread float 0.6 0 1 step=0.01 From a tight halo to a haze over much of the picture
// @param ignore_alpha bool false hidden=true For a buffer of light, whose alpha is not its coverage
//
// A pyramid of ever smaller images gives blurs of ever greater width, and the glow is their weighted mean (after
// Jimenez, "Next Generation Post Processing in Call of Duty", 2014). Every filter is linear and counts each pixel the
// same wherever it lies, so a small bright light keeps a steady glow as it moves.
//
// @pass squat size=squat_size
// @pass level0 entry=narrow size=base_size source=squat picture=input
// @pass level1 entry=halve size=base_size scale=0.5 source=level0
// @pass level2 entry=halve size=base_size scale=0.25 source=level1
// @pass level3 entry=halve size=base_size scale=0.125 source=level2 when=needs_level3
// @pass level4 entry=halve size=base_size scale=0.0625 source=level3 when=needs_level4
// @pass level5 entry=halve size=base_size scale=0.03125 source=level4 when=needs_level5
// @pass glow entry=combine size=base_size
#import lacquer::color::{brightest, unpremultiply}
#import lacquer::filtering::{sample_spline, shrink_line, shrink_weights}

struct Settings {
    intensity: f32,
    threshold: f32,
    spread: f32,
    ignore_alpha: u32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var level0: texture_2d<f32>;
@group(0) @binding(4) var level1: texture_2d<f32>;
@group(0) @binding(5) var level2: texture_2d<f32>;
@group(0) @binding(6) var level3: texture_2d<f32>;
@group(0) @binding(7) var level4: texture_2d<f32>;
@group(0) @binding(8) var level5: texture_2d<f32>;
@group(0) @binding(9) var glow: texture_2d<f32>;
@group(0) @binding(10) var picture: texture_2d<f32>;

const infinity = 0x7f800000u;
const largest_half = 65504.0f;

/// Zero in place of what is negative, infinite or not a number, all of which have larger bits than any real light.
fn only_real(color: vec4f) -> vec4f {
    let real = select(vec4f(), color, bitcast<vec4u>(color) < vec4(infinity));
    return vec4(real.rgb, select(real.a, 1.0, settings.ignore_alpha != 0));
}

/// The part of a pixel's light that is over the threshold, in the same hue.
fn over_threshold(color: vec4f) -> vec3f {
    let level = max(brightest(color.rgb), 1e-9);
    return color.rgb * (clamp(level - max(settings.threshold, 0.0), 0.0, largest_half) / level * color.a);
}

/// How much smaller the pyramid's base is than the picture: by 4 at 1080 rows, and by 8 at 2160.
fn factor_for(height: f32) -> f32 { return 4.0 * max(1.0, round(height / 1080.0)); }
fn base_size(size: vec2f) -> vec2f { return size / factor_for(size.y); }
fn squat_size(size: vec2f) -> vec2f { return vec2(size.x, base_size(size).y); }
fn factor_of(image: texture_2d<f32>) -> f32 { return factor_for(f32(textureDimensions(image).y)); }

@fragment
fn squat(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let factor = i32(factor_of(source));
    // Linear samples will do unless some pixel here is transparent or bad, or each must be held to a threshold.
    if settings.threshold <= 0.0 {
        let quick = shrink_line(source, linear, position.xy, vec2(0.0, 1.0), factor);
        if abs(quick.a - 1.0) < 1e-4 && all(bitcast<vec3u>(quick.rgb) < bitcast<vec3u>(vec3(largest_half))) {
            return quick;
        }
    }
    let top = (vec2i(position.xy) - vec2(0, 1)) * vec2(1, factor);
    var sum = vec3f();
    for (var four = 0; four < factor; four += 4) {
        for (var i = 0; i < 4; i++) {
            let weights = shrink_weights(four + i, factor);
            for (var block = 0; block < 3; block++) {
                let color = textureLoad(source, top + vec2(0, block * factor + four + i), 0);
                sum += weights[block] * over_threshold(only_real(color));
            }
        }
    }
    return vec4(min(sum, vec3(largest_half)), 1.0);
}

@fragment
fn narrow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return shrink_line(source, linear, position.xy, vec2(1.0, 0.0), i32(factor_of(picture)));
}

/// A separable filter of four linear samples each way, `offsets` texels to either side, with these `weights`.
fn binomial(image: texture_2d<f32>, position: vec2f, offsets: vec2f, weights: vec2f) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(image));
    let at = vec4(offsets, -offsets);
    var sum = vec4f();
    for (var i = 0; i < 16; i++) {
        let uv = (position + vec2(at[i % 4], at[i / 4])) * texel;
        sum += weights[i % 2] * weights[i / 4 % 2] * textureSample(image, linear, uv);
    }
    return sum;
}

/// By 1 7 21 35 35 21 7 1. A narrower filter would let a glow change its shape as its light moves.
@fragment
fn halve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return binomial(source, 2.0 * position.xy, vec2(0.5 + 21.0 / 56.0, 2.5 + 1.0 / 8.0), vec2(56.0, 8.0) / 128.0);
}

/// Goes by the level's width as a part of the picture's height, so that the glow looks alike at any resolution.
fn weight_for(height: f32, octave: f32) -> f32 {
    let beyond = octave - (log2(height / factor_for(height)) - 8.0 + 5.0 * saturate(settings.spread));
    // Wider levels trail off, so that the halo of a very bright light has no rim.
    return exp2(-max(beyond, 0.0)) * saturate(3.0 - beyond);
}

fn needs_level3(size: vec2f) -> bool { return weight_for(size.y, 3.0) > 0.0; }
fn needs_level4(size: vec2f) -> bool { return weight_for(size.y, 4.0) > 0.0; }
fn needs_level5(size: vec2f) -> bool { return weight_for(size.y, 5.0) > 0.0; }

fn weighted(level: texture_2d<f32>, position: vec2f, octave: f32) -> vec4f {
    let weight = weight_for(f32(textureDimensions(source).y), octave);
    if weight == 0.0 {
        return vec4f();
    }
    return weight * sample_spline(level, linear, position * exp2(-octave));
}

@fragment
fn combine(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = position.xy;
    // The first level is smoothed by 1 6 15 20 15 6 1. The levels' alphas of 1 add up the weights.
    let sum = binomial(level0, at, vec2(15.0 / 25.0, 2.0 + 1.0 / 7.0), vec2(25.0, 7.0) / 64.0)
        + weighted(level1, at, 1.0) + weighted(level2, at, 2.0) + weighted(level3, at, 3.0)
        + weighted(level4, at, 4.0) + weighted(level5, at, 5.0);
    return sum / sum.a;
}

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let given = textureSample(source, linear, uv);
    let color = select(only_real(given), vec4(largest_half), bitcast<vec4u>(given) == vec4(infinity));
    let share = saturate(settings.intensity);
    let spilled = share * textureSample(glow, linear, position.xy / (factor_of(source) * vec2f(textureDimensions(glow)))).rgb;
    let light = color.rgb * color.a - share * over_threshold(color) + spilled;
    // Where the picture is transparent the glow needs an alpha of its own, or compositing would drop it.
    let alpha = saturate(color.a + (1.0 - color.a) * saturate(brightest(spilled)));
    return min(unpremultiply(vec4(max(light, vec3f()), alpha)), max(color, vec4(largest_half)));
}
