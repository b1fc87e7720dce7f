/* Puts the records of an answer together. */
#pragma once

#include "cad/converter/converter.h"

void add_record (std::string &answer, MtCadKind kind, uint32_t number, const void *data,
                 size_t size);
void add_remark (std::string &answer, MtCadKind kind, uint32_t number = 0,
                 const std::string &text = "");

/* Counts them all, and names the first few. */
void add_list (std::string &answer, MtCadKind kind, const std::vector<std::string> &names);

/* Their triangles, names and groups. */
void add_bodies (std::string &answer, const std::vector<Body> &bodies, const Fineness &fineness);
