#import lacquer::safe::{angle_of, divide, modulo, raise, smooth_between}

// @node math/add each=true The sum of a and b.
fn math_add(a: f32, b: f32) -> f32 { return a + b; }

// @node math/subtract each=true Takes b from a.
fn math_subtract(a: f32, b: f32) -> f32 { return a - b; }

// @node math/multiply each=true The product of a and b.
// @in a 1
// @in b 1
fn math_multiply(a: f32, b: f32) -> f32 { return a * b; }

// @node math/divide each=true Divides a by b. Zero counts as a millionth.
// @in a 1
// @in b 1
fn math_divide(a: f32, b: f32) -> f32 { return divide(a, b); }

// @node math/power each=true Raises the base, without its sign, to a power.
// @in base 2
// @in exp 2
fn math_power(base: f32, exp: f32) -> f32 { return raise(abs(base), exp); }

// @node math/abs each=true Drops the sign.
fn math_abs(value: f32) -> f32 { return abs(value); }

// @node math/negate each=true Changes the sign.
fn math_negate(value: f32) -> f32 { return -value; }

// @node math/one_minus each=true Takes the value from 1.
fn math_one_minus(value: f32) -> f32 { return 1.0 - value; }

// @node math/fract each=true How far the value is above the whole number below it.
fn math_fract(value: f32) -> f32 { return fract(value); }

// @node math/floor each=true Rounds down.
fn math_floor(value: f32) -> f32 { return floor(value); }

// @node math/ceil each=true Rounds up.
fn math_ceil(value: f32) -> f32 { return ceil(value); }

// @node math/min each=true The smaller of a and b.
// @in b 1
fn math_min(a: f32, b: f32) -> f32 { return min(a, b); }

// @node math/max each=true The larger of a and b.
// @in b 1
fn math_max(a: f32, b: f32) -> f32 { return max(a, b); }

// @node math/clamp each=true Keeps the value between two bounds. If they cross, the upper one wins.
// @in value 0.5
// @in max 1
fn math_clamp(value: f32, min: f32, max: f32) -> f32 { return math_min(math_max(value, min), max); }

// @node math/lerp each=true Goes from a to b as t goes from 0 to 1, and on beyond them.
// @in b 1
// @in t 0.5 0 1
fn math_lerp(a: f32, b: f32, t: f32) -> f32 { return a + (b - a) * t; }

// @node math/smoothstep each=true Eases from 0 at the first edge to 1 at the second.
// @in edge1 1
// @in value 0.5
fn math_smoothstep(edge0: f32, edge1: f32, value: f32) -> f32 { return smooth_between(edge0, edge1, value); }

// @node math/step each=true Gives 1 from the edge upwards, and 0 below it.
// @in edge 0.5
fn math_step(edge: f32, value: f32) -> f32 { return step(edge, value); }

// @node math/remap each=true Takes the value from one range to another, with no clamp.
// @in value 0.5
// @in in_max 1
// @in out_max 1
fn math_remap(value: f32, in_min: f32, in_max: f32, out_min: f32, out_max: f32) -> f32 {
    return math_lerp(out_min, out_max, divide(value - in_min, in_max - in_min));
}

// @node math/sin each=true The sine of an angle in radians.
fn math_sin(value: f32) -> f32 { return sin(value); }

// @node math/cos each=true The cosine of an angle in radians.
fn math_cos(value: f32) -> f32 { return cos(value); }

// @node math/saturate each=true Keeps the value between 0 and 1.
// @in value 0.5
fn math_saturate(value: f32) -> f32 { return saturate(value); }

// @node math/modulo each=true Wraps a into the range from 0 to b.
// @in b 1
fn math_modulo(a: f32, b: f32) -> f32 { return modulo(a, b); }

// @node math/sign each=true Gives -1, 0 or 1.
fn math_sign(value: f32) -> f32 { return sign(value); }

// @node math/atan2 each=true The angle of the point (x, y), in radians from -pi to pi.
// @in x 1
fn math_atan2(y: f32, x: f32) -> f32 { return angle_of(vec2(x, y)); }

// @node math/trunc each=true Rounds toward zero.
fn math_trunc(value: f32) -> f32 { return trunc(value); }

// @node math/round each=true The nearest whole number. A half goes to the even one.
fn math_round(value: f32) -> f32 { return round(value); }

// @node math/exp each=true Raises e to the value.
fn math_exp(value: f32) -> f32 { return exp(min(value, 88.0)); }  // A float holds no more.

// @node math/log each=true The natural logarithm, of a millionth at least.
// @in value 1
fn math_log(value: f32) -> f32 { return log(max(value, 1e-6)); }

// @node math/sqrt each=true The square root, or 0 for a negative value.
// @in value 1
fn math_sqrt(value: f32) -> f32 { return sqrt(max(value, 0.0)); }

// @node math/reciprocal each=true Divides 1 by the value. Zero counts as a millionth.
// @in value 1
fn math_reciprocal(value: f32) -> f32 { return divide(1.0, value); }

// @node math/tan each=true The tangent of an angle in radians.
fn math_tan(value: f32) -> f32 { return tan(value); }

// @node math/asin each=true The angle in radians that has this sine.
// @in value 0 -1 1
fn math_asin(value: f32) -> f32 { return asin(clamp(value, -1.0, 1.0)); }

// @node math/acos each=true The angle in radians that has this cosine.
// @in value 1 -1 1
fn math_acos(value: f32) -> f32 { return acos(clamp(value, -1.0, 1.0)); }

// @node math/radians each=true Turns degrees into radians.
fn math_radians(value: f32) -> f32 { return radians(value); }

// @node math/degrees each=true Turns radians into degrees.
fn math_degrees(value: f32) -> f32 { return degrees(value); }
