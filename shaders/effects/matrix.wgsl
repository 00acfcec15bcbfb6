// @effect space=srgb Digital rain falls over the picture.
// @param speed float 2 0.1 10 step=0.1 How fast it falls
// @param density float 20 5 50 step=1 Columns across the screen
// @param glow float 0.5 0 1 step=0.01 Its opacity
// @param trail_length float 0.8 0 1 step=0.01 How long the trails are, as a fraction of the height
// @param color_r float 0 hidden=true The rain's red
// @param color_g float 1 hidden=true The rain's green
// @param time float 0 hidden=true clock=true rate=speed wrap=128
#import lacquer::noise::{random3, random_bytes}

struct Settings {
    speed: f32,
    density: f32,
    glow: f32,
    trail_length: f32,
    color_r: f32,
    color_g: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

/// A random mark of 3x5 blocks, in a cell of 5x7. `block` counts from the top left of the screen.
fn mark(block: vec2u, seed: u32) -> f32 {
    let within = block % vec2(5u, 7u) - 1u;
    return f32(all(within < vec2(3u, 5u)) && random3(vec3(block, seed)) < 0.62);
}

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let size = vec2f(textureDimensions(source));
    let block_size = size.x / (5.0 * max(settings.density, 1.0));
    let block = vec2u(position.xy / block_size + 0.01);
    let cell = block / vec2(5u, 7u);
    let column = random_bytes(vec3(cell.x, 0u, 7u));
    let own = random_bytes(vec3(cell, 1u));

    // Each column falls a whole number of times before the clock wraps.
    let fallen = fract(settings.time * floor(8.0 + 16.0 * column.y) / 128.0 + column.z);
    let row_height = 7.0 * block_size / size.y;
    let trail = min(max(settings.trail_length, row_height), 1.2);
    let behind = 1.2 * fract(fallen - f32(cell.y) * row_height / 1.2);  // A lap is a little more than the screen.
    let strength = f32(column.x < 0.7) * saturate(4.0 * behind / row_height) * saturate(1.0 - behind / trail);

    let flicker = u32(settings.time * 2.0 + own.x + 0.002) % 256u;
    let lit = mark(block, flicker) * (0.6 + 0.4 * random3(vec3(cell, flicker)));
    let head = saturate(2.0 - behind / row_height);
    let rain = vec3(settings.color_r, settings.color_g, 0.0) + 0.7 * head;
    let dimmed = color.rgb * saturate(1.0 - settings.glow * (1.0 + 0.4 * strength));
    return vec4(mix(dimmed, saturate(rain), saturate(2.0 * settings.glow * strength * lit)), color.a);
}
