#include "doctor/hardware.h"

#include "device/gpu.h"
#include "doctor/device-manager.h"
#include "model/text.h"
#include "platform/words.h"

#include <glib/gi18n.h>

typedef struct {
    guint first_id; /* NVIDIA's PCI device ids rise from one generation to the next */
    guint last_branch;
    GczFact needs_open;
    const char *needs;
} Generation;

static const Generation generations[] = {
    {0x2900, G_MAXUINT, GCZ_FACT_YES,
     N_("Blackwell cards, such as RTX 50, work only with the open kernel module. Install the "
        "driver's “open” package, then restart the computer.")},
    {0x1e00, G_MAXUINT, GCZ_FACT_UNKNOWN},
    {0x1340, 580, GCZ_FACT_NO,
     N_("Maxwell, Pascal and Volta cards work only with the proprietary kernel module, and 580 is "
        "the last driver branch for them. Install that, then restart the computer.")},
    {0x0001, 470, GCZ_FACT_NO,
     N_("Cards before Maxwell need a legacy driver, of branch 470 at the newest.")},
    {0, G_MAXUINT, GCZ_FACT_UNKNOWN},
};

static const GczPciCard *card_at(const GczChain *chain, guint i)
{
    return &g_array_index(chain->setup.cards, GczPciCard, i);
}

static const Generation *generation_of(const GczPciCard *card)
{
    const Generation *generation = generations;
    while (card->device_id < generation->first_id)
        generation++;
    return generation;
}

/* A module that finds no card of its own does not stay loaded, so the library may have to tell. */
static char *installed_version(const GczChain *chain)
{
    if (chain->module_version != NULL || !chain->loaded)
        return g_strdup(chain->module_version);
    return gcz_cuda_library_version();
}

/* What the card needs, if the installed driver cannot run it; otherwise NULL. */
static const char *mismatch(const GczChain *chain, const GczPciCard *card)
{
    const Generation *generation = generation_of(card);
    g_autofree char *version = installed_version(chain);
    gboolean too_new =
        version != NULL && g_ascii_strtoull(version, NULL, 10) > generation->last_branch;
    gboolean wrong_kind = generation->needs_open != GCZ_FACT_UNKNOWN &&
                          chain->module_is_open != GCZ_FACT_UNKNOWN &&
                          chain->module_is_open != generation->needs_open;
    return too_new || wrong_kind ? _(generation->needs) : NULL;
}

/* The card that says most about a driver that sees none: one that it should have run, if any. */
static const GczPciCard *likeliest_card(const GczChain *chain)
{
    const GczPciCard *likeliest = NULL;
    for (guint i = 0; i < chain->setup.cards->len; i++) {
        const GczPciCard *card = card_at(chain, i);
        if (likeliest == NULL || (card->foreign_driver == NULL && mismatch(chain, card) == NULL))
            likeliest = card;
    }
    return likeliest;
}

static gboolean is_reserved(const GczPciCard *card)
{
    return card->foreign_driver != NULL && g_str_has_prefix(card->foreign_driver, "vfio");
}

static void pci_bus(GczChain *chain)
{
    const GczSetup *setup = &chain->setup;
    const char *title = _("NVIDIA hardware");
    g_autoptr(GString) addresses = g_string_new(NULL);
    for (guint i = 0; i < setup->cards->len; i++)
        gcz_text_append_item(addresses, ", ", card_at(chain, i)->address);
    if (addresses->len > 0)
        gcz_chain_add(chain, "pci", title,
                      g_strdup_printf(_("On the PCI bus: %s."), addresses->str), NULL);
    else if (setup->is_tegra || setup->is_wsl || !setup->has_pci_bus || !chain->blind)
        gcz_chain_sound(chain, "pci", title,
                        _("The GPU is not on a PCI bus that can be seen from here."));
    else
        gcz_chain_add(chain, "pci", title, g_strdup(_("There is no NVIDIA GPU on the PCI bus.")),
                      _(GCZ_SAY_FIT_GPU));
}

static char *describe_module(const GczChain *chain)
{
    g_autofree char *version = installed_version(chain);
    if (chain->module_version == NULL)
        return g_strdup_printf(_("Driver %s is installed, but its module is not loaded."), version);
    return g_strdup_printf(chain->module_is_open == GCZ_FACT_YES
                               ? _("Version %s is loaded, as the open module.")
                               : _("Version %s is loaded, as the proprietary module."),
                           version);
}

/* NULL if that is NVIDIA's driver. */
static char *describe_holder(const GczPciCard *card)
{
    if (card->foreign_driver == NULL)
        return NULL;
    return g_strdup_printf(_("The GPU is held by the “%s” driver, which has no CUDA."),
                           card->foreign_driver);
}

static void absent_module(GczChain *chain, const char *title, const GczPciCard *card)
{
    const char *needs = card != NULL ? generation_of(card)->needs : NULL;
    const char *install = needs != NULL ? _(needs) : _(GCZ_SAY_INSTALL_DRIVER);
    if (card != NULL && card->foreign_driver != NULL)
        gcz_chain_add(chain, "module", title, describe_holder(card),
                      is_reserved(card)
                          ? _("It is reserved for a virtual machine; run gcudaz there.")
                          : install);
    else
        gcz_chain_add(chain, "module", title, g_strdup(_("The nvidia module is not loaded.")),
                      chain->loaded
                          ? _("Run “sudo modprobe nvidia”. If that fails after a kernel "
                              "update or under Secure Boot, reinstall the driver so that its "
                              "module is built and signed.")
                          : install);
}

static void kernel_module(GczChain *chain)
{
    const char *title = _("Kernel module");
    const GczPciCard *card = chain->blind ? likeliest_card(chain) : NULL;
    gboolean is_held = card != NULL && card->foreign_driver != NULL;
    const char *needs = card != NULL && !is_reserved(card) ? mismatch(chain, card) : NULL;
    if (needs != NULL || (chain->module_version != NULL && !is_held))
        gcz_chain_add(chain, "module", title, describe_module(chain), needs);
    else if (chain->setup.is_tegra || chain->setup.is_wsl || !chain->blind)
        gcz_chain_sound(chain, "module", title, _("Its version cannot be read here."));
    else
        absent_module(chain, title, card);
}

void gcz_chain_add_hardware(GczChain *chain)
{
    pci_bus(chain);
    if (chain->setup.is_windows)
        gcz_chain_add_windows_driver(chain);
    else
        kernel_module(chain);
}

static gboolean is_offered(const GczChain *chain, const GczPciCard *card)
{
    for (guint i = 0; i < chain->gpus->len; i++) {
        const GczGpu *gpu = chain->gpus->pdata[i];
        /* CUDA does not give the function, which is the last digit. */
        if (strncmp(gpu->pci_address, card->address, strlen(gpu->pci_address) - 1) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Why CUDA would leave out a sound card, or NULL. */
static const char *reason_to_hide(const GczChain *chain, const GczPciCard *card)
{
    if (is_reserved(card))
        return _("It is reserved for a virtual machine.");
    if (g_getenv("CUDA_VISIBLE_DEVICES") != NULL)
        return _("CUDA_VISIBLE_DEVICES may leave it out.");
    if (chain->setup.is_container)
        return _("This container may not have been given it.");
    const GczGpu *first = chain->gpus->pdata[0];
    return strstr(first->name, " MIG ") != NULL ? _("Beside a MIG slice, CUDA offers no other GPU.")
                                                : NULL;
}

static void missing_card(GczChain *chain, const GczPciCard *card)
{
    const char *title = _("A GPU that CUDA lacks");
    gboolean is_windows = chain->setup.is_windows;
    g_autofree char *holder = is_windows ? gcz_device_manager_trouble(card) : describe_holder(card);
    const char *cause = is_reserved(card) || is_windows ? NULL : mismatch(chain, card);
    if (cause == NULL && !is_reserved(card))
        cause = holder;
    const char *excuse = cause == NULL ? reason_to_hide(chain, card) : NULL;
    if (cause == NULL)
        cause = excuse != NULL ? excuse : _(GCZ_SAY_FIND_MISSING_GPU);
    g_autofree char *text =
        g_strdup_printf(_("The card at %s is on the PCI bus, but CUDA does not offer it. %s"),
                        card->address, cause);
    if (excuse != NULL)
        gcz_chain_sound(chain, "missing", title, text);
    else
        gcz_chain_amiss(chain, "missing", title, g_steal_pointer(&text));
}

void gcz_chain_add_missing_cards(GczChain *chain)
{
    /* An integrated GPU's address in CUDA need not be that on the bus. */
    for (guint i = 0; chain->setup.cards->len > chain->gpus->len && i < chain->setup.cards->len;
         i++) {
        if (!is_offered(chain, card_at(chain, i)))
            missing_card(chain, card_at(chain, i));
    }
}
