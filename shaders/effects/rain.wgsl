// @effect sampler=linear alpha=premultiplied Drops of water slide down the lens.
// @param intensity float 0.3 0 1 step=0.01 How strongly they refract
// @param speed float 1 0.1 5 step=0.01 How fast they slide
// @param drop_size float 8 1 20 step=0.1 Drops across the screen, so more is smaller
// @param time float 0 hidden=true clock=true rate=speed wrap=512
#import lacquer::noise::{random3, random_bytes}
#import lacquer::shapes::coverage

struct Settings {
    intensity: f32,
    speed: f32,
    drop_size: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(source));
    let cells = max(settings.drop_size, 0.1);
    let column = u32(uv.x * cells);
    // A column repeats every 32 cells, and slides a whole number of repeats before the clock wraps.
    let pace = floor(8.0 + 16.0 * random3(vec3(column, 0u, 5u))) / 16.0;
    let grid = uv * cells - vec2(0.0, (settings.time * pace) % 32.0 + 7.3 * pace);
    let drop = random_bytes(vec3(column, bitcast<u32>(i32(floor(grid.y))) % 32u, 9u));

    let cell = size / cells;
    let radius = min(cell.x, cell.y) * (0.14 + 0.26 * drop.z * drop.z);
    let outward = (fract(grid) - 0.5) * cell - (drop.xy - 0.5) * (cell - 2.0 * radius);
    // A bead of water is a fish-eye lens that turns the view upside down.
    let bulge = 1.0 + dot(outward, outward) / (radius * radius);
    let lens = settings.intensity * min(bulge, 2.0);
    let seen = textureSample(source, source_sampler, uv - outward * 6.0 * lens / size);
    // It gathers light from above into its lower rim, so it shows even against a plain sky.
    let lit = vec4(seen.rgb * clamp(1.0 + 0.7 * lens * outward.y / radius, 0.0, 4.0), seen.a);
    return mix(textureSample(source, source_sampler, uv), lit, coverage(length(outward) - radius + 0.5));
}
