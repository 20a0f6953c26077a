/* The card models that we know, from data/cards.txt. Constant data and pure functions; any thread.
 * Figures are in base units, and NAN where they are unknown. */
#pragma once

#include <glib.h>

typedef enum {
    GCZ_CARD_DESKTOP,
    GCZ_CARD_LAPTOP, /* and modules for other makers' machines, who set clocks and power */
    GCZ_CARD_WORKSTATION,
    GCZ_CARD_SERVER,
    GCZ_CARD_MINING,
    GCZ_CARD_EMBEDDED, /* Jetson, whose power modes switch SMs off and lower every clock */
} GczCardKind;

typedef enum {
    GCZ_MEMORY_UNKNOWN,
    GCZ_MEMORY_DDR3,
    GCZ_MEMORY_DDR4,
    GCZ_MEMORY_LPDDR, /* shared with the CPU */
    GCZ_MEMORY_GDDR5,
    GCZ_MEMORY_GDDR5X,
    GCZ_MEMORY_GDDR6,
    GCZ_MEMORY_GDDR6X,
    GCZ_MEMORY_GDDR7,
    GCZ_MEMORY_HBM2,
    GCZ_MEMORY_HBM2E,
    GCZ_MEMORY_HBM3,
    GCZ_MEMORY_HBM3E,
    GCZ_N_MEMORY_TYPES,
} GczMemoryType;

/* How a model's rates differ from its architecture's; gcz_arch_lookup() applies them. "Sums" are
 * the tensor formats with a 32-bit floating-point accumulator. "Narrow" ones have a 16-bit
 * accumulator, or inputs of 8 bits or fewer. */
typedef enum {
    GCZ_CAP_HALF_SUMS = 1 << 0,
    GCZ_CAP_SUMS_UNKNOWN = 1 << 1,
    GCZ_CAP_NARROW_UNKNOWN = 1 << 2,
    GCZ_CAP_QUARTER_TENSOR = 1 << 3,
    GCZ_CAP_NO_TENSOR = 1 << 4,
    GCZ_CAP_FP64_EIGHTH = 1 << 5,
    GCZ_CAP_FP64_UNKNOWN = 1 << 6,
    GCZ_CAP_SLOW_FMA = 1 << 7, /* FP32 at 1/32, and the rest unknown */
    GCZ_CAP_ALL_UNKNOWN = 1 << 8,
} GczCap;

/* The ends are equal unless the maker chooses, or the sources differ. */
typedef struct {
    double least, most;
} GczSpan;

/* One variant of a model. Its texts are arrays so that the table needs no relocation. */
typedef struct {
    char name[56]; /* the driver's, without "NVIDIA " */
    char note[20]; /* what tells it from others of that name, or empty */
    char chip[20]; /* several are divided by "/" */
    GczCardKind kind;
    int capability; /* major * 10 + minor */
    GczMemoryType memory_type;
    GczCap caps;
    double multiprocessors;
    double memory; /* as sold; the driver reports less */
    double bus_width;
    GczSpan bandwidth;
    double base_hz; /* the lowest */
    GczSpan boost_hz;
    GczSpan watts;
    double link_generation, lanes; /* of the card itself; a laptop may wire fewer */
    double nvlinks;                /* of a module; NAN for those that need a bridge */
    double year;
} GczCard;

/* The variants of a model stand together. */
extern const GczCard gcz_cards[];
extern const gsize gcz_n_cards;

typedef enum {
    GCZ_PARTITION_NONE,
    GCZ_PARTITION_MIG,
    GCZ_PARTITION_VGPU,
    GCZ_PARTITION_MPS,
} GczPartition;

typedef struct {
    const GczCard *variants; /* NULL for an unknown model */
    guint n_variants;
    GczPartition partition; /* that the name tells of; the variants are then the whole card's */
} GczModel;

/* The model with this driver's name, which may be NULL. Case, spacing and the maker's brands do not
 * matter, but every other word does: a longer name is another model. */
GczModel gcz_model_named(const char *name);

/* The caps of a GPU with this name and capability. One that is not listed gets those of the model
 * whose name begins most like its own, so that a new GeForce card is capped as the others are. */
GczCap gcz_model_caps(const char *name, int capability);

/* Such as "8.6" for 86. Caller frees. */
char *gcz_capability_text(int capability);

/* Its name and note, such as "Orin (Jetson NX)". Caller frees. */
char *gcz_card_title(const GczCard *card);

/* Untranslated. The type's name is NULL if it is unknown. */
const char *gcz_card_kind_name(GczCardKind kind);
const char *gcz_memory_type_name(GczMemoryType type);
