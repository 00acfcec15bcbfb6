// @effect order=-100 space=srgb Grades the picture by a colour lookup table.
// @image file table=true A .cube file that takes and gives sRGB codes
// @param intensity float 1 0 1 step=0.01 How much of the grade is used
#import lacquer::lut::apply_table

struct Settings {
    intensity: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var file: texture_2d<f32>;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    return vec4(mix(color.rgb, apply_table(file, color.rgb), settings.intensity), color.a);
}
