/* Limits on input, well above real use. docs/reference/parts.md lists them for users. */
#pragma once

#include <glib.h>

#define MT_MAX_FILE_BYTES 2000000000U
#define MT_MAX_UNPACKED_BYTES 500000000U
#define MT_MAX_PACKED_MESH_BYTES 200000000U /* Once it is unpacked. */
#define MT_MAX_TRIANGLES 20000000U

/* Nodes inside nodes, counted through USE and Inline. */
#define MT_MAX_NESTING 200U

/* Nodes in a part file once every USE and Inline is written out. */
#define MT_MAX_INSTANCES 5000000U

/* Of those, the nodes that are copied for the instances of a PROTO. */
#define MT_MAX_PROTOTYPE_NODES 1000000U

/* The same for glTF and COLLADA, where assimp takes more than a kilobyte for each. */
#define MT_MAX_SCENE_NODES 250000U

/* The fields of one VRML node, and the strings of one field. */
#define MT_MAX_FIELD_ITEMS 10000U

/* The tests that it may take to cut all the concave faces of a part into triangles. */
#define MT_MAX_CUTTING_STEPS 200000000U

/* The size of any coordinate, angle or setting. Up to here a double resolves a nanometre. */
#define MT_MAX_MAGNITUDE 1e9

/* The smallest size of a scale factor or a unit. */
#define MT_MIN_SCALE 1e-6

/* The bodies that one file can be split into. */
#define MT_MAX_BODIES 2000U

/* The parts in an assembly or a robot file. */
#define MT_MAX_PARTS 10000U

/* Of a texture, in bytes and in pixels. A larger one is not drawn. */
#define MT_MAX_IMAGE_BYTES 100000000U
#define MT_MAX_IMAGE_SIDE 8192

/* The textures of one part file, or of one part. */
#define MT_MAX_IMAGES 256U

/* The loops that are closed as a robot is read. */
#define MT_MAX_IMPORTED_LOOPS 100U

/* The points of a hull that a robot's file spells out. */
#define MT_MAX_HULL_POINTS 100000U

/* The features of one part, with every copy in a row or a circle; and the corners of one outline.
 */
#define MT_MAX_FEATURES 5000U
#define MT_MAX_OUTLINE_CORNERS 1000U

#define MT_MAX_DIMENSIONS 1000U

/* The parts of an exercise, and the attempts that it keeps. */
#define MT_MAX_EXERCISE_PARTS 500U
#define MT_MAX_ATTEMPTS 5000U

/* Of a xacro file: all that its expansion makes, with each step of work counted as some bytes; the
 * macros, elements and brackets within one another; and the values of a YAML file. */
#define MT_MAX_EXPANSION_BYTES 300000000U
#define MT_MAX_EXPANSION_DEPTH 2000U
#define MT_MAX_YAML_NODES 1000000U

/* The values in a timeline, its times included. */
#define MT_MAX_TIMELINE_VALUES 20000000U

/* The same in an assembly, where each save writes them all. */
#define MT_MAX_KEPT_TIMELINE_VALUES 1000000U

/* Each says, as mt_fail_at () does, that a limit is passed, and returns FALSE. */
gboolean mt_fail_nesting (GError **error, const char *path, guint line);
gboolean mt_fail_node_count (GError **error, const char *path, guint line, guint limit);
gboolean mt_fail_triangle_count (GError **error, const char *path, guint line);

/* For a file within the limits that this computer has no room for. */
gboolean mt_fail_memory (GError **error, const char *path);
