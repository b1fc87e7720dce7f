#include "edit/aspects.h"

#include "base/text.h"
#include "model/allowed.h"
#include "model/measures.h"
#include "model/part-pair.h"
#include "model/proxies.h"

/* Each number has another irrational weight, so that no two edits cancel. */
typedef struct {
  double total;
  guint count;
} Sum;

static void
add (Sum *sum, double value)
{
  sum->total += value * (1 + fmod (++sum->count * G_SQRT2, 1));
}

static void
add_vec3 (Sum *sum, MtVec3 v)
{
  for (int i = 0; i < 3; i++)
    add (sum, mt_vec3_get (v, i));
}

static double
hash (const char *text)
{
  guint value = 0;

  for (; text && *text; text++)
    value = (value * 31 + (guchar) *text) % 999983;
  return value;
}

static void
add_frame (Sum *sum, MtTransform frame)
{
  add_vec3 (sum, frame.origin);
  for (int i = 0; i < 3; i++)
    add_vec3 (sum, mt_vec3_scale (frame.axes[i], 100));
}

/* A file goes by its name and by what it holds, wherever it lies now. */
static void
add_shape (Sum *sum, const MtPart *part, const MtShape *shape)
{
  add (sum, hash (shape->path ? strrchr (shape->path, '/') : mt_shape_kind_names[shape->kind]) +
              hash (shape->body));
  add (sum, shape->path && shape->source
              ? shape->source->n_faces + mt_box_diagonal (shape->source->bounds)
              : 0);
  add (sum, shape->use + 4 * (shape->is_void + 2 * (shape->is_off + 2 * shape->edges)));
  add (sum, shape->unit_from_file ? 0 : shape->unit);
  add_frame (sum, mt_shape_get_transform (shape, part->scale));
  add_vec3 (sum, shape->surface ? mt_box_size (shape->surface->bounds) : shape->size);
  add_vec3 (sum, mt_vec3 (shape->colour.red, shape->colour.green,
                          shape->colour.blue + shape->colour.alpha));

  if (mt_size_tolerance_is_set (&shape->tolerance))
    add (sum, 1000 * mt_shape_get_mean_diameter (shape));
  for (guint i = MT_MEASURE_SIZE;
       !mt_shape_is_plain (shape) &&
       i < MT_MEASURE_OUTLINE + (shape->outline ? shape->outline->len : 0);
       i++)
    add (sum, mt_shape_get_measure (shape, i));
}

static void
add_mass (Sum *sum, const MtMassSpec *spec)
{
  add (sum, spec->source);
  add (sum, spec->density);
  add (sum, spec->source != MT_MASS_BY_DENSITY ? 1000 * spec->given.mass : 0);
  if (spec->source != MT_MASS_GIVEN)
    return;

  add_vec3 (sum, spec->given.centre);
  add_vec3 (sum, spec->given.inertia.moments);
  add_vec3 (sum, spec->given.inertia.products);
}

static void
add_sensor (Sum *sum, const MtSensor *sensor)
{
  add (sum, hash (sensor->name) + sensor->type);
  add_frame (sum, mt_placement_to_frame (sensor->placement));
  add_vec3 (sum, mt_vec3 (sensor->fov, sensor->vertical_fov, sensor->rate));
  add_vec3 (sum, mt_vec3 (sensor->width, sensor->height, sensor->near));
  add (sum, sensor->far / 1000);
}

static double
hash_part (GHashTable *names, MtPartId id)
{
  return hash (g_hash_table_lookup (names, GUINT_TO_POINTER (id)));
}

static void
sum_joint (const MtPart *part, GHashTable *names, Sum *sums)
{
  const MtJoint *joint = &part->joint;

  add (&sums[MT_ASPECT_ORIGIN], hash_part (names, joint->parent));
  add_frame (&sums[MT_ASPECT_ORIGIN], part->origin);
  if (!mt_part_moves (part))
    return;

  add (&sums[MT_ASPECT_AXIS], joint->type);
  add_vec3 (&sums[MT_ASPECT_AXIS], mt_vec3_scale (mt_vec3_normalize (joint->axis), 100));
  add_vec3 (&sums[MT_ASPECT_AXIS], joint->pivot);
  if (mt_joint_type_has_limits (joint->type))
    add_vec3 (&sums[MT_ASPECT_LIMITS], mt_vec3 (joint->limits.from, joint->limits.to, 0));

  add (&sums[MT_ASPECT_COUPLING], joint->offset + joint->passive);
  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    add_vec3 (&sums[MT_ASPECT_COUPLING],
              mt_vec3 (hash_part (names, mt_joint_leader (joint, i).leader),
                       mt_joint_leader (joint, i).ratio, 0));

  add (&sums[MT_ASPECT_EFFORT], joint->effort);
  add (&sums[MT_ASPECT_SPEED], joint->speed);
  add_vec3 (&sums[MT_ASPECT_RESISTANCE],
            mt_vec3_scale (mt_vec3 (joint->damping, joint->friction, 0), 1000));
  add (&sums[MT_ASPECT_CONTROL], joint->control);
  add_vec3 (&sums[MT_ASPECT_CONTROL], mt_vec3 (joint->kp, joint->kv, joint->gear));
}

void
mt_aspects_sum (const MtScene *scene, const MtPart *part, GHashTable *names, double *sums)
{
  const GArray *allowed = mt_scene_get_allowed (scene);
  g_autoptr (MtPart) exact = mt_part_copy (part);
  Sum all[MT_N_ASPECTS] = { 0 };

  mt_part_drop_proxies (exact);
  for (guint i = 0; i < exact->shapes->len; i++)
    add_shape (&all[MT_ASPECT_SHAPES], part, &g_array_index (exact->shapes, MtShape, i));
  add_mass (&all[MT_ASPECT_MASS], &part->mass);
  for (guint i = 0; i < mt_part_count_sensors (part); i++)
    add_sensor (&all[MT_ASPECT_SENSORS], mt_part_get_sensor (part, i));

  for (guint i = 0; i < allowed->len; i++) {
    const MtPartPair pair = g_array_index (allowed, MtPartPair, i);

    if (pair.first == part->id || pair.second == part->id)
      all[MT_ASPECT_ALLOWED].total +=
        hash_part (names, pair.first == part->id ? pair.second : pair.first);
  }

  if (!mt_part_is_root (part))
    sum_joint (part, names, all);
  for (int i = 0; i < MT_N_ASPECTS; i++)
    sums[i] = all[i].total;
}

gboolean
mt_aspect_is_same (double a, double b)
{
  return fabs (a - b) <= 1e-6 + 1e-10 * fabs (b);
}

static void
take_array (GArray **array, GArray *from)
{
  g_autoptr (GArray) old = *array;

  *array = from ? g_array_ref (from) : NULL;
}

static void
take_text (char **text, char *from)
{
  g_autoptr (GRefString) old = *text;

  *text = mt_text_share (from);
}

static void
take_of_joint (MtAspect aspect, MtJoint *joint, const MtJoint *from)
{
  switch (aspect) {
  case MT_ASPECT_AXIS:
    joint->type = from->type;
    joint->axis = from->axis;
    joint->pivot = from->pivot;
    joint->compound = from->compound;
    joint->is_stacked = from->is_stacked;
    take_text (&joint->compound_name, from->compound_name);
    break;
  case MT_ASPECT_LIMITS:
    joint->limits = from->limits;
    take_text (&joint->foreign, from->foreign);
    take_text (&joint->mjcf, from->mjcf);
    break;
  case MT_ASPECT_COUPLING:
    mt_joint_set_coupling (joint, from->leaders, from->offset);
    joint->passive = from->passive;
    break;
  case MT_ASPECT_EFFORT:
    joint->effort = from->effort;
    break;
  case MT_ASPECT_SPEED:
    joint->speed = from->speed;
    break;
  case MT_ASPECT_RESISTANCE:
    joint->damping = from->damping;
    joint->friction = from->friction;
    break;
  default:
    joint->control = from->control;
    joint->kp = from->kp;
    joint->kv = from->kv;
    joint->gear = from->gear;
  }
}

void
mt_aspect_take (MtAspect aspect, MtPart *part, const MtPart *from)
{
  switch (aspect) {
  case MT_ASPECT_SHAPES:
    g_array_unref (part->shapes);
    part->shapes = mt_shapes_copy (from->shapes);
    part->scale = from->scale;
    take_array (&part->members, from->members);
    break;
  case MT_ASPECT_MASS:
    part->mass = from->mass;
    take_text (&part->foreign, from->foreign);
    take_text (&part->mjcf, from->mjcf);
    break;
  case MT_ASPECT_SENSORS:
    take_array (&part->sensors, from->sensors);
    break;
  case MT_ASPECT_ALLOWED:
    break;
  case MT_ASPECT_ORIGIN:
    part->joint.parent = from->joint.parent;
    mt_part_set_placement (part, from->placement);
    break;
  default:
    take_of_joint (aspect, &part->joint, &from->joint);
  }
}
