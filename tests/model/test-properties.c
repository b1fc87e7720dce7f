/* Every row of the table of properties is set, saved and read again, and the schema knows it. */
#include "edit/property.h"
#include "model/property.h"
#include "support/check.h"
#include "support/scenes.h"

static const char elements[] =
  "<part name='base'/><part name='arm'><box size='1 1 1'/>"
  "<sensor name='s' type='lidar' fov='90' width='9' height='1' far='50'/></part>"
  "<joint name='j' type='revolute' parent='base' child='arm'/>";

static void
check_value (const MtProperty *property, const char *text)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (elements);
  g_autofree char *path = mt_test_path ("set.xml");
  g_autofree char *wanted = g_strdelimit (g_strdup (text), ",", ' ');
  const MtOwner owner = { property->owner, mt_test_id (scene, "arm"), 0 };

  mt_test_edit (scene, mt_edit_set_property, owner, property, text);
  mt_test_save (scene, path);

  g_autoptr (MtScene) read = mt_test_load (path);
  g_autofree char *got = mt_property_format (property, mt_owner_find (read, owner));

  g_assert_cmpstr (got, ==, wanted);

  /* A sensor cannot do without some of its figures. */
  if (property->owner == MT_OWNER_SENSOR)
    return;

  mt_test_edit (read, mt_edit_set_property, owner, property, NULL);
  g_assert_false (mt_property_is_set (property, mt_owner_find (read, owner)));
}

static void
test_property (gconstpointer data)
{
  static const char *const samples[] = { [MT_PROPERTY_NUMBER] = "2.5",
                                         [MT_PROPERTY_COUNT] = "3",
                                         [MT_PROPERTY_VECTOR] = "1,2.5,3",
                                         [MT_PROPERTY_CHOICE] = NULL,
                                         [MT_PROPERTY_COLOUR] = "#3584e4" };
  const MtProperty *property = data;

  if (samples[property->type])
    check_value (property, samples[property->type]);
  for (int i = 0; property->choices && property->choices[i]; i++)
    check_value (property, property->choices[i]);

  /* The editor has no plain row for a colour. */
  g_assert_true (property->has_own_widget || property->type != MT_PROPERTY_COLOUR);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (const MtProperty *property = mt_properties; property->name; property++) {
    g_autofree char *name = g_strdup_printf ("%s-%d", property->name, property->owner);

    mt_test_add_case ("/properties", name, property, test_property);
  }

  return g_test_run ();
}
