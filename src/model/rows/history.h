/* What has happened to the card before. A list for model/rows.h. */
ROW(history, wrong_results, HISTORY, NONE, N_("Wrong Results"),
    N_("The tests in which this GPU has given a wrong result since gcudaz was started."))
ROW(history, recovery_action, HISTORY, NONE, N_("Recovery Needed"),
    N_("What the driver wants done before the GPU is used again."))
ROW(history, inforom, HISTORY, NONE, N_("InfoROM Intact"),
    N_("Whether the chip that keeps the card's record of errors passes its checksums."))
ROW(history, ecc_corrected, HISTORY, NONE, N_("Corrected ECC Errors"),
    N_("Flipped bits that were repaired since the driver was loaded."))
ROW(history, ecc_uncorrected, HISTORY, NONE, N_("Uncorrected ECC Errors"),
    N_("Errors that could not be repaired since the driver was loaded."))
ROW(history, lifetime_ecc_corrected, HISTORY, NONE, N_("Lifetime Corrected Errors"),
    N_("Flipped bits that were repaired in the card's whole life. Healthy cards collect some."))
ROW(history, lifetime_ecc_uncorrected, HISTORY, NONE, N_("Lifetime Uncorrected Errors"),
    N_("Errors that could not be repaired in the card's whole life."))
ROW(history, sram_worn, HISTORY, NONE, N_("SRAM Error Limit Passed"),
    N_("Whether the caches and registers have had more uncorrected errors than NVIDIA allows."))
ROW(history, remapped_corrected, HISTORY, NONE, N_("Rows Remapped, Corrected"),
    N_("Memory rows that were replaced by spares after repeated corrected errors. Ampere and "
       "later."))
ROW(history, remapped_uncorrected, HISTORY, NONE, N_("Rows Remapped, Uncorrected"),
    N_("Memory rows that were replaced by spares after an uncorrected error. Ampere and later."))
ROW(history, remap_pending, HISTORY, NONE, N_("Remapping Pending"),
    N_("Whether a bad row stays in use until the GPU is reset."))
ROW(history, remap_failed, HISTORY, NONE, N_("Remapping Failed"),
    N_("Whether a bad row could not be replaced."))
ROW(history, retired_corrected, HISTORY, NONE, N_("Pages Retired, Corrected"),
    N_("Memory pages that were taken out of use after repeated corrected errors. Before Ampere."))
ROW(history, retired_uncorrected, HISTORY, NONE, N_("Pages Retired, Uncorrected"),
    N_("Memory pages that were taken out of use after an uncorrected error. Before Ampere."))
ROW(history, retire_pending, HISTORY, NONE, N_("Retirement Pending"),
    N_("Whether a bad page stays in use until the driver is loaded again."))
