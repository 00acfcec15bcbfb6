// Samples inside a branch that depends on the picture, with an offset, and keeps a sample that it never uses.
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    let unused = textureSample(screen_texture, texture_sampler, in_uv * 0.5);
    var color = textureSample(screen_texture, texture_sampler, in_uv);
    if color.g > 0.5 {
        color = textureSample(screen_texture, texture_sampler, in_uv, vec2(2, -1));
    }
    return color;
}
