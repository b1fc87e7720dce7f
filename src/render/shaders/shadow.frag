in float height;

out vec4 result;

void main()
{
  result = vec4(0.25 + 0.75 * exp(-5.0 * max(height, 0.0)));
}
