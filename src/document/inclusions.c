#include "document/inclusions.h"

#include "base/file.h"
#include "base/text.h"
#include "edit/guest.h"
#include "model/groups.h"

void
mt_inclusion_take_options (MtInclusion *inclusion, MtOpenOptions options)
{
  for (const char *const *argument = options.arguments; argument && *argument; argument++) {
    for (guint i = inclusion->arguments->len; i-- > 0;)
      if (strncmp (inclusion->arguments->pdata[i], *argument, strcspn (*argument, "=") + 1) == 0)
        g_ptr_array_remove_index (inclusion->arguments, i);
    g_ptr_array_add (inclusion->arguments, g_strdup (*argument));
  }

  for (guint i = 0; options.package_paths && options.package_paths[i]; i++) {
    g_autofree char *folder = mt_path_absolute (options.package_paths[i]);

    if (!g_ptr_array_find_with_equal_func (inclusion->package_paths, folder, g_str_equal, NULL))
      g_ptr_array_insert (inclusion->package_paths, 0, g_steal_pointer (&folder));
  }
}

static gboolean
is_for (gconstpointer declared, gconstpointer given)
{
  const gsize length = strcspn (declared, "=");

  return strncmp (declared, given, length) == 0 && strspn ((const char *) given + length, ":=") > 0;
}

MtScene *
mt_inclusion_load (MtInclusion *inclusion, MtRobotReading reading, GError **error)
{
  g_auto (MtOpenNeeds) needs = mt_open_needs_new ();

  reading.options.arguments = (const char *const *) inclusion->arguments->pdata;
  reading.options.package_paths = (const char *const *) inclusion->package_paths->pdata;
  reading.options.needs = &needs;

  MtScene *scene = mt_robot_load (inclusion->path, reading, error);

  for (guint i = inclusion->arguments->len; i-- > 0;)
    if (!g_ptr_array_find_with_equal_func (needs.arguments, inclusion->arguments->pdata[i], is_for,
                                           NULL))
      g_ptr_array_remove_index (inclusion->arguments, i);
  return scene;
}

static char *
make_stem (const MtInclusion *inclusion, const MtScene *guest)
{
  g_autofree char *file = g_filename_display_basename (inclusion->path);
  const char *own = mt_scene_get_name (guest);
  g_autoptr (GRegex) between = g_regex_new ("[^\\w-]+", 0, 0, NULL);
  g_autoptr (GRegex) ends = g_regex_new ("^[_-]+|[_-]+$", 0, 0, NULL);

  file[strcspn (file, ".")] = '\0';

  g_autofree char *tidy = mt_text_tidy (*inclusion->prefix ? inclusion->prefix : own ? own : file);
  g_autofree char *joined = g_regex_replace_literal (between, tidy, -1, 0, "_", 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (ends, joined, -1, 0, "", 0, NULL);

  return g_strdup (*stem ? stem : "robot");
}

static gboolean
is_taken (const MtScene *host, const char *name)
{
  g_autoptr (GArray) group = mt_scene_list_group (host, name);
  g_autoptr (GPtrArray) others = mt_scene_list_inclusions (host);

  for (guint i = 0; i < others->len; i++)
    if (g_str_equal (((const MtInclusion *) others->pdata[i])->name, name))
      return TRUE;

  return group->len > 0;
}

static gboolean
clashes (const MtScene *guest, const char *prefix, const MtScene *host)
{
  g_autofree char *name = mt_guest_find_clash (guest, prefix, host);

  return name != NULL;
}

void
mt_inclusion_choose_names (MtInclusion *inclusion, const MtScene *guest, const MtScene *host,
                           gboolean may_choose)
{
  g_autofree char *stem = make_stem (inclusion, guest);
  const gboolean needs_prefix = may_choose && clashes (guest, "", host);

  for (guint number = 1;; number++) {
    g_free (inclusion->name);
    inclusion->name = number > 1 ? g_strdup_printf ("%s_%u", stem, number) : g_strdup (stem);
    if (needs_prefix) {
      g_free (inclusion->prefix);
      inclusion->prefix = g_strconcat (inclusion->name, "_", NULL);
    }

    if (!is_taken (host, inclusion->name) &&
        !(needs_prefix && clashes (guest, inclusion->prefix, host)))
      return;
  }
}
