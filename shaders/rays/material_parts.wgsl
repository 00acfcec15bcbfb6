// What takes the place of a material's own bindings, when many materials share one shader.
#import lacquer::surface::Surface

/// For each material, a word for each of its textures, and then its values.
@group(0) @binding(3) var<storage> material_words: array<u32>;
/// Every flat texture of the scene, at one size.
@group(0) @binding(4) var material_layers: texture_2d_array<f32>;
/// Bilinear, and repeats.
@group(0) @binding(5) var layer_sampler: sampler;

/// Where the words of the material at hand start.
var<private> first_word: u32;

fn material_word(index: u32) -> u32 {
    return material_words[first_word + index];
}

// A texture's word has its layer in the low 16 bits, and then these, for u and for v.
const clamps = vec2(0x10000u, 0x20000u);
const mirrors = vec2(0x40000u, 0x80000u);

fn sample_layer(texture: u32, uv: vec2f) -> vec4f {
    let word = material_word(texture);
    let folded = select(uv, 1.0 - abs(1.0 - 2.0 * fract(0.5 * uv)), (vec2(word) & mirrors) != vec2(0u));
    let half_texel = 0.5 / vec2f(textureDimensions(material_layers));
    let inside = clamp(folded, half_texel, 1.0 - half_texel);
    let at = select(uv, inside, (vec2(word) & (clamps | mirrors)) != vec2(0u));
    return textureSampleLevel(material_layers, layer_sampler, at, word & 0xffffu, 0.0);
}

fn cut_away_if(discarded: bool, whole: Surface) -> Surface {
    var surface = whole;
    surface.alpha = select(whole.alpha, -1e30, discarded);
    return surface;
}
