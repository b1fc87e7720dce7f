/* Just enough of ISO 10303-21 to read some entities of a STEP file, and to replace them. */
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/* Views into the file's text. */
struct Entity {
  std::string_view type;       /* Empty for a complex instance. */
  std::string_view parameters; /* With their parentheses. */
  std::string_view body;       /* All between "=" and ";". */
};

using Entities = std::map<uint64_t, Entity>;
using Items = std::vector<std::string_view>;

/* By their numbers. */
Entities index_entities (std::string_view text);

/* What a list in parentheses holds, without space or comments. Anything else holds nothing. */
Items split_list (std::string_view list);

/* The number in "#12", or 0. */
uint64_t to_reference (std::string_view item);

/* NaN if it is no number. */
double to_number (std::string_view item);

/* A string without its quotes and escapes, in UTF-8. */
std::string to_text (std::string_view item);
