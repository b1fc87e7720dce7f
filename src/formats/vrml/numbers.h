/* Reads runs of numbers, which are nearly all of a large file. */
#pragma once

#include "formats/vrml/lexer.h"
#include "formats/vrml/node.h"

/* Whether the current token is a number, TRUE or FALSE. */
gboolean mt_vrml_at_numbers (const MtVrmlLexer *lexer);

/* Gives @field that token and all such that follow it. */
gboolean mt_vrml_parse_numbers (MtVrmlLexer *lexer, MtVrmlFile *file, MtVrmlField *field,
                                GError **error);
