core_sources += files(
  'engine.c',
  'readings.c',
  'seat.c',
  'status.c',
  'ticket.c',
  'watchdog.c',
)
