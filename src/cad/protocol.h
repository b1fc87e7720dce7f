/* What the converter and the core say to each other. This file is both C and C++.
 *
 *   mortise-cad-converter step|iges FINENESS ABSOLUTE-PATH   reads that file
 *   mortise-cad-converter build FINENESS                     meshes the one solid of a job
 *   mortise-cad-converter write                              makes a STEP file of a job's parts
 *
 * Each writes its answer to standard output, in the machine's byte order: an MtCadHeader, and then
 * records. Each of those is an MtCadRecord and the bytes that it announces. A job is such records
 * too, on standard input.
 */
#pragma once

#include <stdint.h>

/* Raise the number whenever the same file or job would get another answer. */
#define MT_CAD_MAGIC "MtCad004"

#define MT_CAD_MAX_ANSWER_BYTES 1500000000U

/* The products in a STEP assembly, once every instance is written out. */
#define MT_CAD_MAX_INSTANCES 200000U

/* The triangles of the meshes in one solid that is cut, or in one STEP file. */
#define MT_CAD_MAX_FACETS 100000U

/* In millimetres: how far the facets of a cylinder that is built may lie inside it. */
#define MT_CAD_CYLINDER_SAG 0.005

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

  /* The answers to jobs. */
  MT_CAD_VOLUME,   /* An MtCadVolume follows. It is left out if the triangles tell as much. */
  MT_CAD_DOCUMENT, /* The STEP file follows. */

  /* Their errors. */
  MT_CAD_NOTHING_LEFT,
  MT_CAD_BAD_BOOLEAN,
  MT_CAD_NO_EDGE,
  MT_CAD_BAD_BLEND,
  MT_CAD_TOO_MANY_FACETS,

  /* Jobs. Each of these belongs to the last one above it. */
  MT_CAD_JOB_PART,    /* An MtCadPart follows, and then its name. */
  MT_CAD_JOB_SOLID,   /* It is made by the steps that follow. */
  MT_CAD_JOB_STEP,    /* An MtCadStep follows. */
  MT_CAD_JOB_OUTLINE, /* MtCadCorner follow. */
  MT_CAD_JOB_FACETS,  /* MtCadFacet follow. */
  MT_CAD_JOB_FILE,    /* The number is 1 for STEP, 0 for IGES. An MtCadFile and a path follow. */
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

/* At a density of 1. */
typedef struct {
  double volume;
  double centre[3];
  double moments[3]; /* As in MtTensor. */
  double products[3];
} MtCadVolume;

/* The images of the three axes, and then that of the origin. */
typedef struct {
  double columns[4][3];
} MtCadMap;

typedef struct {
  MtCadMap frame;
  MtCadMap stretch; /* Of its finished solids. */
  uint32_t colour;  /* In place of those of its steps, unless it is 0. */
  uint32_t padding;
} MtCadPart;

typedef enum {
  MT_CAD_EXTRUSION,  /* Of an outline in x and y, between the z of the two sizes. */
  MT_CAD_REVOLUTION, /* Of an outline in x and z, about z, by the first size in radians. */
  MT_CAD_SPHERE,     /* The first size is its radius. */
  MT_CAD_TORUS,      /* The sizes are the radii of its ring and of its tube. */
  MT_CAD_IMPORT,     /* What its file has with that area and centre, or else its facets. */
  MT_CAD_CHAMFER,    /* The first size is its distance or radius. */
  MT_CAD_FILLET,
} MtCadStepKind;

/* Which sharp edges a chamfer or a fillet takes, seen from the frame of its step. */
typedef enum {
  MT_CAD_EDGES_NEAREST,
  MT_CAD_EDGES_FACE, /* Those of the nearest face. */
  MT_CAD_EDGES_X,    /* The straight ones along that axis. */
  MT_CAD_EDGES_Y,
  MT_CAD_EDGES_Z,
  MT_CAD_EDGES_ALL,
} MtCadEdges;

typedef struct {
  MtCadMap map;
  double sizes[2];
  uint32_t kind;
  uint32_t is_void;
  uint32_t colour;
  uint32_t edges;
} MtCadStep;

typedef struct {
  double x, y;
  double bulge; /* Of the side to the next: the tangent of a quarter of its arc, turning left. */
} MtCadCorner;

typedef struct {
  double corners[3][3];
  uint32_t colour;
  uint32_t padding;
} MtCadFacet;

/* Of the triangles that the file, or one body of it, gave at that fineness. */
typedef struct {
  double area;
  double centre[3];
  char fineness[8];
} MtCadFile;
