// @effect phase=hdr_post order=50 alpha=premultiplied Brings the picture's average to mid-grey, and adapts as an eye does.
// @param compensation float 0 -8 8 step=0.1 Stops to add to the metered exposure
// @param min_exposure float -12 -16 0 step=0.1 The lowest metered exposure, in stops
// @param max_exposure float 8 0 16 step=0.1 The highest
// @param low_percentile float 10 0 100 step=1 Darker pixels are not metered
// @param high_percentile float 90 0 100 step=1 Brighter pixels are not metered
// @param brighten_time float 1.5 0 10 step=0.1 Seconds for the exposure to rise 63% of the way
// @param darken_time float 0.5 0 10 step=0.1 Seconds for it to fall 63% of the way
// @param time float 0 hidden=true clock=true wrap=1024
// @pass histogram entry=count size=grid_size
// @pass state entry=adapt size=1x1 format=rgba32float last_state=previous.state
#import lacquer::color::{finite, luma}
#import lacquer::noise::random3

struct Settings {
    compensation: f32,
    min_exposure: f32,
    max_exposure: f32,
    low_percentile: f32,
    high_percentile: f32,
    brighten_time: f32,
    darken_time: f32,
    time: f32,
}

const bins = 256u;
const bins_per_stop = 8.0;
const darkest = -16.0;  // The log2 luminance of bin 0.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var<storage, read_write> totals: array<atomic<u32>, bins>;
@group(0) @binding(4) var<storage, read> histogram: array<u32, bins>;
// One pixel: the exposure in stops, the time, and 1 once something has been metered.
@group(0) @binding(5) var state: texture_2d<f32>;
@group(0) @binding(6) var last_state: texture_2d<f32>;

var<workgroup> subtotals: array<atomic<u32>, bins>;

fn grid_size(input_size: vec2f) -> vec2f {
    return min(input_size, vec2(256.0));
}

/// Meters one pixel from each cell of the grid. Its place in the cell is random, so that patterns do not alias.
@compute @workgroup_size(16, 16)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) own_bin: u32) {
    let size = vec2f(textureDimensions(source));
    let grid = grid_size(size);
    let within = 0.01 + 0.98 * vec2(random3(vec3(id.xy, 0u)), random3(vec3(id.xy, 1u)));
    let color = finite(textureLoad(source, vec2i((vec2f(id.xy) + within) * size / grid), 0));
    let alpha = min(color.a, 1.0);
    // Black, as of a letterbox, says nothing about the light.
    if all(vec2f(id.xy) < grid) && alpha > 0.0 && luma(color.rgb) > exp2(darkest) * alpha {
        // Shared between two bins, so that the exposure has no steps.
        let place = clamp((log2(luma(color.rgb) / alpha) - darkest) * bins_per_stop, 0.0, f32(bins) - 1.001);
        let upper = u32(255.0 * alpha * fract(place) + 0.5);
        atomicAdd(&subtotals[u32(place)], u32(255.0 * alpha + 0.5) - upper);
        atomicAdd(&subtotals[u32(place) + 1u], upper);
    }
    workgroupBarrier();
    let subtotal = atomicLoad(&subtotals[own_bin]);
    if subtotal > 0u {
        atomicAdd(&totals[own_bin], subtotal);
    }
}

/// The mean log2 luminance between the percentiles, of a histogram whose sum is `total`.
fn trimmed_mean(total: f32) -> f32 {
    let low = clamp(0.01 * min(settings.low_percentile, settings.high_percentile), 0.0, 0.999) * total;
    let high = clamp(0.01 * max(settings.low_percentile, settings.high_percentile) * total, low + 0.001 * total, total);
    var below = 0.0;
    var sum = 0.0;
    for (var bin = 0u; bin < bins; bin++) {
        let through = below + f32(histogram[bin]);
        sum += f32(bin) * (clamp(through, low, high) - clamp(below, low, high));
        below = through;
    }
    return darkest + sum / (high - low) / bins_per_stop;
}

@fragment
fn adapt() -> @location(0) vec4f {
    let last = textureLoad(last_state, vec2(0), 0);
    var total = 0u;
    for (var bin = 0u; bin < bins; bin++) {
        total += histogram[bin];
    }
    // Still images all have the time 0, and owe nothing to each other.
    let follows = last.z > 0.0 && (settings.time != 0.0 || last.y != 0.0);
    if total == 0u {
        return select(vec4(0.0), vec4(last.x, settings.time, 1.0, 0.0), follows);
    }
    let wanted = min(max(log2(0.18) - trimmed_mean(f32(total)), settings.min_exposure), settings.max_exposure);
    // A jump back in time counts as most of a turn of the clock, which is long enough to adapt fully.
    let elapsed = settings.time - last.y + select(0.0, 1024.0, settings.time < last.y);
    let lag = select(settings.darken_time, settings.brighten_time, wanted > last.x);
    let remaining = select(0.0, exp(-elapsed / max(lag, 1e-6)), follows && lag > 0.0);
    return vec4(mix(wanted, last.x, remaining), settings.time, 1.0, 0.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(source, vec2i(position.xy), 0);
    let stops = textureLoad(state, vec2(0), 0).x + settings.compensation;
    return finite(vec4(color.rgb * exp2(stops), color.a));
}
