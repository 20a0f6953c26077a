/* The models command: the catalogue, or the part of it that some words choose. */
#include "cli/commands.h"

#include "cards/search.h"
#include "write/models.h"

GczExit gcz_command_models(const GczOptions *options)
{
    g_autofree char *words = g_strjoinv(" ", options->operands);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) cards = gcz_cards_search(words, &error);
    if (cards == NULL)
        return gcz_exit_for(error);

    gboolean delivered = TRUE;
    for (guint i = 0; i < options->outputs->len; i++) {
        const GczOutput *output = &g_array_index(options->outputs, GczOutput, i);
        char *text = gcz_format_models(output->format, cards, &error);
        if (text == NULL)
            return gcz_exit_for(error);
        delivered &= gcz_deliver(output, text);
    }
    return delivered ? GCZ_EXIT_OK : GCZ_EXIT_FAILED;
}
