// Asks a material about one point, from a compute shader.
#import lacquer::surface::{point, Surface, SurfacePoint}

struct Answer {
    surface: Surface,
    vertex_offset: vec3f,
}

@group(0) @binding(0) var<storage, read_write> answer: Answer;
@group(0) @binding(1) var<uniform> vertex_color: vec4f;

fn any_surface() -> Surface { return Surface(); }
fn any_offset() -> vec3f { return vec3(0.0); }

@compute @workgroup_size(1)
fn main() {
    point = SurfacePoint(vec4(10.5, 20.5, 0.5, 1.0), vec3(1.0, 2.0, 3.0), vec3(0.0, 1.0, 0.0), vec4(1.0, 0.0, 0.0, 1.0),
                         vec2(0.25, 0.75), vec2(0.5), vertex_color, vec3(0.0), 0u);
    _ = any_surface();  // Nothing may be left over from an earlier call.
    answer = Answer(any_surface(), any_offset());
}
