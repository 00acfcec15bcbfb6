// @effect space=srgb alpha=premultiplied
#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;
override gain: f32 = 1e5;

struct Result { @location(0) color: vec4<f32> }

@fragment
fn fragment(in: FullscreenVertexOutput) -> Result {
    let color = textureSample(screen_texture, texture_sampler, in.uv);
    return Result(vec4(saturate(vec3(color.r * gain, color.gb)) * 0.5, 0.5));
}
