#import lacquer::lattice::hash_point
#import lacquer::noise::bayer
#import lacquer::safe::smooth_between
#import lacquer::shading::{depth_behind, unit_normal}
#import lacquer::surface::point

// @node utility/world_pos_mask Rises from 0 to 1 above a height in the world.
// @in height 10
// @in falloff 2 In world units
// @out mask
fn height_mask(height: f32, falloff: f32) -> f32 { return saturate((point.position.y - height) / max(falloff, 0.001)); }

// @node utility/slope_mask Gives 1 on level ground and 0 on cliffs.
// @in threshold 0.5 -1 1 The cosine of the slope
// @in falloff 0.2 0 1
// @out mask
fn slope_mask(threshold: f32, falloff: f32) -> f32 {
    return smooth_between(threshold - falloff, threshold + falloff, unit_normal().y);
}

// @node utility/depth_fade Rises from 0 where the surface meets the opaque scene to 1 at a distance before it.
// @in distance 1 In world units
// @out fade
fn depth_fade(distance: f32) -> f32 { return saturate(depth_behind() / max(distance, 0.001)); }

// @node utility/dpdx each=true The change from one pixel to the next on its right.
fn change_across(value: f32) -> f32 { return dpdx(value); }

// @node utility/dpdy each=true The change from one pixel to the next below.
fn change_down(value: f32) -> f32 { return dpdy(value); }

// @node utility/fwidth each=true The sizes of the changes across and down, added.
fn change_width(value: f32) -> f32 { return fwidth(value); }

// @node utility/dither An ordered threshold for the pixel, in sixteenths from 0.
// @out value
fn dither() -> f32 { return bayer(vec2u(point.pixel.xy)) - 1.0 / 32.0; }

// @node utility/hash A random number from 0 to 1 for a point.
fn utility_hash(value: vec2f) -> f32 { return hash_point(value); }
