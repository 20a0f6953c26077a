#include "model/cudaz-layout.h"

#include <math.h>

const GczCudazLine gcz_cudaz_layout[] = {
    {"Version", GCZ_ID(system, program), GCZ_CUDAZ_PROGRAM},
    {"OS Version", GCZ_ID(system, os), GCZ_CUDAZ_TEXT},
    {"Driver Version", GCZ_ID(system, driver), GCZ_CUDAZ_TEXT},
    {"Driver Dll Version", GCZ_ID(system, cuda), GCZ_CUDAZ_DRIVER_DLL,
     GCZ_ID(system, driver_library)},
    {"Runtime Dll Version", GCZ_ID(system, toolkit), GCZ_CUDAZ_DRIVER_DLL},

    {"Core Information", NULL, GCZ_CUDAZ_HEADING},
    {"Name", GCZ_ID(core, name), GCZ_CUDAZ_TEXT},
    {"Compute Capability", GCZ_ID(core, compute_capability), GCZ_CUDAZ_CAPABILITY,
     GCZ_ID(core, architecture)},
    {"Clock Rate", GCZ_ID(core, clock)},
    {"PCI Location", GCZ_ID(core, pci_address), GCZ_CUDAZ_PCI},
    {"Multiprocessors", GCZ_ID(core, multiprocessors), GCZ_CUDAZ_PROCESSORS,
     GCZ_ID(core, cuda_cores)},
    {"Threads Per Multiproc.", GCZ_ID(core, threads_per_multiprocessor),
     .misspelt = "Therds Per Multiproc."},
    {"Warp Size", GCZ_ID(core, warp_size)},
    {"Regs Per Block", GCZ_ID(core, registers_per_block)},
    {"Threads Per Block", GCZ_ID(core, threads_per_block)},
    {"Threads Dimensions", GCZ_ID(core, block_dimensions), GCZ_CUDAZ_SIZES_3,
     .misspelt = "Threads Dimentions"},
    {"Grid Dimensions", GCZ_ID(core, grid_dimensions), GCZ_CUDAZ_SIZES_3,
     .misspelt = "Grid Dimentions"},
    {"Watchdog Enabled", GCZ_ID(core, watchdog), GCZ_CUDAZ_FLAG},
    {"Integrated GPU", GCZ_ID(core, integrated), GCZ_CUDAZ_FLAG},
    {"Concurrent Kernels", GCZ_ID(core, concurrent_kernels), GCZ_CUDAZ_FLAG},
    {"Compute Mode", GCZ_ID(core, compute_mode), GCZ_CUDAZ_TEXT},
    {"Stream Priorities", GCZ_ID(core, stream_priorities), GCZ_CUDAZ_FLAG},

    {"Memory Information", NULL, GCZ_CUDAZ_HEADING},
    {"Total Global", GCZ_ID(memory, total)},
    {"Bus Width", GCZ_ID(memory, bus_width)},
    {"Clock Rate", GCZ_ID(memory, clock)},
    {"Error Correction", GCZ_ID(memory, ecc), GCZ_CUDAZ_FLAG},
    {"L2 Cache Size", GCZ_ID(memory, l2_size), GCZ_CUDAZ_CACHE},
    {"Shared Per Block", GCZ_ID(memory, shared_per_block)},
    {"Pitch", GCZ_ID(memory, pitch)},
    {"Total Constant", GCZ_ID(memory, constant)},
    {"Texture Alignment", GCZ_ID(memory, texture_alignment)},
    {"Texture 1D Size", GCZ_ID(memory, texture_1d), GCZ_CUDAZ_SIZES_1},
    {"Texture 2D Size", GCZ_ID(memory, texture_2d), GCZ_CUDAZ_SIZES_2},
    {"Texture 3D Size", GCZ_ID(memory, texture_3d), GCZ_CUDAZ_SIZES_3},
    {"GPU Overlap", GCZ_ID(memory, overlap), GCZ_CUDAZ_FLAG},
    {"Map Host Memory", GCZ_ID(memory, map_host), GCZ_CUDAZ_FLAG},
    {"Unified Addressing", GCZ_ID(memory, unified_addressing), GCZ_CUDAZ_FLAG},
    {"Async Engine", GCZ_ID(memory, copy_engines), GCZ_CUDAZ_ENGINES},

    {"Performance Information", NULL, GCZ_CUDAZ_HEADING},
    {"Memory Copy", NULL, GCZ_CUDAZ_SUBHEADING},
    {"Host Pinned to Device", GCZ_ID(copy, h2d_pinned)},
    {"Host Pageable to Device", GCZ_ID(copy, h2d_pageable)},
    {"Device to Host Pinned", GCZ_ID(copy, d2h_pinned)},
    {"Device to Host Pageable", GCZ_ID(copy, d2h_pageable)},
    {"Device to Device", GCZ_ID(copy, d2d)},
    {"GPU Core Performance", NULL, GCZ_CUDAZ_SUBHEADING},
    {"Single-precision Float", GCZ_ID(compute, fp32)},
    {"Double-precision Float", GCZ_ID(compute, fp64)},
    {"64-bit Integer", GCZ_ID(compute, int64)},
    {"32-bit Integer", GCZ_ID(compute, int32)},
    {"24-bit Integer", GCZ_ID(compute, int24)},
    {NULL},
};

gboolean gcz_cudaz_has_row(const char *id)
{
    for (const GczCudazLine *line = gcz_cudaz_layout; line->label != NULL; line++) {
        if (g_strcmp0(line->id, id) == 0 || g_strcmp0(line->bracketed, id) == 0)
            return TRUE;
    }
    return FALSE;
}

char *gcz_text_heading(GczGroup group)
{
    return g_strconcat(gcz_page_title(gcz_group_page(group)), " / ", gcz_group_title(group), NULL);
}

#define N_PREFIXES 7

typedef struct {
    const char *symbol;
    double scale; /* of the first prefix */
    double base;
    int first; /* the prefix to start from */
    const char *const prefixes[N_PREFIXES];
} Spelling;

#define SI(first)                                                                                  \
    1, 1000, first,                                                                                \
    {                                                                                              \
        "", "k", "M", "G", "T", "P", "E"                                                           \
    }
#define IEC(first)                                                                                 \
    1, 1024, first,                                                                                \
    {                                                                                              \
        "", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"                                                     \
    }
#define BARE(scale)                                                                                \
    scale, 1, 0,                                                                                   \
    {                                                                                              \
        ""                                                                                         \
    }

static const Spelling spellings[GCZ_N_UNITS] = {
    [GCZ_UNIT_NONE] = {"", BARE(1)},
    [GCZ_UNIT_BYTES] = {"B", IEC(0)},
    [GCZ_UNIT_BITS] = {"bits", BARE(1)},
    [GCZ_UNIT_HERTZ] = {"Hz", SI(1)},
    [GCZ_UNIT_BYTE_RATE] = {"B/s", IEC(1)},
    [GCZ_UNIT_FLOP_RATE] = {"flop/s", SI(1)},
    [GCZ_UNIT_OP_RATE] = {"iop/s", SI(1)},
    [GCZ_UNIT_SECONDS] = {"s", 1e-9, 1000, 0, {"n", "u", "m", ""}},
    [GCZ_UNIT_CELSIUS] = {"C", BARE(1)},
    [GCZ_UNIT_WATTS] = {"W", BARE(1)},
    [GCZ_UNIT_FRACTION] = {"%", BARE(0.01)},
    [GCZ_UNIT_FLOP_PER_BYTE] = {"flop/B", BARE(1)},
    [GCZ_UNIT_FLOP_PER_JOULE] = {"flop/J", SI(1)},
};

char *gcz_cudaz_number(double number, GczUnit unit)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (unit == GCZ_UNIT_NONE)
        return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", number));
    const Spelling *spelling = &spellings[unit];
    int prefix = spelling->first;
    double shown = number / spelling->scale / pow(spelling->base, prefix);
    while (shown > 10 * spelling->base && prefix + 1 < N_PREFIXES &&
           spelling->prefixes[prefix + 1] != NULL) {
        shown /= spelling->base;
        prefix++;
    }
    return g_strdup_printf("%s %s%s", g_ascii_formatd(digits, sizeof digits, "%g", shown),
                           spelling->prefixes[prefix], spelling->symbol);
}

double gcz_cudaz_scale(const char *symbol, GczUnit unit)
{
    const Spelling *spelling = &spellings[unit];
    for (int prefix = 0; prefix < N_PREFIXES && spelling->prefixes[prefix] != NULL; prefix++) {
        const char *letters = spelling->prefixes[prefix];
        g_autofree char *usual = g_strconcat(letters, spelling->symbol, NULL);
        g_autofree char *old = g_strdup_printf("%.1s%s", letters, spelling->symbol);
        if (g_str_equal(symbol, usual) || g_str_equal(symbol, old))
            return spelling->scale * pow(spelling->base, prefix);
    }
    return NAN;
}
