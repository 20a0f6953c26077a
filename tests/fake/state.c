/* Settings and injected faults. */
#include "state.h"

#include <math.h>
#include <stdio.h>

GczFakeStats fake_stats;

typedef struct {
    const char *text;
    double number;
} Setting;

/* For one GPU, or at the end for the whole process. */
static struct {
    GHashTable *settings[2]; /* of those looked up so far: without the file "when", and with it */
    GHashTable *call_counts;
    guint calls;
    int sticky_error;
} scopes[GCZ_FAKE_MAX_GPUS + 1];

static GMutex lock;
static GHashTable *profiles; /* "profile/key" to text */
static GHashTable *overrides;
static GStrv gpu_names;
static gboolean now_is_when; /* as of the latest call */
static _Thread_local int attended = FAKE_NO_GPU;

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
    for (gsize i = 0; i < G_N_ELEMENTS(scopes); i++) {
        for (int when = FALSE; when <= TRUE; when++)
            scopes[i].settings[when] =
                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        scopes[i].call_counts = g_hash_table_new(g_str_hash, g_str_equal);
    }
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
    for (gsize i = 0; i < G_N_ELEMENTS(scopes); i++) {
        g_hash_table_remove_all(scopes[i].settings[FALSE]);
        g_hash_table_remove_all(scopes[i].settings[TRUE]);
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
    for (gsize i = 0; i < G_N_ELEMENTS(scopes); i++) {
        g_hash_table_remove_all(scopes[i].call_counts);
        scopes[i].calls = 0;
        scopes[i].sticky_error = 0;
    }
    apply(settings);
    fake_stats = (GczFakeStats){0};
    attended = FAKE_NO_GPU;
    fake_reset_clocks();
}

void fake_attend(int gpu)
{
    attended = gpu;
}

int fake_attended(void)
{
    return attended;
}

GczFakeStats gcz_fake_stats(void)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    return fake_stats;
}

guint gcz_fake_count(const char *function)
{
    g_autoptr(GMutexLocker) locked = fake_lock();
    return GPOINTER_TO_UINT(g_hash_table_lookup(scopes[FAKE_NO_GPU].call_counts, function));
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
    return later != NULL && now_is_when ? later : g_hash_table_lookup(overrides, key);
}

static const char *in_profile(const char *profile, const char *key)
{
    char name[128];
    g_snprintf(name, sizeof name, "%s/%s", profile, key);
    return g_hash_table_lookup(profiles, name);
}

static const char *own_override(int gpu, const char *key)
{
    char own[128];
    g_snprintf(own, sizeof own, "%d.%s", gpu, key);
    return override(own);
}

static const Setting *setting_of(int gpu, const char *key)
{
    GHashTable *known = scopes[gpu].settings[now_is_when];
    Setting *setting = g_hash_table_lookup(known, key);
    if (setting != NULL)
        return setting;
    const char *text = own_override(gpu, key) != NULL ? own_override(gpu, key) : override(key);
    for (const char *profile = gpu < fake_gpu_count() ? gpu_names[gpu] : NULL;
         text == NULL && profile != NULL; profile = in_profile(profile, "like"))
        text = in_profile(profile, key);
    text = text != NULL ? text : in_profile("defaults", key);
    setting = g_new(Setting, 1);
    *setting = text == NULL || g_str_equal(text, "none")
                   ? (Setting){NULL, NAN}
                   : (Setting){text, g_ascii_strtod(text, NULL)};
    g_hash_table_insert(known, g_strdup(key), setting);
    return setting;
}

const char *fake_text(int gpu, const char *key)
{
    return setting_of(gpu, key)->text;
}

double fake_number(int gpu, const char *key)
{
    return setting_of(gpu, key)->number;
}

gboolean fake_corrupts(const char *what)
{
    return g_strcmp0(fake_text(attended, "corrupt"), what) == 0;
}

/* "NAME:CODE" fails every call of NAME, "NAME:CODE:N" only the Nth; "*" is any function. */
static int error_asked_for(int scope, const char *fail, const char *function)
{
    GHashTable *counts = scopes[scope].call_counts;
    guint nth = GPOINTER_TO_UINT(g_hash_table_lookup(counts, function)) + 1;
    g_hash_table_insert(counts, (gpointer)function, GUINT_TO_POINTER(nth));
    scopes[scope].calls++;
    if (fail == NULL)
        return 0;
    g_auto(GStrv) parts = g_strsplit(fail, ":", 3);
    gboolean any = g_str_equal(parts[0], "*");
    if ((!any && !g_str_has_prefix(function, parts[0])) ||
        (parts[2] != NULL &&
         g_ascii_strtoull(parts[2], NULL, 10) != (any ? scopes[scope].calls : nth)))
        return 0;
    return (int)g_ascii_strtoll(parts[1], NULL, 10);
}

/* A crash stays with the GPU that it was asked of, or else with the whole process. */
static int error_in_scope(int scope, const char *function)
{
    const char *fail = fake_text(scope, "fail");
    gboolean inherited = scope != FAKE_NO_GPU && fail == fake_text(FAKE_NO_GPU, "fail");
    int error = error_asked_for(scope, inherited ? NULL : fail, function);
    if (g_str_has_prefix(function, "nvml"))
        return error;
    if (error == CUDA_ERROR_ILLEGAL_ADDRESS || error == CUDA_ERROR_LAUNCH_TIMEOUT ||
        error == CUDA_ERROR_LAUNCH_FAILED)
        scopes[scope].sticky_error = error;
    return scopes[scope].sticky_error != 0 ? scopes[scope].sticky_error : error;
}

static gboolean hangs(const char *function)
{
    const char *when = g_hash_table_lookup(overrides, "when");
    now_is_when = when != NULL && g_file_test(when, G_FILE_TEST_EXISTS);
    return g_strcmp0(fake_text(attended, "hang"), function) == 0;
}

int fake_injected_error(const char *function, GMutexLocker **locked)
{
    fake_stats.calls++;
    for (gboolean hung = hangs(function); hung;
         hung = hangs(function) || !(fake_number(attended, "thaw") > 0)) {
        g_clear_pointer(locked, g_mutex_locker_free);
        g_usleep(G_USEC_PER_SEC / 20);
        *locked = fake_lock();
    }
    int of_all = error_in_scope(FAKE_NO_GPU, function);
    int own = attended != FAKE_NO_GPU ? error_in_scope(attended, function) : 0;
    return own != 0 ? own : of_all;
}

void fake_log(const char *event, int gpu)
{
    FILE *file = override("log") != NULL ? fopen(override("log"), "ab") : NULL;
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
