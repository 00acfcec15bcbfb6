// One computed position, often outside the image, and a local that shadows the UV.
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    let uv = in_uv;
    {
        let uv = (uv.yx - 0.5) * vec2(-1.37, 1.21) + 0.503;
        return textureSample(screen_texture, texture_sampler, uv);
    }
}
