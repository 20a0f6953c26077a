#include "model/verdict.h"

#include <glib/gi18n.h>

static const struct {
    const char *name, *label, *check_label;
} verdicts[GCZ_N_VERDICTS] = {
    [GCZ_VERDICT_NONE] = {NULL, N_("Not judged"), N_("Not checked")},
    [GCZ_VERDICT_NORMAL] = {"normal", N_("Normal"), N_("Pass")},
    [GCZ_VERDICT_UNJUDGED] = {"unjudged", N_("Not judged"), N_("Incomplete")},
    [GCZ_VERDICT_WARNING] = {"warning", N_("Needs a look"), N_("Warning")},
    [GCZ_VERDICT_FAULT] = {"fault", N_("Faulty"), N_("Fail")},
};

const char *gcz_verdict_name(GczVerdict verdict)
{
    return verdicts[verdict].name;
}

GczVerdict gcz_verdict_named(const char *name)
{
    GczVerdict verdict = GCZ_VERDICT_FAULT;
    while (verdict > GCZ_VERDICT_NONE && g_strcmp0(verdicts[verdict].name, name) != 0)
        verdict--;
    return verdict;
}

const char *gcz_verdict_label(GczVerdict verdict)
{
    return verdicts[verdict].label;
}

const char *gcz_verdict_check_label(GczVerdict verdict)
{
    return verdicts[verdict].check_label;
}
