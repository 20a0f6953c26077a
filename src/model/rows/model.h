/* What the catalogue says that this card should be. A list for model/rows.h. */
