/* ROS reads robots with TinyXML, which lets pass much that is not XML. So such files are common. */
#pragma once

#include <glib.h>

/* @text without those slips, and with every line where it was:
 *
 * - a declaration that does not come first, or that names UTF-16 or ASCII in a file of UTF-8;
 * - a DOCTYPE without an internal subset, whose DTD is never read;
 * - Latin-1 where UTF-8 is due;
 * - whole elements, or text, after the root;
 * - "--" in a comment;
 * - a "&" that starts no character reference and none of XML's five entities;
 * - a "<" in the value of an attribute, and no space after such a value. */
char *mt_xml_repair (const char *text);
