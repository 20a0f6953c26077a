/* Settings, injected faults and the virtual clock. */
#include "state.h"

#include <math.h>
#include <stdio.h>

/* A card that has had no work for this long is idle again. */
#define IDLE_AFTER 2.0

GczFakeStats fake_stats;
double fake_now;

static GMutex lock;
static GHashTable *profiles; /* "profile/key" to text */
static GHashTable *overrides;
static GStrv gpu_names;
static int sticky_error;
static GHashTable *call_counts;
static struct {
    double last_work, awake_since, busy;
} gpus[GCZ_FAKE_MAX_GPUS];

static void load_profiles(void)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_key_file_load_from_file(file, GCZ_FAKE_PROFILES, G_KEY_FILE_NONE, &error))
        g_error("%s", error->message);
    profiles = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group != NULL; group++) {
        g_auto(GStrv) keys = g_key_file_get_keys(file, *group, NULL, NULL);
        for (char **key = keys; *key != NULL; key++)
            g_hash_table_insert(profiles, g_strconcat(*group, "/", *key, NULL),
                                g_key_file_get_value(file, *group, *key, NULL));
    }
    overrides = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    call_counts = g_hash_table_new(g_str_hash, g_str_equal);
}

static void apply(const char *settings)
{
    g_auto(GStrv) pairs = g_strsplit(settings, ";", -1);
    for (char **pair = pairs; *pair != NULL; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        /* Values may use C's escapes, for bytes that the separators would take. */
        if (g_strv_length(parts) == 2)
            g_hash_table_insert(overrides, g_strdup(parts[0]), g_strcompress(parts[1]));
    }
    const char *names = g_hash_table_lookup(overrides, "gpus");
    g_strfreev(gpu_names);
    gpu_names = g_strsplit(names != NULL ? names : "h100", ",", GCZ_FAKE_MAX_GPUS);
}

GMutexLocker *fake_lock(void)
{
    GMutexLocker *locked = g_mutex_locker_new(&lock);
    if (profiles == NULL) {
        load_profiles();
        apply(g_getenv("GCZ_FAKE") != NULL ? g_getenv("GCZ_FAKE") : "");
    }
    return locked;
}

void gcz_fake_set(const char *settings)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    apply(settings);
}

void gcz_fake_reset(const char *settings)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    g_assert_cmpuint(fake_stats.contexts, ==, 0);
    g_assert_cmpuint(fake_stats.nvml_handles, ==, 0);
    g_hash_table_remove_all(overrides);
    g_hash_table_remove_all(call_counts);
    apply(settings);
    fake_stats = (GczFakeStats){0};
    fake_now = 0;
    sticky_error = 0;
    memset(gpus, 0, sizeof gpus);
}

GczFakeStats gcz_fake_stats(void)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    return fake_stats;
}

int fake_gpu_count(void)
{
    return (int)g_strv_length(gpu_names);
}

/* A key that ends in "@" applies only while the file named by "when" exists. */
static const char * override(const char *key)
{
    char name[128];
    g_snprintf(name, sizeof name, "%s@", key);
    const char *later = g_hash_table_lookup(overrides, name);
    if (later != NULL && g_file_test(g_hash_table_lookup(overrides, "when"), G_FILE_TEST_EXISTS))
        return later;
    return g_hash_table_lookup(overrides, key);
}

static const char *in_profile(const char *profile, const char *key)
{
    char name[128];
    g_snprintf(name, sizeof name, "%s/%s", profile, key);
    return g_hash_table_lookup(profiles, name);
}

const char *fake_text(int gpu, const char *key)
{
    char own[128];
    g_snprintf(own, sizeof own, "%d.%s", gpu, key);
    const char *text = override(own) != NULL ? override(own) : override(key);
    for (const char *profile = gpu < fake_gpu_count() ? gpu_names[gpu] : NULL;
         text == NULL && profile != NULL; profile = in_profile(profile, "like"))
        text = in_profile(profile, key);
    text = text != NULL ? text : in_profile("defaults", key);
    return g_strcmp0(text, "none") == 0 ? NULL : text;
}

double fake_number(int gpu, const char *key)
{
    const char *text = fake_text(gpu, key);
    return text != NULL ? g_ascii_strtod(text, NULL) : NAN;
}

gboolean fake_corrupts(const char *what)
{
    return g_strcmp0(override("corrupt"), what) == 0;
}

/* "NAME:CODE" fails every call of NAME, "NAME:CODE:N" only the Nth; "*" is any function. */
static int error_asked_for(const char *function)
{
    guint nth = GPOINTER_TO_UINT(g_hash_table_lookup(call_counts, function)) + 1;
    g_hash_table_insert(call_counts, (gpointer)function, GUINT_TO_POINTER(nth));
    const char *fail = override("fail");
    if (fail == NULL)
        return 0;
    g_auto(GStrv) parts = g_strsplit(fail, ":", 3);
    gboolean any = g_str_equal(parts[0], "*");
    if ((!any && !g_str_has_prefix(function, parts[0])) ||
        (parts[2] != NULL &&
         g_ascii_strtoull(parts[2], NULL, 10) != (any ? fake_stats.calls : nth)))
        return 0;
    return (int)g_ascii_strtoll(parts[1], NULL, 10);
}

int fake_injected_error(const char *function, GMutexLocker **locked)
{
    fake_stats.calls++;
    if (g_strcmp0(override("hang"), function) == 0) {
        g_clear_pointer(locked, g_mutex_locker_free);
        for (;;)
            g_usleep(G_USEC_PER_SEC);
    }
    int error = error_asked_for(function);
    if (g_str_has_prefix(function, "nvml"))
        return error;
    if (error == CUDA_ERROR_ILLEGAL_ADDRESS || error == CUDA_ERROR_LAUNCH_TIMEOUT ||
        error == CUDA_ERROR_LAUNCH_FAILED)
        sticky_error = error;
    return sticky_error != 0 ? sticky_error : error;
}

void fake_log(const char *event, int gpu)
{
    FILE *file = override("log") != NULL ? fopen(override("log"), "ae") : NULL;
    if (file == NULL)
        return;
    g_assert_cmpint(fprintf(file, "%s %d\n", event, gpu), >, 0);
    g_assert_cmpint(fclose(file), ==, 0);
}

void fake_uuid(int gpu, guchar bytes[16])
{
    for (guint32 i = 0; i < 16; i++)
        bytes[i] = (guchar)gcz_hash(1000 * (guint32)gpu, i);
}

gboolean fake_is_working(int gpu)
{
    return gpus[gpu].last_work > 0 && fake_now - gpus[gpu].last_work < IDLE_AFTER;
}

double fake_clock_hz(int gpu)
{
    double awake = fake_is_working(gpu) ? fake_now - gpus[gpu].awake_since : 0;
    double sustained = gpus[gpu].busy > 2 ? fake_number(gpu, "sustained") : 1;
    double surging = gpus[gpu].busy - fake_number(gpu, "surge_at");
    double surge = surging >= 0 && surging < 0.02 ? 1.045 : 1;
    return 1e6 * (awake < fake_number(gpu, "wake_seconds")
                      ? fake_number(gpu, "idle_mhz")
                      : sustained * surge * fake_number(gpu, "mhz"));
}

double fake_temperature(int gpu)
{
    return fake_number(gpu, "temperature") + fake_number(gpu, "heating") * gpus[gpu].busy;
}

void fake_add_work(int gpu, double seconds)
{
    if (!fake_is_working(gpu))
        gpus[gpu].awake_since = fake_now;
    gpus[gpu].last_work = fake_now + seconds;
    gpus[gpu].busy += seconds;
    fake_stats.busy_seconds += seconds;
    fake_stats.longest_launch = fmax(fake_stats.longest_launch, seconds);
}

static double virtual_now(void)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    return fake_now;
}

static void virtual_sleep(double seconds, GCancellable *cancellable)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    if (!g_cancellable_is_cancelled(cancellable))
        fake_now += fmax(seconds, 0);
}

const GczHost gcz_fake_host = {virtual_now, virtual_sleep, "/nonexistent"};
