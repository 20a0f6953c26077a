#include "model/display.h"

#include "model/error.h"
#include "model/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* No more digits than the samples agree on. */
static int digits_of(const GczValue *value)
{
    if (isnan(value->samples))
        return value->unit == GCZ_UNIT_WATTS || value->unit == GCZ_UNIT_HERTZ ? 1
                                                                              : GCZ_EXACT_DIGITS;
    if (value->spread < 0.002)
        return 4;
    return value->spread > 0.05 ? 2 : 3;
}

static char *display_sizes(const GczValue *value)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < value->n_sizes; i++)
        g_string_append_printf(text, "%s%.0f", i > 0 ? " × " : "", value->sizes[i]);
    return g_string_free(text, FALSE);
}

char *gcz_display_value(const GczValue *value)
{
    static const char *const missing[GCZ_N_STATES] = {
        [GCZ_STATE_UNSUPPORTED] = N_("Not supported"),
        [GCZ_STATE_UNAVAILABLE] = N_("Not available"),
        [GCZ_STATE_NOT_RUN] = N_("Not measured"),
        [GCZ_STATE_FAILED] = N_("Failed"),
    };
    GczState state = value != NULL ? value->state : GCZ_STATE_NOT_RUN;
    if (state != GCZ_STATE_OK)
        return g_strdup(_(missing[state]));
    switch (value->kind) {
    case GCZ_KIND_BOOLEAN:
        return g_strdup(value->number != 0 ? _("Yes") : _("No"));
    case GCZ_KIND_TEXT:
        return gcz_text_translate_parts(value->text, ", ", ", ");
    case GCZ_KIND_SIZES:
        return display_sizes(value);
    default:
        return gcz_format_number(value->number, value->unit, digits_of(value));
    }
}

char *gcz_display_share(double share)
{
    return isnan(share) ? g_strdup("") : g_strdup_printf("%.0f%%", 100 * share);
}

static void add_sentence(GString *details, char *sentence)
{
    gcz_text_append_item(details, " ", sentence);
    g_free(sentence);
}

static void add_marks(GString *details, GczMarks marks)
{
    if (marks & GCZ_MARK_UNSETTLED)
        gcz_text_append_item(details, " ", _("The clock was still rising."));
    if (marks & GCZ_MARK_DISTURBED)
        gcz_text_append_item(details, " ", _("Disturbed: another program was using the GPU."));
    if (marks & GCZ_MARK_SUSTAINED)
        gcz_text_append_item(details, " ", _("Sustained rate, under continuous load."));
    if (marks & GCZ_MARK_DATASHEET)
        gcz_text_append_item(details, " ", _("From the datasheet, not measured."));
}

static void add_limits(GString *details, const GczValue *value, double expected, double rated_hz)
{
    if (expected > 0) {
        g_autofree char *figure = gcz_format_number(expected, value->unit, 3);
        add_sentence(details, g_strdup_printf(_("Expected: %s."), figure));
    }
    if (value->peak > 0) {
        g_autofree char *peak = gcz_format_number(value->peak, value->unit, 3);
        add_sentence(details, g_strdup_printf(_("Peak: %s."), peak));
    }
    if (value->clock_hz > 0 && rated_hz > 0)
        add_sentence(details, g_strdup_printf(_("Clock: %.0f MHz, rated %.0f MHz."),
                                              value->clock_hz / 1e6, rated_hz / 1e6));
    else if (value->clock_hz > 0)
        add_sentence(details, g_strdup_printf(_("Clock: %.0f MHz."), value->clock_hz / 1e6));
}

static void add_method(GString *details, const GczValue *value)
{
    if (value->samples > 1 && value->spread >= 0)
        add_sentence(details, g_strdup_printf(_("Median of %.0f samples, spread %.2f%%."),
                                              value->samples, 100 * value->spread));
    if (value->buffer_bytes > 0) {
        g_autofree char *size =
            gcz_format_number(value->buffer_bytes, GCZ_UNIT_BYTES, GCZ_EXACT_DIGITS);
        add_sentence(details, g_strdup_printf(_("Buffer: %s."), size));
    }
    if (value->instruction != NULL) {
        g_autofree char *instruction = gcz_text_clean(value->instruction);
        add_sentence(details, g_strdup_printf(_("Instruction: %s."), instruction));
    }
    if (value->operands != NULL) {
        g_autofree char *operands = gcz_translate(value->operands);
        add_sentence(details, g_strdup_printf(_("Operands: %s."), operands));
    }
}

char *gcz_display_details(const GczValue *value, double expected, double rated_hz)
{
    GString *details = g_string_new(NULL);
    if (value != NULL) {
        if (value->reason != NULL)
            add_sentence(details, gcz_translate(value->reason));
        add_marks(details, value->marks);
        add_limits(details, value, expected, rated_hz);
        add_method(details, value);
    }
    return g_string_free(details, FALSE);
}
