/* The lines of deviceQuery and deviceQueryDrv, from CUDA 5 to 13. */
#include "read/samples.h"

#include "cards/arch.h"
#include "cards/identity.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIGITS "0123456789"
/* What follows shows that a number is whole: a unit, or more text. */
#define N "(\\d{1,15})"
#define COUNT ":? " N "(?![.,]?\\d| $)"
#define BYTES ":? " N " bytes"
#define MHZ ":? " N " M[Hh]z"
#define VERSION "(\\d{1,3}\\.\\d{1,2})"
#define FLAG ":? (Yes|No|Enabled|Disabled)"
#define LIST "([\\d, ]{1,60})"
#define XYZ ":? \\(" LIST "\\)"
#define TIMES ":? (\\d{1,15} x \\d{1,15} x \\d{1,15})(?!\\d| $)"
#define TEXTURES                                                                                   \
    "[^=]{0,20} 1D=\\(" LIST "\\),? 2D=\\(" LIST "\\),? 3D=\\(" LIST "\\)",                        \
    {                                                                                              \
        GCZ_ID(memory, texture_1d), GCZ_ID(memory, texture_2d), GCZ_ID(memory, texture_3d)         \
    }

typedef GczValue *Parse(const GczRow *row, const char *text);

static GczValue *number(const GczRow *row, const char *text)
{
    double scale = row->unit == GCZ_UNIT_HERTZ ? 1e6 : 1;
    return gcz_value_new_number(row, scale * g_ascii_strtod(text, NULL));
}

static GczValue *flag(const GczRow *row, const char *text)
{
    return gcz_value_new_boolean(row, g_str_equal(text, "Yes") || g_str_equal(text, "Enabled"));
}

static GczValue *sizes(const GczRow *row, const char *text)
{
    GczValue *value = gcz_value_new_number(row, NAN);
    value->kind = GCZ_KIND_SIZES;
    do {
        text += strcspn(text, DIGITS);
        value->sizes[value->n_sizes++] = (double)g_ascii_strtoull(text, NULL, 10);
        text += strspn(text, DIGITS);
    } while (value->n_sizes < GCZ_MAX_SIZES && strpbrk(text, DIGITS) != NULL);
    return value;
}

/* In decimal, and before CUDA 7 without the domain. */
static GczValue *address(const GczRow *row, const char *text)
{
    g_autoptr(GczValue) parts = sizes(row, text);
    const double *bus = parts->sizes + parts->n_sizes - 2;
    g_autofree char *spelt = g_strdup_printf(
        "%04x:%02x:%02x.0", parts->n_sizes > 2 ? (guint)bus[-1] : 0, (guint)bus[0], (guint)bus[1]);
    return gcz_value_new_text(row, spelt);
}

static GczValue *mode(const GczRow *row, const char *text)
{
    return gcz_value_new_text(row, *text == 'D'   ? "Default"
                                   : *text == 'E' ? "Compute-exclusive"
                                                  : "Compute-prohibited");
}

static GczValue *copy_engines(const GczRow *row, const char *text)
{
    return row == GCZ_ROW(memory, overlap) ? flag(row, text) : number(row, text);
}

typedef struct {
    const char *label;
    const char *pattern; /* of what follows it */
    const char *ids[3];  /* one for each of its groups */
    Parse *parse;        /* NULL for numbers */
} Line;

/* Of two labels that begin alike, the longer comes first. */
static const Line lines[] = {
    {"CUDA Driver Version / Runtime Version",
     ":? " VERSION " / " VERSION,
     {GCZ_ID(system, cuda), GCZ_ID(system, toolkit)},
     gcz_value_new_text},
    {"CUDA Driver Version:", " " VERSION, {GCZ_ID(system, cuda)}, gcz_value_new_text},
    {"CUDA Capability Major/Minor version number",
     ":? " VERSION,
     {GCZ_ID(core, compute_capability)},
     gcz_value_new_text},
    {"Total amount of global memory", ":? \\d+ MBytes \\(" N " bytes", {GCZ_ID(memory, total)}},
    {"",
     "\\( ?" N "\\) Multiprocessors(?:,| x) \\( ?-?\\d+\\) CUDA Cores/MP:? (?:" N " CUDA|-)",
     {GCZ_ID(core, multiprocessors), GCZ_ID(core, cuda_cores)}},
    {"GPU Max Clock rate", MHZ, {GCZ_ID(core, clock)}},
    {"GPU Clock rate", MHZ, {GCZ_ID(core, clock)}},
    {"Memory Clock rate", MHZ, {GCZ_ID(memory, clock)}},
    {"Memory Bus Width", ":? " N "-bit", {GCZ_ID(memory, bus_width)}},
    {"L2 Cache Size", BYTES, {GCZ_ID(memory, l2_size)}},
    {"Maximum Texture Dimension Size", TEXTURES, sizes},
    {"Max Texture Dimension Size", TEXTURES, sizes},
    {"Maximum Layered 1D Texture Size",
     "[^=]{0,20} 1D=\\(([\\d, )]{1,60}) layers",
     {GCZ_ID(memory, texture_1d_layered)},
     sizes},
    {"Maximum Layered 2D Texture Size",
     "[^=]{0,20} 2D=\\(([\\d, )]{1,60}) layers",
     {GCZ_ID(memory, texture_2d_layered)},
     sizes},
    {"Total amount of constant memory", BYTES, {GCZ_ID(memory, constant)}},
    {"Total amount of shared memory per block", BYTES, {GCZ_ID(memory, shared_per_block)}},
    {"Total shared memory per multiprocessor", BYTES, {GCZ_ID(memory, shared_per_multiprocessor)}},
    {"Total number of registers available per block", COUNT, {GCZ_ID(core, registers_per_block)}},
    {"Warp size", ":? (32)\\b", {GCZ_ID(core, warp_size)}},
    {"Maximum number of threads per multiprocessor",
     ":? (\\d{4}|768)\\b",
     {GCZ_ID(core, threads_per_multiprocessor)}},
    {"Maximum number of threads per block",
     ":? (\\d{4}|512)\\b",
     {GCZ_ID(core, threads_per_block)}},
    {"Max dimension size of a thread block (x,y,z)", XYZ, {GCZ_ID(core, block_dimensions)}, sizes},
    {"Max dimension size of a grid size (x,y,z)", XYZ, {GCZ_ID(core, grid_dimensions)}, sizes},
    {"Maximum sizes of each dimension of a block", TIMES, {GCZ_ID(core, block_dimensions)}, sizes},
    {"Maximum sizes of each dimension of a grid", TIMES, {GCZ_ID(core, grid_dimensions)}, sizes},
    {"Maximum memory pitch", BYTES, {GCZ_ID(memory, pitch)}},
    {"Texture alignment", BYTES, {GCZ_ID(memory, texture_alignment)}},
    {"Concurrent copy and kernel execution",
     FLAG " with " N " copy",
     {GCZ_ID(memory, overlap), GCZ_ID(memory, copy_engines)},
     copy_engines},
    {"Concurrent kernel execution", FLAG, {GCZ_ID(core, concurrent_kernels)}, flag},
    {"Run time limit on kernels", FLAG, {GCZ_ID(core, watchdog)}, flag},
    {"Integrated GPU sharing Host Memory", FLAG, {GCZ_ID(core, integrated)}, flag},
    {"Support host page-locked memory mapping", FLAG, {GCZ_ID(memory, map_host)}, flag},
    {"Device has ECC support", FLAG, {GCZ_ID(memory, ecc)}, flag},
    {"Device supports Unified Addressing (UVA)", FLAG, {GCZ_ID(memory, unified_addressing)}, flag},
    {"Device supports Managed Memory", FLAG, {GCZ_ID(memory, managed)}, flag},
    {"Device supports Compute Preemption", FLAG, {GCZ_ID(core, preemption)}, flag},
    {"Supports Cooperative Kernel Launch", FLAG, {GCZ_ID(core, cooperative_launch)}, flag},
    {"Supports MultiDevice Co-op Kernel Launch",
     FLAG,
     {GCZ_ID(core, cooperative_multi_device)},
     flag},
    {"Device PCI Domain ID / Bus ID / location ID",
     ":? (\\d{1,6} / \\d{1,3} / \\d{1,3})\\b",
     {GCZ_ID(core, pci_address)},
     address},
    {"Device PCI Bus ID / PCI location ID",
     ":? (\\d{1,3} / \\d{1,3})\\b",
     {GCZ_ID(core, pci_address)},
     address},
    {"Compute Mode: <", " ?(Default|Exclusive|Prohibited)", {GCZ_ID(core, compute_mode)}, mode},
};

static gboolean read_line(GczSampleReader *reader, const Line *line, GError **error)
{
    gboolean is_due =
        reader->device != NULL && gcz_values_get(reader->device->values, line->ids[0]) == NULL;
    reader->at += strlen(line->label);
    g_auto(GStrv) found = gcz_sample_take(reader, line->pattern);
    /* Without its colon, a label may be somebody's words. */
    if (found == NULL)
        return !is_due || *reader->at != ':' || gcz_sample_refuse(reader, line->label, error);
    if (!is_due)
        gcz_sample_begin_unnamed(reader);
    Parse *parse = line->parse != NULL ? line->parse : number;
    for (int i = 0; found[i + 1] != NULL && *found[i + 1] != '\0'; i++)
        gcz_values_set(reader->device->values, parse(gcz_row_find(line->ids[i]), found[i + 1]));
    return TRUE;
}

gboolean gcz_device_query_read(GczSampleReader *reader, GError **error)
{
    const char *at = reader->at;
    for (const Line *line = lines; line < lines + G_N_ELEMENTS(lines); line++) {
        gsize length = strlen(line->label);
        if (length == 0 ? *at == '(' : *at == *line->label && strncmp(at, line->label, length) == 0)
            return read_line(reader, line, error);
    }
    return TRUE;
}

void gcz_device_query_review(GczValues *values)
{
    GczArch arch = gcz_arch_lookup(gcz_values_capability(values), "");
    if (arch.name != NULL)
        gcz_values_set(values, gcz_value_new_text(GCZ_ROW(core, architecture), arch.name));

    GczValue *cores = (GczValue *)gcz_values_get(values, GCZ_ID(core, cuda_cores));
    double due = arch.cuda_cores * gcz_values_number(values, GCZ_ID(core, multiprocessors));
    if (cores != NULL && islessgreater(cores->number, due)) {
        cores->marks |= GCZ_MARK_SUSPECT;
        cores->reason =
            g_strdup(N_("deviceQuery guesses this for a GPU that is newer than itself."));
    }
    double peak = gcz_values_bandwidth(values);
    if (peak > 0 && gcz_values_number(values, GCZ_ID(core, integrated)) == 0)
        gcz_values_set(values, gcz_value_new_number(GCZ_ROW(memory, peak_bandwidth), peak));
}
