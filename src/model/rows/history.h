/* What has happened to the card before. A list for model/rows.h. */
ROW(history, wrong_results, HISTORY, NONE, N_("Wrong Results"),
    N_("The tests in which this GPU has given a wrong result since gcudaz was started."))
