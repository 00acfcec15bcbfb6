// What makes a code shader a material.
#import bevy_pbr::forward_io::VertexOutput
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::code::uniforms
#import lacquer::color::srgb_to_linear
#import lacquer::scene::to_camera
#import lacquer::surface::{Surface, plain_surface, point}

fn mesh_inputs() -> VertexOutput {
    return VertexOutput(point.pixel, vec4(point.position, 1.0), point.normal, point.uv, point.uv_b, point.tangent,
                        point.color, point.instance);
}

fn faces_front() -> bool {
    return dot(point.normal, to_camera(point.position)) >= 0.0;
}

fn shown_linear(color: vec4f) -> Surface {
    var surface = plain_surface();
    surface.base_color = color.rgb;
    surface.alpha = 1.0;
    return surface;
}

fn shown_srgb(color: vec4f) -> Surface {
    return shown_linear(vec4(srgb_to_linear(color.rgb), 1.0));
}

fn frame_size() -> vec2u {
    return vec2u(uniforms.resolution);
}

/// A parameter that advances with time.
fn ticked(start: f32, rate: f32, wrap: f32) -> f32 {
    return fract((start + uniforms.time * rate) / wrap) * wrap;
}

// One for each kind of `feed`.

fn fed_time() -> f32 {
    return uniforms.time;
}

fn fed_delta_time() -> f32 {
    return uniforms.delta_time;
}

fn fed_frame() -> u32 {
    return uniforms.frame;
}

fn fed_mouse() -> vec4f {
    return uniforms.mouse;
}

fn fed_toy_mouse() -> vec4f {
    let at = uniforms.mouse;
    let height = uniforms.resolution.y;
    return select(vec4(at.x, height - at.y, at.z, height - at.w), vec4(0.0), all(at == vec4(0.0)));
}

fn fed_date() -> vec4f {
    return vec4(0.0, 0.0, 0.0, uniforms.time);
}
