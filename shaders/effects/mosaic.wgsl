// @effect space=srgb Square tiles set in dark grout.
// @param tile_size float 40 4 200 step=1 In pixels
// @param edge_thickness float 0.05 0 0.5 step=0.01 The grout on each side, as a fraction of a tile
// @param roundness float 0.3 0 1 step=0.01 Rounds the tiles' corners
#import lacquer::shapes::{box_distance, coverage}

struct Settings {
    tile_size: f32,
    edge_thickness: f32,
    roundness: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

const grout = vec3(0.16);

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = max(settings.tile_size, 1.0);
    let center = (floor(position.xy / side + 1e-3) + 0.5) * side;
    let color = textureLoad(source, vec2i(center + 0.01), 0);
    let half_tile = side * saturate(0.5 - settings.edge_thickness);
    let outside = box_distance(position.xy - center, vec2(half_tile), half_tile * saturate(settings.roundness));
    let softness = max(0.5 * settings.edge_thickness * side, 1.0);
    return vec4(mix(grout, color.rgb, coverage(outside / softness)), color.a);
}
