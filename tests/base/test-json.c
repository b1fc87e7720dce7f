#include "base/json.h"

static void
test_exponents (void)
{
  g_autoptr (JsonObject) object = json_object_new ();

  json_object_set_string_member (object, "text", "\\\"1e-08.0\\");
  json_object_set_double_member (object, "small", 1e-8);
  json_object_set_double_member (object, "large", -1e20);
  json_object_set_boolean_member (object, "yes", TRUE);
  json_object_set_double_member (object, "half", 0.5);

  g_autofree char *text = mt_json_to_text (object, FALSE);

  g_assert_cmpstr (text, ==,
                   "{\"text\":\"\\\\\\\"1e-08.0\\\\\",\"small\":1e-08,\"large\":-1e+20,"
                   "\"yes\":true,\"half\":0.5}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/exponents", test_exponents);
  return g_test_run ();
}
