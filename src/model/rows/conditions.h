/* What the sensors said meanwhile: "run.*" for benchmarks, "health.*" for the check.
 * A list for model/rows.h. */
CONDITION(link_generation, NONE, N_("PCIe Generation Under Load"),
          N_("The link's speed while data was moving."))
CONDITION(link_width, NONE, N_("PCIe Lanes Under Load"),
          N_("The lanes in use while data was moving."))
CONDITION(sm_clock, HERTZ, N_("SM Clock Under Load"),
          N_("The average of the clock that the driver had set."))
CONDITION(memory_clock, HERTZ, N_("Memory Clock Under Load"),
          N_("The highest memory clock that was seen."))
CONDITION(temperature, CELSIUS, N_("Highest Temperature"),
          N_("The highest temperature that was seen."))
CONDITION(memory_temperature, CELSIUS, N_("Highest Memory Temperature"),
          N_("Only cards with HBM report it."))
CONDITION(
    temperature_margin, CELSIUS, N_("Least Temperature Margin"),
    N_("How far core and memory stayed below their rated temperatures, whichever came nearer."))
CONDITION(fan, FRACTION, N_("Highest Fan Speed"),
          N_("The speed that the fan is told to run at. Server cards have no fan of their own."))
CONDITION(power, WATTS, N_("Highest Power"),
          N_("The highest power that was seen. Short bursts escape the sensor's average."))
CONDITION(limits, NONE, N_("Limits Met"),
          N_("The reasons that the driver gave for holding the clock down under load."))
CONDITION(on_battery, NONE, N_("On Battery"),
          N_("Whether the computer ran on its battery, which lowers a laptop's power limit."))
CONDITION(numa_remote, NONE, N_("Far NUMA Node"),
          N_("Whether gcudaz had to run, or keep its host memory, on another node than the GPU's."))
CONDITION(other_programs, NONE, N_("Other Compute Programs"),
          N_("Other programs with a CUDA context on this GPU. An idle one takes no time from it."))
CONDITION(foreign_load, FRACTION, N_("Load From Other Programs"),
          N_("The highest share of the GPU's time that something else was seen to use, before or "
             "during the run."))
CONDITION(ecc_corrected, NONE, N_("New Corrected ECC Errors"),
          N_("Flipped bits that were repaired during the run."))
CONDITION(ecc_uncorrected, NONE, N_("New Uncorrected ECC Errors"),
          N_("Memory errors during the run that could not be repaired."))
CONDITION(link_replays, NONE, N_("New PCIe Replays"),
          N_("Packets that had to be sent again during the run."))
CONDITION(nvlink_errors, NONE, N_("New NVLink Errors"),
          N_("Damaged packets, replays and recoveries on the NVLinks during the run."))
CONDITION(xids, NONE, N_("Xid Events"),
          N_("The numbers of the errors that the driver logged for this GPU during the run."))
