#include "formats/mjcf/reader.h"

/* An MJCF as a whole, and what is kept of it. */
#include "base/file.h"
#include "edit/seal.h"
#include "formats/mjcf/plain.h"
#include "formats/mjcf/reading.h"
#include "model/draft.h"
#include "model/foreign-text.h"
#include "model/kept-mjcf.h"

void
mt_mjcf_note_unheld (const MtMjcfReading *self, const char *what)
{
  if (self->unheld->len < 20 &&
      !g_ptr_array_find_with_equal_func (self->unheld, what, g_str_equal, NULL))
    g_ptr_array_add (self->unheld, g_strdup (what));
}

void
mt_mjcf_keep (xmlNode *element, const char *taken, char **mjcf)
{
  mt_mjcf_unset_all (element, taken);

  g_autofree char *text = mt_xml_node_to_text (element);

  *mjcf = g_ref_string_new (text);
}

/* MuJoCo looks from the main file or, failing that, from the one that has the asset. */
char *
mt_mjcf_locate_asset (const MtMjcfReading *self, const xmlNode *asset, const char *folder)
{
  const char *below =
    mt_xml_get (self->compiler, mt_xml_get (self->compiler, folder) ? folder : "assetdir");
  g_autofree char *file = g_strdelimit (g_strdup (mt_xml_get (asset, "file")), "\\", '/');
  const char *name = mt_mjcf_says (self->compiler, "strippath", "true") && strrchr (file, '/')
                       ? strrchr (file, '/') + 1
                       : file;
  g_autofree char *relative =
    g_path_is_absolute (name) || !below ? g_strdup (name) : g_build_filename (below, name, NULL);
  g_autofree char *from_main = mt_path_resolve (self->xml->path, relative);
  g_autofree char *from_own = mt_path_resolve (mt_xml_get_file (asset, self->xml->path), name);

  return g_file_test (from_main, G_FILE_TEST_EXISTS) || !g_file_test (from_own, G_FILE_TEST_EXISTS)
           ? g_steal_pointer (&from_main)
           : g_steal_pointer (&from_own);
}

/* One with no name goes by that of its file. */
static GHashTable *
index_section (const xmlNode *root, const char *section, const char *tag)
{
  g_autoptr (GPtrArray) elements = mt_mjcf_list_section (root, section);
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < elements->len; i++) {
    xmlNode *element = elements->pdata[i];

    if (!mt_xml_is (element, tag))
      continue;
    if (!mt_xml_get (element, "name") && mt_xml_get (element, "file")) {
      g_autofree char *stem = g_path_get_basename (mt_xml_get (element, "file"));

      if (strrchr (stem, '.'))
        *strrchr (stem, '.') = '\0';
      mt_xml_set (element, "name", stem, NULL);
    }

    if (mt_xml_get (element, "name"))
      g_hash_table_insert (index, g_strdup (mt_xml_get (element, "name")), element);
  }

  return index;
}

/* The shapes have the meshes. */
static void
keep_assets (const MtMjcfReading *self)
{
  g_autoptr (GPtrArray) assets = mt_mjcf_list_section (self->root, "asset");

  for (guint i = 0; i < assets->len; i++) {
    xmlNode *asset = assets->pdata[i];

    if (!mt_mjcf_is_one_of (asset, "material texture hfield") || mt_xml_get (asset, "fileup")) {
      mt_xml_remove (asset);
    } else if (mt_xml_get (asset, "file")) {
      g_autofree char *path =
        mt_mjcf_locate_asset (self, asset, mt_xml_is (asset, "texture") ? "texturedir" : "meshdir");

      mt_xml_set (asset, "file", mt_xml_add_texture (self->xml, path), NULL);
    }
  }
}

static void
note_sections (const MtMjcfReading *self)
{
  for (xmlNode *section = xmlFirstElementChild (self->root); section;
       section = xmlNextElementSibling (section)) {
    for (const xmlNode *child = xmlFirstElementChild (section); child;
         child = xmlNextElementSibling ((xmlNode *) child)) {
      const gboolean is_held = mt_xml_get (child, "joint") && mt_xml_is (section, "actuator");

      if (mt_mjcf_is_one_of (section, "equality contact deformable"))
        mt_mjcf_note_unheld (self,
                             (const char *) (mt_xml_is (child, "joint") ? section : child)->name);
      else if (mt_mjcf_is_one_of (section, "tendon actuator") && !is_held)
        mt_mjcf_note_unheld (self, (const char *) section->name);
      else if (mt_xml_is (section, "sensor") &&
               !mt_mjcf_is_one_of (child, "accelerometer gyro force torque"))
        mt_mjcf_note_unheld (self, (const char *) child->name);
    }
  }
}

/* Its settings are MuJoCo's own, where it names none. */
static void
keep_sections (const MtMjcfReading *self, MtScene *draft)
{
  g_autoptr (GRefString) mjcf = NULL;
  xmlNode *option = mt_xml_add_child (self->root, "option");

  mt_xml_set (option, "timestep", "0.002", NULL);
  mt_xml_set (option, "cone", "pyramidal", NULL);
  xmlAddPrevSibling (self->root->children, option);

  g_autoptr (GPtrArray) in_world = mt_mjcf_list_section (self->root, "worldbody");

  for (guint i = 0; i < in_world->len; i++)
    if (mt_xml_is (in_world->pdata[i], "body"))
      mt_xml_remove (in_world->pdata[i]);

  for (xmlNode *node = self->root, *next; node; node = next) {
    next = mt_xml_next_element (node);
    for (xmlNode *child = node->children, *after; child; child = after) {
      after = child->next;
      if (child->type != XML_ELEMENT_NODE)
        mt_xml_remove (child);
    }
  }

  for (xmlNode *section = self->root->children, *next; section; section = next) {
    next = section->next;
    if (mt_mjcf_is_one_of (section, "compiler default") ||
        (!section->children && !section->properties))
      mt_xml_remove (section);
  }

  note_sections (self);
  mt_foreign_set (&mjcf, self->root);
  mt_draft_set_mjcf (draft, mjcf);
}

static gboolean
read_model (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  MtMjcfReading *self = reading->format;
  MtMjcfRewriting rewriting = { .reading = reading, .root = self->root };

  if (!mt_mjcf_expand_includes (&rewriting, error) || !mt_mjcf_apply_defaults (&rewriting, error) ||
      !mt_mjcf_resolve_places (&rewriting, error))
    return FALSE;

  g_autoptr (GHashTable) meshes = self->meshes = index_section (root, "asset", "mesh");
  g_autoptr (GHashTable) materials = self->materials = index_section (root, "asset", "material");
  g_autoptr (GHashTable) textures = self->textures = index_section (root, "asset", "texture");
  g_autoptr (GHashTable) heights = index_section (root, "asset", "hfield");
  g_autoptr (GHashTable) customs = self->customs = index_section (root, "custom", "numeric");

  self->xml = reading;
  self->compiler = rewriting.compiler;
  mt_draft_describe (reading->draft, mt_xml_get (root, "model"), NULL);
  mt_mjcf_find_sensors (self);
  if (!mt_mjcf_read_bodies (self, error) || !mt_mjcf_read_mechanism (self, error))
    return FALSE;

  keep_assets (self);
  reading->current = root;
  return TRUE;
}

MtScene *
mt_mjcf_read (MtXmlReading reading, xmlDoc *document, GError **error)
{
  g_autoptr (GHashTable) sensed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) part_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) joint_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) coordinates = g_array_new (FALSE, FALSE, sizeof (MtPartId));
  g_autoptr (GArray) masks = g_array_new (FALSE, FALSE, sizeof (MtMjcfMask));
  g_autoptr (GPtrArray) unheld = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  MtMjcfReading self = { .root = xmlDocGetRootElement (document),
                         .sensed = sensed,
                         .part_names = part_names,
                         .joint_names = joint_names,
                         .coordinates = coordinates,
                         .masks = masks,
                         .unheld = unheld };

  reading.format = &self;

  g_autoptr (MtScene) tree = mt_xml_read_robot (reading, document, "body", read_model, error);

  if (!tree)
    return NULL;

  self.xml = &reading;

  g_autoptr (MtScene) closed = mt_mjcf_close_loops (&self, tree);
  g_autoptr (MtScene) draft = mt_draft_fork (closed);

  keep_sections (&self, draft);

  g_autofree char *list = g_strjoinv (", ", (char **) unheld->pdata);

  if (*list)
    mt_warn_at (reading.warnings, reading.path, 0,
                _ ("Mortise does not model these, and only keeps them for an export as MJCF: %s."),
                list);
  return mt_draft_seal (draft, error);
}
