/* The clouds that a title or a heading may name. */
#pragma once

/* The name of the one well-known cloud in `text`, interned; NULL if it has none, or several. */
const char *sellers_find(const char *text);
