/* The verdict on the GPU shown, under that of every GPU if there are several. */
#include "gui/pages.h"

#include "gui/widgets.h"

#include <glib/gi18n.h>

#define MAX_FINDINGS_HEIGHT 220

typedef struct {
    GtkWidget *button, *icon, *label;
} Chip;

/* All that the bar depends on. */
typedef struct {
    guint judged, epoch, shows_findings, n_open;
} Drawn;

G_DECLARE_FINAL_TYPE(GczVerdictBar, gcz_verdict_bar, GCZ, VERDICT_BAR, GtkBox)

struct _GczVerdictBar {
    GtkBox parent;
    GtkWidget *gpus_row, *gpus, *summary, *icon, *headline, *lead, *measure, *findings_scroller,
        *findings;
    GArray *chips; /* of Chip, by position */
    Drawn drawn;
};

G_DEFINE_TYPE(GczVerdictBar, gcz_verdict_bar, GTK_TYPE_BOX)

/* Until a check has ended, it can only have found a fault. */
static gboolean is_open(const GczUiState *state, guint position)
{
    return gcz_ui_is_checking(state, position) &&
           gcz_verdicts_at(state->verdicts, position)->verdict != GCZ_VERDICT_FAULT;
}

static GczLook look_of(const GczUiState *state, guint position)
{
    return is_open(state, position)
               ? GCZ_LOOK_BUSY
               : gcz_verdict_look(gcz_verdicts_at(state->verdicts, position)->verdict);
}

static const char *label_of(const GczUiState *state, guint position)
{
    return is_open(state, position)
               ? _("Checking…")
               : _(gcz_verdict_label(gcz_verdicts_at(state->verdicts, position)->verdict));
}

static void add_chip(GczVerdictBar *self, guint position)
{
    GtkWidget *box = gcz_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    Chip chip = {g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "relief", GTK_RELIEF_NONE,
                              "action-target", g_variant_new_uint32(position), "action-name",
                              "win.gpu", NULL),
                 gtk_image_new(), gcz_label_new("", "small")};
    gtk_container_add(GTK_CONTAINER(box), chip.icon);
    gtk_container_add(GTK_CONTAINER(box), chip.label);
    gtk_container_add(GTK_CONTAINER(self->gpus), chip.button);
    gtk_widget_show_all(chip.button);
    g_array_append_val(self->chips, chip);
}

static void update_chip(const Chip *chip, const GczUiState *state, guint position)
{
    const GczJudgement *judgement = gcz_verdicts_at(state->verdicts, position);
    g_autofree char *text =
        g_strdup_printf("%d: %s", judgement->device->index, label_of(state, position));
    g_autofree char *spoken = g_strconcat("GPU ", text, NULL);
    g_autofree char *name = gcz_ui_device_name(state, position);
    g_autofree char *tooltip = g_strdup_printf(
        "%s\n%s", name, is_open(state, position) ? _("Checking…") : judgement->headline);
    gcz_image_set(chip->icon, look_of(state, position));
    gcz_label_set(chip->label, text);
    gtk_widget_set_tooltip_text(chip->button, tooltip);
    atk_object_set_name(gtk_widget_get_accessible(chip->button), spoken);
}

static void update_chips(GczVerdictBar *self, const GczUiState *state)
{
    guint count = state->n_devices > 1 ? state->n_devices : 0;
    gtk_widget_set_visible(self->gpus_row, count > 0);
    if (count != self->chips->len) {
        gcz_container_clear(self->gpus);
        g_array_set_size(self->chips, 0);
        for (guint i = 0; i < count; i++)
            add_chip(self, i);
    }
    int place = 0;
    for (GczVerdict verdict = GCZ_VERDICT_FAULT; verdict > GCZ_VERDICT_NONE; verdict--) {
        for (guint i = 0; i < count; i++) {
            const Chip *chip = &g_array_index(self->chips, Chip, i);
            if ((is_open(state, i) ? GCZ_VERDICT_UNJUDGED
                                   : gcz_verdicts_at(state->verdicts, i)->verdict) != verdict)
                continue;
            update_chip(chip, state, i);
            gtk_box_reorder_child(GTK_BOX(self->gpus), chip->button, place++);
        }
    }
}

/* The line under the headline: the gravest finding's evidence, or else what was covered. */
static const char *lead_of(const GczJudgement *judgement)
{
    const GczFinding *gravest = judgement->findings->len > 0 ? judgement->findings->pdata[0] : NULL;
    if (gravest != NULL && !gravest->is_stored && judgement->verdict != GCZ_VERDICT_NORMAL &&
        (gravest->severity != GCZ_SEVERITY_NOTE || gravest->is_gap))
        return gravest->text;
    return judgement->history != NULL ? judgement->history : judgement->coverage;
}

static void update_summary(GczVerdictBar *self, const GczUiState *state)
{
    const GczJudgement *judgement = gcz_verdicts_at(state->verdicts, state->position);
    gboolean open = is_open(state, state->position);
    guint n_grave = 0;
    for (guint i = 0; i < judgement->findings->len; i++)
        n_grave +=
            ((const GczFinding *)judgement->findings->pdata[i])->severity != GCZ_SEVERITY_NOTE;
    g_autofree char *more =
        n_grave > 1 && !open ? g_strdup_printf(_("More findings: %u."), n_grave - 1) : g_strdup("");
    g_autofree char *markup = g_markup_printf_escaped(
        "<big><b>%s</b></big>  %s  <span alpha=\"72%%\">%s</span>",
        label_of(state, state->position),
        open ? _("The verdict comes when the check has ended; a fault shows at once.")
             : judgement->headline,
        more);
    const char *lead = open || state->shows_findings ? "" : lead_of(judgement);
    GczLook look = look_of(state, state->position);
    gcz_image_set(self->icon, look);
    gcz_set_mood(self->summary, look.mood);
    gcz_label_show_markup(self->headline, markup);
    gcz_label_set(self->lead, lead);
    gtk_label_set_lines(GTK_LABEL(self->lead), judgement->verdict >= GCZ_VERDICT_WARNING ? 3 : 2);
    gtk_widget_set_visible(self->lead, *lead != '\0');
}

static void update_findings(GczVerdictBar *self, const GczJudgement *judgement)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    for (guint i = 0; i < judgement->findings->len; i++) {
        const GczFinding *finding = judgement->findings->pdata[i];
        g_autofree char *stored =
            g_strdup_printf(_("%s, as stored"), gcz_severity_label(finding->severity));
        gcz_markup_finding(markup,
                           finding->is_stored ? stored : gcz_severity_label(finding->severity),
                           finding->title, finding->text);
    }
    gcz_markup_paragraph(markup, judgement->history);
    gcz_markup_paragraph(markup, judgement->coverage);
    if (markup->len == 0)
        gcz_markup_paragraph(markup, judgement->headline);
    gcz_label_show_markup(self->findings, markup->str);

    /* A scrolled window does not ask a wrapping label how tall it is at this width. */
    int height = 0;
    gtk_widget_get_preferred_height_for_width(
        self->findings, gtk_widget_get_allocated_width(self->summary), NULL, &height);
    gtk_widget_set_size_request(self->findings_scroller, -1, MIN(height, MAX_FINDINGS_HEIGHT));
}

/* Whether the verdict waits only for the user to ask for a measurement. */
static gboolean awaits_measurement(const GczUiState *state)
{
    const GczGpuStatus *own = gcz_ui_gpu_status(state);
    return own != NULL && !own->whole && state->heavy == 0 && state->page != GCZ_PAGE_PERFORMANCE &&
           state->page != GCZ_PAGE_HEALTH &&
           gcz_work_find(&state->work, GCZ_TASK_ANY, GCZ_GPU(state->gpu)) == NULL &&
           gcz_verdicts_at(state->verdicts, state->position)->verdict == GCZ_VERDICT_UNJUDGED;
}

static void update(GczVerdictBar *self, const GczUiState *state)
{
    Drawn now = {state->judged, state->epoch, state->shows_findings};
    for (guint i = 0; i < state->n_devices; i++)
        now.n_open += is_open(state, i);
    gtk_widget_set_visible(GTK_WIDGET(self), state->n_devices > 0);
    gtk_widget_set_visible(self->measure, awaits_measurement(state));
    if (state->n_devices == 0 || memcmp(&now, &self->drawn, sizeof now) == 0)
        return;
    self->drawn = now;
    update_chips(self, state);
    update_summary(self, state);
    gtk_widget_set_visible(self->findings_scroller, state->shows_findings);
    if (state->shows_findings)
        update_findings(self, gcz_verdicts_at(state->verdicts, state->position));
}

static void finalize(GObject *object)
{
    g_array_unref(GCZ_VERDICT_BAR(object)->chips);
    G_OBJECT_CLASS(gcz_verdict_bar_parent_class)->finalize(object);
}

static void gcz_verdict_bar_class_init(GczVerdictBarClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GCZ_TEMPLATE(class, "verdict-bar");
    GCZ_CHILD(class, GczVerdictBar, gpus_row);
    GCZ_CHILD(class, GczVerdictBar, gpus);
    GCZ_CHILD(class, GczVerdictBar, summary);
    GCZ_CHILD(class, GczVerdictBar, icon);
    GCZ_CHILD(class, GczVerdictBar, headline);
    GCZ_CHILD(class, GczVerdictBar, lead);
    GCZ_CHILD(class, GczVerdictBar, measure);
    GCZ_CHILD(class, GczVerdictBar, findings_scroller);
    GCZ_CHILD(class, GczVerdictBar, findings);
}

static void gcz_verdict_bar_init(GczVerdictBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    atk_object_set_role(gtk_widget_get_accessible(self->summary), ATK_ROLE_STATUSBAR);
}

GtkWidget *gcz_verdict_bar_new(GczUiState *state)
{
    return gcz_ui_follow(state, g_object_new(gcz_verdict_bar_get_type(), NULL), G_CALLBACK(update));
}
