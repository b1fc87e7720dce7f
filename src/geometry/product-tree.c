#include "geometry/product-tree.h"

#include "base/text.h"
#include "geometry/bodies.h"

/* Of one name in a path, in characters. */
#define LONGEST_NAME 100

#define STOCK_NAME                                                                                 \
  "^(body|solid|part|mesh|node|object|shape|körper|corps|cuerpo|corpo|实体|ボディ)[ _.:0-9-]*$"

typedef struct Group {
  guint n_bodies; /* In it, however deep. */
  char *name;     /* Empty if it has none. */
  char *path;     /* As MtBodyPlace has them, and empty for none. */
  char *place;
  const struct Group *component; /* The innermost whose name says something, or NULL. */
} Group;

gboolean
mt_name_is_stock (const char *name)
{
  return !*name || g_regex_match_simple (STOCK_NAME, name, G_REGEX_CASELESS, 0);
}

static char *
tidy (const char *name)
{
  g_autofree char *text = mt_text_tidy (name ? name : "");

  if (g_utf8_strlen (text, -1) > LONGEST_NAME)
    *g_utf8_offset_to_pointer (text, LONGEST_NAME) = '\0';
  return g_strdup (g_strchomp (g_strdelimit (text, "/", '-')));
}

static char *
join (const char *path, const char *name)
{
  return g_strconcat (path, *path && *name ? "/" : "", name, NULL);
}

static guint
get_parent (const MtMesh *mesh, guint group)
{
  return g_array_index (mesh->groups, MtMeshGroup, group - 1).parent;
}

static char *
find_free_path (const char *wanted, GHashTable *taken)
{
  char *path = g_strdup (wanted);

  for (guint number = 2; g_hash_table_contains (taken, path); number++) {
    g_free (path);
    path = g_strdup_printf ("%s %u", wanted, number);
  }

  g_hash_table_add (taken, path);
  return path;
}

/* Only those that hold a body get names. One that holds them all is the file under another name. */
static void
name_groups (const MtMesh *mesh, Group *groups, guint count)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  groups[0] = (Group){ groups[0].n_bodies, g_strdup (""), g_strdup (""), g_strdup (""), NULL };
  for (guint i = 1; i < count; i++) {
    Group *group = &groups[i];
    const Group *parent = &groups[get_parent (mesh, i)];

    if (group->n_bodies == 0)
      continue;

    group->name = tidy (group->n_bodies < groups[0].n_bodies
                          ? g_array_index (mesh->groups, MtMeshGroup, i - 1).name
                          : NULL);
    group->place = join (parent->place, group->name);
    group->component = mt_name_is_stock (group->name) ? parent->component : group;

    g_autofree char *path = join (parent->path, group->name);

    group->path =
      group->n_bodies > 1 && *group->name ? find_free_path (path, taken) : g_strdup (parent->path);
  }
}

static char *
make_title (const MtMeshBody *body, const char *name, const Group *component, gboolean is_repeated)
{
  if (!component || (body->named && !(is_repeated && mt_name_is_stock (name))))
    return body->named ? g_strdup (body->name) : NULL;

  return component->n_bodies == 1
           ? g_strdup (component->name)
           : g_strjoin (" ", component->name, body->named ? name : body->name, NULL);
}

static void
clear_place (gpointer data)
{
  const MtBodyPlace *place = data;

  g_free (place->group);
  g_free (place->title);
  g_free (place->place);
}

GArray *
mt_mesh_place_bodies (const MtMesh *mesh)
{
  const GArray *bodies = mt_mesh_get_bodies (mesh);
  const guint count = 1 + (mesh->groups ? mesh->groups->len : 0);
  g_autofree Group *groups = g_new0 (Group, count);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) repeated = g_hash_table_new (NULL, NULL);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (MtBodyPlace));

  /* The names of runs are interned. */
  for (guint i = 0; i < bodies->len; i++) {
    const MtMeshRun *run = g_array_index (bodies, MtMeshBody, i).run;

    groups[run->group].n_bodies++;
    if (!g_hash_table_add (seen, run->name))
      g_hash_table_add (repeated, run->name);
  }
  for (guint i = count; i-- > 1;)
    groups[get_parent (mesh, i)].n_bodies += groups[i].n_bodies;

  name_groups (mesh, groups, count);
  g_array_set_clear_func (places, clear_place);

  for (guint i = 0; i < bodies->len; i++) {
    const MtMeshBody *body = &g_array_index (bodies, MtMeshBody, i);
    const Group *group = &groups[body->run->group];
    g_autofree char *name = tidy (body->run->name);
    const MtBodyPlace place = {
      *group->path ? g_strdup (group->path) : NULL,
      make_title (body, name, group->component, g_hash_table_contains (repeated, body->run->name)),
      join (group->place, group->n_bodies == 1 && g_str_has_prefix (group->name, name) ? "" : name)
    };

    g_array_append_val (places, place);
  }

  for (guint i = 0; i < count; i++) {
    g_free (groups[i].name);
    g_free (groups[i].path);
    g_free (groups[i].place);
  }

  return places;
}
