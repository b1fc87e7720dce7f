#include "formats/sdf/reader.h"

/* An SDF as a whole. */
#include "edit/loop.h"
#include "formats/sdf/reading.h"
#include "model/compound.h"
#include "model/draft.h"
#include "model/foreign-text.h"
#include "model/rules.h"

static void
frame_free (gpointer data)
{
  g_free (((MtSdfFrame *) data)->name);
  g_free (data);
}

static gboolean
read_frame (MtSdfReading *self, MtSdfFrame *frame, GError **error)
{
  MtScene *draft = self->xml->draft;

  self->xml->current = frame->element;

  const MtSdfFrame *link = mt_sdf_find_link (self, frame, error);

  if (!link || !link->model)
    return link != NULL;

  g_autofree char *wanted = g_strconcat (frame->name, "_joint", NULL);
  MtPart *part = mt_draft_add_part (draft, frame->name);

  part->joint = (MtJoint){ .name = mt_scene_free_joint_name (draft, wanted, part->id),
                           .parent = link->part,
                           .axis = { 0, 0, 1 },
                           .serial = MT_MOST_STEPS * ++self->xml->n_joints };
  part->mass.source = MT_MASS_TYPED;
  mt_part_set_origin (part, mt_transform_relative (&link->pose, &frame->pose));
  return mt_rules_check_part (draft, part, error);
}

/* They go where a URDF has them for Gazebo. */
static void
keep_plugins (const MtSdfReading *self, const MtSdfFrame *model)
{
  for (xmlNode *child = model->element->children; child; child = child->next)
    if (mt_xml_is (child, "plugin"))
      xmlAddChild (mt_xml_add_child (self->kept, "gazebo"),
                   xmlDocCopyNode (child, self->kept->doc, 1));
}

/* Each step needs the one before done for all. */
static gboolean
take_step (MtSdfReading *self, int step, MtSdfFrame *frame, GError **error)
{
  const gboolean is_joint = mt_xml_is (frame->element, "joint");

  switch (step) {
  case 0:
    return mt_sdf_locate_frame (self, frame, error);
  case 1:
    return !mt_xml_is (frame->element, "link") || mt_sdf_read_link (self, frame, error);
  case 2:
    return !is_joint || mt_sdf_read_joint (self, frame, error);
  default:
    if (mt_xml_is (frame->element, "model"))
      keep_plugins (self, frame);
    return is_joint ? mt_sdf_read_mimic (self, frame, error)
                    : !mt_xml_is (frame->element, "frame") || read_frame (self, frame, error);
  }
}

static gboolean
read_models (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  MtSdfReading *self = reading->format;
  g_autoptr (GRefString) foreign = NULL;

  self->xml = reading;
  if (!mt_sdf_list_frames (self, (xmlNode *) root, error))
    return FALSE;

  reading->n_parts = self->frames->len;
  for (int step = 0; step < 4; step++)
    for (guint i = 1; i < self->frames->len; i++)
      if (!take_step (self, step, self->frames->pdata[i], error))
        return FALSE;

  reading->current = root;
  mt_foreign_set (&foreign, self->kept);
  mt_draft_describe (reading->draft, mt_xml_get (xmlFirstElementChild ((xmlNode *) root), "name"),
                     foreign);
  return mt_scene_count_parts (reading->draft) > 0 ||
         mt_refuse (error, _ ("The robot has no links."));
}

MtScene *
mt_sdf_read (MtXmlReading reading, xmlDoc *document, GError **error)
{
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func (frame_free);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) loops = g_array_new (FALSE, FALSE, sizeof (MtLoop));
  g_autoptr (xmlDoc) kept = mt_foreign_parse (NULL);
  MtSdfReading self = {
    .frames = frames, .by_name = by_name, .kept = xmlDocGetRootElement (kept), .loops = loops
  };

  reading.format = &self;

  MtScene *scene = mt_xml_read_robot (reading, document, "link", read_models, error);

  for (guint i = 0; scene && i < loops->len; i++) {
    const MtLoop *loop = &g_array_index (loops, MtLoop, i);
    g_autoptr (GError) cause = NULL;

    if (!mt_scene_advance (&scene, mt_edit_close (scene, loop->parts[0], loop->parts[1],
                                                  loop->lines[0], NULL, &cause)))
      mt_warn_at (reading.warnings, reading.path, 0, _ ("A loop is left open. %s"), cause->message);
  }

  return scene;
}
