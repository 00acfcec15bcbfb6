// Follows the code of a transition.
in vec2 input_uv_;
out vec4 output_color_;

void main() {
    output_color_ = transition(input_uv_);
}
