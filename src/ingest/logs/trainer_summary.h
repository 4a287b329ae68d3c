/* The closing summary of Hugging Face's Trainer, wherever it was saved. Its settings have these keys:
 *   train_runtime train_samples_per_second train_steps_per_second      as the summary names them
 *   steps max_steps resumed_at tokens global_batch device_batch accumulation gpus mode precision model_name device_name
 *   bar_steps       the length of its progress bar
 *   trainable       the parameters that are trained
 *   is_state        they are from a trainer_state.json, whose `steps` are those reached */
#pragma once

#include "ingest/logs/settings.h"

/* A new run with the settings' facts, placed where the setting `from` is. */
Record *trainer_describe(const Record *settings, const char *from);

/* Adds the step time and the rates of a finished job. */
void trainer_add_speed(const Record *settings, Record *run);
