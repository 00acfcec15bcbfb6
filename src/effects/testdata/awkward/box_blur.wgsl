// Many taps in a bounded window, through a helper that is handed the texture.
@group(0) @binding(0) var screen_texture: texture_2d<f32>;
@group(0) @binding(1) var texture_sampler: sampler;

fn tap(image: texture_2d<f32>, with_sampler: sampler, uv: vec2<f32>, x: i32, y: i32) -> vec4<f32> {
    return textureSampleLevel(image, with_sampler, uv + vec2(f32(x), f32(y)) / vec2<f32>(textureDimensions(image)), 0.0);
}

@fragment
fn fragment(@builtin(position) pos: vec4<f32>, @location(0) in_uv: vec2<f32>) -> @location(0) vec4<f32> {
    var sum = vec4(0.0);
    for (var y = -2; y <= 2; y++) {
        for (var x = -2; x <= 2; x++) { sum += tap(screen_texture, texture_sampler, in_uv, x, y); }
    }
    return sum / 25.0;
}
