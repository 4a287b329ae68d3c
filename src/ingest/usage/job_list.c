#include "ingest/usage/job_list.h"

/* So many earlier entries of one id are looked at. More than one is needed only where clusters share ids. */
enum { LOOKED_BACK = 16, QUARTER_HOUR_S = 900, WIDEST_OFFSET_S = 14 * HOUR_S };

JobList *job_list_new(void) {
    JobList *list = g_new(JobList, 1);
    *list = (JobList){g_array_new(FALSE, FALSE, sizeof(Job)), g_array_new(FALSE, FALSE, sizeof(JobGroup)),
                      g_array_new(FALSE, FALSE, sizeof(JobWindow))};
    return list;
}

void job_list_free(JobList *list) {
    g_array_unref(list->jobs);
    g_array_unref(list->groups);
    g_array_unref(list->windows);
    g_free(list);
}

void job_list_absorb(JobList *list, JobList *other) {
    for (guint i = 0; i < other->jobs->len; i++)
        g_array_index(other->jobs, Job, i).group += list->groups->len;
    g_array_append_vals(list->jobs, other->jobs->data, other->jobs->len);
    g_array_append_vals(list->groups, other->groups->data, other->groups->len);
    g_array_append_vals(list->windows, other->windows->data, other->windows->len);
    job_list_free(other);
}

static gboolean ids_ascend(const GArray *jobs) {
    for (guint i = 1; i < jobs->len; i++)
        if (g_array_index(jobs, Job, i).id <= g_array_index(jobs, Job, i - 1).id)
            return FALSE;
    return TRUE;
}

/* The jobs whose id another has too. */
static GPtrArray *find_namesakes(GArray *jobs) {
    const guint32 listed = 1U << 31;
    GPtrArray *found = g_ptr_array_new();
    if (ids_ascend(jobs))
        return found;
    guint bits = g_bit_storage(jobs->len + jobs->len / 2);
    g_autofree guint32 *slots = g_new0(guint32, (gsize)1 << bits); /* a job's index plus one, with `listed` */
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = &g_array_index(jobs, Job, i);
        gsize slot = (job->id * 0x9E3779B97F4A7C15ULL) >> (64 - bits);
        while (slots[slot] && g_array_index(jobs, Job, (slots[slot] & ~listed) - 1).id != job->id)
            slot = (slot + 1) & (((gsize)1 << bits) - 1);
        if (!slots[slot]) {
            slots[slot] = i + 1;
            continue;
        }
        if (!(slots[slot] & listed))
            g_ptr_array_add(found, &g_array_index(jobs, Job, slots[slot] - 1));
        slots[slot] |= listed;
        g_ptr_array_add(found, job);
    }
    return found;
}

static int by_id_and_start(gconstpointer first, gconstpointer second) {
    const Job *a = *(Job *const *)first, *b = *(Job *const *)second;
    if (a->id != b->id)
        return a->id > b->id ? 1 : -1;
    return (a->run.start_s > b->run.start_s) - (a->run.start_s < b->run.start_s);
}

/* Text gives local times, and JSON gives UTC. */
static gboolean is_shifted_copy(const Job *earlier, const Job *job) {
    guint32 shift_s = job->run.start_s - earlier->run.start_s;
    return shift_s % QUARTER_HOUR_S == 0 && shift_s <= WIDEST_OFFSET_S && job->run.level == earlier->run.level &&
           (job->submitted_s && earlier->submitted_s ? job->submitted_s - earlier->submitted_s == shift_s
                                                     : job->run.length_s == earlier->run.length_s);
}

/* Whether `job` is the same as `earlier`. If so, one of them is left with the time of both, unless time parts them. */
static gboolean merge(const JobList *list, Job *earlier, Job *job) {
    const JobGroup *one = &g_array_index(list->groups, JobGroup, earlier->group);
    const JobGroup *other = &g_array_index(list->groups, JobGroup, job->group);
    if (earlier->run.level == 0 || (one->cluster && other->cluster && one->cluster != other->cluster))
        return FALSE;
    if (one->has_zone != other->has_zone && is_shifted_copy(earlier, job))
        job->run.start_s = earlier->run.start_s;
    else if (job->submitted_s && earlier->submitted_s
                 ? job->submitted_s != earlier->submitted_s
                 : job->run.start_s >= MAX(stretch_end_s(&earlier->run), earlier->run.start_s + 1))
        return FALSE;
    job->is_part = TRUE;
    if (job->run.start_s <= stretch_end_s(&earlier->run)) {
        earlier->run.length_s = MAX(earlier->run.length_s, stretch_end_s(&job->run) - earlier->run.start_s);
        job->run.level = 0;
    }
    return TRUE;
}

guint job_list_drop_repeats(JobList *list) {
    g_autoptr(GPtrArray) namesakes = find_namesakes(list->jobs);
    g_ptr_array_sort(namesakes, by_id_and_start);
    Job **kept = (Job **)namesakes->pdata;
    guint count = 0;
    for (guint i = 0; i < namesakes->len; i++) {
        Job *job = kept[i];
        for (guint k = count; k > 0 && count - k < LOOKED_BACK && kept[k - 1]->id == job->id; k--)
            if (merge(list, kept[k - 1], job))
                break;
        if (job->run.level > 0)
            kept[count++] = job;
    }
    guint repeats = namesakes->len - count, left = 0;
    for (guint i = 0; repeats && i < list->jobs->len; i++)
        if (g_array_index(list->jobs, Job, i).run.level > 0)
            g_array_index(list->jobs, Job, left++) = g_array_index(list->jobs, Job, i);
    g_array_set_size(list->jobs, list->jobs->len - repeats);
    return repeats;
}
