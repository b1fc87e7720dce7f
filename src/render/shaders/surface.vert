layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;

uniform mat4x3 to_eye;

out vec3 seen;
out vec3 seen_normal;
out vec4 own_colour;

void main()
{
  seen = to_eye * vec4(position, 1.0);
  seen_normal = to_eye * vec4(normal, 0.0);
  own_colour = colour;

  gl_Position = project(seen);
}
