#include "doctor/chain.h"

#include "model/text.h"

void gcz_chain_add(GczChain *chain, const char *id, const char *title, char *evidence,
                   const char *remedy)
{
    g_autofree char *owned = evidence;
    g_autofree char *joined = g_strjoin(" ", owned, remedy, NULL);
    /* This is made to be pasted in public. */
    g_autoptr(GString) text = g_string_new(joined);
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    if (strlen(home) > 2)
        g_string_replace(text, home, "~/", 0);
    g_autofree char *clean = gcz_text_clean(g_strchomp(text->str));

    GczSeverity broken =
        gcz_diagnosis_fault(chain->links) == NULL ? GCZ_SEVERITY_FAULT : GCZ_SEVERITY_WARNING;
    gcz_findings_add(chain->links, id, remedy != NULL ? broken : GCZ_SEVERITY_NOTE, title, clean);
}

void gcz_chain_sound(GczChain *chain, const char *id, const char *title, const char *evidence)
{
    gcz_chain_add(chain, id, title, g_strdup(evidence), NULL);
}

void gcz_chain_amiss(GczChain *chain, const char *id, const char *title, char *evidence)
{
    gcz_chain_add(chain, id, title, evidence, NULL);
    ((GczFinding *)chain->links->pdata[chain->links->len - 1])->severity = GCZ_SEVERITY_WARNING;
}

const GczFinding *gcz_diagnosis_fault(const GPtrArray *diagnosis)
{
    for (guint i = 0; i < diagnosis->len; i++) {
        const GczFinding *link = diagnosis->pdata[i];
        if (link->severity == GCZ_SEVERITY_FAULT)
            return link;
    }
    return NULL;
}
