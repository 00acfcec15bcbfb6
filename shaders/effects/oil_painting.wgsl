// @effect space=srgb Daubs of paint: each pixel takes the commonest tone around it.
// @param radius float 3 1 8 step=1 The brush, in pixels
// @param levels float 8 4 32 step=1 Tones that are told apart
// @pass rows
// @pass output source=rows original=input
//
// Holzmann's oil transfer (Beyond Photography, 1988) as two rounds of voting: within rows, then among their winners.
// That takes 14 taps at any radius, and no histogram.
#import lacquer::color::luma

struct Settings {
    radius: f32,
    levels: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var original: texture_2d<f32>;

/// Four voters, one in each lane.
struct Voters {
    colors: mat4x4f,
    tones: vec4f,
    says: vec4f,
}

fn voters(pixel: vec2i, axis: vec2i, own_say: f32) -> Voters {
    let reach = i32(clamp(settings.radius, 0.0, 64.0));
    let colors = mat4x4(
        textureLoad(source, pixel, 0),
        textureLoad(source, pixel + axis * ((reach + 1) / 3), 0),
        textureLoad(source, pixel + axis * ((2 * reach + 1) / 3), 0),
        textureLoad(source, pixel + axis * reach, 0));
    let lumas = vec4(luma(colors[0].rgb), luma(colors[1].rgb), luma(colors[2].rgb), luma(colors[3].rgb));
    let says = vec4(colors[0].a * own_say, colors[1].a, colors[2].a, colors[3].a);
    return Voters(colors, floor(clamp(lumas, vec4(0.0), vec4(0.999)) * settings.levels), says);
}

fn backing(side: Voters, tone: f32) -> vec4f {
    return select(vec4(0.0), side.says, side.tones == vec4(tone));
}

/// `best` is a tone and its votes. It stays if `tone` only equals them.
fn contest(best: vec2f, tone: f32, before: Voters, after: Voters) -> vec2f {
    let votes = dot(backing(before, tone) + backing(after, tone), vec4(1.0));
    return select(best, vec2(tone, votes), votes > best.y);
}

/// Seven pixels along `axis` vote, each by its alpha. Gives the mean colour of the winners, and their votes as alpha.
fn vote(pixel: vec2i, axis: vec2i) -> vec4f {
    let before = voters(pixel, -axis, 1.0);
    let after = voters(pixel, axis, 0.0);
    var best = contest(vec2(0.0), before.tones.x, before, after);
    for (var i = 1; i < 4; i++) {
        best = contest(contest(best, before.tones[i], before, after), after.tones[i], before, after);
    }
    let sum = before.colors * backing(before, best.x) + after.colors * backing(after, best.x);
    return vec4(sum.rgb / max(best.y, 1e-6), best.y);
}

@fragment
fn rows(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vote(vec2i(position.xy), vec2(1, 0));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    return vec4(vote(pixel, vec2(0, 1)).rgb, textureLoad(original, pixel, 0).a);
}
