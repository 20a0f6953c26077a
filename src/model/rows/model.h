/* What the catalogue says that this card should be. A list for model/rows.h. */
ROW(model, name, MODEL, NONE, N_("Model"),
    N_("The catalogue's model with this GPU's name. Of several variants, the one that fits best."))
ROW(model, kind, MODEL, NONE, N_("Made For"),
    N_("The kind of computer or use that it is sold for."))
ROW(model, chip, MODEL, NONE, N_("Model's Chip"),
    N_("The chip that this model is built on. Some are built on any of several."))
ROW(model, year, MODEL, NONE, N_("Year"), N_("The year in which this model came out."))
ROW(model, compute_capability, MODEL, NONE, N_("Rated Capability"),
    N_("The compute capability of this model. No setting or firmware changes it."))
ROW(model, multiprocessors, MODEL, NONE, N_("Rated Multiprocessors"),
    N_("The SMs that this model is sold with."))
ROW(model, memory, MODEL, BYTES, N_("Rated Memory"),
    N_("The memory that this model is sold with. The driver reports up to a tenth less."))
ROW(model, memory_type, MODEL, NONE, N_("Memory Type"),
    N_("The kind of memory chips. It decides how much of the bandwidth a program can reach."))
ROW(model, bus_width, MODEL, BITS, N_("Rated Bus Width"),
    N_("The data lines that this model has to its memory."))
ROW(model, bandwidth, MODEL, BYTE_RATE, N_("Rated Bandwidth"),
    N_("The most that this model's memory bus can carry."))
ROW(model, base_clock, MODEL, HERTZ, N_("Rated Base Clock"),
    N_("The clock that this model should hold under a heavy load."))
ROW(model, boost_clock, MODEL, HERTZ, N_("Rated Boost Clock"),
    N_("The clock that this model should reach while it is cool and has power to spare."))
ROW(model, power, MODEL, WATTS, N_("Rated Power"),
    N_("The power that this model is designed to draw. A laptop's maker chooses it."))
ROW(model, link_generation, MODEL, NONE, N_("Rated PCIe Generation"),
    N_("The fastest PCIe generation that this model supports."))
ROW(model, lanes, MODEL, NONE, N_("Rated PCIe Lanes"),
    N_("The lanes that this model has. Many have fewer than 16, and a laptop may wire fewer "
       "still."))
ROW(model, caps, MODEL, NONE, N_("Capped Rates"),
    N_("Where the maker holds this model below the rates of its architecture."))
