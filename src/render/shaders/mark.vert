layout(location = 0) in vec3 position;
layout(location = 2) in vec4 colour;

uniform mat4x3 to_eye;

out vec2 z_and_w;
out vec4 own_colour;

void main()
{
  vec4 projected = project(to_eye * vec4(position, 1.0));

  z_and_w = projected.zw;
  own_colour = colour;
  gl_Position = vec4(projected.xy, 0.0, projected.w);
}
