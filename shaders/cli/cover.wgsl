// @effect sampler=linear alpha=premultiplied Scales a picture until it covers the frame, and crops it about its centre.
// @image picture
@group(0) @binding(0) var frame: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(3) var picture: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(frame));
    let picture_size = vec2f(textureDimensions(picture));
    let texels_per_pixel = min(picture_size.x / size.x, picture_size.y / size.y);
    // Enough taps to average all the texels under the pixel.
    let taps = min(ceil(texels_per_pixel), 64.0);
    var sum = vec4(0.0);
    for (var y = 0.5; y < taps; y += 1.0) {
        for (var x = 0.5; x < taps; x += 1.0) {
            let from_centre = floor(position.xy) + vec2(x, y) / taps - size * 0.5;
            sum += textureSampleLevel(picture, smooth_sampler, 0.5 + from_centre * texels_per_pixel / picture_size, 0.0);
        }
    }
    return sum / (taps * taps);
}
