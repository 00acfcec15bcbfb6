// Declared after every case in cases.txt that is a function's body.
struct Pair { a: f32, b: vec2i }
struct Buffer { count: atomic<u32>, items: array<f32> }

var<private> b: bool;
var<private> i: i32;
var<private> u: u32;
var<private> f: f32;
var<private> v2: vec2f;
var<private> v3: vec3f;
var<private> m: mat3x2f;
var<private> pair: Pair;
var<private> list: array<f32, 4>;
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var<uniform> fixed: Pair;
@group(0) @binding(3) var<storage, read_write> store: Buffer;

fn act() {}
@must_use fn twice(x: f32) -> f32 { return 2 * x; }
fn reset(p: ptr<function, f32>) { *p = 0; }
