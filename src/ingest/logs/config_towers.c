#include "ingest/logs/config_towers.h"

#include "base/text.h"

/* The first member with one of these names, or `otherwise`. */
static double size_of(json_object *tower, const char *names, double otherwise) {
    json_object_object_foreach(tower, name, value) {
        if (*name && text_among(name, names) && json_object_is_type(value, json_type_int))
            return json_object_get_double(value);
    }
    return otherwise;
}

static double count_tower(json_object *tower) {
    double layers = size_of(tower, "num_hidden_layers num_layers n_layers layers depth num_blocks encoder_layers", 0);
    double hidden = size_of(tower, "embed_dim", size_of(tower, "hidden_size d_model width attention_dim", 0));
    double ffn = size_of(tower, "intermediate_size encoder_ffn_dim linear_units", 4 * hidden);
    return layers * (4 * hidden * hidden + 2 * hidden * ffn);
}

double config_count_towers(json_object *root, const json_object *language_model, GPtrArray *names) {
    double weights = 0;
    json_object_object_foreach(root, name, value) {
        double own = value != language_model && json_object_is_type(value, json_type_object) ? count_tower(value) : 0;
        if (!(own > 0) || !g_utf8_validate(name, -1, NULL))
            continue;
        weights += own;
        g_ptr_array_add(names, name);
    }
    return weights;
}
