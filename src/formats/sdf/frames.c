/* SDF's nested models, and the graph of its frames. */
#include "formats/sdf/reading.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/urdf/package.h"
#include "formats/xml/attributes.h"

#define MOST_INCLUDES 1000
#define DEEPEST_MODEL 30

/* A model's folder names its file in "model.config". The last is for the newest version. */
static char *
find_model_file (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    return g_strdup (path);

  g_autofree char *manifest = g_build_filename (path, "model.config", NULL);
  g_autoptr (GBytes) bytes = mt_file_read (manifest, NULL);
  g_autoptr (xmlDoc) document = bytes ? mt_xml_parse (manifest, bytes, MT_XML_PLAIN, NULL) : NULL;
  const xmlNode *last = NULL;

  for (xmlNode *each = xmlFirstElementChild (xmlDocGetRootElement (document)); each;
       each = xmlNextElementSibling (each))
    last = mt_xml_is (each, "sdf") ? each : last;

  g_autofree char *name = g_strstrip (mt_xml_get_content (last));

  return mt_path_resolve (manifest, *name ? name : "model.sdf");
}

/* It is marked with the version of its file. */
static xmlNode *
load_model (const MtSdfReading *self, const xmlNode *include, gsize *spent, GError **error)
{
  g_autofree char *uri = mt_sdf_get_text (include, "uri");
  g_autofree char *place = NULL;

  if (strstr (uri, "://") && !mt_urdf_is_in_package (uri) && !g_str_has_prefix (uri, "file://")) {
    mt_refuse (
      error, _ ("The model “%s” is a URL. Mortise fetches none: download it, and name its folder."),
      uri);
    return NULL;
  }
  if (!mt_urdf_locate (mt_xml_get_file (include, self->xml->path), uri, self->xml->options, &place,
                       error))
    return NULL;

  g_autofree char *path = find_model_file (place);
  g_autoptr (GBytes) bytes = mt_file_read_within (path, MT_MAX_EXPANSION_BYTES / 30, error);
  g_autoptr (xmlDoc) document = bytes ? mt_xml_parse (path, bytes, MT_XML_PLAIN, error) : NULL;
  xmlNode *model = mt_xml_find_child (xmlDocGetRootElement (document), "model");

  if (model)
    mt_xml_set (model, "version", mt_xml_get (model->parent, "version"), NULL);

  *spent += bytes ? MAX (30 * g_bytes_get_size (bytes), MT_MAX_EXPANSION_BYTES / MOST_INCLUDES) : 0;
  if (document && !model)
    mt_refuse (error, _ ("“%s” holds no SDF model."), uri);
  else if (model && *spent > MT_MAX_EXPANSION_BYTES)
    mt_refuse (error, _ ("Written out, the model is larger than the limit of %u bytes."),
               MT_MAX_EXPANSION_BYTES);
  else if (model)
    return mt_xml_copy_from (model, path, include->doc);

  return NULL;
}

/* The model follows @include, and has what that overrides. A merged one has no name. */
static gboolean
include_model (const MtSdfReading *self, xmlNode *include, gsize *spent, GError **error)
{
  xmlNode *model = load_model (self, include, spent, error);
  g_autofree char *name = mt_sdf_get_text (include, "name");

  if (!model)
    return FALSE;

  xmlAddNextSibling (include, model);
  if (*name)
    mt_xml_set (model, "name", name, NULL);
  mt_xml_set (model, "merge", mt_xml_get (include, "merge"), NULL);

  for (xmlNode *child = xmlFirstElementChild (include); child;
       child = xmlNextElementSibling (child)) {
    if (mt_xml_is (child, "pose") || mt_xml_is (child, "static"))
      mt_xml_remove (mt_xml_find_child (model, (const char *) child->name));
    xmlAddChild (model, xmlDocCopyNode (child, model->doc, 1));
  }

  return TRUE;
}

/* The only model of a file, and a merged one, add nothing to the names within them. */
static char *
qualify (const MtSdfFrame *model, const char *name)
{
  while (model->model && mt_xml_is_true (model->element, "merge"))
    model = model->model;
  return model->model && !mt_xml_is (model->element->parent, "sdf")
           ? g_strconcat (model->name, "::", name, NULL)
           : g_strdup (name);
}

static MtSdfFrame *
add_frame (const MtSdfReading *self, MtSdfFrame *model, xmlNode *element, const char *name)
{
  MtSdfFrame *frame = g_new0 (MtSdfFrame, 1);

  *frame = (MtSdfFrame){ .element = element,
                         .model = model,
                         .name = model ? qualify (model, name) : g_strdup (name),
                         .pose = MT_TRANSFORM_IDENTITY,
                         .is_known = !model };
  g_ptr_array_add (self->frames, frame);
  if (mt_xml_is (element, "link") || !g_hash_table_contains (self->by_name, frame->name))
    g_hash_table_replace (self->by_name, frame->name, frame);
  return frame;
}

static gboolean
list_within (MtSdfReading *self, MtSdfFrame *model, guint depth, gsize *spent, GError **error)
{
  if (depth > DEEPEST_MODEL)
    return mt_refuse (error, _ ("The result is nested deeper than the limit of %u."),
                      DEEPEST_MODEL);

  for (xmlNode *child = xmlFirstElementChild (model->element); child;
       child = xmlNextElementSibling (child)) {
    const gboolean is_model = mt_xml_is (child, "model");

    self->xml->current = child;
    if (mt_xml_is (child, "include") && !include_model (self, child, spent, error))
      return FALSE;
    if (!is_model && !mt_xml_is (child, "link") && !mt_xml_is (child, "joint") &&
        !mt_xml_is (child, "frame"))
      continue;
    if (self->frames->len > 3 * MT_MAX_PARTS)
      return mt_refuse (error, _ ("There are more parts than the limit of %u."), MT_MAX_PARTS);
    if (!mt_xml_require (child, "name", error))
      return FALSE;

    MtSdfFrame *frame = add_frame (self, model, child, mt_xml_get (child, "name"));

    if (is_model && !list_within (self, frame, depth + 1, spent, error))
      return FALSE;
  }

  return TRUE;
}

gboolean
mt_sdf_list_frames (MtSdfReading *self, xmlNode *root, GError **error)
{
  xmlNode *world = mt_xml_find_child (root, "world");
  gsize spent = 0;

  return list_within (self, add_frame (self, NULL, world ? world : root, "world"), 0, &spent,
                      error);
}

MtSdfFrame *
mt_sdf_find_frame (const MtSdfReading *self, MtSdfFrame *model, const char *name, GError **error)
{
  if (!name || !*name || g_str_equal (name, "__model__"))
    return model;

  g_autofree char *whole = qualify (model, name);

  if (g_str_has_suffix (whole, "::__model__"))
    *g_strrstr (whole, "::") = '\0';

  MtSdfFrame *frame = g_hash_table_lookup (self->by_name, whole);

  if (!frame && g_str_equal (name, "world"))
    return self->frames->pdata[0];
  if (!frame)
    mt_refuse (error, _ ("There is no link or frame “%s”."), name);
  return frame;
}

/* What it is attached to: for a joint its child, and for a model its canonical or first link. */
static MtSdfFrame *
find_holder (const MtSdfReading *self, MtSdfFrame *frame, GError **error)
{
  g_autofree char *child = mt_sdf_get_text (frame->element, "child");

  if (!mt_xml_is (frame->element, "model"))
    return mt_sdf_find_frame (
      self, frame->model,
      mt_xml_is (frame->element, "joint") ? child : mt_xml_get (frame->element, "attached_to"),
      error);

  const xmlNode *link = mt_xml_find_child (frame->element, "link");
  const char *name = mt_xml_get (frame->element, "canonical_link");

  if (!name)
    name = mt_xml_get (link ? link : mt_xml_find_child (frame->element, "model"), "name");
  return name ? mt_sdf_find_frame (self, frame, name, error) : self->frames->pdata[0];
}

MtSdfFrame *
mt_sdf_find_link (const MtSdfReading *self, MtSdfFrame *frame, GError **error)
{
  g_autoptr (GPtrArray) passed = g_ptr_array_new ();

  while (frame && frame->model && !mt_xml_is (frame->element, "link")) {
    if (passed->len > MT_MAX_EXPANSION_DEPTH) {
      mt_refuse (error, _ ("The frame “%s” depends on itself."), frame->name);
      return NULL;
    }

    g_ptr_array_add (passed, frame);
    frame = frame->link ? frame->link : find_holder (self, frame, error);
  }

  for (guint i = 0; i < passed->len; i++)
    ((MtSdfFrame *) passed->pdata[i])->link = frame;
  return frame;
}

/* Before SDF 1.7 the attribute was "frame". NULL if it names none. */
static const char *
get_reference (const xmlNode *element)
{
  const xmlNode *pose = mt_xml_find_child (element, "pose");
  const char *name = mt_xml_get (pose, mt_xml_get (pose, "relative_to") ? "relative_to" : "frame");

  return name && *name ? name : NULL;
}

/* A model with a "placement_frame" has that frame at its pose. */
static gboolean
shift_model (MtSdfReading *self, MtSdfFrame *model, GError **error)
{
  g_autofree char *included = mt_sdf_get_text (model->element, "placement_frame");
  const char *name = *included ? included : mt_xml_get (model->element, "placement_frame");

  if (!name || !*name)
    return TRUE;

  MtSdfFrame *handle = mt_sdf_find_frame (self, model, name, error);

  if (!handle || !mt_sdf_locate_frame (self, handle, error))
    return FALSE;

  const MtTransform shift = mt_transform_compose (model->pose, mt_transform_invert (handle->pose));

  for (guint i = 0; i < self->frames->len; i++) {
    MtSdfFrame *frame = self->frames->pdata[i];
    const MtSdfFrame *above = frame;

    while (above && above != model)
      above = above->model;
    if (above && frame->is_known)
      frame->pose = mt_transform_compose (shift, frame->pose);
  }

  return TRUE;
}

gboolean
mt_sdf_locate_frame (MtSdfReading *self, MtSdfFrame *frame, GError **error)
{
  if (frame->is_known)
    return TRUE;

  self->xml->current = frame->element;
  if (self->depth > MT_MAX_EXPANSION_DEPTH)
    return mt_refuse (error, _ ("The frame “%s” depends on itself."), frame->name);

  const char *name = get_reference (frame->element);
  const gboolean is_held =
    !name && (mt_xml_is (frame->element, "joint") || mt_xml_is (frame->element, "frame"));
  MtSdfFrame *base = is_held ? find_holder (self, frame, error)
                             : mt_sdf_find_frame (self, frame->model, name, error);
  MtTransform own;

  self->depth++;
  frame->is_known = base && mt_sdf_read_pose (frame->element, &own, error) &&
                    mt_sdf_locate_frame (self, base, error);
  if (frame->is_known)
    frame->pose = mt_transform_compose (base->pose, own);
  if (frame->is_known && mt_xml_is (frame->element, "model"))
    frame->is_known = shift_model (self, frame, error);
  self->depth--;

  return frame->is_known;
}

gboolean
mt_sdf_place (MtSdfReading *self, const xmlNode *element, const MtSdfFrame *holder,
              const MtSdfFrame *link, MtTransform *pose, GError **error)
{
  const char *name = get_reference (element);

  self->xml->current = element;

  const MtSdfFrame *base = name ? mt_sdf_find_frame (self, holder->model, name, error) : holder;

  if (!base || !mt_sdf_read_pose (element, pose, error))
    return FALSE;
  if (base != link)
    *pose = mt_transform_compose (mt_transform_relative (&link->pose, &base->pose), *pose);
  return TRUE;
}
