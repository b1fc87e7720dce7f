/* Reads runs of numbers, which are nearly all of a large file. */
#pragma once

#include "formats/vrml/lexer.h"
#include "formats/vrml/node.h"

/* Whether the current token is a number, TRUE or FALSE. */
gboolean mt_vrml_at_numbers (const MtVrmlLexer *lexer);

/* Gives @field that token and all such that follow it. */
/* Where the field only @is_looks, NaN and infinity are read as 0. */
gboolean mt_vrml_parse_numbers (MtVrmlLexer *lexer, MtVrmlFile *file, MtVrmlField *field,
                                gboolean is_looks, GError **error);
