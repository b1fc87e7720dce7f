/* A parsed VRML file. Nodes and fields are kept as written: nothing here knows what they mean. */
#pragma once

#include "math/vec3.h"

typedef struct MtVrmlFile MtVrmlFile;
typedef struct MtVrmlNode MtVrmlNode;

/* Of the lists, at most one exists. TRUE and FALSE are the numbers 1 and 0. */
typedef struct {
  const char *name;
  const MtVrmlFile *file; /* Where its value was written. */
  guint line;
  guint n_numbers;
  const double *numbers; /* Owned by that file. */
  GPtrArray *strings;    /* const char *. */
  GPtrArray *nodes;      /* MtVrmlNode. USE gives the very node that DEF named. */
  const char *is;        /* Inside a PROTO: the interface field that it stands for. */
} MtVrmlField;

struct MtVrmlFile {
  const char *path;
  gboolean is_version_1;
  MtVrmlNode *root;    /* A Group of the top-level nodes. */
  GPtrArray *nodes;    /* Owns every node. */
  GPtrArray *numbers;  /* Owns every list of numbers. */
  GStringChunk *texts; /* Owns every string. */

  GHashTable *prototypes; /* The declarations, by the names of their types. */
  const MtVrmlNode *first_prototype;
  guint n_copies; /* Of nodes, made for instances. */
};

struct MtVrmlNode {
  const MtVrmlFile *file;
  guint line;
  const char *type;
  const char *name; /* The one that DEF gave it, or NULL. */
  GArray *fields;   /* MtVrmlField. */

  /* The declaration of its type, if that is a PROTO: a node whose type is "PROTO" or
   * "EXTERNPROTO", with the interface as its fields and its body or URLs in the field "". */
  const MtVrmlNode *prototype;

  /* What such an instance stands for, or NULL if its body is empty or could not be found. */
  MtVrmlNode *expansion;

  gboolean has_is;   /* Some field in it or below it is an IS. */
  gboolean complete; /* Its closing brace has been read. */
  guint64 instances; /* Itself and the nodes below it, with every USE written out. */
};

MtVrmlFile *mt_vrml_file_new (const char *path);
void mt_vrml_file_free (MtVrmlFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtVrmlFile, mt_vrml_file_free)

MtVrmlNode *mt_vrml_file_add_node (MtVrmlFile *file, const char *type, guint line);

/* The field stays where it is until the node gets another. */
MtVrmlField *mt_vrml_node_add_field (MtVrmlNode *node, const char *name, guint line);

/* Appends @child to a field of @parent. Fails past the limit on instances. */
gboolean mt_vrml_node_add_child (MtVrmlNode *parent, MtVrmlField *field, MtVrmlNode *child,
                                 GError **error);

/* What the node alone counts against a limit on nodes: 1, or more if it has very many fields. */
guint mt_vrml_node_weigh (const MtVrmlNode *node);

/* FALSE for NULL. */
gboolean mt_vrml_node_is (const MtVrmlNode *node, const char *type);

/* The getters take a NULL @node, which has no fields. */

/* The last field of that name, or NULL. */
const MtVrmlField *mt_vrml_node_get_field (const MtVrmlNode *node, const char *name);

/* A node in the field, or NULL. For the instance of a PROTO, it is what that stands for. */
const MtVrmlNode *mt_vrml_node_get_child (const MtVrmlNode *node, const char *name, guint index);

/* The first of them. */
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
