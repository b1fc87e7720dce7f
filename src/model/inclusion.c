#include "model/inclusion.h"

#include "model/scene-private.h"

static void
clear_link (gpointer data)
{
  g_free (((MtIncludedLink *) data)->name);
  g_free (((MtIncludedLink *) data)->joint);
}

MtInclusion *
mt_inclusion_new (const char *name, const char *path, const char *prefix)
{
  MtInclusion *inclusion = g_atomic_rc_box_new0 (MtInclusion);

  *inclusion = (MtInclusion){ .name = g_strdup (name),
                              .path = g_strdup (path),
                              .prefix = g_strdup (prefix ? prefix : ""),
                              .mirror = MT_NO_MIRROR,
                              .arguments = g_ptr_array_new_null_terminated (1, g_free, TRUE),
                              .package_paths = g_ptr_array_new_null_terminated (1, g_free, TRUE),
                              .links = g_array_new (FALSE, FALSE, sizeof (MtIncludedLink)) };
  g_array_set_clear_func (inclusion->links, clear_link);
  return inclusion;
}

MtInclusion *
mt_inclusion_new_like (const MtInclusion *like, const char *path)
{
  MtInclusion *inclusion = mt_inclusion_new (like->name, path, like->prefix);

  inclusion->mirror = like->mirror;
  for (guint i = 0; i < like->arguments->len; i++)
    g_ptr_array_add (inclusion->arguments, g_strdup (like->arguments->pdata[i]));
  for (guint i = 0; i < like->package_paths->len; i++)
    g_ptr_array_add (inclusion->package_paths, g_strdup (like->package_paths->pdata[i]));

  return inclusion;
}

static void
clear_inclusion (gpointer data)
{
  MtInclusion *inclusion = data;

  g_free (inclusion->name);
  g_free (inclusion->path);
  g_free (inclusion->prefix);
  g_ptr_array_unref (inclusion->arguments);
  g_ptr_array_unref (inclusion->package_paths);
  g_array_unref (inclusion->links);
}

void
mt_inclusion_unref (MtInclusion *inclusion)
{
  g_atomic_rc_box_release_full (inclusion, clear_inclusion);
}

MtIncludedLink *
mt_inclusion_add_link (MtInclusion *inclusion, const char *name, const char *joint, MtPartId part)
{
  const MtIncludedLink link = { .name = g_strdup (name), .joint = g_strdup (joint), .part = part };

  g_array_append_val (inclusion->links, link);
  return &g_array_index (inclusion->links, MtIncludedLink, inclusion->links->len - 1);
}

gboolean
mt_inclusion_is_present (const MtInclusion *inclusion, const MtScene *scene)
{
  for (guint i = 0; i < inclusion->links->len; i++)
    if (mt_scene_get_part (scene, g_array_index (inclusion->links, MtIncludedLink, i).part))
      return TRUE;

  return FALSE;
}

GPtrArray *
mt_scene_list_inclusions (const MtScene *scene)
{
  GPtrArray *present = g_ptr_array_new ();

  for (guint i = 0; scene->inclusions && i < scene->inclusions->len; i++)
    if (mt_inclusion_is_present (scene->inclusions->pdata[i], scene))
      g_ptr_array_add (present, scene->inclusions->pdata[i]);

  return present;
}

const MtInclusion *
mt_scene_find_inclusion (const MtScene *scene, MtPartId id)
{
  for (guint i = 0; scene->inclusions && id != MT_NO_PART && i < scene->inclusions->len; i++) {
    const MtInclusion *inclusion = scene->inclusions->pdata[i];

    for (guint k = 0; k < inclusion->links->len; k++)
      if (g_array_index (inclusion->links, MtIncludedLink, k).part == id)
        return inclusion;
  }

  return NULL;
}

void
mt_draft_put_inclusion (MtScene *draft, MtInclusion *inclusion)
{
  g_autoptr (GPtrArray) shared = draft->inclusions;
  gboolean is_new = TRUE;

  draft->inclusions = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_inclusion_unref);
  for (guint i = 0; shared && i < shared->len; i++) {
    MtInclusion *other = shared->pdata[i];
    const gboolean is_replaced = g_str_equal (other->name, inclusion->name);

    is_new &= !is_replaced;
    g_ptr_array_add (draft->inclusions, g_atomic_rc_box_acquire (is_replaced ? inclusion : other));
  }

  if (is_new)
    g_ptr_array_add (draft->inclusions, g_atomic_rc_box_acquire (inclusion));
}
