// @effect space=srgb sampler=linear alpha=premultiplied A pencil drawing.
// @param edge_strength float 1.5 0 5 step=0.01 How hard the pencil presses
// @param paper_brightness float 0.95 0 1 step=0.01 The paper's level
// @param line_density float 1 0.5 5 step=0.01 How wide the strokes are, in pixels
#import lacquer::edges::wide_sobel

struct Settings {
    edge_strength: f32,
    paper_brightness: f32,
    line_density: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let pressure = max(wide_sobel(source, source_sampler, uv, settings.line_density) * settings.edge_strength, 0.0);
    // Graphite builds up: each stroke darkens what the last left.
    return vec4(vec3(settings.paper_brightness * exp2(-pressure)), 1.0) * color.a;
}
