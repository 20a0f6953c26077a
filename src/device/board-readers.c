/* Fields on the board, its slot and the computer around it. */
#include "device/field-readers.h"

#include "model/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define READER GCZ_FIELD_READER

/* By PCI subsystem vendor id. */
static const struct {
    guint id;
    const char *name;
} makers[] = {
    {0x1025, "Acer"},    {0x1028, "Dell"},       {0x103c, "HP"},         {0x1043, "ASUS"},
    {0x106b, "Apple"},   {0x107d, "Leadtek"},    {0x10b0, "CardExpert"}, {0x10de, "NVIDIA"},
    {0x1179, "Toshiba"}, {0x1414, "Microsoft"},  {0x144d, "Samsung"},    {0x1458, "Gigabyte"},
    {0x1462, "MSI"},     {0x152d, "Quanta"},     {0x1558, "Clevo"},      {0x1569, "Palit"},
    {0x1590, "HPE"},     {0x15d9, "Supermicro"}, {0x174b, "PC Partner"}, {0x17aa, "Lenovo"},
    {0x196e, "PNY"},     {0x19da, "ZOTAC"},      {0x19e5, "Huawei"},     {0x1a58, "Razer"},
    {0x1b4c, "GALAX"},   {0x1d05, "Tongfang"},   {0x3842, "EVGA"},       {0x7377, "Colorful"},
};

static gboolean read_ids(const GczProbe *probe, guint *chip, guint *board, GError **error)
{
    double first = gcz_nvml_read(probe->nvml, GCZ_READ_PCI_IDS, error);
    double second =
        isnan(first) ? NAN : gcz_nvml_read(probe->nvml, GCZ_READ_PCI_SUBSYSTEM_IDS, error);
    if (isnan(second))
        return FALSE;
    *chip = (guint)first;
    *board = (guint)second;
    return TRUE;
}

READER(pci_ids)
{
    guint chip = 0, board = 0;
    if (!read_ids(probe, &chip, &board, error))
        return NULL;
    g_autofree char *text = g_strdup_printf("[%04x:%04x] [%04x:%04x]", chip & 0xffff, chip >> 16,
                                            board & 0xffff, board >> 16);
    return gcz_value_new_text(field->row, text);
}

READER(board_maker)
{
    guint chip = 0, board = 0;
    if (!read_ids(probe, &chip, &board, error))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(makers); i++) {
        if (makers[i].id == (board & 0xffff))
            return gcz_value_new_text(field->row, makers[i].name);
    }
    return gcz_field_unknown(error, N_("This version of gcudaz does not know the maker's PCI id."));
}

READER(numa_node)
{
    int node = gcz_platform_numa_node(probe->host, probe->gpu->pci_address);
    return node >= 0 ? gcz_value_new_number(field->row, node)
                     : gcz_field_unknown(error, N_("The system names no NUMA node for this GPU."));
}

/* The core's temperature once the margin is used up. NAN if the memory may be what sets the margin:
 * HBM is rated 8 degrees above the core. */
static double core_at_no_margin(GczNvml *nvml)
{
    const double memory_allowance = 8;
    double core = gcz_nvml_last(nvml, GCZ_READ_TEMPERATURE);
    return gcz_nvml_last(nvml, GCZ_READ_MEMORY_TEMPERATURE) > core + memory_allowance
               ? NAN
               : core + gcz_nvml_last(nvml, GCZ_READ_MARGIN);
}

/* From Ada on, a driver may give a limit only as a margin. */
READER(temperature_limit)
{
    GczValue *given = gcz_field_reading(field, probe, error);
    double offset =
        given == NULL ? gcz_nvml_read(probe->nvml, (GczReading)field->sources[1], NULL) : NAN;
    if (isnan(offset))
        return given;
    static const GczReading together[] = {GCZ_READ_TEMPERATURE, GCZ_READ_MEMORY_TEMPERATURE,
                                          GCZ_READ_MARGIN};
    for (gsize i = 0; i < G_N_ELEMENTS(together); i++)
        gcz_nvml_read(probe->nvml, together[i], NULL);
    double celsius = core_at_no_margin(probe->nvml) - offset;
    return isnan(celsius) ? NULL : gcz_value_new_number(field->row, celsius);
}

READER(resizable_bar)
{
    size_t memory = 0;
    double window = gcz_nvml_read(probe->nvml, GCZ_READ_BAR1_SIZE, error);
    if (isnan(window) || gcz_cuda.DeviceTotalMem(&memory, probe->gpu->handle) != CUDA_SUCCESS)
        return gcz_field_unknown(error, N_("The driver does not report it."));
    return gcz_value_new_boolean(field->row, window >= (double)memory);
}

READER(recovery_action)
{
    /* In NVML's order. */
    static const struct {
        const char *words;
        GczTags tags;
    } actions[] = {
        {N_("None")},
        {N_("Reset the GPU"), GCZ_TAG_NEEDS_RESET},
        {N_("Restart the computer"), GCZ_TAG_NEEDS_RESET},
        {N_("Stop traffic between GPUs"), GCZ_TAG_NEEDS_DRAIN},
        {N_("Finish running work, then reset the GPU"), GCZ_TAG_NEEDS_RESET},
        {N_("An action that this version does not know"), GCZ_TAG_NEEDS_DRAIN},
    };
    double action = gcz_nvml_read(probe->nvml, GCZ_READ_RECOVERY_ACTION, error);
    if (isnan(action))
        return NULL;
    gsize known = MIN((gsize)fabs(action), G_N_ELEMENTS(actions) - 1);
    GczValue *value = gcz_value_new_text(field->row, actions[known].words);
    value->tags = actions[known].tags;
    return value;
}

static double slot_lanes(const GczProbe *probe)
{
    guint lanes =
        probe->gpu->has_link ? gcz_platform_slot_width(probe->host, probe->gpu->pci_address) : 0;
    /* A virtual machine makes its ports up. */
    gboolean is_virtual = gcz_nvml_read(probe->nvml, GCZ_READ_IS_PASSED_THROUGH, NULL) > 0 ||
                          gcz_platform_is_virtual(probe->host) == GCZ_FACT_YES;
    return lanes > 0 && !is_virtual ? (double)lanes : NAN;
}

READER(slot_width)
{
    double lanes = slot_lanes(probe);
    return isnan(lanes) ? gcz_field_unknown(error, N_("The system does not describe this slot."))
                        : gcz_value_new_number(field->row, lanes);
}

READER(link_peak)
{
    double generation = gcz_nvml_read(probe->nvml, GCZ_READ_LINK_MAX_GENERATION, error);
    double lanes = gcz_nvml_read(probe->nvml, GCZ_READ_LINK_MAX_WIDTH, NULL);
    double slot = slot_lanes(probe);
    double peak = gcz_link_peak(generation, slot < lanes ? slot : lanes);
    return peak > 0 ? gcz_value_new_number(field->row, peak)
                    : gcz_field_unknown(error, N_("The driver does not report it."));
}

static GczValue *fact(const GczField *field, GczFact answer, GError **error)
{
    return answer == GCZ_FACT_UNKNOWN ? gcz_field_unknown(error, N_("It cannot be seen from here."))
                                      : gcz_value_new_boolean(field->row, answer == GCZ_FACT_YES);
}

READER(virtual_machine)
{
    return fact(field, gcz_platform_is_virtual(probe->host), error);
}

READER(laptop)
{
    return fact(field, gcz_platform_is_laptop(probe->host), error);
}

READER(powerd)
{
    if (gcz_platform_is_laptop(probe->host) != GCZ_FACT_YES)
        return gcz_field_unknown(error, N_("Only laptops use it."));
    return fact(field, gcz_platform_is_running(probe->host, "nvidia-powerd"), error);
}

READER(kernel_module)
{
    GczFact is_open = gcz_platform_module_is_open(probe->host);
    if (is_open == GCZ_FACT_UNKNOWN)
        return fact(field, is_open, error);
    return gcz_value_new_text(field->row,
                              is_open == GCZ_FACT_YES ? N_("Open source") : N_("Proprietary"));
}
