// Saved as NAME.node.wgsl beside a material, this adds a type of node for its graph to use.
#import bevy_pbr::mesh_view_bindings::globals

// Each parameter is an input. One with no @in line starts at zero.
// @node custom/ripples Rings that spread from a centre.
// @in uv fallback=uv
// @in center 0.5 0.5
// @in rings 8 1 32 How many fit in one unit of UV
// @in tint 0.2 0.6 1 1 type=color The colour of the crests
// @out color type=color parts=rgb|a
fn ripples(uv: vec2f, center: vec2f, rings: f32, tint: vec4f) -> vec4f {
    let wave = 0.5 + 0.5 * cos(radians(360.0) * (distance(uv, center) * rings - globals.time));
    return vec4(tint.rgb * wave, tint.a);
}
