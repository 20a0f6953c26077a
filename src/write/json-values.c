#include "write/json-values.h"

#include "model/json-keys.h"

#include <math.h>

json_t *gcz_json_number(double number)
{
    if (!isfinite(number))
        return NULL;
    return number == trunc(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

json_t *gcz_json_text(const char *text)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    return json_string(valid);
}

json_t *gcz_json_content(const GczValue *value)
{
    if (value->state != GCZ_STATE_OK)
        return NULL;
    if (value->kind == GCZ_KIND_BOOLEAN)
        return json_boolean(value->number != 0);
    if (value->kind == GCZ_KIND_TEXT)
        return gcz_json_text(value->text);
    if (value->kind == GCZ_KIND_NUMBER)
        return gcz_json_number(value->number);
    json_t *sizes = json_array();
    for (guint i = 0; i < value->n_sizes; i++)
        json_array_append_new(sizes, gcz_json_number(value->sizes[i]));
    return sizes;
}

json_t *gcz_json_unit(GczUnit unit)
{
    return unit != GCZ_UNIT_NONE ? json_string(gcz_unit_name(unit)) : NULL;
}

static json_t *from_tags(GczTags tags)
{
    json_t *names = tags != 0 ? json_array() : NULL;
    for (const GczTagName *known = gcz_tag_names; known->name != NULL; known++) {
        if (tags & known->tag)
            json_array_append_new(names, json_string(known->name));
    }
    return names;
}

static json_t *from_value(const GczValue *value)
{
    json_t *object = json_pack("{s:s, s:o*, s:o*}", "state", gcz_state_name(value->state), "value",
                               gcz_json_content(value), "unit",
                               value->state == GCZ_STATE_OK ? gcz_json_unit(value->unit) : NULL);
    for (const GczJsonKey *key = gcz_json_numbers; key->key != NULL; key++)
        json_object_set_new(object, key->key,
                            gcz_json_number(G_STRUCT_MEMBER(double, value, key->offset)));
    for (const GczJsonKey *key = gcz_json_strings; key->key != NULL; key++)
        json_object_set_new(object, key->key,
                            gcz_json_text(G_STRUCT_MEMBER(char *, value, key->offset)));
    for (const GczJsonKey *key = gcz_json_marks; key->key != NULL; key++)
        json_object_set_new(object, key->key, value->marks & key->offset ? json_true() : NULL);
    json_object_set_new(object, "tags", from_tags(value->tags));
    return object;
}

json_t *gcz_json_values(const GczValues *values)
{
    json_t *object = json_object();
    for (guint i = 0; i < values->list->len; i++) {
        const GczValue *value = values->list->pdata[i];
        json_object_set_new(object, value->id, from_value(value));
    }
    return object;
}

void gcz_json_dump(json_t *root, size_t flags, GString *out)
{
    char *text = json_dumps(root, flags);
    g_string_append_c(g_string_append(out, text), '\n');
    free(text);
    json_decref(root);
}
