#include "formats/usd/read-back.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "edit/seal.h"
#include "model/draft.h"

typedef struct Prim {
  char *type;
  char *name;
  const struct Prim *parent;
  GHashTable *values; /* The text of each attribute and each metadatum, by name. */
  MtPartId part;
} Prim;

static void
prim_free (gpointer data)
{
  Prim *prim = data;

  g_free (prim->type);
  g_free (prim->name);
  g_hash_table_unref (prim->values);
  g_free (prim);
}

static char *
unquote (const char *text)
{
  g_autofree char *inner = g_strndup (text + 1, strcspn (text + 1, "\n"));

  if (strrchr (inner, '"'))
    *strrchr (inner, '"') = '\0';
  return g_strcompress (inner);
}

/* The long arrays of meshes are passed over. */
static void
read_statement (Prim *prim, const char *line, gsize length)
{
  const char *sign = g_strstr_len (line, (gssize) length, " = ");
  const char *name = sign;

  if (!sign || sign[3] == '[')
    return;

  while (name > line && name[-1] != ' ')
    name--;
  g_hash_table_insert (prim->values, g_strndup (name, (gsize) (sign - name)),
                       g_strndup (sign + 3, length - (gsize) (sign + 3 - line)));
}

static GPtrArray *
list_prims (const char *text)
{
  GPtrArray *prims = g_ptr_array_new_with_free_func (prim_free);
  Prim *open = NULL;

  for (const char *line = text; *(line += strspn (line, " \n")); line += strcspn (line, "\n")) {
    if (g_str_has_prefix (line, "def ")) {
      const gsize length = strcspn (line + 4, " ");
      const Prim prim = { g_strndup (line + 4, length), unquote (line + 5 + length), open,
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                          MT_NO_PART };

      open = g_memdup2 (&prim, sizeof prim);
      g_ptr_array_add (prims, open);
    } else if (open && *line == '}') {
      open = (Prim *) open->parent;
    } else if (open) {
      read_statement (open, line, strcspn (line, "\n"));
    }
  }

  return prims;
}

/* Leaves @numbers alone, and returns FALSE, if the prim has no such value. */
static gboolean
get (const Prim *prim, const char *name, int count, double *numbers)
{
  const char *text = g_hash_table_lookup (prim->values, name);

  return text && mt_number_parse_list (text, "(), ", numbers, count) == count;
}

static MtVec3
get_vec3 (const Prim *prim, const char *name, double unit)
{
  double v[3] = { 0 };

  get (prim, name, 3, v);
  return mt_vec3_scale (mt_vec3 (v[0], v[1], v[2]), unit);
}

static MtTransform
get_frame (const Prim *prim, const char *place, const char *rotation)
{
  double q[4] = { 1 };

  get (prim, rotation, 4, q);

  MtTransform frame = mt_transform_from_quaternion ((MtQuaternion){ q[1], q[2], q[3], q[0] });

  frame.origin = get_vec3 (prim, place, MT_METRE);
  return frame;
}

static char *
get_title (const Prim *prim)
{
  const char *title = g_hash_table_lookup (prim->values, "displayName");

  return title ? unquote (title) : g_strdup (prim->name);
}

static void
read_link (MtScene *draft, Prim *prim)
{
  g_autofree char *name = get_title (prim);
  MtPart *part = mt_draft_add_part (draft, name);
  const MtTransform axes = get_frame (prim, "physics:centerOfMass", "physics:principalAxes");
  MtMass mass = { .inertia.moments = get_vec3 (prim, "physics:diagonalInertia", MT_SQUARE_METRE) };

  get (prim, "physics:mass", 1, &mass.mass);
  prim->part = part->id;
  part->mass = (MtMassSpec){ .source = MT_MASS_GIVEN, .given = mt_mass_move (mass, &axes) };
  mt_part_set_origin (part, get_frame (prim, "xformOp:translate", "xformOp:orient"));
  if (prim->parent->part != MT_NO_PART)
    part->joint = (MtJoint){ .name = g_strdup_printf ("joint %u", part->id),
                             .parent = prim->parent->part,
                             .axis = { 0, 0, 1 } };
}

static MtPartId
find_body (GHashTable *links, const Prim *joint, const char *relation)
{
  const char *path = g_hash_table_lookup (joint->values, relation);
  const char *last = path ? strrchr (path, '/') : NULL;
  g_autofree char *name = last ? g_strndup (last + 1, strcspn (last + 1, ">")) : g_strdup ("");

  return GPOINTER_TO_UINT (g_hash_table_lookup (links, name));
}

static void
read_joint (MtScene *draft, GHashTable *links, const Prim *prim)
{
  const MtPartId child = find_body (links, prim, "physics:body1");
  const MtPartId parent = find_body (links, prim, "physics:body0");
  const MtTransform near = get_frame (prim, "physics:localPos0", "physics:localRot0");
  const MtTransform far = get_frame (prim, "physics:localPos1", "physics:localRot1");
  const char *axis = g_hash_table_lookup (prim->values, "physics:axis");
  const gboolean slides = g_str_equal (prim->type, "PhysicsPrismaticJoint");
  const double unit = slides ? MT_METRE : mt_radians (1);
  MtSpan limits = { 0 };
  const gboolean is_bounded = get (prim, "physics:lowerLimit", 1, &limits.from) &&
                              get (prim, "physics:upperLimit", 1, &limits.to);

  if (child == MT_NO_PART ||
      g_hash_table_contains (prim->values, "physics:excludeFromArticulation"))
    return;

  MtPart *part = mt_draft_edit_part (draft, child);

  mt_part_set_origin (part, mt_transform_compose (near, mt_transform_invert (far)));
  if (parent == MT_NO_PART)
    return;

  part->joint = (MtJoint){ .name = g_strdup_printf ("joint %u", child),
                           .parent = parent,
                           .axis = far.axes[axis ? CLAMP (axis[1] - 'X', 0, 2) : 0],
                           .pivot = far.origin,
                           .limits = { limits.from * unit, limits.to * unit } };
  if (axis)
    part->joint.type = is_bounded ? MT_JOINT_REVOLUTE : MT_JOINT_CONTINUOUS;
  if (slides)
    part->joint.type = MT_JOINT_PRISMATIC;
  mt_draft_set_value (draft, child, mt_joint_clamp (&part->joint, 0));
}

MtScene *
mt_usd_read_back (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, error);

  if (!bytes)
    return NULL;

  g_autoptr (GPtrArray) prims = list_prims (g_bytes_get_data (bytes, NULL));
  g_autoptr (GHashTable) links = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (MtScene) draft = mt_draft_new ();

  for (guint i = 0; i < prims->len; i++) {
    Prim *prim = prims->pdata[i];

    if (prim->parent && g_str_equal (prim->type, "Xform")) {
      read_link (draft, prim);
      g_hash_table_insert (links, prim->name, GUINT_TO_POINTER (prim->part));
    } else if (g_str_has_suffix (prim->type, "Joint")) {
      read_joint (draft, links, prim);
    }
  }

  return mt_draft_seal (draft, error);
}
