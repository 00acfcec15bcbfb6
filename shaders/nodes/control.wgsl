// @node control/if Chooses between two values at each pixel.
// @in threshold 0.5 The condition is true above it
// @in if_true 1 1 1 1
// @in if_false 0 0 0 1
fn control_if(condition: f32, threshold: f32, if_true: vec4f, if_false: vec4f) -> vec4f {
    return select(if_false, if_true, condition > threshold);
}

// @node control/component_mask Zeroes the components that are not kept.
// @in vector 0 0 0 1
// @in keep_r true
// @in keep_g true
// @in keep_b true
// @out vector
fn component_mask(vector: vec4f, keep_r: bool, keep_g: bool, keep_b: bool, keep_a: bool) -> vec4f {
    return select(vec4(0.0), vector, vec4(keep_r, keep_g, keep_b, keep_a));
}

// @node control/greater_than each=true Gives 1 if a is above b, or else 0.
fn greater_than(a: f32, b: f32) -> f32 { return f32(a > b); }

// @node control/less_than each=true Gives 1 if a is below b, or else 0.
fn less_than(a: f32, b: f32) -> f32 { return f32(a < b); }

// @node control/equal each=true Gives 1 if a and b are less than epsilon apart, or else 0.
// @in epsilon 0.001
fn equal(a: f32, b: f32, epsilon: f32) -> f32 { return f32(abs(a - b) < epsilon); }

// @node control/not_equal each=true Gives 0 if a and b are less than epsilon apart, or else 1.
// @in epsilon 0.001
fn not_equal(a: f32, b: f32, epsilon: f32) -> f32 { return f32(abs(a - b) >= epsilon); }

// @node control/and each=true The smaller of two masks.
// @in a 1
// @in b 1
fn control_and(a: f32, b: f32) -> f32 { return min(a, b); }

// @node control/or each=true The larger of two masks.
fn control_or(a: f32, b: f32) -> f32 { return max(a, b); }

// @node control/not each=true Takes a mask from 1.
fn control_not(value: f32) -> f32 { return 1.0 - value; }
