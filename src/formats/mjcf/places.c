/* Every way to say where something is, made one. */
#include "formats/mjcf/plain.h"

#include "formats/mjcf/frames.h"
#include "formats/mjcf/values.h"
#include "model/kept-mjcf.h"

static double
get_angle_unit (const MtMjcfRewriting *self)
{
  return mt_mjcf_says (self->compiler, "angle", "radian") ? 1 : mt_radians (1);
}

/* A letter in lower case is an axis that has turned along. */
static gboolean
turn_by_euler (const MtMjcfRewriting *self, MtVec3 angles, MtTransform *turn, GError **error)
{
  const char *given = mt_xml_get (self->compiler, "eulerseq");
  const char *order = given ? given : "xyz";

  if (strlen (order) != 3 || strspn (order, "xyzXYZ") != 3)
    return mt_refuse (error, _ ("eulerseq=\"%s\" must be three of x, y, z, X, Y and Z."), order);

  *turn = MT_TRANSFORM_IDENTITY;
  for (int i = 0; i < 3; i++) {
    const MtTransform step =
      mt_transform_rotation (mt_vec3_unit (g_ascii_tolower (order[i]) - 'x'),
                             mt_vec3_get (angles, i) * get_angle_unit (self));

    *turn = g_ascii_islower (order[i]) ? mt_transform_compose (*turn, step)
                                       : mt_transform_compose (step, *turn);
  }

  return TRUE;
}

static gboolean
read_turn (const MtMjcfRewriting *self, const xmlNode *element, MtTransform *turn, GError **error)
{
  static const struct {
    const char *name;
    int count;
  } ways[] = { { "euler", 3 }, { "axisangle", 4 }, { "xyaxes", 6 }, { "zaxis", 3 }, { "quat", 4 } };
  double numbers[6] = { 1 };
  gsize way = 0;

  while (way + 1 < G_N_ELEMENTS (ways) && !mt_xml_get (element, ways[way].name))
    way++;
  if (!mt_xml_read_numbers (element, ways[way].name, ways[way].count, numbers, error))
    return FALSE;

  const MtVec3 first = { numbers[0], numbers[1], numbers[2] };
  const MtVec3 normal = mt_vec3_cross (first, mt_vec3 (numbers[3], numbers[4], numbers[5]));

  switch (*ways[way].name) {
  case 'e':
    return turn_by_euler (self, first, turn, error);
  case 'a':
    *turn = mt_transform_rotation (first, numbers[3] * get_angle_unit (self));
    break;
  case 'x':
    *turn = (MtTransform){ .axes = { mt_vec3_normalize (first),
                                     mt_vec3_normalize (mt_vec3_cross (normal, first)),
                                     mt_vec3_normalize (normal) } };
    break;
  case 'z':
    *turn = mt_mjcf_turn_z_to (first);
    break;
  default:
    *turn = mt_mjcf_rotation_from_quaternion (numbers);
  }

  const gboolean is_zero =
    mt_vec3_length (first) == 0 && (*ways[way].name != 'q' || numbers[3] == 0);

  return (!is_zero && fabs (mt_transform_determinant (turn) - 1) < 0.5) ||
         mt_refuse (error, _ ("%s=\"%s\" gives no orientation."), ways[way].name,
                    mt_xml_get (element, ways[way].name));
}

static gboolean
read_span (xmlNode *element, MtTransform *frame, GError **error)
{
  double ends[6];

  if (!mt_xml_read_numbers (element, "fromto", 6, ends, error))
    return FALSE;

  const MtVec3 from = { ends[0], ends[1], ends[2] };
  const MtVec3 to = { ends[3], ends[4], ends[5] };
  const double radius =
    mt_mjcf_get_number (element, "size", 0, mt_xml_is (element, "site") ? 0.005 : 0);
  const double half = mt_vec3_distance (from, to) / 2;
  const gboolean has_three =
    mt_mjcf_says (element, "type", "box") || mt_mjcf_says (element, "type", "ellipsoid");

  mt_export_set_numbers (element, "size", has_three ? 3 : 2,
                         (const double[]){ radius, has_three ? radius : half, half });
  *frame = mt_mjcf_turn_z_to (mt_vec3_sub (from, to));
  frame->origin = mt_vec3_scale (mt_vec3_mix (from, to, 0.5), MT_METRE);
  return TRUE;
}

static gboolean
resolve_place (const MtMjcfRewriting *self, xmlNode *element, GError **error)
{
  MtTransform frame = MT_TRANSFORM_IDENTITY;
  MtVec3 at = MT_VEC3_ZERO;

  if (!read_turn (self, element, &frame, error) || !mt_xml_read_vec3 (element, "pos", &at, error))
    return FALSE;

  frame.origin = mt_vec3_scale (at, MT_METRE);
  if (mt_xml_get (element, "fromto") && !read_span (element, &frame, error))
    return FALSE;

  mt_mjcf_unset_all (element, "euler axisangle xyaxes zaxis fromto childclass");
  mt_mjcf_set_frame (element, frame);
  return TRUE;
}

static gboolean
resolve_angles (const MtMjcfRewriting *self, xmlNode *joint, GError **error)
{
  static const char *const names[] = { "range", "ref", "springref" };
  const double unit = mt_mjcf_says (joint, "type", "slide") ? 1 : get_angle_unit (self);
  MtVec3 unused = MT_VEC3_ZERO;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    double values[2] = { 0 };

    if (!mt_xml_read_numbers (joint, names[i], i == 0 ? 2 : 1, values, error))
      return FALSE;
    if (mt_xml_get (joint, names[i]))
      mt_export_set_numbers (joint, names[i], i == 0 ? 2 : 1,
                             (const double[]){ unit * values[0], unit * values[1] });
  }

  return mt_xml_read_vec3 (joint, "pos", &unused, error) &&
         mt_xml_read_vec3 (joint, "axis", &unused, error);
}

static void
move (xmlNode *element, const MtTransform *frame)
{
  const char *name = mt_xml_is (element, "joint") ? "axis" : "dir";
  MtVec3 direction = { 0, 0, mt_xml_is (element, "joint") ? 1 : -1 };

  if (mt_mjcf_is_one_of (element, "body geom site camera inertial joint light"))
    mt_mjcf_set_frame (element, mt_transform_compose (*frame, mt_mjcf_get_frame (element)));
  if (!mt_mjcf_is_one_of (element, "joint light"))
    return;

  mt_xml_unset (element, "quat");
  mt_xml_read_vec3 (element, name, &direction, NULL);
  mt_export_set_vec3 (element, name, mt_transform_direction (frame, direction));
}

static void
unwrap (xmlNode *wrapper, MtTransform frame)
{
  for (xmlNode *child; (child = xmlFirstElementChild (wrapper));) {
    move (child, &frame);
    xmlAddPrevSibling (wrapper, child);
  }
}

static char *
make_key (const MtMjcfName *name)
{
  return g_strconcat (name->kind, " ", mt_xml_get (name->element, name->attribute), NULL);
}

/* Whether @element uses any of the set @defined. Unless @suffix is NULL, it goes after each of them
 * and after the element's own name, which joins the set. */
static gboolean
add_suffix (xmlNode *element, GHashTable *defined, const char *suffix)
{
  g_autoptr (GArray) names = mt_mjcf_list_names (element);
  gboolean uses_any = FALSE;

  for (guint i = 0; i < names->len; i++) {
    const MtMjcfName *name = &g_array_index (names, MtMjcfName, i);
    g_autofree char *key = make_key (name);
    g_autofree char *longer =
      g_strconcat (mt_xml_get (name->element, name->attribute), suffix, NULL);

    uses_any |= g_hash_table_contains (defined, key);
    if (suffix && (name->defines || g_hash_table_contains (defined, key)))
      mt_xml_set (name->element, name->attribute, longer, NULL);
    if (suffix && name->defines)
      g_hash_table_add (defined, g_steal_pointer (&key));
  }

  return uses_any;
}

/* The elements of the other sections that name anything within @element, however indirectly. */
static GPtrArray *
list_dependants (MtMjcfRewriting *self, xmlNode *element, GHashTable *defined)
{
  static const char *const sections[] = { "tendon", "contact", "equality", "actuator", "sensor" };
  g_autoptr (GArray) names = mt_mjcf_list_names (element);
  GPtrArray *dependants = g_ptr_array_new ();

  for (guint i = 0; i < names->len; i++)
    if (g_array_index (names, MtMjcfName, i).defines)
      g_hash_table_add (defined, make_key (&g_array_index (names, MtMjcfName, i)));

  self->spent += 20.0 * (double) xmlChildElementCount (self->root);
  for (gsize i = 0; i < G_N_ELEMENTS (sections) && mt_mjcf_spend (self, element, FALSE, NULL);
       i++) {
    g_autoptr (GPtrArray) all = mt_mjcf_list_section (self->root, sections[i]);

    for (guint k = 0; k < all->len && mt_mjcf_spend (self, all->pdata[k], FALSE, NULL); k++) {
      if (add_suffix (all->pdata[k], defined, NULL)) {
        g_ptr_array_add (dependants, all->pdata[k]);
        g_hash_table_add (defined,
                          g_strconcat (sections[i], " ", mt_xml_get (all->pdata[k], "name"), NULL));
      }
    }
  }

  return dependants;
}

/* For all copies at once, so that too many are refused before any is made. */
static gboolean
spend_on_copies (MtMjcfRewriting *self, const xmlNode *element, const GPtrArray *dependants,
                 double count, GError **error)
{
  const double before = self->spent;

  mt_mjcf_spend (self, element, TRUE, NULL);
  for (guint i = 0; i < dependants->len; i++)
    mt_mjcf_spend (self, dependants->pdata[i], TRUE, NULL);

  self->spent += (self->spent - before) * mt_max (count - 1, 0);
  return mt_mjcf_spend (self, element, FALSE, error);
}

/* It goes before @original. */
static xmlNode *
add_copy (const MtMjcfRewriting *self, xmlNode *original, GHashTable *defined, const char *suffix)
{
  xmlNode *copy =
    xmlAddPrevSibling (original, mt_xml_copy_from (original, self->reading->path, original->doc));

  add_suffix (copy, defined, suffix);
  return copy;
}

static gboolean
replicate (MtMjcfRewriting *self, xmlNode *element, GError **error)
{
  g_autoptr (GHashTable) defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) dependants = list_dependants (self, element, defined);
  const char *between = mt_xml_get (element, "sep");
  MtTransform frame = MT_TRANSFORM_IDENTITY;
  MtVec3 offset = MT_VEC3_ZERO;
  MtVec3 angles = MT_VEC3_ZERO;
  double count = 0;

  if (!mt_xml_require (element, "count", error) ||
      !mt_xml_read_numbers (element, "count", 1, &count, error) ||
      !mt_xml_read_vec3 (element, "offset", &offset, error) ||
      !mt_xml_read_vec3 (element, "euler", &angles, error) ||
      !spend_on_copies (self, element, dependants, count, error))
    return FALSE;

  for (int i = 0; i < count; i++) {
    g_autofree char *suffix =
      g_strdup_printf ("%s%0*d", between ? between : "", (int) mt_min (log10 (count), 9) + 1, i);
    const MtVec3 at =
      i > 0 ? mt_transform_point (&frame, mt_vec3_scale (offset, MT_METRE)) : MT_VEC3_ZERO;

    if (!turn_by_euler (self, mt_vec3_scale (angles, i), &frame, error))
      return FALSE;

    xmlNode *copy = add_copy (self, element, defined, suffix);

    frame.origin = at;
    unwrap (copy, frame);
    mt_xml_remove (copy);
    for (guint k = 0; k < dependants->len; k++)
      add_copy (self, dependants->pdata[k], defined, suffix);
  }

  for (guint k = 0; k < dependants->len; k++)
    mt_xml_remove (dependants->pdata[k]);
  return TRUE;
}

gboolean
mt_mjcf_resolve_places (MtMjcfRewriting *self, GError **error)
{
  g_autoptr (GPtrArray) wrappers = g_ptr_array_new ();

  for (xmlNode *element = xmlFirstElementChild (self->root); element;
       element = mt_mjcf_is_one_of (element, "worldbody body frame replicate")
                   ? mt_xml_next_element (element)
                   : mt_mjcf_skip (element)) {
    self->reading->current = element;
    if (mt_mjcf_is_one_of (element, "body geom site camera inertial frame") &&
        !resolve_place (self, element, error))
      return FALSE;
    if (mt_xml_is (element, "joint") && !resolve_angles (self, element, error))
      return FALSE;
    if (mt_mjcf_is_one_of (element, "frame replicate") && element->parent != self->root)
      g_ptr_array_add (wrappers, element);
  }

  /* The innermost come first. */
  for (guint i = wrappers->len; i-- > 0;) {
    xmlNode *wrapper = wrappers->pdata[i];

    self->reading->current = wrapper;
    if (mt_xml_is (wrapper, "frame"))
      unwrap (wrapper, mt_mjcf_get_frame (wrapper));
    else if (!replicate (self, wrapper, error))
      return FALSE;
    mt_xml_remove (wrapper);
  }

  self->reading->current = self->root;
  return TRUE;
}
