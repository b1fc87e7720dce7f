/* What the two halves of the tests' OpenXR runtime share. */
#pragma once

#include "puppet.h"

#include <openxr/openxr.h>

typedef struct {
  const char *name;
  PFN_xrVoidFunction function;
} Entry;

/* The choice has the compiler compare the types. */
#define ENTRY(name, function)                                                                      \
  {                                                                                                \
#name, (PFN_xrVoidFunction) (1 ? (function) : (PFN_##name) NULL)                               \
  }

/* It ends with one that has no name. */
extern const Entry input_entries[];

extern volatile MtPuppet *puppet;

/* Handles are small numbers. */
#define HANDLE(type, number) ((type) GUINT_TO_POINTER (number))

/* Of a place in the stage, in the only reference space that has been made. */
XrVector3f locate (float x, float y, float z);

gboolean is_focused (void);

void input_reset (void);
void input_end_frame (void);

/* As the loader's specification lays it out. Old packages have no header for it. */
typedef struct {
  guint32 type;
  guint32 version;
  gsize size;
  guint32 interface_version;
  XrVersion api_version;
  PFN_xrGetInstanceProcAddr find_function;
} Request;

__attribute__ ((visibility ("default"))) XrResult
xrNegotiateLoaderRuntimeInterface (const void *loader, Request *request);
