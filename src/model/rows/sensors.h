/* The rows of Sensors and of `gcudaz-cli watch`. A list for model/rows.h. */
ROW(sensor, load_rate, SENSORS, FLOP_RATE, N_("Heavy Load Rate"),
    N_("What Heavy Load achieves. It falls when the card slows down for heat or power."),
    .column = "load rate")
ROW(sensor, load_efficiency, SENSORS, FLOP_PER_JOULE, N_("Work Per Watt"),
    N_("The Heavy Load rate over the power drawn: operations per joule."), .column = "per watt")
ROW(sensor, sm_clock, SENSORS, HERTZ, N_("SM Clock"),
    N_("The clock that the driver has set for the multiprocessors. It is low at idle."),
    .column = "sm clock")
ROW(sensor, memory_clock, SENSORS, HERTZ, N_("Memory Clock"),
    N_("The memory's clock. GeForce cards run it slightly below its rating under CUDA."))
ROW(sensor, temperature, SENSORS, CELSIUS, N_("Temperature"),
    N_("The chip's temperature. Most cards begin to slow down between 80 and 90 °C."),
    .column = "temp")
ROW(sensor, memory_temperature, SENSORS, CELSIUS, N_("Memory Temperature"),
    N_("Only cards with HBM report it."))
ROW(sensor, power, SENSORS, WATTS, N_("Power"),
    N_("What the whole card draws. Newer cards average it over a second."), .column = "power")
ROW(sensor, power_limit, SENSORS, WATTS, N_("Power Limit"),
    N_("The card lowers its clock rather than draw more than this."))
ROW(sensor, load, SENSORS, FRACTION, N_("GPU Load"),
    N_("The share of time in which any kernel was running, however small."), .column = "load")
ROW(sensor, memory_load, SENSORS, FRACTION, N_("Memory Load"),
    N_("The share of time in which device memory was being read or written."))
ROW(sensor, memory_used, SENSORS, BYTES, N_("Memory Used"),
    N_("Device memory that programs and the desktop hold."), .column = "memory")
ROW(sensor, fan, SENSORS, FRACTION, N_("Fan"),
    N_("The speed that the fan is told to run at. Server cards have no fan of their own."))
ROW(sensor, link_received, SENSORS, BYTE_RATE, N_("PCIe to GPU"),
    N_("Traffic into the GPU, sampled for 20 ms."))
ROW(sensor, link_sent, SENSORS, BYTE_RATE, N_("PCIe from GPU"),
    N_("Traffic out of the GPU, sampled for 20 ms."))
ROW(sensor, link_generation, SENSORS, NONE, N_("PCIe Generation"),
    N_("The link's speed now. Generation 1 is normal while the GPU is idle."))
ROW(sensor, link_width, SENSORS, NONE, N_("PCIe Lanes"), N_("The lanes that the link uses now."))
ROW(sensor, link_replays, SENSORS, NONE, N_("PCIe Replays"),
    N_("Packets that had to be sent again. A count that keeps growing means a poor contact."))
ROW(sensor, ecc_corrected, SENSORS, NONE, N_("Corrected ECC Errors"),
    N_("Flipped bits that were repaired since the driver was loaded."))
ROW(sensor, ecc_uncorrected, SENSORS, NONE, N_("Uncorrected ECC Errors"),
    N_("Memory errors that could not be repaired. Any at all point to a faulty card."))
ROW(sensor, programs, SENSORS, NONE, N_("Compute Programs"),
    N_("Programs that have a CUDA context on this GPU, this one included."))
ROW(sensor, limits, SENSORS, NONE, N_("Clock Limited By"),
    N_("Why the clock is not higher. Idle and the power limit are normal; heat and hardware "
       "slowdowns are not."),
    .column = "limited by")
