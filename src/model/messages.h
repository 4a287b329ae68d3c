/* Findings, and the figures in them. */
#pragma once

#include "model/state.h"

/* A column in words, for messages. */
const char *entity_say(const Entity *entity, const char *column);
/* "1 GPU", "8 GPUs". */
const char *entity_say_gpus(const Entity *entity, const char *column);
const char *model_say(const Model *model, double number, Unit unit);
Finding *model_find(Model *model, const char *code, Severity severity, const Entity *subject, const char *key,
                    const char *format, ...) G_GNUC_PRINTF(6, 7);
