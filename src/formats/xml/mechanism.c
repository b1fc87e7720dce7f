#include "formats/xml/mechanism.h"

#include "base/limits.h"
#include "model/draft.h"
#include "model/loop.h"
#include "model/path.h"
#include "model/slot.h"

static gboolean
read_slot (const MtXmlReading *reading, const xmlNode *element, MtPart *part, GError **error)
{
  MtSlot slot = { .axis = { 0, 0, 1 },
                  .across = { 1, 0, 0 },
                  .hidden = mt_xml_is_true (element, "hidden") };
  const char *taker = mt_xml_get (element, "taken-by");
  const MtPart *partner = taker ? mt_scene_find_part (reading->draft, taker, error) : NULL;
  int type = MT_SLOT_HOLE;
  double teeth = 0;

  if ((taker && !partner) || !mt_xml_read_word (element, "type", mt_slot_type_names, &type, error))
    return FALSE;

  slot.type = (MtSlotType) type;
  if (!mt_xml_read_vec3 (element, "at", &slot.centre, error) ||
      !mt_xml_read_vec3 (element, "axis", &slot.axis, error) ||
      !mt_xml_read_vec3 (element, "across", &slot.across, error) ||
      !mt_xml_read_numbers (element, mt_slot_is_rectangular (&slot) ? "width" : "diameter", 1,
                            &slot.diameter, error) ||
      !mt_xml_read_numbers (element, "height", 1, &slot.height, error) ||
      !mt_xml_read_numbers (element, "length", 1, &slot.length, error) ||
      !mt_xml_read_numbers (element, "teeth", 1, &teeth, error) ||
      !mt_xml_read_numbers (element, "module", 1, &slot.module, error))
    return FALSE;

  if (mt_xml_get (element, "tolerance") &&
      !mt_size_tolerance_parse (mt_xml_get (element, "tolerance"), slot.type == MT_SLOT_HOLE,
                                slot.diameter, &slot.tolerance, error))
    return FALSE;

  slot.teeth = (guint) CLAMP (teeth, 0, G_MAXINT);
  slot.partner = partner ? partner->id : MT_NO_PART;
  return mt_part_put_slot (part, slot, error);
}

gboolean
mt_xml_read_slots (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const MtPart *owner = mt_xml_find_child (element, "slot")
                          ? mt_scene_find_part (reading->draft, mt_xml_get (element, "name"), NULL)
                          : NULL;

  for (const xmlNode *child = element->children; owner && child; child = child->next) {
    reading->current = child;
    if (mt_xml_is (child, "slot") &&
        !read_slot (reading, child, mt_draft_edit_part (reading->draft, owner->id), error))
      return FALSE;
  }

  return TRUE;
}

static void
write_slot (xmlNode *element, const MtSlot *slot, const MtPart *taker)
{
  g_autofree char *tolerance = mt_size_tolerance_spell (&slot->tolerance);

  mt_xml_set (element, "type", mt_slot_type_names[slot->type], NULL);
  mt_xml_write_vec3 (element, "at", slot->centre, "0 0 0");
  mt_xml_write_vec3 (element, "axis", slot->axis, "0 0 1");
  if (mt_slot_is_gear (slot) || mt_slot_is_rectangular (slot))
    mt_xml_write_vec3 (element, "across", slot->across, "1 0 0");

  if (mt_slot_is_gear (slot)) {
    mt_xml_write_factor (element, "teeth", slot->teeth, NULL);
    mt_xml_write_factor (element, "module", slot->module, NULL);
  } else {
    mt_xml_write_numbers (element, mt_slot_is_rectangular (slot) ? "width" : "diameter", 1,
                          &slot->diameter, NULL);
  }

  mt_xml_write_numbers (element, "height", 1, &slot->height, "0");
  mt_xml_write_numbers (element, "length", 1, &slot->length, "0");
  mt_xml_set (element, "tolerance", tolerance, NULL);
  mt_xml_set (element, "hidden", slot->hidden ? "true" : NULL, NULL);
  mt_xml_set (element, "taken-by", taker ? taker->name : NULL, NULL);
}

void
mt_xml_write_slots (xmlNode *element, const MtScene *scene, const MtPart *part)
{
  for (guint i = 0; part->slots && i < part->slots->len; i++) {
    const MtSlot *slot = &g_array_index (part->slots, MtSlot, i);

    write_slot (mt_xml_add_child (element, "slot"), slot,
                mt_scene_get_part (scene, mt_slot_get_taker (scene, part->id, slot)));
  }
}

gboolean
mt_xml_read_path (const xmlNode *element, MtPart *part, GError **error)
{
  double order = 0;

  if (part->path)
    return mt_refuse (error, _ ("“%s” has two paths."), part->name);
  if (!mt_xml_read_numbers (element, "order", 1, &order, error))
    return FALSE;

  part->path_order = (int) CLAMP (order, -MT_MAX_MAGNITUDE, MT_MAX_MAGNITUDE);
  part->path = g_array_new (FALSE, FALSE, sizeof (MtPlacement));

  for (xmlNode *step = xmlFirstElementChild ((xmlNode *) element); step;
       step = xmlNextElementSibling (step)) {
    MtPlacement placement = { 0 };

    if (!mt_xml_read_placement (step, &placement, error))
      return FALSE;
    if (!mt_vec3_is_within (placement.at, MT_MAX_MAGNITUDE) ||
        !mt_vec3_is_within (placement.rotate, MT_MAX_MAGNITUDE))
      return mt_refuse (error, _ ("A number for “%s” is beyond the limit of %.0f."), part->name,
                        MT_MAX_MAGNITUDE);
    if (g_array_append_val (part->path, placement)->len > MT_MAX_PATH_STEPS)
      return mt_refuse (error, _ ("The path of “%s” has more steps than the limit of %u."),
                        part->name, MT_MAX_PATH_STEPS);
  }

  return TRUE;
}

void
mt_xml_write_path (xmlNode *element, const MtPart *part)
{
  xmlNode *path = part->path ? mt_xml_add_child (element, "path") : NULL;

  if (path)
    mt_xml_write_factor (path, "order", part->path_order, "0");

  for (guint i = 0; path && i < part->path->len; i++)
    mt_xml_write_placement (mt_xml_add_child (path, "step"),
                            g_array_index (part->path, MtPlacement, i));
}

gboolean
mt_xml_read_loop (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  xmlNode *end = xmlFirstElementChild ((xmlNode *) element);
  MtLoop loop;

  for (int i = 0; i < 2; i++, end = xmlNextElementSibling (end)) {
    const MtPart *part = mt_scene_find_part (reading->draft, mt_xml_get (end, "part"), error);

    loop.lines[i] = (MtJointLine){ .axis = { 0, 0, 1 } };
    if (!part || !mt_xml_read_vec3 (end, "pivot", &loop.lines[i].pivot, error) ||
        !mt_xml_read_vec3 (end, "axis", &loop.lines[i].axis, error))
      return FALSE;
    loop.parts[i] = part->id;
  }

  return mt_draft_add_loop (reading->draft, loop, error);
}

void
mt_xml_write_loops (xmlNode *root, const MtScene *scene)
{
  const GArray *loops = mt_scene_get_loops (scene);

  for (guint i = 0; i < loops->len; i++) {
    const MtLoop *loop = &g_array_index (loops, MtLoop, i);
    xmlNode *element = mt_xml_add_child (root, "loop");

    for (int k = 0; k < 2; k++) {
      xmlNode *end = mt_xml_add_child (element, "end");

      mt_xml_set (end, "part", mt_scene_get_part (scene, loop->parts[k])->name, NULL);
      mt_xml_write_vec3 (end, "pivot", loop->lines[k].pivot, "0 0 0");
      mt_xml_write_vec3 (end, "axis", loop->lines[k].axis, "0 0 1");
    }
  }
}
