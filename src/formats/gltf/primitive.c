#include "formats/gltf/primitive.h"

#include "base/limits.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/draco.h"

enum {
  MODE_TRIANGLES = 4,
  MODE_STRIP,
  MODE_FAN
};

/* A vertex has four joints in each set. */
#define MOST_JOINT_SETS 4

/* Each may be empty. */
typedef struct {
  MtGltfAccessor indices;
  MtGltfAccessor positions;
  MtGltfAccessor normals;
  MtGltfAccessor colours;
  MtGltfAccessor spots;
} Arrays;

typedef struct {
  MtGltfAccessor offsets;
  double weight;
} Target;

typedef struct {
  MtGltf *gltf;
  JsonNode *node;
  Arrays arrays;
  GArray *targets; /* Target. */

  const GArray *joints; /* NULL unless it is skinned. */
  MtGltfAccessor joint_indices[MOST_JOINT_SETS];
  MtGltfAccessor joint_weights[MOST_JOINT_SETS];

  double material[4];
  MtColour plain;
  MtTransform spot_map; /* KHR_texture_transform, in x and y. */
} Primitive;

static gboolean
is_compressed (const Primitive *self)
{
  return mt_gltf_draco_holds (self->gltf, self->node, "POSITION");
}

static gboolean
open_attribute (const Primitive *self, const char *name, guint width, MtGltfAccessor *accessor,
                GError **error)
{
  return mt_gltf_draco_holds (self->gltf, self->node, name)
           ? mt_gltf_draco_open_attribute (self->gltf, self->node, name, width, accessor, error)
           : mt_gltf_accessor_open (self->gltf, mt_gltf_get (self->node, "attributes"), name, width,
                                    accessor, error);
}

static void
open_looks (Primitive *self, const char *name, MtGltfAccessor *accessor)
{
  if (open_attribute (self, name, 3, accessor, NULL) &&
      (accessor->count == 0 || accessor->count == self->arrays.positions.count))
    return;

  accessor->count = 0;
  mt_warn_at (self->gltf->warnings, self->gltf->path, 0,
              _ ("Ignored “%s”, which is damaged or does not match the faces."), name);
}

static gboolean
open_arrays (Primitive *self, GError **error)
{
  Arrays *arrays = &self->arrays;

  if (!open_attribute (self, "POSITION", 3, &arrays->positions, error))
    return FALSE;
  if (is_compressed (self)
        ? !mt_gltf_draco_open_indices (self->gltf, self->node, &arrays->indices, error)
        : !mt_gltf_accessor_open (self->gltf, self->node, "indices", 1, &arrays->indices, error))
    return FALSE;

  open_looks (self, "NORMAL", &arrays->normals);
  open_looks (self, "COLOR_0", &arrays->colours);
  return TRUE;
}

static gboolean
open_targets (Primitive *self, JsonNode *weights, GError **error)
{
  JsonNode *targets = mt_gltf_get (self->node, "targets");

  for (guint i = 0; i < MIN (mt_gltf_get_length (targets), mt_gltf_get_length (weights)); i++) {
    Target target = { .weight = mt_gltf_to_number (mt_gltf_get_element (weights, i), 0) };

    if (target.weight == 0)
      continue;
    if (!mt_gltf_accessor_open (self->gltf, mt_gltf_get_element (targets, i), "POSITION", 3,
                                &target.offsets, error))
      return FALSE;

    g_array_append_val (self->targets, target);
  }

  return TRUE;
}

static gboolean
open_joints (Primitive *self, const GArray *joints, GError **error)
{
  for (guint i = 0; joints && i < MOST_JOINT_SETS; i++) {
    g_autofree char *indices = g_strdup_printf ("JOINTS_%u", i);
    g_autofree char *weights = g_strdup_printf ("WEIGHTS_%u", i);

    if (!open_attribute (self, indices, 1, &self->joint_indices[i], error) ||
        !open_attribute (self, weights, 1, &self->joint_weights[i], error))
      return FALSE;
  }

  self->joints = self->joint_weights[0].data ? joints : NULL;
  return TRUE;
}

/* Linear blend skinning. */
static MtVec3
skin (const Primitive *self, guint vertex, MtVec3 position)
{
  MtVec3 sum = MT_VEC3_ZERO;
  double total = 0;

  for (guint i = 0; i < MOST_JOINT_SETS; i++) {
    double indices[4] = { 0 };
    double weights[4] = { 0 };

    mt_gltf_accessor_read (&self->joint_indices[i], vertex, 4, indices);
    mt_gltf_accessor_read (&self->joint_weights[i], vertex, 4, weights);

    for (guint k = 0; k < 4; k++) {
      if (!(weights[k] > 0 && indices[k] >= 0 && indices[k] < self->joints->len))
        continue;

      const MtTransform *joint = &g_array_index (self->joints, MtTransform, (guint) indices[k]);

      sum = mt_vec3_step (sum, mt_transform_point (joint, position), weights[k]);
      total += weights[k];
    }
  }

  return total > 0 ? mt_vec3_scale (sum, 1 / total) : position;
}

static MtVec3
get_position (const Primitive *self, guint vertex)
{
  MtVec3 position = mt_gltf_accessor_get_vec3 (&self->arrays.positions, vertex, MT_VEC3_ZERO);

  for (guint i = 0; i < self->targets->len; i++) {
    const Target *target = &g_array_index (self->targets, Target, i);

    position = mt_vec3_step (
      position, mt_gltf_accessor_get_vec3 (&target->offsets, vertex, MT_VEC3_ZERO), target->weight);
  }

  return self->joints ? skin (self, vertex, position) : position;
}

static double
linear_to_srgb (double value)
{
  return value <= 0.0031308 ? 12.92 * value : 1.055 * pow (value, 1 / 2.4) - 0.055;
}

static MtColour
tint (const Primitive *self, MtVec3 own)
{
  return mt_colour_from_shares (linear_to_srgb (own.x * self->material[0]),
                                linear_to_srgb (own.y * self->material[1]),
                                linear_to_srgb (own.z * self->material[2]), self->material[3]);
}

static void
read_material (Primitive *self)
{
  JsonNode *material =
    mt_gltf_follow (self->gltf, "materials", mt_gltf_get (self->node, "material"));

  mt_gltf_get_numbers (mt_gltf_get (material, "pbrMetallicRoughness"), "baseColorFactor", 4,
                       self->material);
  mt_gltf_get_numbers (mt_gltf_get_extension (material, "KHR_materials_pbrSpecularGlossiness"),
                       "diffuseFactor", 4, self->material);
  if (!g_str_equal (mt_gltf_get_text (material, "alphaMode"), "BLEND"))
    self->material[3] = 1;

  self->plain = tint (self, MT_VEC3_ONE);
}

/* A texture that cannot be read is left out, and the colours stand. */
static void
read_texture (Primitive *self, MtMeshBuilder *builder)
{
  JsonNode *material =
    mt_gltf_follow (self->gltf, "materials", mt_gltf_get (self->node, "material"));
  JsonNode *use = mt_gltf_get (mt_gltf_get (material, "pbrMetallicRoughness"), "baseColorTexture");
  JsonNode *transform = mt_gltf_get_extension (use, "KHR_texture_transform");
  const MtImage *image = mt_gltf_load_image (
    self->gltf, mt_gltf_follow (self->gltf, "textures", mt_gltf_get (use, "index")));
  g_autofree char *name =
    image ? g_strdup_printf ("TEXCOORD_%d", (int) mt_gltf_get_size (use, "texCoord", 0)) : NULL;
  double offset[] = { 0, 0 };
  double scale[] = { 1, 1 };

  if (!image || !open_attribute (self, name, 2, &self->arrays.spots, NULL))
    self->arrays.spots.count = 0;

  mt_gltf_get_numbers (transform, "offset", 2, offset);
  mt_gltf_get_numbers (transform, "scale", 2, scale);
  self->spot_map = mt_transform_compose (
    mt_transform_from_angles (
      mt_vec3 (offset[0], offset[1], 0),
      mt_vec3 (0, 0, -mt_gltf_to_number (mt_gltf_get (transform, "rotation"), 0))),
    mt_transform_scaling (mt_vec3 (scale[0], scale[1], 1)));
  mt_mesh_builder_set_image (builder, image);
}

static MtUv
get_spot (const Primitive *self, guint vertex)
{
  double numbers[2] = { 0 };

  mt_gltf_accessor_read (&self->arrays.spots, vertex, 2, numbers);

  const MtVec3 spot = mt_transform_point (&self->spot_map, mt_vec3 (numbers[0], numbers[1], 0));

  return (MtUv){ (float) spot.x, (float) spot.y };
}

static MtCorner
make_corner (const Primitive *self, guint vertex)
{
  const MtVec3 normal = mt_gltf_accessor_get_vec3 (&self->arrays.normals, vertex, MT_VEC3_ZERO);
  MtCorner corner = { vertex,
                      self->plain,
                      { (float) normal.x, (float) normal.y, (float) normal.z } };

  if (self->arrays.colours.count > 0)
    corner.colour =
      tint (self, mt_gltf_accessor_get_vec3 (&self->arrays.colours, vertex, MT_VEC3_ONE));

  return corner;
}

static guint
count_triangles (gint64 mode, guint corners)
{
  return mode == MODE_TRIANGLES ? corners / 3 : MAX (corners, 2) - 2;
}

/* Where a corner of a triangle stands in the list of indices. */
static guint
find_place (gint64 mode, guint triangle, guint corner)
{
  if (mode == MODE_STRIP)
    return triangle + (triangle % 2 == 1 && corner < 2 ? 1 - corner : corner);
  if (mode == MODE_FAN)
    return corner == 0 ? 0 : triangle + corner;

  return 3 * triangle + corner;
}

static gboolean
add_triangles (const Primitive *self, gint64 mode, MtMeshBuilder *builder, GError **error)
{
  const guint n_vertices = self->arrays.positions.count;
  const gboolean has_indices = is_compressed (self) || mt_gltf_get (self->node, "indices");
  const guint count = count_triangles (mode, has_indices ? self->arrays.indices.count : n_vertices);

  /* Thousands of primitives may each use a little of one long list of vertices. */
  const gboolean uses_few = n_vertices > 3 * (guint64) count;

  for (guint i = 0; !uses_few && i < n_vertices; i++)
    mt_mesh_builder_add_vertex (builder, get_position (self, i));

  for (guint i = 0; i < count; i++) {
    MtCorner corners[3];
    MtUv spots[3];

    for (guint k = 0; k < 3; k++) {
      double vertex = find_place (mode, i, k);

      mt_gltf_accessor_read (&self->arrays.indices, (guint) vertex, 1, &vertex);
      if (!(vertex >= 0 && vertex < n_vertices))
        return mt_fail_at (
          error, self->gltf->path, 0,
          _ ("An index is out of range: a face names a vertex that does not exist."));

      corners[k] = make_corner (self, (guint) vertex);
      if (self->arrays.spots.count > 0)
        spots[k] = get_spot (self, (guint) vertex);
      if (uses_few)
        corners[k].vertex =
          mt_mesh_builder_add_vertex (builder, get_position (self, (guint) vertex));
    }

    mt_mesh_builder_add_mapped_polygon (builder, corners,
                                        self->arrays.spots.count > 0 ? spots : NULL, 3);
  }

  return TRUE;
}

guint64
mt_gltf_primitive_count_triangles (const MtGltf *gltf, JsonNode *primitive)
{
  const gint64 mode = mt_gltf_get_size (primitive, "mode", MODE_TRIANGLES);
  JsonNode *positions = mt_gltf_follow (
    gltf, "accessors", mt_gltf_get (mt_gltf_get (primitive, "attributes"), "POSITION"));
  JsonNode *indices = mt_gltf_follow (gltf, "accessors", mt_gltf_get (primitive, "indices"));
  const gint64 n_vertices = MAX (mt_gltf_get_size (positions, "count", 0), 0);
  const gint64 corners = MAX (mt_gltf_get_size (indices, "count", n_vertices), 0);

  if (mode < MODE_TRIANGLES)
    return 1;

  /* More vertices than any part can have pass the limit too. */
  if (n_vertices > 3 * (gint64) MT_MAX_TRIANGLES)
    return (guint64) n_vertices;

  return MAX (count_triangles (mode, (guint) corners), 1);
}

gboolean
mt_gltf_primitive_add (MtGltf *gltf, JsonNode *primitive, const MtGltfPlacement *placement,
                       MtMeshBuilder *builder, GError **error)
{
  const gint64 mode = mt_gltf_get_size (primitive, "mode", MODE_TRIANGLES);
  g_autoptr (GArray) targets = g_array_new (FALSE, FALSE, sizeof (Target));
  Primitive self = {
    .gltf = gltf, .node = primitive, .targets = targets, .material = { 1, 1, 1, 1 }
  };

  if (mode < 0 || mode > MODE_FAN)
    return mt_gltf_fail_property (gltf, "mode", error);
  if (mode < MODE_TRIANGLES) {
    gltf->has_lines = TRUE;
    return TRUE;
  }

  if (!open_arrays (&self, error) || !open_targets (&self, placement->weights, error) ||
      !open_joints (&self, placement->joints, error))
    return FALSE;
  if (!self.joints && mt_transform_determinant (&placement->transform) == 0)
    return mt_fail_at (error, gltf->path, 0, _ ("A scale of zero would flatten the geometry."));

  /* The normals are those of the shape at rest. */
  if (self.joints || targets->len > 0)
    self.arrays.normals.count = 0;

  read_material (&self);
  read_texture (&self, builder);
  mt_mesh_builder_begin (builder, self.joints ? MT_TRANSFORM_IDENTITY : placement->transform,
                         MT_DEFAULT_CREASE);

  return add_triangles (&self, is_compressed (&self) ? MODE_TRIANGLES : mode, builder, error);
}
