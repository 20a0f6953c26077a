/* Names, and untranslated remedies, that differ between the systems. */
#pragma once

#include <glib/gi18n.h>

#ifdef G_OS_WIN32
#include "platform/words-windows.h"
#else
#include "platform/words-linux.h"
#endif
