#include "doctor/device-manager.h"

#include "platform/words.h"

/* Device Manager's problem codes. */
enum {
    NO_RESOURCES = 12,
    NEEDS_RESTART = 14,
    DISABLED = 22,
    NO_DRIVER = 28,
    DISABLED_BY_FIRMWARE = 29,
    REPORTED_FAILURE = 43,
};

static const char *remedy_for(guint problem)
{
    switch (problem) {
    case NO_RESOURCES:
        return _("Windows found no address space for it. Turn on “Above 4G Decoding” in the "
                 "firmware.");
    case NEEDS_RESTART:
        return _("Restart the computer to finish the driver update.");
    case DISABLED:
    case DISABLED_BY_FIRMWARE:
        return _("It is disabled. Enable it under “Display adapters” or in the firmware, and turn "
                 "off a laptop's Eco mode.");
    case REPORTED_FAILURE:
        return _("Its driver reported a failure. Restart the computer, then reinstall the driver. "
                 "If the code stays, check the card's seating and power cables; it may be faulty.");
    default:
        return _(GCZ_SAY_INSTALL_DRIVER);
    }
}

char *gcz_device_manager_trouble(const GczPciCard *card)
{
    if (card->problem != 0 && card->problem != NO_DRIVER)
        return g_strdup_printf(_("Device Manager shows code %u for the GPU. %s"), card->problem,
                               remedy_for(card->problem));
    if (card->foreign_driver == NULL)
        return NULL;
    return g_strjoin(" ", _("The GPU does not have NVIDIA's driver."), _(GCZ_SAY_INSTALL_DRIVER),
                     NULL);
}

void gcz_chain_add_windows_driver(GczChain *chain)
{
    const char *title = _("Graphics driver");
    const GArray *cards = chain->setup.cards;
    g_autofree char *trouble = NULL;
    /* While one card is sound, the others are not why CUDA sees none. */
    for (guint i = 0; chain->blind && i < cards->len && (i == 0 || trouble != NULL); i++) {
        g_free(trouble);
        trouble = gcz_device_manager_trouble(&g_array_index(cards, GczPciCard, i));
    }
    if (trouble != NULL)
        gcz_chain_add(chain, "module", title, g_steal_pointer(&trouble), "");
    else if (chain->module_version != NULL)
        gcz_chain_add(chain, "module", title,
                      g_strdup_printf(_("Version %s is loaded."), chain->module_version), NULL);
    else
        gcz_chain_sound(chain, "module", title, _("Its version cannot be read here."));
}
