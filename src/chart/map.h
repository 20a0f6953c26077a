/* A map of SMs or of memory: a grid of cells that fill as they pass. For chart.c. */
#pragma once

#include "chart/chart.h"

/* `chart->lines[0]` is the series that gives the cells. */
void gcz_map_paint(const GczChart *chart, GczCanvas *canvas, GczPoint size);

/* Caller frees. */
char *gcz_map_describe(const GczChart *chart);
