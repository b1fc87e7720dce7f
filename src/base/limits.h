/* Limits on input, well above real use. docs/parts.md lists them for users. */
#pragma once

#define MT_MAX_FILE_BYTES (2000U * 1000 * 1000)
#define MT_MAX_TRIANGLES (20U * 1000 * 1000)

/* Nodes inside nodes, counted through USE and Inline. */
#define MT_MAX_NESTING 200U

/* Nodes in a part file once every USE and Inline is written out. */
#define MT_MAX_INSTANCES (5U * 1000 * 1000)

/* The size of any coordinate, angle or setting. Up to here a double resolves a nanometre. */
#define MT_MAX_MAGNITUDE 1e9

/* The smallest size of a scale factor or a unit. */
#define MT_MIN_SCALE 1e-6
