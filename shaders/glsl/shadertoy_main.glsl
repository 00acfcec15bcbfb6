// Follows the code of a ShaderToy pass.
out vec4 output_color_;

void main() {
    mainImage(output_color_, gl_FragCoord.xy);
}
