// Random numbers for one path.
#define_import_path lacquer::rays::random
#import lacquer::noise::hash

var<private> sequence_seed: u32;
var<private> sequence_index: u32;
var<private> white_state: u32;

/// Threads that share a `seed` and differ in `index` get pairs that are evenly spread.
fn start_random(seed: u32, index: u32) {
    sequence_seed = hash(seed);
    sequence_index = index;
    white_state = hash(sequence_seed ^ hash(index));
}

/// The pixels of a 4x4 tile share a sequence, since the denoiser averages over both them and time.
fn start_random_in_tile(pixel: vec2u, frame: u32, stream: u32) {
    let tile = pixel / 4u;
    let within = (pixel.x & 1u) | ((pixel.y & 1u) << 1u) | ((pixel.x & 2u) << 1u) | ((pixel.y & 2u) << 2u);
    start_random((tile.x | (tile.y << 16u)) + stream * 0x9e3779b9u, frame * 16u + within);
}

fn random_bits() -> u32 {
    white_state += 0x9e3779b9u;
    return hash(white_state);
}

/// From 0 up to 1.
fn fraction_of(bits: u32) -> f32 {
    return bitcast<f32>(0x3f800000u | (bits >> 9u)) - 1.0;
}

fn random() -> f32 {
    return fraction_of(random_bits());
}

/// A permutation in which each bit depends only on those below it (Laine and Karras 2011).
fn scramble(bits: u32, seed: u32) -> u32 {
    var mixed = bits + seed;
    mixed ^= mixed * 0x6c50b47cu;
    mixed ^= mixed * 0xb82f1e52u;
    mixed ^= mixed * 0xc7afe638u;
    return reverseBits(mixed ^ (mixed * 0x8d22f6e6u));
}

/// Sobol's first two dimensions, shuffled and scrambled afresh for each call (Burley 2020).
fn random_pair() -> vec2f {
    sequence_seed = hash(sequence_seed + 1u);
    let index = scramble(reverseBits(sequence_index), sequence_seed);
    // The second dimension's matrix is Pascal's triangle, modulo 2.
    var second = index ^ ((index & 0xaaaaaaaau) >> 1u);
    second ^= (second & 0xccccccccu) >> 2u;
    second ^= (second & 0xf0f0f0f0u) >> 4u;
    second ^= (second & 0xff00ff00u) >> 8u;
    second ^= second >> 16u;
    return vec2(
        fraction_of(scramble(index, sequence_seed * 0x9e3779b1u)),
        fraction_of(scramble(second, sequence_seed * 0x85ebca77u)),
    );
}
