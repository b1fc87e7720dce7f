uniform sampler2D picture;
uniform vec4 texel; // One step of this pass of a Gaussian blur.

in vec2 place;

out vec4 result;

void main()
{
  vec2 sum = vec2(0.0);

  for (int i = -10; i <= 10; i++)
    sum += exp(-float(i * i) / 40.0) * vec2(texture(picture, place + float(i) * texel.xy).r, 1.0);

  result = vec4(sum.x / sum.y);
}
