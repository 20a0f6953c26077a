/* The commands. Main thread. */
#pragma once

#include "cli/delivery.h"

GczExit gcz_command_bench(const GczOptions *options);
GczExit gcz_command_list(const GczOptions *options);
GczExit gcz_command_info(const GczOptions *options);
GczExit gcz_command_watch(const GczOptions *options);
GczExit gcz_command_check(const GczOptions *options);
GczExit gcz_command_doctor(const GczOptions *options);
GczExit gcz_command_show(const GczOptions *options);
GczExit gcz_command_compare(const GczOptions *options);
GczExit gcz_command_models(const GczOptions *options);
