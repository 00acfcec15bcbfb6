// What the anti-aliasing effects share.
#define_import_path lacquer::antialias

/// A straight run of edge, `span` pixels long, that ends in a step stands for a line that leaves it half a pixel away
/// there, and meets it in the middle. This is the area between the two, in the pixel that is `distance` from the step.
/// From Reshetov, "Morphological Antialiasing" (2009).
fn step_area(distance: f32, span: f32) -> f32 {
    let heights = max(0.5 - vec2(distance, distance + 1.0) / span, vec2(0.0));
    return 0.5 * span * (heights.x * heights.x - heights.y * heights.y);
}
