/* What the converter and the core say to each other. This file is both C and C++.
 *
 *   mortise-cad-converter step|iges normal|coarse|fine ABSOLUTE-PATH
 *
 * writes its answer to standard output, in the machine's byte order: an MtCadHeader, and then
 * records. Each is an MtCadRecord and the bytes that it announces.
 */
#pragma once

#include <stdint.h>

/* Raise the number whenever the same file would get another answer. */
#define MT_CAD_MAGIC "MtCad004"

#define MT_CAD_MAX_ANSWER_BYTES 1500000000U

/* The products in a STEP assembly, once every instance is written out. */
#define MT_CAD_MAX_INSTANCES 200000U

typedef struct {
  char magic[8];
  uint64_t size; /* Of all the records. */
} MtCadHeader;

typedef enum {
  MT_CAD_BODY,      /* The number is the body's, or 0 for loose faces. Its name follows. */
  MT_CAD_PATCH,     /* The number is 0xRRGGBBAA, or 0 for no colour. MtCadVertex follow. */
  MT_CAD_TRIANGLES, /* MtCadTriangle follow, which count the last patch's vertices from 0. */

  /* Warnings. */
  MT_CAD_BAD_ENTITIES,   /* The number counts them. */
  MT_CAD_UNMESHED_FACES, /* The number counts them. The places of the first few follow. */
  MT_CAD_LOST_SURFACES,  /* The number counts their entities. The names of the first few follow. */
  MT_CAD_MISSING_FILE,   /* Its name follows. */

  MT_CAD_OTHER_FILES, /* The answer depends on more files than the one named. */

  /* Errors. */
  MT_CAD_UNREADABLE,
  MT_CAD_NO_SURFACES,
  MT_CAD_TOO_MANY_TRIANGLES,
  MT_CAD_TOO_MANY_INSTANCES,
  MT_CAD_TOO_DEEP,
  MT_CAD_BAD_TESSELLATION, /* The number is the entity's. */
  MT_CAD_OUT_OF_MEMORY,
  MT_CAD_EXCEPTION, /* OpenCASCADE's words follow. */

  /* The product tree. Groups count from 1. */
  MT_CAD_GROUP,    /* The number is its parent's, or 0. Its name follows. */
  MT_CAD_IN_GROUP, /* The number is that of the last body's group. */

  MT_CAD_CYLINDER, /* The last patch is one. The number is 1 for a hole. An MtCadCylinder follows.
                    */
} MtCadKind;

typedef struct {
  uint32_t kind;
  uint32_t number;
  uint32_t size;
} MtCadRecord;

typedef struct {
  double position[3]; /* Millimetres. */
  float normal[3];    /* Zero where the surface has none, as at the tip of a cone. */
  uint32_t padding;
} MtCadVertex;

typedef struct {
  uint32_t vertices[3];
} MtCadTriangle;

typedef struct {
  double ends[2][3]; /* Of its axis. */
  double radius;
  double sweep; /* The angle that it covers. */
} MtCadCylinder;
