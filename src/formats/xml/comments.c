#include "formats/xml/comments.h"

#include "base/number.h"
#include "model/draft.h"

typedef struct {
  char *place; /* See find_places (). */
  gboolean is_inside;
  char *target; /* Of a processing instruction, or NULL. */
  char *text;
} Comment;

static void
clear_comment (gpointer data)
{
  const Comment *comment = data;

  g_free (comment->place);
  g_free (comment->target);
  g_free (comment->text);
}

static MtPartId
find_id (const MtScene *scene, const xmlNode *element, const char *attribute)
{
  return mt_scene_find_part (scene, mt_xml_get (element, attribute), NULL)->id;
}

/* What tells the element from others of its name, and outlasts edits; NULL if only its turn does.
 */
static char *
identify (const MtScene *scene, const xmlNode *element)
{
  const char *joint = mt_xml_get (element, mt_xml_is (element, "joint") ? "name" : "joint");
  const char *own = mt_xml_is (element, "pose") || mt_xml_is (element, "dimension")
                      ? mt_xml_get (element, "name")
                      : NULL;

  if (joint)
    return g_strdup_printf ("%u", mt_scene_find_joint (scene, joint, NULL)->joint.serial);
  if (mt_xml_is (element, "row"))
    return g_strdup (mt_number (g_ascii_strtod (mt_xml_get (element, "time"), NULL)).text);
  if (own)
    return g_uri_escape_string (own, NULL, TRUE);
  if (mt_xml_is (element, "part"))
    return g_strdup_printf ("%u", find_id (scene, element, "name"));
  if (!mt_xml_is (element, "allow"))
    return NULL;

  const MtPartId ids[] = { find_id (scene, element, "part"), find_id (scene, element, "with") };

  return g_strdup_printf ("%u,%u", MIN (ids[0], ids[1]), MAX (ids[0], ids[1]));
}

/* Gives @node and each element in it a path, such as "/assembly#0/part=3/box#1". */
static void
find_places (const MtScene *scene, xmlNode *node, char *place, GHashTable *places)
{
  g_autoptr (GHashTable) turns = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_insert (places, node, place);

  for (xmlNode *child = xmlFirstElementChild (node); child; child = xmlNextElementSibling (child)) {
    char *name = (char *) child->name;
    g_autofree char *identity = identify (scene, child);
    const guint turn = GPOINTER_TO_UINT (g_hash_table_lookup (turns, name));

    g_hash_table_insert (turns, name, GUINT_TO_POINTER (turn + !identity));
    find_places (scene, child,
                 identity ? g_strdup_printf ("%s/%s=%s", place, name, identity)
                          : g_strdup_printf ("%s/%s#%u", place, name, turn),
                 places);
  }
}

static GHashTable *
list_places (const MtScene *scene, xmlDoc *document)
{
  GHashTable *places = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  find_places (scene, (xmlNode *) document, g_strdup (""), places);
  return places;
}

static void
list_comments (const xmlNode *parent, GPtrArray *nodes)
{
  for (xmlNode *child = parent->children; child; child = child->next) {
    if (child->type == XML_COMMENT_NODE || child->type == XML_PI_NODE)
      g_ptr_array_add (nodes, child);
    else if (child->type == XML_ELEMENT_NODE)
      list_comments (child, nodes);
  }
}

/* The element that ends on the line on which the comment starts, or NULL. A document that was made
 * in memory has no lines. */
static xmlNode *
find_element_beside (const xmlNode *comment)
{
  xmlNode *before = comment->line > 0 ? comment->prev : NULL;

  if (before && before->type == XML_TEXT_NODE && !xmlStrchr (before->content, '\n'))
    before = before->prev;

  return before && before->type == XML_ELEMENT_NODE && before->parent->type == XML_ELEMENT_NODE
           ? before
           : NULL;
}

void
mt_xml_read_comments (xmlDoc *document, MtScene *draft)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GArray) comments = g_array_new (FALSE, TRUE, sizeof (Comment));

  list_comments ((xmlNode *) document, nodes);
  g_array_set_clear_func (g_array_set_size (comments, nodes->len), clear_comment);

  g_autoptr (GHashTable) places = nodes->len > 0 ? list_places (draft, document) : NULL;
  xmlNode *next = NULL;

  /* Backwards, so that a run of comments shares one search for the element after it. */
  for (guint i = nodes->len; i-- > 0;) {
    xmlNode *node = nodes->pdata[i];
    const xmlNode *after = node->next && xmlNodeIsText (node->next) ? node->next->next : node->next;
    xmlNode *beside = find_element_beside (node);

    if (i + 1 == nodes->len || after != nodes->pdata[i + 1])
      next = xmlNextElementSibling (node);

    const xmlNode *owner = beside ? beside : next;

    g_array_index (comments, Comment, i) = (Comment){
      .place = g_strdup (g_hash_table_lookup (places, owner ? owner : node->parent)),
      .is_inside = !owner,
      .target = node->type == XML_PI_NODE ? g_strdup ((const char *) node->name) : NULL,
      .text = mt_xml_get_content (node),
    };
  }

  mt_draft_set_comments (draft, comments);
}

/* An element with no other in it must stay empty, to the schema. */
static void
put_comment (xmlDoc *document, GHashTable *elements, const Comment *comment)
{
  g_autofree char *place = g_strdup (comment->place);
  const xmlChar *text = (const xmlChar *) comment->text;
  xmlNode *node = comment->target ? xmlNewDocPI (document, (const xmlChar *) comment->target, text)
                                  : xmlNewDocComment (document, text);

  while (!g_hash_table_contains (elements, place))
    *strrchr (place, '/') = '\0';

  xmlNode *owner = g_hash_table_lookup (elements, place);

  if ((comment->is_inside || !g_str_equal (place, comment->place)) && xmlFirstElementChild (owner))
    xmlAddChild (owner, node);
  else
    xmlAddPrevSibling (owner, node);
}

void
mt_xml_write_comments (xmlDoc *document, const MtScene *scene)
{
  const GArray *comments = mt_scene_get_comments (scene);

  if (!comments)
    return;

  g_autoptr (GHashTable) places = list_places (scene, document);
  g_autoptr (GHashTable) elements = g_hash_table_new (g_str_hash, g_str_equal);

  /* A copied joint has its original's place, and comes after it. */
  g_hash_table_insert (elements, g_hash_table_lookup (places, document), document);
  for (xmlNode *node = xmlDocGetRootElement (document); node; node = mt_xml_next_element (node))
    if (!g_hash_table_contains (elements, g_hash_table_lookup (places, node)))
      g_hash_table_insert (elements, g_hash_table_lookup (places, node), node);

  for (guint i = 0; i < comments->len; i++)
    put_comment (document, elements, &g_array_index (comments, Comment, i));
}
