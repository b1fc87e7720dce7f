/* Places and joints, for people and as JSON. */
#pragma once

#include <json-glib/json-glib.h>

#include "model/property-table.h"
#include "model/scene.h"

JsonArray *mt_json_numbers (const double *values, guint count);
JsonArray *mt_json_vec3 (MtVec3 v);

/* [x, y, z, qx, qy, qz, qw]. */
JsonArray *mt_json_frame (MtTransform frame);

/* The two names of each, with null for the floor. @list holds structs that start with an
 * MtPartPair. */
JsonArray *mt_json_pairs (const MtScene *scene, const GArray *list);

/* "j4: at 30, 0, 0 mm, rotated -90, 0, 0°". */
char *mt_describe_place (const MtScene *scene, MtPartId id);

/* The joint that the part hangs on: "elbow (revolute, -90° to 90°)". */
char *mt_describe_joint (const MtScene *scene, MtPartId id);

/* "name", "type", "parent", and where they apply "axis", "pivot", "value" and "limits". */
JsonObject *mt_json_joint (const MtScene *scene, MtPartId id);

/* The joint's value in degrees or millimetres, without the noise of converting it. */
double mt_describe_value (const MtScene *scene, MtPartId id);
double mt_describe_in_user_units (const MtJoint *joint, double value);

/* Adds to @object those of the owner's properties that are set, and that it does not have yet. */
void mt_json_add_properties (JsonObject *object, MtOwnerKind kind, gconstpointer owner);

JsonArray *mt_json_texts (const GPtrArray *texts);

/* Sets the keys "tolerance" and "limits", if it has one. */
void mt_json_add_tolerance (JsonObject *object, const MtSizeTolerance *tolerance, double diameter);
