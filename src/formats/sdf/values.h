/* The values of SDF, which stand in elements. A path is like "camera/image/width". */
#pragma once

#include "base/xml.h"
#include "math/transform.h"

/* NULL if there is none. */
xmlNode *mt_sdf_find (const xmlNode *element, const char *path);

/* Without space around it, or "". */
char *mt_sdf_get_text (const xmlNode *element, const char *path);

gboolean mt_sdf_is_true (const xmlNode *element, const char *path);

/* Leaves @values alone if there is no such element. The error names no file. */
gboolean mt_sdf_read_numbers (const xmlNode *element, const char *path, int count, double *values,
                              GError **error);
gboolean mt_sdf_read_vec3 (const xmlNode *element, const char *path, MtVec3 *value, GError **error);

/* Its <pose>, whatever that is relative to. */
gboolean mt_sdf_read_pose (const xmlNode *element, MtTransform *frame, GError **error);

/* These add the elements that are missing. */
void mt_sdf_set_text (xmlNode *element, const char *path, const char *text);
void mt_sdf_set_pose (xmlNode *element, MtTransform frame);
void mt_sdf_set_numbers (xmlNode *element, const char *path, int count, const double *values);
void mt_sdf_set_number (xmlNode *element, const char *path, double value);
void mt_sdf_set_vec3 (xmlNode *element, const char *path, MtVec3 value);
