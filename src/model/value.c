#include "model/value.h"

#include "model/error.h"

#include <math.h>

GczValue *gcz_value_new(const char *id, GczUnit unit, GczState state, const char *reason)
{
    GczValue *value = g_atomic_rc_box_new0(GczValue);
    value->id = g_strdup(id);
    value->unit = unit;
    value->state = state;
    value->reason = g_strdup(reason);
    value->number = value->peak = value->spread = value->samples = NAN;
    value->clock_hz = value->buffer_bytes = NAN;
    return value;
}

GczValue *gcz_value_new_number(const GczRow *row, double number)
{
    GczValue *value = gcz_value_new(row->id, row->unit, GCZ_STATE_OK, NULL);
    value->number = number;
    return value;
}

GczValue *gcz_value_new_boolean(const GczRow *row, gboolean yes)
{
    GczValue *value = gcz_value_new_number(row, yes ? 1 : 0);
    value->kind = GCZ_KIND_BOOLEAN;
    return value;
}

GczValue *gcz_value_new_text(const GczRow *row, const char *text)
{
    GczValue *value = gcz_value_new(row->id, GCZ_UNIT_NONE, GCZ_STATE_OK, NULL);
    value->kind = GCZ_KIND_TEXT;
    value->text = g_utf8_make_valid(text, -1);
    return value;
}

GczValue *gcz_value_new_limits(const GczRow *row, GczTags limits)
{
    g_autofree char *text = gcz_tags_spell_limits(limits);
    GczValue *value = gcz_value_new_text(row, text);
    value->tags = limits;
    return value;
}

GczValue *gcz_value_new_error(const GczRow *row, const GError *error)
{
    GczState state = GCZ_STATE_FAILED;
    if (g_error_matches(error, GCZ_ERROR, GCZ_ERROR_UNSUPPORTED))
        state = GCZ_STATE_UNSUPPORTED;
    else if (g_error_matches(error, GCZ_ERROR, GCZ_ERROR_UNAVAILABLE) ||
             g_error_matches(error, GCZ_ERROR, GCZ_ERROR_LOST) ||
             g_error_matches(error, GCZ_ERROR, GCZ_ERROR_BYSTANDER))
        state = GCZ_STATE_UNAVAILABLE;
    GczValue *value = gcz_value_new(row->id, row->unit, state, error->message);
    value->tags = gcz_error_tags(error);
    return value;
}

GczValue *gcz_value_copy(const GczValue *value)
{
    GczValue *copy = g_atomic_rc_box_dup(sizeof *value, (GczValue *)value);
    copy->id = g_strdup(value->id);
    copy->text = g_strdup(value->text);
    copy->reason = g_strdup(value->reason);
    copy->instruction = g_strdup(value->instruction);
    copy->operands = g_strdup(value->operands);
    return copy;
}

GczValue *gcz_value_ref(const GczValue *value)
{
    return g_atomic_rc_box_acquire((GczValue *)value);
}

static void clear_value(gpointer data)
{
    GczValue *value = data;
    g_free(value->id);
    g_free(value->text);
    g_free(value->reason);
    g_free(value->instruction);
    g_free(value->operands);
}

void gcz_value_unref(GczValue *value)
{
    g_atomic_rc_box_release_full(value, clear_value);
}

const char *gcz_state_name(GczState state)
{
    static const char *const names[GCZ_N_STATES] = {"ok", "unsupported", "unavailable", "not_run",
                                                    "failed"};
    return names[state];
}

GczState gcz_state_named(const char *name)
{
    GczState state = GCZ_STATE_OK;
    while (state < GCZ_N_STATES && g_strcmp0(gcz_state_name(state), name) != 0)
        state++;
    return state;
}

gboolean gcz_value_is_trusted(const GczValue *value)
{
    return value != NULL && value->state == GCZ_STATE_OK &&
           !(value->marks & (GCZ_MARK_UNSETTLED | GCZ_MARK_SUSPECT));
}

double gcz_value_share(const GczValue *value)
{
    return gcz_value_is_trusted(value) && value->peak > 0 ? value->number / value->peak : NAN;
}

GczValues *gcz_values_new(void)
{
    GczValues *values = g_new(GczValues, 1);
    values->list = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_value_unref);
    values->positions = g_hash_table_new(g_str_hash, g_str_equal);
    return values;
}

GczValues *gcz_values_copy(const GczValues *values)
{
    GczValues *copy = gcz_values_new();
    for (guint i = 0; i < values->list->len; i++)
        gcz_values_set(copy, gcz_value_ref(values->list->pdata[i]));
    return copy;
}

void gcz_values_free(GczValues *values)
{
    g_hash_table_unref(values->positions);
    g_ptr_array_unref(values->list);
    g_free(values);
}

/* Positions count from 1, so that a missing id reads as 0. */
static guint position_of(const GczValues *values, const char *id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(values->positions, id));
}

void gcz_values_set(GczValues *values, GczValue *value)
{
    guint position = position_of(values, value->id);
    g_autoptr(GczValue) replaced = NULL;
    if (position == 0) {
        g_ptr_array_add(values->list, value);
        position = values->list->len;
    } else {
        replaced = values->list->pdata[position - 1];
        values->list->pdata[position - 1] = value;
    }
    g_hash_table_replace(values->positions, value->id, GUINT_TO_POINTER(position));
}

void gcz_values_remove(GczValues *values, const char *prefix)
{
    g_autoptr(GPtrArray) before = values->list;
    values->list = g_ptr_array_new_with_free_func((GDestroyNotify)gcz_value_unref);
    g_hash_table_remove_all(values->positions);
    for (guint i = 0; i < before->len; i++) {
        const GczValue *value = before->pdata[i];
        if (!g_str_has_prefix(value->id, prefix))
            gcz_values_set(values, gcz_value_ref(value));
    }
}

const GczValue *gcz_values_get(const GczValues *values, const char *id)
{
    guint position = position_of(values, id);
    return position == 0 ? NULL : values->list->pdata[position - 1];
}

double gcz_values_number(const GczValues *values, const char *id)
{
    const GczValue *value = gcz_values_get(values, id);
    return gcz_value_is_trusted(value) ? value->number : NAN;
}

const GczValue *gcz_values_undisturbed(const GczValues *values, const char *id)
{
    const GczValue *value = gcz_values_get(values, id);
    return gcz_value_is_trusted(value) &&
                   !(value->marks & (GCZ_MARK_DISTURBED | GCZ_MARK_DATASHEET))
               ? value
               : NULL;
}

GczTags gcz_values_tags(const GczValues *values, const char *id)
{
    const GczValue *value = gcz_values_get(values, id);
    return value != NULL ? value->tags : 0;
}

const char *gcz_values_text(const GczValues *values, const char *id)
{
    const GczValue *value = gcz_values_get(values, id);
    return gcz_value_is_trusted(value) ? value->text : NULL;
}
