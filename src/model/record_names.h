/* A name for people, where a record has only an id. */
#pragma once

#include "model/state.h"

/* The record's name; or its id in words, as "Continued training" or "70B model". Runs and offers keep their ids. */
const char *names_of_record(Section section, const Record *record);
