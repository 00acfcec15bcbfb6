#import lacquer::safe::unit

// @node vector/split_vec2 The components of a vector.
// @out x from=x
// @out y from=y
fn split_vec2(vector: vec2f) -> vec2f { return vector; }

// @node vector/split_vec3 The components of a vector.
// @out x from=x
// @out y from=y
// @out z from=z
fn split_vec3(vector: vec3f) -> vec3f { return vector; }

// @node vector/combine_vec2 Makes a vector of two numbers.
// @out vector
fn combine_vec2(x: f32, y: f32) -> vec2f { return vec2(x, y); }

// @node vector/combine_vec3 Makes a vector of three numbers.
// @out vector
fn combine_vec3(x: f32, y: f32, z: f32) -> vec3f { return vec3(x, y, z); }

// @node vector/combine_vec4 Makes a vector of four numbers.
// @in w 1
// @out vector
fn combine_vec4(x: f32, y: f32, z: f32, w: f32) -> vec4f { return vec4(x, y, z, w); }

// @node vector/dot The dot product.
fn vector_dot(a: vec3f, b: vec3f) -> f32 { return dot(a, b); }

// @node vector/cross The right-handed cross product.
// @in a 1 0 0
// @in b 0 1 0
fn vector_cross(a: vec3f, b: vec3f) -> vec3f { return cross(a, b); }

// @node vector/normalize Scales a vector to a length of 1. Zero stays zero.
// @in vector 1 0 0
fn vector_normalize(vector: vec3f) -> vec3f { return unit(vector); }

// @node vector/distance How far apart two points are.
fn vector_distance(a: vec3f, b: vec3f) -> f32 { return distance(a, b); }

// @node vector/length How long a vector is.
fn vector_length(vector: vec3f) -> f32 { return length(vector); }

// @node vector/reflect Bounces a direction off a surface.
// @in incident fallback=incident Toward the surface
// @in normal fallback=normal Of unit length
fn vector_reflect(incident: vec3f, normal: vec3f) -> vec3f { return reflect(incident, normal); }

// @node vector/refract Bends a direction through a surface. Gives zero where it is all reflected.
// @in incident fallback=incident Toward the surface, and of unit length
// @in normal 0 1 0 Of unit length
// @in eta 1 0 3 The index of refraction that is left, over the one that is entered
fn vector_refract(incident: vec3f, normal: vec3f, eta: f32) -> vec3f { return refract(incident, normal, eta); }

fn pick_lane(vector: vec4f, selector: f32) -> f32 {
    let choice = vec4(round(selector));
    let lanes = select(vec4(0.0), vector, choice == vec4(0.0, 1.0, 2.0, 3.0));
    let others = select(f32(choice.x == 5.0), vector.x, choice.x < 0.0 || choice.x > 5.0);
    return lanes.x + lanes.y + lanes.z + lanes.w + others;
}

// @node vector/swizzle Picks each component of a vector from those of another.
// @in vector 0 0 0 1
// @in out_x 0 options=x|y|z|w|zero|one
// @in out_y 1 options=x|y|z|w|zero|one
// @in out_z 2 options=x|y|z|w|zero|one
// @in out_w 3 options=x|y|z|w|zero|one
// @out vector
fn vector_swizzle(vector: vec4f, out_x: f32, out_y: f32, out_z: f32, out_w: f32) -> vec4f {
    return vec4(pick_lane(vector, out_x), pick_lane(vector, out_y), pick_lane(vector, out_z), pick_lane(vector, out_w));
}
