in vec2 z_and_w;
in vec4 own_colour;

out vec4 result;

void main()
{
  result = filter_for_eye(own_colour);
  gl_FragDepth = clamped_depth(z_and_w);
}
