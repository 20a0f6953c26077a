/* What the sensors said meanwhile: "run.*" for benchmarks, "health.*" for the check.
 * A list for model/rows.h. */
CONDITION(link_generation, NONE, N_("PCIe Generation Under Load"),
          N_("The link's speed while data was moving."))
CONDITION(link_width, NONE, N_("PCIe Lanes Under Load"),
          N_("The lanes in use while data was moving."))
CONDITION(memory_clock, HERTZ, N_("Memory Clock Under Load"),
          N_("The highest memory clock that was seen."))
CONDITION(temperature, CELSIUS, N_("Highest Temperature"),
          N_("The highest temperature that was seen."))
CONDITION(power, WATTS, N_("Highest Power"),
          N_("The highest power that was seen. Short bursts escape the sensor's average."))
CONDITION(limits, NONE, N_("Limits Met"),
          N_("Every reason that the driver gave for holding the clock down."))
CONDITION(other_programs, NONE, N_("Other Compute Programs"),
          N_("Other programs with a CUDA context on this GPU. They take turns with ours."))
CONDITION(ecc_corrected, NONE, N_("New Corrected ECC Errors"),
          N_("Flipped bits that were repaired during the run."))
CONDITION(ecc_uncorrected, NONE, N_("New Uncorrected ECC Errors"),
          N_("Memory errors during the run that could not be repaired."))
CONDITION(link_replays, NONE, N_("New PCIe Replays"),
          N_("Packets that had to be sent again during the run."))
