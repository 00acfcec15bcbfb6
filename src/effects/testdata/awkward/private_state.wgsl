// Has the same names as threshold.wgsl, and private state that each evaluation must start afresh.
// @param amount vec3 0.3 0.6 0.2
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;
struct Settings { before: f32, amount: vec3<f32> }
@group(0) @binding(2) var<uniform> settings: Settings;
var<private> calls: f32 = 1.0;
var<private> total: vec3<f32>;

fn helper(v: vec4<f32>) {
    calls += 1.0;
    total += v.gbr * settings.amount;
}

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    let here = textureLoad(screen_texture, vec2<i32>(pos.xy), 0);
    helper(here);
    helper(here.bgra);
    return vec4(total * 3.0 / calls, here.a);
}
