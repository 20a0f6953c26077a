/* CUDA-Z's text report as data, shared by its writer and its reader. */
#pragma once

#include "model/value.h"

typedef enum {
    GCZ_CUDAZ_NUMBER,
    GCZ_CUDAZ_TEXT,
    GCZ_CUDAZ_FLAG,
    GCZ_CUDAZ_SIZES_1,
    GCZ_CUDAZ_SIZES_2,
    GCZ_CUDAZ_SIZES_3,
    GCZ_CUDAZ_ANY,     /* our further rows without a unit: whichever of those it looks like */
    GCZ_CUDAZ_HEADING, /* underlined */
    GCZ_CUDAZ_SUBHEADING,
    GCZ_CUDAZ_PROGRAM,    /* "gcudaz 0.1.0 64 bit" */
    GCZ_CUDAZ_DRIVER_DLL, /* "12.2 (535.86.05)" */
    GCZ_CUDAZ_CAPABILITY, /* "6.1 (Pascal)" */
    GCZ_CUDAZ_PCI,        /* decimal: "0:130:0" */
    GCZ_CUDAZ_PROCESSORS, /* "20 (2560 Cores)" */
    GCZ_CUDAZ_CACHE,      /* "No" for none */
    GCZ_CUDAZ_ENGINES,    /* "2 Yes, Bidirectional" */
} GczCudazStyle;

typedef struct {
    const char *label;
    const char *id;
    GczCudazStyle style;
    const char *bracketed; /* the id of the value in brackets */
    const char *misspelt;  /* as older versions wrote the label */
} GczCudazLine;

/* Ends with a NULL label. Lines before the first heading are the header. */
extern const GczCudazLine gcz_cudaz_layout[];

#define GCZ_CUDAZ_TITLE "CUDA-Z Report"
#define GCZ_CUDAZ_FOOTER "Generated"
/* Headings of our own that hold no rows. */
#define GCZ_TEXT_CURVES "Report / Curves"
#define GCZ_TEXT_NOTES "Report / Notes"
#define GCZ_TEXT_SHARES "Report / Share of Peak"
#define GCZ_TEXT_VERDICT "Verdict"
#define GCZ_TEXT_INDEX "CUDA Device"
#define GCZ_TEXT_FINDINGS "Report / Findings"

gboolean gcz_cudaz_has_row(const char *id);

/* The heading of our further rows of `group`, such as "Memory / Caches". Caller frees. */
char *gcz_text_heading(GczGroup group);

/* A number by CUDA-Z's rule: six digits, and the next prefix only above ten times its base.
 * Caller frees. */
char *gcz_cudaz_number(double number, GczUnit unit);

/* What a number followed by `symbol` is multiplied by, or NAN if that is no spelling of `unit`.
 * Version 0.5 wrote binary prefixes without their "i". */
double gcz_cudaz_scale(const char *symbol, GczUnit unit);
