/* A parsed VRML file. Nodes and fields are kept as written: nothing here knows what they mean. */
#pragma once

#include "math/vec3.h"

typedef struct MtVrmlNode MtVrmlNode;

/* Of the lists, at most one exists. TRUE and FALSE are the numbers 1 and 0. */
typedef struct {
  const char *name;
  guint line;
  GArray *numbers;    /* double. */
  GPtrArray *strings; /* const char *. */
  GPtrArray *nodes;   /* MtVrmlNode. USE gives the very node that DEF named. */
  const char *is;     /* Inside a PROTO: the interface field that it stands for. */
} MtVrmlField;

typedef struct {
  const char *path;
  MtVrmlNode *root;    /* A Group of the top-level nodes. */
  GPtrArray *nodes;    /* Owns every node. */
  GStringChunk *texts; /* Owns every string. */
} MtVrmlFile;

struct MtVrmlNode {
  const MtVrmlFile *file;
  guint line;
  const char *type;
  GArray *fields; /* MtVrmlField. */

  /* The declaration of its type, if that is a PROTO: a node whose type is "PROTO" or
   * "EXTERNPROTO", with the interface as its fields and its body or URLs in the field "". */
  const MtVrmlNode *prototype;

  gboolean complete; /* Its closing brace has been read. */
  guint64 instances; /* Itself and the nodes below it, with every USE written out. */
};

MtVrmlFile *mt_vrml_file_new (const char *path);
void mt_vrml_file_free (MtVrmlFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtVrmlFile, mt_vrml_file_free)

MtVrmlNode *mt_vrml_file_add_node (MtVrmlFile *file, const char *type, guint line);

/* The field stays where it is until the node gets another. */
MtVrmlField *mt_vrml_node_add_field (MtVrmlNode *node, const char *name, guint line);

/* FALSE for NULL. */
gboolean mt_vrml_node_is (const MtVrmlNode *node, const char *type);

/* The getters take a NULL @node, which has no fields. */

/* The last field of that name, or NULL. */
const MtVrmlField *mt_vrml_node_get_field (const MtVrmlNode *node, const char *name);

/* The first node in the field, or NULL. */
const MtVrmlNode *mt_vrml_node_get_node (const MtVrmlNode *node, const char *name);

/* Reads exactly @count numbers. If the field is not there, @values keep their defaults. */
gboolean mt_vrml_node_get_numbers (const MtVrmlNode *node, const char *name, guint count,
                                   double *values, GError **error);

gboolean mt_vrml_node_get_vec3 (const MtVrmlNode *node, const char *name, MtVec3 *value,
                                GError **error);
gboolean mt_vrml_node_get_flag (const MtVrmlNode *node, const char *name, gboolean *value,
                                GError **error);

/* A field of any length, in groups of numbers. */
typedef struct {
  const double *values;
  guint count; /* Of groups. */
  guint line;
  const char *name;
} MtVrmlList;

/* A field that is not there gives an empty list. */
gboolean mt_vrml_node_get_list (const MtVrmlNode *node, const char *name, guint group_size,
                                MtVrmlList *list, GError **error);
