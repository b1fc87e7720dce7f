layout(location = 0) in vec3 position;

uniform mat4x3 to_square;

out float height;

void main()
{
  vec3 placed = to_square * vec4(position, 1.0);

  height = placed.z;
  gl_Position = vec4(placed.xy, 0.0, 1.0);
}
