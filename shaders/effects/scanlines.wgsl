// @effect space=srgb Soft dark lines across the picture.
// @param intensity float 0.15 0 1 step=0.01 How dark the lines are
// @param count float 800 10 2000 step=1 Dark and light lines together, over the height of the screen
// @param speed float 0 0 10 step=0.1 Lines that roll past in each second
// @param time float 0 hidden=true clock=true rate=speed wrap=1

struct Settings {
    intensity: f32,
    count: f32,
    speed: f32,
    time: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    // Lines finer than the rows of pixels would alias into broad bands.
    let lines = 0.5 * min(settings.count, f32(textureDimensions(source).y));
    // A smoothed triangle is a sine to within 1%. A quarter turn puts the darkest and lightest on whole rows.
    let t = abs(2.0 * fract(uv.y * lines - settings.time + 0.75) - 1.0);
    return vec4(color.rgb * (1.0 - settings.intensity * t * t * (3.0 - 2.0 * t)), color.a);
}
