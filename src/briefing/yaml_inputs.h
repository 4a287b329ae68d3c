/* The entries of `inputs`. Each is a path, or a map that also says how to read what is there. */
#pragma once

#include "briefing/loader.h"
#include "briefing/yaml_tree.h"

/* Adds each to Loader.input_entries, or adds a problem. `inputs` may be NULL. */
void yaml_inputs_read(Loader *loader, const Node *inputs);
