layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;

uniform mat4x3 to_eye;

out float end_width;
out vec4 end_colour;

void main()
{
  end_width = normal.x;
  end_colour = colour;

  // Drawn a little nearer than it is, a line on a surface shows whole.
  vec3 seen = to_eye * vec4(position, 1.0);
  float nearer = 0.003;

  gl_Position = project(orthographic > 0.5 ? seen + vec3(0.0, 0.0, nearer / lens.y) : seen * (1.0 - nearer));
}
