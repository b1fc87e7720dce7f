/* Checks an assembly against schemas/assembly-1.xsd, which is compiled in. */
#pragma once

#include "base/error.h"
#include "base/xml.h"

#define MT_FORMAT_VERSION 1

typedef enum {
  MT_SCHEMA_VALID,
  MT_SCHEMA_BAD_VALUES, /* The elements and attributes are right, but not all their values. */
  MT_SCHEMA_BAD_STRUCTURE,
  MT_SCHEMA_TOO_NEW,
} MtSchemaVerdict;

/* Adds a sentence to @problems for each fault. */
MtSchemaVerdict mt_schema_check (xmlDoc *document, const char *path, MtWarnings *problems);
