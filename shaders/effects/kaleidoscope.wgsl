// @effect sampler=linear alpha=premultiplied Folds the picture into mirrored wedges.
// @param segments float 6 2 32 step=1 How many wedges
// @param rotation float 0 0 6.283 step=0.01 Turns the pattern, in radians
// @param center_x float 0.5 hidden=true The centre, from the left
// @param center_y float 0.5 hidden=true The centre, from the top
#import lacquer::shapes::{heading, tau}

struct Settings {
    segments: f32,
    rotation: f32,
    center_x: f32,
    center_y: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let center = vec2(settings.center_x, settings.center_y);
    let outward = uv - center;
    let wedge = tau / max(round(settings.segments), 1.0);
    let angle = atan2(outward.y, select(outward.x, 1e-9, outward.x == 0.0)) - settings.rotation;
    let folded = center + length(outward) * heading(abs(fract(angle / wedge) - 0.5) * wedge);
    // Corners reach past the picture, where it is mirrored too.
    return textureSample(source, source_sampler, 1.0 - abs(1.0 - abs(folded)));
}
