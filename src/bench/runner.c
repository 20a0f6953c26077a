#include "bench/runner.h"

#include "model/stats.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_SAMPLES 64
#define SHORT_SAMPLE 0.002
#define LOAD_LAUNCH 0.02
#define MAX_CALIBRATIONS 8
#define MAX_GROWTH 1024
#define MAX_WORK G_MAXINT32

typedef struct {
    double longest_sample; /* seconds */
    guint least, most;     /* samples */
    double budget;         /* seconds of samples, after which `least` of them will do */
} Plan;

static const Plan plans[] = {
    [GCZ_EFFORT_FULL] = {INFINITY, 5, 15, 0.04},
    [GCZ_EFFORT_PAIR] = {SHORT_SAMPLE, 3, 9, 0.01},
    [GCZ_EFFORT_POINT] = {0.001, 3, 3, 0},
    [GCZ_EFFORT_LIVE] = {SHORT_SAMPLE, 1, 1, 0},
};

#define STABLE_SPREAD 0.001
#define CLOCK_RISE 1.01 /* more than one step of a clock that is at its top */

typedef struct {
    double figures[MAX_SAMPLES];
    double clocks[MAX_SAMPLES];
    guint count;
    double seconds;
    double bytes;
} Samples;

gboolean gcz_runner_prepare(GczTrial *trial, GError **error)
{
    trial->work = MAX(trial->work, 1);
    return trial->benchmark->family->prepare(trial, error);
}

static gboolean take_sample(GczTrial *trial, double rest, GczSample *sample, GError **error)
{
    if (rest > 0)
        trial->session->host->sleep(rest, trial->session->cancellable);
    *sample = (GczSample){.clock_hz = NAN, .bytes = NAN};
    gboolean verified = trial->benchmark->family->sample(trial, sample, error);
    trial->last_seconds = sample->seconds;
    g_debug("%s: work %" G_GUINT64_FORMAT ", %.3f ms, %.6g a second, %.0f MHz%s",
            trial->benchmark->row->id, trial->work, 1e3 * sample->seconds,
            sample->amount / sample->seconds, sample->clock_hz / 1e6, verified ? "" : ", failed");
    return verified;
}

/* Takes a sample that lasts about `seconds`, adjusting the work until one does. A short launch is
 * mostly overhead, so scaling from it errs on the short side. This also retakes a sample that a
 * suspend or a starved CPU has stretched. */
static gboolean take_calibrated(GczTrial *trial, double seconds, double rest, GczSample *sample,
                                GError **error)
{
    /* A kernel's first launch can take the driver milliseconds, and says nothing of its speed. */
    if (trial->last_seconds == 0 && !take_sample(trial, 0, sample, error))
        return FALSE;
    guint64 work_before = 0;
    double ratio_before = 1;
    for (int attempt = 1;; attempt++) {
        if (!take_sample(trial, attempt == 1 ? rest : 0, sample, error))
            return FALSE;
        double ratio = seconds / sample->seconds;
        /* The same miss with the same work means that the family can get no nearer. */
        gboolean stuck = trial->work == work_before && (ratio < 1) == (ratio_before < 1);
        if ((ratio > 0.6 && ratio < 1.4) || stuck || attempt == MAX_CALIBRATIONS)
            return TRUE;
        work_before = trial->work;
        ratio_before = ratio;
        trial->work = (guint64)CLAMP((double)work_before * fmin(ratio, MAX_GROWTH), 1, MAX_WORK);
    }
}

static void add_sample(Samples *samples, const GczRow *row, const GczSample *sample)
{
    double rate = sample->amount / sample->seconds;
    samples->figures[samples->count] = row->unit == GCZ_UNIT_SECONDS ? 1 / rate : rate;
    samples->clocks[samples->count] = sample->clock_hz;
    samples->count++;
    samples->seconds += sample->seconds;
    samples->bytes = sample->bytes;
}

static GczValue *sum_up(const GczTrial *trial, const GczRow *row, const Samples *samples)
{
    const GczBenchmark *benchmark = trial->benchmark;
    GczValue *value = gcz_value_new_number(row, gcz_median(samples->figures, samples->count));
    value->samples = samples->count;
    value->spread = samples->count > 1 ? gcz_spread(samples->figures, samples->count) : NAN;
    value->clock_hz = gcz_median(samples->clocks, samples->count);
    value->buffer_bytes = samples->bytes;
    value->instruction = g_strdup(trial->instruction);
    value->reason = g_strdup(trial->caveat);
    if (benchmark->random)
        value->operands = g_strdup(N_("random values"));
    else if (benchmark->row->group == GCZ_GROUP_TENSOR)
        value->operands = g_strdup(N_("1 with random signs, in short bursts"));
    return value;
}

/* A clock above the settled one may be a surge: an H100 can run 4.5% fast for 20 ms, in which a
 * row's first samples all agree. Further samples outvote them. */
static gboolean is_enough(const Samples *samples, const Plan *plan, double settled_hz)
{
    gboolean surging = gcz_median(samples->clocks, samples->count) > CLOCK_RISE * settled_hz;
    return samples->count >= plan->most ||
           (samples->count >= plan->least && !surging &&
            (samples->seconds >= plan->budget ||
             gcz_spread(samples->figures, samples->count) < STABLE_SPREAD));
}

GczValue *gcz_runner_measure(GczTrial *trial, const GczRow *row, GczEffort effort, GError **error)
{
    const GczFamily *family = trial->benchmark->family;
    const Plan *plan = &plans[effort];
    double seconds = fmin(family->sample_seconds, plan->longest_sample);
    Samples samples = {0};
    int restarts = 0;
    do {
        GczSample sample;
        if (samples.count == 0
                ? !take_calibrated(trial, seconds, family->rest_seconds, &sample, error)
                : !take_sample(trial, family->rest_seconds, &sample, error))
            return NULL;
        /* The first one lasted its time only because something held it up: calibrate again. */
        if (samples.count == 1 && sample.seconds < samples.seconds / 2 && restarts++ == 0)
            samples = (Samples){0};
        else
            add_sample(&samples, row, &sample);
    } while (!is_enough(&samples, plan, trial->session->settled_hz));
    return sum_up(trial, row, &samples);
}

GczValue *gcz_runner_sustain(GczTrial *trial, const GczRow *row, double seconds, GError **error)
{
    Samples samples = {0};
    do {
        GczSample sample;
        if (!take_calibrated(trial, LOAD_LAUNCH, 0, &sample, error))
            return NULL;
        add_sample(&samples, row, &sample);
    } while (samples.seconds < seconds && samples.count < MAX_SAMPLES);
    GczValue *value = sum_up(trial, row, &samples);
    value->marks |= GCZ_MARK_SUSTAINED;
    return value;
}

/* How long the clock must go without rising. A card that wakes from idle can sit at a low clock for
 * a good part of a second, and looks just like one that is held there. */
static double calm_needed(const GczSession *session, double clock_hz)
{
    if (session->settled_hz > 0 && clock_hz > 0.97 * session->settled_hz)
        return 2 * SHORT_SAMPLE;
    return clock_hz < 0.9 * session->gpu->clock_hz ? 0.8 : 0.025;
}

gboolean gcz_runner_settle(GczTrial *trial, void (*show)(GczValue *value, gpointer data),
                           gpointer data, GError **error)
{
    const double longest = 4;
    const double show_every = 0.2;
    const GczRow *row = trial->benchmark->row;
    double highest = 0;
    double calm = 0;
    double shown = 0;
    for (double spent = 0; spent < longest;) {
        GczSample sample;
        if (!take_calibrated(trial, SHORT_SAMPLE, 0, &sample, error))
            return FALSE;
        spent += sample.seconds;
        calm += sample.seconds;
        if (sample.clock_hz > CLOCK_RISE * highest) {
            highest = sample.clock_hz;
            calm = sample.seconds;
        }
        if (calm >= calm_needed(trial->session, highest))
            break;
        if (show != NULL && spent - shown >= show_every) {
            Samples one = {0};
            add_sample(&one, row, &sample);
            GczValue *value = sum_up(trial, row, &one);
            value->marks |= GCZ_MARK_UNSETTLED;
            show(value, data);
            shown = spent;
        }
    }
    trial->session->settled_hz = highest;
    return TRUE;
}

double gcz_runner_peak(const GczTrial *trial, double clock_hz, const GczValues *facts)
{
    const GczGpu *gpu = trial->session->gpu;
    double memory = gcz_values_number(facts, GCZ_ID(memory, peak_bandwidth));
    double link = gcz_values_number(facts, GCZ_ID(link, peak_bandwidth));
    switch (trial->benchmark->row->bound) {
    case GCZ_BOUND_MEMORY:
        return memory;
    case GCZ_BOUND_HALF_MEMORY:
        return memory / 2;
    case GCZ_BOUND_LINK:
        return link;
    case GCZ_BOUND_BOTH_WAYS:
        return 2 * link;
    default:
        return trial->below_peak
                   ? NAN
                   : gpu->arch.rates[trial->benchmark->row->rate] * gpu->multiprocessors * clock_hz;
    }
}
