/* The properties on Core and Memory. A list for model/rows.h. */
ROW(core, name, PROCESSOR, NONE, N_("Name"), N_("The product name that the driver reports."))
ROW(core, architecture, PROCESSOR, NONE, N_("Architecture"),
    N_("The GPU's generation. It decides which number formats and instructions exist."))
ROW(core, compute_capability, PROCESSOR, NONE, N_("Compute Capability"),
    N_("The version of the GPU's instruction set. CUDA programs state the lowest one that they run "
       "on."))
ROW(core, multiprocessors, PROCESSOR, NONE, N_("Multiprocessors"),
    N_("The GPU's independent processors, or SMs. Arithmetic speed grows in step with their "
       "number."))
ROW(core, cuda_cores, PROCESSOR, NONE, N_("CUDA Cores"),
    N_("FP32 units in the whole GPU. Each does one multiply-add per clock."))
ROW(core, cores_per_multiprocessor, PROCESSOR, NONE, N_("Cores Per Multiproc."),
    N_("FP32 units in one multiprocessor, which the architecture fixes."))
ROW(core, tensor_cores, PROCESSOR, NONE, N_("Tensor Core Count"),
    N_("Units that multiply small matrices. They do most of the work in deep learning."))
ROW(core, clock, PROCESSOR, HERTZ, N_("Clock Rate"),
    N_("The rated clock of the multiprocessors. A cool card may run above it, and a hot or idle "
       "one below."))
ROW(core, max_clock, PROCESSOR, HERTZ, N_("Highest Clock"),
    N_("The highest clock that the driver can set. GeForce cards stay well below it."))
ROW(core, fp64_ratio, PROCESSOR, NONE, N_("FP32:FP64 Ratio"),
    N_("How many times faster single precision is than double. It is 2 on most data-centre cards "
       "and 32 or 64 on GeForce."))
ROW(core, nvcc_flag, PROCESSOR, NONE, N_("nvcc Flag"),
    N_("The compiler option that builds native code for this GPU."))
ROW(system, driver, SOFTWARE, NONE, N_("Driver Version"),
    N_("The release of the NVIDIA driver. Quote it in bug reports."))
ROW(system, kernel_module, SOFTWARE, NONE, N_("Kernel Module"),
    N_("Which of NVIDIA's two kernel modules is loaded. Blackwell needs the open one, and Maxwell "
       "to Volta the proprietary one."))
ROW(system, cuda, SOFTWARE, NONE, N_("Driver CUDA Version"),
    N_("The newest CUDA version that this driver supports. It does not say which toolkit is "
       "installed."))
ROW(system, driver_library, SOFTWARE, NONE, N_("Driver Library"),
    N_("The release of libcuda that was loaded. It should equal the driver version."))
ROW(system, toolkit, SOFTWARE, NONE, N_("Kernels Built With"),
    N_("The CUDA Toolkit that compiled this program's benchmarks."))
ROW(system, program, SOFTWARE, NONE, N_("Program"), N_("The program that made this report."))
ROW(system, os, SOFTWARE, NONE, N_("Operating System"),
    N_("The kernel and the processor type of this computer."))
ROW(system, virtual_machine, SOFTWARE, NONE, N_("Virtual Machine"),
    N_("Whether this system runs under a hypervisor, whose PCIe slots are not the real ones."))
ROW(system, laptop, SOFTWARE, NONE, N_("Laptop"),
    N_("Whether the firmware calls this computer a portable one."))
ROW(system, powerd, SOFTWARE, NONE, N_("Dynamic Boost Service"),
    N_("Whether nvidia-powerd is running. Without it a laptop's GPU stays at its default power "
       "limit."))
ROW(core, board_maker, BOARD, NONE, N_("Board Maker"),
    N_("Who built the card or the laptop, according to its PCI subsystem id."))
ROW(core, pci_ids, BOARD, NONE, N_("PCI Ids"),
    N_("The vendor and device ids of the chip, then those of the board. Every card of one model "
       "has the same."))
ROW(core, pci_address, BOARD, NONE, N_("PCI Location"),
    N_("The GPU's address as lspci writes it. It tells identical cards apart."))
ROW(core, numa_node, BOARD, NONE, N_("NUMA Node"),
    N_("The processor and memory that the GPU is attached to. Copies from any other are slower."))
ROW(core, vbios, BOARD, NONE, N_("Video BIOS"),
    N_("The version of the card's firmware, which sets its clocks and limits."))
ROW(core, power_limit, BOARD, WATTS, N_("Power Limit"),
    N_("The card lowers its clock rather than draw more than this."))
ROW(core, default_power_limit, BOARD, WATTS, N_("Default Power Limit"),
    N_("The power limit that the card was sold with."))
ROW(core, max_power_limit, BOARD, WATTS, N_("Highest Power Limit"),
    N_("The most that the power limit can be raised to."))
ROW(core, underpowered, BOARD, NONE, N_("Weak Power Source"),
    N_("Whether the driver finds the power supply too small, or a power cable unplugged."))
ROW(core, max_temperature, BOARD, CELSIUS, N_("Rated Temperature"),
    N_("The highest temperature that the core is meant to work at. The driver lowers the clock to "
       "hold it."))
ROW(core, slowdown_temperature, BOARD, CELSIUS, N_("Slowdown Temperature"),
    N_("At this temperature the hardware cuts its clock sharply to protect itself."))
ROW(core, shutdown_temperature, BOARD, CELSIUS, N_("Shutdown Temperature"),
    N_("At this temperature the GPU switches off. Heavy Load and the health check stop before it."))
ROW(core, integrated, BOARD, NONE, N_("Integrated GPU"),
    N_("Whether the GPU shares a chip and its memory with the CPU, as on Jetson."))
ROW(core, mig, BOARD, NONE, N_("MIG Slice"),
    N_("Whether this is one slice of a partitioned GPU, with a share of its processors and "
       "memory."))
ROW(core, vgpu, BOARD, NONE, N_("Virtual GPU"),
    N_("Whether this is a vGPU, which takes turns on a card with other virtual machines."))
ROW(core, passthrough, BOARD, NONE, N_("Passed Through"),
    N_("Whether the whole card is handed to a virtual machine."))
ROW(core, warp_size, LIMITS, NONE, N_("Warp Size"),
    N_("Threads that run in lockstep. Make block sizes a multiple of it."))
ROW(core, threads_per_block, LIMITS, NONE, N_("Threads Per Block"),
    N_("The largest block that a kernel can be launched with."))
ROW(core, threads_per_multiprocessor, LIMITS, NONE, N_("Threads Per Multiproc."),
    N_("Threads that one multiprocessor holds at once. More of them hide more memory latency."))
ROW(core, blocks_per_multiprocessor, LIMITS, NONE, N_("Blocks Per Multiproc."),
    N_("Blocks that one multiprocessor holds at once. Very small blocks run into this limit "
       "first."))
ROW(core, registers_per_block, LIMITS, NONE, N_("Regs Per Block"),
    N_("32-bit registers that the threads of a block share. A launch that needs more fails."))
ROW(core, registers_per_multiprocessor, LIMITS, NONE, N_("Regs Per Multiproc."),
    N_("32-bit registers in one multiprocessor. They limit how many threads it holds."))
ROW(core, block_dimensions, LIMITS, NONE, N_("Threads Dimensions"),
    N_("The largest size of a block along x, y and z."))
ROW(core, grid_dimensions, LIMITS, NONE, N_("Grid Dimensions"),
    N_("The largest number of blocks in a launch along x, y and z."))
ROW(core, watchdog, FEATURES, NONE, N_("Watchdog Enabled"),
    N_("Whether a kernel is killed after a few seconds so that the display keeps working."))
ROW(core, compute_mode, FEATURES, NONE, N_("Compute Mode"),
    N_("Whether several programs, one program or none may use this GPU."))
ROW(core, concurrent_kernels, FEATURES, NONE, N_("Concurrent Kernels"),
    N_("Whether kernels from different streams can run side by side."))
ROW(core, stream_priorities, FEATURES, NONE, N_("Stream Priorities"),
    N_("Whether urgent work can be scheduled ahead of other streams."))
ROW(core, preemption, FEATURES, NONE, N_("Compute Preemption"),
    N_("Whether a long kernel can be interrupted, so that it does not freeze the desktop."))
ROW(core, cooperative_launch, FEATURES, NONE, N_("Cooperative Launch"),
    N_("Whether all the blocks of a kernel can wait for one another."))
ROW(core, cooperative_multi_device, FEATURES, NONE, N_("Multi-GPU Cooperative Launch"),
    N_("Whether one cooperative kernel can span several GPUs."))
ROW(core, peers, FEATURES, NONE, N_("Peer Access"),
    N_("The other GPUs whose memory this one can reach without going through the host."))
ROW(core, mps, FEATURES, NONE, N_("Multi-Process Service"),
    N_("Whether programs share this GPU through MPS, which may give each only a part of it."))
ROW(memory, total, DEVICE_MEMORY, BYTES, N_("Total Global"),
    N_("The memory that CUDA programs can use. It limits the size of a model or data set."))
ROW(memory, used, DEVICE_MEMORY, BYTES, N_("Used"),
    N_("Memory that programs and the desktop held when the GPU was last looked at."))
ROW(memory, free, DEVICE_MEMORY, BYTES, N_("Free"),
    N_("Memory that was left for a new program at that moment."))
ROW(memory, bus_width, DEVICE_MEMORY, BITS, N_("Bus Width"),
    N_("Data lines between the GPU and its memory. Bandwidth grows in step with them."))
ROW(memory, clock, DEVICE_MEMORY, HERTZ, N_("Memory Clock"),
    N_("The rated memory clock. Each line moves two bits per tick of it."))
ROW(memory, max_clock, DEVICE_MEMORY, HERTZ, N_("Highest Memory Clock"),
    N_("The highest memory clock that the driver can set."))
ROW(memory, peak_bandwidth, DEVICE_MEMORY, BYTE_RATE, N_("Theoretical Bandwidth"),
    N_("The most that the memory bus can carry. Good kernels reach 80 to 95 per cent of it."))
ROW(memory, ecc, DEVICE_MEMORY, NONE, N_("Error Correction"),
    N_("Whether ECC finds and repairs flipped bits in memory."))
ROW(memory, max_temperature, DEVICE_MEMORY, CELSIUS, N_("Rated Memory Temperature"),
    N_("The driver lowers the clock to keep the memory below this."))
ROW(memory, pitch, DEVICE_MEMORY, BYTES, N_("Pitch"),
    N_("The longest row that a two-dimensional copy accepts."))
ROW(memory, l2_size, CACHES, BYTES, N_("L2 Cache Size"),
    N_("The cache that all multiprocessors share. Data that fits in it is read much faster."))
ROW(memory, shared_per_block, CACHES, BYTES, N_("Shared Per Block"),
    N_("Fast on-chip memory that a block gets without asking for more."))
ROW(memory, shared_per_block_optin, CACHES, BYTES, N_("Shared Opt-in Limit"),
    N_("The most shared memory that a block can get if its kernel asks."))
ROW(memory, shared_per_multiprocessor, CACHES, BYTES, N_("Shared Per Multiproc."),
    N_("Shared memory in one multiprocessor, divided among the blocks that it holds."))
ROW(memory, constant, CACHES, BYTES, N_("Total Constant"),
    N_("Read-only memory that is fast when every thread reads the same place."))
ROW(memory, texture_alignment, TEXTURES, BYTES, N_("Texture Alignment"),
    N_("A texture's address must be a multiple of this."))
ROW(memory, surface_alignment, TEXTURES, BYTES, N_("Surface Alignment"),
    N_("A surface, which is a writable texture, must start at a multiple of this."))
ROW(memory, texture_1d, TEXTURES, NONE, N_("Texture 1D Size"),
    N_("The longest one-dimensional texture, in elements."))
ROW(memory, texture_2d, TEXTURES, NONE, N_("Texture 2D Size"),
    N_("The largest image that can be used as a texture."))
ROW(memory, texture_3d, TEXTURES, NONE, N_("Texture 3D Size"),
    N_("The largest volume that can be used as a texture."))
ROW(memory, texture_1d_layered, TEXTURES, NONE, N_("Layered 1D Size"),
    N_("The width and the number of layers of the largest stack of one-dimensional textures."))
ROW(memory, texture_2d_layered, TEXTURES, NONE, N_("Layered 2D Size"),
    N_("The width, height and number of layers of the largest stack of images."))
ROW(memory, overlap, HOST_ACCESS, NONE, N_("GPU Overlap"),
    N_("Whether a copy can run while a kernel does, which hides the time of transfers."))
ROW(memory, copy_engines, HOST_ACCESS, NONE, N_("Async Engine"),
    N_("Copy engines. With two or more, data can move to and from the GPU at once."))
ROW(memory, map_host, HOST_ACCESS, NONE, N_("Map Host Memory"),
    N_("Whether kernels can read pinned host memory directly, without a copy."))
ROW(memory, unified_addressing, HOST_ACCESS, NONE, N_("Unified Addressing"),
    N_("Whether host and GPU pointers share one address space, so that CUDA can tell them apart."))
ROW(memory, managed, HOST_ACCESS, NONE, N_("Managed Memory"),
    N_("Whether the driver can move data between host and GPU as it is used."))
ROW(memory, resizable_bar, HOST_ACCESS, NONE, N_("Resizable BAR"),
    N_("Whether the CPU can address all of the GPU's memory at once. The computer's firmware turns "
       "it on."))
ROW(memory, bar1_size, HOST_ACCESS, BYTES, N_("BAR1 Size"),
    N_("The window through which the CPU and other devices reach the GPU's memory."))
ROW(link, generation, LINK, NONE, N_("Current Generation"),
    N_("The link's speed when the GPU was last looked at. An idle link drops to generation 1 to "
       "save power."))
ROW(link, max_generation, LINK, NONE, N_("Maximum Generation"),
    N_("The fastest generation that both card and slot support. Each one doubles the speed."))
ROW(link, card_generation, LINK, NONE, N_("Generation of the Card"),
    N_("The fastest generation that the card supports, whatever its slot."))
ROW(link, width, LINK, NONE, N_("Current Lanes"),
    N_("The lanes in use when the GPU was last looked at. Some cards use fewer while idle."))
ROW(link, max_width, LINK, NONE, N_("Maximum Lanes"),
    N_("The most lanes that the card can use. Copy speed grows in step with the lanes."))
ROW(link, slot_width, LINK, NONE, N_("Lanes of the Slot"),
    N_("The lanes that are wired to the slot. A long slot may have only a few."))
ROW(link, peak_bandwidth, LINK, BYTE_RATE, N_("Link Bandwidth"),
    N_("The most that card and slot can carry in one direction. Pinned copies reach about 80 per "
       "cent of it."))
ROW(link, nvlinks, LINK, NONE, N_("NVLinks"),
    N_("The direct links to other GPUs that the driver shows for this card."))
ROW(link, nvlinks_up, LINK, NONE, N_("NVLinks Up"),
    N_("Those that are connected and working. None are on a card without a bridge or a neighbour."))
