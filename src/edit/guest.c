#include "edit/guest.h"

#include "base/text.h"
#include "base/tolerance.h"
#include "edit/copy.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/foreign.h"
#include "model/kept-mjcf.h"
#include "model/measures.h"

const MtPart *
mt_guest_find_root (const MtScene *guest)
{
  g_autoptr (GArray) outline = mt_scene_outline (guest);
  const MtPart *root = NULL;
  guint most = 0;

  for (guint end = outline->len, i = end; i-- > 0;) {
    const MtOutlineRow row = g_array_index (outline, MtOutlineRow, i);
    const guint size = row.part->role == MT_ROLE_ENVIRONMENT ? 0 : end - i;

    if (row.depth == 0 && size >= most) {
      root = row.part;
      most = size;
    }
    end = row.depth == 0 ? i : end;
  }

  return root;
}

/* A vendor's "world" only says where the robot is mounted, and every vendor has one. */
static gboolean
is_mount (const MtScene *guest, const MtPart *part, const char *prefix)
{
  return !*prefix && g_str_equal (part->name, "world") && !mt_scene_get_mjcf (guest);
}

/* The set of "KIND NAME" for the materials, tendons and so on that came with an MJCF. */
static GHashTable *
list_mjcf_names (const MtScene *scene, const char *prefix)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse (mt_scene_get_mjcf (scene));
  g_autoptr (GArray) names = mt_mjcf_list_names (xmlDocGetRootElement (document));
  GHashTable *defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < names->len; i++) {
    const MtMjcfName name = g_array_index (names, MtMjcfName, i);

    if (name.defines && !mt_xml_is (name.element->parent, "keyframe") &&
        !mt_xml_is (name.element->parent, "worldbody"))
      g_hash_table_add (defined, g_strconcat (name.kind, " ", prefix,
                                              mt_xml_get (name.element, name.attribute), NULL));
  }

  return defined;
}

char *
mt_guest_find_clash (const MtScene *guest, const char *prefix, const MtScene *host)
{
  g_autoptr (GHashTable) taken = list_mjcf_names (host, "");
  g_autoptr (GHashTable) wanted = list_mjcf_names (guest, prefix);
  g_autoptr (GList) keys = g_hash_table_get_keys (wanted);

  for (guint i = 0; i < mt_scene_count_parts (guest); i++) {
    const MtPart *part = mt_scene_part_at (guest, i);
    g_autofree char *name = g_strconcat (prefix, part->name, NULL);
    g_autofree char *joint = g_strconcat (prefix, part->joint.name, NULL);

    if (mt_scene_find_part (host, name, NULL) && !is_mount (guest, part, prefix))
      return g_steal_pointer (&name);
    if (part->joint.name && mt_scene_find_joint (host, joint, NULL))
      return g_steal_pointer (&joint);
  }

  for (const GList *key = keys; key; key = key->next)
    if (g_hash_table_contains (taken, key->data))
      return g_strdup (strchr (key->data, ' ') + 1);

  return NULL;
}

static void
prefix_text (char **text, const char *prefix)
{
  g_autofree char *old = *text;

  *text = old ? g_strconcat (prefix, old, NULL) : NULL;
}

static void
prefix_shared_text (char **text, const char *prefix)
{
  g_autoptr (GRefString) old = *text;
  g_autofree char *longer = g_strconcat (prefix, old, NULL);

  *text = old ? g_ref_string_new (longer) : NULL;
}

static void
prefix_part (MtPart *part, const char *prefix, gboolean has_world)
{
  GArray *sensors = part->sensors ? mt_part_edit_sensors (part) : NULL;

  prefix_text (&part->name, prefix);
  prefix_text (&part->joint.name, prefix);
  prefix_shared_text (&part->joint.compound_name, prefix);
  g_clear_pointer (&part->planning_group, g_ref_string_release);
  mt_mjcf_prefix (&part->mjcf, prefix, has_world);

  for (guint i = 0; sensors && i < sensors->len; i++)
    prefix_shared_text (&g_array_index (sensors, MtSensor, i).name, prefix);

  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (shape->mjcf)
      prefix_shared_text (&shape->name, prefix);
    mt_mjcf_prefix (&shape->mjcf, prefix, has_world);
  }
}

static int
compare_longer_first (gconstpointer a, gconstpointer b)
{
  return (int) strlen (*(const char *const *) b) - (int) strlen (*(const char *const *) a);
}

/* The longer names go first, so that none gets the prefix twice. */
static void
prefix_references (xmlNode *root, const MtScene *guest, MtNameKind kind, const char *prefix)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < mt_scene_count_parts (guest); i++) {
    const MtPart *part = mt_scene_part_at (guest, i);
    const char *name = kind == MT_NAME_OF_PART ? part->name : part->joint.name;

    if (name)
      g_ptr_array_add (names, (gpointer) name);
    if (kind == MT_NAME_OF_JOINT && part->joint.compound_name)
      g_ptr_array_add (names, part->joint.compound_name);
  }

  g_ptr_array_sort (names, compare_longer_first);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *longer = g_strconcat (prefix, names->pdata[i], NULL);

    mt_foreign_rename (root, kind, names->pdata[i], longer,
                       kind == MT_NAME_OF_JOINT &&
                         mt_scene_find_part (guest, names->pdata[i], NULL));
  }
}

/* What must have a name of its own in a robot gets the prefix too. A plugin's name says which it
 * is. */
static void
prefix_urdf (char **foreign, const MtScene *guest, const char *prefix)
{
  static const char *const named[] = { "ros2_control", "transmission", "actuator",
                                       "sensor",       "gpio",         NULL };
  g_autoptr (xmlDoc) document = mt_foreign_parse_to_edit (*foreign);
  xmlNode *root = xmlDocGetRootElement (document);

  if (!root)
    return;

  prefix_references (root, guest, MT_NAME_OF_PART, prefix);
  prefix_references (root, guest, MT_NAME_OF_JOINT, prefix);
  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    if (mt_xml_get (element, "name") && mt_text_index (named, (const char *) element->name) >= 0) {
      g_autofree char *longer = g_strconcat (prefix, mt_xml_get (element, "name"), NULL);

      mt_xml_set (element, "name", longer, NULL);
    }
  }

  mt_foreign_set (foreign, root);
}

static void
prefix_xml (MtScene *draft, const MtScene *guest, const char *prefix)
{
  g_autoptr (GRefString) foreign = mt_text_share ((char *) mt_scene_get_foreign (guest));
  g_autoptr (GRefString) mjcf = mt_text_share ((char *) mt_scene_get_mjcf (guest));

  prefix_urdf (&foreign, guest, prefix);
  mt_mjcf_prefix (&mjcf, prefix, mt_scene_find_part (guest, "world", NULL) != NULL);
  mt_draft_describe (draft, NULL, foreign);
  mt_draft_set_mjcf (draft, mjcf);
}

static void
rename_in (MtScene *draft, MtPartId id, MtNameKind kind, const char *name)
{
  MtPart *part = mt_draft_edit_part (draft, id);
  char **own = kind == MT_NAME_OF_PART ? &part->name : &part->joint.name;

  mt_draft_rename_in_foreign (draft, kind, *own, name);
  g_free (*own);
  *own = g_strdup (name);
}

MtScene *
mt_guest_prepare (const MtScene *guest, const MtInclusion *inclusion, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (guest);
  const MtTransform root = mt_guest_find_root (guest)->origin;
  const gboolean has_world = mt_scene_find_part (guest, "world", NULL) != NULL;
  g_autofree char *mount = g_strconcat (inclusion->name, "_world", NULL);

  if (*inclusion->prefix)
    prefix_xml (draft, guest, inclusion->prefix);

  for (guint i = 0; i < mt_scene_count_parts (guest); i++) {
    MtPart *part = mt_draft_edit_part (draft, mt_scene_part_at (guest, i)->id);
    g_autofree char *group = g_strjoin ("/", inclusion->name, part->group, NULL);

    g_clear_pointer (&part->group, g_ref_string_release);
    part->group = g_ref_string_new (group);
    mt_part_drop_formulas (part);
    if (*inclusion->prefix)
      prefix_part (part, inclusion->prefix, has_world);
    if (is_mount (guest, part, inclusion->prefix))
      rename_in (draft, part->id, MT_NAME_OF_PART, mount);
    if (mt_part_is_root (part))
      mt_part_set_origin (part, mt_transform_relative (&root, &part->origin));
  }

  g_autoptr (MtScene) named = mt_draft_seal (draft, error);

  return named && inclusion->mirror != MT_NO_MIRROR
           ? mt_edit_reflect (named, (MtAxis) inclusion->mirror, error)
           : g_steal_pointer (&named);
}

/* What a file can have only once, or what places a robot in a world, stays the host's. */
static gboolean
is_wanted (xmlNode *element, xmlNode *host)
{
  static const char *const never[] = { "robot",     "worldbody", "keyframe", "visual",
                                       "statistic", "size",      "option",   NULL };
  const char *tag = (const char *) element->name;
  g_autofree char *anchor =
    mt_xml_get_content (mt_xml_find_child (mt_xml_find_child (element, "joint"), "parent"));

  if (mt_text_index (never, tag) >= 0 ||
      (mt_xml_is (element, "gazebo") && g_str_equal (g_strstrip (anchor), "world")))
    return FALSE;

  for (xmlNode *other = xmlFirstElementChild (host); other; other = xmlNextElementSibling (other))
    if (mt_xml_is (other, tag) && (mt_xml_is (other, "mujoco") ||
                                   (mt_xml_is (other, "material") &&
                                    mt_xml_is_named (element, tag, mt_xml_get (other, "name")))))
      return FALSE;

  return TRUE;
}

/* Returns the host's list with the guest's, as a GRefString or NULL. */
static char *
join (const char *host, const char *guest, const char *name)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse (host);
  g_autoptr (xmlDoc) added = mt_foreign_parse (guest);
  g_autoptr (GPtrArray) wanted = g_ptr_array_new ();
  xmlNode *root = xmlDocGetRootElement (document);
  char *joined = NULL;

  if (!mt_foreign_is_well_formed (host))
    return g_ref_string_new (host);

  for (xmlNode *child = root->children, *next; child; child = next) {
    next = child->next;
    if (child->type == XML_ELEMENT_NODE &&
        g_strcmp0 (mt_xml_get (child, MT_INCLUSION_MARK), name) == 0)
      mt_xml_remove (child);
  }

  for (xmlNode *child = xmlFirstElementChild (xmlDocGetRootElement (added)); child;
       child = xmlNextElementSibling (child))
    if (is_wanted (child, root))
      g_ptr_array_add (wanted, child);
  for (guint i = 0; i < wanted->len; i++)
    mt_xml_set (xmlAddChild (root, xmlDocCopyNode (wanted->pdata[i], document, 1)),
                MT_INCLUSION_MARK, name, NULL);

  mt_foreign_set (&joined, root);
  return joined;
}

static void
add_texture (gpointer name, gpointer path, gpointer textures)
{
  g_hash_table_insert (textures, g_strdup (name), g_strdup (path));
}

/* What the user's flip and new zero have made of the file's values. A new zero moves the origin
 * and both limits. */
static MtRemap
find_remap (const MtPart *part, const MtPart *theirs)
{
  const double factor = mt_vec3_dot (mt_vec3_normalize (part->joint.axis),
                                     mt_vec3_normalize (theirs->joint.axis)) < -0.999
                          ? -1
                          : 1;
  const MtSpan was = theirs->joint.limits;
  const MtSpan is = part->joint.limits;
  const gboolean is_shifted =
    mt_joint_type_has_limits (part->joint.type) &&
    fabs ((is.to - is.from) - (was.to - was.from)) <= MT_SAVED_EPSILON &&
    !mt_transform_is_near (&part->origin, &theirs->origin, MT_SAVED_EPSILON);
  const double offset = is.from - factor * (factor > 0 ? was.from : was.to);

  return (MtRemap){ .factor = factor,
                    .offset = is_shifted && fabs (offset) > MT_SAVED_EPSILON ? offset : 0 };
}

/* Names may have been swapped, so in a first round each gets one that nothing else has. */
static void
follow_name (MtScene *draft, MtPartId id, MtNameKind kind, const char *name, int round)
{
  const MtPart *theirs = mt_scene_get_part (draft, id);
  const char *own = kind == MT_NAME_OF_PART ? theirs->name : theirs->joint.name;

  if (own && name && !g_str_equal (own, name)) {
    g_autofree char *passing = g_strdup_printf ("mortise-passing-%d-%u", (int) kind, id);

    rename_in (draft, id, kind, round == 0 ? passing : name);
  }
}

static void
follow_part (MtScene *draft, const MtPart *theirs, const MtPart *part, int round)
{
  for (guint k = 0; round == 0 && k < mt_part_count_sensors (theirs); k++)
    if (!mt_part_find_sensor (part, mt_part_get_sensor (theirs, k)->name))
      mt_draft_forget_foreign_sensor (draft, mt_scene_get_part (draft, theirs->id),
                                      mt_part_get_sensor (theirs, k)->name);

  if (round == 0 && mt_part_moves (theirs) && theirs->joint.type == part->joint.type) {
    mt_draft_remap_foreign (draft, theirs->id, find_remap (part, theirs));
    mt_draft_remap_mjcf (draft, theirs->id, find_remap (part, theirs));
  }

  follow_name (draft, theirs->id, MT_NAME_OF_PART, part->name, round);
  if (mt_part_moves (theirs) == mt_part_moves (part))
    follow_name (draft, theirs->id, MT_NAME_OF_JOINT, part->joint.name, round);
}

/* The user may have renamed its parts and joints since, flipped joints or taken sensors away. The
 * links are in the order of the guest's parts. */
static MtScene *
follow_edits (const MtScene *guest, const MtInclusion *inclusion, const MtScene *host)
{
  MtScene *draft = mt_draft_fork (guest);

  for (int round = 0; round < 2; round++) {
    for (guint i = 0; i < inclusion->links->len; i++) {
      const MtPart *part =
        mt_scene_get_part (host, g_array_index (inclusion->links, MtIncludedLink, i).part);

      if (part)
        follow_part (draft, mt_scene_part_at (guest, i), part, round);
    }
  }

  return draft;
}

void
mt_guest_hand_over_xml (const MtScene *guest, const MtInclusion *inclusion, MtScene *draft)
{
  g_autoptr (MtScene) renamed = follow_edits (guest, inclusion, draft);
  g_autoptr (GRefString) foreign =
    join (mt_scene_get_foreign (draft), mt_scene_get_foreign (renamed), inclusion->name);
  g_autoptr (GRefString) mjcf =
    join (mt_scene_get_mjcf (draft), mt_scene_get_mjcf (renamed), inclusion->name);
  g_autoptr (GHashTable) textures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const MtScene *both[] = { guest, draft };

  for (gsize i = 0; i < G_N_ELEMENTS (both); i++)
    if (mt_scene_get_textures (both[i]))
      g_hash_table_foreach (mt_scene_get_textures (both[i]), add_texture, textures);

  mt_draft_set_textures (draft, textures);
  mt_draft_describe (draft, mt_scene_get_name (draft), foreign);
  mt_draft_set_mjcf (draft, mjcf);
}
