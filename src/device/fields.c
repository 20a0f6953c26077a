#include "device/fields.h"

#include "cards/model-rows.h"

#define ATTRIBUTE(name) CU_DEVICE_ATTRIBUTE_##name

/* Newer than the oldest header that we build with. */
#define ATTRIBUTE_MPS_ENABLED 133

static const GczField fields[] = {
    {GCZ_ROW(core, name), gcz_field_name, {0}},
    {GCZ_ROW(core, architecture), gcz_field_architecture, {0}},
    {GCZ_ROW(core, compute_capability), gcz_field_capability, {0}},
    {GCZ_ROW(core, multiprocessors), gcz_field_count, {ATTRIBUTE(MULTIPROCESSOR_COUNT)}},
    {GCZ_ROW(core, cuda_cores), gcz_field_cuda_cores, {0}},
    {GCZ_ROW(core, cores_per_multiprocessor), gcz_field_cores_per_multiprocessor, {0}},
    {GCZ_ROW(core, tensor_cores), gcz_field_tensor_cores, {0}},
    {GCZ_ROW(core, clock), gcz_field_clock, {ATTRIBUTE(CLOCK_RATE)}},
    {GCZ_ROW(core, max_clock), gcz_field_reading, {GCZ_READ_MAX_SM_CLOCK}},
    {GCZ_ROW(core, fp64_ratio),
     gcz_field_fp64_ratio,
     {ATTRIBUTE(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)}},
    {GCZ_ROW(core, nvcc_flag), gcz_field_nvcc_flag, {0}},

    {GCZ_ROW(system, driver), gcz_field_driver, {0}},
    {GCZ_ROW(system, kernel_module), gcz_field_kernel_module, {0}},
    {GCZ_ROW(system, cuda), gcz_field_cuda_version, {0}},
    {GCZ_ROW(system, driver_library), gcz_field_driver_library, {0}},
    {GCZ_ROW(system, toolkit), gcz_field_toolkit, {0}},
    {GCZ_ROW(system, program), gcz_field_program, {0}},
    {GCZ_ROW(system, os), gcz_field_os, {0}},
    {GCZ_ROW(system, virtual_machine), gcz_field_virtual_machine, {0}},
    {GCZ_ROW(system, laptop), gcz_field_laptop, {0}},
    {GCZ_ROW(system, powerd), gcz_field_powerd, {0}},

    {GCZ_ROW(core, board_maker), gcz_field_board_maker, {0}},
    {GCZ_ROW(core, pci_ids), gcz_field_pci_ids, {0}},
    {GCZ_ROW(core, pci_address), gcz_field_pci_address, {0}},
    {GCZ_ROW(core, numa_node), gcz_field_numa_node, {0}},
    {GCZ_ROW(core, vbios), gcz_field_vbios, {0}},
    {GCZ_ROW(core, power_limit), gcz_field_reading, {GCZ_READ_POWER_LIMIT}},
    {GCZ_ROW(core, default_power_limit), gcz_field_reading, {GCZ_READ_DEFAULT_POWER_LIMIT}},
    {GCZ_ROW(core, max_power_limit), gcz_field_reading, {GCZ_READ_MAX_POWER_LIMIT}},
    {GCZ_ROW(core, underpowered), gcz_field_reading_flag, {GCZ_READ_UNDERPOWERED}},
    {GCZ_ROW(core, max_temperature),
     gcz_field_temperature_limit,
     {GCZ_READ_RATED_TEMPERATURE, GCZ_READ_RATED_MARGIN}},
    {GCZ_ROW(core, slowdown_temperature),
     gcz_field_temperature_limit,
     {GCZ_READ_SLOWDOWN_TEMPERATURE, GCZ_READ_SLOWDOWN_MARGIN}},
    {GCZ_ROW(core, shutdown_temperature),
     gcz_field_temperature_limit,
     {GCZ_READ_SHUTDOWN_TEMPERATURE, GCZ_READ_SHUTDOWN_MARGIN}},
    {GCZ_ROW(core, integrated), gcz_field_flag, {ATTRIBUTE(INTEGRATED)}},
    {GCZ_ROW(core, mig), gcz_field_reading_flag, {GCZ_READ_IS_MIG}},
    {GCZ_ROW(core, vgpu), gcz_field_reading_flag, {GCZ_READ_IS_VGPU}},
    {GCZ_ROW(core, passthrough), gcz_field_reading_flag, {GCZ_READ_IS_PASSED_THROUGH}},

    {GCZ_ROW(core, warp_size), gcz_field_count, {ATTRIBUTE(WARP_SIZE)}},
    {GCZ_ROW(core, threads_per_block), gcz_field_count, {ATTRIBUTE(MAX_THREADS_PER_BLOCK)}},
    {GCZ_ROW(core, threads_per_multiprocessor),
     gcz_field_count,
     {ATTRIBUTE(MAX_THREADS_PER_MULTIPROCESSOR)}},
    {GCZ_ROW(core, blocks_per_multiprocessor),
     gcz_field_count,
     {ATTRIBUTE(MAX_BLOCKS_PER_MULTIPROCESSOR)}},
    {GCZ_ROW(core, registers_per_block), gcz_field_count, {ATTRIBUTE(MAX_REGISTERS_PER_BLOCK)}},
    {GCZ_ROW(core, registers_per_multiprocessor),
     gcz_field_count,
     {ATTRIBUTE(MAX_REGISTERS_PER_MULTIPROCESSOR)}},
    {GCZ_ROW(core, block_dimensions),
     gcz_field_sizes,
     {ATTRIBUTE(MAX_BLOCK_DIM_X), ATTRIBUTE(MAX_BLOCK_DIM_Y), ATTRIBUTE(MAX_BLOCK_DIM_Z)}},
    {GCZ_ROW(core, grid_dimensions),
     gcz_field_sizes,
     {ATTRIBUTE(MAX_GRID_DIM_X), ATTRIBUTE(MAX_GRID_DIM_Y), ATTRIBUTE(MAX_GRID_DIM_Z)}},

    {GCZ_ROW(core, watchdog), gcz_field_flag, {ATTRIBUTE(KERNEL_EXEC_TIMEOUT)}},
    {GCZ_ROW(core, compute_mode), gcz_field_compute_mode, {ATTRIBUTE(COMPUTE_MODE)}},
    {GCZ_ROW(core, concurrent_kernels), gcz_field_flag, {ATTRIBUTE(CONCURRENT_KERNELS)}},
    {GCZ_ROW(core, stream_priorities), gcz_field_flag, {ATTRIBUTE(STREAM_PRIORITIES_SUPPORTED)}},
    {GCZ_ROW(core, preemption), gcz_field_flag, {ATTRIBUTE(COMPUTE_PREEMPTION_SUPPORTED)}},
    {GCZ_ROW(core, cooperative_launch), gcz_field_flag, {ATTRIBUTE(COOPERATIVE_LAUNCH)}},
    {GCZ_ROW(core, cooperative_multi_device),
     gcz_field_flag,
     {ATTRIBUTE(COOPERATIVE_MULTI_DEVICE_LAUNCH)}},
    {GCZ_ROW(core, peers), gcz_field_peers, {0}},
    {GCZ_ROW(core, mps), gcz_field_flag, {ATTRIBUTE_MPS_ENABLED}},

    {GCZ_ROW(memory, total), gcz_field_total_memory, {0}},
    {GCZ_ROW(memory, used), gcz_field_reading, {GCZ_READ_MEMORY_USED}},
    {GCZ_ROW(memory, free), gcz_field_reading, {GCZ_READ_MEMORY_FREE}},
    {GCZ_ROW(memory, bus_width), gcz_field_count, {ATTRIBUTE(GLOBAL_MEMORY_BUS_WIDTH)}},
    {GCZ_ROW(memory, clock), gcz_field_memory_clock, {ATTRIBUTE(MEMORY_CLOCK_RATE)}},
    {GCZ_ROW(memory, max_clock), gcz_field_reading, {GCZ_READ_MAX_MEMORY_CLOCK}},
    {GCZ_ROW(memory, peak_bandwidth),
     gcz_field_memory_peak,
     {ATTRIBUTE(MEMORY_CLOCK_RATE), ATTRIBUTE(GLOBAL_MEMORY_BUS_WIDTH)}},
    {GCZ_ROW(memory, ecc), gcz_field_flag, {ATTRIBUTE(ECC_ENABLED)}},
    {GCZ_ROW(memory, max_temperature), gcz_field_reading, {GCZ_READ_RATED_MEMORY_TEMPERATURE}},
    {GCZ_ROW(memory, pitch), gcz_field_count, {ATTRIBUTE(MAX_PITCH)}},

    {GCZ_ROW(memory, l2_size), gcz_field_size, {ATTRIBUTE(L2_CACHE_SIZE)}},
    {GCZ_ROW(memory, shared_per_block), gcz_field_count, {ATTRIBUTE(MAX_SHARED_MEMORY_PER_BLOCK)}},
    {GCZ_ROW(memory, shared_per_block_optin),
     gcz_field_count,
     {ATTRIBUTE(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)}},
    {GCZ_ROW(memory, shared_per_multiprocessor),
     gcz_field_count,
     {ATTRIBUTE(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)}},
    {GCZ_ROW(memory, constant), gcz_field_count, {ATTRIBUTE(TOTAL_CONSTANT_MEMORY)}},

    {GCZ_ROW(memory, texture_alignment), gcz_field_count, {ATTRIBUTE(TEXTURE_ALIGNMENT)}},
    {GCZ_ROW(memory, surface_alignment), gcz_field_size, {ATTRIBUTE(SURFACE_ALIGNMENT)}},
    {GCZ_ROW(memory, texture_1d), gcz_field_sizes, {ATTRIBUTE(MAXIMUM_TEXTURE1D_WIDTH)}},
    {GCZ_ROW(memory, texture_2d),
     gcz_field_sizes,
     {ATTRIBUTE(MAXIMUM_TEXTURE2D_WIDTH), ATTRIBUTE(MAXIMUM_TEXTURE2D_HEIGHT)}},
    {GCZ_ROW(memory, texture_3d),
     gcz_field_sizes,
     {ATTRIBUTE(MAXIMUM_TEXTURE3D_WIDTH), ATTRIBUTE(MAXIMUM_TEXTURE3D_HEIGHT),
      ATTRIBUTE(MAXIMUM_TEXTURE3D_DEPTH)}},
    {GCZ_ROW(memory, texture_1d_layered),
     gcz_field_sizes,
     {ATTRIBUTE(MAXIMUM_TEXTURE1D_LAYERED_WIDTH), ATTRIBUTE(MAXIMUM_TEXTURE1D_LAYERED_LAYERS)}},
    {GCZ_ROW(memory, texture_2d_layered),
     gcz_field_sizes,
     {ATTRIBUTE(MAXIMUM_TEXTURE2D_LAYERED_WIDTH), ATTRIBUTE(MAXIMUM_TEXTURE2D_LAYERED_HEIGHT),
      ATTRIBUTE(MAXIMUM_TEXTURE2D_LAYERED_LAYERS)}},

    {GCZ_ROW(memory, overlap), gcz_field_flag, {ATTRIBUTE(GPU_OVERLAP)}},
    {GCZ_ROW(memory, copy_engines), gcz_field_size, {ATTRIBUTE(ASYNC_ENGINE_COUNT)}},
    {GCZ_ROW(memory, map_host), gcz_field_flag, {ATTRIBUTE(CAN_MAP_HOST_MEMORY)}},
    {GCZ_ROW(memory, unified_addressing), gcz_field_flag, {ATTRIBUTE(UNIFIED_ADDRESSING)}},
    {GCZ_ROW(memory, managed), gcz_field_flag, {ATTRIBUTE(MANAGED_MEMORY)}},
    {GCZ_ROW(memory, resizable_bar), gcz_field_resizable_bar, {0}},
    {GCZ_ROW(memory, bar1_size), gcz_field_reading, {GCZ_READ_BAR1_SIZE}},

    {GCZ_ROW(link, generation), gcz_field_reading, {GCZ_READ_LINK_GENERATION}},
    {GCZ_ROW(link, max_generation), gcz_field_reading, {GCZ_READ_LINK_MAX_GENERATION}},
    {GCZ_ROW(link, card_generation), gcz_field_reading, {GCZ_READ_LINK_CARD_GENERATION}},
    {GCZ_ROW(link, width), gcz_field_reading, {GCZ_READ_LINK_WIDTH}},
    {GCZ_ROW(link, max_width), gcz_field_reading, {GCZ_READ_LINK_MAX_WIDTH}},
    {GCZ_ROW(link, slot_width), gcz_field_slot_width, {0}},
    {GCZ_ROW(link, peak_bandwidth), gcz_field_link_peak, {0}},
    {GCZ_ROW(link, nvlinks), gcz_field_reading, {GCZ_READ_NVLINKS}},
    {GCZ_ROW(link, nvlinks_up), gcz_field_reading, {GCZ_READ_NVLINKS_UP}},

    {GCZ_ROW(history, recovery_action), gcz_field_recovery_action, {0}},
    {GCZ_ROW(history, ecc_corrected), gcz_field_reading, {GCZ_READ_ECC_CORRECTED}},
    {GCZ_ROW(history, ecc_uncorrected), gcz_field_reading, {GCZ_READ_ECC_UNCORRECTED}},
    {GCZ_ROW(history, lifetime_ecc_corrected),
     gcz_field_reading,
     {GCZ_READ_LIFETIME_ECC_CORRECTED}},
    {GCZ_ROW(history, lifetime_ecc_uncorrected),
     gcz_field_reading,
     {GCZ_READ_LIFETIME_ECC_UNCORRECTED}},
    {GCZ_ROW(history, sram_worn), gcz_field_reading_flag, {GCZ_READ_SRAM_IS_WORN}},
    {GCZ_ROW(history, remapped_corrected), gcz_field_reading, {GCZ_READ_REMAPPED_CORRECTED}},
    {GCZ_ROW(history, remapped_uncorrected), gcz_field_reading, {GCZ_READ_REMAPPED_UNCORRECTED}},
    {GCZ_ROW(history, remap_pending), gcz_field_reading_flag, {GCZ_READ_REMAP_PENDING}},
    {GCZ_ROW(history, remap_failed), gcz_field_reading_flag, {GCZ_READ_REMAP_FAILED}},
    {GCZ_ROW(history, retired_corrected), gcz_field_reading, {GCZ_READ_RETIRED_CORRECTED}},
    {GCZ_ROW(history, retired_uncorrected), gcz_field_reading, {GCZ_READ_RETIRED_UNCORRECTED}},
    {GCZ_ROW(history, retire_pending), gcz_field_reading_flag, {GCZ_READ_RETIRE_PENDING}},
};

static GczValue *read_field(const GczField *field, const GczProbe *probe)
{
    g_autoptr(GError) error = NULL;
    GczValue *value = field->read(field, probe, &error);
    return value != NULL ? value : gcz_value_new_error(field->row, error);
}

void gcz_fields_read(const GczProbe *probe, GczValues *device, GczValues *system)
{
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        gcz_values_set(gcz_row_is_system(fields[i].row) ? system : device,
                       read_field(&fields[i], probe));
    gcz_model_complete(device);
}

GczValue *gcz_fields_read_inforom(GczNvml *nvml)
{
    static const GczField field = {
        GCZ_ROW(history, inforom), gcz_field_reading_flag, {GCZ_READ_INFOROM_IS_INTACT}};
    return read_field(&field, &(GczProbe){.nvml = nvml});
}
