#include "formats/export/posed.h"

#include "model/mass-properties.h"

#define DEEPEST 100
#define MOST_PATCHES 32

static gboolean
is_same_colour (MtColour a, MtColour b)
{
  return memcmp (&a, &b, sizeof a) == 0;
}

static GArray *
find_patch (GArray *patches, MtColour colour, const MtImage *image)
{
  for (guint i = 0; i < patches->len; i++)
    if (is_same_colour (g_array_index (patches, MtPosedPatch, i).colour, colour) &&
        g_array_index (patches, MtPosedPatch, i).image == image)
      return g_array_index (patches, MtPosedPatch, i).indices;

  const MtPosedPatch patch = { colour, image, g_array_new (FALSE, FALSE, sizeof (guint32)) };

  g_array_append_val (patches, patch);
  return patch.indices;
}

/* FALSE if colours run into each other, or are too many. */
static gboolean
divide_by_colour (GArray *patches, const MtMesh *mesh, const MtShading *shading)
{
  const MtShadedVertex *vertices = (const MtShadedVertex *) shading->vertices->data;

  for (guint i = 0; i < shading->triangles->len; i += 3) {
    const guint32 *corners = &g_array_index (shading->triangles, guint32, i);
    const MtColour colour = vertices[corners[0]].colour;

    g_array_append_vals (find_patch (patches, colour, mt_mesh_get_image (mesh, i / 3)), corners, 3);
    if (patches->len > MOST_PATCHES + (mesh->images ? mesh->images->len : 0) ||
        !is_same_colour (colour, vertices[corners[1]].colour) ||
        !is_same_colour (colour, vertices[corners[2]].colour))
      return FALSE;
  }

  return TRUE;
}

static void
clear_patch (gpointer data)
{
  g_array_unref (((MtPosedPatch *) data)->indices);
}

static MtPosedLook
make_look (const MtPart *part)
{
  const MtShading *shading = mt_mesh_get_shading (mt_part_get_shown_mesh (part));
  const MtColour white = { 255, 255, 255,
                           g_array_index (shading->vertices, MtShadedVertex, 0).colour.alpha };
  MtPosedLook look = { shading->vertices, g_array_new (FALSE, FALSE, sizeof (MtPosedPatch)),
                       FALSE };

  g_array_set_clear_func (look.patches, clear_patch);
  if (part->colour.alpha == 0 &&
      divide_by_colour (look.patches, mt_part_get_shown_mesh (part), shading))
    return look;

  look.by_vertex = part->colour.alpha == 0;
  g_array_set_size (look.patches, 0);
  g_array_append_vals (find_patch (look.patches, look.by_vertex ? white : part->colour, NULL),
                       shading->triangles->data, shading->triangles->len);
  return look;
}

static int
find_look (MtPosed *posed, const MtPart *part)
{
  if (!mt_part_get_shown_mesh (part))
    return -1;

  for (guint i = 0; i < posed->nodes->len; i++) {
    const MtPosedNode *node = &g_array_index (posed->nodes, MtPosedNode, i);

    if (mt_part_get_shown_mesh (node->part) == mt_part_get_shown_mesh (part) &&
        is_same_colour (node->part->colour, part->colour))
      return node->look;
  }

  const MtPosedLook look = make_look (part);

  return (int) g_array_append_val (posed->looks, look)->len - 1;
}

static void
clear_look (gpointer data)
{
  g_array_unref (((MtPosedLook *) data)->patches);
}

MtPosed
mt_posed_new (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  MtPosed posed = { g_array_new (FALSE, FALSE, sizeof (MtPosedNode)),
                    g_array_new (FALSE, FALSE, sizeof (MtPosedLook)) };
  MtTransform parents[DEEPEST + 2] = { MT_TRANSFORM_IDENTITY };

  g_array_set_clear_func (posed.looks, clear_look);

  for (guint i = 0; i < outline->len; i++) {
    const MtOutlineRow row = g_array_index (outline, MtOutlineRow, i);
    const guint depth = MIN (row.depth, DEEPEST);

    if (!mt_scene_is_in_robot (scene, row.part->id))
      continue;

    parents[depth + 1] = mt_scene_get_frame (scene, row.part->id);

    const MtPosedNode node = { row.part, depth,
                               mt_transform_relative (&parents[depth], &parents[depth + 1]),
                               find_look (&posed, row.part) };

    g_array_append_val (posed.nodes, node);
  }

  return posed;
}

void
mt_posed_clear (MtPosed *posed)
{
  g_array_unref (posed->nodes);
  g_array_unref (posed->looks);
}
