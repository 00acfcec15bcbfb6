// @effect sampler=linear alpha=premultiplied Twists the picture into a whirlpool.
// @param angle float 3 -10 10 step=0.1 The twist at the centre, in radians
// @param radius float 0.5 0.01 2 step=0.01 How far it reaches, as a fraction of the screen
// @param center_x float 0.5 hidden=true The centre, from the left
// @param center_y float 0.5 hidden=true The centre, from the top
#import lacquer::shapes::{heading, rotate}

struct Settings {
    angle: f32,
    radius: f32,
    center_x: f32,
    center_y: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let center = vec2(settings.center_x, settings.center_y);
    let depth = saturate(1.0 - distance(uv, center) / max(settings.radius, 1e-4));
    return textureSample(source, source_sampler, center + rotate(uv - center, heading(settings.angle * depth * depth)));
}
