/* How large and how dear GPUs and their machines are, for telling one reading of a number from another. */
#pragma once

#define MOST_GPUS_IN_SERVER 16
#define MOST_GPUS_IN_RACK 72
/* In dollars, euros or pounds: more than an hour of one GPU is usually let for. */
#define MOST_GPU_HOUR_PRICE 18
/* In dollars. No GPU is sold for less than the first, or usually let for a month for more than the second. */
#define LEAST_GPU_PRICE 300
#define USUAL_GPU_MONTH_PRICE 5000
